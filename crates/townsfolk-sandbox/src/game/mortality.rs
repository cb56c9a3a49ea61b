//! Deaths, burials, and the newcomers who keep a village from dying out.

use townsfolk::{Character, CharacterId, OwnedValue, Status, Value};
use townsfolk_pack::program::Subject;

use super::{Game, Notice, Result};

impl Game {
    /// Kills a character outright, as a script might. Nobody learns of it from this.
    pub fn kill(&mut self, who: CharacterId) -> Result {
        self.kill_at(who, self.world.now().0)
    }

    /// Brings a dead player back, at the first place of the village where they died.
    pub fn revive(&mut self, who: CharacterId) -> Result {
        let (body, pack) = (self.body(who)?, self.world.pack().clone());
        self.world.revive(who)?;
        self.set_due(body, None);
        self.lasting.bodies[body].died = None;
        let (facts, town) = (&pack.program().facts, self.lasting.bodies[body].town as usize);
        if let Some(health) = facts.find("health") {
            self.world.set_fact(who, "health", f32::from_bits(facts[health].default))?;
        }
        self.present[town].insert(body);
        self.enlist(who)?;
        self.lasting.towns[town]
            .places
            .first()
            .copied()
            .map_or(Ok(()), |place| self.put(body, place))
    }

    pub(super) fn kill_at(&mut self, who: CharacterId, now: u64) -> Result {
        let body = self.body(who)?;
        self.world.kill(who)?;
        self.stop(body)?;
        self.present[self.lasting.bodies[body].town as usize].remove(&body);
        self.lasting.bodies[body].died = Some(now);
        self.set_due(body, Some(now + self.settings.burial.max(1)));
        Ok(())
    }

    pub(super) fn attend_the_dead(&mut self, body: usize, died: u64, now: u64) -> Result {
        let who = self.lasting.bodies[body].id;
        if self.world.status(who) != Some(Status::Dead) {
            return Ok(());
        }
        if let Some(place) = self.world.place_of(who)? {
            let belongings: Vec<_> = self.world.items_of(who)?.collect();
            for item in belongings {
                self.world.move_item(item, place)?;
            }
        }
        self.world.set_place(who, None)?;
        self.enlist(who)?;
        self.lasting.bodies[body].tile = None;
        match self
            .settings
            .newcomers
            .filter(|_| self.world.goals(who).is_ok_and(|mut goals| goals.next().is_some()))
        {
            Some(after) if died + after > now => self.set_due(body, Some(died + after)),
            Some(_) => self.replace(body)?,
            None => {}
        }
        Ok(())
    }

    /// Somebody new takes up the dead one's home, trade and temper, but none of their history.
    fn replace(&mut self, dead: usize) -> Result {
        let (old, id, pack) =
            (self.lasting.bodies[dead].id, CharacterId(self.fresh_id()), self.world.pack().clone());
        let (program, town) = (pack.program(), self.lasting.bodies[dead].town);
        let neighbours: Vec<_> = self.present[town as usize]
            .iter()
            .map(|&b| self.world.name_of(self.lasting.bodies[b].id).into_owned())
            .collect();
        let name = self.make_name(old, |name| neighbours.iter().any(|other| other == name));
        let role = self.lasting.bodies[dead].key.split('+').next().unwrap_or_default().to_owned();
        let member = program
            .cast
            .find(&role)
            .or_else(|| program.cast.find(role.rsplit_once('-')?.0))
            .map(|m| &program.cast[m]);
        let mut character = Character::new(id).name(&name);
        let mut given: Vec<&(u16, u32)> = Vec::new();
        if let Some(member) = member {
            character = member
                .goals
                .iter()
                .fold(character, |character, &goal| character.goal(program.goals.name(goal)));
            if let Some(archetype) = member.archetype {
                character = character.archetype(program.archetypes.name(archetype));
                given.extend(&program.archetypes[archetype].facts);
            }
            if member.gender != 0 {
                character = character.gender(program.words.name(member.gender as u16));
            }
            given.extend(&member.facts);
        }
        self.world.spawn(character)?;
        // What the pack gave the first in this role: their places as the dead one had them, and the rest afresh.
        for &(fact, bits) in
            given.into_iter().filter(|(fact, _)| program.facts[*fact].of == Subject::Character)
        {
            let name = program.facts.name(fact);
            let value = match self.world.fact(old, name)? {
                Value::Number(_) => OwnedValue::Number(f32::from_bits(bits)),
                other => other.into(),
            };
            self.world.set_fact(id, name, &value)?;
        }
        self.add_body(id, format!("{role}+{}", id.0), false, town, self.gate_of(town))?;
        self.enlist(id)?;
        self.notice(|_| Some(Notice::Newcomer(id, old)));
        Ok(())
    }
}
