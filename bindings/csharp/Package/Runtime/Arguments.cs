#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Townsfolk
{
    /// <summary>Something that says how it is written as an argument.</summary>
    internal interface IWritten
    {
        object? Form { get; }
    }

    /// <summary>Writes the arguments of a call as JSON.</summary>
    internal static class Arguments
    {
        private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        /// <summary>The arguments that were given, for the C library.</summary>
        internal static byte[] Given((string Name, object? Value)[] arguments) =>
            Native.Text(Write(Array.FindAll(arguments, each => each.Value != null)));

        internal static string Write(object? value) => Append(new StringBuilder(128), value).ToString();

        private static StringBuilder Append(StringBuilder to, object? value) => value switch
        {
            null => to.Append("null"),
            IWritten written => Append(to, written.Form),
            string text => Quote(to, text),
            ulong id => to.Append(id),
            bool flag => to.Append(flag ? "true" : "false"),
            (string, object?)[] fields => Fields(to, fields),
            TimeSpan time => Append(to, time.Ticks / TimeSpan.TicksPerMillisecond),
            float n => Append(to, (double)n),
            double n when !double.IsFinite(n) => throw new TownsfolkException(ErrorKind.WrongType, $"{n} is not a finite number"),
            double n => to.Append(n.ToString("G17", Invariant)),
            IFormattable whole => to.Append(whole.ToString(null, Invariant)),
            Json { Type: "object" } json => Fields(to, json.Parts!),
            Json { Type: "array" } json => Entries(to, json.AsList(each => each)),
            Json { Type: "string" } json => Quote(to, json.Text),
            Json json => to.Append(json.IsNull ? "null" : json.Text),
            IEnumerable<KeyValuePair<string, Value>> map => Map(to, map),
            IEnumerable<KeyValuePair<string, CharacterId>> map => Map(to, map),
            IEnumerable<KeyValuePair<string, PlaceId>> map => Map(to, map),
            _ => Entries(to, (IEnumerable)value),
        };

        private static StringBuilder Map<T>(StringBuilder to, IEnumerable<KeyValuePair<string, T>> map) =>
            Fields(to, map.Select(each => (each.Key, each.Value)));

        private static StringBuilder Fields<T>(StringBuilder to, IEnumerable<(string, T)> fields)
        {
            var start = to.Append('{').Length;
            foreach (var (name, value) in fields) Append(Quote(to.Length > start ? to.Append(',') : to, name).Append(':'), value);
            return to.Append('}');
        }

        private static StringBuilder Entries(StringBuilder to, IEnumerable entries)
        {
            var start = to.Append('[').Length;
            foreach (var entry in entries) Append(to.Length > start ? to.Append(',') : to, entry);
            return to.Append(']');
        }

        private static StringBuilder Quote(StringBuilder to, string text)
        {
            to.Append('"');
            foreach (var c in text)
            {
                if (c < ' ' || c == '"' || c == '\\') to.Append("\\u").Append(((int)c).ToString("x4"));
                else to.Append(c);
            }
            return to.Append('"');
        }
    }
}
