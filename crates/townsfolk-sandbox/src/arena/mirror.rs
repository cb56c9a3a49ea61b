//! Random parties that face copies of themselves, so that only the policies differ.

use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use townsfolk_pack::read::{Fields, Read};

use super::{Arena, Encounter, Entrant};
use crate::d20::{Build, Rulebook, Side, Square, die};

/// What parties are drawn from: a pack's `[host.mirror]`.
#[derive(Debug, Clone)]
pub(super) struct Recruits {
    classes: Vec<u16>,
    members: RangeInclusive<i32>,
    level: RangeInclusive<i32>,
    distance: RangeInclusive<i32>,
}

fn range(fields: &mut Fields<'_>, key: &'static str, most: i32) -> Option<RangeInclusive<i32>> {
    let read = fields.need(key)?;
    let ends = read.list().map(|end| end.whole(1, most)).collect::<Option<Vec<_>>>()?;
    match ends[..] {
        [only] => Some(only..=only),
        [low, high] if low <= high => Some(low..=high),
        _ => read.fail("expected a number, or the least and the most, such as [4, 6]"),
    }
}

impl Recruits {
    pub fn read(read: Read<'_>, book: &Rulebook) -> Option<Self> {
        let fields = &mut read.fields();
        let classes = fields.list("classes").into_iter();
        let classes: Vec<_> = classes.filter_map(|class| book.class_named(class)).collect();
        let [members, level, distance] = [("members", 12), ("level", 40), ("distance", 100)]
            .map(|(key, most)| range(fields, key, most));
        if classes.is_empty() {
            return read.fail("list the `classes` to draw from");
        }
        Some(Self { classes, members: members?, level: level?, distance: distance? })
    }
}

fn between(range: RangeInclusive<i32>, luck: &mut Pcg32) -> i32 {
    range.start() + die((range.end() - range.start() + 1) as u32, luck) - 1
}

impl Arena {
    /// Draws a party and sets it against itself. With `swapped`, the sides change ends. `None` if
    /// the pack has no `[host.mirror]`.
    pub fn mirror(&self, seed: u64, swapped: bool) -> Option<Encounter> {
        let (from, luck) = (self.recruits.as_ref()?, &mut Pcg32::seed_from_u64(!seed));
        let [members, level, distance] =
            [&from.members, &from.level, &from.distance].map(|range| between(range.clone(), luck));
        let mut west = Vec::new();
        for n in 0..members {
            let mut class =
                || from.classes[between(0..=from.classes.len() as i32 - 1, luck) as usize];
            let (main, second) = (class(), class());
            // One in five has put a third of its levels into a second class.
            let part = if die(5, luck) == 1 && second != main { level / 3 } else { 0 };
            let classes = [(main, (level - part) as u8), (second, part as u8)];
            let abilities = self.book.usual_abilities(main);
            let build = Build {
                classes: classes.into_iter().filter(|(_, level)| *level > 0).collect(),
                abilities: abilities.map(|usual| Some(usual + between(-2..=2, luck))),
                potions: between(0..=2, luck) as u8,
                ..Build::default()
            };
            west.push(Entrant {
                name: format!("{} {}", self.book.classes().nth(main.into())?, n + 1),
                side: if swapped { Side::Enemies } else { Side::Heroes },
                sheet: self.book.sheet(build)?,
                at: Square {
                    x: -(distance + 1) / 2 - between(0..=3, luck),
                    y: 3 * (n - members / 2) + between(0..=1, luck),
                },
                alignment: (between(-1..=1, luck) as i8, between(-1..=1, luck) as i8),
                holds_back: 0.0,
            });
        }
        let east = west.iter().map(|twin| Entrant {
            name: format!("{} east", twin.name),
            side: twin.side.opposite(),
            at: Square { x: -twin.at.x, ..twin.at },
            ..twin.clone()
        });
        let entrants = west.iter().cloned().chain(east).collect();
        Some(Encounter { entrants, hazards: Vec::new(), prepare: false, rounds: Encounter::ROUNDS })
    }
}
