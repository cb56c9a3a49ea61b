//! What a fighter can do with a turn, and what comes of it.
//!
//! Every action brings its doer into range first. One who cannot get there in a move runs twice as
//! far instead, and does nothing else.

use super::ground::PERSONAL_SPACE;
use super::{Battle, Blow, Dice, Power, Side, Square, Talent, Weapon, blow, die};

/// What a fighter does with its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Attacks hand to hand.
    Strike(usize),
    /// Attacks with a missile.
    Shoot(usize),
    /// Uses a power on, or centred on, a fighter.
    Cast(Talent, usize),
    /// Drinks a healing potion.
    Drink,
    /// Backs away from the nearest foe, on guard.
    Withdraw,
    /// Moves to the nearest safe square.
    StepOut,
    /// Stays where it is.
    Hold,
}

/// The damage done to foes, or the health restored, by one action.
pub type Deed = i32;

/// One thing that happened, for a narrator. The first fighter named is the one who acts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Incident<'a> {
    /// This round begins.
    Round(u32),
    /// It runs toward another, and does nothing else.
    Runs(usize, usize),
    /// It backs away from its foes.
    Withdraws(usize),
    /// It leaves a hazard.
    StepsOut(usize),
    /// It lets its turn pass.
    Waits(usize),
    /// It is held or turned, and cannot act.
    LosesTurn(usize),
    /// An attack of opportunity follows.
    Seizes(usize, usize),
    /// One attack with a weapon.
    Attacks {
        /// The attacker.
        who: usize,
        /// Its target.
        whom: usize,
        /// How the dice fell.
        blow: Blow,
        /// Whether it was shot.
        missile: bool,
        /// Whether it was a sneak attack.
        sneak: bool,
    },
    /// It uses a power.
    Casts(usize, &'a Power),
    /// A power harms someone.
    Suffers {
        /// Who is harmed.
        who: usize,
        /// The health lost.
        damage: i32,
        /// Whether a save halved it.
        saved: bool,
    },
    /// It shrugs off a power.
    Resists(usize),
    /// It is bound or turned.
    Held(usize),
    /// It drinks a potion.
    Drinks(usize),
    /// It regains so much health.
    Healed(usize, i32),
    /// It has been summoned.
    Appears(usize),
    /// A hazard does it so much harm.
    Burns(usize, i32),
    /// A bystander joins the fight.
    Roused(usize),
    /// It dies.
    Dies(usize),
    /// It goes with its summoner.
    Vanishes(usize),
}

impl<'a> Battle<'a> {
    /// How far a missile carries, in squares.
    pub(crate) const MISSILE_RANGE: i32 = 12;
    /// What a potion heals.
    pub(crate) const POTION: Dice = Dice::new(2, 8, 3);

    /// Takes a fighter's turn. An action that is refused changes nothing, so another can be tried.
    pub fn perform(&mut self, who: usize, action: Action) -> Result<Deed, &'static str> {
        let target = match action {
            Action::Strike(target) | Action::Shoot(target) | Action::Cast(_, target) => target,
            _ => who,
        };
        if [who, target].iter().any(|&n| self.fighters.get(n).is_none_or(|f| !f.lives())) {
            return Err("they are no longer in the fight");
        }
        let deed = match action {
            Action::Strike(_) | Action::Shoot(_) if who == target => Err("it cannot attack itself"),
            Action::Strike(foe) => {
                Ok(self.attack(who, foe, self.fighters[who].sheet.weapon, false))
            }
            Action::Shoot(foe) => {
                let missile = self.fighters[who].sheet.missile.ok_or("it has nothing to shoot")?;
                Ok(self.attack(who, foe, missile, true))
            }
            Action::Cast(talent, target) => self.cast(who, talent, target),
            Action::Drink => self.drink(who),
            Action::Withdraw => self.withdraw(who),
            Action::StepOut => self.step_out(who),
            Action::Hold => {
                self.note(Incident::Waits(who));
                Ok(0)
            }
        }?;
        self.end_turn(who);
        Ok(deed)
    }

    /// Gives a free attack to each foe that `exposed` picks by where it stands.
    fn provoke(&mut self, who: usize, exposed: impl Fn(Square) -> bool) {
        let side = self.fighters[who].now.side.opposite();
        for foe in 0..self.fighters.len() {
            let fighter = &self.fighters[foe];
            let ready = fighter.lives() && fighter.now.held == 0 && !fighter.reacted;
            if fighter.now.side == side
                && ready
                && exposed(fighter.now.at)
                && self.fighters[who].lives()
            {
                self.fighters[foe].reacted = true;
                self.note(Incident::Seizes(foe, who));
                self.swing(foe, who, self.fighters[foe].sheet.weapon, false);
            }
        }
    }

    /// More than a step gives a free attack to every foe who is passed or left behind.
    fn walk(&mut self, who: usize, to: Square) {
        let from = self.fighters[who].now.at;
        if !from.within(1, to) {
            self.provoke(who, |foe| foe.borders(from, to) && !foe.within(1, to));
        }
        self.fighters[who].now.at = to;
        let mut idle = self.living().filter(|(_, fighter)| fighter.now.side == Side::Neither);
        if from != to && idle.any(|(_, fighter)| fighter.now.at.within(PERSONAL_SPACE, to)) {
            drop(idle);
            self.rouse(who);
        }
    }

    /// Brings a fighter within `range` of another. `None` if that takes its whole turn or its life;
    /// otherwise whether it took no more than a step.
    fn approach(&mut self, who: usize, target: usize, range: i32) -> Option<bool> {
        let (from, goal) = (self.fighters[who].now.at, self.fighters[target].now.at);
        let speed = self.fighters[who].sheet.speed;
        let short = || (from.gap(goal) as f32).sqrt() - range as f32;
        let stand = match range {
            1 if who != target => self.square_beside(who, target),
            _ if from.within(range, goal) => Some(from),
            _ if short() > speed as f32 + 0.5 => None,
            _ => (self.square_near(who, from.toward(goal, short() + 0.5), speed))
                .filter(|square| square.within(range, goal)),
        };
        let to = stand.unwrap_or_else(|| {
            self.note(Incident::Runs(who, target));
            let wanted = from.toward(goal, short().min(2.0 * speed as f32));
            self.square_near(who, wanted, 2 * speed).unwrap_or(from)
        });
        self.walk(who, to);
        (stand.is_some() && self.fighters[who].lives()).then(|| from.within(1, to))
    }

    fn attack(&mut self, who: usize, foe: usize, weapon: Weapon, missile: bool) -> Deed {
        self.fighters[who].now.target = Some(foe as u16);
        let range = if missile { Self::MISSILE_RANGE } else { 1 };
        let Some(stood) = self.approach(who, foe, range) else { return 0 };
        if missile {
            self.drop_guard(who);
        }
        let mut dealt = 0;
        for n in 0..if stood { self.fighters[who].sheet.attacks } else { 1 } {
            if self.fighters[who].lives() && self.fighters[foe].lives() {
                dealt +=
                    self.swing(who, foe, Weapon { bonus: weapon.bonus - 5 * n, ..weapon }, missile);
            }
        }
        dealt
    }

    fn drop_guard(&mut self, who: usize) {
        let at = self.fighters[who].now.at;
        self.provoke(who, |foe| foe.within(1, at));
    }

    fn swing(&mut self, who: usize, whom: usize, weapon: Weapon, missile: bool) -> Deed {
        let (me, foe) = (&self.fighters[who], &self.fighters[whom]);
        let open = foe.now.held > 0 || (!missile && self.flanks(who, me.now.at, whom));
        let (weapon, undead) = (me.wielding(weapon), foe.sheet.build.undead);
        let bonus = weapon.bonus + 2 * i32::from(open);
        let mut blow = blow(bonus, foe.armour_class(), weapon.damage, &mut self.luck);
        let sneak = blow.damage > 0 && open && !undead && me.sheet.sneak.count > 0;
        if blow.critical && undead {
            (blow.damage, blow.critical) = ((blow.damage + 1) / 2, false);
        }
        if sneak {
            blow.damage += me.sheet.sneak.roll(&mut self.luck);
        }
        if blow.damage > 0 {
            blow.damage = (blow.damage - foe.sheet.build.resistance).max(1);
        }
        self.note(Incident::Attacks { who, whom, blow, missile, sneak });
        self.harm(who, whom, blow.damage)
    }

    /// The damage, if it was done to a foe.
    fn harm(&mut self, who: usize, whom: usize, damage: i32) -> Deed {
        if self.fighters[whom].now.side == Side::Neither {
            self.rouse(who);
        }
        let hostile = self.fighters[whom].now.side != self.fighters[who].now.side;
        if hostile {
            self.fighters[whom].now.attacker = Some(who as u16);
        }
        self.wound(whom, damage);
        damage * i32::from(hostile)
    }

    fn heal(&mut self, who: usize, amount: Dice) -> Deed {
        let fighter = &mut self.fighters[who];
        let wounds = fighter.sheet.hit_points - fighter.now.health;
        let healed = amount.roll(&mut self.luck).clamp(0, wounds);
        fighter.now.health += healed;
        self.note(Incident::Healed(who, healed));
        healed
    }

    fn drink(&mut self, who: usize) -> Result<Deed, &'static str> {
        let potions = &mut self.fighters[who].now.potions;
        *potions = potions.checked_sub(1).ok_or("it has no potion left")?;
        self.note(Incident::Drinks(who));
        Ok(self.heal(who, Self::POTION))
    }

    fn withdraw(&mut self, who: usize) -> Result<Deed, &'static str> {
        let (me, speed) = (self.fighters[who].now, self.fighters[who].sheet.speed);
        let foes = self.living().filter(|(_, fighter)| fighter.now.side == me.side.opposite());
        let nearest = foes.map(|(_, foe)| foe.now.at).min_by_key(|foe| foe.gap(me.at));
        let wanted = me.at.toward(nearest.ok_or("there is nobody to back from")?, -speed as f32);
        let to = self.square_near(who, wanted, speed).ok_or("it has nowhere to go")?;
        self.fighters[who].now.at = to;
        self.note(Incident::Withdraws(who));
        Ok(0)
    }

    fn step_out(&mut self, who: usize) -> Result<Deed, &'static str> {
        let (from, speed) = (self.fighters[who].now.at, self.fighters[who].sheet.speed);
        let to = self.square_near(who, from, 2 * speed).ok_or("it has nowhere to go")?;
        self.note(Incident::StepsOut(who));
        self.walk(who, to);
        Ok(0)
    }

    fn cast(&mut self, who: usize, talent: Talent, target: usize) -> Result<Deed, &'static str> {
        let (power, _) = self.fighters[who].power(talent).ok_or("it has no such power left")?;
        let target = if power.range == 0 { who } else { target };
        if talent.is_hostile() && target != who {
            self.fighters[who].now.target = Some(target as u16);
        }
        if self.approach(who, target, power.range).is_none() {
            return Ok(0);
        } else if power.is_spell() {
            self.drop_guard(who);
        }
        let caster = &mut self.fighters[who];
        if !caster.lives() {
            return Ok(0);
        }
        caster.pools[usize::from(power.pool)] -= 1;
        caster.now.spent += 1;
        let (side, middle) = (caster.now.side, self.fighters[target].now.at);
        self.note(Incident::Casts(who, power));
        if let Some(creature) = power.summons {
            self.summon(who, creature);
            return Ok(0);
        }
        let (mut deed, wanted) = (0, if talent.is_hostile() { side.opposite() } else { side });
        // The caster comes last, so that its death in its own blast does not cut the blast short.
        for whom in (0..self.fighters.len()).filter(|&n| n != who).chain([who]) {
            let fighter = &self.fighters[whom];
            let caught = match power.radius {
                0 => whom == target,
                radius => {
                    middle.within(radius, fighter.now.at)
                        && (talent == Talent::Blast || fighter.now.side == wanted)
                }
            };
            if caught && fighter.lives() {
                deed += self.affect(who, power, whom);
            }
        }
        Ok(deed)
    }

    fn affect(&mut self, who: usize, power: &Power, whom: usize) -> Deed {
        let (sheet, luck) = (self.fighters[whom].sheet, &mut self.luck);
        let saved = power
            .save
            .is_some_and(|(save, needed)| die(20, luck) + sheet.saves[save as usize] >= needed);
        match power.talent {
            Talent::Bolt | Talent::Blast | Talent::Burst => {
                let damage = power.amount.roll(luck).max(0) >> u8::from(saved);
                self.note(Incident::Suffers { who: whom, damage, saved });
                return self.harm(who, whom, damage);
            }
            Talent::Heal | Talent::HealMany => return self.heal(whom, power.amount),
            Talent::Turn if !sheet.build.undead => {}
            Talent::Bind if sheet.build.undead => self.note(Incident::Resists(whom)),
            Talent::Bind | Talent::Turn if saved => self.note(Incident::Resists(whom)),
            Talent::Bind | Talent::Turn => {
                let held = &mut self.fighters[whom].now.held;
                *held = power.amount.roll(luck).clamp((*held).into(), 100) as u8;
                self.note(Incident::Held(whom));
            }
            talent => {
                if let Some(boon) = talent.boon() {
                    let size = &mut self.fighters[whom].now.boons[boon as usize];
                    *size = power.amount.roll(luck).clamp((*size).into(), 100) as u8;
                }
            }
        }
        0
    }

    fn summon(&mut self, who: usize, creature: u16) {
        let (me, sheet) = (self.fighters[who].now, &self.book.creatures[creature]);
        let called = self.add(sheet, me.side, me.at);
        self.fighters[called].summoned = Some((who, creature));
        self.fighters[called].now.at = self.square_near(called, me.at, 12).unwrap_or(me.at);
        self.note(Incident::Appears(called));
    }
}
