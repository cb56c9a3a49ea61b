//! What is waiting to be handed to the host.
//!
//! A step writes over the outputs of the last one, in the host's own buffer. So an intent keeps the
//! handle on the pack that is already there: counting it down and up would be atomic, and a tenth of
//! a decision.

use std::sync::Arc;

use super::room::{Peak, Spares};
use crate::{Intent, Line, Output, Pack, Ticket};

#[derive(Debug, Clone, Default)]
pub(crate) struct Outputs {
    /// Past `len` are old ones, during a step.
    buffer: Vec<Output>,
    len: usize,
    last_len: usize,
    peak: Peak,
    lines: Spares<Box<Line>>,
    /// Whether any line has gone out since they were last taken back.
    lent: bool,
}

impl std::ops::Deref for Outputs {
    type Target = [Output];

    fn deref(&self) -> &[Output] {
        &self.buffer[..self.len]
    }
}

impl Extend<Output> for Outputs {
    fn extend<I: IntoIterator<Item = Output>>(&mut self, outputs: I) {
        outputs.into_iter().for_each(|output| self.push(output));
    }
}

impl Outputs {
    #[inline]
    pub fn push(&mut self, output: Output) {
        match self.buffer.get_mut(self.len) {
            Some(old) => *old = output,
            None => {
                // Doubling would waste much of a large world's memory.
                if self.len == self.buffer.capacity() {
                    self.buffer.reserve_exact(self.len / 8 + 8);
                }
                self.buffer.push(output);
            }
        }
        self.len += 1;
    }

    /// Adds an intent, for the caller to fill in.
    #[inline(always)]
    pub fn start(&mut self, pack: &Arc<Pack>, fill: impl FnOnce(&mut Intent)) {
        if let Some(Output::Start(old)) = self.buffer.get_mut(self.len)
            && Arc::ptr_eq(&old.pack, pack)
        {
            fill(old);
            self.len += 1;
        } else {
            let mut intent = Intent::blank(pack.clone());
            fill(&mut intent);
            self.push(Output::Start(intent));
        }
    }

    #[inline]
    pub fn say(&mut self, line: Line) {
        let boxed = match self.lines.take() {
            Some(mut boxed) => {
                *boxed = line;
                boxed
            }
            None => Box::new(line),
        };
        self.lent = true;
        self.push(Output::Say(boxed));
    }

    /// Begins a step in the host's buffer. What its own calls have queued comes first.
    pub(super) fn borrow(&mut self, hosts: &mut Vec<Output>) {
        if std::mem::take(&mut self.lent) {
            for old in hosts.iter_mut().filter(|old| matches!(old, Output::Say(_))) {
                if let Output::Say(line) = std::mem::replace(old, Output::Cancel(Ticket(0))) {
                    self.lines.give(line);
                }
            }
        }
        hosts.reserve_exact(self.last_len.saturating_sub(hosts.len()));
        std::mem::swap(hosts, &mut self.buffer);
        self.len = 0;
        self.extend(hosts.drain(..));
    }

    pub(super) fn hand_over(&mut self, hosts: &mut Vec<Output>, fit: bool) {
        self.last_len = std::mem::take(&mut self.len);
        self.buffer.truncate(self.last_len);
        self.peak.note(self.last_len);
        if fit {
            self.peak.fit(&mut self.buffer);
            self.lines.fit();
            hosts.shrink_to(self.buffer.capacity());
        }
        std::mem::swap(hosts, &mut self.buffer);
    }
}
