//! What a month in the village must show.

use std::collections::BTreeMap;

use townsfolk::{CharacterId, Event, Pack, Status, Time};
use townsfolk_sandbox::{Game, Setup};

use crate::run::{Run, VILLAGE, village_with};

fn person(game: &Game, key: &str) -> CharacterId {
    game.characters().find(|(each, _)| *each == key).unwrap().1
}

fn check_month(run: &Run) {
    assert!(run.check_knowledge() >= 3);
    run.check_quests_end();
    run.check_settled_causes_stay_settled();
    assert!(run.quests("completed").count() >= 5);
    let (npcs, alive) = run.game.census();
    assert!(alive * 10 >= npcs * 7, "{alive} of {npcs} live");
}

#[test]
fn five_months_are_honest_varied_and_survivable() {
    let (mut kinds, mut delegated, mut false_tales) = (BTreeMap::<String, usize>::new(), 0, 0);
    for seed in 101..106 {
        let run = Run::of_village(seed, 30);
        check_month(&run);
        run.quests("offered")
            .for_each(|quest| *kinds.entry(quest["kind"].to_string()).or_default() += 1);
        delegated += run.quests("offered").filter(|quest| !quest["parent"].is_null()).count();
        false_tales += run.all("event").filter(|event| event.get("invented_by").is_some()).count();
    }
    let offers: usize = kinds.values().sum();
    assert!(offers >= 100 && kinds.len() >= 12, "{kinds:?}");
    assert!(kinds.values().all(|count| count * 10 <= offers * 3), "{kinds:?}");
    assert!(delegated > 0 && false_tales > 0, "{delegated} delegated, {false_tales} false tales");
}

#[test]
fn the_same_seed_gives_the_same_hash_whether_or_not_anyone_watches() {
    let unwatched = |seed| {
        let mut game = Game::new(&VILLAGE, &Setup { seed, ..Setup::default() }).unwrap();
        game.run_until(Time::days(3)).unwrap();
        game.world().state_hash()
    };
    assert_eq!(Run::of_village(7, 3).game.world().state_hash(), unwatched(7));
    assert_ne!(unwatched(7), unwatched(8));
}

#[test]
fn sleeping_villagers_do_just_what_they_would_if_all_were_woken_after_every_step() {
    for (name, npcs, days) in [("village", Some(12), 3), ("village", None, 5), ("station", None, 5)]
    {
        let (pack, setup) =
            (Pack::builtin(name).unwrap(), Setup { seed: 3, npcs, ..Setup::default() });
        let mut games = [0; 2].map(|_| Game::new(&pack, &setup).unwrap());
        while games[0].step(Time::days(days)).unwrap() {
            let now = games[0].world().now();
            games[1].world_mut().wake_everyone();
            games[1].run_until(now).unwrap();
        }
        assert_eq!(games[0].world().state_hash(), games[1].world().state_hash(), "{name}");
    }
}

#[test]
fn places_and_exits_are_enough_without_a_map() {
    let mut run = Run::new(&village_with("[host.sandbox]\nmap = ''"), Setup::default());
    assert!(run.game.map().is_none());
    run.until(Time::days(30));
    check_month(&run);
}

#[test]
fn more_people_fill_linked_villages_and_news_crosses_between_them() {
    let mut run = Run::new(&VILLAGE, Setup { npcs: Some(70), ..Setup::default() });
    run.until(Time::days(14));
    assert_eq!((run.game.towns().count(), run.game.census().0), (3, 70));
    run.check_knowledge();
    let village = |key: &serde_json::Value| {
        key.as_str().map(|key| key.split_once('-').map_or("1".to_owned(), |(_, n)| n.to_owned()))
    };
    assert!(run.all("learned").any(|entry| {
        village(&entry["from"]).is_some_and(|from| Some(from) != village(&entry["who"]))
    }));
}

#[test]
#[ignore = "reads TOWNSFOLK_CORPUS"]
fn the_village_runs_on_other_peoples_maps() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("TOWNSFOLK_CORPUS").unwrap()).join("maps");
    for map in [
        "tuxemon/maps/taba_town.tmx",
        "tuxemon/maps/cotton_town.tmx",
        "phaser/tuxemon-town.tmx",
        "mana-world/maps/009-1.tmx",
    ] {
        let mut run = Run::new(&VILLAGE, Setup { map: Some(folder.join(map)), ..Setup::default() });
        for minute in (0..1440).step_by(3) {
            run.until(Time::minutes(minute));
            let tiles = run.game.characters().filter_map(|(_, who)| run.game.tile(who));
            assert!(
                tiles.into_iter().all(|tile| run.game.map().unwrap().is_open(tile)),
                "somebody is in a wall of {map}"
            );
        }
        run.until(Time::days(30));
        check_month(&run);
    }
}

/// Grey and Bryson's section 5.1.
#[test]
fn knowledge_of_a_murder_rises_and_falls_while_the_feeling_stays() {
    let mut run = Run::of_village(11, 1);
    let [killer, victim, witness] = ["garrick", "tilda", "agnes"].map(|key| person(&run.game, key));
    let murder = run
        .game
        .world_mut()
        .report(Event::new("kill", killer).target(victim).seen_by([witness]))
        .unwrap();
    run.game.kill(victim).unwrap();
    let curve: Vec<_> = (0..40)
        .map(|day| {
            run.until(Time(Time::days(day + 1).0 + 1000));
            let world = run.game.world();
            let town: Vec<_> = world
                .characters()
                .filter(|&who| world.status(who) == Some(Status::Active))
                .collect();
            let knowing = town.iter().filter(|&&who| world.knows(who, murder).unwrap()).count();
            (knowing as f32 / town.len() as f32, world.reputation(killer, town).unwrap())
        })
        .collect();
    let peak = curve.iter().map(|point| point.0).fold(0.0, f32::max);
    assert!(curve[0].0 < 0.1 && peak > 0.6 && curve[39].0 < 0.1, "{curve:?}");
    assert!(curve[0].1 > -5.0 && curve[39].1 < -12.0, "{curve:?}");
}

#[test]
fn s2_one_stray_blow_in_a_crowd_is_no_massacre() {
    let mut crowd = Game::new(&VILLAGE, &Setup::default()).unwrap();
    crowd.run_until(Time::minutes(12 * 60 + 40)).unwrap();
    let square = crowd.towns().next().unwrap().1[0];
    let present: Vec<_> = crowd.world().occupants(square).unwrap().collect();
    assert!(present.len() > 20);
    // Each seed is another pair, at another second, and so has other dice.
    for seed in 0..1000 {
        let (mut game, n) = (crowd.clone(), present.len());
        let (striker, struck) =
            (present[seed % n], present[(seed % n + 1 + seed / n % (n - 1)) % n]);
        game.run_until(Time(game.world().now().0 + seed as u64 % 60 * 1000)).unwrap();
        game.world_mut().report(Event::new("attack", striker).target(struck)).unwrap();
        game.world_mut()
            .report(Event::new("damaged", striker).target(struck).amount(10.0))
            .unwrap();
        game.run_until(Time::minutes(13 * 60)).unwrap();
        let (npcs, alive) = game.census();
        assert!(npcs - alive <= 1, "seed {seed}");
        assert!(
            present.iter().all(|&who| game.doing(who) != Some("attack")),
            "seed {seed}: the brawl goes on"
        );
    }
}

#[test]
fn s11_a_story_critical_npc_is_safe_and_stays_put_in_a_feuding_town() {
    let enemies = ["godric", "osric", "petra", "marigold", "bram"]
        .map(|who| format!("cast.{who}.feels.moll = {{ hate = 100 }}\n"));
    let feud = |safe: bool| {
        let flags = format!("cast.moll = {{ never_a_target = {safe}, never_leaves = {safe} }}\n");
        let pack =
            Pack::parse(&format!("{flags}{}[pack]\nbuilds_on = ['village']", enemies.concat()))
                .unwrap();
        let mut run = Run::new(&pack, Setup::default());
        let moll = person(&run.game, "moll");
        let home = run.game.world().place_of(moll).unwrap();
        let strayed = (1..=120).filter(|&hour| {
            run.until(Time::hours(hour));
            run.game.world().place_of(moll).unwrap() != home
        });
        let strayed = strayed.count();
        let harmful = ["attack", "attempt_murder", "kill", "arrest", "seize", "steal"];
        let harmed = run.all("event").filter(|e| {
            e["target"] == "moll"
                && e.get("invented_by").is_none()
                && harmful.iter().any(|k| e["action"] == *k)
        });
        let hunted = run.quests("offered").filter(|q| {
            q["target"] == "moll"
                && ["kill", "assassinate", "thrash"].iter().any(|k| q["kind"] == *k)
        });
        (harmed.count() + hunted.count(), strayed)
    };
    assert_eq!(feud(true), (0, 0));
    assert!(matches!(feud(false), (1.., 1..)));
}
