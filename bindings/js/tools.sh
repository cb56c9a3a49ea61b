# shellcheck shell=bash
# Sourced from the repository's root: if Rust cannot build wasm, turns to the one that .ci/checks/js
# installs under target/.

has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

has_wasm_target || PATH=$PWD/target/tools/rust/bin:$PATH
