//! `town-100` to `town-1m`: the standard pack in towns of 64, under a host with no pathfinding.
//!
//! The host steps once a game second, finishes every action after ten, and reports one notable
//! event a minute in each town. One operation is one NPC-second, the host's share included. The
//! bytes are everything: the world, and the host's tickets and buffer of outputs.

use anyhow::{Result, ensure};
use townsfolk::{Character, CharacterId, Event, Output, Pack, Place, PlaceId, Ticket, Time, World};

use crate::measure::{bytes_of, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("town-100", || compare(128)),
    ("town-1k", || compare(1_024)),
    ("town-10k", || compare(USUAL)),
    ("town-100k", || compare(102_400)),
    ("town-1m", || compare(1_000_000)),
];

const USUAL: u64 = 10_240;

pub const TOWN: u64 = 64;
const ROOM: u64 = 8;
const ACTION_SECONDS: usize = 10;
const TALK_SECONDS: u64 = 30;
const NOTABLE: [&str; 4] = ["steal", "snoop", "seize", "heal"];

pub struct Towns {
    pub world: World,
    npcs: u64,
    second: u64,
    pub outputs: Vec<Output>,
    /// Tickets, by the second in which they end.
    ending: [Vec<Ticket>; ACTION_SECONDS],
    actions: u64,
    tales: u64,
}

impl Towns {
    pub fn new(npcs: u64) -> Result<Self> {
        let world = World::new(&Pack::parse(include_str!("town.toml"))?, 1);
        let (outputs, ending) = Default::default();
        let mut towns =
            Self { world, npcs, second: 8 * 3600, outputs, ending, actions: 0, tales: 0 };
        towns.world.advance_to(Time::seconds(towns.second))?;
        for room in 0..npcs / ROOM {
            towns.world.add_place(
                Place::new(PlaceId(room)).kind("workshop").region((room * ROOM / TOWN) as u32),
            )?;
        }
        for id in 0..npcs {
            let (who, room) = (CharacterId(id), PlaceId(id / ROOM));
            towns.world.spawn(Character::new(who).archetype("townsperson").at(room))?;
            towns.world.set_facts(who, [("home", room), ("workplace", room)])?;
            towns.world.set_goal(who, "gossip", false)?;
        }
        // A town's worth of history, seen by all, fills every memory and opinion.
        for round in 0..20 {
            for town in 0..npcs / TOWN {
                towns.happen(town, round, true)?;
            }
            towns.step()?;
        }
        // Each takes up gossip in a second of its own, as in a game that has run for a while.
        for second in 0..TALK_SECONDS {
            for id in (0..npcs).filter(|id| id * 7 % TALK_SECONDS == second) {
                towns.world.set_goal(CharacterId(id), "gossip", true)?;
            }
            towns.step()?;
        }
        (0..40).try_for_each(|_| towns.step())?;
        Ok(towns)
    }

    pub fn happen(&mut self, town: u64, n: u64, seen_by_all: bool) -> Result<()> {
        let someone = |k: u64| CharacterId(town * TOWN + k % TOWN);
        let event = Event::new(NOTABLE[(n % 4) as usize], someone(n * 11))
            .target(someone(n * 11 + 1 + n % 62));
        let witnesses = if seen_by_all { TOWN } else { ROOM };
        // Witnesses are spread through the town's rooms, so that each has someone to tell.
        self.world
            .report(event.seen_by((0..witnesses).map(|k| someone(n + k * (TOWN / witnesses)))))?;
        Ok(())
    }

    pub fn step(&mut self) -> Result<()> {
        self.second += 1;
        for town in (self.second % 60..self.npcs / TOWN).step_by(60) {
            self.happen(town, self.second / 60, false)?;
        }
        let slot = self.second as usize % ACTION_SECONDS;
        self.actions += self.world.finish_all(&self.ending[slot]) as u64;
        self.ending[slot].clear();
        self.world.advance_into(Time::seconds(self.second), &mut self.outputs)?;
        for output in &self.outputs {
            match output {
                // Each NPC has its own second in ten, so that they do not all act at once.
                Output::Start(intent) => {
                    self.ending[intent.who.0 as usize % ACTION_SECONDS].push(intent.ticket)
                }
                Output::Say(line) => self.tales += u64::from(&*line.speech.kind == "gossip"),
                Output::Cancel(_) | Output::Quest(_) => {}
            }
        }
        Ok(())
    }
}

/// Nanoseconds per NPC-second, and bytes per NPC.
fn measure(npcs: u64) -> Result<(f64, f64)> {
    let (mut towns, seconds) =
        (Towns::new(npcs)?, (3_000_000 / npcs).clamp(60, 1_800).next_multiple_of(60));
    (towns.actions, towns.tales) = (0, 0);
    let ns = time((npcs * seconds) as usize, || (0..seconds).try_for_each(|_| towns.step()))?;
    let gap = |count: u64| (npcs * seconds) as f64 / count as f64;
    let (action, tale) = (gap(towns.actions), gap(towns.tales));
    ensure!(
        action < 11.0 && tale < 36.0,
        "too little work: an action every {action:.1} s, a tale every {tale:.1} s"
    );
    let pack = towns.world.pack().clone();
    let bytes = bytes_of(towns) / npcs as f64;
    drop(pack);
    Ok((ns, bytes))
}

fn compare(npcs: u64) -> Result<Row> {
    let (ns, bytes) = measure(npcs)?;
    let (baseline, baseline_ns) = match npcs != USUAL {
        true => ("town-10k", measure(USUAL)?.0),
        false => ("a million NPCs in real time on a quarter of a core", 250.0),
    };
    Ok(Row { ns, baseline, baseline_ns, bytes_per_npc: Some(bytes) })
}
