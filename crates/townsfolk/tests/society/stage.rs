//! A few people in a room, and a host that does nothing but keep the time.

use std::sync::LazyLock;

use townsfolk::{
    Character, CharacterId, Event, EventId, Line, Output, Pack, Place, PlaceId, Quest, Text, Time,
    World,
};

pub const ROOM: PlaceId = PlaceId(1);
pub const AWAY: PlaceId = PlaceId(2);
pub const ANN: CharacterId = CharacterId(1);
pub const BOB: CharacterId = CharacterId(2);
pub const CAT: CharacterId = CharacterId(3);
pub const DAN: CharacterId = CharacterId(4);
pub const EVE: CharacterId = CharacterId(5);
pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 3600;
pub const DAY: u64 = 24 * HOUR;

const EXTRA: &str = "
[item.ring]
facts = { value = 20 }
[archetype.forgetful]
memories = 2
short_term = 3
[archetype.talker]
goals = ['listen', 'reflect', 'give_quests', 'do_quests']
[gossip]
garble = 0
";

pub static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::parse(EXTRA).unwrap());

pub struct Stage {
    pub world: World,
    pub lines: Vec<Line>,
    pub quests: Vec<Quest>,
}

impl Stage {
    /// Ann to Eve, in one room. Those with no archetype given are players.
    pub fn new(archetypes: &[(CharacterId, &str)]) -> Self {
        Self::with(&PACK, 1, archetypes)
    }

    pub fn with(pack: &Pack, seed: u64, archetypes: &[(CharacterId, &str)]) -> Self {
        let mut world = World::new(pack, seed);
        [ROOM, AWAY].into_iter().for_each(|place| world.add_place(Place::new(place)).unwrap());
        for (id, name) in [(ANN, "Ann"), (BOB, "Bob"), (CAT, "Cat"), (DAN, "Dan"), (EVE, "Eve")] {
            let character = Character::new(id)
                .name(name)
                .gender(if id.0 % 2 == 0 { "male" } else { "female" })
                .at(ROOM);
            let archetype = archetypes
                .iter()
                .find(|(who, _)| *who == id)
                .map_or("player", |(_, archetype)| archetype);
            world.spawn(character.archetype(archetype)).unwrap();
        }
        Self { world, lines: Vec::new(), quests: Vec::new() }
    }

    pub fn pass(&mut self, seconds: u64) {
        let end = Time(self.world.now().0 + seconds * 1000);
        while self.world.now() < end {
            let next =
                self.world.next_due().map_or(end, |due| Time(due.0.div_ceil(1000) * 1000).min(end));
            for output in self.world.advance_to(next).unwrap() {
                match output {
                    Output::Say(line) => self.lines.push(*line),
                    Output::Quest(quest) => self.quests.push(*quest),
                    // Only payments are made, so that everyone stays where a test has put them.
                    Output::Start(intent) if intent.verb() == "pay" => {
                        self.world.finish(intent.ticket, townsfolk::Outcome::Done).unwrap();
                    }
                    _ => {}
                }
            }
        }
        self.world.check_invariants().unwrap();
    }

    pub fn happen(&mut self, event: Event<'_>) -> EventId {
        let id = self.world.report(event).unwrap();
        self.pass(2);
        id
    }

    pub fn say(&mut self, speech: Event<'_>) {
        self.world.speak(speech).unwrap();
        self.pass(5);
    }

    pub fn gossip(&mut self, teller: CharacterId, listener: CharacterId, tale: EventId) {
        self.say(Event::new("gossip", teller).target(listener).about(tale));
    }

    pub fn regard(&self, who: CharacterId, other: CharacterId) -> f32 {
        self.world.regard(who, other).unwrap()
    }

    pub fn feel(&mut self, who: CharacterId, toward: CharacterId, emotion: &str, strength: f32) {
        self.world.set_feeling(who, toward, emotion, strength).unwrap();
    }

    pub fn knows(&self, who: CharacterId, event: EventId) -> bool {
        self.world.knows(who, event).unwrap()
    }

    pub fn ending(&self, quest: townsfolk::QuestId) -> (townsfolk::QuestState, String) {
        let quest = self.quests.iter().rfind(|each| each.id == quest).unwrap();
        (quest.state, Text::new(self.world.pack()).ending(&self.world, quest).unwrap_or_default())
    }
}
