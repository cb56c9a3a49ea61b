//! The second world: a pack with its own verbs, laws and parties, and no Rust of its own.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use townsfolk::{Pack, Time};
use townsfolk_sandbox::{Game, Setup};

use crate::run::Run;

static STATION: LazyLock<Pack> = LazyLock::new(|| Pack::builtin("station").unwrap());

#[test]
fn every_month_has_breaches_strikes_and_arrests_and_most_of_the_crew_live() {
    assert_eq!(STATION.warnings(), []);
    let (mut ever, mut quests) = (BTreeSet::new(), BTreeSet::new());
    for seed in 301..305 {
        let mut run = Run::new(&STATION, Setup { seed, ..Setup::default() });
        run.until(Time::days(30));
        run.check_knowledge();
        run.check_quests_end();
        let real = run.all("event").filter(|event| event.get("invented_by").is_none());
        let kinds: BTreeSet<_> = real.map(|e| e["action"].as_str().unwrap().to_owned()).collect();
        for kind in ["breach", "seal", "price_rise", "call_strike", "scab", "deal", "arrest"] {
            assert!(kinds.contains(kind), "seed {seed} had no {kind}");
        }
        assert!(run.game.census().1 >= 17, "seed {seed}");
        for (faction, members) in run.game.parties(0) {
            assert!(members.iter().any(|member| member.leads), "seed {seed}: {faction}");
            assert!(members.iter().filter(|member| member.role.is_some()).count() >= 3);
        }
        ever.extend(kinds);
        quests.extend(run.quests("completed").map(|q| q["kind"].as_str().unwrap().to_owned()));
    }
    for kind in ["revive", "rampage", "clear", "hang_back", "sabotage", "concede"] {
        assert!(ever.contains(kind), "no seed had a {kind}");
    }
    for kind in ["overhaul", "score", "sabotage", "trace", "capture"] {
        assert!(quests.contains(kind), "no seed completed a {kind}");
    }
}

fn person(game: &Game, key: &str) -> townsfolk::CharacterId {
    game.characters().find(|(each, _)| *each == key).unwrap().1
}

#[test]
fn a_game_saved_in_the_middle_of_a_fight_goes_on_the_same() {
    let mut game = Game::new(&STATION, &Setup::default()).unwrap();
    game.run_until(Time::minutes(9 * 60)).unwrap();
    for drone in ["auger", "burr", "chisel"] {
        game.set_fact(person(&game, drone).into(), "rogue", true.into()).unwrap();
    }
    let (chief, end) = (person(&game, "hale"), Time::minutes(12 * 60));
    while game.doing(chief) != Some("zap") {
        assert!(game.step(end).unwrap(), "there was no fight");
    }
    let (mut loaded, _) = Game::load(&STATION, &game.save().unwrap(), None).unwrap();
    game.run_until(end).unwrap();
    loaded.run_until(end).unwrap();
    assert_eq!(game.world().state_hash(), loaded.world().state_hash());
}

#[test]
fn each_station_has_its_own_parties_and_a_newcomer_fills_a_gap() {
    let npcs = Some(2 * STATION.program().cast.len());
    let mut game = Game::new(&STATION, &Setup { npcs, ..Setup::default() }).unwrap();
    let security = |game: &Game, town| -> Vec<_> {
        let (_, members) = game.parties(town).next().unwrap();
        members.iter().map(|member| game.key(member.who).to_owned()).collect()
    };
    assert_eq!(security(&game, 1), ["hale-2", "sato-2", "ndiaye-2", "pell-2"]);
    game.kill(person(&game, "ndiaye")).unwrap();
    game.run_until(Time::days(7)).unwrap();
    let members = security(&game, 0);
    let newcomer = members.iter().find(|key| key.starts_with("ndiaye+")).unwrap();
    assert_eq!(game.world().role(person(&game, newcomer)).unwrap(), Some("medic"));
    assert!(!members.contains(&"ndiaye".into()));
}
