//! The bounds on a running world. Those on a pack are in `townsfolk_pack::limit`.

/// Characters or places that one world can ever have had, and items that it has at once.
pub const IDS: usize = 1 << 28;
/// Witnesses of all the events reported between two steps.
pub const PENDING_WITNESSES: usize = 1 << 24;
/// Bodies that a mind considers at once, and others that it meets on entering a place.
pub const NOTICED: usize = 32;
/// Items, places or exits that one search considers.
pub const SEARCHED: usize = 1024;
/// Members of collections that one decision considers in all.
pub const FUEL: u32 = 100_000;
/// Steps that take no time, in one go of one rule.
pub const INSTANT_STEPS: u32 = 20_000;
/// Triggered intentions that one mind holds, and as many orders.
pub const TRIGGERED: usize = 8;
/// Speeches that wait for one listener.
pub const SPEECHES: usize = 4;
/// Bystanders who may overhear one speech.
pub const EAVESDROPPERS: usize = 6;
/// In a place with more than this many present, only this many events a step reach them all; each
/// further event reaches this many.
pub const CROWD: usize = 64;
/// Members of a party.
pub const MEMBERS: usize = 1024;
/// Bytes in a name, or in the reason for a failure.
pub const TEXT: usize = 256;
/// Bytes in a save.
pub const SAVE_BYTES: u64 = 1 << 32;
