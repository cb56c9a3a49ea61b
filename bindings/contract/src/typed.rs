//! The calls whose arguments take their types from the pack.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use townsfolk::{CharacterId, Input, Outcome, OwnedEvent, OwnedValue, Reply, Ticket, Value};
use townsfolk_pack::program::{Detail, Term, Type};

use crate::plain::{About, own_type, value};
use crate::{Result, Session};

pub(crate) type Values = BTreeMap<String, Json>;

/// How many compiled formulas a session keeps.
const FORMULAS: usize = 256;

/// A name that has no type is left for the engine, which suggests the right one.
fn named(given: &Values, ty: fn(&str) -> Option<Type>) -> Result<BTreeMap<String, OwnedValue>> {
    let read = |name, json| ty(name).map_or(Ok(Value::Nothing), |ty| value(json, ty, name));
    given.iter().map(|(name, json)| Ok((name.clone(), read(name, json)?.into()))).collect()
}

pub(crate) fn event(
    kind: String,
    actor: Option<CharacterId>,
    details: Option<Values>,
    seen_by: Option<Vec<CharacterId>>,
    secret: Option<bool>,
) -> Result<OwnedEvent> {
    let mut details =
        named(&details.unwrap_or_default(), |name| Detail::from_word(name).map(Detail::ty))?;
    details.extend(actor.map(|actor| ("actor".into(), OwnedValue::Character(actor))));
    Ok(OwnedEvent { kind, details, seen_by, secret: secret.unwrap_or_default() })
}

impl Session {
    /// Makes a call that has no reply.
    pub(crate) fn apply(&mut self, input: Input) -> Result {
        Ok(self.world.apply(&input).map(drop)?)
    }

    pub(crate) fn set_fact(&mut self, subject: About, fact: &str, json: &Json) -> Result {
        let (of, ty) = self.declared(fact)?;
        Ok(self.world.set_fact(subject.of(of), fact, value(json, ty, fact)?)?)
    }

    pub(crate) fn set_facts(&mut self, subject: About, facts: &Values) -> Result {
        let Some(first) = facts.keys().next() else { return Ok(()) };
        let subject = subject.of(self.declared(first)?.0);
        let typed = facts
            .iter()
            .map(|(fact, json)| Ok((&**fact, value(json, self.declared(fact)?.1, fact)?)));
        let typed = typed.collect::<Result<Vec<_>>>()?;
        Ok(self.world.set_facts(subject, typed)?)
    }

    pub(crate) fn answer(&mut self, ticket: Ticket, json: &Json) -> Result<bool> {
        let heeded =
            self.world.finish(ticket, Outcome::Answer(value(json, own_type(json), "answer")?));
        // Only the engine knows which verb a ticket is for. A refusal names it, and changes nothing.
        let verbs = &self.world.pack().program().verbs;
        if let Err(townsfolk::Error::WrongType { name, .. }) = &heeded
            && let Some(ty) = verbs.find(name).and_then(|verb| verbs[verb].gives)
        {
            return Ok(self.world.finish(ticket, Outcome::Answer(value(json, ty, name)?))?);
        }
        Ok(heeded?)
    }

    pub(crate) fn order(
        &mut self,
        who: CharacterId,
        step: String,
        given: &[Json],
        priority: Option<i16>,
    ) -> Result {
        let orders = &self.world.pack().program().orders;
        let declared = orders.find(&step).map_or(&[][..], |order| &orders[order].parameters);
        let typed = given.iter().enumerate().map(|(n, json)| match declared.get(n) {
            Some(parameter) => value(json, parameter.ty, &parameter.name).map(Into::into),
            None => Ok(OwnedValue::Nothing),
        });
        let arguments = typed.collect::<Result<_>>()?;
        self.apply(Input::Order { who, step, arguments, priority })
    }

    pub(crate) fn offer(
        &mut self,
        kind: String,
        parties: [CharacterId; 2],
        terms: &Values,
        because: Option<String>,
    ) -> Result<Option<townsfolk::QuestId>> {
        let mut terms = named(terms, |name| Term::from_word(name).map(Term::ty))?;
        let parties = parties.map(OwnedValue::Character);
        terms.extend(["giver", "taker"].map(String::from).into_iter().zip(parties));
        let reply = self.world.apply(&Input::Offer { kind, terms, because })?;
        Ok(if let Reply::Quest(quest) = reply { Some(quest) } else { None })
    }

    pub(crate) fn evaluate(
        &mut self,
        who: CharacterId,
        text: String,
        given: &Values,
        all_knowing: bool,
    ) -> Result<Value<'_>> {
        let takes = given.iter().map(|(name, json)| (name.clone(), own_type(json).word()));
        let key = (text, takes.collect::<Vec<_>>(), all_knowing);
        if !self.formulas.contains_key(&key) {
            let takes: Vec<_> = key.1.iter().map(|(name, ty)| (&**name, *ty)).collect();
            let compile =
                if all_knowing { crate::Pack::all_knowing_formula } else { crate::Pack::formula };
            let formula = compile(self.world.pack(), &key.0, &takes)?;
            if self.formulas.len() >= FORMULAS {
                self.formulas.clear();
            }
            self.formulas.insert(key.clone(), formula);
        }
        let arguments = given.iter().map(|(name, json)| value(json, own_type(json), name));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        Ok(self.world.evaluate(&self.formulas[&key], who, &arguments)?)
    }
}
