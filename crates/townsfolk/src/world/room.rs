//! Memory that steps use again and again.
//!
//! A steady step allocates nothing, because buffers and boxes are kept for the next. A burst, such
//! as everyone starting at once, must not leave its room behind for good: every so often, whatever
//! is far larger than any recent step has needed is cut down. None of this affects a result.

use super::{Affairs, State};
use crate::Output;
use crate::decide::Intention;

/// Steps between one cutting down and the next.
const PERIOD: u32 = 32;
/// So few are not worth giving back.
const FEW: usize = 64;

/// The most that a buffer has held lately.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Peak(usize);

impl Peak {
    #[inline]
    pub fn note(&mut self, held: usize) {
        self.0 = self.0.max(held);
    }

    /// The room to cut down to, if there is much too much. Starts a new period.
    pub fn fitting(&mut self, room: usize) -> Option<usize> {
        let peak = std::mem::take(&mut self.0);
        (room > peak + peak / 2 + FEW).then_some(peak + peak / 8)
    }

    pub fn fit<T>(&mut self, buffer: &mut Vec<T>) {
        if let Some(room) = self.fitting(buffer.capacity()) {
            buffer.shrink_to(room);
        }
    }
}

/// Allocations that are not in use.
#[derive(Debug, Clone)]
pub(crate) struct Spares<T> {
    kept: Vec<T>,
    /// How many more have been taken than given since it was last at its fullest.
    out: usize,
    peak: Peak,
}

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self { kept: Vec::new(), out: 0, peak: Peak::default() }
    }
}

impl<T> Spares<T> {
    #[inline]
    pub fn take(&mut self) -> Option<T> {
        self.out += 1;
        self.peak.note(self.out);
        self.kept.pop()
    }

    #[inline]
    pub fn give(&mut self, spare: T) {
        self.out = self.out.saturating_sub(1);
        self.kept.push(spare);
    }

    pub fn fit(&mut self) {
        // Some are out at this moment, and will come back.
        let (out, peak) = (std::mem::take(&mut self.out), self.peak.0);
        if let Some(room) = self.peak.fitting(self.kept.len() + out) {
            self.kept.truncate(room.saturating_sub(out));
        }
        self.kept.shrink_to(2 * (self.kept.len() + peak) + FEW);
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Room {
    pub affairs: Spares<Box<Affairs>>,
    /// For minds with more than one intention.
    pub intentions: Spares<Vec<Intention>>,
    pub pending: Peak,
    pub witnesses: Peak,
    pub outbox: Peak,
    thinkers: Peak,
    steps: u32,
}

impl State {
    /// Ends a step, and hands its outputs to the host.
    #[inline]
    pub(super) fn end_step(&mut self, outputs: &mut Vec<Output>) {
        let room = &mut self.room;
        room.thinkers.note(self.schedule.thinkers.len());
        room.steps = (room.steps + 1) % PERIOD;
        self.outputs.hand_over(outputs, room.steps == 0);
        if room.steps == 0 {
            room.affairs.fit();
            room.intentions.fit();
            room.pending.fit(&mut self.pending);
            room.witnesses.fit(&mut self.witnesses);
            room.outbox.fit(&mut self.outbox);
            room.thinkers.fit(&mut self.schedule.thinkers);
            self.events.fit();
        }
    }
}
