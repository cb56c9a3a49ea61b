#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;
using System.Xml.Linq;

namespace Townsfolk
{
    /// <summary>Something that says how it is written as an argument.</summary>
    internal interface IWritten
    {
        object? Form { get; }
    }

    /// <summary>Part of a reply. Reading it as what it is not throws <see cref="ErrorKind.WrongType"/>.</summary>
    // .NET Standard's only JSON reader presents JSON as XML. It keeps 64-bit ids exact, needs no
    // reflection, and spares Unity projects a dependency.
    public sealed class Json
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
        private readonly XElement element;

        private Json(XElement element) => this.element = element;

        internal static Json Parse(byte[] utf8)
        {
            using var reader = JsonReaderWriterFactory.CreateJsonReader(utf8, XmlDictionaryReaderQuotas.Max);
            return new Json(XElement.Load(reader));
        }

        /// <summary>The JSON for an argument.</summary>
        internal static Json From(object? value) => new Json(Element("root", value));

        private string Type => (string?)element.Attribute("type") ?? "string";

        /// <summary>Whether it is null.</summary>
        public bool IsNull => Type == "null";

        /// <summary>A field of an object.</summary>
        public Json this[string name] =>
            new Json(As("object").Elements().FirstOrDefault(each => Name(each) == name) ?? throw new KeyNotFoundException(name));

        /// <summary>An entry of a list.</summary>
        public Json this[int index] => new Json(As("array").Elements().ElementAt(index));

        /// <summary>True or false.</summary>
        public bool AsFlag() => As("boolean").Value == "true";

        /// <summary>A number.</summary>
        public float AsNumber() => float.Parse(As("number").Value, Invariant);

        /// <summary>A whole number.</summary>
        public long AsInteger() =>
            long.TryParse(As("number").Value, NumberStyles.Integer, Invariant, out var n) ? n : throw Not("a whole number");

        /// <summary>The number of an id.</summary>
        public ulong AsId() => ulong.TryParse(As("number").Value, out var id) ? id : throw Not("an id");

        /// <summary>Game time. One beyond the range of a TimeSpan comes as its greatest.</summary>
        public TimeSpan AsTime() => AsId() is var ms && ms <= long.MaxValue / TimeSpan.TicksPerMillisecond
            ? TimeSpan.FromTicks((long)ms * TimeSpan.TicksPerMillisecond)
            : TimeSpan.MaxValue;

        /// <summary>Text.</summary>
        public string AsText() => As("string").Value;

        /// <summary>A list, with each entry read by <paramref name="read"/>.</summary>
        public IReadOnlyList<T> AsList<T>(Func<Json, T> read) =>
            As("array").Elements().Select(each => read(new Json(each))).ToList();

        /// <summary>An object, with each value read by <paramref name="read"/>.</summary>
        public IReadOnlyDictionary<string, T> AsMap<T>(Func<Json, T> read) =>
            As("object").Elements().ToDictionary(Name, each => read(new Json(each)));

        internal T AsChoice<T>() where T : struct => Enum.Parse<T>(AsText(), ignoreCase: true);

        /// <summary>The content of <c>{"tag": content}</c>; null for anything else.</summary>
        internal Json? Tagged(string tag) => element.Element(tag) is XElement content ? new Json(content) : null;

        /// <summary>As JSON text.</summary>
        public override string ToString() => Write(this);

        internal static string Write(object? value)
        {
            var stream = new MemoryStream();
            using (var writer = JsonReaderWriterFactory.CreateJsonWriter(stream))
                Element("root", value).WriteTo(writer);
            return Encoding.UTF8.GetString(stream.ToArray());
        }

        private XElement As(string type) => Type == type ? element : throw Not($"a JSON {type}");

        private Exception Not(string expected) => new TownsfolkException(ErrorKind.WrongType, $"{this} is not {expected}");

        private static string Name(XElement field) => (string?)field.Attribute("item") ?? field.Name.LocalName;

        private static XElement Element(XName name, object? value)
        {
            XElement Typed(string type, object? content) => new XElement(name, new XAttribute("type", type), content);
            return value switch
            {
                null => Typed("null", null),
                IWritten written => Element(name, written.Form),
                Json { Type: "object" } json => Typed("object", Fields(json.AsMap(each => each))),
                Json { Type: "array" } json => Element(name, json.AsList(each => each)),
                Json json => Typed(json.Type, json.IsNull ? null : json.element.Value),
                string text => Typed("string", text),
                bool flag => Typed("boolean", flag ? "true" : "false"),
                TimeSpan time => Element(name, time.Ticks / TimeSpan.TicksPerMillisecond),
                float n => Element(name, (double)n),
                double n when !double.IsFinite(n) => throw new TownsfolkException(ErrorKind.WrongType, $"{n} is not a finite number"),
                double n => Typed("number", n.ToString("G17", Invariant)),
                IFormattable whole => Typed("number", whole.ToString(null, Invariant)),
                IEnumerable<(string, object?)> fields => Typed("object", fields.Select(each => Field(each.Item1, each.Item2))),
                IEnumerable<KeyValuePair<string, Value>> map => Typed("object", Fields(map)),
                IEnumerable<KeyValuePair<string, string>> map => Typed("object", Fields(map)),
                IEnumerable<KeyValuePair<string, CharacterId>> map => Typed("object", Fields(map)),
                IEnumerable<KeyValuePair<string, PlaceId>> map => Typed("object", Fields(map)),
                _ => Typed("array", ((IEnumerable)value).Cast<object?>().Select(each => Element("item", each))),
            };
        }

        private static IEnumerable<XElement> Fields<T>(IEnumerable<KeyValuePair<string, T>> map) =>
            map.Select(each => Field(each.Key, each.Value));

        // This is the writer's spelling for a field whose name might not be a name in XML.
        private static XElement Field(string name, object? value)
        {
            var field = Element(XName.Get("item", "item"), value);
            field.Add(new XAttribute("item", name));
            return field;
        }
    }
}
