//! The most that a pack may hold. A pack may be a stranger's mod, so each of these is checked
//! before the work that it bounds.

/// Bytes in all the files of a pack and of those it builds on.
pub const PACK_BYTES: u64 = 64 << 20;
/// Files and folders in one pack.
pub const PACK_FILES: usize = 10_000;
/// Packs that one pack builds on, directly or not.
pub const PACKS: usize = 64;
/// Declarations of one sort, such as facts or verbs.
pub const NAMES: usize = 60_000;
/// Emotions in a pack.
pub const EMOTIONS: usize = 32;
/// Depth of an expression, with its formulas written out.
pub const EXPRESSION_DEPTH: usize = 96;
/// Parts of all expressions, with formulas and routines written out.
pub const EXPRESSION_PARTS: usize = 4_000_000;
/// Depth of options and routines within one another.
pub const PLAN_DEPTH: usize = 256;
/// Steps in all plans, with routines written out.
pub const PLAN_STEPS: usize = 1_000_000;
/// Names that one strategy remembers at once.
pub const VARIABLES: usize = 8;
/// Those, and the names that one expression uses in passing.
pub const REGISTERS: usize = 32;
/// Arguments of a verb.
pub const VERB_ARGUMENTS: usize = 4;
/// The longest duration, in milliseconds: a thousand years.
pub const DURATION: u64 = 1000 * 365 * 86_400_000;
/// Mistakes reported at once.
pub const MISTAKES: usize = 200;
