//! Any text is refused as an expression, or compiles to one that can be evaluated.

#![no_main]

use std::sync::LazyLock;

use townsfolk::{CharacterId, Pack, Population, Time, World};

static WORLD: LazyLock<World> = LazyLock::new(|| {
    let mut world = World::new(&Pack::builtin("village").unwrap(), 1);
    world.populate(Population::from_id(1).at_most(6)).unwrap();
    world.advance_to(Time::hours(1)).unwrap();
    world
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    match WORLD.pack().formula(text, &[("other", "character")]) {
        Ok(formula) => {
            WORLD.evaluate(&formula, CharacterId(1), &[CharacterId(2).into()]).unwrap();
        }
        Err(mistakes) => assert!(!mistakes.to_string().is_empty()),
    }
});
