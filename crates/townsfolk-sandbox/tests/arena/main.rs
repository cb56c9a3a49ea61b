//! Fights under the d20 rules, with the minds of the `arena` pack.

mod alignment;
mod encounters;
mod experiment;
mod paper;
mod rules;
mod scenarios;
mod stage;
mod trust;
