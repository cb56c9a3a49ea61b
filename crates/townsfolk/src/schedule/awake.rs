//! A set of characters that is emptied in order, going on from where it last stopped.
//!
//! Two levels of bits, so that finding a few among a million is quick.

#[derive(Debug, Clone, Default)]
pub(crate) struct Awake {
    bits: Vec<u64>,
    /// Which words of `bits` are not zero.
    summary: Vec<u64>,
    len: usize,
    /// Where the next `take` starts.
    pub cursor: u32,
}

impl Awake {
    pub fn make_room(&mut self, characters: usize) {
        self.bits.resize(characters.div_ceil(64), 0);
        self.summary.resize(self.bits.len().div_ceil(64), 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, who: u32) -> bool {
        self.bits[who as usize / 64] >> (who % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, who: u32) {
        let (word, bit) = (who as usize / 64, 1 << (who % 64));
        self.len += usize::from(self.bits[word] & bit == 0);
        self.bits[word] |= bit;
        self.summary[word / 64] |= 1 << (word % 64);
    }

    pub fn remove(&mut self, who: u32) {
        self.len -= usize::from(self.contains(who));
        self.bits[who as usize / 64] &= !(1 << (who % 64));
    }

    /// Moves up to `limit` members to `out`.
    pub fn take(&mut self, limit: usize, out: &mut Vec<u32>) {
        let mut wanted = limit.min(self.len);
        self.len -= wanted;
        out.reserve_exact(wanted);
        let mut from = self.cursor as usize;
        while wanted > 0 {
            let (word, group) = (from / 64, from / 4096);
            let ahead = self.summary.get(group).map(|summary| summary >> (word % 64));
            match ahead {
                None => from = 0,
                Some(0) => from = (group + 1) * 4096,
                Some(ahead) if ahead & 1 == 0 => {
                    from = (word + ahead.trailing_zeros() as usize) * 64
                }
                Some(_) => {
                    let mut bits = self.bits[word] & (u64::MAX << (from % 64));
                    let before = bits;
                    while bits != 0 && wanted > 0 {
                        out.push(word as u32 * 64 + bits.trailing_zeros());
                        bits &= bits - 1;
                        wanted -= 1;
                    }
                    self.bits[word] &= !(before ^ bits);
                    if self.bits[word] == 0 {
                        self.summary[group] &= !(1 << (word % 64));
                    }
                    from = (word + 1) * 64;
                    self.cursor = out.last().map_or(0, |last| last + 1);
                }
            }
        }
        if self.len == 0 {
            self.cursor = 0;
        }
    }
}
