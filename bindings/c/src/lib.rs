//! townsfolk as a C library. `include/townsfolk.h` is generated from these files.
//!
//! Every `unsafe` block here reads or writes through a caller's pointer, and rests on the rule at
//! the top of the header: it is null, or valid for the whole call.

mod batch;
mod call;
mod handle;
mod memory;
mod pack;
mod status;
mod world;
