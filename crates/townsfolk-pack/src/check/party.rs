//! Capabilities, roles and the rest of what a party needs.

use super::Compiler;
use super::declare::add;
use super::expr::{Text, Typed};
use crate::program::{Capability, Expr, Function, Known, Role, Subject, Type};
use crate::read::{Fields, Read};
use crate::source::Span;
use crate::syntax::{Argument, Form};

pub(super) const WHO: (&str, Type) = ("who", Type::Character);

impl<'a> Compiler<'a> {
    pub(super) fn declare_party(&mut self) {
        for (entry, _) in self.section("capability") {
            let capability = Capability { word: 0, value: Expr::Const(0), consulted: false };
            self.program.party.capabilities.add(&entry.key, capability);
        }
        for (entry, _) in self.section("role") {
            add(self.report, &mut self.program.party.roles, entry, Role::default());
        }
        for (entry, _) in self.section("tactic") {
            add(self.report, &mut self.program.party.tactics, entry, super::tactic::BLANK);
        }
    }

    pub(super) fn party(&mut self) {
        for (entry, read) in self.section("capability") {
            let Some(position) = self.program.party.capabilities.find(&entry.key) else { continue };
            if self.declares("formula", &entry.key) {
                self.report.error(entry.span, format!("`{}` is already a formula", entry.key));
            }
            if self.program.facts.find(&entry.key).is_some() {
                self.report.error(entry.span, format!("`{}` is already a fact", entry.key));
            }
            let value = self.with_parameters(&[], read, Type::Number);
            let word = self.word(&entry.key, entry.span);
            let capability = &mut self.program.party.capabilities[position];
            (capability.word, capability.value) = (word, value);
        }
        for (position, entry, mut fields) in self.declared("role", &self.program.party.roles) {
            let word = self.word(&entry.key, entry.span);
            self.program.party.roles[position] = self.role(word, &mut fields);
        }
        self.tactics();
        let Some(mut fields) = self.root_key("party").map(Read::fields) else { return };
        let claim = [("truth", Type::Number), ("capability", Type::Word)];
        self.program.party.claims = self.optional(&mut fields, "claims", &claim, Type::Number);
        self.program.party.announces = self.speech_key(&mut fields, "announces");
        self.program.party.position = self.position(&mut fields);
    }

    fn role(&mut self, word: u32, fields: &mut Fields<'a>) -> Role {
        let mut bound = |key| Some(fields.get(key)?.number(-1e30, 1e30)? as f32);
        let (at_least, below) = (bound("at_least"), bound("below"));
        let score = self.optional(fields, "score", &[WHO], Type::Number);
        if score.is_none() && at_least.or(below).is_some() {
            self.report.error(fields.span(), "`at_least` and `below` need a `score` to compare");
        }
        Role {
            word,
            holders: fields.whole("holders", 1, 1000).map(|holders| holders as u32),
            when: self.optional(fields, "when", &[WHO], Type::Flag),
            margin: fields.get("margin").and_then(|m| m.number(0.0, 0.9)).unwrap_or(0.1) as f32,
            score,
            at_least,
            below,
        }
    }

    fn position(&mut self, fields: &mut Fields<'a>) -> Vec<u16> {
        let coordinate = |(n, read): (usize, Read<'_>)| {
            let position = read.name_in("fact", &self.program.facts)?;
            let fact = &self.program.facts[position];
            match (fact.of, fact.ty, fact.known) {
                _ if n >= 2 => read.fail("a position has at most two coordinates"),
                (_, _, Known::Own) => {
                    read.fail("others must see a position: give the fact `known = \"sight\"`")
                }
                (Subject::Character, Type::Number, _) => Some(position),
                _ => read.fail("a coordinate must be a number that each character has"),
            }
        };
        fields.list("position").into_iter().enumerate().filter_map(coordinate).collect()
    }

    pub(super) fn speech_key(&self, fields: &mut Fields<'a>, key: &'static str) -> Option<u16> {
        let read = fields.get(key)?;
        let kind = read.name_in("speech", &self.program.events)?;
        match &self.program.events[kind].speech {
            Some(speech) if speech.means.is_none() => Some(kind),
            _ => read.fail("this must be a speech with no `means`"),
        }
    }

    pub(super) fn optional(
        &mut self,
        fields: &mut Fields<'a>,
        key: &'static str,
        parameters: &[(&str, Type)],
        ty: Type,
    ) -> Option<Expr> {
        fields.get(key).map(|read| self.with_parameters(parameters, read, ty))
    }

    pub(super) fn with_parameters(
        &mut self,
        parameters: &[(&str, Type)],
        read: Read<'_>,
        ty: Type,
    ) -> Expr {
        self.scope = Default::default();
        for (name, ty) in parameters {
            self.parameter(name, *ty, read.span());
        }
        self.value_of(read, ty)
    }

    /// A call whose last argument names a role or the like. The engine gets its position.
    pub(super) fn party_call(
        &mut self,
        function: Function,
        arguments: &[Argument],
        span: Span,
        text: Text<'_>,
    ) -> Option<Typed> {
        let (sort, usage) = match function {
            Function::HasRole => ("role", "has_role(character, 'role')"),
            Function::InRole => ("role", "in_role('role')"),
            Function::Claimed => ("capability", "claimed(character, 'capability')"),
            Function::Ordered => ("tactic", "ordered('tactic')"),
            _ => return None,
        };
        let (takes, gives) = function.signature();
        let named = arguments.split_last().filter(|_| arguments.len() == takes.len());
        let Some((Form::Word(name), others)) = named.map(|(l, o)| (&l.value.form, o)) else {
            self.report.error(span, format!("write this as {usage}"));
            return Some(Typed::NOTHING);
        };
        let (party, at) = (&self.program.party, text.span(&arguments[others.len()].value.range));
        let position = match function {
            Function::Claimed => self.report.find(at, sort, name, &party.capabilities),
            Function::Ordered => self.report.find(at, sort, name, &party.tactics),
            _ => self.report.find(at, sort, name, &party.roles),
        };
        if let (Function::Claimed, Some(position)) = (function, position) {
            self.program.party.capabilities[position].consulted = true;
        }
        let mut values: Vec<_> =
            others.iter().map(|who| self.check_as(&who.value, text, Type::Character)).collect();
        values.push(Expr::Const(position.unwrap_or(0).into()));
        Some(Typed::new(Expr::Call(function, values.into()), gives))
    }
}
