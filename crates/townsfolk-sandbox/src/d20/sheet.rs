//! A fighter's numbers, and how they follow from its classes.

use super::book::{Class, Rulebook};
use super::power::{POOLS, SPELL_LEVELS};
use super::{Dice, Power, Save};

/// What a designer says about a fighter. Whatever is left out follows from its classes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Build {
    /// Positions of classes in the rulebook, and its level in each. The first gives its gear.
    pub classes: Vec<(u16, u8)>,
    /// Strength, dexterity, constitution and wits.
    pub abilities: [Option<i32>; 4],
    /// Its full health.
    pub hit_points: Option<i32>,
    /// What a blow must reach.
    pub armour_class: Option<i32>,
    /// Its weapon's damage, before strength.
    pub weapon: Option<Dice>,
    /// Its missile's damage; `Some(None)` for no missile.
    pub missile: Option<Option<Dice>>,
    /// Squares a move.
    pub speed: Option<i32>,
    /// Healing potions.
    pub potions: u8,
    /// What is taken off every blow and missile.
    pub resistance: i32,
    /// The undead can be turned, and cannot be bound or hit in a weak spot.
    pub undead: bool,
}

/// A way of attacking.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Weapon {
    /// What the first attack of a turn adds to the d20. Each further one adds five less.
    pub bonus: i32,
    /// The damage of a hit.
    pub damage: Dice,
}

/// Everything about a fighter that no fight changes.
#[derive(Debug, Clone, PartialEq)]
pub struct Sheet {
    /// What it was made from.
    pub build: Build,
    /// The sum of its class levels.
    pub level: i32,
    /// Strength, dexterity, constitution and wits.
    pub abilities: [i32; 4],
    /// Its full health.
    pub hit_points: i32,
    /// What a blow must reach.
    pub armour_class: i32,
    /// Attacks in a turn spent standing.
    pub attacks: i32,
    /// What it fights with hand to hand.
    pub weapon: Weapon,
    /// What it shoots or throws.
    pub missile: Option<Weapon>,
    /// Extra damage on a foe who is flanked or cannot act.
    pub sneak: Dice,
    /// Squares a move.
    pub speed: i32,
    /// What it adds to each [`Save`].
    pub saves: [i32; 3],
    /// Its powers, strongest first.
    pub powers: Vec<Power>,
    pub(super) pools: [u8; POOLS],
}

/// What an ability adds to a roll.
pub(super) fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

fn caster_level(class: &Class, level: u8) -> u8 {
    (class.casting * f32::from(level)) as u8
}

/// Two slots when a spell level is first reached, and another every second level up to four.
fn slots(caster_level: u8, spell_level: u8) -> u8 {
    caster_level.checked_sub(2 * spell_level - 1).map_or(0, |past| (2 + past / 2).min(4))
}

impl Rulebook {
    /// Works out a fighter's numbers. `None` if the build names no class of this book.
    pub fn sheet(&self, build: Build) -> Option<Sheet> {
        let class = |&(class, level): &(u16, u8)| {
            (usize::from(class) < self.classes.len()).then(|| (&self.classes[class], level))
        };
        let classes = build.classes.iter().map(class).collect::<Option<Vec<_>>>()?;
        let main = classes.first()?.0;
        let total = |each: &dyn Fn(&Class, f32) -> f32| {
            classes.iter().map(|&(class, level)| each(class, level.into())).sum::<f32>() as i32
        };
        let abilities = std::array::from_fn(|n| build.abilities[n].unwrap_or(main.abilities[n]));
        let [strength, dexterity, constitution, wits] = abilities.map(modifier);
        let (level, attack) = (total(&|_, level| level), total(&|c, level| c.attack * level));
        let hit_points = total(&|c, level| 0.75 * c.hit_die * level) + constitution * level;
        let save = |save: Save| {
            total(&|c, level| {
                if c.good_saves.contains(&save) { 2.0 + level / 2.0 } else { level / 3.0 }
            })
        };
        let sneak = (total(&|c, level| if c.sneak_attack { level } else { 0.0 }) + 1) / 2;
        let aim = if main.finesse { strength.max(dexterity) } else { strength };
        let missile = build.missile.unwrap_or(main.missile);
        let (powers, pools) = self.powers_of(&build, wits);
        Some(Sheet {
            level,
            abilities,
            hit_points: build.hit_points.unwrap_or(hit_points.max(1)),
            armour_class: (build.armour_class)
                .unwrap_or(10 + main.armour + dexterity.min(main.dexterity_limit)),
            attacks: (1 + (attack - 1) / 5).min(4),
            weapon: Weapon {
                bonus: attack + aim,
                damage: build.weapon.unwrap_or(main.weapon).plus(strength),
            },
            missile: missile.map(|damage| Weapon { bonus: attack + dexterity, damage }),
            sneak: Dice::new(sneak as u8, 6, 0),
            speed: build.speed.unwrap_or(main.speed),
            saves: [
                save(Save::Fortitude) + constitution,
                save(Save::Reflex) + dexterity,
                save(Save::Will) + wits,
            ],
            powers,
            pools,
            build,
        })
    }

    fn powers_of(&self, build: &Build, wits: i32) -> (Vec<Power>, [u8; POOLS]) {
        let (mut powers, mut pools) = (Vec::new(), [0_u8; POOLS]);
        for &(class, level) in &build.classes {
            for spell_level in 1..=SPELL_LEVELS {
                let pool = &mut pools[usize::from(spell_level)];
                *pool = pool
                    .saturating_add(slots(caster_level(&self.classes[class], level), spell_level));
            }
        }
        for listed in &self.powers {
            let spell = listed.power.is_spell();
            let taught = build.classes.iter().filter(|(class, _)| listed.classes.contains(class));
            let levels = taught.map(|&(class, level)| match spell {
                true => caster_level(&self.classes[class], level),
                false => level,
            });
            let Some(level) = levels.max().filter(|&level| level >= listed.power.level) else {
                continue;
            };
            let mut power = listed.power.clone();
            let counted = f32::from(level.min(listed.up_to_level));
            power.amount.count = power.amount.count.max((listed.dice_per_level * counted) as u8);
            power.amount.plus += (listed.plus_per_level * counted) as i32;
            let force = if spell { power.pool } else { level / 2 };
            power.save = power.save.map(|(save, _)| (save, 10 + i32::from(force) + wits));
            if !spell {
                pools[usize::from(power.pool)] = listed.uses;
            }
            powers.push(power);
        }
        powers.sort_by(|a, b| {
            b.amount.mean().total_cmp(&a.amount.mean()).then(b.level.cmp(&a.level))
        });
        (powers, pools)
    }
}
