//! One fight: who is in it, how each stands, and whose turn it is.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::power::POOLS;
use super::sheet::modifier;
use super::{Hazard, Incident, Power, Rulebook, Sheet, Square, Talent, Weapon, die};

/// Whom a fighter fights for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The side whose wins are counted.
    Heroes,
    /// Their opponents.
    Enemies,
    /// Bystanders, until someone harms or crowds one of them.
    Neither,
}

impl Side {
    /// The side that this one fights.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Heroes => Self::Enemies,
            Self::Enemies => Self::Heroes,
            Self::Neither => Self::Neither,
        }
    }
}

/// All that a fight changes about a fighter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standing {
    /// Whom it fights for.
    pub side: Side,
    /// Where it is.
    pub at: Square,
    /// It is dead at 0.
    pub health: i32,
    /// Turns that it has yet to lose.
    pub held: u8,
    /// Healing potions left.
    pub potions: u8,
    /// How many powers it has used.
    pub spent: u16,
    /// The size of each [`Boon`](super::Boon).
    pub boons: [u8; 6],
    /// Whom it last attacked.
    pub target: Option<u16>,
    /// Who last attacked it.
    pub attacker: Option<u16>,
}

/// One combatant.
#[derive(Debug, Clone)]
pub struct Fighter<'a> {
    /// Its numbers.
    pub sheet: &'a Sheet,
    /// How it stands.
    pub now: Standing,
    /// Higher acts earlier in a round.
    pub initiative: i32,
    /// Who called it, and the creature that it is.
    pub summoned: Option<(usize, u16)>,
    /// Whether it has made its attack of opportunity since its last turn.
    pub(super) reacted: bool,
    pub(super) pools: [u8; POOLS],
}

/// A fight in progress. Fighters are known by their position in [`fighters`](Self::fighters).
#[derive(Debug, Clone)]
pub struct Battle<'a> {
    /// Everyone who has been in it.
    pub fighters: Vec<Fighter<'a>>,
    /// Ground that hurts.
    pub hazards: Vec<Hazard>,
    /// From 1; 0 before the first turn.
    pub round: u32,
    /// What has happened, if this is `Some`.
    pub incidents: Option<Vec<Incident<'a>>>,
    pub(super) book: &'a Rulebook,
    pub(super) luck: Pcg32,
    /// Fighters by initiative, and how many of them have had this round's turn.
    order: Vec<usize>,
    acted: usize,
}

impl<'a> Fighter<'a> {
    /// What a blow must reach now.
    pub fn armour_class(&self) -> i32 {
        self.sheet.armour_class + self.now.boons[3..].iter().map(|&b| i32::from(b)).sum::<i32>()
    }

    /// One of its weapons, with its boons added.
    pub(crate) fn wielding(&self, weapon: Weapon) -> Weapon {
        let boon = self.now.boons[..3].iter().map(|&b| i32::from(b)).sum();
        Weapon { bonus: weapon.bonus + boon, damage: weapon.damage.plus(boon) }
    }

    /// Its strongest power of a talent that is not used up, and how many uses that has left.
    pub fn power(&self, talent: Talent) -> Option<(&'a Power, u8)> {
        let powers = self.sheet.powers.iter().filter(|power| power.talent == talent);
        powers.map(|power| (power, self.pools[usize::from(power.pool)])).find(|&(_, uses)| uses > 0)
    }

    /// A bit for each of its talents, or for only those whose uses differ from how it was `before`.
    pub(crate) fn talents_changed(&self, before: Option<&Self>) -> u32 {
        let differs = |pool: usize| before.is_none_or(|was| was.pools[pool] != self.pools[pool]);
        let changed = self.sheet.powers.iter().filter(|power| differs(power.pool.into()));
        changed.fold(0, |all, power| all | 1 << power.talent as u32)
    }

    /// Whether it is still in the fight.
    pub fn lives(&self) -> bool {
        self.now.health > 0
    }
}

impl<'a> Battle<'a> {
    /// An empty field. The same seed and actions give the same fight.
    pub(crate) fn new(book: &'a Rulebook, seed: u64) -> Self {
        let (fighters, hazards, order) =
            (Vec::with_capacity(16), Vec::new(), Vec::with_capacity(16));
        let luck = Pcg32::seed_from_u64(seed);
        Self { fighters, hazards, round: 0, incidents: None, book, luck, order, acted: 0 }
    }

    /// Puts a fighter on the field, and rolls its initiative.
    pub(crate) fn add(&mut self, sheet: &'a Sheet, side: Side, at: Square) -> usize {
        // The hundredths break ties, so that neither side gains by being added first.
        let roll = die(20, &mut self.luck) + modifier(sheet.abilities[1]);
        let initiative = roll * 100 + die(99, &mut self.luck);
        let now = Standing {
            side,
            at,
            health: sheet.hit_points,
            held: 0,
            potions: sheet.build.potions,
            spent: 0,
            boons: [0; 6],
            target: None,
            attacker: None,
        };
        let (who, pools) = (self.fighters.len(), sheet.pools);
        self.fighters.push(Fighter {
            sheet,
            now,
            initiative,
            summoned: None,
            reacted: false,
            pools,
        });
        let place = self.order.partition_point(|&n| self.fighters[n].initiative >= initiative);
        self.order.insert(place, who);
        self.acted += usize::from(place < self.acted);
        who
    }

    /// Those who are still in the fight.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Fighter<'a>)> {
        self.fighters.iter().enumerate().filter(|(_, fighter)| fighter.lives())
    }

    /// How many of a side live, not counting what they have summoned.
    pub fn survivors(&self, side: Side) -> usize {
        self.living().filter(|(_, f)| f.now.side == side && f.summoned.is_none()).count()
    }

    /// Whose turn it is now. Those who are held lose theirs on the way. `None` once a side has
    /// fallen, or after `rounds` rounds.
    pub fn next_turn(&mut self, rounds: u32) -> Option<usize> {
        while self.survivors(Side::Heroes) > 0 && self.survivors(Side::Enemies) > 0 {
            if self.round == 0 || self.acted == self.order.len() {
                if self.round >= rounds {
                    break;
                }
                (self.round, self.acted) = (self.round + 1, 0);
                self.note(Incident::Round(self.round));
            }
            let who = self.order[self.acted];
            self.acted += 1;
            let fighter = &mut self.fighters[who];
            fighter.reacted = false;
            if !fighter.lives() || fighter.now.side == Side::Neither {
                continue;
            } else if fighter.now.held == 0 {
                return Some(who);
            }
            fighter.now.held -= 1;
            self.note(Incident::LosesTurn(who));
            self.end_turn(who);
        }
        None
    }

    pub(super) fn end_turn(&mut self, who: usize) {
        for n in 0..self.hazards.len() {
            let Hazard { at, radius, damage } = self.hazards[n];
            if self.fighters[who].lives() && at.within(radius, self.fighters[who].now.at) {
                let damage = damage.roll(&mut self.luck).max(0);
                self.note(Incident::Burns(who, damage));
                self.wound(who, damage);
            }
        }
    }

    /// Takes health away. What a fighter has summoned goes when it dies.
    pub(super) fn wound(&mut self, who: usize, damage: i32) {
        let health = &mut self.fighters[who].now.health;
        *health = (*health - damage).max(0);
        if *health == 0 {
            self.note(Incident::Dies(who));
            for n in 0..self.fighters.len() {
                if self.fighters[n].lives() && self.fighters[n].summoned.is_some_and(|s| s.0 == who)
                {
                    self.fighters[n].now.health = 0;
                    self.note(Incident::Vanishes(n));
                }
            }
        }
    }

    /// Sets every bystander against the side of whoever has disturbed one.
    pub(super) fn rouse(&mut self, by: usize) {
        let side = self.fighters[by].now.side.opposite();
        for n in 0..self.fighters.len() {
            if self.fighters[n].now.side == Side::Neither && self.fighters[n].lives() {
                self.fighters[n].now.side = side;
                self.note(Incident::Roused(n));
            }
        }
    }

    #[inline]
    pub(super) fn note(&mut self, incident: Incident<'a>) {
        if let Some(incidents) = &mut self.incidents {
            incidents.push(incident);
        }
    }
}
