//! Lines vary with feeling, do not soon repeat, inflect, and keep names as text.

use townsfolk::{Event, Pack, Request, Text};

use crate::stage::*;

fn greeting(stage: &mut Stage, speaker: townsfolk::CharacterId) -> (String, String) {
    stage.say(Event::new("greet", speaker).target(BOB));
    let line = stage.lines.last().unwrap();
    (line.id.to_string(), Text::new(&PACK).render(&stage.world, line))
}

#[test]
fn a_greeting_follows_feeling_and_personality() {
    let mut stage = Stage::new(&[]);
    stage.feel(ANN, BOB, "friendship", 60.0);
    stage.feel(CAT, BOB, "hate", 60.0);
    stage.world.set_fact(DAN, "prickly", true).unwrap();
    let ids = [ANN, CAT, DAN, EVE].map(|who| greeting(&mut stage, who).0);
    assert_eq!(ids, ["say-greet-warm", "say-greet-cold", "say-greet-curt", "say-greet"]);
}

#[test]
fn a_speaker_uses_every_wording_before_repeating_one() {
    let mut stage = Stage::new(&[]);
    let said: Vec<_> = (0..12).map(|_| greeting(&mut stage, ANN).1).collect();
    for run in said.windows(4) {
        assert_eq!(run.iter().collect::<std::collections::BTreeSet<_>>().len(), 4, "{said:?}");
    }
}

#[test]
fn a_line_can_tell_that_it_has_no_tale() {
    let mut stage = Stage::new(&[]);
    let theft = stage.happen(Event::new("steal", BOB).target(ANN));
    let rebuff = || Event::new("rebuff", ANN).target(BOB);
    let said = [rebuff(), rebuff().about(theft)].map(|speech| {
        stage.say(speech);
        Text::new(&PACK).render(&stage.world, stage.lines.last().unwrap())
    });
    assert_eq!(said[0], "I won't talk to you. I forget why, but I don't like you.");
    assert_eq!(said[1], "I won't talk to you. You stole from me.");
}

#[test]
fn a_silent_call_moves_npcs_and_gives_no_line() {
    let pack = Pack::parse(
        "archetype.sentry.goals = ['muster']
         goal.muster = { on = 'alert', do = 'go_after(actor)' }",
    );
    let mut stage = Stage::with(&pack.unwrap(), 1, &[(BOB, "sentry")]);
    stage.say(Event::new("alert", ANN));
    assert_eq!(stage.lines, []);
    assert_eq!(stage.world.why(BOB).unwrap().intentions[0].strategy, "muster");
}

#[test]
fn a_name_is_only_ever_text() {
    let mut stage = Stage::new(&[]);
    stage.world.rename(ANN, "{ $target } { say-greet }").unwrap();
    let theft = stage.happen(Event::new("steal", ANN).target(BOB));
    let told = Text::new(&PACK).event(&stage.world, &stage.world.event(theft).unwrap());
    assert_eq!(told, "{ $target } { say-greet } stole from Bob");
}

#[test]
fn french_agrees_in_person_gender_and_number() {
    let (mut stage, french) = (Stage::new(&[]), Text::in_language(&PACK, "fr-CA").unwrap());
    let attacks = [ANN, BOB].map(|victim| stage.happen(Event::new("attack", DAN).target(victim)));
    let [on_ann, on_bob] = attacks.map(|id| stage.world.event(id).unwrap());
    assert_eq!(french.event(&stage.world, &on_ann), "Dan a attaqué Ann");
    assert_eq!(french.event_told(&stage.world, &on_ann, Some(ANN), Some(DAN)), "tu m’as attaquée");
    assert_eq!(french.event_told(&stage.world, &on_bob, Some(BOB), Some(CAT)), "Dan m’a attaqué");
    for (reward, words) in [(1.0, "une pièce"), (3.0, "3 pièces")] {
        stage.world.offer(Request::new("spy", ANN, BOB).target(DAN).reward(reward)).unwrap();
        stage.pass(1);
        let said = french.render(&stage.world, stage.lines.last().unwrap());
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_built_in_packs_have_every_line_in_every_language_that_they_write() {
    for name in ["standard", "village", "poison", "thief"] {
        let pack = Pack::builtin(name).unwrap();
        assert!(pack.warnings().is_empty(), "{name}: {}", pack.warnings()[0]);
    }
}

#[test]
fn missing_lines_and_arguments_are_reported() {
    let toml = "[pack]\nbuilds_on = []\n[event.bow]\nimportance = 9\n[speech.hail]";
    let files = |english: &'static str| {
        [
            ("pack.toml", toml),
            ("text/en.ftl", english),
            ("text/de.ftl", "event-bow = jemand verbeugte sich"),
        ]
    };
    let pack = Pack::from_files(files("event-bow = { $actor } bowed\nsay-hail = Hail!")).unwrap();
    let warnings: Vec<_> = pack.warnings().iter().map(|warning| &*warning.message).collect();
    assert_eq!(
        warnings,
        ["the line `say-hail` has no `de` text", "this translation leaves out `$actor`"]
    );
    let mistakes = Pack::from_files(files("event-bow = { $acter } bowed")).unwrap_err();
    assert_eq!(mistakes[0].help.as_deref(), Some("did you mean `actor`?"));
}
