//! Any bytes are refused as a POSH plan, or give a pack that runs.

#![no_main]

use townsfolk::{Character, CharacterId, Pack, Time, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pack = match Pack::from_files([("plan.lap", bytes)]) {
        Ok(pack) => pack,
        Err(mistakes) => return assert!(!mistakes.to_string().is_empty()),
    };
    let (mut world, goals) = (World::new(&pack, 1), pack.program().goals.names());
    world.spawn(goals.fold(Character::new(CharacterId(1)), Character::goal)).unwrap();
    (0..4).for_each(|day| drop(world.advance_to(Time::days(day)).unwrap()));
    world.check_invariants().unwrap();
});
