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
TAKEN = GIVEN_BACK | {
    "value": "Argument",
    "holder": "int | Holder",
    "subject": "int | Subject",
    **{word: f"int | {word.title()}" for word in ("character", "place", "item")},
}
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
            return f"{ty.name}._read({json})"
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
    classes = {kind: kind.name.title().replace("_", "") + "Error" for kind in table.errors}
    yield from header("The exceptions that calls raise.")
    yield f"__all__ = {['Error', *classes.values()]}"
    yield '\n\nclass Error(Exception):\n    """A call was refused."""'
    for kind, name in classes.items():
        bases = ", ".join(filter(None, ["Error", BUILT_IN_BASES.get(kind.name)]))
        yield f"\n\nclass {name}({bases}):"
        yield from docstring(kind.doc, " " * 4)
    yield "\n\nBY_KIND: dict[str, type[Error]] = {"
    yield from (f'    "{kind.name}": {name},' for kind, name in classes.items())
    yield "}"


def records(table: Table) -> Iterator[str]:
    yield from header("What calls give back.")
    yield "from __future__ import annotations\n"
    yield "from dataclasses import dataclass\nfrom typing import Any, Literal, TypeAlias\n"
    yield "from .values import Holder, Subject, Value, read_tagged\n"
    yield f"__all__ = {table.names}\n"
    for name, choice in table.choices.items():
        yield f"{name}: TypeAlias = Literal{list(choice.cases)}"
        meanings = (f"`{word}`: {meaning}" for word, meaning in choice.cases.items())
        yield from docstring(" ".join([choice.doc, *meanings]), "")
    for record in table.records:
        yield f"\n\n@dataclass(frozen=True, slots=True)\nclass {record.name}:"
        # Here, and not beside each field, so that `help` shows them.
        yield f'    """{record.doc}\n\n    Attributes:'
        yield from (f"        {field.name}: {field.doc}" for field in record.fields)
        yield '    """\n'
        for field in record.fields:
            yield f"    {field.name}: {hint(field.type)}"
        yield f"\n    @staticmethod\n    def _read(json: Any) -> {record.name}:"
        values = (read(field.type, f'json["{field.name}"]') for field in record.fields)
        yield f"        return {record.name}({', '.join(values)})"
    for name, union in table.unions.items():
        yield f"\n\n{name}: TypeAlias = {' | '.join(union.cases.values())}"
        yield from docstring(union.doc, "")
        classes = ", ".join(f'"{tag}": {record}' for tag, record in union.cases.items())
        yield f"_{name.upper()}S: dict[str, type[{name}]] = {{{classes}}}"
        yield f"\n\ndef read_{name.lower()}(json: Any) -> {name}:"
        yield f'    return _{name.upper()}S[json["type"]]._read(json)'


def method(call: Call) -> Iterator[str]:
    needed = [f"{field.name}: {hint(field.type, taken=True)}" for field in call.needed]
    optional = [f"{f.name}: {hint(f.type, taken=True)} | None = None" for f in call.optional]
    names = [field.name for field in call.needed + call.optional]
    parameters = ", ".join(["self", *needed, *optional])
    yield f"\n    def {call.name}({parameters}) -> {hint(call.returns)}:"
    yield from docstring(call.doc, " " * 8)
    arguments = ", ".join(f'"{name}": {name}' for name in names)
    reply = read(call.returns, f'self._call("{call.name}", {{{arguments}}})')
    yield f"        {reply}" if call.returns.name == "nothing" else f"        return {reply}"


def calls(table: Table) -> Iterator[str]:
    methods = "\n".join(line for call in table.calls for line in method(call))
    signatures = "".join(line for line in methods.splitlines() if line.startswith("    def "))
    words = set("".join(c if c.isalnum() else " " for c in signatures).split())
    used = [name for name in table.names if name in words]
    yield from header("Every call of the host contract.")
    yield "from __future__ import annotations\n"
    yield "from abc import ABC, abstractmethod"
    yield "from collections.abc import Iterable, Mapping\nfrom typing import Any\n"
    used += [f"read_{name.lower()}" for name in used if name in table.unions]
    yield f"from .records import {', '.join(used)}"
    values = "Argument, Character, Holder, Item, Place, Subject, Value, read_tagged"
    yield f"from .values import {values}"
    yield '\n\nclass Calls(ABC):\n    """The methods that `World` has from the contract."""\n'
    yield "    @abstractmethod"
    yield "    def _call(self, name: str, given: dict[str, object]) -> Any: ..."
    yield methods
