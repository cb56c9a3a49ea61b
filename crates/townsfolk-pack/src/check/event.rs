//! Events, speech, appraisals and the rules of gossip.

use super::Compiler;
use super::declare::hours;
use crate::name::fold;
use crate::program::{Appraisal, Detail, Expr, Meaning, Occasion, Reach, Speech, Type};
use crate::read::{Fields, Read};
use crate::source::Span;
use crate::tree::Entry;

impl Compiler<'_> {
    pub(super) fn events(&mut self) {
        for section in ["event", "speech"] {
            for (position, entry, mut fields) in self.declared(section, &self.program.events) {
                self.event(position, entry, &mut fields);
                if section == "speech" {
                    let speech = self.speech(position, entry, &mut fields);
                    self.program.events[position].felt = true;
                    self.program.events[position].speech = Some(speech);
                }
            }
        }
        for read in self.root_key("appraisal").into_iter().flat_map(Read::list) {
            self.appraisal(&mut read.fields());
        }
        for (entry, read) in self.section("keyword") {
            let phrases =
                read.list().filter_map(Read::text).map(|phrase| fold(phrase).into_owned());
            let keyword = (self.word(&entry.key, entry.span), phrases.collect());
            self.program.keywords.push(keyword);
        }
    }

    fn event(&mut self, position: u16, entry: &Entry, fields: &mut Fields<'_>) {
        let importance = fields.whole("importance", 0, 100).unwrap_or(0) as u8;
        let occasion = fields.get("raised_on");
        if let Some(read) = occasion
            && let Some(occasion) = read.choice("occasion", Occasion::ALL)
            && self.program.occasions[occasion as usize].replace(position).is_some()
        {
            self.report.error(read.span(), "another event is already raised on this occasion");
        }
        let line = fields.text("line").map_or_else(|| format!("event-{}", entry.key), Into::into);
        let line = self.line(&line, entry.span, importance > 0);
        let garbled = [Detail::Actor, Detail::Target, Detail::Amount].map(|d| (d.word(), d));
        let garbles = fields.list("garbles").into_iter();
        let grows_into =
            fields.get("grows_into").and_then(|r| r.name_in("event", &self.program.events));

        let event = &mut self.program.events[position];
        event.garbles = garbles.filter_map(|read| read.choice("detail", &garbled)).collect();
        (event.span, event.importance, event.line) = (entry.span, importance, line);
        event.grows_into = grows_into;
        // By default, a day for every five points of importance.
        event.lasts = fields.duration("lasts").map_or(u32::from(importance) * 24 / 5, hours).max(1);
        event.felt = fields.flag("felt");
        event.fatal = fields.flag("fatal");
        event.urgent = fields.flag("urgent");
        event.refutes = fields.flag("refutes");
        event.every = fields.duration("every").unwrap_or(6000).max(1);
    }

    fn speech(&mut self, position: u16, entry: &Entry, fields: &mut Fields<'_>) -> Speech {
        let means = fields.get("means").and_then(|read| read.choice("meaning", Meaning::ALL));
        let reach = fields.get("heard_by").and_then(|read| read.choice("choice", Reach::ALL));
        // When the host speaks for someone, it is face to face if the pack has a way to be.
        if let Some(means) = means
            && let chosen = &mut self.program.meanings[means as usize]
            && chosen.is_none_or(|kind| {
                let earlier = self.program.events[kind].speech.as_ref();
                earlier.is_some_and(|speech| speech.reach != Reach::Listener)
            })
        {
            *chosen = Some(position);
        }
        let silent = fields.flag("silent");
        self.scope = Default::default();
        self.name_event(true, entry.span);
        let overheard = fields.get("overheard").map(|read| self.value_of(read, Type::Flag));
        let mut lines = Vec::new();
        for read in fields.list("variant") {
            let mut variant = read.fields();
            variant.text("name");
            let when = self.condition(variant.need("when"));
            if let Some(line) = self.line_key(&mut variant, "line") {
                lines.push((when, line));
            }
        }
        let plain = fields.text("says").map_or_else(|| format!("say-{}", entry.key), Into::into);
        lines.push((Default::default(), self.line(&plain, entry.span, !silent)));
        Speech { means, reach: reach.unwrap_or(Reach::Listener), silent, overheard, lines }
    }

    fn appraisal(&mut self, fields: &mut Fields<'_>) {
        fields.text("name");
        fields.need("on");
        let on = self.names_in(fields, "on", "event", &self.program.events);
        self.name_event_and("teller", fields.span());
        let when = self.condition(fields.get("when"));
        let toward = match fields.get("toward") {
            Some(read) => self.value_of(read, Type::Character),
            None => self.scope.find("actor").map_or(Expr::Const(0), |actor| actor.expr.clone()),
        };
        let mut feel = Vec::new();
        for (entry, read) in fields.need("feel").into_iter().flat_map(Read::entries) {
            let emotion =
                self.report.find(entry.span, "emotion", &entry.key, &self.program.emotions);
            let amount = self.value_of(read, Type::Number);
            feel.extend(emotion.map(|emotion| (emotion, amount)));
        }
        let up_to = fields.get("up_to").and_then(|read| read.number(0.0, 100.0)).map(|n| n as f32);
        let appraisal = Appraisal { when, toward, feel, up_to };
        for kind in on {
            self.program.events[kind].appraisals.push(appraisal.clone());
        }
    }

    pub(super) fn gossip(&mut self) {
        self.program.gossip.stale_after = 2;
        let Some(mut fields) = self.root_key("gossip").map(Read::fields) else { return };
        let mut formula = |key, other| {
            let read = fields.get(key)?;
            self.name_event_and(other, read.span());
            self.scope.within_judgement = true;
            Some(self.value_of(read, Type::Number))
        };
        let formulas = (
            formula("interest", "listener"),
            formula("belief", "teller"),
            formula("garble", "listener"),
        );
        let gossip = &mut self.program.gossip;
        (gossip.interest, gossip.belief, gossip.garble) = formulas;
        gossip.stale_after = fields.whole("stale_after", 0, 7).unwrap_or(2) as u8;
    }

    fn name_event_and(&mut self, other: &str, span: Span) {
        self.scope = Default::default();
        self.name_event(true, span);
        self.local(other, Type::Character, span);
    }
}
