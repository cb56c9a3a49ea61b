//! A save in every format that has been written still opens whole.

use std::path::{Path, PathBuf};

use townsfolk::{Loaded, Pack, World};

use crate::unruly::{Unruly, VILLAGE};

fn fixture(format: u8, extension: &str) -> PathBuf {
    let name = format!("tests/lasting/fixtures/format-{format}.{extension}");
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// What a world holds, in terms that do not depend on how it is saved.
fn census(world: &World) -> String {
    let mut census = format!("{}\n", world.now());
    for who in world.characters() {
        let regards = world.opinions(who).unwrap().map(|o| format!(" {}:{:.1}", o.of.0, o.regard));
        census += &format!(
            "{} is {}, with {} items and {} memories; regards{}\n",
            world.name_of(who),
            world.status(who).unwrap(),
            world.items_of(who).unwrap().count(),
            world.memories(who).unwrap().count(),
            regards.collect::<String>(),
        );
    }
    for quest in world.quests() {
        census += &format!("{} {} {:?} {}\n", quest.id, quest.kind, quest.state, quest.steps_done);
    }
    census
}

#[test]
fn format_1_opens_whole() {
    let save = std::fs::read(fixture(1, "save")).unwrap();
    let pack = Pack::from_bytes(&World::attachment_of(&save).unwrap()).unwrap();
    let Loaded { mut world, changes, .. } = World::load(&pack, &save).unwrap();
    assert!(changes.kept > 0 && changes.changed.is_empty(), "{changes}");
    let expected = std::fs::read_to_string(fixture(1, "txt")).unwrap();
    assert_eq!(census(&world).lines().collect::<Vec<_>>(), expected.lines().collect::<Vec<_>>());
    assert!(!world.advance_to(world.now()).unwrap().is_empty());
    assert_eq!(world.check_invariants(), Ok(()));
}

#[test]
#[ignore = "writes the fixture of a new format"]
fn the_present_format_gains_a_fixture_if_it_has_none() {
    let mut host = Unruly::new(5).run(900);
    // Stop where a line and a quest are waiting to be handed over, so that they are in it too.
    while !matches!(host.whim(), input @ townsfolk::Input::Offer { .. } if host.call(&input).is_ok())
    {
    }
    let save = host.world.save_with(&VILLAGE.to_bytes());
    if !fixture(save[8], "save").exists() {
        std::fs::write(fixture(save[8], "txt"), census(&host.world)).unwrap();
        std::fs::write(fixture(save[8], "save"), save).unwrap();
    }
    format_1_opens_whole();
}
