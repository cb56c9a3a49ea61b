//! Memory that steps use again and again.
//!
//! A steady step allocates nothing, because buffers and boxes are kept for the next. A burst, such
//! as everyone starting at once, must not leave its room behind for good: every so often, whatever
//! is far larger than any recent step has needed is cut down. None of this affects a result.

use std::sync::Arc;

use super::{Affairs, State};
use crate::decide::Intention;
use crate::{Line, Output, Pack};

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
        (room > peak * 2 + FEW).then_some(peak + peak / 8)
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

    fn fit(&mut self) {
        self.out = 0;
        let peak = self.peak.0;
        if let Some(room) = self.peak.fitting(self.kept.len() + peak / 2) {
            self.kept.truncate(room);
        }
        self.kept.shrink_to(2 * (self.kept.len() + peak) + FEW);
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Room {
    pub affairs: Spares<Box<Affairs>>,
    /// For minds with more than one intention.
    pub intentions: Spares<Vec<Intention>>,
    pub lines: Spares<Box<Line>>,
    /// Handles on the pack from the last step's intents, for this step's to use again. Counting each
    /// down and up would be atomic, and a tenth of a decision. Empty between steps.
    pub handles: Vec<Arc<Pack>>,
    pub pending: Peak,
    pub witnesses: Peak,
    pub outbox: Peak,
    thinkers: Peak,
    outputs: Peak,
    steps: u32,
}

impl Room {
    /// Empties the host's buffer, and keeps what can be used again.
    #[inline]
    pub fn take_back(&mut self, outputs: &mut Vec<Output>, pack: &Arc<Pack>) {
        self.handles.shrink_to(outputs.capacity());
        self.handles.reserve_exact(outputs.len());
        for output in outputs.drain(..) {
            match output {
                Output::Start(intent) if Arc::ptr_eq(&intent.pack, pack) => {
                    self.handles.push(intent.pack)
                }
                Output::Say(line) => self.lines.give(line),
                _ => {}
            }
        }
    }
}

impl State {
    /// Ends a step.
    #[inline]
    pub(super) fn fit_room(&mut self) {
        let room = &mut self.room;
        room.handles.clear();
        room.thinkers.note(self.schedule.thinkers.len());
        room.outputs.note(self.outputs.len().max(self.schedule.thinkers.len()));
        room.steps = (room.steps + 1) % PERIOD;
        if room.steps == 0 {
            room.affairs.fit();
            room.intentions.fit();
            room.lines.fit();
            room.pending.fit(&mut self.pending);
            room.witnesses.fit(&mut self.witnesses);
            room.outbox.fit(&mut self.outbox);
            room.thinkers.fit(&mut self.schedule.thinkers);
            room.outputs.fit(&mut self.outputs);
            self.events.fit();
        }
    }
}
