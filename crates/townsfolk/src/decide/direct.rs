//! A script's hand on an NPC: orders, and taking it over for a cutscene.

use smallvec::SmallVec;

use super::Intention;
use crate::error::{Error, Result, find};
use crate::world::flag;
use crate::{CharacterId, Value, World, limit};

/// A verb or a routine for a character to carry out. It is an intention like any other: what it
/// displaces is suspended, and resumed afterwards.
#[derive(Debug, Clone)]
#[must_use]
pub struct Order<'a> {
    step: &'a str,
    arguments: SmallVec<[Value<'a>; 4]>,
    priority: i16,
}

impl<'a> Order<'a> {
    /// An order that outranks every goal.
    pub fn new(step: &'a str) -> Self {
        Self { step, arguments: SmallVec::new(), priority: i16::MAX }
    }

    /// Adds the next argument.
    pub fn with(mut self, argument: impl Into<Value<'a>>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    /// Lets goals of a higher priority, such as staying alive, interrupt it.
    pub fn priority(self, priority: i16) -> Self {
        Self { priority, ..self }
    }
}

impl World {
    /// Gives an order. Orders of one priority are carried out in turn.
    pub fn order(&mut self, who: CharacterId, order: Order<'_>) -> Result {
        self.log(|| crate::Input::Order {
            who,
            step: order.step.into(),
            arguments: order.arguments.iter().map(|&value| value.into()).collect(),
            priority: Some(order.priority),
        });
        let (who, view) = (self.state.find_active(who)?, self.view());
        let declared =
            &view.program.orders[find(&view.program.orders, "verb or routine", order.step)?];
        if declared.parameters.len() != order.arguments.len() {
            return Err(Error::WrongType {
                name: order.step.into(),
                expected: "given one argument for each thing that it takes",
            });
        } else if self.orders_of(who) >= limit::TRIGGERED {
            return Err(Error::Limit("8 orders at once"));
        }
        let mut intention = Intention::new(
            declared.rule,
            &view.program.rules[declared.rule as usize],
            Default::default(),
        );
        intention.priority = order.priority;
        for (parameter, value) in declared.parameters.iter().zip(order.arguments) {
            intention.variables[usize::from(parameter.register)] =
                view.import(value, parameter.ty, || &parameter.name)?;
        }
        self.sim().intend(who, intention);
        self.state.wake_urgently(who);
        Ok(())
    }

    fn orders_of(&self, who: u32) -> usize {
        let (rules, intentions) =
            (&self.view().program.rules, &self.state.character(who).mind.intentions);
        intentions.iter().filter(|intention| rules[intention.rule as usize].goal.is_none()).count()
    }

    /// How many orders a character has yet to finish or fail.
    pub fn orders_left(&self, who: CharacterId) -> Result<usize> {
        Ok(self.orders_of(self.state.find_character(who)?))
    }

    /// Withdraws all of a character's orders.
    pub fn cancel_orders(&mut self, who: CharacterId) -> Result {
        self.log(|| crate::Input::CancelOrders { who });
        let who = self.state.find_living(who)?;
        self.sim().drop_where(who, |_, rule| rule.goal.is_none());
        self.state.wake_urgently(who);
        Ok(())
    }

    /// Suspends all of a character's goals until [`hand_back`](Self::hand_back). It still
    /// perceives, and still obeys orders.
    pub fn take_over(&mut self, who: CharacterId) -> Result {
        self.log(|| crate::Input::TakeOver { who });
        let who = self.state.find_living(who)?;
        let view = self.view();
        let mut intentions = view.state.character(who).mind.intentions.iter();
        if intentions.any(|i| i.incumbent && view.program.rules[i.rule as usize].goal.is_some()) {
            self.sim().interrupt_all(who);
        }
        self.state.character_mut(who).flags |= flag::DIRECTED;
        self.state.wake_urgently(who);
        Ok(())
    }

    /// Lets a character go back to its own goals.
    pub fn hand_back(&mut self, who: CharacterId) -> Result {
        self.log(|| crate::Input::HandBack { who });
        let who = self.state.find_present(who)?;
        self.state.character_mut(who).flags &= !flag::DIRECTED;
        self.state.wake_urgently(who);
        Ok(())
    }
}
