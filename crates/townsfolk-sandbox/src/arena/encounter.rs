//! Who fights whom, and where: read from a file.

use std::path::Path;

use townsfolk::Mistakes;
use townsfolk_pack::mistake::Report;
use townsfolk_pack::read::{Fields, Read};
use townsfolk_pack::{Sources, tree};

use super::Arena;
use crate::d20::{Hazard, Sheet, Side, Square, read_dice};

/// The most fighters in an encounter. A mind in the arena notices 512, summoned ones included.
const FIGHTERS: usize = 128;
/// The most fighters in one line.
const RANK: i32 = 25;

const ALIGNMENTS: [(&str, (i8, i8)); 10] = [
    ("lawful_good", (1, 1)),
    ("neutral_good", (0, 1)),
    ("chaotic_good", (-1, 1)),
    ("lawful_neutral", (1, 0)),
    ("neutral", (0, 0)),
    ("true_neutral", (0, 0)),
    ("chaotic_neutral", (-1, 0)),
    ("lawful_evil", (1, -1)),
    ("neutral_evil", (0, -1)),
    ("chaotic_evil", (-1, -1)),
];

/// One fighter in an encounter.
#[derive(Debug, Clone, PartialEq)]
pub struct Entrant {
    /// What it is called.
    pub name: String,
    /// Whom it fights for.
    pub side: Side,
    /// Its numbers.
    pub sheet: Sheet,
    /// Where it starts.
    pub at: Square,
    /// How lawful and how good it is: each 1, 0 or -1.
    pub alignment: (i8, i8),
    /// The fraction of its turns in which it does nothing.
    pub holds_back: f32,
}

/// A fight waiting to happen.
#[derive(Debug, Clone, PartialEq)]
pub struct Encounter {
    /// Everyone on the field.
    pub entrants: Vec<Entrant>,
    /// Ground that hurts.
    pub hazards: Vec<Hazard>,
    /// Whether the heroes are first asked to summon allies and to buff.
    pub prepare: bool,
    /// The rounds after which it is a draw.
    pub rounds: u32,
}

impl Encounter {
    pub(super) const ROUNDS: u32 = 50;

    /// The text of the built-in encounter: Matuszek's five heroes against his four skeletons.
    pub const PAPER: &str = include_str!("paper.toml");
}

fn square(read: Read<'_>) -> Option<Square> {
    match read.list().collect::<Vec<_>>()[..] {
        [x, y] => Some(Square { x: x.whole(-80, 80)?, y: y.whole(-80, 80)? }),
        _ => read.fail("expected a square, such as [4, -2]"),
    }
}

fn hazard(fields: &mut Fields<'_>) -> Option<Hazard> {
    let (at, radius) = (fields.need("at").and_then(square), fields.whole("radius", 0, 50));
    let damage = fields.need("damage").and_then(read_dice);
    Some(Hazard { at: at?, radius: radius.unwrap_or(1), damage: damage? })
}

impl Arena {
    /// Reads an encounter file.
    pub fn load_encounter(&self, path: &Path) -> Result<Encounter, Mistakes> {
        self.encounter(&Sources::load(path)?)
    }

    /// Reads an encounter from the text of its file.
    pub fn parse_encounter(&self, text: &str) -> Result<Encounter, Mistakes> {
        self.encounter(&Sources::from_files([("encounter.toml", text)])?)
    }

    /// The same encounter with each enemy's first class so many levels higher or lower. Numbers
    /// that the file states stay as they are.
    pub fn with_enemy_levels(&self, mut encounter: Encounter, levels: i8) -> Encounter {
        for enemy in encounter.entrants.iter_mut().filter(|e| e.side == Side::Enemies) {
            let mut build = enemy.sheet.build.clone();
            for (_, level) in build.classes.iter_mut().take(1) {
                *level = level.saturating_add_signed(levels).clamp(1, 40);
            }
            if let Some(sheet) = self.book.sheet(build) {
                enemy.sheet = sheet;
            }
        }
        encounter
    }

    fn encounter(&self, sources: &Sources) -> Result<Encounter, Mistakes> {
        let report = Report::default();
        let root = tree::parse(sources, 0, &report);
        report.result(sources)?;
        let mut fields = Read::new(&root, &report).fields();
        fields.text("about");
        let distance = fields.whole("distance", 1, 100).unwrap_or(12);
        let hazards = fields.list("hazard").into_iter();
        let mut encounter = Encounter {
            entrants: Vec::new(),
            hazards: hazards.filter_map(|read| hazard(&mut read.fields())).collect(),
            prepare: fields.flag("prepare"),
            rounds: fields.whole("rounds", 1, 1000).map_or(Encounter::ROUNDS, |n| n as u32),
        };
        for (key, side, x) in [
            ("hero", Side::Heroes, -distance / 2),
            ("enemy", Side::Enemies, distance - distance / 2),
            ("bystander", Side::Neither, 0),
        ] {
            let listed = fields.list(key);
            if listed.is_empty() && side != Side::Neither {
                report.error(fields.span(), format!("an encounter needs at least one [[{key}]]"));
            }
            for read in listed {
                self.enter(read, side, x, &mut encounter.entrants, &report);
            }
        }
        drop(fields);
        report.result(sources)?;
        Ok(encounter)
    }

    /// Adds the fighters of one table. Those given no square line up two apart, from the middle out,
    /// in as many ranks as they need.
    fn enter(&self, read: Read<'_>, side: Side, x: i32, all: &mut Vec<Entrant>, report: &Report) {
        let fields = &mut read.fields();
        let (name, build) = (fields.text("name"), self.book.build(fields, report));
        let count = fields.whole("count", 1, FIGHTERS as i32).unwrap_or(1);
        let at = if side == Side::Neither { fields.need("at") } else { fields.get("at") };
        let at = at.and_then(square);
        let alignment = fields.get("alignment").and_then(|a| a.choice("alignment", &ALIGNMENTS));
        let holds_back = fields.get("holds_back").and_then(|h| h.number(0.0, 1.0));
        let Some(sheet) = self.book.sheet(build) else { return };
        let class = self.book.classes().nth(sheet.build.classes[0].0.into());
        let name = name.or(class).unwrap_or_default();
        if all.len() + count as usize > FIGHTERS {
            return report.error(read.span(), format!("more than {FIGHTERS} fighters"));
        } else if name.len() > 200 {
            return report.error(read.span(), "this name is longer than 200 bytes");
        } else if at.is_some_and(|at| all.iter().any(|other| other.at == at)) {
            return report.error(read.span(), "someone is already standing on this square");
        }
        for n in 1..=count {
            let middle = at.unwrap_or(Square { x, y: 0 });
            let back = if middle.x < 0 { -2 } else { 2 };
            let mut ranks = (0..).map(|n| (n / RANK, n % RANK)).map(|(rank, k)| Square {
                x: middle.x + back * rank,
                y: middle.y + if k % 2 == 0 { k } else { -k - 1 },
            });
            let free = ranks.find(|square| all.iter().all(|other| other.at != *square));
            all.push(Entrant {
                name: if count == 1 { name.into() } else { format!("{name} {n}") },
                side,
                sheet: sheet.clone(),
                at: free.unwrap_or(middle),
                alignment: alignment.unwrap_or((0, 0)),
                holds_back: holds_back.unwrap_or(0.0) as f32,
            });
        }
    }
}
