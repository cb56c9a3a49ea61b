"""Writes C#. Each id is a struct of its own, and a record reads its fields when they are asked."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from .table import IDS, NOTICE, Call, Cases, Field, Record, Table, Type

STRUCTS = {word: "Ticket" if word == "ticket" else f"{word.title()}Id" for word in IDS}
# A C# type, and how to read one from the Json called `$`.
PLAIN = {
    "flag": ("bool", "$.AsFlag()"),
    "integer": ("long", "$.AsInteger()"),
    "number": ("float", "$.AsNumber()"),
    "text": ("string", "$.AsText()"),
    "time": ("TimeSpan", "$.AsTime()"),
    "json": ("Json", "$"),
    "value": ("Value", "new Value($)"),
    "subject": ("Subject", "Subject.Read($)"),
    "holder": ("Holder", "Holder.Read($)"),
} | {word: (name, f"new {name}($.AsId())") for word, name in STRUCTS.items()}
# Replies that the C library gives as they are, and how to get one for the call `$`.
UNPARSED = {
    "nothing": ("void", "Do($)"),
    "flag": ("bool", "AskFlag($)"),
    "number": ("float", "AskNumber($)"),
    "text": ("string", "AskText($)"),
    "time": ("TimeSpan", "Json.Time(AskId($))"),
    "event": ("EventId", "new EventId(AskId($))"),
    "quest": ("QuestId", "new QuestId(AskId($))"),
}
KEYWORDS = {"event", "private"}
INHERITED = "/// <inheritdoc/>"


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return "@" + name if name in KEYWORDS else name[0] + pascal(name)[1:]


def summary(doc: str) -> str:
    doc = re.sub(r"`([^`]+)`", r"<c>\1</c>", escape(doc, quote=False))
    return f"/// <summary>{doc}</summary>"


def reading(ty: Type, json: str) -> tuple[str, str]:
    """The C# type of `ty`, and the expression that reads it from the expression `json`."""
    match ty.shape:
        case "maybe":
            name, read = reading(ty.parts[0], "some")
            return f"{name}?", f"{json} is {{ IsNull: false }} some ? {read} : ({name}?)null"
        case "list":
            name, read = reading(ty.parts[0], "each")
            return f"IReadOnlyList<{name}>", f"{json}.AsList(each => {read})"
        case "map":
            name, read = reading(ty.parts[0], "each")
            return f"IReadOnlyDictionary<string, {name}>", f"{json}.AsMap(each => {read})"
        case "pair":
            a, b = (reading(part, f"{json}[{n}]") for n, part in enumerate(ty.parts))
            return f"({a[0]}, {b[0]})", f"({a[1]}, {b[1]})"
        case "choice":
            return ty.name, f"{json}.AsChoice<{ty.name}>()"
        case "union":
            return ty.name, f"{ty.name}.Read({json})"
        case "record":
            return ty.name, f"new {ty.name}({json})"
    name, read = PLAIN[ty.name]
    return name, read.replace("$", json)


def taken(field: Field) -> str:
    if field.type.shape == "list":
        return f"IEnumerable<{reading(field.type.parts[0], '')[0]}>"
    return reading(field.type, "")[0]


def method(call: Call) -> list[str]:
    parameters = [f"{taken(field)} {camel(field.name)}" for field in call.needed]
    parameters += [f"{taken(field)}? {camel(field.name)} = null" for field in call.optional]
    given = [f'("{field.name}", {camel(field.name)})' for field in call.needed + call.optional]
    sent = ", ".join([f'"{call.name}"', *given])
    name, body = UNPARSED.get(call.returns.name) or reading(call.returns, "Ask($)")
    head = f"public {name} {pascal(call.name)}({', '.join(parameters)}) =>"
    return [summary(call.doc), head, f"    {body.replace('$', sent)};"]


def block(doc: str, head: str, members: Iterable[list[str]]) -> list[str]:
    lines = [line for member in members for line in ["", *member]][1:]
    return [summary(doc), head, "{", *(f"    {line}".rstrip() for line in lines), "}", ""]


def record(record: Record) -> list[str]:
    members = [[f"internal {record.name}(Json json) : base(json) {{ }}"]]
    for field in record.fields:
        name, read = reading(field.type, f'Json["{field.name}"]')
        members.append([summary(field.doc), f"public {name} {pascal(field.name)} => {read};"])
    head = f"public sealed class {record.name} : {record.union or 'Record'}"
    return block(record.doc, head, members)


def union(name: str, of: Cases) -> list[str]:
    read = [
        f'internal static {name} Read(Json json) => json["type"].AsText() switch',
        "{",
        *(f'    "{tag}" => new {record}(json),' for tag, record in of.cases.items()),
        "    var other => throw new NotSupportedException(other),",
        "};",
    ]
    doc = f"{of.doc} It is one of {', '.join(f'`{record}`' for record in of.cases.values())}."
    members = [[f"internal {name}(Json json) : base(json) {{ }}"], read]
    return block(doc, f"public abstract class {name} : Record", members)


def identifier(word: str, name: str) -> list[str]:
    members = [
        [summary("Its number."), "public readonly ulong Number;"],
        [summary("The id with this number."), f"public {name}(ulong number) => Number = number;"],
        [INHERITED, f"public bool Equals({name} other) => Number == other.Number;"],
        [
            INHERITED,
            f"public override bool Equals(object? other) => other is {name} id && Equals(id);",
        ],
        [INHERITED, "public override int GetHashCode() => Number.GetHashCode();"],
        [INHERITED, f'public override string ToString() => $"{word} {{Number}}";'],
        [
            summary("Whether they are the same."),
            f"public static bool operator ==({name} a, {name} b) => a.Equals(b);",
        ],
        [
            summary("Whether they differ."),
            f"public static bool operator !=({name} a, {name} b) => !a.Equals(b);",
        ],
        ["object? IWritten.Form => Number;"],
    ]
    head = f"public readonly struct {name} : IEquatable<{name}>, IWritten"
    return block(f"The lasting id of one {word}.", head, members)


def file(lines: list[str]) -> Iterator[str]:
    yield f"// <auto-generated>{NOTICE}</auto-generated>\n#nullable enable"
    yield "using System;\nusing System.Collections.Generic;\n\nnamespace Townsfolk\n{"
    yield from (f"    {line}".rstrip() for line in lines[:-1])
    yield "}"


def calls(table: Table) -> Iterator[str]:
    methods = map(method, table.calls)
    return file(block("A world of minds.", "public sealed partial class World", methods))


def types(table: Table) -> Iterator[str]:
    kinds = ([summary(kind.doc), f"{pascal(kind.name)} = {kind.code},"] for kind in table.errors)
    lines = block("Why a call was refused.", "public enum ErrorKind", kinds)
    for name, of in table.choices.items():
        words = ([summary(doc), f"{pascal(word)},"] for word, doc in of.cases.items())
        lines += block(of.doc, f"public enum {name}", words)
    lines += [line for word, name in STRUCTS.items() for line in identifier(word, name)]
    lines += [line for name, of in table.unions.items() for line in union(name, of)]
    return file(lines + [line for each in table.records for line in record(each)])
