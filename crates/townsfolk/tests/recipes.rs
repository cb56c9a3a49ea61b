//! The programmers' recipes of `docs/recipes.md`, and the Rust in the other pages of the manual.

use std::time::Duration;

use townsfolk::{
    Character, CharacterId, Event, Intent, ItemId, Loaded, Order, Outcome, Output, Pack, Place,
    PlaceId, QuestState, Recording, Request, Safeguards, Text, Time, World,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PLAYER: CharacterId = CharacterId(1);
const THIEF: CharacterId = CharacterId(2);
const BAKER: CharacterId = CharacterId(3);
const WIDOW: CharacterId = CharacterId(4);
const LANE: PlaceId = PlaceId(1);
const BAKERY: PlaceId = PlaceId(2);

/// Four characters with no goals in a lane, at nine in the morning.
fn street(pack: &Pack) -> Result<World> {
    let mut world = World::new(pack, 7);
    world.add_place(Place::new(LANE))?;
    world.add_place(Place::new(BAKERY))?;
    for (id, name) in [(PLAYER, "Robin"), (THIEF, "Wick"), (BAKER, "Hester"), (WIDOW, "Agnes")] {
        world.spawn(Character::new(id).name(name).at(LANE))?;
    }
    world.advance_to(Time::hours(9))?;
    Ok(world)
}

fn standard() -> Result<World> {
    street(&Pack::builtin("standard")?)
}

/// The outputs of the next five seconds.
fn wait(world: &mut World) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    for _ in 0..5 {
        outputs.extend(world.advance_to(world.now() + Duration::from_secs(1))?);
    }
    Ok(outputs)
}

fn started(outputs: Vec<Output>) -> Vec<Intent> {
    let start = |output| if let Output::Start(intent) = output { Some(intent) } else { None };
    outputs.into_iter().filter_map(start).collect()
}

/// A street in which the baker has begun to work.
fn at_work() -> Result<(World, Intent)> {
    let mut world = standard()?;
    world.set_fact(BAKER, "workplace", LANE)?;
    world.set_goal(BAKER, "keep_schedule", true)?;
    let work = started(wait(&mut world)?).remove(0);
    assert_eq!(work.verb(), "work");
    Ok((world, work))
}

#[test]
fn gossip_works_with_no_plans() -> Result {
    let pack = Pack::parse(
        "pack.builds_on = []
         event.steal.importance = 60
         emotion.hate.valence = -1
         appraisal = [{ on = 'steal', feel.hate = 30 }]",
    )?;
    let mut world = street(&pack)?;
    world.report(Event::new("steal", THIEF).target(BAKER).seen_by([WIDOW]))?;
    world.advance_to(world.now())?;
    assert_eq!(world.regard(BAKER, THIEF)?, 0.0);
    world.tell(WIDOW, BAKER)?;
    assert!(world.regard(BAKER, THIEF)? < 0.0);
    Ok(())
}

#[test]
fn roles_work_with_no_plans() -> Result {
    let pack = Pack::parse(
        "pack.builds_on = []
         fact.armour = 0
         capability.toughness = 'armour'
         role.tank = { holders = 1, score = \"claimed(who, 'toughness')\" }
         role.support = {}",
    )?;
    let mut world = street(&pack)?;
    world.set_fact(BAKER, "armour", 8)?;
    world.form_party([PLAYER, BAKER, WIDOW])?;
    world.assign_roles(PLAYER)?;
    assert_eq!((world.role(BAKER)?, world.role(WIDOW)?), (Some("tank"), Some("support")));
    Ok(())
}

#[test]
fn plans_work_with_no_society() -> Result {
    let pack = Pack::parse(
        "pack.builds_on = []
         fact.hunger = 0
         verb.eat = {}
         goal.feed = { when = 'hunger > 50', do = 'eat()' }",
    )?;
    let mut world = street(&pack)?;
    world.set_goal(BAKER, "feed", true)?;
    world.set_fact(BAKER, "hunger", 80)?;
    assert_eq!(started(wait(&mut world)?)[0].verb(), "eat");
    Ok(())
}

#[test]
fn a_player_takes_and_completes_a_quest_from_a_script() -> Result {
    let mut world = street(&Pack::parse("item.ring = {}")?)?;
    let ring = ItemId(1);
    world.add_item(ring, "ring", THIEF)?;
    world.set_goal(BAKER, "give_quests", true)?;
    let quest = world.offer(Request::new("recover", BAKER, PLAYER).target(THIEF).item(ring))?;
    wait(&mut world)?;
    world.speak(Event::new("accept", PLAYER).target(BAKER).quest(quest))?;
    wait(&mut world)?;
    assert_eq!(world.quest(quest)?.state, QuestState::Accepted);
    world.move_item(ring, PLAYER)?;
    wait(&mut world)?;
    world.move_item(ring, BAKER)?;
    world.report(Event::new("give", PLAYER).target(BAKER).item(ring))?;
    wait(&mut world)?;
    assert_eq!(world.quest(quest)?.state, QuestState::Completed);
    Ok(())
}

#[test]
fn a_player_can_lie() -> Result {
    let mut world = standard()?;
    let tale = world.invent(PLAYER, Event::new("steal", THIEF).target(BAKER))?;
    world.speak(Event::new("gossip", PLAYER).target(BAKER).about(tale))?;
    wait(&mut world)?;
    assert!(world.regard(BAKER, THIEF)? < 0.0);
    assert_eq!(world.tellers(BAKER, tale)?, [PLAYER]);
    Ok(())
}

#[test]
fn the_game_can_ask_what_a_character_would_say_to_any_expression() -> Result {
    let mut world = standard()?;
    let refuses = world.pack().formula("dislikes(buyer)", &[("buyer", "character")])?;
    assert_eq!(world.evaluate(&refuses, BAKER, &[THIEF.into()])?.flag(), Some(false));
    world.report(Event::new("steal", THIEF).target(BAKER))?;
    wait(&mut world)?;
    assert_eq!(world.evaluate(&refuses, BAKER, &[THIEF.into()])?.flag(), Some(true));
    Ok(())
}

#[test]
fn an_area_streams_out_and_its_people_resume_when_it_returns() -> Result {
    let (mut world, work) = at_work()?;
    let residents: Vec<CharacterId> = world.occupants(LANE)?.collect();
    residents.iter().try_for_each(|&who| world.unload(who))?;
    assert_eq!(wait(&mut world)?, [Output::Cancel(work.ticket)]);
    residents.iter().try_for_each(|&who| world.reload(who))?;
    let again = started(wait(&mut world)?).remove(0);
    assert!(again.resumed && again.verb() == "work");
    Ok(())
}

#[test]
fn distant_characters_think_seldom() -> Result {
    let (mut world, work) = at_work()?;
    world.set_attention(BAKER, Duration::from_mins(10))?;
    world.set_budget(Some(500));
    world.finish(work.ticket, Outcome::Done)?;
    assert_eq!(wait(&mut world)?, []);
    assert_eq!(started(world.advance_to(world.now() + Duration::from_mins(10))?).len(), 1);
    Ok(())
}

#[test]
fn time_can_be_played_through_without_the_game() -> Result {
    let mut world = standard()?;
    world.set_goal(WIDOW, "gossip", true)?;
    let theft = world.report(Event::new("steal", THIEF).target(BAKER).seen_by([WIDOW]))?;
    world.set_fact(BAKER, "workplace", BAKERY)?;
    world.set_goal(BAKER, "keep_schedule", true)?;
    let morning = world.now() + Duration::from_hours(24);
    while world.now() < morning {
        for output in world.advance_to(world.now() + Duration::from_mins(5))? {
            if let Output::Start(intent) = output {
                if intent.verb() == "go_to" {
                    world.set_place(intent.who, intent.argument(0).place())?;
                }
                world.finish(intent.ticket, Outcome::Done)?;
            }
        }
    }
    assert!(world.knows(PLAYER, theft)?);
    assert_eq!(world.place_of(BAKER)?, Some(BAKERY));
    Ok(())
}

#[test]
fn a_cutscene_borrows_a_character_and_gives_it_back() -> Result {
    let (mut world, _) = at_work()?;
    world.take_over(BAKER)?;
    world.order(BAKER, Order::new("go_to").with(BAKERY))?;
    let walk = started(wait(&mut world)?).remove(0);
    assert_eq!(walk.verb(), "go_to");
    world.finish(walk.ticket, Outcome::Done)?;
    assert_eq!((wait(&mut world)?, world.orders_left(BAKER)?), (vec![], 0));
    world.hand_back(BAKER)?;
    assert!(started(wait(&mut world)?)[0].resumed);
    Ok(())
}

#[test]
fn a_character_that_the_plot_needs_is_not_hunted() -> Result {
    let mut world = standard()?;
    world.set_goal(THIEF, "hunt", true)?;
    world.set_fact(THIEF, "quarry", BAKER)?;
    assert_eq!(started(wait(&mut world.clone())?)[0].verb(), "slay");
    world.set_safeguards(BAKER, Safeguards { never_a_target: true, ..Default::default() })?;
    assert_eq!(started(wait(&mut world)?), []);
    Ok(())
}

#[test]
fn an_edited_pack_goes_into_a_running_world() -> Result {
    let (mut world, _) = at_work()?;
    let folder = tempfile::tempdir()?;
    let path = folder.path();
    std::fs::write(path.join("pack.toml"), "pack.name = 'edited'\ngoal.gossip.every = '1h'")?;
    match Pack::load(path) {
        Ok(pack) => println!("{}", world.switch_pack(&pack)?),
        Err(mistakes) => eprintln!("{mistakes}"),
    }
    assert_eq!(world.pack().name(), "edited");
    assert_eq!(wait(&mut world)?, []);
    Ok(())
}

#[test]
fn a_line_can_be_shown_in_any_language_or_voiced() -> Result {
    let mut world = standard()?;
    world.speak(Event::new("ask_to_buy", PLAYER).target(BAKER))?;
    let Output::Say(line) = wait(&mut world)?.remove(0) else { panic!() };
    let french = Text::in_language(world.pack(), "fr")?;
    let subtitle = french.render(&world, &line);
    let recording = format!("voice/{}-{}.ogg", line.id, line.wording);
    assert!(subtitle.contains("vendre"), "{subtitle}");
    assert!(recording.starts_with("voice/say-ask-to-buy-"), "{recording}");
    Ok(())
}

#[test]
fn a_save_starts_again_what_was_under_way() -> Result {
    let (world, work) = at_work()?;
    let pack = world.pack().clone();
    let bytes = world.save();
    let Loaded { mut world, changes, .. } = World::load(&pack, &bytes)?;
    assert_eq!(changes.kept, 1);
    assert_eq!(started(wait(&mut world)?)[0].ticket, work.ticket);
    Ok(())
}

#[test]
fn a_recording_replays_to_the_same_state() -> Result {
    let mut world = standard()?;
    world.record(true);
    world.report(Event::new("steal", THIEF).target(BAKER))?;
    wait(&mut world)?;
    let report = world.recording().ok_or("no recording is being made")?;
    let replayed = Recording::from_bytes(&report)?.replay(usize::MAX);
    assert_eq!(replayed.state_hash(), world.state_hash());
    Ok(())
}
