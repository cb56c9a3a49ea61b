#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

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

    /// <summary>The value of a fact or an argument. Flags, numbers, words and ids convert to it.</summary>
    public readonly struct Value : IWritten
    {
        private readonly object? content;
        private readonly string? sort;

        internal Value(object? content, string? sort = null) => (this.content, this.sort) = (content, sort);

        /// <summary>Nobody, nowhere, no word.</summary>
        public static Value Nothing => default;

        private Json Json => content as Json ?? Json.Parse(Encoding.UTF8.GetBytes(Arguments.Write(content)));

        object? IWritten.Form => sort == null ? content : new[] { (sort, content) };

        /// <summary>A flag.</summary>
        public static implicit operator Value(bool flag) => new Value(flag);

        /// <summary>A number.</summary>
        public static implicit operator Value(double number) => new Value(number);

        /// <summary>A word.</summary>
        public static implicit operator Value(string? word) => new Value(word);

        /// <summary>A character.</summary>
        public static implicit operator Value(CharacterId id) => new Value(id, "character");

        /// <summary>A place.</summary>
        public static implicit operator Value(PlaceId id) => new Value(id, "place");

        /// <summary>An item.</summary>
        public static implicit operator Value(ItemId id) => new Value(id, "item");

        /// <summary>An event.</summary>
        public static implicit operator Value(EventId id) => new Value(id, "event");

        /// <summary>A quest.</summary>
        public static implicit operator Value(QuestId id) => new Value(id, "quest");

        /// <summary>Whether it is <see cref="Nothing"/>.</summary>
        public bool IsNothing => Json.IsNull;

        /// <summary>The value as a flag.</summary>
        public bool AsFlag() => Json.AsFlag();

        /// <summary>The value as a number.</summary>
        public float AsNumber() => Json.AsNumber();

        /// <summary>The value as a word.</summary>
        public string AsWord() => Json.AsText();

        /// <summary>The value as a character.</summary>
        public CharacterId AsCharacter() => new CharacterId(Json.AsId());

        /// <summary>The value as a place.</summary>
        public PlaceId AsPlace() => new PlaceId(Json.AsId());

        /// <summary>The value as an item.</summary>
        public ItemId AsItem() => new ItemId(Json.AsId());

        /// <summary>The value as an event.</summary>
        public EventId AsEvent() => new EventId(Json.AsId());

        /// <summary>The value as a quest.</summary>
        public QuestId AsQuest() => new QuestId(Json.AsId());

        /// <summary>As JSON text.</summary>
        public override string ToString() => Json.ToString();
    }

    /// <summary>Values by name: <c>new Values { ["coins"] = 7 }</c>.</summary>
    public sealed class Values : Dictionary<string, Value> { }

    /// <summary>What a fact is about. Characters, places and items convert to it.</summary>
    public readonly struct Subject : IWritten
    {
        private Subject(CharacterId? character, PlaceId? place, ItemId? item) => (Character, Place, Item) = (character, place, item);

        /// <summary>The world as a whole.</summary>
        public static Subject World => default;

        /// <summary>The character, if it is one.</summary>
        public CharacterId? Character { get; }

        /// <summary>The place, if it is one.</summary>
        public PlaceId? Place { get; }

        /// <summary>The item, if it is one.</summary>
        public ItemId? Item { get; }

        object? IWritten.Form => (Value?)Character ?? (Value?)Place ?? (Value?)Item ?? (object)"world";

        internal static Subject Read(Json json) =>
            json.Field("character") is Json who ? new CharacterId(who.AsId())
            : json.Field("place") is Json place ? new PlaceId(place.AsId())
            : json.Field("item") is Json item ? new ItemId(item.AsId())
            : World;

        /// <summary>A character.</summary>
        public static implicit operator Subject(CharacterId id) => new Subject(id, null, null);

        /// <summary>A place.</summary>
        public static implicit operator Subject(PlaceId id) => new Subject(null, id, null);

        /// <summary>An item.</summary>
        public static implicit operator Subject(ItemId id) => new Subject(null, null, id);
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
            json.Field("character") is Json who ? new CharacterId(who.AsId())
            : json.Field("place") is Json place ? new PlaceId(place.AsId())
            : Nowhere;

        /// <summary>A character.</summary>
        public static implicit operator Holder(CharacterId id) => new Holder(id, null);

        /// <summary>A place.</summary>
        public static implicit operator Holder(PlaceId id) => new Holder(null, id);
    }
}
