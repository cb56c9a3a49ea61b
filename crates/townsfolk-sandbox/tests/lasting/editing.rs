//! A pack is edited under a running game (L2).

use std::fs::{create_dir, write};

use townsfolk::{Pack, Time};
use townsfolk_sandbox::{Game, Setup, Watcher};

#[test]
fn under_500_npcs_a_good_edit_keeps_their_progress_and_a_broken_one_leaves_the_old_pack() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    write(file("pack.toml"), "pack.builds_on = ['village']").unwrap();
    let setup = Setup { npcs: Some(500), ..Setup::default() };
    let (mut watcher, pack) = (Watcher::new(folder.path()), Pack::load(folder.path()).unwrap());
    let mut game = Game::new(&pack, &setup).unwrap();
    game.run_until(Time::hours(9)).unwrap();
    let doings = |game: &Game| {
        format!("{:?}", game.characters().map(|(_, who)| game.doing(who)).collect::<Vec<_>>())
    };
    let before = doings(&game);

    write(file("game.save"), "no part of the pack").unwrap();
    create_dir(file("more")).unwrap();
    assert!(watcher.poll().is_none());

    write(file("more/edit.toml"), "fact.mood.default = !").unwrap();
    assert!(watcher.poll().unwrap().unwrap_err().to_string().contains("edit.toml"));
    assert!(watcher.poll().is_none(), "a mistake is told once");

    // It compiles, but the game cannot use it.
    write(file("more/edit.toml"), "host.sandbox.gate = 17").unwrap();
    let hash = game.world().state_hash();
    assert!(game.switch_pack(&watcher.poll().unwrap().unwrap()).is_err());
    assert_eq!(game.world().state_hash(), hash);

    write(file("more/edit.toml"), "fact.whimsy.default = 3").unwrap();
    let changes = game.switch_pack(&watcher.poll().unwrap().unwrap()).unwrap();
    assert!(changes.kept >= 450 && changes.changed.is_empty(), "{changes}");
    assert_eq!(doings(&game), before);
    let (_, bram) = game.characters().next().unwrap();
    assert_eq!(game.world().fact(bram, "whimsy").unwrap().number(), Some(3.0));
    game.run_until(Time::hours(10)).unwrap();
    assert_eq!(game.world().check_invariants(), Ok(()));
}
