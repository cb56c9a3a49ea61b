//! Builds a world from a snapshot, under a pack that may have changed.
//!
//! A name that the pack no longer has is a change, and is reported. A position that points nowhere
//! is damage, and is refused.

use townsfolk_pack::program::{Detail, Facts, Program, StockReason, Subject, Term, Type, number};

use super::changes::Changes;
use super::envelope::{SaveError, damaged, from_cbor, from_postcard};
use super::load_names::{Names, Sort};
use super::snapshot::{self as saved, Bits, Name, Snapshot};
use super::write::schedule_key;
use crate::quest::Errand;
use crate::world::{Held, Pending, Person, Stored, Thing};
use crate::{EventId, Output, Pack, PlaceId, QuestId, Time, World, limit};

/// No counter that goes up by ones gets this far, and none overflows from here.
const MOST: u64 = 1 << 62;

pub(super) type Read<T = ()> = Result<T, SaveError>;

pub(super) struct Loader<'a> {
    pub program: &'a Program,
    pub world: World,
    pub names: Names<'a>,
    /// For each saved emotion, its position now.
    pub emotions: Vec<Option<u16>>,
    pub changes: Changes,
    /// How many characters, places and items there are.
    pub counts: [usize; 3],
}

pub(super) fn require(holds: bool, otherwise: &str) -> Read {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// A time that arithmetic cannot overflow from.
pub(super) fn time(time: u64) -> Read<u64> {
    require(time <= 4 * Time::MAX.0, "a time is out of range").map(|()| time)
}

pub(super) fn restore(pack: &Pack, mut saved: Snapshot) -> Read<(World, Changes)> {
    let mut loader = Loader {
        program: pack.program(),
        world: World::new(pack, saved.seed),
        names: Names::new(pack.program(), saved.names),
        emotions: Vec::new(),
        changes: Changes::default(),
        counts: [saved.characters.len(), saved.places.len(), saved.items.len()],
    };
    let loose: saved::Loose = from_cbor(&saved.loose)?;
    let crate::Drops { perceptions, witnesses, intentions, speeches } = loose.drops;
    let counters = [saved.last_event, saved.tellings, perceptions, witnesses, intentions, speeches];
    require(
        saved.now <= Time::MAX.0
            && counters.iter().all(|&counter| counter < MOST)
            && saved.last_quest < u32::MAX - (1 << 28)
            && loader.counts.iter().all(|&count| count <= limit::IDS),
        "a counter is out of range",
    )?;
    loader.name(Subject::World, 0, loose.name)?;
    let state = &mut loader.world.state;
    state.characters.reserve_exact(saved.characters.len());
    (state.now, state.tellings, state.drops) = (saved.now, saved.tellings, loose.drops);
    (state.events.last_serial, state.quests.last) = (saved.last_event, saved.last_quest);
    state.schedule.budget = saved.budget.map(|budget| budget.max(1));
    state.outputs.extend(loose.outputs.into_iter().map(|output| match output {
        saved::Queued::Cancel(ticket) => Output::Cancel(ticket),
        saved::Queued::Say(line) => Output::Say(line),
        saved::Queued::Quest(quest) => Output::Quest(quest),
    }));
    for name in saved.emotions {
        let emotion = loader.names.find(Sort::Emotion, name)?;
        loader.emotions.push(emotion);
    }
    loader.places(saved.places)?;
    loader.characters(&mut saved.characters)?;
    loader.items(saved.items)?;
    loader.facts(saved.facts)?;
    saved.events.into_iter().try_for_each(|event| loader.event(event))?;
    saved.quests.into_iter().try_for_each(|errand| loader.errand(errand))?;
    (1..).zip(saved.characters).try_for_each(|(who, character)| loader.mind(who, character))?;
    saved.pending.into_iter().try_for_each(|pending| loader.pending(pending))?;
    loader.world.restore_parties(loose.parties).map_err(damaged)?;
    let schedule = saved.schedule.as_ref().filter(|(key, _)| *key == schedule_key(pack));
    loader.schedule(
        schedule.map(|(_, bytes)| from_postcard(bytes)).transpose()?.map(|read| read.0),
    )?;
    loader.catch_up();
    let Loader { world, names, mut changes, .. } = loader;
    changes.changed.extend(names.into_changes());
    Ok((world, changes))
}

impl Loader<'_> {
    pub fn position(&self, of: Subject, position: impl Into<u64>) -> Read<u32> {
        let position = position.into();
        require(
            position <= self.counts[of as usize] as u64,
            "it refers to something that it does not hold",
        )?;
        Ok(position as u32)
    }

    pub fn someone(&self, position: u32) -> Read<u32> {
        require(position != 0, "it refers to nobody where somebody is needed")?;
        self.position(Subject::Character, position)
    }

    /// 0 if the event's kind is gone.
    pub fn find_event(&self, serial: u64) -> u32 {
        self.world.state.events.find(EventId(serial)).unwrap_or(0)
    }

    pub fn bits(&mut self, bits: Bits, ty: Type) -> Read<u32> {
        match ty {
            Type::Flag => Ok((bits != 0).into()),
            Type::Number => Ok(number(f32::from_bits(bits as u32))),
            Type::Word => Ok(self.names.find(Sort::Word, bits as Name)?.unwrap_or(0).into()),
            Type::Character => self.position(Subject::Character, bits),
            Type::Place => self.position(Subject::Place, bits),
            Type::Item => self.position(Subject::Item, bits),
            Type::Event => Ok(self.find_event(bits)),
            Type::Quest => Ok(bits as u32),
        }
    }

    fn admit(&mut self, of: Subject, id: u64, position: usize, name: Option<Box<str>>) -> Read {
        let free = self.world.state.rosters[of as usize].find(id).is_none();
        require(free, "two things have one id")?;
        self.name(of, position, name)
    }

    fn name(&mut self, of: Subject, position: usize, name: Option<Box<str>>) -> Read {
        require(name.as_ref().is_none_or(|name| name.len() <= limit::TEXT), "a name is too long")?;
        self.world.state.names.extend(name.map(|name| ((of as u8, position as u32), name)));
        Ok(())
    }

    fn places(&mut self, places: Vec<saved::Place>) -> Read {
        for (n, place) in (1..).zip(places) {
            self.admit(Subject::Place, place.id, n, place.name)?;
            let kind = self.names.find(Sort::Place, place.kind)?;
            self.world.push_place(PlaceId(place.id), kind, place.region);
            require(place.exits.len() <= limit::SEARCHED, "a place has too many exits")?;
            for &exit in &place.exits {
                require(self.position(Subject::Place, exit)? != 0, "an exit leads nowhere")?;
            }
            let state = &mut self.world.state;
            (state.places[n].exits, state.places[n].crowd_events) =
                (place.exits.into(), place.crowd_events.min(1 << 30));
            state.eventful.extend((place.crowd_events > 0).then_some(n as u32));
        }
        Ok(())
    }

    fn characters(&mut self, characters: &mut [saved::Character]) -> Read {
        let mut seats = Vec::new();
        for (n, saved) in (1..).zip(characters) {
            self.admit(Subject::Character, saved.id, n, saved.name.take())?;
            let gender = self.bits(saved.gender.into(), Type::Word)? as u16;
            let person = Person {
                archetype: self.names.find(Sort::Archetype, saved.archetype)?.map_or(0, |a| a + 1),
                status: saved.status,
                flags: saved.flags,
                seat: self.world.state.region(saved.at.2),
                ..Person::default()
            };
            seats.push((saved.at.1, n as u32, self.position(Subject::Place, saved.at.0)?));
            let state = &mut self.world.state;
            state.rosters[Subject::Character as usize].add(saved.id);
            state.push_character(person);
            state.genders.set(n as u32, gender);
            state.schedule.attention.set(n as u32, saved.attention);
            state.push_facts(self.program, Subject::Character);
        }
        seats.sort_unstable();
        seats.into_iter().for_each(|(_, who, place)| self.world.state.seat(who, place));
        Ok(())
    }

    fn items(&mut self, items: Vec<Option<saved::Item>>) -> Read {
        let mut seats = Vec::new();
        self.world.state.items.reserve_exact(items.len());
        for (n, item) in (1..).zip(items) {
            let state = &mut self.world.state;
            state.items.push(Thing::VACANT);
            state.push_facts(self.program, Subject::Item);
            let Some(item) = item else {
                state.rosters[Subject::Item as usize].vacant.insert(n as u32);
                continue;
            };
            self.admit(Subject::Item, item.id, n, item.name)?;
            let kind = self.names.find(Sort::Item, item.kind)?.map_or(0, |kind| kind + 1);
            self.world.state.items[n] = Thing { id: item.id, kind, ..Thing::default() };
            self.world.state.rosters[Subject::Item as usize].add_at(item.id, n as u32);
            let held = match item.held {
                saved::Held::By(who) => Held::By(self.someone(who)?),
                saved::Held::In(0) | saved::Held::Nowhere => Held::Nowhere,
                saved::Held::In(place) => Held::In(self.position(Subject::Place, place)?),
                saved::Held::Destroyed => Held::Destroyed,
            };
            seats.push((item.seat, n as u32, held));
        }
        seats.sort_unstable_by_key(|&(seat, item, _)| (seat, item));
        seats.into_iter().for_each(|(_, item, held)| self.world.state.put_item(item, held));
        Ok(())
    }

    fn facts(&mut self, columns: Vec<saved::Fact>) -> Read {
        let (program, mut restored) = (self.program, vec![false; self.program.facts.len()]);
        for column in columns {
            let Some(position) = self.names.find(Sort::Fact, column.name)? else { continue };
            let fact = &program.facts[position];
            if (self.names.text(column.of)?, self.names.text(column.ty)?)
                != (fact.of.word(), fact.ty.word())
            {
                self.names.lost(Sort::Fact, column.name, true);
                continue;
            }
            let first = u32::from(fact.of != Subject::World);
            require(
                column.values.len() == self.counts.get(fact.of as usize).copied().unwrap_or(1),
                "a fact has the wrong length",
            )?;
            for (subject, value) in (first..).zip(column.values) {
                let bits = self.bits(value.into(), fact.ty)?;
                fact.write(self.world.state.words_mut(fact.of, subject), bits);
            }
            restored[usize::from(position)] = true;
        }
        if restored.contains(&false) {
            self.start_new_facts(&restored);
        }
        Ok(())
    }

    /// A fact that the pack has gained starts as it would for a newcomer of the same kind.
    fn start_new_facts(&mut self, restored: &[bool]) {
        let program = self.program;
        for of in [Subject::Character, Subject::Place, Subject::Item] {
            for n in 1..=self.counts[of as usize] {
                let state = &self.world.state;
                let (facts, region) = match of {
                    Subject::Character => (
                        state.characters[n]
                            .archetype
                            .checked_sub(1)
                            .map(|k| &program.archetypes[k].facts),
                        state.region_of(n as u32),
                    ),
                    Subject::Place => (
                        state.places[n].kind.checked_sub(1).map(|k| &program.places[k].facts),
                        state.places[n].region,
                    ),
                    _ => (state.items[n].kind.checked_sub(1).map(|k| &program.items[k].facts), 0),
                };
                let new: Facts = facts
                    .into_iter()
                    .flatten()
                    .filter(|(fact, _)| !restored[usize::from(*fact)])
                    .copied()
                    .collect();
                self.world.start_facts(of, n as u32, &new, region, &[]);
            }
        }
    }

    fn event(&mut self, event: saved::Event) -> Read {
        let Some(kind) = self.names.find(Sort::Event, event.kind)? else {
            return Ok(());
        };
        let (serial, (story, tier, retold)) = (event.serial, event.story);
        let fresh = (1..=self.world.state.events.last_serial).contains(&serial)
            && self.find_event(serial) == 0;
        require(fresh && tier < 4 && event.time <= self.world.state.now, "an event is malformed")?;
        let (time, inventor) = (event.time, self.position(Subject::Character, event.inventor)?);
        let mut stored = Stored { serial, story, time, inventor, kind, tier, ..Stored::default() };
        stored.set_retold(retold);
        stored.set_secret(event.secret);
        for (n, bits) in event.details.into_iter().enumerate() {
            stored.details[n] = self.bits(bits, Detail::ALL[n].1.ty())?;
        }
        self.world.state.events.insert(self.program, stored);
        Ok(())
    }

    /// A line that is gone gives way to the plainest of reasons.
    fn line(&mut self, name: Name) -> Read<u16> {
        let plain = self.world.view().stock(StockReason::Asked);
        Ok(self.names.find(Sort::Line, name)?.unwrap_or(plain))
    }

    fn errand(&mut self, saved: saved::Errand) -> Read {
        let live = matches!(saved.state, crate::QuestState::Offered | crate::QuestState::Accepted);
        let Some(kind) = self.names.find(Sort::Quest, saved.kind)? else {
            self.changes.lost_quests.extend(live.then_some(QuestId(saved.id.into())));
            return Ok(());
        };
        let (declared, line) = (&self.program.quests[kind], self.line(saved.line)?);
        let word = self.names.find_quietly(Sort::Word, saved.step)?.map(u32::from);
        let step = match declared.steps.iter().position(|step| Some(step.word) == word) {
            _ if saved.step == 0 => Some(declared.steps.len()),
            found => found,
        };
        if step.is_none() && live {
            self.names.lost(Sort::Quest, saved.kind, true);
        }
        let mut alike = (0..).zip(&declared.motives).filter(|(_, motive)| motive.line == line);
        let mut errand = Errand {
            kind,
            motive: saved.motive.and_then(|n| alike.nth(n.into())).map(|(n, _)| n),
            line,
            terms: Default::default(),
            state: saved.state,
            step: step.unwrap_or(0) as u8,
            count: step.map_or(0, |_| saved.count),
            proof: self.find_event(saved.proof),
            claimed: saved.claimed,
            passed_on: saved.passed_on,
            deadline: time(saved.deadline)?,
            due: time(saved.due)?,
            ending: saved
                .ending
                .map(|(line, event)| self.line(line).map(|line| (line, self.find_event(event))))
                .transpose()?,
        };
        for (n, bits) in saved.terms.into_iter().enumerate() {
            errand.terms[n] = self.bits(bits, Term::ALL[n].1.ty())?;
        }
        let (giver, taker) =
            (self.someone(errand[Term::Giver])?, self.someone(errand[Term::Taker])?);
        let state = &mut self.world.state;
        require(
            saved.id != 0
                && saved.id <= state.quests.last
                && state.quests.get(saved.id).is_none()
                && errand[Term::Parent] < saved.id
                && giver != taker,
            "a quest is malformed",
        )?;
        errand.events().into_iter().for_each(|event| state.events.hold(event));
        state.quests.insert(saved.id, errand);
        Ok(())
    }

    fn pending(&mut self, pending: saved::Pending) -> Read {
        let pending = match pending {
            saved::Pending::Death(who) => Pending::Death(self.someone(who)?),
            saved::Pending::ForgetItems => Pending::ForgetItems,
            saved::Pending::Event(serial, witnesses) => {
                let event @ 1.. = self.find_event(serial) else { return Ok(()) };
                witnesses.iter().try_for_each(|&who| self.someone(who).map(drop))?;
                self.world.state.events.hold(event);
                self.world.state.witnesses.extend(&witnesses);
                Pending::Event(event, witnesses.len() as u32)
            }
        };
        self.world.state.pending.push(pending);
        Ok(())
    }
}
