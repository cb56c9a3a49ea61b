//! What the compiler makes of good packs, bad packs and noise.

mod limits;
mod mistakes;
mod noise;
mod overriding;
mod saved;
mod warnings;

use townsfolk_pack::{Mistakes, Program, Sources};

/// Compiles `mind.toml` in a pack that builds on nothing and has a few facts and verbs.
fn compile(text: &str) -> Result<Program, Mistakes> {
    const COMMON: &str = r#"pack.builds_on = []
        fact = { health = 100, afraid = false, mood.words = ["calm", "cross"] }
        verb = { rest = {}, fight.takes = ["character"] }
        event.attack = {}"#;
    townsfolk_pack::compile(Sources::from_files([("pack.toml", COMMON), ("mind.toml", text)])?)
}

fn refusal(text: &str) -> Mistakes {
    compile(text).err().unwrap_or_else(|| panic!("accepted: {text:.200}"))
}

fn when(expression: &str) -> String {
    format!("goal.g = {{ do = 'rest()', when = '''\n{expression}\n''' }}")
}
