//! A host that does anything at any moment: it answers late, twice or never, names things that are
//! gone, and kills, unloads and removes people in the middle of whatever they are doing.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use townsfolk::{
    CharacterId, EventId, Holder, Input, Intent, ItemId, Output, OwnedEvent, OwnedValue, Pack,
    PlaceId, Population, QuestId, Reply, Result, Safeguards, Subject, Ticket, Time, World, party,
};

pub static VILLAGE: LazyLock<Pack> = LazyLock::new(|| Pack::builtin("village").unwrap());

const PEOPLE: u64 = 12;

pub struct Unruly {
    pub world: World,
    luck: Pcg32,
    /// Started, and not yet ended as far as the host has been told.
    pub open: BTreeMap<CharacterId, Intent>,
    tickets: Vec<Ticket>,
    last_event: u64,
    last_quest: u64,
    last_item: u64,
}

impl Unruly {
    pub fn new(seed: u64) -> Self {
        let mut world = World::new(&VILLAGE, seed);
        let town = world.populate(Population::from_id(1).at_most(PEOPLE as usize)).unwrap();
        Self { last_item: town.items.len() as u64, ..Self::of(world, seed) }
    }

    pub fn of(world: World, seed: u64) -> Self {
        let (luck, open, tickets) = (Pcg32::seed_from_u64(seed), BTreeMap::new(), Vec::new());
        Self { world, luck, open, tickets, last_event: 1, last_quest: 1, last_item: 40 }
    }

    /// Makes a call, and holds the engine to its promise that each start ends exactly once.
    pub fn call(&mut self, input: &Input) -> Result<Reply> {
        let reply = self.world.apply(input)?;
        match (&reply, input) {
            (Reply::Outputs(outputs), _) => outputs.iter().for_each(|output| self.heed(output)),
            (Reply::Heeded(true), Input::Finish { ticket, .. }) => self.close(*ticket),
            (Reply::Event(event), _) => self.last_event = event.0,
            _ => {}
        }
        Ok(reply)
    }

    fn close(&mut self, ticket: Ticket) {
        let ended = self.open.remove(&self.world.actor_of(ticket).unwrap());
        assert_eq!(ended.map(|intent| intent.ticket), Some(ticket), "it had ended already");
    }

    fn heed(&mut self, output: &Output) {
        match output {
            Output::Start(intent) => {
                assert_eq!(self.open.insert(intent.who, intent.clone()), None, "two at once");
                self.tickets.push(intent.ticket);
            }
            Output::Cancel(ticket) => self.close(*ticket),
            Output::Quest(quest) => self.last_quest = quest.id.0,
            Output::Say(line) => self.last_event = line.speech.id.0,
        }
    }

    /// Makes so many calls.
    pub fn run(mut self, calls: usize) -> Self {
        for _ in 0..calls {
            let input = self.whim();
            drop(self.call(&input));
        }
        self
    }

    pub fn one_in(&mut self, n: u64) -> bool {
        self.below(n) == 0
    }

    fn below(&mut self, n: u64) -> u64 {
        self.luck.random_range(0..n.max(1))
    }

    fn near(&mut self, last: u64, reach: u64) -> u64 {
        (last + 1).saturating_sub(self.below(reach))
    }

    fn who(&mut self) -> CharacterId {
        CharacterId(1 + self.below(PEOPLE + 3))
    }

    /// Mostly the same few places, so that people meet.
    fn place(&mut self) -> PlaceId {
        let among = if self.one_in(6) { 40 } else { 2 };
        PlaceId(1 + self.below(among))
    }

    fn item(&mut self) -> ItemId {
        ItemId(self.near(self.last_item, 40))
    }

    fn holder(&mut self) -> Holder {
        [self.who().into(), self.place().into(), Holder::Nowhere][self.below(3) as usize]
    }

    fn pick<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> String {
        let names: Vec<_> = names.into_iter().collect();
        names.get(self.below(names.len() as u64) as usize).map_or("nonsense", |name| name).into()
    }

    fn value(&mut self) -> OwnedValue {
        match self.below(8) {
            0 | 1 => OwnedValue::Flag(self.one_in(2)),
            2 | 3 => OwnedValue::Number(self.below(120) as f32 - 10.0),
            4 => OwnedValue::Character(self.who()),
            5 => OwnedValue::Place(self.place()),
            6 => OwnedValue::Item(self.item()),
            _ => OwnedValue::Nothing,
        }
    }

    fn event(&mut self, speech: bool) -> OwnedEvent {
        let events = &VILLAGE.program().events;
        let kinds = events.iter().filter(|(_, kind)| kind.speech.is_some() == speech);
        let kind = match !speech && self.one_in(2) {
            true => self.pick(["attack", "steal", "give", "kill", "damaged"]),
            false => self.pick(kinds.map(|(n, _)| events.name(n))),
        };
        let details = [
            (1, "actor", OwnedValue::Character(self.who())),
            (1, "target", OwnedValue::Character(self.who())),
            (2, "item", OwnedValue::Item(self.item())),
            (4, "about", OwnedValue::Event(EventId(self.near(self.last_event, 6)))),
            (4, "quest", OwnedValue::Quest(QuestId(self.near(self.last_quest, 4)))),
        ];
        let given = details.into_iter().filter(|(odds, ..)| self.one_in(*odds));
        let details = given.map(|(_, name, value)| (name.to_owned(), value)).collect();
        let seen_by = self.one_in(2).then(|| vec![self.who(), self.who(), self.who()]);
        OwnedEvent { kind, details, seen_by, secret: self.one_in(20) }
    }

    fn answer(&mut self) -> Input {
        let n = self.below(self.open.len() as u64) as usize;
        let intent = self.open.values().nth(n).cloned();
        if let Some(intent) = intent.as_ref().filter(|intent| intent.verb() == "go_to")
            && self.world.place_of(intent.who) != Ok(intent.argument(0).place())
        {
            return Input::SetPlace { who: intent.who, place: intent.argument(0).place() };
        }
        let stale = self.near(self.tickets.len() as u64, 30) as usize;
        let ticket = (intent.map(|intent| intent.ticket).filter(|_| !self.one_in(4)))
            .or(self.tickets.get(stale).copied())
            .unwrap_or(Ticket(self.luck.random()));
        let (failed, answer) =
            (self.one_in(5).then(|| "no".into()), self.one_in(20).then(|| self.value()));
        Input::Finish { ticket, failed, answer }
    }

    fn offer(&mut self) -> Input {
        let terms = [
            ("giver", OwnedValue::Character(self.who())),
            ("taker", OwnedValue::Character(self.who())),
            ("target", OwnedValue::Character(self.who())),
            ("item", OwnedValue::Item(self.item())),
            ("place", OwnedValue::Place(self.place())),
            ("reward", OwnedValue::Number(100.0)),
        ];
        let terms = terms.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Input::Offer { kind: self.pick(VILLAGE.program().quests.names()), terms, because: None }
    }

    /// What it feels like doing next.
    pub fn whim(&mut self) -> Input {
        let (program, who, other) = (VILLAGE.program(), self.who(), self.who());
        match self.below(200) {
            0..50 => {
                let most = [1, 2_000, 2_000, 2_000, 60_000, 60_000, 3_600_000, 40_000_000];
                let most = most[self.below(8) as usize];
                Input::AdvanceTo { now: Time(self.world.now().0 + self.below(most)) }
            }
            50..100 => self.answer(),
            100..112 => Input::Report(self.event(false)),
            112..120 => Input::Speak(self.event(true)),
            120..126 => self.offer(),
            126..140 => Input::SetPlace { who, place: (!self.one_in(8)).then(|| self.place()) },
            140..148 => {
                let subjects = [who.into(), who.into(), self.item().into(), self.place().into()];
                let (subject, fact) =
                    (subjects[self.below(4) as usize], self.pick(program.facts.names()));
                Input::SetFact { subject, fact, value: self.value() }
            }
            148..152 => Input::Tell { teller: who, listener: other },
            152..155 => Input::MoveItem { item: self.item(), holder: self.holder() },
            155..157 => Input::DestroyItem { item: self.item() },
            157..160 => {
                self.last_item += 1;
                let (id, kind) =
                    (ItemId(self.near(self.last_item - 1, 2)), self.pick(program.items.names()));
                Input::AddItem { id, kind, holder: self.holder() }
            }
            160..164 => {
                let (emotion, strength) =
                    (self.pick(program.emotions.names()), self.below(101) as f32);
                Input::SetFeeling { who, toward: other, emotion, strength }
            }
            164..168 => Input::Revive { who },
            168..174 => Input::Reload { who },
            174..176 => Input::HandBack { who },
            _ => self.rare_whim(who, other),
        }
    }

    fn rare_whim(&mut self, who: CharacterId, other: CharacterId) -> Input {
        let program = VILLAGE.program();
        match self.below(24) {
            0 => Input::Kill { who },
            1 | 2 => Input::Unload { who },
            3 if self.one_in(3) => Input::Remove { who },
            4 => Input::TakeOver { who },
            5 => Input::CancelOrders { who },
            6 | 7 => {
                let (step, arguments) = (self.pick(program.orders.names()), vec![self.value()]);
                Input::Order { who, step, arguments, priority: Some(self.below(120) as i16) }
            }
            8 => Input::SetGoal {
                who,
                goal: self.pick(program.goals.names()),
                pursued: self.one_in(2),
            },
            9 => Input::SetAttention { who, period: self.below(3) * 7_000 },
            10 => Input::SetBudget { decisions: self.one_in(2).then(|| self.below(4) as u32) },
            11 => Input::SetTie { who, other, tie: self.one_in(2).then(|| "friend".into()) },
            12 => Input::Veto { quest: QuestId(self.near(self.last_quest, 4)) },
            13 => Input::Invent { liar: who, event: self.event(false) },
            14 => {
                let event = EventId(self.near(self.last_event, 9));
                Input::SetSecret { event, secret: self.one_in(2) }
            }
            15 => {
                let (never_a_target, never_leaves) = (self.one_in(3), self.one_in(3));
                let opinion_floor = self.one_in(3).then_some(-5.0);
                let safeguards = Safeguards { never_a_target, never_leaves, opinion_floor };
                Input::SetSafeguards { who, safeguards }
            }
            16 => Input::SetExit { from: self.place(), to: self.place(), open: self.one_in(2) },
            17 => {
                let subject =
                    [who.into(), self.item().into(), Subject::World][self.below(3) as usize];
                Input::Rename { subject, name: format!("Nemo {}", other.0) }
            }
            18 => Input::Party(party::Input::FormParty(vec![who, other])),
            19 => Input::Party(party::Input::LeaveParty(who)),
            20 => Input::AdvanceTo { now: Time(self.world.now().0 / 2) },
            _ => {
                let (archetype, at) =
                    (Some(self.pick(program.archetypes.names())), Some(self.place()));
                Input::Spawn { id: who, archetype, name: None, gender: None, goals: Vec::new(), at }
            }
        }
    }
}
