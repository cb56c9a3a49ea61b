//! Restores what each character intends, remembers and feels.

use rustc_hash::FxHashMap;
use townsfolk_pack::name::fold;
use townsfolk_pack::program::{Op, Program, Subject, Type};

use super::changes::Fate;
use super::load::{Loader, Read, require, time};
use super::snapshot::{self as saved, Name};
use crate::believe::Thought;
use crate::decide::{Intention, Pause, Stage};
use crate::id::NEVER;
use crate::memory::{Memory, Percept, Social};
use crate::opinion::Held;
use crate::world::{Events, Sim, Status};
use crate::{Output, Ticket};

/// Every rule under its own name, and under each pairing of its goal's and its own earlier names.
pub(super) fn rules_by_name(program: &Program) -> FxHashMap<String, u32> {
    let mut rules = FxHashMap::default();
    for (id, rule) in (0..).zip(&program.rules) {
        let goal = rule.goal.map_or("order", |goal| program.goals.name(goal));
        for earlier in &rule.was {
            rules.entry(fold(&format!("{goal}.{earlier}")).into_owned()).or_insert(id);
        }
        rules.insert(fold(&rule.name).into_owned(), id);
    }
    rules
}

impl Loader<'_> {
    fn rule(&self, name: Name) -> Read<Option<u32>> {
        let (name, goals) = (self.text(name)?, &self.program.goals);
        let under_new_goal = || {
            let (goal, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
            self.rules.get(&*fold(&format!("{}{rest}", goals.name(goals.find(goal)?))))
        };
        Ok(self.rules.get(&*fold(name)).or_else(under_new_goal).copied())
    }

    fn step(&mut self, rule: u32, name: Name) -> Read<Option<u32>> {
        self.text(name)?;
        Ok(self.steps.find(self.program, rule, &self.names[name as usize]))
    }

    pub fn mind(&mut self, who: u32, saved: saved::Character) -> Read {
        let program = self.program;
        let mut goals = self.world.view().archetype(who).goals.clone();
        for name in saved.goals.1 {
            let lacking = program.goals.find(self.text(name)?);
            goals.retain(|&goal| Some(goal) != lacking);
        }
        for name in saved.goals.0 {
            goals.extend(self.find("goal", &program.goals, name)?);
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
        if let Some(social) = saved.social {
            let social = self.social(social)?;
            self.world.state.character_mut(who).social = Some(Box::new(social));
        }
        Ok(())
    }

    /// The registers that a node needs, if the save has them all.
    fn variables(&mut self, node: u32, saved: &saved::Intention) -> Read<Option<[u32; 8]>> {
        let (mut registers, mut unused) = ([0; 8], saved.variables.clone());
        for variable in self.program.origins[node as usize].variables.iter() {
            let is_it = |&(name, ty, _): &(Name, Name, u64)| {
                self.text(name).is_ok_and(|name| name == &*variable.name)
                    && self.text(ty) == Ok(variable.ty.word())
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
        let (program, goals) = (self.program, self.world.view().plan(who).all_goals.clone());
        let id = self
            .rule(saved.rule)?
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
            if let Some(node) = self.step(id, saved.step)?.filter(fits)
                && let Some(variables) = self.variables(node, saved)?
            {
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
            false => self.tally.note(
                "strategy",
                &self.names[saved.rule as usize],
                if restarts { Fate::Restarted } else { Fate::Dropped },
            ),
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
        let id = match (pause, self.rule(rule)?) {
            (Pause::Heartbeat, _) => Some(0),
            (Pause::Node | Pause::Attempts, Some(rule)) => {
                self.step(rule, step)?.filter(|node| *node > 1)
            }
            (_, rule) => rule,
        };
        if let Some(id) = id {
            let rest = self.world.state.character_mut(who).mind.rest_mut(pause, id);
            (rest.until, rest.count, rest.reason) = (time(until)?, count, reason);
        }
        Ok(())
    }

    /// Holds an event, unless its kind is gone.
    fn held(&mut self, serial: u64) -> Option<u32> {
        let event = self.find_event(serial);
        self.world.state.events.hold(event);
        (event != 0).then_some(event)
    }

    fn social(&mut self, saved: saved::Social) -> Read<Social> {
        let mut social = Social {
            forgotten: saved.forgotten,
            floor: saved.floor.filter(|f| f.is_finite()),
            ..Social::default()
        };
        for (serial, source, belief) in saved.percepts {
            require((0.0..=1.0).contains(&belief), "a belief is out of range")?;
            let source = self.position(Subject::Character, source)?;
            social.percepts.extend(self.held(serial).map(|event| Percept {
                event,
                source,
                belief,
            }));
        }
        social.memories.reserve_exact(saved.memories.len());
        for (serial, source, fades_at, weight, marks, actor, target) in saved.memories {
            let (source, moved) = (self.position(Subject::Character, source)?, [actor, target]);
            social.memories.extend(self.held(serial).map(|event| Memory {
                event,
                source,
                fades_at,
                weight,
                marks,
                moved,
            }));
        }
        let (before, now) = (self.emotions.len(), self.program.emotions.len());
        require(
            saved.feelings.len() as u64 == saved.opinions.len() as u64 * before as u64,
            "opinions and feelings do not match",
        )?;
        social.feelings = vec![0; saved.opinions.len() * now];
        social.opinions.reserve_exact(saved.opinions.len());
        for (n, (of, faded_to, tie, dead)) in saved.opinions.into_iter().enumerate() {
            social.opinions.push(Held {
                of: self.someone(of)?,
                faded_to,
                tie: self.bits(tie.into(), Type::Word)? as u16,
                dead,
            });
            for (emotion, &feeling) in self.emotions.iter().zip(&saved.feelings[n * before..]) {
                if let Some(emotion) = *emotion {
                    let least = (self.program.emotions[emotion].min * 100.0) as i16;
                    social.feelings[n * now + usize::from(emotion)] = feeling.clamp(least, 10_000);
                }
            }
        }
        social.offers = saved.offers.into_iter().filter_map(|serial| self.held(serial)).collect();
        social.quests = saved
            .quests
            .into_iter()
            .filter(|&id| self.world.state.quests.get(id).is_some())
            .collect();
        for (said, (line, wording)) in social.said.iter_mut().zip(saved.said) {
            *said = (
                self.program
                    .lines
                    .find(self.text(line)?)
                    .filter(|_| line != 0)
                    .map_or(0, |line| line + 1),
                wording,
            );
        }
        Ok(social)
    }
}

impl Sim<'_> {
    /// Starts again every action that was under way, since a host that has just loaded has none.
    pub(super) fn reissue_intents(&mut self) {
        for who in 1..self.state.characters.len() as u32 {
            let view = self.view();
            let mind = &view.state.character(who).mind;
            let Some(intention) = mind.intentions.iter().find(|i| i.stage == Stage::Acting) else {
                continue;
            };
            let node = &self.program.nodes[intention.node as usize];
            let Op::Act { verb, .. } = node.op else { continue };
            let (mut thought, mut arguments) =
                (Thought::new(who, mind.turn.into()), Default::default());
            thought.load(&intention.variables);
            view.arguments(&mut thought, node, &mut arguments);
            // Asking takes the next ticket, and this one must be the same as before.
            let serial = &mut self.state.character_mut(who).mind.serial;
            *serial = serial.wrapping_sub(1);
            self.ask(who, verb, &arguments[..self.program.verbs[verb].parameters.len()], true);
        }
    }
}
