//! Opinions change only by what is known, once, within bounds, and can be explained.

use townsfolk::{Character, Event, Pack, Safeguards, Time, World};

use crate::stage::*;

#[test]
fn s1_a_body_looted_unseen_changes_no_opinion() {
    let mut stage = Stage::new(&[]);
    stage.feel(CAT, BOB, "friendship", 80.0);
    stage.world.kill(BOB).unwrap();
    let theft = stage.happen(Event::new("steal", ANN).target(BOB).unseen());
    for who in [CAT, DAN, EVE] {
        stage.world.tell(ANN, who).unwrap();
        assert!(!stage.knows(who, theft));
        assert_eq!(stage.regard(who, ANN), 0.0);
    }
}

#[test]
fn an_event_changes_opinions_of_everyone_involved() {
    let mut stage = Stage::new(&[]);
    stage.happen(Event::new("attack", ANN).target(BOB).seen_by([CAT]));
    assert!(stage.regard(BOB, ANN) < stage.regard(CAT, ANN) && stage.regard(CAT, ANN) < 0.0);
    assert!(stage.regard(CAT, BOB) > 0.0, "the victim is pitied");
    assert_eq!(stage.regard(DAN, ANN), 0.0);
    let reputation = stage.world.reputation(ANN, [BOB, CAT, DAN]).unwrap();
    assert!((reputation - (stage.regard(BOB, ANN) + stage.regard(CAT, ANN)) / 3.0).abs() < 0.01);
}

#[test]
fn s3_the_hostile_name_the_cause_or_say_that_only_the_feeling_is_left() {
    let mut stage = Stage::new(&[]);
    let theft = stage.happen(Event::new("steal", ANN).target(BOB).seen_by([CAT]));
    stage.gossip(CAT, BOB, theft);
    let opinion = stage.world.opinion(BOB, ANN).unwrap();
    assert_eq!((opinion.causes[0].1.event.id, opinion.causes[0].1.source), (theft, Some(CAT)));
    assert!(opinion.to_string().contains("heard from Cat"));

    stage.pass(13 * DAY);
    let opinion = stage.world.opinion(BOB, ANN).unwrap();
    assert!(opinion.regard < -15.0 && opinion.causes.is_empty());
    assert!(opinion.to_string().contains("only the feeling is left"));
}

#[test]
fn a_memory_that_is_used_outlasts_one_that_is_not() {
    let mut stage = Stage::new(&[]);
    let theft = stage.happen(Event::new("steal", ANN).target(EVE).seen_by([BOB, CAT]));
    stage.pass(8 * DAY);
    stage.world.memories(CAT).unwrap().for_each(drop);
    stage.gossip(BOB, DAN, theft);
    stage.pass(8 * DAY);
    assert!(stage.knows(BOB, theft) && !stage.knows(CAT, theft));
}

#[test]
fn short_term_memory_is_handled_newest_first_and_its_overflow_is_lost() {
    let mut stage = Stage::new(&[(BOB, "forgetful")]);
    stage.world.set_goal(BOB, "reflect", true).unwrap();
    stage.world.take_over(BOB).unwrap();
    let own = stage.happen(Event::new("insult", CAT).target(BOB));
    let seen: Vec<_> =
        (0..5).map(|_| stage.happen(Event::new("snoop", ANN).target(DAN).seen_by([BOB]))).collect();
    assert!(stage.regard(BOB, CAT) < 0.0, "what is done to oneself is never lost");
    assert_eq!(stage.world.drops().perceptions, 2);

    stage.world.keep_chronicle(true);
    stage.world.hand_back(BOB).unwrap();
    stage.pass(2);
    let learned = stage.world.take_chronicle().into_iter().filter_map(|record| match record {
        townsfolk::ChronicleEntry::Learned { event, .. } => Some(event),
        _ => None,
    });
    assert_eq!(learned.collect::<Vec<_>>(), [seen[4], seen[3], seen[2]]);
    assert!(own < seen[0]);
}

#[test]
fn s5_harming_and_healing_fifty_times_is_no_better_than_once() {
    let standing = |times| {
        let mut stage = Stage::new(&[]);
        for _ in 0..times {
            stage.happen(Event::new("attack", ANN).target(BOB));
            stage.happen(Event::new("heal", ANN).target(BOB));
        }
        [BOB, CAT].map(|who| stage.regard(who, ANN))
    };
    let (once, often) = (standing(1), standing(50));
    assert!(once[0] < 0.0 && often[0] <= once[0] && often[1] <= once[1], "{once:?} {often:?}");
}

#[test]
fn s6_many_small_slights_stay_below_violence_and_fade() {
    let mut stage = Stage::new(&[(BOB, "townsperson")]);
    stage.world.set_goal(BOB, "keep_schedule", false).unwrap();
    stage.world.set_goal(BOB, "quarrel", true).unwrap();
    for _ in 0..100 {
        stage.say(Event::new("insult", ANN).target(BOB));
    }
    let hate = stage.world.feeling(BOB, ANN, "hate").unwrap();
    assert!((30.0..45.0).contains(&hate), "{hate}");
    assert_eq!(stage.world.fact(BOB, "enemy").unwrap(), townsfolk::Value::Nothing);
    stage.world.set_place(ANN, AWAY).unwrap();
    stage.world.unload(BOB).unwrap();
    stage.pass(120 * DAY);
    assert!(stage.world.feeling(BOB, ANN, "hate").unwrap() < 3.0);
}

#[test]
fn an_opinion_floor_holds_until_it_is_lifted() {
    let mut stage = Stage::new(&[]);
    stage
        .world
        .set_safeguards(BOB, Safeguards { opinion_floor: Some(-10.0), ..Safeguards::default() })
        .unwrap();
    stage.happen(Event::new("attempt_murder", ANN).target(BOB));
    assert!((stage.regard(BOB, ANN) + 10.0).abs() < 0.1);
    stage.world.set_safeguards(BOB, Safeguards::default()).unwrap();
    stage.happen(Event::new("attempt_murder", ANN).target(BOB));
    assert!(stage.regard(BOB, ANN) < -60.0);
}

#[test]
fn a_tie_is_never_crowded_out_and_a_trifle_never_crowds_out_a_grudge() {
    let pack =
        Pack::parse("[archetype.narrow]\nopinions = 2\n[cast.a]\nties = { b = 'aunt' }\n[cast.b]")
            .unwrap();
    let mut stage = Stage::with(&pack, 1, &[(ANN, "narrow")]);
    stage.world.set_tie(ANN, BOB, Some("aunt")).unwrap();
    stage.happen(Event::new("attack", CAT).target(ANN));
    stage.say(Event::new("greet", DAN).target(ANN));
    let held = |stage: &Stage| {
        stage.world.opinions(ANN).unwrap().map(|opinion| opinion.of).collect::<Vec<_>>()
    };
    assert_eq!(held(&stage), [BOB, CAT]);
    stage.happen(Event::new("attempt_murder", EVE).target(ANN));
    assert_eq!(held(&stage), [BOB, EVE]);
}

#[test]
fn feelings_fade_evenly_over_many_years_and_through_saves_whatever_else_is_felt() {
    let pack = "pack.builds_on = []\nemotion.awe = { valence = 1, half_life = '1000d' }";
    let pack = Pack::parse(pack).unwrap();
    let mut world = World::new(&pack, 0);
    for who in [ANN, BOB, CAT, DAN] {
        world.spawn(Character::new(who)).unwrap();
    }
    world.set_feeling(ANN, BOB, "awe", 80.0).unwrap();
    for (day, other) in [(600, CAT), (700, DAN), (1000, CAT), (2100, DAN), (3000, CAT)] {
        world.advance_to(Time::days(day)).unwrap();
        world.set_feeling(ANN, other, "awe", 50.0).unwrap();
        let expected = 80.0 * 0.5_f32.powf(day as f32 / 1000.0);
        let felt = world.feeling(ANN, BOB, "awe").unwrap();
        assert!((felt - expected).abs() < 0.02, "day {day}: {felt}, not {expected}");
        assert_eq!(world.feeling(ANN, other, "awe"), Ok(50.0));
        let restored = World::restore(&pack, &world.save()).unwrap().world;
        assert_eq!(restored.state_hash(), world.state_hash());
        world = restored;
    }
}
