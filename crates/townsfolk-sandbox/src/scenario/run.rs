//! Runs a scenario in the sandbox. Expectations are met in order: each looks only at what has
//! happened since the one before it was met.

use std::collections::VecDeque;
use std::fmt::Write;

use townsfolk::{
    CharacterId, ChronicleEntry, Event, Happening, Holder, ItemId, PlaceId, Time, Value,
};
use townsfolk_pack::name::fold;
use townsfolk_pack::program::{Subject as Of, Type};

use super::{Expectation, Literal, Scenario, Sketch, Step};
use crate::chronicle::Chronicle;
use crate::play::Session;
use crate::{Game, GameError, Notice, Setup};

type Result<T = ()> = std::result::Result<T, GameError>;

/// Whether a rule is the one named, or one of the goal named.
pub(super) fn is_rule(rule: &str, name: &str) -> bool {
    fold(rule).strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

struct Stage {
    game: Game,
    session: Session,
    unread: VecDeque<Notice>,
    chronicle: Chronicle,
    story: Vec<String>,
    /// The latest condition that was expected, compiled.
    formula: Option<(String, townsfolk::Formula)>,
}

impl Scenario {
    /// Runs it on each of its seeds. A failure says what was expected, what happened, and why the
    /// character did not do it.
    pub fn run(&self) -> std::result::Result<(), String> {
        self.seeds.iter().try_for_each(|&seed| self.story(seed).map(drop))
    }

    /// Runs it on one seed, and gives its chronicle.
    pub fn story(&self, seed: u64) -> std::result::Result<Vec<String>, String> {
        let setup = Setup { seed, only: self.cast.clone(), watch: true, ..Setup::default() };
        let game = Game::new(&self.pack, &setup).map_err(|error| error.to_string())?;
        let (session, chronicle) = (Session::new(&game), Chronicle::new(&game));
        let mut stage = Stage {
            game,
            session,
            unread: VecDeque::new(),
            chronicle,
            story: Vec::new(),
            formula: None,
        };
        stage.gather();
        for (line, step) in &self.steps {
            stage.take(step).map_err(|error| {
                let story = &stage.story[stage.story.len().saturating_sub(20)..];
                let story = if story.is_empty() {
                    String::new()
                } else {
                    format!("\nWhat happened:{}", story.join("\n"))
                };
                format!(
                    "{}:{line} (seed {seed}, {}): {error}{story}",
                    self.file,
                    stage.game.world().now()
                )
            })?;
        }
        Ok(stage.story)
    }
}

fn failure<T>(message: String) -> Result<T> {
    Err(GameError::Other(message))
}

impl Stage {
    fn gather(&mut self) {
        for notice in self.game.take_notices() {
            self.story.extend(self.chronicle.tell(&self.game, &notice));
            self.unread.push_back(notice);
        }
    }

    fn step(&mut self, until: Time) -> Result<bool> {
        let more = self.game.step(until)?;
        self.gather();
        Ok(more)
    }

    fn person(&self, key: &str) -> Result<CharacterId> {
        let found = self.game.characters().find(|(each, _)| fold(each) == fold(key));
        found.map_or_else(
            || failure(format!("`{key}` is not in this scenario; add [cast.{key}] to it")),
            |(_, who)| Ok(who),
        )
    }

    fn place(&self, key: &str) -> Result<PlaceId> {
        let found = self.game.world().places().find(|&place| self.is(place.into(), key));
        found.map_or_else(|| failure(format!("there is no place `{key}`")), Ok)
    }

    fn item(&self, kind: &str) -> Result<ItemId> {
        let world = self.game.world();
        let holders = world.characters().map(Holder::from).chain(world.places().map(Holder::from));
        let found = holders
            .flat_map(|holder| world.items_of(holder).into_iter().flatten())
            .find(|&item| self.is(item.into(), kind));
        found.map_or_else(|| failure(format!("nobody and nowhere has a `{kind}`")), Ok)
    }

    /// Whether a value is the one that the pack calls `key`.
    fn is(&self, value: Value<'_>, key: &str) -> bool {
        let world = self.game.world();
        let name = match value {
            Value::Character(who) => Some(self.game.key(who)),
            Value::Place(place) => world.kind_of(place).ok().flatten(),
            Value::Item(item) => world.kind_of(item).ok().flatten(),
            Value::Number(n) => return key.parse() == Ok(n),
            other => other.word(),
        };
        name.is_some_and(|name| fold(name) == fold(key))
    }

    fn take(&mut self, step: &Step) -> Result {
        let now = self.game.world().now();
        match step {
            Step::Wait(length) => while self.step(Time(now.0 + length))? {},
            Step::Event(sketch, seen_by) => self.stage_event(sketch, seen_by.as_deref())?,
            Step::Set(settings) => {
                for (key, fact, literal) in settings {
                    let facts = &self.game.world().pack().program().facts;
                    let declared = facts.find(fact).map(|fact| &facts[fact]);
                    let subject = match declared.map(|fact| fact.of) {
                        Some(Of::Character) => self.person(key)?.into(),
                        Some(Of::Place) => self.place(key)?.into(),
                        Some(Of::Item) => self.item(key)?.into(),
                        _ => townsfolk::Subject::World,
                    };
                    let value = match (literal, declared.map(|fact| fact.ty)) {
                        (Literal::Flag(flag), _) => Value::from(*flag),
                        (Literal::Number(n), _) => Value::from(*n),
                        (Literal::Name(name), Some(Type::Character)) => self.person(name)?.into(),
                        (Literal::Name(name), Some(Type::Place)) => self.place(name)?.into(),
                        (Literal::Name(name), Some(Type::Item)) => self.item(name)?.into(),
                        (Literal::Name(word), _) => Value::Word(word),
                    };
                    self.game.set_fact(subject, &**fact, value)?;
                }
            }
            Step::Go(who, place) => self.game.teleport(self.person(who)?, self.place(place)?)?,
            Step::Kill(who) => self.game.kill(self.person(who)?)?,
            Step::Play(who, command) => {
                let (player, Self { game, session, unread, chronicle, story, .. }) =
                    (self.person(who)?, self);
                // An NPC who is played must not wander off on its own goals meanwhile.
                game.world_mut().take_over(player)?;
                let reply = session.play(game, player, command, |_, game, notice| {
                    story.extend(chronicle.tell(game, &notice));
                    unread.push_back(notice);
                })?;
                game.world_mut().hand_back(player)?;
                if reply.refused {
                    return failure(format!("`{command}` was refused: {}", reply.lines.join(" ")));
                }
            }
            Step::Expect { what, within, never } => {
                let until = Time(now.0 + within);
                let mut met = self.is_met(what)?;
                while !met && self.step(until)? {
                    met = self.is_met(what)?;
                }
                if met == *never {
                    return failure(self.complaint(what, *never)?);
                }
            }
        }
        Ok(())
    }

    fn stage_event(&mut self, sketch: &Sketch, seen_by: Option<&[String]>) -> Result {
        let mut event = match &sketch.actor {
            Some(actor) => Event::new(&sketch.kind, self.person(actor)?),
            None if sketch.place.is_some() => Event::without_actor(&sketch.kind),
            None => Event::without_actor(&sketch.kind).seen_by(self.game.world().characters()),
        };
        if let Some(target) = &sketch.target {
            event = event.target(self.person(target)?);
        }
        if let Some(item) = &sketch.item {
            event = event.item(self.item(item)?);
        }
        if let Some(other) = &sketch.other {
            event = event.other(self.person(other)?);
        }
        if let Some(place) = &sketch.place {
            event = event.place(self.place(place)?);
        }
        if let Some(amount) = sketch.amount {
            event = event.amount(amount);
        }
        if let Some(word) = &sketch.word {
            event = event.word(word);
        }
        if let Some(seen_by) = seen_by {
            event = event
                .seen_by(seen_by.iter().map(|who| self.person(who)).collect::<Result<Vec<_>>>()?);
        }
        let events = &self.game.world().pack().program().events;
        match events.find(&sketch.kind).is_some_and(|kind| events[kind].speech.is_some()) {
            true => self.game.world_mut().speak(event)?,
            false => drop(self.game.world_mut().report(event)?),
        }
        let moment = Time(self.game.world().now().0 + 1000);
        while self.step(moment)? {}
        Ok(())
    }

    fn is_met(&mut self, what: &Expectation) -> Result<bool> {
        let world = self.game.world();
        match what {
            Expectation::Holds(who, text, named) => {
                let parameters: Vec<_> = named.iter().map(|name| (&**name, "character")).collect();
                let arguments = named
                    .iter()
                    .map(|name| self.person(name).map(Value::from))
                    .collect::<Result<Vec<_>>>()?;
                if self.formula.as_ref().is_none_or(|(known, _)| known != text) {
                    self.formula = Some((
                        text.clone(),
                        world.pack().formula(&format!("({text}) and true"), &parameters)?,
                    ));
                }
                let who = self.person(who)?;
                let result = self
                    .formula
                    .as_ref()
                    .map(|(_, formula)| world.evaluate(formula, who, &arguments))
                    .transpose()?;
                Ok(result == Some(Value::Flag(true)))
            }
            Expectation::Doing(who, rule) => {
                let why = world.why(self.person(who)?)?;
                Ok(why
                    .intentions
                    .iter()
                    .any(|i| i.stage == townsfolk::Stage::Running && is_rule(&i.strategy, rule)))
            }
            _ => {
                while let Some(notice) = self.unread.pop_front() {
                    if self.fits(what, &notice) {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    fn fits(&self, what: &Expectation, notice: &Notice) -> bool {
        let is = |value: Value<'_>, key: &Option<String>| {
            key.as_ref().is_none_or(|key| self.is(value, key))
        };
        let happens = |sketch: &Sketch, event: &Happening| {
            *event.kind == sketch.kind
                && is(event.actor.into(), &sketch.actor)
                && is(event.target.into(), &sketch.target)
                && is(event.other.into(), &sketch.other)
                && is(event.item.into(), &sketch.item)
                && is(event.place.into(), &sketch.place)
                && is(event.word.as_deref().map_or(Value::Nothing, Value::Word), &sketch.word)
                && sketch.amount.is_none_or(|amount| amount == event.amount)
        };
        let remembered = |event: &Happening| {
            let events = &self.game.world().pack().program().events;
            events.find(&event.kind).is_some_and(|kind| events[kind].importance > 0)
        };
        match (what, notice) {
            (Expectation::Starts { who, verb, with, resumed }, Notice::Start(intent)) => {
                self.is(intent.who.into(), who)
                    && intent.verb() == verb
                    && with
                        .iter()
                        .all(|key| intent.arguments().any(|argument| self.is(argument, key)))
                    && resumed.is_none_or(|resumed| resumed == intent.resumed)
            }
            (
                Expectation::Happens(sketch),
                Notice::Chronicle(ChronicleEntry::Event { event, .. }),
            ) => event.invented_by.is_none() && happens(sketch, event),
            (Expectation::Happens(sketch), Notice::Seen(event, _)) => {
                !remembered(event) && happens(sketch, event)
            }
            (Expectation::Happens(sketch), Notice::Say(line)) => {
                !remembered(&line.speech) && happens(sketch, &line.speech)
            }
            (
                Expectation::Quest { kind, state, giver, taker, target },
                Notice::Chronicle(ChronicleEntry::Quest { quest, .. }),
            ) => {
                *quest.kind == **kind
                    && quest.state == *state
                    && is(quest.giver.into(), giver)
                    && is(quest.taker.into(), taker)
                    && is(quest.target.into(), target)
            }
            _ => false,
        }
    }

    fn complaint(&self, what: &Expectation, never: bool) -> Result<String> {
        let (expected, about) = match what {
            Expectation::Holds(who, text, _) => (format!("`{text}` to hold for {who}"), Some(who)),
            Expectation::Doing(who, rule) => (format!("{who} to be doing {rule}"), Some(who)),
            Expectation::Starts { who, verb, with, .. } => {
                (format!("{who} to start {verb}({})", with.join(", ")), Some(who))
            }
            Expectation::Happens(sketch) => {
                (format!("`{}` to happen", sketch.kind), sketch.actor.as_ref())
            }
            Expectation::Quest { kind, state, giver, taker, .. } => {
                let mover = if *state == townsfolk::QuestState::Offered { giver } else { taker };
                (
                    format!("a `{kind}` quest to be {}", format!("{state:?}").to_lowercase()),
                    mover.as_ref(),
                )
            }
        };
        let mut complaint =
            format!("{} {expected}", if never { "did not expect" } else { "expected" });
        if let Some(who) = about.map(|who| self.person(who)).transpose()? {
            let world = self.game.world();
            let _ = write!(complaint, "\n\n{}", world.why(who)?);
            for opinion in world.opinions(who)?.take(8) {
                let _ = write!(complaint, "\nOn {opinion}");
            }
        }
        Ok(complaint)
    }
}
