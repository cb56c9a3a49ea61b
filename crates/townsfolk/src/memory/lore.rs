//! A character's long-term memories and opinions, in one block.
//!
//! They are most of a character's bytes and are read together, so they share one allocation and one
//! header: the head, the memories, whom each opinion is of, how each is held, and their feelings.

use bytemuck::{Pod, Zeroable, cast_mut, cast_ref, cast_slice, cast_slice_mut};
use prefetch_index::prefetch_index;
use townsfolk_pack::program::Archetype;

use super::Memory;

const HEAD: usize = size_of::<Head>() / 4;
const MEMORY: usize = size_of::<Memory>() / 4;
/// The room that a list starts with, unless its capacity is less.
const FIRST_ROOM: usize = 16;

/// Empty for one who has met with nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lore(Box<[u32]>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    memories: u16,
    memory_room: u16,
    opinions: u32,
    opinion_room: u32,
    /// The hour from which its opinions count theirs: the start of an era.
    era: u32,
    said: Said,
    /// For each band of importance, the latest story that has been forgotten.
    forgotten: [[u32; 2]; 4],
}

/// The last few lines said, oldest first and counted from 1, each with its wording.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Said {
    pub lines: [u16; 4],
    pub wordings: [u8; 4],
}

/// An opinion, less its subject and its feelings.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Held(u16);

/// The hours that an opinion can count, which is nearly two years. All of one character's opinions
/// were last faded in the same era.
const ERA: u32 = 1 << 14;

impl Held {
    /// The other is believed dead.
    pub const DEAD: u16 = 1 << 15;
    /// It has a tie, so it is never crowded out and its good feelings do not fade.
    pub const TIED: u16 = 1 << 14;
    const HOURS: u16 = ERA as u16 - 1;

    /// The hour of its era up to which its feelings have been faded.
    #[inline]
    pub fn faded_to(self) -> u32 {
        (self.0 & Self::HOURS).into()
    }

    #[inline]
    pub fn is(self, mark: u16) -> bool {
        self.0 & mark != 0
    }

    pub fn mark(&mut self, mark: u16, on: bool) {
        self.0 = if on { self.0 | mark } else { self.0 & !mark };
    }
}

impl Head {
    /// Where the subjects, the [`Held`]s and the feelings begin.
    #[inline]
    fn starts(&self) -> [usize; 3] {
        let first = HEAD + usize::from(self.memory_room) * MEMORY;
        let room = self.opinion_room as usize;
        [first, first + room, first + room + room.div_ceil(2)]
    }
}

impl Lore {
    pub fn with_room(memories: u16, opinions: usize, emotions: usize) -> Self {
        let head = Head { memory_room: memories, opinion_room: opinions as u32, ..Head::zeroed() };
        let mut lore = Self(vec![0; head.starts()[2] + (opinions * emotions).div_ceil(2)].into());
        *lore.head_mut() = head;
        lore
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Has the processor start loading it, or its first part if it is large.
    #[inline]
    pub fn fetch(&self) {
        if !self.is_empty() {
            (0..9).for_each(|line| prefetch_index(&self.0, line * 16));
        }
    }

    #[inline]
    fn head(&self) -> &Head {
        cast_ref(self.0.first_chunk().unwrap_or(&[0; HEAD]))
    }

    #[inline]
    fn head_mut(&mut self) -> &mut Head {
        if self.0.len() < HEAD {
            self.0 = Box::new([0; HEAD]);
        }
        cast_mut(self.0.first_chunk_mut::<HEAD>().expect("it has just been given a head"))
    }

    #[inline]
    fn words(&self, start: usize, count: usize) -> &[u32] {
        self.0.get(start..start + count).unwrap_or_default()
    }

    #[inline]
    fn words_mut(&mut self, start: usize, count: usize) -> &mut [u32] {
        self.0.get_mut(start..start + count).unwrap_or_default()
    }

    /// Makes sure of room for one more memory, or one more opinion. Past its capacity, a list grows
    /// only by ties.
    #[cold]
    fn grow(&mut self, archetype: &Archetype, emotions: usize, adding_memory: bool) {
        let room = |room: usize, capacity: u16, adding: bool| {
            let usual = if adding { room * 2 } else { room }.max(FIRST_ROOM).min(capacity.into());
            if adding && usual <= room { room + room / 8 + 1 } else { usual.max(room) }
        };
        let head = *self.head();
        let memories = room(head.memory_room.into(), archetype.memories, adding_memory);
        let opinions = room(head.opinion_room as usize, archetype.opinions, !adding_memory);
        let mut grown = Self::with_room(memories.min(u16::MAX.into()) as u16, opinions, emotions);
        let Head { memory_room, opinion_room, .. } = *grown.head();
        *grown.head_mut() = Head { memory_room, opinion_room, ..head };
        grown.memories_mut().copy_from_slice(self.memories());
        grown.known_mut().copy_from_slice(self.known());
        grown.held_mut().copy_from_slice(self.held());
        grown.feelings_mut(emotions).copy_from_slice(self.feelings(emotions));
        *self = grown;
    }

    pub fn said(&self) -> Said {
        self.head().said
    }

    pub fn said_mut(&mut self) -> &mut Said {
        &mut self.head_mut().said
    }

    /// The latest story of a band of importance that has been forgotten.
    #[inline]
    pub fn forgotten(&self, tier: u8) -> u64 {
        bytemuck::cast(self.head().forgotten[usize::from(tier) % 4])
    }

    #[inline]
    pub fn mark_forgotten(&mut self, tier: u8, story: u64) {
        let latest = self.forgotten(tier).max(story);
        self.head_mut().forgotten[usize::from(tier) % 4] = bytemuck::cast(latest);
    }

    /// In the order that they were learned.
    #[inline]
    pub fn memories(&self) -> &[Memory] {
        cast_slice(self.words(HEAD, usize::from(self.head().memories) * MEMORY))
    }

    #[inline]
    pub fn memories_mut(&mut self) -> &mut [Memory] {
        cast_slice_mut(self.words_mut(HEAD, usize::from(self.head().memories) * MEMORY))
    }

    #[inline]
    pub fn push_memory(&mut self, memory: Memory, archetype: &Archetype, emotions: usize) {
        if self.head().memories == self.head().memory_room {
            self.grow(archetype, emotions, true);
        }
        let last = usize::from(self.head().memories);
        self.head_mut().memories += 1;
        self.memories_mut()[last] = memory;
    }

    #[inline]
    pub fn remove_memory(&mut self, n: usize) -> Memory {
        let memories = self.memories_mut();
        let removed = memories[n];
        memories.copy_within(n + 1.., n);
        self.head_mut().memories -= 1;
        removed
    }

    /// Whom each opinion is of.
    #[inline]
    pub fn known(&self) -> &[u32] {
        self.words(self.head().starts()[0], self.head().opinions as usize)
    }

    #[inline]
    fn known_mut(&mut self) -> &mut [u32] {
        self.words_mut(self.head().starts()[0], self.head().opinions as usize)
    }

    #[inline]
    pub fn opinion_of(&self, other: u32) -> Option<usize> {
        // Eight at a time and without a branch, since where it stands cannot be guessed.
        let (eights, rest) = self.known().as_chunks::<8>();
        for (n, eight) in eights.iter().enumerate() {
            let found =
                (0..8).fold(0_u32, |found, lane| found | u32::from(eight[lane] == other) << lane);
            if found != 0 {
                return Some(n * 8 + found.trailing_zeros() as usize);
            }
        }
        Some(eights.len() * 8 + rest.iter().position(|&of| of == other)?)
    }

    #[inline]
    pub fn held(&self) -> &[Held] {
        let count = self.head().opinions as usize;
        &cast_slice(self.words(self.head().starts()[1], count.div_ceil(2)))[..count]
    }

    #[inline]
    pub fn held_mut(&mut self) -> &mut [Held] {
        let count = self.head().opinions as usize;
        &mut cast_slice_mut(self.words_mut(self.head().starts()[1], count.div_ceil(2)))[..count]
    }

    /// The first hour of its opinions' era.
    #[inline]
    pub fn era(&self) -> u32 {
        self.head().era
    }

    /// The first hour of the era that an hour falls in.
    #[inline]
    pub fn era_of(hour: u32) -> u32 {
        hour - hour % ERA
    }

    /// Notes that an opinion's feelings are as at an hour. If that is in a new era, the same must be
    /// done for all the others.
    #[inline]
    pub fn mark_faded(&mut self, n: usize, hour: u32) {
        self.head_mut().era = Self::era_of(hour);
        let held = &mut self.held_mut()[n];
        held.0 = held.0 & !Held::HOURS | (hour % ERA) as u16;
    }

    /// For each opinion in turn, each emotion in hundredths.
    #[inline]
    pub fn feelings(&self, emotions: usize) -> &[i16] {
        let words = self.0.get(self.head().starts()[2]..).unwrap_or_default();
        &cast_slice(words)[..self.head().opinions as usize * emotions]
    }

    #[inline]
    pub fn feelings_mut(&mut self, emotions: usize) -> &mut [i16] {
        let (start, count) = (self.head().starts()[2], self.head().opinions as usize * emotions);
        &mut cast_slice_mut(self.0.get_mut(start..).unwrap_or_default())[..count]
    }

    /// Adds a place for an opinion, which [`begin_opinion`](Self::begin_opinion) must then fill.
    pub fn push_opinion(&mut self, archetype: &Archetype, emotions: usize) -> usize {
        if self.head().opinions == self.head().opinion_room {
            self.grow(archetype, emotions, false);
        }
        self.head_mut().opinions += 1;
        self.head().opinions as usize - 1
    }

    /// Makes the `n`th opinion a blank one of someone.
    #[inline]
    pub fn begin_opinion(&mut self, n: usize, of: u32, hour: u32, emotions: usize) {
        self.known_mut()[n] = of;
        self.held_mut()[n] = Held(0);
        self.mark_faded(n, hour);
        self.feelings_mut(emotions)[n * emotions..][..emotions].fill(0);
    }

    pub fn remove_opinion(&mut self, n: usize, emotions: usize) {
        self.known_mut().copy_within(n + 1.., n);
        self.held_mut().copy_within(n + 1.., n);
        self.feelings_mut(emotions).copy_within((n + 1) * emotions.., n * emotions);
        self.head_mut().opinions -= 1;
    }
}
