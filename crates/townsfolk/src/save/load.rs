//! Builds a world from a snapshot, under a pack that may have changed.
//!
//! A name that the pack no longer has is a change, and is reported. A position that points nowhere
//! is damage, and is refused.

use rustc_hash::FxHashMap;
use townsfolk_pack::name::{Named, fold};
use townsfolk_pack::program::{Detail, Facts, Program, Subject, Term, Type, number};

use super::changes::{Changes, Fate, Tally};
use super::envelope::{SaveError, damaged};
use super::snapshot::{self as saved, Bits, Name, Snapshot};
use super::steps::Steps;
use super::write::schedule_key;
use crate::quest::Errand;
use crate::schedule::{Sweep, Wheel};
use crate::world::{Held, Pending, Person, Status, Stored};
use crate::{EventId, ItemId, Output, Pack, PlaceId, QuestId, Time, World, limit};

pub(super) type Read<T = ()> = Result<T, SaveError>;

pub(super) struct Loader<'a> {
    pub program: &'a Program,
    pub world: World,
    pub names: Vec<String>,
    pub steps: Steps,
    /// Rules by folded name, under their old names too.
    pub rules: FxHashMap<String, u32>,
    /// For each saved emotion, its position now.
    pub emotions: Vec<Option<u16>>,
    pub tally: Tally,
    pub changes: Changes,
    /// How many characters, places and items there are.
    counts: [usize; 3],
}

pub(super) fn require(holds: bool, otherwise: &str) -> Read {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// A time that arithmetic cannot overflow from.
pub(super) fn time(time: u64) -> Read<u64> {
    require(time <= 2 * Time::MAX.0, "a time is out of range").map(|()| time)
}

pub(super) fn restore(pack: &Pack, saved: Snapshot) -> Read<(World, Changes)> {
    let mut loader = Loader {
        program: pack.program(),
        world: World::new(pack, saved.seed),
        names: saved.names,
        steps: Steps::default(),
        rules: super::load_minds::rules_by_name(pack.program()),
        emotions: Vec::new(),
        tally: Tally::default(),
        changes: Changes::default(),
        counts: [saved.characters.len(), saved.places.len(), saved.items.len()],
    };
    require(
        saved.now <= Time::MAX.0 && saved.last_event < 1 << 62 && saved.tellings < 1 << 62,
        "a counter is out of range",
    )?;
    let state = &mut loader.world.state;
    (state.now, state.tellings, state.drops) = (saved.now, saved.tellings, saved.drops);
    (state.events.last_serial, state.quests.last) = (saved.last_event, saved.last_quest);
    state.schedule.budget = saved.budget.map(|budget| budget.max(1));
    state.outputs.extend(saved.outputs.into_iter().map(|output| match output {
        saved::Queued::Cancel(ticket) => Output::Cancel(ticket),
        saved::Queued::Say(line) => Output::Say(line),
        saved::Queued::Quest(quest) => Output::Quest(quest),
    }));
    for name in saved.emotions {
        let emotion = loader.find("emotion", &pack.program().emotions, name)?;
        loader.emotions.push(emotion);
    }
    loader.places(saved.places)?;
    loader.characters(&saved.characters)?;
    loader.items(saved.items)?;
    loader.facts(saved.facts)?;
    saved.events.into_iter().try_for_each(|event| loader.event(event))?;
    saved.quests.into_iter().try_for_each(|errand| loader.errand(errand))?;
    (1..).zip(saved.characters).try_for_each(|(who, character)| loader.mind(who, character))?;
    saved.pending.into_iter().try_for_each(|pending| loader.pending(pending))?;
    loader.world.restore_parties(saved.parties).map_err(damaged)?;
    loader.schedule(saved.schedule.filter(|schedule| schedule.key == schedule_key(pack)))?;
    loader.world.state.events.sweep();
    Ok((loader.world, Changes { changed: loader.tally.into_list(), ..loader.changes }))
}

impl Loader<'_> {
    pub fn text(&self, name: Name) -> Read<&str> {
        self.names
            .get(name as usize)
            .map(String::as_str)
            .ok_or_else(|| damaged("it refers to a name that it does not list"))
    }

    /// The position that a name has now. `None` for no name, or for one that is gone.
    pub fn find<T>(
        &mut self,
        sort: &'static str,
        table: &Named<T>,
        name: Name,
    ) -> Read<Option<u16>> {
        self.text(name)?;
        let text = &self.names[name as usize];
        let found = table.find(text).filter(|_| name != 0);
        match found.map(|position| table.name(position)) {
            None if name != 0 => self.tally.note(sort, text, Fate::Dropped),
            Some(now) if now != text && fold(now) != fold(text) => {
                self.tally.note(sort, text, Fate::Renamed(now.into()))
            }
            _ => {}
        }
        Ok(found)
    }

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
        let program = self.program;
        match ty {
            Type::Flag => Ok((bits != 0).into()),
            Type::Number => Ok(number(f32::from_bits(bits as u32))),
            Type::Word => {
                // The name of a kind of thing is a word too, and follows its renaming.
                let text = self.text(bits as Name)?;
                let kinds = || {
                    (program.items.find(text).map(|n| program.items[n].word))
                        .or(program.places.find(text).map(|n| program.places[n].word))
                        .or(program.events.find(text).map(|n| program.events[n].word))
                };
                match program.words.find(text).map(u32::from).or_else(kinds) {
                    Some(word) => Ok(word),
                    None => self.find("word", &program.words, bits as Name).map(|_| 0),
                }
            }
            Type::Character => self.position(Subject::Character, bits),
            Type::Place => self.position(Subject::Place, bits),
            Type::Item => self.position(Subject::Item, bits),
            Type::Event => Ok(self.find_event(bits)),
            Type::Quest => Ok(bits as u32),
        }
    }

    fn admit(&mut self, of: Subject, id: u64, position: usize, name: Option<Box<str>>) -> Read {
        let state = &mut self.world.state;
        require(state.rosters[of as usize].check_free("", id).is_ok(), "two things have one id")?;
        require(name.as_ref().is_none_or(|name| name.len() <= limit::TEXT), "a name is too long")?;
        state.names.extend(name.map(|name| ((of as u8, position as u32), name)));
        Ok(())
    }

    fn places(&mut self, places: Vec<saved::Place>) -> Read {
        for (n, place) in (1..).zip(places) {
            self.admit(Subject::Place, place.id, n, place.name)?;
            let kind = self.find("place", &self.program.places, place.kind)?;
            self.world.push_place(PlaceId(place.id), kind, place.region);
            for &exit in &place.exits {
                require(self.position(Subject::Place, exit)? != 0, "an exit leads nowhere")?;
            }
            let state = &mut self.world.state;
            (state.places[n].exits, state.places[n].crowd_events) =
                (place.exits, place.crowd_events.min(1 << 30));
            state.eventful.extend((place.crowd_events > 0).then_some(n as u32));
        }
        Ok(())
    }

    fn characters(&mut self, characters: &[saved::Character]) -> Read {
        let mut seats = Vec::new();
        for (n, saved) in (1..).zip(characters) {
            self.admit(Subject::Character, saved.id, n, saved.name.clone())?;
            let person = Person {
                id: saved.id,
                archetype: self
                    .find("archetype", &self.program.archetypes, saved.archetype)?
                    .map_or(0, |a| a + 1),
                gender: self.bits(saved.gender.into(), Type::Word)? as u16,
                status: saved.status,
                flags: saved.flags,
                attention: saved.attention,
                region: self.world.state.region(saved.at.2),
                ..Person::default()
            };
            seats.push((saved.at.1, n as u32, self.position(Subject::Place, saved.at.0)?));
            let state = &mut self.world.state;
            state.rosters[Subject::Character as usize].add(saved.id);
            state.push_character(person);
            state.push_facts(self.program, Subject::Character);
        }
        seats.sort_unstable();
        seats.into_iter().for_each(|(_, who, place)| self.world.state.seat(who, place));
        Ok(())
    }

    fn items(&mut self, items: Vec<saved::Item>) -> Read {
        let mut seats = Vec::new();
        for (n, item) in (1..).zip(items) {
            self.admit(Subject::Item, item.id, n, item.name)?;
            let kind =
                self.find("item", &self.program.items, item.kind)?.map_or(0, |kind| kind + 1);
            let held = match item.held {
                saved::Held::By(who) => Held::By(self.someone(who)?),
                saved::Held::In(0) | saved::Held::Nowhere => Held::Nowhere,
                saved::Held::In(place) => Held::In(self.position(Subject::Place, place)?),
                saved::Held::Destroyed => Held::Destroyed,
            };
            seats.push((item.seat, self.world.push_item(ItemId(item.id), kind), held));
        }
        seats.sort_unstable_by_key(|&(seat, item, _)| (seat, item));
        seats.into_iter().for_each(|(_, item, held)| self.world.state.put_item(item, held));
        Ok(())
    }

    fn facts(&mut self, columns: Vec<saved::Fact>) -> Read {
        let (program, mut restored) = (self.program, vec![false; self.program.facts.len()]);
        for column in columns {
            let Some(position) = self.find("fact", &program.facts, column.name)? else { continue };
            let fact = &program.facts[position];
            if (self.text(column.of)?, self.text(column.ty)?) != (fact.of.word(), fact.ty.word()) {
                self.tally.note("fact", program.facts.name(position), Fate::Restarted);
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
                        state.characters[n].region,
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
        let Some(kind) = self.find("event", &self.program.events, event.kind)? else {
            return Ok(());
        };
        let (serial, (story, tier, retold)) = (event.serial, event.story);
        let fresh = (1..=self.world.state.events.last_serial).contains(&serial)
            && self.find_event(serial) == 0;
        require(fresh && tier < 4, "an event is malformed")?;
        let (time, inventor) =
            (time(event.time)?, self.position(Subject::Character, event.inventor)?);
        let mut stored = Stored {
            serial,
            story,
            time,
            inventor,
            kind,
            tier,
            retold,
            secret: event.secret,
            ..Stored::default()
        };
        for (n, bits) in event.details.into_iter().enumerate() {
            stored.details[n] = self.bits(bits, Detail::ALL[n].1.ty())?;
        }
        self.world.state.events.insert(stored);
        Ok(())
    }

    /// A line that is gone gives way to the plainest of reasons.
    fn line(&mut self, name: Name) -> Read<u16> {
        let plain = self.world.view().stock(townsfolk_pack::program::StockReason::Asked);
        Ok(self.find("line", &self.program.lines, name)?.unwrap_or(plain))
    }

    fn errand(&mut self, saved: saved::Errand) -> Read {
        let live = matches!(saved.state, crate::QuestState::Offered | crate::QuestState::Accepted);
        let Some(kind) = self.find("quest", &self.program.quests, saved.kind)? else {
            self.changes.lost_quests.extend(live.then_some(QuestId(saved.id.into())));
            return Ok(());
        };
        let (declared, line) = (&self.program.quests[kind], self.line(saved.line)?);
        let word = self.program.words.find(self.text(saved.step)?).map(u32::from);
        let step = match declared.steps.iter().position(|step| Some(step.word) == word) {
            _ if saved.step == 0 => Some(declared.steps.len()),
            found => found,
        };
        if step.is_none() && live {
            self.tally.note("quest", self.program.quests.name(kind), Fate::Restarted);
        }
        let mut errand = Errand {
            kind,
            motive: declared
                .motives
                .iter()
                .position(|motive| motive.line == line)
                .map(|n| n as u16),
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

    fn schedule(&mut self, saved: Option<saved::Schedule>) -> Read {
        let everyone = 1..=self.counts[0] as u32;
        let state = &mut self.world.state;
        // Building the world has woken some of it.
        for who in everyone.clone() {
            state.schedule.wheel.cancel(who);
            state.schedule.awake.remove(who);
            state.schedule.urgent.remove(who);
        }
        let Some(saved) = saved else {
            state.schedule.wheel.elapsed = state.now;
            everyone
                .filter(|&who| state.is_active(who))
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|who| state.wake(who));
            return Ok(());
        };
        require(
            saved.watches.len() == self.counts[0] && saved.elapsed <= state.now,
            "its schedule is malformed",
        )?;
        for (who, watch) in everyone.clone().zip(saved.watches) {
            let person = state.character_mut(who);
            person.mind.watch = if person.status == Status::Active { watch } else { 0 };
        }
        let schedule = &mut state.schedule;
        (schedule.wheel.elapsed, schedule.broadcast, schedule.watched) =
            (saved.elapsed, saved.broadcast, saved.watched);
        require(
            saved.sweeps.iter().all(|sweep| sweep.1 as usize <= self.counts[1]),
            "its schedule is malformed",
        )?;
        schedule.sweeps = saved.sweeps.map(|(topics, place, left)| Sweep { topics, place, left });
        for (who, due, bucket) in saved.timers {
            let free = everyone.contains(&who) && schedule.wheel.due(who) == crate::id::NEVER;
            // The top level's slots past the first stand for times that cannot be reached.
            require(free && usize::from(bucket) <= Wheel::BUCKETS - 64, "a timer is malformed")?;
            schedule.wheel.link(who, time(due)?, bucket.into());
        }
        for (set, (members, cursor)) in
            [&mut schedule.awake, &mut schedule.urgent].into_iter().zip(saved.awake)
        {
            require(
                members.iter().all(|who| everyone.contains(who)) && cursor <= everyone.end() + 1,
                "its schedule is malformed",
            )?;
            members.into_iter().for_each(|who| set.insert(who));
            set.cursor = cursor;
        }
        for (place, topics) in saved.stirred {
            require((1..=self.counts[1]).contains(&(place as usize)), "its schedule is malformed")?;
            state.places[place as usize].changed = topics;
            state.schedule.stirred.push(place);
        }
        Ok(())
    }
}
