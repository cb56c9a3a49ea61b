//! The calls whose arguments take their types from the pack.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use townsfolk::{CharacterId, Input, Outcome, OwnedValue, Ticket, Value};

use crate::plain::{About, own_type, value};
use crate::{Result, Session};

pub(crate) type Values = BTreeMap<String, Json>;

/// How many compiled formulas a session keeps.
const FORMULAS: usize = 256;

/// Reads values for which no type is declared.
pub(crate) fn untyped(given: &Values) -> Result<Vec<(&str, Value<'_>)>> {
    given.iter().map(|(name, json)| Ok((&**name, value(json, own_type(json), name)?))).collect()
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
        let arguments = untyped(given)?.into_iter().map(|(_, value)| value).collect::<Vec<_>>();
        Ok(self.world.evaluate(&self.formulas[&key], who, &arguments)?)
    }
}
