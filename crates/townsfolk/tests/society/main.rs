//! Memory, opinion, gossip and quests, on the standard pack and through the public API.

mod gossip;
mod networks;
mod opinions;
mod quests;
mod speech;
mod stage;
