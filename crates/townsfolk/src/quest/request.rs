//! Quests that the host asks for. They are offered by the same speech as an NPC's.

use townsfolk_pack::program::{Detail, Meaning, StockReason, Term};

use super::offer::{Proposal, same_task};
use super::{Draft, Terms};
use crate::error::{Error, Result, find};
use crate::world::{Details, flag};
use crate::{CharacterId, EventId, ItemId, PlaceId, QuestId, Value, World};

/// A quest for the host to [`offer`](World::offer): from a player, a notice board or a script.
#[derive(Debug, Clone)]
#[must_use]
pub struct Request<'a> {
    pub(crate) kind: &'a str,
    pub(crate) terms: [Value<'a>; Term::STORED],
    pub(crate) line: Option<&'a str>,
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident($ty:ty) $term:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $ty) -> Self {
            self.terms[Term::$term as usize] = $name.into();
            self
        }
    )*};
}

impl<'a> Request<'a> {
    /// A quest of a kind that the pack declares.
    pub fn new(kind: &'a str, giver: CharacterId, taker: CharacterId) -> Self {
        let mut terms = [Value::Nothing; Term::STORED];
        (terms[Term::Giver as usize], terms[Term::Taker as usize]) = (giver.into(), taker.into());
        Self { kind, terms, line: None }
    }

    terms! {
        /// The person that it is about.
        target(CharacterId) Target,
        /// A second person.
        other(CharacterId) Other,
        /// The item that it is about.
        item(ItemId) Item,
        /// The place that it is about.
        place(PlaceId) Place,
        /// How many or how much.
        amount(f32) Amount,
        /// The kind of thing that is wanted.
        word(&'a str) Word,
        /// The event behind it.
        cause(EventId) Cause,
        /// The quest that it serves.
        parent(QuestId) Parent,
        /// What is promised.
        reward(f32) Reward,
    }

    /// The line that states its reason. Without one, it has no reason but the asking.
    pub fn because(self, line: &'a str) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl World {
    /// Has one character ask a quest of another, who answers as its plan sees fit.
    pub fn offer(&mut self, request: Request<'_>) -> Result<QuestId> {
        self.log(|| crate::Input::Offer {
            kind: request.kind.into(),
            terms: crate::input::gather(Term::ALL, &request.terms),
            because: request.line.map(Into::into),
        });
        let (view, mut terms) = (self.view(), Terms::default());
        let kind = find(&view.program.quests, "quest", request.kind)?;
        for (n, &(name, term)) in Term::ALL[..Term::STORED].iter().enumerate() {
            if request.terms[n] != Value::Nothing {
                terms[n] = view.import(request.terms[n], term.ty(), || name)?;
            }
        }
        let [giver, taker, target] =
            [Term::Giver, Term::Taker, Term::Target].map(|term| terms[term as usize]);
        for who in [giver, taker] {
            view.state.find_active(view.state.id_of(who))?;
        }
        let line = request.line.map(|line| find(&view.program.lines, "line", line)).transpose()?;
        let speech = view.program.meanings[Meaning::Offer as usize];
        let speech =
            speech.ok_or(Error::Impossible("the pack has no speech that means \"offer\""))?;
        if giver == taker {
            return Err(Error::Impossible("nobody gives themselves a quest"));
        } else if view.program.quests[kind].hostile
            && view.state.character(target).flags & flag::NEVER_A_TARGET != 0
        {
            return Err(Error::Impossible("that character is never a target"));
        } else if view
            .errands(giver)
            .chain(view.errands(taker))
            .filter(|(_, e)| e.is_live())
            .count()
            >= 256
        {
            return Err(Error::Limit("256 live quests between two characters"));
        }
        let line = line.unwrap_or_else(|| view.stock(StockReason::Asked));
        let passed_on = view
            .state
            .quests
            .get(terms[Term::Parent as usize])
            .is_some_and(|p| same_task(kind, &terms, p));
        let mut details = Details::default();
        (details[Detail::Actor as usize], details[Detail::Target as usize]) = (giver, taker);
        let mut sim = self.sim();
        sim.say(
            speech,
            details,
            Some(Box::new(Draft::Offer(Proposal { kind, motive: None, line, terms, passed_on }))),
        );
        let id = sim.state.quests.last;
        sim.commit();
        Ok(QuestId(id.into()))
    }
}
