//! Whole runs of the village, checked through the JSON that outside scripts read.

mod month;
mod packs;
mod playing;
mod run;
mod station;
mod verbs;
