# Sourced by CI from the root: builds the wheel, installs it in `$tools/python`, and has the contract
# write what the bindings are checked against. Each step is quick when it has been done before.

tools=$PWD/target/tools
python=$tools/python/bin/python
export TOWNSFOLK_CONFORMANCE=$PWD/target/conformance PIP_ROOT_USER_ACTION=ignore
export PIP_DISABLE_PIP_VERSION_CHECK=1

[ -x "$python" ] || python3 -m venv "$tools/python"
"$python" -m pip install -q maturin mypy pytest ruff
cargo run -q -p townsfolk-contract --example conformance -- "$TOWNSFOLK_CONFORMANCE"
rm -rf "$tools/wheels"
"$tools/python/bin/maturin" build -q -m bindings/python/Cargo.toml --profile dev -o "$tools/wheels"
"$python" -m pip install -q --force-reinstall --no-deps "$tools"/wheels/*.whl

# Tests run from here, so that they can reach only what has been installed.
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
