//! What a decision can depend on, as bits. Facts share bits, which at worst wakes someone in vain.

/// Where the thinker is, and who and what is there.
pub(crate) const COMPANY: u64 = 1;
pub(crate) const CARRIED: u64 = 1 << 1;
pub(crate) const OPINION: u64 = 1 << 2;
pub(crate) const MEMORY: u64 = 1 << 3;
pub(crate) const PERCEPT: u64 = 1 << 4;
pub(crate) const SPEECH: u64 = 1 << 5;
pub(crate) const QUEST: u64 = 1 << 6;
/// The count of the thinker's decisions, on which its rolls depend.
pub(crate) const TURN: u64 = 1 << 7;
/// Places and exits.
pub(crate) const GEOGRAPHY: u64 = 1 << 8;
/// Who is protected, who is a player, and what is secret.
pub(crate) const STORY: u64 = 1 << 9;
/// The thinker's own place, and no more.
pub(crate) const PLACE: u64 = 1 << 10;
/// How often its listeners have known a tale already.
pub(crate) const STALE: u64 = 1 << 11;
/// The thinker's party: its members, roles and orders.
pub(crate) const PARTY: u64 = 1 << 12;
/// Something that changes without notice, such as a quest between two other people.
pub(crate) const UNWATCHED: u64 = 1 << 13;
/// The end of a rule's `every`. Nothing reads this: it marks the rules that have one.
pub(crate) const PERIOD: u64 = 1 << 14;

/// One of the thinker's own facts.
#[inline]
pub(crate) fn own(fact: u16) -> u64 {
    1 << (16 + fact % 16)
}

/// A fact of something in the thinker's place.
#[inline]
pub(crate) fn near(fact: u16) -> u64 {
    1 << (32 + fact % 16)
}

/// A fact of something elsewhere, or of the world.
#[inline]
pub(crate) fn far(fact: u16) -> u64 {
    1 << (48 + fact % 16)
}
