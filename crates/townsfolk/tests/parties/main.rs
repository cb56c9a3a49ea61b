//! Parties under a host that has nothing of d20 in it: the `fleet` pack, whose ships do exactly as
//! much harm as they have guns.

mod leader;
mod roles;
mod saves;
mod sea;
mod trust;
mod wrong_calls;
