//! A recording as something to play and rewind. A save is a recording of no calls.

use std::sync::Arc;

use townsfolk::{ChronicleEntry, Input, Time, World};

use crate::reel::Run;

#[derive(Clone)]
pub(crate) struct Replay {
    world: World,
    inputs: Arc<[Input]>,
    next: usize,
    pub end: Time,
}

/// The time that a call moves the clock to, unless it was refused for being out of range.
fn destination(input: &Input) -> Option<Time> {
    match input {
        Input::AdvanceTo { now } if *now <= Time::MAX => Some(*now),
        _ => None,
    }
}

impl Replay {
    pub fn new(mut world: World, inputs: Vec<Input>) -> Self {
        world.keep_chronicle(true);
        let end = inputs.iter().filter_map(destination).fold(world.now(), Time::max);
        Self { world, inputs: inputs.into(), next: 0, end }
    }
}

impl Run for Replay {
    fn world(&self) -> &World {
        &self.world
    }

    fn kind(&self) -> &'static str {
        if self.inputs.is_empty() { "save" } else { "recording" }
    }

    fn end(&self) -> Time {
        self.end
    }

    fn step(&mut self, limit: Time) -> Result<bool, String> {
        let next = self.inputs.get(self.next).filter(|input| destination(input) <= Some(limit));
        let Some(input) = next else { return Ok(false) };
        // A call that was refused then is refused again.
        drop(self.world.apply(input));
        self.next += 1;
        Ok(true)
    }

    fn take_records(&mut self) -> Vec<ChronicleEntry> {
        self.world.take_chronicle()
    }
}
