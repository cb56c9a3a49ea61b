//! One fight: minds choose, the rules resolve, and facts go back to the minds.

use townsfolk::{
    Character, CharacterId, Event, Intent, Outcome, Output, Place, PlaceId, Result, Time, World,
};

use super::facts::{Ordinary, Teller, side_number};
use super::{Arena, Encounter, Policy};
use crate::d20::{Action, Battle, Deed, Side, Standing, Talent};

const FIELD: PlaceId = PlaceId(1);
/// Who makes requests of the heroes. It is on the field only while it speaks.
const PLAYER: CharacterId = CharacterId(0);
/// Game milliseconds a turn.
const TURN: u64 = 1000;
/// How many refused actions a mind may try in one turn.
const TRIES: usize = 8;
/// How many actions each hero may spend on one request before the fight.
const PREPARATIONS: usize = 16;

/// The character who is the fighter at a position in the battle, and so in the encounter.
pub fn id(fighter: usize) -> CharacterId {
    CharacterId(fighter as u64 + 1)
}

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
    told: Vec<Standing>,
    outputs: Vec<Output>,
    /// Actions that minds have started and the rules have yet to take.
    intents: Vec<Intent>,
    now: u64,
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

    /// The characters who started on a side.
    pub fn members(&self, side: Side) -> impl Iterator<Item = CharacterId> + use<'a> {
        let entrants = self.encounter.entrants.iter().enumerate();
        entrants.filter(move |(_, entrant)| entrant.side == side).map(|(n, _)| id(n))
    }

    /// Has the player ask something of the heroes: `summon`, `buff`, `hold` or `engage`. What they
    /// do about it at once costs them no turn, and goes into `taken`.
    pub fn request(&mut self, word: &str, taken: &mut impl FnMut(usize, Action)) -> Result {
        self.world.set_place(PLAYER, Some(FIELD))?;
        self.world.speak(Event::new("request", PLAYER).word(word))?;
        self.world.set_place(PLAYER, None)?;
        for _ in 0..PREPARATIONS {
            self.think()?;
            if self.intents.is_empty() {
                break;
            }
            for intent in std::mem::take(&mut self.intents) {
                let who = intent.who.0 as usize - 1;
                self.act(&intent)?.inspect(|&(action, _)| taken(who, action));
            }
        }
        Ok(())
    }

    /// Has each side do what its policy does before a fight, and the heroes prepare if they may.
    pub fn muster(&mut self, taken: &mut impl FnMut(usize, Action)) -> Result {
        for (side, policy) in [Side::Heroes, Side::Enemies].into_iter().zip(self.policies) {
            let Some(first) = self.members(side).next() else { continue };
            if policy.assigns_roles {
                self.world.assign_roles(first)?;
            }
        }
        if self.encounter.prepare {
            self.request("summon", taken)?;
            self.request("buff", taken)?;
        }
        Ok(())
    }

    /// Plays the next turn, and says who did what. `None` once the fight is over.
    pub fn turn(&mut self) -> Result<Option<(usize, Action)>> {
        let next = self.battle.next_turn(self.encounter.rounds);
        self.report()?;
        let Some(who) = next else { return Ok(None) };
        let (facts, me) = (&self.arena.facts, id(who));
        let in_hazard = self.battle.is_hazardous(self.battle.fighters[who].now.at);
        self.world.set_fact(me, facts.in_hazard, in_hazard)?;
        self.world.set_fact(me, facts.my_turn, true)?;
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
        let (action, _) = done.unwrap_or_else(|| {
            (Action::Hold, self.battle.perform(who, Action::Hold).unwrap_or_default())
        });
        Ok(Some((who, action)))
    }

    /// Musters, and plays to the end.
    pub fn play(&mut self) -> Result<Ending> {
        self.muster(&mut |_, _| {})?;
        while self.turn()?.is_some() {}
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

    /// Carries an intent out and answers it. `None` if the rules refused it.
    fn act(&mut self, intent: &Intent) -> Result<Option<(Action, Deed)>> {
        let who = intent.who.0 as usize - 1;
        let done =
            action(intent).and_then(|action| Ok((action, self.battle.perform(who, action)?)));
        self.world.finish(intent.ticket, done.map_or_else(Outcome::Failed, |_| Outcome::Done))?;
        self.report()?;
        Ok(done.ok())
    }

    /// Brings the minds up to date with the battle.
    fn report(&mut self) -> Result {
        let (arena, known) = (self.arena, self.told.len());
        for n in known..self.battle.fighters.len() {
            self.spawn(n)?;
        }
        for (n, fighter) in self.battle.fighters.iter().enumerate() {
            let told = self.told.get(n);
            if told == Some(&fighter.now) {
                continue;
            }
            let (facts, book, ordinary) = (&arena.facts, &arena.book, self.ordinary);
            let mut teller = Teller { facts, book, ordinary, world: &mut self.world, who: id(n) };
            if told.is_none() {
                teller.introduce(fighter, self.encounter.entrants.get(n))?;
            }
            teller.update(fighter, told)?;
            if let Some((summoner, _)) = fighter.summoned {
                let mut called = self.battle.living().filter_map(|(_, other)| other.summoned);
                let any = called.any(|(by, _)| by == summoner);
                self.world.set_fact(id(summoner), facts.has_summoned, any)?;
            }
            if !fighter.lives() && told.is_none_or(|told| told.health > 0) {
                self.world.kill(id(n))?;
            }
            match self.told.get_mut(n) {
                Some(told) => *told = fighter.now,
                None => self.told.push(fighter.now),
            }
        }
        self.narrate_incidents();
        Ok(())
    }

    fn spawn(&mut self, n: usize) -> Result {
        let character = Character::new(id(n)).at(FIELD);
        let character = match (self.encounter.entrants.get(n), self.battle.fighters[n].summoned) {
            (Some(entrant), _) => character.name(&entrant.name).archetype(match entrant.side {
                Side::Heroes => &self.policies[0].name,
                Side::Enemies => &self.policies[1].name,
                Side::Neither => Policy::DEFAULT,
            }),
            (_, summoned) => {
                let name = summoned.map(|(_, kind)| self.arena.book.creatures.name(kind));
                character.name(name.unwrap_or_default()).archetype(Policy::DEFAULT)
            }
        };
        self.world.spawn(character)
    }
}

/// The verbs that [`action`] knows.
pub(super) const VERBS: [&str; 7] =
    ["strike", "shoot", "cast", "drink", "withdraw", "step_out", "hold"];

fn action(intent: &Intent) -> std::result::Result<Action, &'static str> {
    let fighter = |n| {
        let who = intent.argument(n).character().and_then(|who| who.0.checked_sub(1));
        who.map(|who| who as usize).ok_or("that is not a fighter")
    };
    Ok(match intent.verb() {
        "strike" => Action::Strike(fighter(0)?),
        "shoot" => Action::Shoot(fighter(0)?),
        "cast" => {
            let word = intent.argument(0).word();
            let talent = Talent::ALL.iter().find(|(each, _)| Some(*each) == word);
            Action::Cast(talent.ok_or("there is no such talent")?.1, fighter(1)?)
        }
        "drink" => Action::Drink,
        "withdraw" => Action::Withdraw,
        "step_out" => Action::StepOut,
        "hold" => Action::Hold,
        _ => return Err("the arena has no such verb"),
    })
}
