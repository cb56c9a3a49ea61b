//! Saves and running worlds go on under an edited pack, and say what changed (L2 and L3).

use townsfolk::{
    Changes, Character, CharacterId, Event, Fate, Input, Intent, ItemId, Output, Pack, Recording,
    Time, Value, World,
};

use crate::unruly::{Unruly, VILLAGE};

const ANN: CharacterId = CharacterId(0);
const BEN: CharacterId = CharacterId(1);

const FIRST: &str = r#"
pack.builds_on = []
verb = { fetch = {}, heat = {}, hammer = {}, rest = {} }
fact = { coins.default = 0, luck.default = 0, title.default = 0 }
emotion = { love.valence = 1, hate.valence = -1, awe.valence = 1 }
event = { steal.importance = 50, sneeze.importance = 10 }
item = { knife = {}, spoon = {} }
archetype.smith = { goals = ["forge"], memories = 8 }
goal.forge = { priority = 2, do = ["fetch()", "heat()", "hammer()"] }
goal.idle = { priority = 1, do = "rest()" }
appraisal = [{ on = "steal", feel = { hate = 40, awe = 5 } }]
"#;

/// Everything is reordered, and one of each sort is renamed, added or removed.
const PATCHED: &str = r#"
pack.builds_on = []
verb = { sing = {}, hammer = {}, heat = {}, fetch = {} }
fact = { title.default = false, fame.default = 7, gold = { was = "coins", default = 0 } }
emotion = { loathing = { was = "hate", valence = -1 }, love.valence = 1 }
event = { wave = {}, rob = { was = "steal", importance = 50 } }
item = { fork = {}, blade.was = "knife" }
archetype.farrier = { was = "smith", goals = ["shoe"], memories = 2 }
goal.shoe = { was = "forge", priority = 9, do = ["sing()", "fetch()", "heat()", "sing()", "hammer()"] }
"#;

fn pack(text: &str) -> Pack {
    Pack::parse(text).unwrap()
}

fn step(world: &mut World) -> Vec<Output> {
    world.advance_to(Time(world.now().0 + 100)).unwrap()
}

fn starts(outputs: &[Output]) -> Vec<&Intent> {
    outputs
        .iter()
        .filter_map(|o| if let Output::Start(intent) = o { Some(intent) } else { None })
        .collect()
}

/// So many smiths, the even ones at `heat()` and the odd ones still at `fetch()`.
fn smithy(count: u64) -> (World, Vec<Intent>) {
    let mut world = World::new(&pack(FIRST), 1);
    (0..count)
        .for_each(|n| world.spawn(Character::new(CharacterId(n)).archetype("smith")).unwrap());
    let tickets: Vec<_> = starts(&step(&mut world)).iter().step_by(2).map(|i| i.ticket).collect();
    world.finish_all(&tickets);
    let heating = starts(&step(&mut world)).into_iter().cloned().collect();
    (world, heating)
}

fn fate(changes: &Changes, sort: &str, name: &str) -> Option<(Fate, u64)> {
    let change =
        changes.changed.iter().find(|change| change.sort == sort && change.name == name)?;
    Some((change.fate.clone(), change.count))
}

#[test]
fn under_500_running_npcs_unchanged_steps_keep_their_progress_and_changed_ones_start_over() {
    let (mut world, heating) = smithy(500);
    world.record(true);
    let changes = world.switch_pack(&pack(&FIRST.replace("\"fetch()\"", "\"rest()\""))).unwrap();
    assert_eq!(changes.to_string(), "intentions kept: 250\nrestarted: strategy `forge` (250)");

    let outputs = step(&mut world);
    assert!(outputs[..250].iter().all(|output| matches!(output, Output::Cancel(_))));
    assert_eq!(outputs.len(), 500);
    assert!(starts(&outputs).iter().all(|i| i.verb() == "rest" && i.who.0 % 2 == 1));
    assert_eq!(world.finish_all(&heating.iter().map(|i| i.ticket).collect::<Vec<_>>()), 250);
    assert_eq!(starts(&step(&mut world)).iter().filter(|i| i.verb() == "hammer").count(), 250);

    let recording = Recording::from_bytes(&world.recording().unwrap()).unwrap();
    assert_eq!(recording.replay(usize::MAX).state_hash(), world.state_hash());
}

#[test]
fn a_pack_that_is_refused_changes_nothing() {
    let (mut world, _) = smithy(4);
    let before = world.save();
    assert!(world.apply(&Input::SwitchPack { pack: b"TFOLKPAK and so on".into() }).is_err());
    assert_eq!(world.save(), before);
}

#[test]
fn an_old_save_loads_under_a_patch_that_renames_reorders_and_removes() {
    let (mut world, heating) = smithy(2);
    world.spawn(Character::new(CharacterId(2)).goal("idle")).unwrap();
    world.add_item(ItemId(1), "knife", ANN).unwrap();
    world.add_item(ItemId(2), "spoon", ANN).unwrap();
    world.set_facts(ANN, [("coins", 12.0), ("title", 3.0)]).unwrap();
    for kind in ["steal", "sneeze", "steal", "steal"] {
        world.report(Event::new(kind, BEN).seen_by([ANN])).unwrap();
    }
    step(&mut world);
    let hate = world.feeling(ANN, BEN, "hate").unwrap();

    let loaded = World::load(&pack(PATCHED), &world.save()).unwrap();
    let (mut world, changes) = (loaded.world, &loaded.changes);
    let report = "intentions kept: 2
dropped: surplus `memories` (2)
renamed: archetype `smith` is now `farrier`
dropped: emotion `awe` (1)
renamed: emotion `hate` is now `loathing`
dropped: event `sneeze` (1)
renamed: event `steal` is now `rob`
renamed: fact `coins` is now `gold`
dropped: fact `luck` (1)
restarted: fact `title` (1)
dropped: goal `idle` (1)
renamed: item `knife` is now `blade`
dropped: item `spoon` (1)
renamed: strategy `forge` is now `shoe`
dropped: strategy `idle` (1)";
    assert_eq!(changes.to_string(), report);
    assert_eq!(world.check_invariants(), Ok(()));
    let facts = ["gold", "fame", "title"].map(|fact| world.fact(ANN, fact).unwrap());
    assert_eq!(facts, [Value::Number(12.0), Value::Number(7.0), Value::Flag(false)]);
    assert!(hate > 0.0 && world.feeling(ANN, BEN, "loathing") == Ok(hate));
    assert_eq!(world.kind_of(ItemId(1)), Ok(Some("blade")));
    assert_eq!(world.memories(ANN).unwrap().count(), 2);

    let outputs = step(&mut world);
    assert!(matches!(outputs[0], Output::Cancel(_)), "the idler's goal is gone");
    assert_eq!(starts(&outputs).iter().map(|i| i.verb()).collect::<Vec<_>>(), ["heat", "fetch"]);
    world.finish_all(&[heating[0].ticket]);
    assert_eq!(starts(&step(&mut world))[0].verb(), "sing");
}

#[test]
fn a_goal_that_an_archetype_gains_reaches_those_already_spawned() {
    let (mut world, _) = smithy(1);
    world.switch_pack(&pack(&FIRST.replace("[\"forge\"]", "[\"forge\", \"idle\"]"))).unwrap();
    assert_eq!(world.goals(ANN).unwrap().collect::<Vec<_>>(), ["forge", "idle"]);
}

#[test]
fn an_action_whose_object_has_gone_is_cancelled_on_loading_instead_of_started_on_nothing() {
    let pack = pack(
        "pack.builds_on = []\nfact.foe.type = 'character'\nverb.hit.takes = ['character']\ngoal.fight.do = 'hit(foe)'",
    );
    let mut world = World::new(&pack, 1);
    world.spawn(Character::new(ANN).goal("fight")).unwrap();
    world.spawn(Character::new(BEN)).unwrap();
    world.set_fact(ANN, "foe", BEN).unwrap();
    let ticket = starts(&step(&mut world))[0].ticket;
    world.set_fact(ANN, "foe", Value::Nothing).unwrap();
    let mut world = World::load(&pack, &world.save()).unwrap().world;
    assert_eq!(step(&mut world), [Output::Cancel(ticket)]);
}

#[test]
fn a_busy_village_goes_on_under_packs_that_have_little_or_nothing_in_common_with_its_own() {
    let others = [Pack::builtin("standard").unwrap(), Pack::builtin("arena").unwrap(), pack(FIRST)];
    let mut lost_quests = 0;
    for (seed, other) in (0..12).zip(others.iter().cycle()) {
        let mut host = Unruly::new(seed).run(600);
        for pack in [other, &VILLAGE] {
            let changes = host.world.switch_pack(pack).unwrap();
            assert!(pack.name() == "village" || fate(&changes, "archetype", "trader").is_some());
            lost_quests += changes.lost_quests.len();
            assert_eq!(host.world.check_invariants(), Ok(()), "seed {seed}");
            host = host.run(200);
            assert_eq!(host.world.check_invariants(), Ok(()), "seed {seed}");
        }
    }
    assert!(lost_quests > 0);
}
