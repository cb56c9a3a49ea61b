//! Tells minds how a battle stands. All that they learn of the rules is what a turn is expected to
//! do to an ordinary foe of the fight's level.

use townsfolk::{CharacterId, Fact, Pack, Result, Value, World};

use super::Entrant;
use super::translate::Ids;
use crate::d20::{Battle, Boon, Fighter, Rulebook, Side, Talent, Weapon, hit_chance};

macro_rules! facts {
    ($($name:ident)*) => {
        /// The pack's facts, looked up once.
        #[derive(Debug, Clone)]
        pub(super) struct Facts {
            $(pub $name: Fact,)*
            boons: Vec<Fact>,
            classes: Vec<Option<Fact>>,
            /// For each talent, whichever of its power, uses, range, radius and level are declared.
            talents: Vec<[Option<Fact>; 5]>,
        }

        impl Facts {
            pub fn of(pack: &Pack, book: &Rulebook) -> Result<Self> {
                let part = |name: &str, part: &str| pack.fact(&format!("{name}_{part}")).ok();
                let parts = ["power", "uses", "range", "radius", "level"];
                Ok(Self {
                    $($name: pack.fact(stringify!($name))?,)*
                    boons: Boon::FACTS.iter().map(|boon| pack.fact(boon)).collect::<Result<_>>()?,
                    classes: book.classes().map(|class| part(class, "level")).collect(),
                    talents: Talent::ALL.map(|(name, _)| parts.map(|p| part(name, p))).into(),
                })
            }
        }
    };
}

facts! {
    my_turn in_hazard engaged master has_summoned side foe_side x y speed initiative health max_health held potions
    undead fighting attacker melee_damage ranged_damage on_the_move flanking_damage exposure
    ranged_range potion_power summon_health level strength dexterity wits armour sneak_dice lawful good
    holds_back
}

/// The ordinary fighter of a level, against whom expectations are worked out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ordinary {
    pub level: i32,
}

impl Ordinary {
    fn armour_class(self) -> i32 {
        15 + self.level / 2
    }

    fn hits(self, bonus: i32, attacks: i32) -> f32 {
        (0..attacks).map(|n| hit_chance(bonus - 5 * n, self.armour_class())).sum()
    }

    fn suffers(self, weapon: Weapon, attacks: i32) -> f32 {
        self.hits(weapon.bonus, attacks) * weapon.damage.mean().max(1.0)
    }

    /// How much more of its blows another fighter would suffer than it would itself.
    fn exposure(self, fighter: &Fighter<'_>) -> f32 {
        let (bonus, damage) = (self.level + 2, 6.0 + self.level as f32 / 2.0);
        let through = (damage - fighter.sheet.build.resistance as f32).max(1.0) / damage;
        through * hit_chance(bonus, fighter.armour_class()) / self.hits(bonus, 1)
    }

    fn saves(self, needed: i32) -> f32 {
        hit_chance(2 + self.level / 2, needed)
    }
}

/// Sets the facts of one fighter.
pub(super) struct Teller<'a> {
    pub facts: &'a Facts,
    pub book: &'a Rulebook,
    pub ordinary: Ordinary,
    pub world: &'a mut World,
    pub ids: Ids,
    pub who: CharacterId,
}

/// How a side shows in facts.
pub(super) fn side_number(side: Side) -> i32 {
    match side {
        Side::Heroes => 1,
        Side::Enemies => -1,
        Side::Neither => 0,
    }
}

impl Teller<'_> {
    #[inline]
    fn set<'v>(&mut self, fact: Fact, value: impl Into<Value<'v>>) -> Result {
        self.world.set_fact(self.who, fact, value)
    }

    /// What no fight changes.
    pub fn introduce(&mut self, fighter: &Fighter<'_>, entrant: Option<&Entrant>) -> Result {
        let (facts, sheet) = (self.facts, fighter.sheet);
        let (lawful, good) = entrant.map_or((0, 0), |entrant| entrant.alignment);
        for (fact, value) in [
            (facts.initiative, fighter.initiative),
            (facts.speed, sheet.speed),
            (facts.max_health, sheet.hit_points),
            (facts.level, sheet.level),
            (facts.strength, sheet.abilities[0]),
            (facts.dexterity, sheet.abilities[1]),
            (facts.wits, sheet.abilities[3]),
            (facts.sneak_dice, sheet.sneak.count.into()),
            (facts.ranged_range, Battle::MISSILE_RANGE),
            (facts.lawful, lawful.into()),
            (facts.good, good.into()),
        ] {
            self.set(fact, value)?;
        }
        for &(class, level) in &sheet.build.classes {
            facts.classes[usize::from(class)].map(|fact| self.set(fact, level)).transpose()?;
        }
        self.set(facts.holds_back, entrant.map_or(0.0, |entrant| entrant.holds_back))?;
        self.set(facts.potion_power, Battle::POTION.mean())?;
        self.set(facts.master, fighter.summoned.map(|(by, _)| self.ids.of(by)))?;
        self.set(facts.has_summoned, false)?;
        self.set(facts.undead, sheet.build.undead)
    }

    /// What differs from `told`, or everything if nothing has been told.
    pub fn update(&mut self, fighter: &Fighter<'_>, told: Option<&Fighter<'_>>) -> Result {
        let (facts, now) = (self.facts, &fighter.now);
        macro_rules! changed {
            ($field:ident) => {
                told.is_none_or(|told| told.now.$field != now.$field)
            };
        }
        if changed!(health) {
            self.set(facts.health, now.health)?;
        }
        if changed!(at) {
            self.set(facts.x, now.at.x)?;
            self.set(facts.y, now.at.y)?;
        }
        if changed!(target) {
            self.set(facts.fighting, now.target.map(|n| self.ids.of(n.into())))?;
        }
        if changed!(attacker) {
            self.set(facts.attacker, now.attacker.map(|n| self.ids.of(n.into())))?;
        }
        if changed!(side) {
            self.set(facts.side, side_number(now.side))?;
            self.set(facts.foe_side, -side_number(now.side))?;
        }
        if changed!(held) {
            self.set(facts.held, now.held)?;
        }
        if changed!(potions) {
            self.set(facts.potions, now.potions)?;
        }
        if changed!(boons) {
            self.weapons(fighter)?;
        }
        if changed!(spent) { self.powers(fighter, fighter.talents_changed(told)) } else { Ok(()) }
    }

    fn weapons(&mut self, fighter: &Fighter<'_>) -> Result {
        let (facts, sheet, foe) = (self.facts, fighter.sheet, self.ordinary);
        for (&fact, size) in facts.boons.iter().zip(fighter.now.boons) {
            self.set(fact, size > 0)?;
        }
        let weapon = fighter.wielding(sheet.weapon);
        let melee = foe.suffers(weapon, sheet.attacks);
        let open = foe.hits(weapon.bonus + 2, sheet.attacks);
        let missile = sheet.missile.map(|missile| fighter.wielding(missile));
        self.set(facts.melee_damage, melee)?;
        self.set(facts.on_the_move, foe.suffers(weapon, 1) / melee)?;
        self.set(
            facts.flanking_damage,
            open * (weapon.damage.mean() + sheet.sneak.mean()) - melee,
        )?;
        self.set(facts.ranged_damage, missile.map_or(0.0, |m| foe.suffers(m, sheet.attacks)))?;
        self.set(facts.armour, fighter.armour_class())?;
        self.set(facts.exposure, foe.exposure(fighter))
    }

    /// `talents` has a bit for each that is to be told.
    fn powers(&mut self, fighter: &Fighter<'_>, mut talents: u32) -> Result {
        while let Some(&(_, talent)) = Talent::ALL.get(talents.trailing_zeros() as usize) {
            talents &= talents - 1;
            let mut values = [0.0; 5];
            if let Some((power, uses)) = fighter.power(talent) {
                let resisted = power.save.map_or(0.0, |(_, needed)| self.ordinary.saves(needed));
                let creature = power.summons.map(|creature| &self.book.creatures[creature]);
                let expected = match (talent, creature) {
                    (_, Some(sheet)) => self.ordinary.suffers(sheet.weapon, sheet.attacks),
                    (Talent::Bind | Talent::Turn, _) => power.amount.mean() * (1.0 - resisted),
                    _ => power.amount.mean() * (1.0 - resisted / 2.0),
                };
                if let (Talent::Summon, Some(sheet)) = (talent, creature) {
                    self.set(self.facts.summon_health, sheet.hit_points)?;
                }
                let (range, radius) = (power.range as f32, power.radius as f32);
                values = [expected, uses.into(), range, radius, power.level.into()];
            }
            for (fact, value) in self.facts.talents[talent as usize].into_iter().zip(values) {
                fact.map(|fact| self.set(fact, value)).transpose()?;
            }
        }
        Ok(())
    }
}
