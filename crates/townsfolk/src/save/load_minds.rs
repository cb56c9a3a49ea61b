//! Restores each character's goals, intentions and pauses.

use townsfolk_pack::limit::VARIABLES;
use townsfolk_pack::program::{Op, Subject, Type};

use super::load::{Loader, Read, require, time};
use super::load_names::Sort;
use super::snapshot::{self as saved, Name};
use crate::decide::{Cause, Intention, Pause, Stage};
use crate::id::NEVER;
use crate::world::{Events, Status};
use crate::{Output, Ticket};

impl Loader<'_> {
    pub fn mind(&mut self, who: u32, saved: saved::Character) -> Read {
        let program = self.program;
        let mut goals = self.world.view().archetype(who).goals.clone();
        for name in saved.goals.1 {
            let lacking = self.names.find_quietly(Sort::Goal, name)?;
            goals.retain(|&goal| Some(goal) != lacking);
        }
        for name in saved.goals.0 {
            goals.extend(self.names.find(Sort::Goal, name)?);
        }
        self.world.assign_plan(who, goals);
        let state = &mut self.world.state;
        for (position, faction) in program.factions.iter().filter(|(_, faction)| faction.telepathy)
        {
            let members = &state.telepaths[usize::from(position)];
            if program.facts[faction.fact].read(state.words(Subject::Character, who)) != 0
                && let Err(at) = members.binary_search(&who)
            {
                state.telepaths[usize::from(position)].insert(at, who);
            }
        }

        let mind = &mut state.character_mut(who).mind;
        (mind.serial, mind.turn) = (saved.clock.0, saved.clock.1);
        let running = |i: &&saved::Intention| matches!(i.stage, Stage::Acting | Stage::Waiting);
        let sound = saved.intentions.iter().filter(|i| i.incumbent).count() <= 1
            && saved
                .intentions
                .iter()
                .filter(running)
                .all(|i| i.incumbent && saved.status == Status::Active);
        require(sound, "a character is doing two things at once")?;
        require(saved.intentions.len() <= u16::MAX.into(), "a mind is overfull")?;
        let deadline = saved.clock.2.map(time).transpose()?.unwrap_or(NEVER);
        saved
            .intentions
            .iter()
            .try_for_each(|intention| self.intention(who, intention, deadline))?;
        // The pack may have changed their priorities.
        self.world
            .state
            .character_mut(who)
            .mind
            .intentions
            .sort_by_key(|i| std::cmp::Reverse(i.priority));
        saved.rests.into_iter().try_for_each(|rest| self.rest(who, rest))?;
        saved.social.into_iter().try_for_each(|social| self.social(who, social))?;
        self.world.state.tidy_affairs(who);
        Ok(())
    }

    /// The registers that a node needs, if the save has them all.
    fn variables(&mut self, node: u32, saved: &saved::Intention) -> Read<Option<[u32; VARIABLES]>> {
        require(saved.variables.len() <= 64, "an intention has too many names")?;
        let mut unused = smallvec::SmallVec::<[_; VARIABLES]>::from_slice(&saved.variables);
        let mut registers = [0; VARIABLES];
        for variable in self.program.origins[node as usize].variables.iter() {
            let is_it = |&(name, ty, _): &(Name, Name, u64)| {
                self.names.text(name).is_ok_and(|name| name == &*variable.name)
                    && self.names.text(ty).is_ok_and(|ty| ty == variable.ty.word())
            };
            let Some(found) = unused.iter().position(is_it) else { return Ok(None) };
            let (.., saved_bits) = unused.remove(found);
            let bits = self.bits(saved_bits, variable.ty)?;
            if variable.ty == Type::Event && bits == 0 && saved_bits != 0 {
                return Ok(None);
            }
            registers[usize::from(variable.register)] = bits;
        }
        Ok(Some(registers))
    }

    fn intention(&mut self, who: u32, saved: &saved::Intention, deadline: u64) -> Read {
        let (program, named) = (self.program, self.names.rule(saved.rule, true)?);
        let goals = &self.world.view().plan(who).all_goals;
        let id = named
            .filter(|&id| program.rules[id as usize].goal.is_none_or(|goal| goals.contains(&goal)));
        let mut restored = None;
        if let Some(id) = id {
            let rule = &program.rules[id as usize];
            let fits = |&node: &u32| match (saved.stage, &program.nodes[node as usize].op) {
                (Stage::Acting | Stage::Failed, op) => matches!(op, Op::Act { .. }),
                (Stage::Waiting, op) => matches!(op, Op::Wait(_)),
                _ => true,
            };
            let priority = if rule.goal.is_none() { saved.priority } else { rule.priority };
            if let Some(node) = self.names.step(id, saved.step)?.filter(fits)
                && let Some(mut variables) = self.variables(node, saved)?
            {
                let (held, live) = (
                    rule.event_registers.count_ones() as usize,
                    &program.origins[node as usize].variables,
                );
                for &(register, serial) in &saved.spent {
                    if (VARIABLES - held..VARIABLES).contains(&register.into())
                        && live.iter().all(|variable| variable.register != register)
                    {
                        variables[usize::from(register)] = self.find_event(serial);
                    }
                }
                let saved::Intention { stage, incumbent, left, .. } = *saved;
                restored = Some((
                    true,
                    Intention { variables, rule: id, node, left, priority, stage, incumbent },
                ));
            } else if !rule.is_standing()
                && let Some(variables) = self.variables(rule.entry, saved)?
            {
                restored =
                    Some((false, Intention { priority, ..Intention::new(id, rule, variables) }));
            }
        }

        let kept = restored.is_some_and(|(kept, _)| kept);
        // A standing rule starts over by itself.
        let restarts =
            restored.is_some() || id.is_some_and(|id| program.rules[id as usize].is_standing());
        match kept {
            true => self.changes.kept += 1,
            false if named.is_some() => self.names.lost(Sort::Strategy, saved.rule, restarts),
            false => {}
        }
        let state = &mut self.world.state;
        let mind = &mut state.characters[who as usize].mind;
        match saved.stage {
            Stage::Acting | Stage::Waiting if kept => mind.deadline = deadline,
            Stage::Acting => state.outputs.push(Output::Cancel(Ticket::new(who, mind.serial))),
            _ => {}
        }
        if let Some((_, intention)) = restored {
            intention.each_event(
                &program.rules[intention.rule as usize],
                &mut state.events,
                Events::hold,
            );
            mind.intentions.reserve_exact(1);
            mind.intentions.push(intention);
        }
        Ok(())
    }

    fn rest(&mut self, who: u32, (pause, rule, step, until, count, reason): saved::Rest) -> Read {
        require(
            reason.as_ref().is_none_or(|text| text.len() <= crate::limit::TEXT),
            "a reason is too long",
        )?;
        let id = match (pause, self.names.rule(rule, false)?) {
            (Pause::Heartbeat, _) => Some(0),
            (Pause::Node | Pause::Attempts, Some(rule)) => {
                self.names.step(rule, step)?.filter(|node| *node > 1)
            }
            (_, rule) => rule,
        };
        if let Some(id) = id {
            let rest = self.world.state.character_mut(who).mind.rest_mut(pause, id);
            (rest.until, rest.count) = (time(until)?, count);
            if reason.is_some() {
                self.world.state.note_setback(who, pause, id, reason.map(Cause::Host));
            }
        }
        Ok(())
    }
}
