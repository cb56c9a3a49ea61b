//! Takes a snapshot. The result depends only on what the world holds, not on how it came to hold
//! it, so that its hash can be compared.

use rustc_hash::FxHashMap;
use townsfolk_pack::limit::VARIABLES;
use townsfolk_pack::name::Named;
use townsfolk_pack::program::{Detail, Subject, Term, Type};

use super::envelope::{to_cbor, to_postcard};
use super::snapshot::{self as saved, Bits, Name, Snapshot};
use super::steps::Steps;
use crate::decide::{Intention, Pause, Rest};
use crate::id::NEVER;
use crate::memory;
use crate::quest::Errand;
use crate::world::{Held, Pending, Person, Thing, View};
use crate::{Output, Pack};

/// What must be the same for a saved schedule to be used.
pub(super) fn schedule_key(pack: &Pack) -> u64 {
    // The word after the version names the schedule's layout and its topics.
    let engine = concat!(env!("CARGO_PKG_VERSION"), " ruled-out");
    xxhash_rust::xxh3::xxh3_64_with_seed(engine.as_bytes(), pack.fingerprint())
}

struct Writer<'a> {
    view: View<'a>,
    names: Vec<String>,
    positions: FxHashMap<String, Name>,
    steps: Steps,
    step_names: FxHashMap<(u32, u32), Name>,
    /// For a hash, to which the letter case of a pack's names makes no difference.
    lowers: bool,
}

pub(super) fn snapshot(view: View<'_>, scheduled: bool) -> Snapshot {
    let (state, program) = (view.state, view.program);
    let mut w = Writer {
        view,
        names: Vec::new(),
        positions: FxHashMap::default(),
        steps: Steps::default(),
        step_names: FxHashMap::default(),
        lowers: !scheduled,
    };
    w.name("");
    let given = |of: Subject, n: usize| state.names.get(&(of as u8, n as u32)).cloned();
    let places = state.places.iter().enumerate().skip(1).map(|(n, place)| saved::Place {
        id: place.id,
        kind: w.kind(&program.places, place.kind),
        name: given(Subject::Place, n),
        region: state.regions[place.region as usize].number,
        exits: place.exits.to_vec(),
        crowd_events: place.crowd_events,
    });
    let places = places.collect();
    let characters = (1..state.characters.len())
        .map(|n| w.character(n as u32, &state.characters[n], given(Subject::Character, n)));
    let characters = characters.collect();
    let vacant = &state.rosters[Subject::Item as usize].vacant;
    let mut item = |n: usize, item: &Thing| saved::Item {
        id: item.id,
        kind: w.kind(&program.items, item.kind),
        name: given(Subject::Item, n),
        held: match item.held {
            Held::By(who) => saved::Held::By(who),
            Held::In(place) => saved::Held::In(place),
            Held::Nowhere => saved::Held::Nowhere,
            Held::Destroyed => saved::Held::Destroyed,
        },
        seat: item.seat,
    };
    let items = state.items.iter().enumerate().skip(1);
    let items =
        items.map(|(n, thing)| (!vacant.contains(&(n as u32))).then(|| item(n, thing))).collect();
    let quests = state
        .quests
        .ids()
        .into_iter()
        .filter_map(|id| Some(w.errand(id, state.quests.get(id)?)))
        .collect();
    let mut witnesses = state.witnesses.iter().copied();
    let pending = state.pending.iter().filter_map(|pending| match *pending {
        Pending::Event(event, count) => {
            let own = witnesses.by_ref().take(count as usize).collect();
            Some(saved::Pending::Event(w.event(event), own))
        }
        Pending::Death(who) => Some(saved::Pending::Death(who)),
        Pending::ForgetItems => Some(saved::Pending::ForgetItems),
        Pending::Reissue => None,
    });
    let pending = pending.collect();
    Snapshot {
        seed: state.seed,
        now: state.now,
        emotions: program.emotions.names().map(|name| w.name(name)).collect(),
        places,
        characters,
        items,
        facts: (0..program.facts.len() as u16).map(|fact| w.fact(fact)).collect(),
        events: w.events(),
        last_event: state.events.last_serial,
        quests,
        last_quest: state.quests.last,
        pending,
        tellings: state.tellings,
        budget: state.schedule.budget,
        loose: loose(view).into(),
        schedule: scheduled.then(|| (schedule_key(&view.derived.pack), schedule(view).into())),
        names: w.names,
    }
}

fn loose(view: View<'_>) -> Vec<u8> {
    let (state, mut bytes) = (view.state, Vec::new());
    let outputs = state.outputs.iter().filter_map(|output| match output {
        // Only a step starts actions, and it hands them over at once.
        Output::Start(_) => None,
        Output::Cancel(ticket) => Some(saved::Queued::Cancel(*ticket)),
        Output::Say(line) => Some(saved::Queued::Say(line.clone())),
        Output::Quest(quest) => Some(saved::Queued::Quest(quest.clone())),
    });
    let loose = saved::Loose {
        name: state.names.get(&(Subject::World as u8, 0)).cloned(),
        parties: view.save_parties(),
        drops: state.drops,
        outputs: outputs.collect(),
    };
    to_cbor(&loose, &mut bytes);
    bytes
}

fn schedule(view: View<'_>) -> Vec<u8> {
    let (state, schedule) = (view.state, &view.state.schedule);
    let everyone = || 1..state.characters.len() as u32;
    let saved = saved::Schedule {
        watches: everyone().map(|who| state.character(who).mind.watch).collect(),
        ruled_out: everyone()
            .flat_map(|who| {
                &schedule.ruled_out.words(who)[..view.plan(who).standing.record_words()]
            })
            .copied()
            .collect(),
        timers: schedule
            .wheel
            .timers()
            .into_iter()
            .map(|(who, bucket)| (who, schedule.wheel.due(who), bucket as u16))
            .collect(),
        elapsed: schedule.wheel.elapsed,
        awake: [&schedule.awake, &schedule.urgent]
            .map(|set| (everyone().filter(|&who| set.contains(who)).collect(), set.cursor)),
        stirred: schedule
            .stirred
            .iter()
            .map(|&place| (place, state.places[place as usize].changed))
            .collect(),
        sweeps: schedule.sweeps.map(|sweep| (sweep.topics, sweep.place, sweep.left)),
        broadcast: schedule.broadcast,
        watched: schedule.watched,
    };
    let mut bytes = Vec::new();
    to_postcard(&saved, &mut bytes);
    bytes
}

impl Writer<'_> {
    fn name(&mut self, name: &str) -> Name {
        let lowered =
            (self.lowers && name.contains(char::is_uppercase)).then(|| name.to_lowercase());
        let name = lowered.as_deref().unwrap_or(name);
        self.positions.get(name).copied().unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.positions.insert(name.to_owned(), self.names.len() as Name - 1);
            self.names.len() as Name - 1
        })
    }

    /// The name at a position that is counted from 1.
    fn kind<T>(&mut self, table: &Named<T>, position: u16) -> Name {
        position.checked_sub(1).map_or(0, |position| self.name(table.name(position)))
    }

    fn word(&mut self, word: u32) -> Name {
        if word == 0 { 0 } else { self.name(self.view.program.words.name(word as u16)) }
    }

    fn event(&self, event: u32) -> u64 {
        self.view.state.events[event].serial
    }

    fn bits(&mut self, bits: u32, ty: Type) -> Bits {
        match ty {
            Type::Word => self.word(bits).into(),
            Type::Event => self.event(bits),
            _ => bits.into(),
        }
    }

    fn fact(&mut self, position: u16) -> saved::Fact {
        let (state, facts) = (self.view.state, &self.view.program.facts);
        let fact = &facts[position];
        let rows = state.facts[fact.of as usize].chunks(state.strides[fact.of as usize]);
        let rows = rows.skip(usize::from(fact.of != Subject::World));
        saved::Fact {
            values: rows.map(|words| self.bits(fact.read(words), fact.ty) as u32).collect(),
            name: self.name(facts.name(position)),
            of: self.name(fact.of.word()),
            ty: self.name(fact.ty.word()),
        }
    }

    fn character(&mut self, who: u32, person: &Person, name: Option<Box<str>>) -> saved::Character {
        let (view, mind) = (self.view, &person.mind);
        let (own, usual) = (&view.plan(who).goals, &view.archetype(who).goals);
        let mut lacking = |these: &[u16], those: &[u16]| {
            these
                .iter()
                .filter(|goal| !those.contains(goal))
                .map(|&goal| self.name(view.program.goals.name(goal)))
                .collect()
        };
        saved::Character {
            goals: (lacking(own, usual), lacking(usual, own)),
            id: view.state.id_of(who).0,
            archetype: self.kind(&view.program.archetypes, person.archetype),
            name,
            gender: self.word(view.state.genders.get(who).into()),
            status: person.status,
            flags: person.flags,
            at: (
                person.place,
                if person.place == 0 { 0 } else { person.seat },
                view.state.regions[view.state.region_of(who) as usize].number,
            ),
            attention: view.state.schedule.attention.get(who),
            clock: (mind.serial, mind.turn, (mind.deadline != NEVER).then_some(mind.deadline)),
            intentions: mind.intentions.iter().map(|intention| self.intention(intention)).collect(),
            rests: mind.rests.iter().map(|rest| self.rest(who, rest)).collect(),
            social: Some(self.social(who)).filter(|social| *social != saved::Social::default()),
        }
    }

    fn step(&mut self, rule: u32, node: u32) -> Name {
        if let Some(&name) = self.step_names.get(&(rule, node)) {
            return name;
        }
        let text = self.steps.name(self.view.program, rule, node).to_owned();
        let name = self.name(&text);
        self.step_names.insert((rule, node), name);
        name
    }

    fn intention(&mut self, intention: &Intention) -> saved::Intention {
        let program = self.view.program;
        let live = &program.origins[intention.node as usize].variables;
        let held = program.rules[intention.rule as usize].event_registers.count_ones() as usize;
        let spent = (VARIABLES - held..VARIABLES)
            .map(|register| (register as u8, self.event(intention.variables[register])))
            .filter(|&(register, serial)| {
                serial != 0 && live.iter().all(|v| v.register != register)
            })
            .collect();
        let variables = live.iter().map(|variable| {
            let value = self.bits(intention.variables[usize::from(variable.register)], variable.ty);
            (self.name(&variable.name), self.name(variable.ty.word()), value)
        });
        saved::Intention {
            variables: variables.collect(),
            spent,
            rule: self.name(&program.rules[intention.rule as usize].name),
            step: self.step(intention.rule, intention.node),
            stage: intention.stage,
            incumbent: intention.incumbent,
            priority: intention.priority,
            left: intention.left,
        }
    }

    fn rest(&mut self, who: u32, rest: &Rest) -> saved::Rest {
        let rules = &self.view.program.rules;
        let (rule, step) = match rest.pause() {
            Pause::Heartbeat => (0, 0),
            Pause::Every | Pause::Pace | Pause::Rule => {
                (self.name(&rules[rest.id() as usize].name), 0)
            }
            Pause::Node | Pause::Attempts => {
                let rule = rules.partition_point(|rule| rule.nodes.end <= rest.id());
                (self.name(&rules[rule].name), self.step(rule as u32, rest.id()))
            }
        };
        (
            rest.pause(),
            rule,
            step,
            rest.until,
            rest.count,
            (self.view.reason_for(who, rest))
                .map(|why| if self.lowers { why.to_lowercase().into() } else { why.into() }),
        )
    }

    fn social(&mut self, who: u32) -> saved::Social {
        let (lore, affairs) = (self.view.state.lore(who), self.view.state.affairs(who));
        let (memories, said) = (lore.memories().iter(), lore.said());
        saved::Social {
            percepts: affairs
                .percepts
                .iter()
                .map(|p| (self.event(p.event), p.source, p.belief))
                .collect(),
            memories: memories
                .map(|m| {
                    (
                        self.event(m.event),
                        m.source,
                        m.fades_at,
                        m.weight,
                        m.marks,
                        m.moved[0],
                        m.moved[1],
                    )
                })
                .collect(),
            opinions: (lore.known().iter().zip(lore.held()))
                .map(|(&of, held)| {
                    let tie = if held.is(memory::Held::TIED) { affairs.tie_with(of) } else { 0 };
                    (of, lore.era() + held.faded_to(), self.word(tie), held.is(memory::Held::DEAD))
                })
                .collect(),
            feelings: lore.feelings(self.view.program.emotions.len()).to_vec(),
            speeches: affairs.speeches.iter().map(|&speech| self.event(speech)).collect(),
            quests: affairs.quests.to_vec(),
            forgotten: [0, 1, 2, 3].map(|tier| lore.forgotten(tier)),
            floor: affairs.floor,
            said: [0, 1, 2, 3]
                .map(|n| (self.kind(&self.view.program.lines, said.lines[n]), said.wordings[n])),
        }
    }

    fn errand(&mut self, id: u32, errand: &Errand) -> saved::Errand {
        let program = self.view.program;
        let motives = &program.quests[errand.kind].motives;
        let alike = |n: u16| motives[..n.into()].iter().filter(|m| m.line == errand.line).count();
        saved::Errand {
            id,
            motive: errand.motive.map(|n| alike(n) as u16),
            kind: self.name(program.quests.name(errand.kind)),
            line: self.name(program.lines.name(errand.line)),
            terms: std::array::from_fn(|n| self.bits(errand.terms[n], Term::ALL[n].1.ty())),
            state: errand.state,
            step: self.word(
                program.quests[errand.kind]
                    .steps
                    .get(usize::from(errand.step))
                    .map_or(0, |step| step.word),
            ),
            count: errand.count,
            proof: self.event(errand.proof),
            claimed: errand.claimed,
            passed_on: errand.passed_on,
            deadline: errand.deadline,
            due: errand.due,
            ending: errand
                .ending
                .map(|(line, event)| (self.name(program.lines.name(line)), self.event(event))),
        }
    }

    /// Oldest first. Those that the next step will free are here too: the host may still name them.
    fn events(&mut self) -> Vec<saved::Event> {
        let View { state, program, .. } = self.view;
        let mut all: Vec<_> = state.events.iter().map(|(_, stored)| stored).collect();
        all.sort_unstable_by_key(|stored| stored.serial);
        let each = all.into_iter().map(|stored| saved::Event {
            serial: stored.serial,
            kind: self.name(program.events.name(stored.kind)),
            time: stored.time,
            details: std::array::from_fn(|n| self.bits(stored.details[n], Detail::ALL[n].1.ty())),
            story: (stored.story, stored.tier, stored.is_retold()),
            inventor: stored.inventor,
            secret: stored.is_secret(),
        });
        each.collect()
    }
}
