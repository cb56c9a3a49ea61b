//! A host that writes down what it is asked to do, and holds the engine to its promises: a start
//! never comes while another is open, and a cancel ends the one that is.

use std::collections::BTreeMap;

use townsfolk::{
    Character, CharacterId, Event, Intent, Outcome, Output, Pack, Place, PlaceId, Ticket, Time,
    Value, World,
};

pub const ANN: CharacterId = CharacterId(1);
pub const BEN: CharacterId = CharacterId(2);
pub const CAT: CharacterId = CharacterId(3);
pub const SQUARE: PlaceId = PlaceId(1);
pub const GATE: PlaceId = PlaceId(2);

/// Comes after each test's own text, so that line numbers start there.
const COMMON: &str = r#"
[pack]
builds_on = []
[verb]
fetch = {}
heat = {}
hammer = {}
quench = {}
patrol = {}
flee = {}
trade = {}
rest = {}
fight.takes = ["character"]
heal.takes = ["character"]
go_to.takes = ["place"]
search.gives = "place"
"#;

pub fn pack(text: &str) -> Pack {
    Pack::from_files([("pack.toml", COMMON), ("mind.toml", text)]).unwrap()
}

#[derive(Clone)]
pub struct Host {
    pub world: World,
    pub open: BTreeMap<CharacterId, Ticket>,
}

impl Host {
    /// Ann has every goal of the pack. Ben and Cat have none. All three are in the square.
    pub fn new(text: &str) -> Self {
        let pack = pack(text);
        let mut world = World::new(&pack, 1);
        world.add_place(Place::new(SQUARE).name("the square")).unwrap();
        world.add_place(Place::new(GATE).name("the gate")).unwrap();
        let ann = pack.program().goals.names().fold(Character::new(ANN), Character::goal);
        world.spawn(ann.name("Ann").at(SQUARE)).unwrap();
        world.spawn(Character::new(BEN).name("Ben").at(SQUARE)).unwrap();
        world.spawn(Character::new(CAT).name("Cat").at(SQUARE)).unwrap();
        Self { world, open: BTreeMap::new() }
    }

    pub fn advance(&mut self, milliseconds: u64) -> Vec<Output> {
        let outputs = self.world.advance_to(Time(self.world.now().0 + milliseconds)).unwrap();
        for output in &outputs {
            match output {
                Output::Start(intent) => {
                    assert_eq!(self.open.insert(intent.who, intent.ticket), None, "two at once");
                }
                Output::Cancel(ticket) => {
                    let who = self.world.actor_of(*ticket).unwrap();
                    assert_eq!(self.open.remove(&who), Some(*ticket), "it had ended already");
                }
                _ => {}
            }
        }
        outputs
    }

    /// Lets time pass, and gives the outputs as text such as `cancel, fight(Ben)`.
    pub fn after(&mut self, milliseconds: u64) -> String {
        let outputs = self.advance(milliseconds);
        let each = outputs.iter().map(|output| match output {
            Output::Start(intent) => self.describe(intent),
            Output::Cancel(_) => "cancel".into(),
            other => format!("{other:?}"),
        });
        each.collect::<Vec<_>>().join(", ")
    }

    fn describe(&self, intent: &Intent) -> String {
        let argument = match intent.argument(0) {
            Value::Character(who) => format!("({})", self.world.name_of(who)),
            Value::Place(place) => format!("({})", self.world.name_of(place)),
            _ => String::new(),
        };
        format!("{}{argument}{}", intent.verb(), if intent.resumed { " again" } else { "" })
    }

    /// A short step.
    pub fn step(&mut self) -> String {
        self.after(100)
    }

    /// Ends Ann's action, and steps.
    pub fn end(&mut self, outcome: Outcome<'_>) -> String {
        let ticket = self.open.remove(&ANN).expect("Ann is doing nothing");
        assert_eq!(self.world.finish(ticket, outcome), Ok(true));
        self.step()
    }

    pub fn done(&mut self) -> String {
        self.end(Outcome::Done)
    }

    pub fn fail(&mut self) -> String {
        self.end(Outcome::Failed("it broke"))
    }

    /// Sets one of Ann's facts, and steps.
    pub fn set(&mut self, fact: &str, value: impl Into<Value<'static>>) -> String {
        self.world.set_fact(ANN, fact, value).unwrap();
        self.step()
    }

    /// Has somebody do something to Ann, and steps.
    pub fn suffer(&mut self, kind: &str, actor: CharacterId) -> String {
        self.world.report(Event::new(kind, actor).target(ANN)).unwrap();
        self.step()
    }

    pub fn why(&self) -> String {
        self.world.why(ANN).unwrap().to_string()
    }
}
