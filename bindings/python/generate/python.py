"""Writes Python."""

import textwrap
from collections.abc import Iterator

from .table import IDS, NOTICE, Call, Table, Type

GIVEN_BACK = dict.fromkeys([*IDS, "integer", "time"], "int") | {
    "nothing": "None",
    "flag": "bool",
    "number": "float",
    "text": "str",
    "value": "Value",
    "holder": "Holder",
    "subject": "Subject",
    "json": "str | dict[str, Any]",
}
TAKEN = GIVEN_BACK | {"value": "Argument", "holder": "int | Holder", "subject": "int | Subject"}
BUILT_IN_BASES = {
    "bad_call": "TypeError",
    "wrong_type": "TypeError",
    "unknown_name": "LookupError",
    "unknown_id": "LookupError",
    "time_went_back": "ValueError",
    "limit": "ValueError",
}


def hint(ty: Type, *, taken: bool = False) -> str:
    parts = ", ".join(hint(part, taken=taken) for part in ty.parts)
    if ty.shape == "plain":
        return (TAKEN if taken else GIVEN_BACK)[ty.name]
    return {
        **dict.fromkeys(["choice", "record", "union"], ty.name),
        "list": f"{'Iterable' if taken else 'list'}[{parts}]",
        "map": f"{'Mapping' if taken else 'dict'}[str, {parts}]",
        "maybe": f"{parts} | None",
        "pair": f"tuple[{parts}]",
    }[ty.shape]


def read(ty: Type, json: str) -> str:
    """An expression that makes a `ty` of the expression `json`."""
    match ty.shape:
        case "union":
            return f"read_{ty.name.lower()}({json})"
        case "record":
            return f"{ty.name}.from_json({json})"
        case "plain" if ty.name in ("holder", "subject"):
            return f"read_tagged({json})"
        case "pair":
            return f"({', '.join(read(part, f'{json}[{n}]') for n, part in enumerate(ty.parts))})"
        case "list" if (each := read(ty.parts[0], "each")) != "each":
            return f"[{each} for each in {json}]"
        case "maybe" if (some := read(ty.parts[0], "some")) != "some":
            return f"None if (some := {json}) is None else {some}"
    return json


def header(doc: str) -> list[str]:
    return [f"# {NOTICE}", "# fmt: off", "# ruff: noqa", f'"""{doc}"""', ""]


def docstring(doc: str, indent: str) -> list[str]:
    return textwrap.wrap(f'"""{doc}"""', 100, initial_indent=indent, subsequent_indent=indent)


def errors(table: Table) -> Iterator[str]:
    classes = {kind: kind.title().replace("_", "") + "Error" for kind in table.errors}
    yield from header("The exceptions that calls raise.")
    yield f"__all__ = {['Error', *classes.values()]}"
    yield '\n\nclass Error(Exception):\n    """A call was refused."""'
    for kind, name in classes.items():
        bases = ", ".join(filter(None, ["Error", BUILT_IN_BASES.get(kind)]))
        yield f"\n\nclass {name}({bases}):"
        yield from docstring(table.errors[kind], " " * 4)
    yield "\n\nBY_KIND: dict[str, type[Error]] = {"
    yield from (f'    "{kind}": {name},' for kind, name in classes.items())
    yield "}"


def records(table: Table) -> Iterator[str]:
    yield from header("What calls give back.")
    yield "from __future__ import annotations\n"
    yield "from dataclasses import dataclass\nfrom typing import Any, Literal, TypeAlias\n"
    yield "from .values import Holder, Subject, Value, read_tagged\n"
    yield f"__all__ = {table.names}\n"
    yield from (f"{name}: TypeAlias = Literal{words}" for name, words in table.choices.items())
    for record in table.records:
        yield f"\n\n@dataclass(frozen=True, slots=True)\nclass {record.name}:"
        yield from [*docstring(record.doc, " " * 4), ""]
        for field in record.fields:
            yield f"    {field.name}: {hint(field.type)}"
        yield f"\n    @staticmethod\n    def from_json(json: Any) -> {record.name}:"
        values = (read(field.type, f'json["{field.name}"]') for field in record.fields)
        yield f"        return {record.name}({', '.join(values)})"
    for name, union in table.unions.items():
        yield f"\n\n{name}: TypeAlias = {' | '.join(union.values())}"
        classes = ", ".join(f'"{tag}": {record}' for tag, record in union.items())
        yield f"_{name.upper()}S: dict[str, type[{name}]] = {{{classes}}}"
        yield f"\n\ndef read_{name.lower()}(json: Any) -> {name}:"
        yield f'    return _{name.upper()}S[json["type"]].from_json(json)'


def method(call: Call) -> Iterator[str]:
    needed = [f"{field.name}: {hint(field.type, taken=True)}" for field in call.needed]
    optional = [f"{f.name}: {hint(f.type, taken=True)} | None = None" for f in call.optional]
    if len(optional) > 1:
        optional.insert(1, "*")
    names = [field.name for field in call.needed + call.optional]
    if call.spread:
        optional.append(f"**{call.spread}: Argument")
        names.append(call.spread)
    parameters = ", ".join(["self", *needed, *optional])
    yield f"\n    def {call.name}({parameters}) -> {hint(call.returns)}:"
    yield from docstring(call.doc, " " * 8)
    arguments = "".join(f", {name}={name}" for name in names)
    reply = read(call.returns, f'self._call("{call.name}"{arguments})')
    yield f"        {reply}" if call.returns.name == "nothing" else f"        return {reply}"


def calls(table: Table) -> Iterator[str]:
    methods = "\n".join(line for call in table.calls for line in method(call))
    signatures = "".join(line for line in methods.splitlines() if line.startswith("    def "))
    words = set("".join(c if c.isalnum() else " " for c in signatures).split())
    used = [name for name in table.names if name in words]
    yield from header("Every call of the host contract.")
    yield "from abc import ABC, abstractmethod"
    yield "from collections.abc import Iterable, Mapping\nfrom typing import Any\n"
    yield f"from .records import {', '.join(used)}, read_output"
    yield "from .values import Argument, Holder, Subject, Value, read_tagged"
    yield '\n\nclass Calls(ABC):\n    """The methods that `World` has from the contract."""\n'
    yield "    @abstractmethod\n    def _call(self, name: str, /, **arguments: object) -> Any: ..."
    yield methods
