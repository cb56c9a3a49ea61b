//! Quests have causes, are weighed, and always end with a reason.

use townsfolk::QuestState::{Accepted, Completed, Failed, Offered, Refused};
use townsfolk::{CharacterId, Event, ItemId, QuestId, Request, Safeguards, Text};

use crate::stage::*;

const RING: ItemId = ItemId(1);

fn offer(stage: &mut Stage, request: Request<'_>) -> QuestId {
    let quest = stage.world.offer(request).unwrap();
    stage.pass(5);
    quest
}

/// A player takes a quest to kill Eve.
fn contract(stage: &mut Stage, giver: CharacterId, player: CharacterId) -> QuestId {
    let quest = offer(stage, Request::new("kill", giver, player).target(EVE));
    stage.say(Event::new("accept", player).target(giver).quest(quest));
    quest
}

fn murder(
    stage: &mut Stage,
    by: CharacterId,
    of: CharacterId,
    seen_by: &[CharacterId],
) -> townsfolk::EventId {
    let event = stage
        .world
        .report(Event::new("kill", by).target(of).seen_by(seen_by.iter().copied()))
        .unwrap();
    stage.world.kill(of).unwrap();
    stage.pass(2);
    event
}

/// Cat has stolen Ann's ring and gone, and Ann knows it.
fn robbed() -> Stage {
    let mut stage = Stage::new(&[(ANN, "talker")]);
    stage.world.set_goal(ANN, "mind_belongings", true).unwrap();
    stage.world.add_item(RING, "ring", CAT).unwrap();
    stage.world.set_fact(RING, "owner", ANN).unwrap();
    [BOB, CAT, DAN, EVE].into_iter().for_each(|who| stage.world.set_place(who, AWAY).unwrap());
    stage.happen(Event::new("steal", CAT).target(ANN).item(RING).seen_by([ANN]));
    stage
}

fn offers_to_bob(mut stage: Stage) -> usize {
    stage.world.set_place(BOB, ROOM).unwrap();
    stage.pass(DAY);
    stage.quests.iter().filter(|quest| quest.state == Offered && quest.item == Some(RING)).count()
}

#[test]
fn a_quest_is_offered_with_its_reason_and_completes_on_what_is_observed() {
    let mut stage = robbed();
    stage.world.set_place(BOB, ROOM).unwrap();
    stage.pass(3 * HOUR);
    let quest = stage.world.quests_of(BOB).unwrap().next().unwrap();
    let text = Text::new(&PACK);
    assert_eq!(text.task(&stage.world, &quest), "get ring back from Cat");
    assert_eq!(text.reason(&stage.world, &quest), "Cat stole ring from me");
    assert!(
        stage.knows(BOB, quest.reason.event.as_ref().unwrap().id),
        "the reason is told with the request"
    );

    stage.say(Event::new("accept", BOB).target(ANN).quest(quest.id));
    stage.world.move_item(RING, BOB).unwrap();
    stage.pass(2);
    assert_eq!(stage.world.quest(quest.id).unwrap().steps_done, 1);
    stage.world.move_item(RING, ANN).unwrap();
    stage.happen(Event::new("give", BOB).target(ANN).item(RING));
    stage.pass(5);
    assert_eq!(stage.ending(quest.id).0, Completed);
    assert!(stage.regard(ANN, BOB) > 20.0);

    stage.quests.clear();
    stage.world.move_item(RING, AWAY).unwrap();
    stage.world.set_place(DAN, ROOM).unwrap();
    stage.pass(6 * DAY);
    assert!(
        stage.quests.iter().all(|later| later.reason.event != quest.reason.event),
        "a settled cause never returns"
    );
}

#[test]
fn an_item_got_back_and_handed_over_between_two_steps_completes_the_quest() {
    let mut stage = robbed();
    stage.world.set_place(BOB, ROOM).unwrap();
    stage.pass(3 * HOUR);
    let quest = stage.world.quests_of(BOB).unwrap().next().unwrap().id;
    stage.say(Event::new("accept", BOB).target(ANN).quest(quest));
    [BOB, ANN].into_iter().for_each(|holder| stage.world.move_item(RING, holder).unwrap());
    stage.happen(Event::new("give", BOB).target(ANN).item(RING));
    stage.pass(5);
    assert_eq!(stage.ending(quest).0, Completed);
}

#[test]
fn s8_nobody_is_sent_for_what_the_giver_knows_is_back_or_destroyed() {
    assert_eq!(offers_to_bob(robbed()), 1);

    let mut returned = robbed();
    returned.world.move_item(RING, ANN).unwrap();
    returned.pass(5);
    returned.world.move_item(RING, AWAY).unwrap();
    assert_eq!(offers_to_bob(returned), 0);

    for (witnesses, offers) in [(vec![ANN], 0), (vec![], 1)] {
        let mut stage = robbed();
        stage.happen(Event::new("destroy", CAT).item(RING).seen_by(witnesses));
        stage.world.destroy_item(RING).unwrap();
        assert_eq!(offers_to_bob(stage), offers, "it is what the giver knows that counts");
    }
}

#[test]
fn s7_a_quest_ends_when_either_party_learns_that_another_killed_its_target() {
    for learner in [ANN, BOB] {
        let mut stage = Stage::new(&[(ANN, "talker")]);
        let quest = contract(&mut stage, ANN, BOB);
        let killing = murder(&mut stage, CAT, EVE, &[DAN]);
        stage.world.remove(CAT).unwrap();
        assert_eq!(stage.ending(quest).0, Accepted, "neither has heard yet");
        stage.gossip(DAN, learner, killing);
        assert_eq!(stage.ending(quest), (Failed, "Eve is dead already".into()));
    }
}

#[test]
fn s7_a_quest_ends_when_its_giver_or_its_taker_dies() {
    for (victim, reason) in [(ANN, "Ann is dead"), (BOB, "Bob is dead")] {
        let mut stage = Stage::new(&[(ANN, "talker")]);
        let quest = contract(&mut stage, ANN, BOB);
        murder(&mut stage, CAT, victim, &[]);
        assert_eq!(stage.ending(quest), (Failed, reason.into()));
    }
}

#[test]
fn s7_an_npc_goes_on_for_a_dead_giver_until_it_hears_and_then_stops() {
    let mut stage = Stage::new(&[(BOB, "talker")]);
    stage.world.set_fact(BOB, "ruthless", true).unwrap();
    let quest = offer(&mut stage, Request::new("kill", ANN, BOB).target(EVE));
    stage.world.set_goal(BOB, "do_quests", false).unwrap();
    let killing = murder(&mut stage, CAT, ANN, &[DAN]);
    assert_eq!(stage.ending(quest).0, Accepted);
    stage.gossip(DAN, BOB, killing);
    assert_eq!(stage.ending(quest), (Failed, "Ann is dead".into()));
}

#[test]
fn s7_when_two_players_race_one_completes_and_the_other_is_told_why_not() {
    let mut stage = Stage::new(&[(ANN, "talker")]);
    let (winner, loser) = (contract(&mut stage, ANN, BOB), contract(&mut stage, ANN, CAT));
    murder(&mut stage, BOB, EVE, &[]);
    stage.say(Event::new("report", BOB).target(ANN).quest(winner));
    assert_eq!(stage.ending(winner).0, Completed);
    assert_eq!(stage.ending(loser), (Failed, "Eve is dead already".into()));
}

#[test]
fn every_quest_ends_by_its_deadline_and_a_broken_promise_is_resented() {
    let mut stage = Stage::new(&[(ANN, "talker")]);
    let (broken, ignored) = (
        contract(&mut stage, ANN, BOB),
        offer(&mut stage, Request::new("spy", ANN, CAT).target(EVE)),
    );
    stage.pass(4 * DAY + MINUTE);
    assert_eq!(stage.ending(broken), (Failed, "time ran out".into()));
    assert_eq!(stage.ending(ignored), (Failed, "no answer came".into()));
    assert!(stage.regard(ANN, BOB) < 0.0 && stage.regard(ANN, CAT) == 0.0);
}

#[test]
fn a_giver_who_distrusts_the_taker_does_not_believe_a_false_claim() {
    for (trust, state) in [(0.0, Completed), (-100.0, Accepted)] {
        let mut stage = Stage::new(&[(ANN, "talker")]);
        stage.world.set_place(EVE, AWAY).unwrap();
        let quest = contract(&mut stage, ANN, BOB);
        stage.feel(ANN, BOB, "trust", trust);
        stage.say(Event::new("report", BOB).target(ANN).quest(quest));
        assert_eq!(
            (stage.ending(quest).0, stage.world.quest(quest).unwrap().steps_done),
            (state, 0)
        );
    }
}

#[test]
fn s10_a_quest_that_comes_round_to_its_giver_is_refused() {
    let mut stage = Stage::new(&[(ANN, "talker")]);
    stage.world.set_fact(ANN, "ruthless", true).unwrap();
    let first = contract(&mut stage, ANN, BOB);
    let second = offer(&mut stage, Request::new("kill", BOB, CAT).target(EVE).parent(first));
    stage.say(Event::new("accept", CAT).target(BOB).quest(second));
    let third = offer(&mut stage, Request::new("kill", CAT, ANN).target(EVE).parent(second));
    assert_eq!(stage.ending(third), (Refused, "that's the very thing I asked for".into()));

    stage.world.veto(first).unwrap();
    stage.pass(1);
    assert_eq!(stage.ending(first), (Failed, "it was not to be".into()));
    assert_eq!(stage.ending(second), (Failed, "there is no more need".into()));
}

#[test]
fn s10_someone_asked_to_kill_themselves_refuses_and_says_why() {
    let mut stage = Stage::new(&[(EVE, "talker")]);
    stage.world.set_fact(EVE, "ruthless", true).unwrap();
    let quest = offer(&mut stage, Request::new("kill", ANN, EVE).target(EVE));
    assert_eq!(stage.ending(quest).0, Refused);
    let said = Text::new(&PACK).render(&stage.world, stage.lines.last().unwrap());
    assert!(said.ends_with("You're asking me to do that to myself."), "{said}");
}

#[test]
fn one_who_has_no_room_for_another_quest_refuses_it() {
    let pack = townsfolk::Pack::parse(
        "archetype.taker = { goals = ['do_quests'], quests = 2 }
         quest.watch.step = [{ name = 'watch', done = 'hour == 6', do = 'wait(6h)' }]",
    );
    let mut stage = Stage::with(&pack.unwrap(), 1, &[(EVE, "taker")]);
    let answers = [ANN, BOB, CAT].map(|giver| {
        let quest = offer(&mut stage, Request::new("watch", giver, EVE));
        stage.ending(quest).0
    });
    assert_eq!(answers, [Accepted, Accepted, Refused]);
}

#[test]
fn a_giver_who_sees_the_last_step_knows_it_is_done_though_the_event_is_not_remembered() {
    let pack = townsfolk::Pack::parse(
        "event.ring = {}
         archetype.giver.goals = ['give_quests']
         quest.ring.step = [{ name = 'ring', on = 'ring', done = 'event.actor == me' }]",
    );
    // Events reach their witnesses in the order that those were spawned.
    for (giver, taker) in [(ANN, BOB), (BOB, ANN)] {
        let mut stage = Stage::with(pack.as_ref().unwrap(), 1, &[(giver, "giver")]);
        let quest = offer(&mut stage, Request::new("ring", giver, taker));
        stage.say(Event::new("accept", taker).target(giver).quest(quest));
        stage.happen(Event::new("ring", taker));
        assert_eq!(stage.ending(quest).0, Completed);
    }
}

#[test]
fn s11_safeguards_take_effect_at_run_time() {
    let mut stage = Stage::new(&[(ANN, "talker"), (DAN, "talker")]);
    let quest = contract(&mut stage, ANN, BOB);
    stage
        .world
        .set_safeguards(EVE, Safeguards { never_a_target: true, ..Safeguards::default() })
        .unwrap();
    stage.feel(ANN, EVE, "hate", 100.0);
    stage.world.set_place(EVE, AWAY).unwrap();
    stage.pass(DAY);
    assert_eq!(stage.ending(quest).0, Failed);
    assert!(stage.quests.iter().all(|each| each.id == quest));
    assert!(stage.world.offer(Request::new("kill", ANN, BOB).target(EVE)).is_err());

    stage
        .world
        .set_safeguards(DAN, Safeguards { never_leaves: true, ..Safeguards::default() })
        .unwrap();
    let errand = offer(&mut stage, Request::new("spy", BOB, DAN).target(CAT));
    assert_eq!(stage.ending(errand), (Refused, "I can't leave my post".into()));

    stage.world.set_safeguards(EVE, Safeguards::default()).unwrap();
    stage.pass(DAY);
    assert!(stage.quests.iter().any(|each| each.id > errand && each.target == Some(EVE)));
}

#[test]
fn the_standard_quests_cover_all_nine_motives() {
    let quests = &PACK.program().quests;
    let needs: std::collections::BTreeSet<_> =
        quests.iter().flat_map(|(_, quest)| &quest.motives).map(|motive| &*motive.need).collect();
    let nine = [
        "ability",
        "comfort",
        "conquest",
        "equipment",
        "knowledge",
        "protection",
        "reputation",
        "serenity",
        "wealth",
    ];
    assert_eq!(needs.into_iter().collect::<Vec<_>>(), nine);
    assert!(quests.len() >= 14);
}
