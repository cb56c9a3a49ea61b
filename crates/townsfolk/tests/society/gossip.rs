//! A tale has a source, counts once, and may be doubted, kept back, garbled or made up.

use townsfolk::{ChronicleEntry, Event, Pack, Telling};

use crate::stage::*;

#[test]
fn s4_news_that_comes_by_three_routes_moves_an_opinion_once() {
    let mut stage = Stage::new(&[]);
    let theft = stage.happen(Event::new("steal", ANN).target(BOB).seen_by([CAT, DAN, EVE]));
    stage.gossip(CAT, BOB, theft);
    let after_one = stage.regard(BOB, ANN);
    stage.gossip(DAN, BOB, theft);
    stage.gossip(EVE, BOB, theft);
    assert!(after_one < 0.0);
    assert_eq!(stage.regard(BOB, ANN), after_one);
    assert_eq!(stage.world.tellers(BOB, theft).unwrap(), [CAT]);
}

#[test]
fn s4_news_that_comes_again_after_being_forgotten_moves_nothing() {
    let mut stage = Stage::new(&[(BOB, "forgetful")]);
    let theft = stage.happen(Event::new("steal", ANN).target(EVE).seen_by([CAT]));
    stage.gossip(CAT, BOB, theft);
    for _ in 0..3 {
        stage.happen(Event::new("steal", DAN).target(EVE).seen_by([BOB]));
    }
    assert!(!stage.knows(BOB, theft));
    let before = stage.regard(BOB, ANN);
    stage.gossip(CAT, BOB, theft);
    assert_eq!(stage.regard(BOB, ANN), before);
}

#[test]
fn fresh_trivia_does_not_shut_out_an_older_murder() {
    let mut stage = Stage::new(&[(BOB, "forgetful")]);
    let murder = stage.happen(Event::new("kill", ANN).target(EVE).seen_by([CAT]));
    for _ in 0..20 {
        stage.happen(Event::new("give", DAN).target(CAT).seen_by([BOB]));
    }
    assert_eq!(stage.world.tell(CAT, BOB).unwrap(), Telling::News(murder));
}

#[test]
fn people_tell_what_is_weighty_and_what_touches_the_listener() {
    let chosen = |listener| {
        let first = |seed| {
            let mut stage = Stage::with(&PACK, seed, &[]);
            let theft = stage.happen(Event::new("steal", ANN).target(BOB).seen_by([CAT]));
            stage.happen(Event::new("snoop", ANN).target(EVE).seen_by([CAT]));
            stage.happen(Event::new("kill", ANN).target(EVE).seen_by([CAT]));
            stage.world.tell(CAT, listener).unwrap() == Telling::News(theft)
        };
        (0..40).filter(|&seed| first(seed)).count()
    };
    let (victim, stranger) = (chosen(BOB), chosen(DAN));
    assert!(stranger < 8 && victim > stranger + 8, "{victim} {stranger}");
}

#[test]
fn a_tale_is_weighed_by_trust_in_its_teller() {
    let mut stage = Stage::new(&[]);
    stage.feel(DAN, CAT, "trust", 80.0);
    stage.feel(EVE, CAT, "trust", -90.0);
    let attack = stage.happen(Event::new("attack", ANN).target(CAT).unseen());
    [BOB, DAN, EVE].into_iter().for_each(|who| stage.gossip(CAT, who, attack));
    assert!(stage.regard(DAN, ANN) < stage.regard(BOB, ANN) && stage.regard(BOB, ANN) < 0.0);
    assert!(!stage.knows(EVE, attack));
}

#[test]
fn bystanders_sometimes_overhear_and_know_whom_they_heard() {
    let overheard = (0..30).filter(|&seed| {
        let mut stage = Stage::with(&PACK, seed, &[]);
        let theft = stage.happen(Event::new("steal", ANN).target(EVE).seen_by([CAT]));
        stage.world.set_place(EVE, AWAY).unwrap();
        stage.gossip(CAT, BOB, theft);
        assert!(!stage.knows(EVE, theft));
        stage.world.tellers(DAN, theft).unwrap() == [CAT]
    });
    assert!((4..22).contains(&overheard.count()));
}

#[test]
fn a_listener_who_is_busy_does_not_pull_what_is_offered() {
    let mut stage = Stage::new(&[(BOB, "talker")]);
    let theft = stage.happen(Event::new("steal", ANN).target(EVE).seen_by([CAT]));
    stage.world.take_over(BOB).unwrap();
    stage.gossip(CAT, BOB, theft);
    stage.pass(10 * MINUTE);
    stage.world.hand_back(BOB).unwrap();
    stage.pass(5);
    assert!(!stage.knows(BOB, theft));
    stage.gossip(CAT, BOB, theft);
    assert!(stage.knows(BOB, theft));
}

#[test]
fn s11_a_secret_is_kept_until_it_is_released() {
    let mut stage = Stage::new(&[(CAT, "talker")]);
    for goal in ["gossip", "answer"] {
        stage.world.set_goal(CAT, goal, true).unwrap();
    }
    let murder = stage.happen(Event::new("kill", ANN).target(EVE).seen_by([CAT]).secret());
    stage.say(Event::new("enquire", BOB).target(CAT).other(ANN));
    stage.pass(DAY);
    assert!(!stage.knows(BOB, murder) && !stage.knows(DAN, murder));
    assert!(
        stage.lines.iter().all(|line| line.tale.is_none())
            && stage.quests.iter().all(|q| q.reason.event.is_none())
    );
    stage.world.set_secret(murder, false).unwrap();
    stage.pass(DAY);
    assert!(stage.knows(BOB, murder) || stage.knows(DAN, murder));
}

#[test]
fn a_garbled_tale_is_a_new_event_and_the_same_story() {
    let pack = Pack::parse("[gossip]\ngarble = 1").unwrap();
    let mut stage = Stage::with(&pack, 1, &[(BOB, "townsperson")]);
    stage.world.take_over(BOB).unwrap();
    for goal in ["reflect", "listen"] {
        stage.world.set_goal(BOB, goal, false).unwrap();
    }
    stage.feel(BOB, DAN, "hate", 60.0);
    let theft = stage.happen(Event::new("steal", ANN).target(CAT).seen_by([CAT]));
    assert_eq!(
        stage.world.tell(CAT, BOB).unwrap(),
        Telling::News(theft),
        "a witness gets it right"
    );
    stage.world.keep_chronicle(true);
    let Telling::News(version) = stage.world.tell(BOB, EVE).unwrap() else {
        panic!("nothing was told")
    };
    let told = stage.world.event(version).unwrap();
    assert_eq!(
        (told.actor, told.invented_by, told.version_of),
        (Some(DAN), Some(BOB), Some(theft))
    );
    assert!(matches!(stage.world.take_chronicle()[0], ChronicleEntry::Event { .. }));
    assert_eq!(stage.world.tell(CAT, EVE).unwrap(), Telling::Known(theft));
    assert!(stage.regard(EVE, DAN) < 0.0 && stage.regard(EVE, ANN) == 0.0);
}

#[test]
fn the_accused_follows_a_lie_back_through_its_tellers_to_the_liar() {
    let mut stage = Stage::new(&[]);
    let lie = stage.world.invent(ANN, Event::new("steal", DAN).target(EVE)).unwrap();
    [CAT, DAN, EVE].into_iter().for_each(|who| stage.world.set_place(who, AWAY).unwrap());
    stage.gossip(ANN, BOB, lie);
    stage.world.set_place(BOB, AWAY).unwrap();
    assert!(stage.regard(BOB, DAN) < 0.0);

    stage.say(Event::new("deny", DAN).target(BOB).about(lie));
    assert!(!stage.knows(BOB, lie) && stage.regard(BOB, DAN).abs() < 2.0);
    let named =
        stage.world.memories(DAN).unwrap().find(|memory| &*memory.event.kind == "mislead").unwrap();
    assert_eq!(named.event.actor, Some(ANN));

    stage.world.set_place(ANN, AWAY).unwrap();
    stage.say(Event::new("deny", DAN).target(ANN).about(lie));
    stage.say(Event::new("deny", DAN).target(ANN).about(lie));
    assert_eq!(
        stage.world.memories(DAN).unwrap().filter(|memory| &*memory.event.kind == "lie").count(),
        1
    );
    assert!(stage.world.feeling(DAN, ANN, "trust").unwrap() < -45.0);
}

#[test]
fn people_can_be_asked_what_they_know_and_who_told_them() {
    let mut stage = Stage::new(&[]);
    stage.world.set_goal(BOB, "answer", true).unwrap();
    let theft = stage.happen(Event::new("steal", ANN).target(EVE).seen_by([CAT]));
    stage.world.tell(CAT, BOB).unwrap();
    stage.say(Event::new("enquire", DAN).target(BOB).other(EVE));
    assert_eq!(stage.world.tellers(DAN, theft).unwrap(), [BOB, CAT]);
    stage.say(Event::new("ask_source", DAN).target(BOB).about(theft));
    let answer = townsfolk::Text::new(&PACK).render(&stage.world, stage.lines.last().unwrap());
    assert_eq!(answer, "I had it from Cat.");
}
