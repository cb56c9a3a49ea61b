#nullable enable
using System;
using System.Collections.Generic;

namespace Townsfolk
{
    /// <summary>A call was refused. Unless it was one on many subjects, it has changed nothing.</summary>
    public sealed class TownsfolkException : Exception
    {
        internal TownsfolkException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>Why.</summary>
        public ErrorKind Kind { get; }
    }

    /// <summary>Something that a call gave back. It does not change when the world does.</summary>
    public abstract class Record : IWritten
    {
        internal Record(Json json) => Json = json;

        /// <summary>All of it.</summary>
        public Json Json { get; }

        object? IWritten.Form => Json;

        /// <summary>As JSON text.</summary>
        public override string ToString() => Json.ToString();
    }

    /// <summary>A <see cref="Start"/>, <see cref="Cancel"/>, <see cref="Say"/> or <see cref="QuestChange"/>.</summary>
    public abstract class Output : Record
    {
        internal Output(Json json) : base(json) { }

        internal static Output Read(Json json) => json["type"].AsText() switch
        {
            "start" => new Start(json),
            "cancel" => new Cancel(json),
            "say" => new Say(json),
            _ => new QuestChange(json),
        };
    }

    /// <summary>The value of a fact or an argument. Flags, numbers, words and ids convert to it.</summary>
    public readonly struct Value : IWritten
    {
        private readonly object? content;
        private readonly string? sort;

        internal Value(object? content, string? sort = null) => (this.content, this.sort) = (content, sort);

        /// <summary>Nobody, nowhere, no word.</summary>
        public static Value Nothing => default;

        private Json Json => content as Json ?? Json.From(content);

        object? IWritten.Form => sort == null ? content : new[] { (sort, content) };

#pragma warning disable CS1591
        public static implicit operator Value(bool flag) => new Value(flag);
        public static implicit operator Value(double number) => new Value(number);
        public static implicit operator Value(string? word) => new Value(word);
        public static implicit operator Value(CharacterId id) => new Value(id, "character");
        public static implicit operator Value(PlaceId id) => new Value(id, "place");
        public static implicit operator Value(ItemId id) => new Value(id, "item");
        public static implicit operator Value(EventId id) => new Value(id, "event");
        public static implicit operator Value(QuestId id) => new Value(id, "quest");

        public bool IsNothing => Json.IsNull;
        public bool AsFlag() => Json.AsFlag();
        public float AsNumber() => Json.AsNumber();
        public string AsWord() => Json.AsText();
        public CharacterId AsCharacter() => new CharacterId(Json.AsId());
        public PlaceId AsPlace() => new PlaceId(Json.AsId());
        public ItemId AsItem() => new ItemId(Json.AsId());
        public EventId AsEvent() => new EventId(Json.AsId());
        public QuestId AsQuest() => new QuestId(Json.AsId());
        public override string ToString() => Json.ToString();
#pragma warning restore CS1591
    }

    /// <summary>Values by name: <c>new Values { ["target"] = baker }</c>.</summary>
    public sealed class Values : Dictionary<string, Value> { }

    /// <summary>What a fact is about. Characters, places and items convert to it.</summary>
    public readonly struct Subject : IWritten
    {
        private readonly Value? id;

        private Subject(Value id) => this.id = id;

        /// <summary>The world as a whole.</summary>
        public static Subject World => default;

        object? IWritten.Form => id ?? (object)"world";

#pragma warning disable CS1591
        public static implicit operator Subject(CharacterId id) => new Subject(id);
        public static implicit operator Subject(PlaceId id) => new Subject(id);
        public static implicit operator Subject(ItemId id) => new Subject(id);
#pragma warning restore CS1591
    }

    /// <summary>Who or what holds an item. Characters and places convert to it.</summary>
    public readonly struct Holder : IWritten
    {
        private Holder(CharacterId? character, PlaceId? place) => (Character, Place) = (character, place);

        /// <summary>Nobody and no place.</summary>
        public static Holder Nowhere => default;

        /// <summary>Who carries it, if anyone does.</summary>
        public CharacterId? Character { get; }

        /// <summary>Where it lies, if it does.</summary>
        public PlaceId? Place { get; }

        object? IWritten.Form => Place is PlaceId place ? (Value)place : Character ?? (object)"nowhere";

        internal static Holder Read(Json json) =>
            json.Tagged("character") is Json who ? new CharacterId(who.AsId())
            : json.Tagged("place") is Json place ? new PlaceId(place.AsId())
            : Nowhere;

#pragma warning disable CS1591
        public static implicit operator Holder(CharacterId id) => new Holder(id, null);
        public static implicit operator Holder(PlaceId id) => new Holder(null, id);
#pragma warning restore CS1591
    }
}
