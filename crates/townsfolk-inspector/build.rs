//! Rebuilds the crate when the page changes, which `include_dir!` cannot see.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
