#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Xml;

namespace Townsfolk
{
    /// <summary>Part of a reply. Reading it as what it is not throws <see cref="ErrorKind.WrongType"/>.</summary>
    public sealed class Json
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        /// <summary>"null", "boolean", "number", "string", "array" or "object".</summary>
        internal readonly string Type;
        internal readonly string Text = "";
        /// <summary>The fields of an object, or the entries of an array.</summary>
        internal readonly List<(string Name, Json Value)>? Parts;

        // .NET Standard's only JSON reader presents JSON as XML. It keeps 64-bit ids exact, needs no
        // reflection, and spares Unity projects a dependency.
        internal static Json Parse(byte[] utf8)
        {
            using var reader = JsonReaderWriterFactory.CreateJsonReader(utf8, XmlDictionaryReaderQuotas.Max);
            reader.Read();
            return new Json(reader);
        }

        /// <summary>Reads from the start of an element to its end.</summary>
        private Json(XmlReader reader)
        {
            Type = reader.GetAttribute("type") ?? "string";
            if (Type == "object" || Type == "array") Parts = new List<(string, Json)>();
            while (reader.Read() && reader.NodeType != XmlNodeType.EndElement)
            {
                if (Parts == null) Text += reader.Value;
                else Parts.Add((reader.GetAttribute("item") ?? reader.LocalName, new Json(reader)));
            }
        }

        /// <summary>Whether it is null.</summary>
        public bool IsNull => Type == "null";

        /// <summary>A field of an object.</summary>
        public Json this[string name] => As("object").Field(name) ?? throw new KeyNotFoundException(name);

        /// <summary>An entry of a list.</summary>
        public Json this[int index] => As("array").Parts![index].Value;

        /// <summary>True or false.</summary>
        public bool AsFlag() => As("boolean").Text == "true";

        /// <summary>A number.</summary>
        public float AsNumber() => float.Parse(As("number").Text, Invariant);

        /// <summary>A whole number.</summary>
        public long AsInteger() =>
            long.TryParse(As("number").Text, NumberStyles.Integer, Invariant, out var n) ? n : throw Not("a whole number");

        /// <summary>The number of an id.</summary>
        public ulong AsId() => ulong.TryParse(As("number").Text, out var id) ? id : throw Not("an id");

        /// <summary>Game time. One beyond the range of a TimeSpan comes as its greatest.</summary>
        public TimeSpan AsTime() => Time(AsId());

        /// <summary>Text.</summary>
        public string AsText() => As("string").Text;

        /// <summary>A list, with each entry read by <paramref name="read"/>.</summary>
        public IReadOnlyList<T> AsList<T>(Func<Json, T> read) => As("array").Parts!.ConvertAll(each => read(each.Value));

        /// <summary>An object, with each value read by <paramref name="read"/>.</summary>
        public IReadOnlyDictionary<string, T> AsMap<T>(Func<Json, T> read) =>
            As("object").Parts!.ToDictionary(each => each.Name, each => read(each.Value));

        /// <summary>As JSON text.</summary>
        public override string ToString() => Arguments.Write(this);

        internal static TimeSpan Time(ulong ms) => ms <= long.MaxValue / TimeSpan.TicksPerMillisecond
            ? TimeSpan.FromTicks((long)ms * TimeSpan.TicksPerMillisecond)
            : TimeSpan.MaxValue;

        internal T AsChoice<T>() where T : struct => Enum.Parse<T>(AsText(), ignoreCase: true);

        /// <summary>A field, or null if this is no object or has none of that name.</summary>
        internal Json? Field(string name)
        {
            for (var n = 0; n < Parts?.Count; n++)
                if (Parts[n].Name == name) return Parts[n].Value;
            return null;
        }

        private Json As(string type) => Type == type ? this : throw Not($"a JSON {type}");

        private Exception Not(string expected) => new TownsfolkException(ErrorKind.WrongType, $"{this} is not {expected}");
    }
}
