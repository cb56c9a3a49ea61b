//! The one thing that we need of the `wasm-bindgen` command, which takes minutes longer to build.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: townsfolk-bindgen WASM FOLDER") };
    Bindgen::new()
        .input_path(wasm)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
