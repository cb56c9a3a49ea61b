"""Writes TypeScript. Names become camel case; what a pack has named stays as it is."""

from collections.abc import Iterator

from .table import IDS, NOTICE, Call, Table, Type

GIVEN_BACK = dict.fromkeys(IDS, "Id") | {
    "nothing": "void",
    "flag": "boolean",
    "integer": "number",
    "number": "number",
    "time": "number",
    "text": "string",
    "value": "Value",
    "holder": "Holder",
    "subject": "Subject",
    "json": "Variant",
}
TAKEN = (
    GIVEN_BACK
    | dict.fromkeys(IDS, "AnyId")
    | {"value": "Argument", "holder": "AnyId | Holder<AnyId>", "subject": "AnyId | Subject<AnyId>"}
)
HEADER = f"// {NOTICE}\n/* eslint-disable @typescript-eslint/no-explicit-any */\n"


def camel(name: str) -> str:
    # Modules are strict, and there `arguments` cannot name a parameter.
    first, *rest = name.replace("arguments", "args").split("_")
    return first + "".join(map(str.title, rest))


def hint(ty: Type, *, taken: bool = False, prefix: str = "") -> str:
    parts = ", ".join(hint(part, taken=taken, prefix=prefix) for part in ty.parts)
    if ty.shape == "plain":
        return (TAKEN if taken else GIVEN_BACK)[ty.name]
    return {
        **dict.fromkeys(["choice", "record", "union"], prefix + ty.name),
        "list": f"{'ReadonlyArray' if taken else 'Array'}<{parts}>",
        "map": f"Record<string, {parts}>",
        "maybe": f"{parts} | null",
        "pair": f"[{parts}]",
    }[ty.shape]


def read(ty: Type, json: str, prefix: str = "") -> str:
    """An expression that makes a `ty` of the expression `json`."""
    match ty.shape:
        case "record" | "union":
            return f"{prefix}read{ty.name}({json})"
        case "pair":
            parts = (read(part, f"{json}[{n}]", prefix) for n, part in enumerate(ty.parts))
            return f"[{', '.join(parts)}]"
        case "list" if (each := read(ty.parts[0], "each", prefix)) != "each":
            return f"{json}.map((each: any) => {each})"
        case "maybe" if ty.parts[0].shape == "record":
            return f"maybe({prefix}read{ty.parts[0].name}, {json})"
    return json


def kinds(table: Table) -> Iterator[str]:
    yield f"// {NOTICE}\n\n/** The sorts of error. */\nexport type ErrorKind ="
    yield "\n".join(f'  /** {kind.doc} */\n  | "{kind.name}"' for kind in table.errors) + ";"


def records(table: Table) -> Iterator[str]:
    yield HEADER
    yield 'import { maybe } from "./json.js";'
    yield 'import type { Holder, Id, Subject, Value, Variant } from "./values.js";'
    for name, choice in table.choices.items():
        yield f"\n/** {choice.doc} */\nexport type {name} ="
        yield "\n".join(f'  /** {doc} */\n  | "{word}"' for word, doc in choice.cases.items()) + ";"
    for record in table.records:
        yield f"\n/** {record.doc} */\nexport interface {record.name} {{"
        values = [f"{camel(f.name)}: {read(f.type, f'json.{f.name}')}" for f in record.fields]
        if record.tag:
            yield f'  /** Which {record.union} it is. */\n  type: "{record.tag}";'
            values.insert(0, f'type: "{record.tag}"')
        for field in record.fields:
            yield f"  /** {field.doc} */\n  {camel(field.name)}: {hint(field.type)};"
        yield "}\n\n/** @internal */"
        yield f"export function read{record.name}(json: any): {record.name} {{"
        yield f"  return {{ {', '.join(values)} }};\n}}"
    for name, union in table.unions.items():
        yield f"\n/** {union.doc} */\nexport type {name} = {' | '.join(union.cases.values())};"
        readers = ", ".join(f"{tag}: read{record}" for tag, record in union.cases.items())
        yield f"\nconst {name.upper()}S = {{ {readers} }};"
        yield f"\n/** @internal */\nexport function read{name}(json: any): {name} {{"
        yield f'  return {name.upper()}S[json.type as {name}["type"]](json);\n}}'


def method(call: Call) -> Iterator[str]:
    def taken(ty: Type) -> str:
        return hint(ty, taken=True, prefix="records.")

    parameters = [f"{camel(field.name)}: {taken(field.type)}" for field in call.needed]
    optional = [f"{camel(field.name)}?: {taken(field.type)} | null" for field in call.optional]
    given = [
        f"{f.name}: {'snakeCase(' + f.name + ')' if f.type.shape == 'record' else camel(f.name)}"
        for f in call.needed + call.optional
    ]
    unpacked = None
    if len(optional) > 1:
        parameters.append(f"options: {{ {'; '.join(optional)} }} = {{}}")
        unpacked = ", ".join([*(camel(field.name) for field in call.optional), "...strays"])
        # The contract refuses what it does not know, and suggests what was meant.
        given.append("...strays")
    else:
        parameters += optional
    returns = hint(call.returns, prefix="records.")
    yield f"\n  /** {call.doc} */\n  {camel(call.name)}({', '.join(parameters)}): {returns} {{"
    if unpacked:
        yield f"    const {{ {unpacked} }} = named(options);"
    reply = read(call.returns, f'this.call("{call.name}", {{ {", ".join(given)} }})', "records.")
    yield f"    {reply};\n  }}" if returns == "void" else f"    return {reply};\n  }}"


def calls(table: Table) -> Iterator[str]:
    yield HEADER
    yield 'import { maybe, named, snakeCase } from "./json.js";'
    yield 'import * as records from "./records.js";'
    types = "AnyId, Argument, Holder, Id, Subject, Value"
    yield f'import type {{ {types} }} from "./values.js";'
    yield "\n/** The methods that `World` has from the contract. */\nexport abstract class Calls {"
    yield "  protected abstract call(name: string, given: object): any;"
    for call in table.calls:
        yield from method(call)
    yield "}"
