"""Writes the typed calls, records and errors of the Python, JavaScript and C# packages."""

import argparse
import sys
from pathlib import Path

from . import csharp, python, table, typescript

parser = argparse.ArgumentParser(prog="python -m generate", description=__doc__)
parser.add_argument("table", type=Path, help="the calls.json that `conformance` wrote")
parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
arguments = parser.parse_args()

bindings, contract = Path(__file__).parents[1], table.Table(arguments.table)
files = {
    "python/townsfolk/calls.py": python.calls(contract),
    "python/townsfolk/errors.py": python.errors(contract),
    "python/townsfolk/records.py": python.records(contract),
    "js/package/calls.ts": typescript.calls(contract),
    "js/package/kinds.ts": typescript.kinds(contract),
    "js/package/records.ts": typescript.records(contract),
    "csharp/Package/Runtime/Types.g.cs": csharp.types(contract),
    "csharp/Package/Runtime/World.g.cs": csharp.calls(contract),
}
for name, lines in files.items():
    path, text = bindings / name, "\n".join(lines) + "\n"
    if not arguments.check:
        path.write_text(text, encoding="utf-8")
    elif path.read_text(encoding="utf-8") != text:
        sys.exit(f"bindings/{name} is out of date; run bindings/regenerate")
