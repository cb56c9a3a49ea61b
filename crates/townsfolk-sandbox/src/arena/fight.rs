//! One fight: minds choose, the rules resolve, and facts go back to the minds.

use townsfolk::{
    Character, CharacterId, Event, Intent, Outcome, Output, Place, PlaceId, Result, Time, World,
};

use super::facts::{Ordinary, Teller, side_number};
use super::translate::{Ids, tactic};
use super::{Arena, Encounter, Policy};
use crate::d20::{Action, Battle, Fighter, Side};

const FIELD: PlaceId = PlaceId(1);
/// Who makes requests of the heroes. It is on the field only while it speaks.
const PLAYER: CharacterId = CharacterId(0);
/// Game milliseconds a turn.
const TURN: u64 = 1000;
/// How many refused actions a mind may try in one turn.
const TRIES: usize = 8;
/// How many actions each hero may spend on one request before the fight.
const PREPARATIONS: usize = 16;

/// How a fight ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Heroes left standing.
    pub survivors: u32,
    /// Heroes who fell.
    pub deaths: u32,
    /// Rounds begun.
    pub rounds: u32,
}

/// A fight under way.
pub struct Fight<'a> {
    /// The minds.
    pub world: World,
    /// The rules' side of it.
    pub battle: Battle<'a>,
    /// What has been said and done, if the fight is narrated.
    pub story: Vec<String>,
    pub(super) arena: &'a Arena,
    encounter: &'a Encounter,
    policies: [&'a Policy; 2],
    ordinary: Ordinary,
    /// What the minds were last told of each fighter.
    told: Vec<Fighter<'a>>,
    outputs: Vec<Output>,
    /// Actions that minds have started and the rules have yet to take.
    intents: Vec<Intent>,
    now: u64,
    ids: Ids,
    /// How many fighters have minds in the world.
    spawned: usize,
    /// Whether the heroes keep a record of one another.
    watchful: bool,
}

impl Encounter {
    /// The field with everyone on it, and no minds.
    pub fn battle<'a>(&'a self, arena: &'a Arena, seed: u64) -> Battle<'a> {
        let mut battle = Battle::new(&arena.book, seed);
        battle.hazards.clone_from(&self.hazards);
        for entrant in &self.entrants {
            battle.add(&entrant.sheet, entrant.side, entrant.at);
        }
        battle
    }
}

impl<'a> Fight<'a> {
    /// Puts everyone on the field. `policies` are the heroes' and the enemies'.
    pub fn new(
        arena: &'a Arena,
        encounter: &'a Encounter,
        policies: [&'a Policy; 2],
        seed: u64,
    ) -> Result<Self> {
        let entrants = &encounter.entrants;
        let levels: i32 = entrants.iter().map(|entrant| entrant.sheet.level).sum();
        let mut fight = Self {
            world: World::new(&arena.pack, seed),
            battle: encounter.battle(arena, seed),
            story: Vec::new(),
            arena,
            encounter,
            policies,
            ordinary: Ordinary { level: levels / entrants.len().max(1) as i32 },
            told: Vec::with_capacity(16),
            outputs: Vec::new(),
            intents: Vec::new(),
            now: 0,
            ids: Ids { entrants: entrants.len(), gone: 0 },
            spawned: 0,
            watchful: false,
        };
        fight.world.add_place(Place::new(FIELD))?;
        fight.world.spawn(Character::new(PLAYER).name("You"))?;
        fight.world.set_fact(PLAYER, arena.facts.side, side_number(Side::Heroes))?;
        fight.report()?;
        for side in [Side::Heroes, Side::Enemies] {
            fight.world.form_party(fight.members(side))?;
        }
        Ok(fight)
    }

    /// Keeps a [`story`](Self::story) from now on.
    pub fn narrated(mut self) -> Self {
        self.battle.incidents.get_or_insert_default();
        self
    }

    /// Has the heroes note what each of them does, and so come to trust or distrust it.
    pub fn watchful(self) -> Self {
        Self { watchful: true, ..self }
    }

    /// Sets the same fight up again with other dice. The minds stay, and the fallen are raised.
    pub fn again(&mut self, seed: u64) -> Result {
        self.report()?;
        self.think()?;
        let (entrants, narrated) = (self.ids.entrants, self.battle.incidents.is_some());
        for n in 0..self.spawned {
            if n >= entrants {
                self.world.remove(self.id(n))?;
            } else if !self.battle.fighters[n].lives() {
                self.world.revive(self.id(n))?;
            }
        }
        self.ids.gone += self.spawned - entrants;
        self.spawned = entrants;
        self.battle = self.encounter.battle(self.arena, seed);
        self.battle.incidents = narrated.then(Vec::new);
        self.told.clear();
        self.report()
    }

    /// The character who is the fighter at a position in the battle, and so in the encounter.
    pub fn id(&self, fighter: usize) -> CharacterId {
        self.ids.of(fighter)
    }

    /// The characters who started on a side.
    pub fn members(&self, side: Side) -> impl Iterator<Item = CharacterId> + use<'a> {
        let (entrants, ids) = (self.encounter.entrants.iter().enumerate(), self.ids);
        entrants.filter(move |(_, entrant)| entrant.side == side).map(move |(n, _)| ids.of(n))
    }

    /// Has the player ask something of the heroes: `summon`, `buff`, `hold` or `engage`. What they
    /// do about it at once costs them no turn.
    pub fn request(&mut self, word: &str) -> Result {
        self.world.set_place(PLAYER, Some(FIELD))?;
        self.world.speak(Event::new("request", PLAYER).word(word))?;
        self.world.set_place(PLAYER, None)?;
        for _ in 0..PREPARATIONS * self.ids.entrants {
            self.think()?;
            if self.intents.is_empty() {
                break;
            }
            // One at a time, so that the others can think better of theirs.
            let intent = self.intents.remove(0);
            self.act(&intent)?;
            self.report()?;
        }
        Ok(())
    }

    /// Has each side do what its policy does before a fight, and the heroes prepare if they may.
    pub fn muster(&mut self) -> Result {
        for (side, policy) in [Side::Heroes, Side::Enemies].into_iter().zip(self.policies) {
            let Some(first) = self.members(side).next() else { continue };
            if policy.assigns_roles {
                self.world.assign_roles(first)?;
            }
            if policy.led {
                self.world.choose_leader(first)?;
            }
        }
        if self.encounter.prepare {
            self.request("summon")?;
            self.request("buff")?;
        }
        Ok(())
    }

    /// Plays the next turn, and says who did what. The minds learn of it at the next call.
    /// `None` once the fight is over.
    pub fn turn(&mut self) -> Result<Option<(usize, Action)>> {
        let next = self.battle.next_turn(self.encounter.rounds);
        self.report()?;
        let Some(who) = next else { return Ok(None) };
        let (facts, me) = (&self.arena.facts, self.id(who));
        let in_hazard = self.battle.is_hazardous(self.battle.fighters[who].now.at);
        let engaged = self.battle.is_engaged(who);
        let own = [(facts.in_hazard, in_hazard), (facts.engaged, engaged), (facts.my_turn, true)];
        self.world.set_facts(me, own)?;
        if self.policy_of(who).is_some_and(|policy| policy.led) {
            self.world.call_for_orders(me)?;
        }
        let mut done = None;
        for _ in 0..TRIES {
            self.think()?;
            let Some(n) = self.intents.iter().position(|intent| intent.who == me) else { break };
            let intent = self.intents.swap_remove(n);
            done = self.act(&intent)?;
            if done.is_some() {
                break;
            }
        }
        self.world.set_fact(me, facts.my_turn, false)?;
        if done.is_none() {
            self.perform(who, Action::Hold)?.ok();
        }
        Ok(done.or(Some((who, Action::Hold))))
    }

    /// Musters, and plays to the end.
    pub fn play(&mut self) -> Result<Ending> {
        self.muster()?;
        while self.turn()?.is_some() {}
        if let Some(hero) = self.members(Side::Heroes).next().filter(|_| self.watchful) {
            self.world.review_fight(hero)?;
        }
        Ok(self.ending())
    }

    /// How it has ended; a draw if it has not.
    pub fn ending(&self) -> Ending {
        let [heroes, enemies] = [Side::Heroes, Side::Enemies].map(|s| self.battle.survivors(s));
        let members =
            self.members(Side::Heroes).map(|who| &self.battle.fighters[who.0 as usize - 1]);
        let (mut survivors, mut deaths) = (0, 0);
        members.for_each(|hero| *if hero.lives() { &mut survivors } else { &mut deaths } += 1);
        let winner = match (heroes, enemies) {
            (1.., 0) => Some(Side::Heroes),
            (0, 1..) => Some(Side::Enemies),
            _ => None,
        };
        Ending { winner, survivors, deaths, rounds: self.battle.round }
    }

    /// Lets the minds take a step.
    fn think(&mut self) -> Result {
        self.now += TURN;
        let mut outputs = std::mem::take(&mut self.outputs);
        self.world.advance_into(Time(self.now), &mut outputs)?;
        for output in outputs.drain(..) {
            match output {
                Output::Start(intent) => self.intents.push(intent),
                Output::Cancel(ticket) => self.intents.retain(|intent| intent.ticket != ticket),
                Output::Say(line) => self.narrate_line(&line),
                Output::Quest(_) => {}
            }
        }
        self.outputs = outputs;
        Ok(())
    }

    /// The policy of a member of either party.
    fn policy_of(&self, fighter: usize) -> Option<&'a Policy> {
        self.policies.get(self.encounter.entrants.get(fighter)?.side as usize).copied()
    }

    /// Takes an action by the rules, before the eyes of the party.
    fn perform(
        &mut self,
        who: usize,
        action: Action,
    ) -> Result<std::result::Result<(), &'static str>> {
        let hero = self.encounter.entrants.get(who).is_some_and(|e| e.side == Side::Heroes);
        let known =
            |(name, _): &(&str, _)| self.arena.pack.program().party.tactics.find(name).is_some();
        let watched = (self.watchful && hero && self.battle.round > 0).then(|| tactic(action));
        let watched = watched.flatten().filter(known);
        if let Some((name, target)) = watched {
            self.world.note_attempt(self.id(who), name, target.map(|n| self.id(n)))?;
        }
        let deed = self.battle.perform(who, action);
        if let (Some(_), Ok(deed)) = (watched, deed) {
            self.world.note_result(self.id(who), deed as f32)?;
        }
        Ok(deed.map(drop))
    }

    /// Carries an intent out and answers it. `None` if the rules refused it.
    fn act(&mut self, intent: &Intent) -> Result<Option<(usize, Action)>> {
        let done = match self.ids.action(intent) {
            Ok((who, action)) => self.perform(who, action)?.map(|()| (who, action)),
            refused => refused,
        };
        self.world.finish(intent.ticket, done.map_or_else(Outcome::Failed, |_| Outcome::Done))?;
        Ok(done.ok())
    }

    /// Brings the minds up to date with the battle.
    fn report(&mut self) -> Result {
        let (arena, ids) = (self.arena, self.ids);
        while self.spawned < self.battle.fighters.len() {
            self.spawn(self.spawned)?;
            self.spawned += 1;
        }
        for (n, fighter) in self.battle.fighters.iter().enumerate() {
            let told = self.told.get(n);
            if told.is_some_and(|told| told.now == fighter.now) {
                continue;
            }
            let (facts, book, ordinary) = (&arena.facts, &arena.book, self.ordinary);
            let mut teller =
                Teller { facts, book, ordinary, world: &mut self.world, ids, who: ids.of(n) };
            if told.is_none() {
                teller.introduce(fighter, self.encounter.entrants.get(n))?;
            }
            teller.update(fighter, told)?;
            if let Some((summoner, _)) = fighter.summoned {
                let mut called = self.battle.living().filter_map(|(_, other)| other.summoned);
                let any = called.any(|(by, _)| by == summoner);
                self.world.set_fact(ids.of(summoner), facts.has_summoned, any)?;
            }
            if !fighter.lives() && told.is_none_or(Fighter::lives) {
                self.world.kill(ids.of(n))?;
            }
            match self.told.get_mut(n) {
                Some(told) => told.clone_from(fighter),
                None => self.told.push(fighter.clone()),
            }
        }
        self.narrate_incidents();
        Ok(())
    }

    fn spawn(&mut self, n: usize) -> Result {
        let character = Character::new(self.id(n)).at(FIELD);
        let character = match (self.encounter.entrants.get(n), self.battle.fighters[n].summoned) {
            (Some(entrant), _) => (character.name(&entrant.name))
                .archetype(self.policy_of(n).map_or(Policy::DEFAULT, |policy| &policy.name)),
            (_, summoned) => {
                let name = summoned.map(|(_, kind)| self.arena.book.creatures.name(kind));
                character.name(name.unwrap_or_default()).archetype(Policy::DEFAULT)
            }
        };
        self.world.spawn(character)
    }
}
