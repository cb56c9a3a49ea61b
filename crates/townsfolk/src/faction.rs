//! Factions. Membership is a flag; it brings the faction's goals, and perhaps its telepathy.

use townsfolk_pack::program::Subject;

use crate::World;
use crate::world::Sim;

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
    /// Has the first member who witnessed an event tell it to all the others, wherever they are.
    pub fn share_by_telepathy(&mut self, event: u32, witnesses: &[u32]) {
        let stored = &self.state.events[event];
        if self.program.events[stored.kind].importance == 0 || stored.secret {
            return;
        }
        for (position, faction) in
            self.program.factions.iter().filter(|(_, faction)| faction.telepathy)
        {
            let (fact, position) = (&self.program.facts[faction.fact], usize::from(position));
            let is_member =
                |&&who: &&u32| fact.read(self.state.words(Subject::Character, who)) != 0;
            let Some(&sender) = witnesses.iter().find(is_member) else { continue };
            self.bring_to_mind(sender, event);
            for n in 0..self.state.telepaths[position].len() {
                let member = self.state.telepaths[position][n];
                if self.state.is_active(member) && witnesses.binary_search(&member).is_err() {
                    self.receive(member, event, sender);
                }
            }
        }
    }
}
