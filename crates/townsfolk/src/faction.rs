//! Factions. Membership is a flag; it brings the faction's goals, and perhaps its telepathy.

use townsfolk_pack::program::Subject;

use crate::World;
use crate::memory::Held;
use crate::world::{Sim, State};

impl World {
    pub(crate) fn membership_changed(&mut self, who: u32, faction: u16, member: bool) {
        let view = self.view();
        let (goals, telepathy) =
            (view.plan(who).goals.clone(), view.program.factions[faction].telepathy);
        let members = &mut self.state.telepaths[usize::from(faction)];
        match (members.binary_search(&who), member && telepathy) {
            (Err(at), true) => members.insert(at, who),
            (Ok(at), false) => drop(members.remove(at)),
            _ => {}
        }
        self.replan(who, goals);
    }
}

impl Sim<'_> {
    /// Has members who witnessed an event tell it to the others, wherever they are.
    pub fn share_by_telepathy(&mut self, event: u32, witnesses: &[u32]) {
        let stored = &self.state.events[event];
        if self.program.events[stored.kind].importance == 0 || stored.is_secret() {
            return;
        }
        for (position, faction) in
            self.program.factions.iter().filter(|(_, faction)| faction.telepathy)
        {
            let fact = &self.program.facts[faction.fact];
            let is_member =
                |state: &State, who| fact.read(state.words(Subject::Character, who)) != 0;
            let members = witnesses.iter().copied().filter(|&who| is_member(self.state, who));
            // Where no tie is needed, the first tells everyone.
            let senders: Vec<_> =
                members.take(if faction.needs_tie { usize::MAX } else { 1 }).collect();
            for (n, sender) in senders.into_iter().enumerate() {
                let mut told: Vec<_> = match faction.needs_tie {
                    true => {
                        let lore = self.state.lore(sender);
                        let opinions = lore.known().iter().zip(lore.held());
                        let tied = opinions.filter(|(_, held)| held.is(Held::TIED)).map(|o| *o.0);
                        tied.filter(|&who| is_member(self.state, who)).collect()
                    }
                    false => self.state.telepaths[usize::from(position)].clone(),
                };
                told.retain(|who| {
                    self.state.is_active(*who) && witnesses.binary_search(who).is_err()
                });
                if n == 0 || !told.is_empty() {
                    self.bring_to_mind(sender, event);
                }
                for member in told {
                    self.receive(member, event, sender);
                }
            }
        }
    }
}
