//! Reads classes, powers and creatures from a pack's `[host]` tables.

use townsfolk::{Mistakes, Pack};
use townsfolk_pack::mistake::Report;
use townsfolk_pack::name::Named;
use townsfolk_pack::read::{Fields, Read};

use super::power::{POOLS, SPELL_LEVELS};
use super::{Build, Dice, Power, Save, Sheet, Talent};

const ABILITIES: [&str; 4] = ["strength", "dexterity", "constitution", "wits"];

#[derive(Debug, Clone)]
pub(super) struct Class {
    pub hit_die: f32,
    /// Attack bonus a level.
    pub attack: f32,
    /// Caster levels a level.
    pub casting: f32,
    pub armour: i32,
    pub dexterity_limit: i32,
    pub weapon: Dice,
    pub missile: Option<Dice>,
    pub speed: i32,
    pub finesse: bool,
    pub sneak_attack: bool,
    pub good_saves: Vec<Save>,
    pub abilities: [i32; 4],
}

/// A power before it is scaled to its user.
#[derive(Debug, Clone)]
pub(super) struct Listed {
    pub power: Power,
    pub classes: Vec<u16>,
    pub uses: u8,
    pub dice_per_level: f32,
    pub plus_per_level: f32,
    pub up_to_level: u8,
}

/// The classes, powers and creatures of one pack.
#[derive(Debug, Clone, Default)]
pub struct Rulebook {
    pub(super) classes: Named<Class>,
    pub(super) powers: Vec<Listed>,
    /// What can be summoned.
    pub creatures: Named<Sheet>,
}

/// Dice in quotes, or a plain number.
pub(crate) fn dice(read: Read<'_>) -> Option<Dice> {
    match read.value.as_text() {
        Some(text) => text.parse().map_or_else(|why: &str| read.fail(why), Some),
        None => Some(Dice::new(0, 0, read.whole(0, 10_000)?)),
    }
}

fn fraction(fields: &mut Fields<'_>, key: &'static str, most: f64) -> Option<f32> {
    Some(fields.get(key)?.number(0.0, most)? as f32)
}

fn class(fields: &mut Fields<'_>) -> Class {
    let saves = fields.list("good_saves").into_iter();
    Class {
        good_saves: saves.filter_map(|save| save.choice("save", &Save::ALL)).collect(),
        hit_die: fields.whole("hit_die", 1, 100).unwrap_or(6) as f32,
        attack: fraction(fields, "attack", 2.0).unwrap_or(0.5),
        casting: fraction(fields, "casting", 1.0).unwrap_or(0.0),
        armour: fields.whole("armour", 0, 50).unwrap_or(0),
        dexterity_limit: fields.whole("dexterity_limit", 0, 50).unwrap_or(50),
        weapon: fields.get("weapon").and_then(dice).unwrap_or(Dice::new(1, 4, 0)),
        missile: fields.get("missile").and_then(dice),
        speed: fields.whole("speed", 1, 20).unwrap_or(6),
        finesse: fields.flag("finesse"),
        sneak_attack: fields.flag("sneak_attack"),
        abilities: ABILITIES.map(|key| fields.whole(key, 1, 50).unwrap_or(10)),
    }
}

impl Rulebook {
    /// Reads `[host.class.*]`, `[host.creature.*]` and `[host.power.*]`.
    pub fn of(pack: &Pack) -> Result<Self, Mistakes> {
        let (program, report, mut book) = (pack.program(), Report::default(), Self::default());
        let section = |key| {
            let table = program.tree.get("host").and_then(|host| host.get(key));
            table.into_iter().flat_map(|table| Read::new(table, &report).entries())
        };
        for (entry, read) in section("class") {
            book.classes.add(&entry.key, class(&mut read.fields()));
        }
        // Creatures come before powers, so none has any: a summons cannot summon.
        for (entry, read) in section("creature") {
            if let Some(sheet) = book.sheet(book.build(&mut read.fields(), &report)) {
                book.creatures.add(&entry.key, sheet);
            }
        }
        for (entry, read) in section("power") {
            let power = book.power(&entry.key, read);
            book.powers.extend(power);
        }
        report.result(&program.sources)?;
        Ok(book)
    }

    /// The names of the classes, in the order that [`Build::classes`] counts them.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.classes.names()
    }

    /// The abilities that a class has unless a build says otherwise.
    pub(crate) fn usual_abilities(&self, class: u16) -> [i32; 4] {
        self.classes[class].abilities
    }

    pub(crate) fn class_named(&self, read: Read<'_>) -> Option<u16> {
        read.name_in("class", &self.classes)
    }

    fn power(&self, name: &str, read: Read<'_>) -> Option<Listed> {
        let fields = &mut read.fields();
        let talent = fields.need("talent").and_then(|t| t.choice("talent", &Talent::ALL));
        let slot = fields.whole("slot", 1, SPELL_LEVELS.into()).map(|slot| slot as u8);
        let uses = fields.whole("uses", 1, 100);
        let own_pools = self.powers.iter().filter(|listed| !listed.power.is_spell()).count();
        let first_level = fields.whole("from_level", 1, 40).unwrap_or(1) as u8;
        let classes = fields.list("classes").into_iter();
        let listed = Listed {
            classes: classes.filter_map(|class| self.class_named(class)).collect(),
            uses: uses.unwrap_or(0) as u8,
            dice_per_level: fraction(fields, "dice_per_level", 5.0).unwrap_or(0.0),
            plus_per_level: fraction(fields, "plus_per_level", 20.0).unwrap_or(0.0),
            up_to_level: fields.whole("up_to_level", 1, 40).unwrap_or(40) as u8,
            power: Power {
                name: name.into(),
                talent: talent.unwrap_or(Talent::Bolt),
                amount: fields.get("amount").and_then(dice).unwrap_or(Dice::new(0, 0, 1)),
                range: fields.whole("range", 0, 100).unwrap_or(0),
                radius: fields.whole("radius", 0, 100).unwrap_or(0),
                save: fields.get("save").and_then(|s| Some((s.choice("save", &Save::ALL)?, 0))),
                level: slot.map_or(first_level, |slot| 2 * slot - 1),
                summons: fields.get("summons").and_then(|c| c.name_in("creature", &self.creatures)),
                pool: slot.unwrap_or(SPELL_LEVELS + 1 + own_pools as u8),
            },
        };
        let calls = matches!(talent?, Talent::Summon | Talent::Familiar);
        if slot.is_some() == uses.is_some() {
            read.fail("a power needs either a spell `slot` or a number of `uses`")
        } else if calls != fields.get("summons").is_some() {
            read.fail("`summons` goes with the talents `summon` and `familiar`, and only with them")
        } else if usize::from(listed.power.pool) >= POOLS {
            read.fail(format!("more than {own_pools} powers have `uses` of their own"))
        } else {
            Some(listed)
        }
    }

    /// Reads the keys that describe a fighter.
    pub(crate) fn build(&self, fields: &mut Fields<'_>, report: &Report) -> Build {
        let level = fields.get("level");
        let classes: Vec<_> = match fields.need("class") {
            Some(classes) if classes.value.is_table() => {
                level.and_then(|level| level.fail::<()>("`class` gives the levels already"));
                if classes.entries().next().is_none() {
                    classes.fail::<()>("name at least one class");
                }
                let each = classes.entries().filter_map(|(entry, level)| {
                    let class = report.find(entry.span, "class", &entry.key, &self.classes);
                    Some((class?, level.whole(1, 40)? as u8))
                });
                each.collect()
            }
            class => {
                let level = level.and_then(|level| level.whole(1, 40)).unwrap_or(1) as u8;
                class
                    .and_then(|class| Some((self.class_named(class)?, level)))
                    .into_iter()
                    .collect()
            }
        };
        let missile = |read: Read<'_>| match read.value.as_text() {
            Some(text) if text.trim().eq_ignore_ascii_case("none") => None,
            _ => dice(read),
        };
        Build {
            classes,
            abilities: ABILITIES.map(|key| fields.whole(key, 1, 50)),
            hit_points: fields.whole("hit_points", 1, 100_000),
            armour_class: fields.whole("armour_class", 0, 100),
            weapon: fields.get("weapon").and_then(dice),
            missile: fields.get("missile").map(missile),
            speed: fields.whole("speed", 1, 20),
            potions: fields.whole("potions", 0, 100).unwrap_or(0) as u8,
            resistance: fields.whole("resistance", 0, 1000).unwrap_or(0),
            undead: fields.flag("undead"),
        }
    }
}
