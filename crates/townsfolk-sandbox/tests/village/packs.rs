//! The built-in packs pass their own scenario files, and a scenario that fails says why.

use townsfolk::Pack;
use townsfolk_sandbox::scenario::read_all;
use townsfolk_sandbox::{Game, Setup};

#[test]
fn every_scenario_of_every_built_in_pack_passes() {
    for name in ["standard", "village", "thief", "poison", "station"] {
        let scenarios = read_all(&Pack::builtin(name).unwrap()).unwrap();
        assert!(!scenarios.is_empty(), "{name}");
        for scenario in scenarios {
            scenario.run().unwrap_or_else(|why| panic!("{}\n{why}", scenario.name));
        }
    }
}

fn with_scenario(text: &str) -> Pack {
    Pack::from_files([
        ("pack.toml", "[place.inn]\nfacts = { tavern = true }"),
        ("tests/thirst.toml", text),
    ])
    .unwrap()
}

#[test]
fn a_failure_prints_the_condition_that_stood_in_the_way() {
    let pack = with_scenario(
        "[cast.ann]\ngoals = ['get_drunk']\n\n[[step]]\nwho = 'ann'\nstarts = 'drink'",
    );
    let why = read_all(&pack).unwrap()[0].run().unwrap_err();
    assert!(why.starts_with("tests/thirst.toml:4"), "{why}");
    assert!(
        why.contains("get_drunk (30): needs `evening` (hour = 1)  [standard/travel.toml:"),
        "{why}"
    );
}

#[test]
fn mistakes_in_a_scenario_are_shown_like_any_other() {
    let pack = with_scenario(
        "[cast.ann]\n[[step]]\nwho = 'anne'\nstarts = 'drink'\n[[step]]\nwho = 'ann'\nexpect = 'helth > 3'",
    );
    let mistakes = read_all(&pack).unwrap_err();
    assert_eq!((mistakes[0].line, mistakes[0].help.as_deref()), (3, Some("did you mean `ann`?")));
    assert!(mistakes[1].message.contains("did you mean `health`?"));
    assert!(
        read_all(&with_scenario("[[step]]\nwait = '1h'")).unwrap_err()[0]
            .message
            .contains("expects nothing")
    );
}

#[test]
fn twins_do_not_hear_the_twins_of_another_village() {
    let pack = Pack::builtin("village").unwrap();
    let setup = Setup { npcs: Some(2 * pack.program().cast.len()), ..Setup::default() };
    let mut game = Game::new(&pack, &setup).unwrap();
    let [wick, pip, posy, stranger] = ["wick", "pip", "posy", "posy-2"]
        .map(|key| game.characters().find(|(other, _)| *other == key).unwrap().1);
    let theft = townsfolk::Event::new("steal", wick).seen_by([pip]);
    let theft = game.world_mut().report(theft).unwrap();
    game.run_until(townsfolk::Time::seconds(1)).unwrap();
    assert_eq!([posy, stranger].map(|who| game.world().knows(who, theft).unwrap()), [true, false]);
}

#[test]
fn the_letter_case_of_a_packs_names_changes_no_state_hash() {
    let text = "pack.builds_on = []
        fact.mood = { words = ['calm', 'cross'], default = 'calm' }
        verb.sulk.effects = \"set(mood, 'cross')\"
        goal.brood.do = 'sulk()'
        place.mill.name = '-'
        cast.ann = { name = '-', goals = 'brood' }";
    let hash = |text: &str| {
        let mut game = Game::new(&Pack::parse(text).unwrap(), &Setup::default()).unwrap();
        game.run_until(townsfolk::Time::minutes(5)).unwrap();
        game.world().state_hash()
    };
    assert_eq!(hash(text), hash(&text.to_uppercase()));
}
