//! Comings and goings under the standard pack. One operation is one NPC spawned, given its first
//! thought, and removed. They come and go a hundred to a step.
//!
//! `spawn-100k` is in a world of that many, in rooms of eight. `spawn-crowd` is in one place that
//! holds a thousand, all of whom may look again whenever someone comes or goes.

use std::ops::Range;

use anyhow::Result;
use townsfolk::{Character, CharacterId, Pack, Place, PlaceId, Time, World};

use crate::measure::{in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("spawn-100k", || compare((100_000, 8), (1000, 8), "a world of 1,000")),
    ("spawn-crowd", || compare((1000, 1000), (100, 100), "a crowd of 100")),
];

const AT_ONCE: u64 = 100;
const WAVES: u64 = 20;

struct Rooms {
    world: World,
    rooms: u64,
    spawned: u64,
}

impl Rooms {
    fn new(pack: &Pack, (npcs, room): (u64, u64)) -> Result<Self> {
        let mut rooms = Self { world: World::new(pack, 1), rooms: npcs / room, spawned: 0 };
        for id in 0..rooms.rooms {
            rooms.world.add_place(Place::new(PlaceId(id)).region(id as u32 / 8))?;
        }
        rooms.spawn(npcs)?;
        Ok(rooms)
    }

    fn step(&mut self) -> Result<()> {
        self.world.advance_to(Time(self.world.now().0 + 1))?;
        Ok(())
    }

    fn spawn(&mut self, count: u64) -> Result<Range<u64>> {
        let ids = self.spawned..self.spawned + count;
        for id in ids.clone() {
            let room = PlaceId(id * 7919 % self.rooms);
            self.world.spawn(Character::new(CharacterId(id)).archetype("townsperson").at(room))?;
        }
        self.spawned = ids.end;
        self.step().map(|()| ids)
    }

    fn churn(&mut self) -> Result<f64> {
        time((WAVES * AT_ONCE) as usize, || {
            for _ in 0..WAVES {
                self.spawn(AT_ONCE)?.try_for_each(|id| self.world.remove(CharacterId(id)))?;
                self.step()?;
            }
            Ok(())
        })
    }
}

/// Each world is so many NPCs, with so many to a room.
fn compare(large: (u64, u64), small: (u64, u64), baseline: &'static str) -> Result<Row> {
    let pack = Pack::builtin("standard")?;
    let (mut large, mut small) = (Rooms::new(&pack, large)?, Rooms::new(&pack, small)?);
    Ok(Row::against(baseline, in_turns(5, || Ok((large.churn()?, small.churn()?)))?))
}
