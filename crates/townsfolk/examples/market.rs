//! A game with its own world embeds the engine: a theft, a witness, gossip, and a quest.

use std::time::Duration;

use townsfolk::{
    Character, CharacterId, Event, Intent, ItemId, Outcome, Output, Pack, Place, PlaceId, Quest,
    Text, Ticket, Time, World,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The game's side. Here every action takes ten minutes, and only walking changes anything.
#[derive(Default)]
struct Game {
    now: Time,
    actions: Vec<(Time, Intent)>,
    heard: Vec<String>,
}

impl Game {
    fn begin(&mut self, intent: Intent) {
        self.actions.push((self.now + Duration::from_mins(10), intent));
    }

    fn stop(&mut self, ticket: Ticket) {
        self.actions.retain(|(_, intent)| intent.ticket != ticket);
    }

    fn show(&mut self, words: String) {
        self.heard.push(words);
    }

    fn play_until(&mut self, now: Time, world: &mut World) -> Result {
        self.now = now;
        for (_, intent) in self.actions.extract_if(.., |(end, _)| *end <= now) {
            if intent.verb() == "go_to" {
                world.set_place(intent.who, intent.argument(0).place())?;
            }
            world.finish(intent.ticket, Outcome::Done)?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Journal(Vec<Quest>);

impl Journal {
    fn update(&mut self, quest: Quest) {
        self.0.retain(|old| old.id != quest.id);
        self.0.push(quest);
    }
}

fn play() -> Result<Vec<String>> {
    let pack = Pack::parse("item.ring = { name = 'the ring', facts.value = 30 }")?;
    let (mut world, text) = (World::new(&pack, 7), Text::new(&pack));
    world.advance_to(Time::hours(9))?;

    // The ids are the game's own.
    let [player, thief, baker, widow] = [1, 2, 3, 4].map(CharacterId);
    let (lane, bakery, ring) = (PlaceId(1), PlaceId(2), ItemId(1));
    world.add_place(Place::new(lane).name("the lane"))?;
    world.add_place(Place::new(bakery).name("the bakery"))?;
    world.spawn(Character::new(player).name("Robin").archetype("player").at(bakery))?;
    world.spawn(Character::new(thief).name("Wick").at(lane))?;
    world.spawn(Character::new(baker).name("Hester").goal("give_quests").at(bakery))?;
    world.spawn(Character::new(widow).name("Agnes").goal("gossip").at(lane))?;
    world.set_goal(widow, "keep_schedule", true)?;
    world.set_fact(widow, "workplace", bakery)?;
    world.add_item(ring, "ring", thief)?;
    world.set_fact(ring, "owner", baker)?;

    let (mut game, mut journal) = (Game::default(), Journal::default());
    world.report(Event::new("steal", thief).target(baker).item(ring).seen_by([widow]))?;
    for now in (9 * 60..14 * 60).map(Time::minutes) {
        game.play_until(now, &mut world)?;
        for output in world.advance_to(now)? {
            match output {
                Output::Start(intent) => game.begin(intent),
                Output::Cancel(ticket) => game.stop(ticket),
                Output::Say(line) => game.show(text.render(&world, &line)),
                Output::Quest(quest) => journal.update(*quest),
            }
        }
    }
    for quest in &journal.0 {
        game.show(format!("In the journal: {}", text.task(&world, quest)));
    }
    game.show(format!("Hester on {}", world.opinion(baker, thief)?));
    Ok(game.heard)
}

fn main() -> Result {
    play()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

#[test]
fn the_baker_hears_of_the_theft_and_asks_the_player_for_help() {
    let heard = play().unwrap().join("\n");
    for part in ["Wick stole the ring from you", "In the journal: get the ring", "heard from Agnes"]
    {
        assert!(heard.contains(part), "{heard}");
    }
}
