//! For hosts that keep their own rules in the pack: formulas, and what verbs do.
//!
//! The engine only works out what the pack says should happen. Making it happen is up to the host.

use std::time::Duration;

use townsfolk_pack::program::{self, Change, Detail, Expr, Subject as Of, Type};
use townsfolk_pack::{Mistakes, limit};

use crate::believe::{Members, Thought};
use crate::error::{Error, Result, find};
use crate::id::from_seconds;
use crate::world::View;
use crate::{CharacterId, Event, Fact, Holder, ItemId, Pack, PlaceId, Subject, Value, World, dice};

/// An expression compiled for the host to evaluate.
#[derive(Debug, Clone)]
pub struct Formula {
    pack: Pack,
    expr: Expr,
    ty: Type,
    parameters: Vec<(String, Type)>,
    all_knowing: bool,
}

/// One thing that a verb does.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Effect<'a> {
    /// The action fails, and has no more effects.
    Fail(&'a str),
    /// A fact takes a value.
    Set(Subject, Fact, Value<'a>),
    /// An item passes to a new holder.
    Move(ItemId, Holder),
    /// An item of this kind appears. Give its id to [`Performance::created`].
    Create(&'a str, Holder),
    /// An item ceases to be.
    Destroy(ItemId),
    /// A character dies.
    Kill(CharacterId),
    /// A character is taken to a place.
    Bring(CharacterId, PlaceId),
    /// An event happens. Unless it is unseen, the host says who saw it.
    Report(Box<Event<'a>>),
    /// The action's answer.
    Answer(Value<'a>),
}

/// A verb being performed by the rules in the pack. Apply each effect before asking for the next.
pub struct Performance<'a> {
    pack: &'a Pack,
    verb: &'a program::Verb,
    thought: Thought,
    next: usize,
    awaited: Option<u8>,
    round: Option<Box<Round<'a>>>,
}

/// An `each` that is under way. Its members are those that the collection held when it began.
struct Round<'a> {
    search: &'a program::Search,
    effects: std::ops::Range<usize>,
    members: std::iter::Enumerate<std::vec::IntoIter<u32>>,
    salt: u64,
}

impl Pack {
    /// Compiles an expression as a character would see it, such as `"likes(buyer)"`. Each
    /// parameter is a name and a type, such as `("buyer", "character")`.
    pub fn formula(
        &self,
        text: &str,
        parameters: &[(&str, &str)],
    ) -> std::result::Result<Formula, Mistakes> {
        self.compile_formula(text, parameters, false)
    }

    /// The same, but reading the world as it is, private facts included.
    pub fn all_knowing_formula(
        &self,
        text: &str,
        parameters: &[(&str, &str)],
    ) -> std::result::Result<Formula, Mistakes> {
        self.compile_formula(text, parameters, true)
    }

    fn compile_formula(
        &self,
        text: &str,
        parameters: &[(&str, &str)],
        all_knowing: bool,
    ) -> std::result::Result<Formula, Mistakes> {
        let typed = parameters.iter().map(|&(name, ty)| {
            let unknown =
                || townsfolk_pack::Mistake::in_file("formula", format!("`{ty}` is not a type"));
            Type::from_word(ty).map(|ty| (name, ty)).ok_or_else(unknown)
        });
        let typed = typed.collect::<std::result::Result<Vec<_>, _>>()?;
        let (expr, ty) = townsfolk_pack::formula(self.program(), text, &typed, all_knowing)?;
        let parameters = typed.into_iter().map(|(name, ty)| (name.to_owned(), ty)).collect();
        Ok(Formula { pack: self.clone(), expr, ty, parameters, all_knowing })
    }

    /// Starts to work out a verb's duration and effects, for an NPC's intent or a player's command.
    pub fn perform<'a, 'v>(
        &'a self,
        world: &World,
        who: CharacterId,
        verb: &str,
        arguments: impl IntoIterator<Item = Value<'v>>,
    ) -> Result<Performance<'a>> {
        let (name, verb) =
            (verb, &self.program().verbs[find(&self.program().verbs, "verb", verb)?]);
        let mut thought = world.thought_with(self, who, name, &verb.parameters, arguments)?;
        thought.all_knowing = true;
        Ok(Performance { pack: self, verb, thought, next: 0, awaited: None, round: None })
    }
}

impl World {
    fn thought_with<'v>(
        &self,
        pack: &Pack,
        who: CharacterId,
        name: &str,
        parameters: &[(String, Type)],
        arguments: impl IntoIterator<Item = Value<'v>>,
    ) -> Result<Thought> {
        if pack.fingerprint() != self.pack().fingerprint() {
            return Err(Error::Impossible("this was compiled for another pack"));
        }
        let (view, mut arguments) = (self.view(), arguments.into_iter());
        // Not keyed by the time, or how often the host steps would change what verbs do.
        let who = view.state.find_character(who)?;
        let salt =
            dice::mix(view.state.character(who).mind.serial.into(), view.state.events.last_serial);
        let mut thought = Thought::new(who, salt);
        let miscounted = || Error::WrongType {
            name: name.into(),
            expected: "given one argument for each thing that it takes",
        };
        for (register, (name, ty)) in
            thought.registers[..limit::VARIABLES].iter_mut().zip(parameters)
        {
            *register = view.import(arguments.next().ok_or_else(miscounted)?, *ty, || name)?;
        }
        if arguments.next().is_some() { Err(miscounted()) } else { Ok(thought) }
    }

    /// Evaluates a formula with `who` as `me`. This changes nothing.
    pub fn evaluate(
        &self,
        formula: &Formula,
        who: CharacterId,
        arguments: &[Value<'_>],
    ) -> Result<Value<'_>> {
        let mut thought = self.thought_with(
            &formula.pack,
            who,
            "formula",
            &formula.parameters,
            arguments.iter().copied(),
        )?;
        (thought.all_knowing, thought.salt) =
            (formula.all_knowing, dice::mix(thought.salt, self.state.now));
        Ok(self.view().value(self.view().eval(&mut thought, &formula.expr), formula.ty))
    }
}

impl<'a> Performance<'a> {
    /// How long it `lasts`, if the pack says.
    pub fn lasts(&mut self, world: &World) -> Option<Duration> {
        let seconds = world.view().eval(&mut self.thought, self.verb.lasts.as_ref()?);
        Some(Duration::from_millis(from_seconds(seconds)))
    }

    /// How long the engine waits for an NPC's action to end.
    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.verb.timeout)
    }

    /// The place that it `walks_to` first, if any.
    pub fn walks_to(&mut self, world: &World) -> Option<PlaceId> {
        world.state.place_id(world.view().eval(&mut self.thought, self.verb.walks_to.as_ref()?))
    }

    /// Says which item the last [`Effect::Create`] made, so that later effects can name it.
    pub fn created(&mut self, world: &World, item: ItemId) -> Result {
        let item = world.state.find_item(item)?;
        self.awaited
            .take()
            .into_iter()
            .for_each(|register| *self.thought.register(register) = item);
        Ok(())
    }

    /// The next effect. Those that concern nobody or nothing are passed over.
    pub fn next_effect(&mut self, world: &World) -> Option<Effect<'a>> {
        loop {
            self.go_round(world.view());
            let effect = self.verb.effects.get(self.next)?;
            self.next += 1;
            if let Some(effect) = self.resolve(world.view(), effect) {
                return Some(effect);
            }
        }
    }

    /// At the end of an `each`, goes back to its start for as long as it has members left.
    fn go_round(&mut self, view: View<'_>) {
        let Some(round) = self.round.as_mut().filter(|round| round.effects.end == self.next) else {
            return;
        };
        if let Some((n, member)) = round.members.next() {
            view.consider(&mut self.thought, round.search, member, n, round.salt);
            self.next = round.effects.start;
        } else {
            self.thought.salt = round.salt;
            self.round = None;
        }
    }

    fn value(&mut self, view: View<'_>, expr: &Expr, ty: Type) -> Value<'a> {
        view.export(view.eval(&mut self.thought, expr), ty).typed(ty, self.pack.program())
    }

    fn holder(&mut self, view: View<'_>, expr: &Expr, ty: Type) -> Option<Holder> {
        let value = self.value(view, expr, ty);
        value.character().map(Into::into).or(value.place().map(Into::into))
    }

    fn resolve(&mut self, view: View<'_>, effect: &'a program::Effect) -> Option<Effect<'a>> {
        let program = self.pack.program();
        Some(match effect {
            program::Effect::SkipUnless(guard, count) => {
                self.next +=
                    if view.passes(&mut self.thought, guard) { 0 } else { *count as usize };
                return None;
            }
            program::Effect::Each(search, count) => {
                let salt = self.thought.salt;
                let members = view.members(&mut self.thought, search, &mut Members::new()).concat();
                let effects = self.next..self.next + *count as usize;
                self.next = effects.end;
                let members = members.into_iter().enumerate();
                self.round = Some(Box::new(Round { search, effects, members, salt }));
                return None;
            }
            program::Effect::Fail(reason) => {
                self.next = usize::MAX;
                Effect::Fail(reason)
            }
            program::Effect::Set(fact, [of, value]) => {
                let subject = match program.facts[*fact].of {
                    Of::Character => self.value(view, of, Type::Character).character()?.into(),
                    Of::Place => self.value(view, of, Type::Place).place()?.into(),
                    Of::Item => self.value(view, of, Type::Item).item()?.into(),
                    Of::World => Subject::World,
                };
                Effect::Set(
                    subject,
                    self.pack.fact_at(*fact),
                    self.value(view, value, program.facts[*fact].ty),
                )
            }
            program::Effect::Create([kind, holder], ty, register) => {
                self.awaited = *register;
                Effect::Create(
                    self.value(view, kind, Type::Word).word()?,
                    self.holder(view, holder, *ty)?,
                )
            }
            program::Effect::Report(kind, given, seen) => {
                let (details, mut event) = (
                    view.details(&mut self.thought, given),
                    Event::without_actor(program.events.name(*kind)),
                );
                for (&(_, detail), bits) in Detail::ALL.iter().zip(details) {
                    event = event
                        .with(detail, view.export(bits, detail.ty()).typed(detail.ty(), program));
                }
                Effect::Report(Box::new(if view.eval(&mut self.thought, seen) == 0 {
                    event.unseen()
                } else {
                    event
                }))
            }
            program::Effect::Other(change, arguments) => {
                let (first, second) =
                    (self.value(view, &arguments[0].0, arguments[0].1), arguments.last()?);
                match change {
                    Change::Move => {
                        Effect::Move(first.item()?, self.holder(view, &second.0, second.1)?)
                    }
                    Change::Destroy => Effect::Destroy(first.item()?),
                    Change::Kill => Effect::Kill(first.character()?),
                    Change::Bring => Effect::Bring(
                        first.character()?,
                        self.value(view, &second.0, second.1).place()?,
                    ),
                    _ => Effect::Answer(first),
                }
            }
        })
    }
}
