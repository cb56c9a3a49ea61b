//! Performs verbs by the rules in the pack. NPCs and players share this path.

use serde::{Deserialize, Serialize};
use townsfolk::{
    CharacterId, Effect, Event, Intent, ItemId, Outcome, OwnedValue, Performance, Status, Ticket,
    Value,
};
use townsfolk_pack::name::fold;

use super::ground::Walk;
use super::{Game, Notice, Result};
use crate::d20;

/// How long a verb takes if the pack does not say.
const USUAL_LENGTH: u64 = 60_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Action {
    /// `None` for a player.
    ticket: Option<Ticket>,
    pub verb: String,
    arguments: Vec<OwnedValue>,
    pub walk: Option<Walk>,
    ends: u64,
}

impl Game {
    /// Has a player start a verb. [`Notice::Ended`] says how it went.
    pub fn perform(&mut self, who: CharacterId, verb: &str, arguments: &[Value<'_>]) -> Result {
        let (body, status) = (self.body(who)?, self.world.status(who).unwrap_or_default());
        if status != Status::Active {
            return Err(townsfolk::Error::NotActive(who, status).into());
        }
        let verbs = &self.world.pack().program().verbs;
        let verb = verbs.find(verb).map_or(verb, |verb| verbs.name(verb)).to_owned();
        self.world.pack().perform(&self.world, who, &verb, arguments.iter().copied())?;
        match self.settings.waiting.as_ref().is_some_and(|w| self.doing(who) == Some(&w.verb)) {
            true => drop(self.stop(body)?),
            false => self.abort(body, "turned to something else")?,
        }
        let arguments = arguments.iter().map(|&value| value.into()).collect();
        self.begin(body, Action { ticket: None, verb, arguments, walk: None, ends: 0 }, false)
    }

    /// The verb that a player's command stands for, if players may use it.
    pub(crate) fn verb_for(&self, command: &str) -> Option<&str> {
        let verbs = &self.world.pack().program().verbs;
        match self.settings.commands.get(&*fold(command)) {
            Some(verb) => verb.as_deref(),
            None => verbs.find(command).map(|verb| verbs.name(verb)),
        }
    }

    /// The commands that stand for verbs.
    pub(crate) fn verb_commands(&self) -> impl Iterator<Item = &str> {
        let own = self
            .world
            .pack()
            .verbs()
            .filter(|verb| !self.settings.commands.contains_key(&*fold(verb)));
        let added = self.settings.commands.iter().filter(|(_, verb)| verb.is_some());
        own.chain(added.map(|(command, _)| &**command))
    }

    /// Has an idle player do what the pack says that `waiting` is just now, for as long as it is.
    pub(crate) fn bide(&mut self, who: CharacterId) -> Result {
        let body = self.body(who)?;
        let idle = self.doing(who).is_none() && self.world.status(who) == Some(Status::Active);
        let Some(waiting) = self.settings.waiting.as_ref().filter(|_| idle) else { return Ok(()) };
        if self.world.evaluate(&waiting.when, who, &[])? == Value::Flag(true) {
            let (verb, arguments) = (waiting.verb.clone(), Vec::new());
            self.begin(body, Action { ticket: None, verb, arguments, walk: None, ends: 0 }, true)?;
            self.lasting.bodies[body].unfinished = None;
        }
        Ok(())
    }

    pub(crate) fn halt_player(&mut self, who: CharacterId) -> Result {
        self.stop(self.body(who)?).map(drop)
    }

    pub(super) fn start(&mut self, intent: Intent) -> Result {
        let body = self.body(intent.who)?;
        // After a load, the engine starts again what we have saved as under way.
        if self.lasting.bodies[body]
            .action
            .as_ref()
            .is_some_and(|action| action.ticket == Some(intent.ticket))
        {
            return Ok(());
        }
        self.stop(body)?;
        let (verb, arguments) =
            (intent.verb().to_owned(), intent.arguments().map(Into::into).collect());
        self.begin(
            body,
            Action { ticket: Some(intent.ticket), verb, arguments, walk: None, ends: 0 },
            intent.resumed,
        )?;
        self.notice(|_| Some(Notice::Start(intent)));
        Ok(())
    }

    fn begin(&mut self, position: usize, mut action: Action, resumed: bool) -> Result {
        let (world, body) = (&self.world, &self.lasting.bodies[position]);
        let (who, now) = (body.id, self.clock.max(world.now().0));
        let mut rules = match world.pack().perform(
            world,
            who,
            &action.verb,
            action.arguments.iter().map(Value::from),
        ) {
            Ok(rules) => rules,
            Err(error) => {
                return self.answer(who, action.ticket, Outcome::Failed(&error.to_string()));
            }
        };
        let (lasts, bound_for) =
            (rules.lasts(world).map(|lasts| lasts.as_millis() as u64), rules.walks_to(world));
        // The engine would give up on it every time, and nothing would say why.
        if action.ticket.is_some()
            && lasts.is_some_and(|lasts| u128::from(lasts) > rules.timeout().as_millis())
        {
            let reason = "it `lasts` longer than the verb's `timeout`";
            return self.answer(who, action.ticket, Outcome::Failed(reason));
        }
        let left = body
            .unfinished
            .as_ref()
            .filter(|(verb, _)| resumed && *verb == action.verb)
            .map(|(_, left)| *left);
        if let Some(to) = bound_for.filter(|&to| world.place_of(who) != Ok(Some(to))) {
            action.walk = self.plan_walk(position, to, now);
            if action.walk.is_none() {
                return self.answer(who, action.ticket, Outcome::Failed("there is no way there"));
            }
            self.set_place(position, None)?;
        }
        let length = left.or(lasts).unwrap_or(if bound_for.is_some() { 0 } else { USUAL_LENGTH });
        // Never less than a second, so that a plan of instant verbs cannot stop the clock.
        action.ends =
            action.walk.map_or(now, |walk| walk.arrives).saturating_add(length).max(now + 1000);
        self.set_due(position, Some(action.walk.map_or(action.ends, |walk| walk.arrives)));
        self.lasting.bodies[position].action = Some(action);
        Ok(())
    }

    pub(super) fn cancel(&mut self, ticket: Ticket) -> Result {
        let Some(&body) = self.world.actor_of(ticket).and_then(|who| self.bodies.get(&who)) else {
            return Ok(());
        };
        if self.lasting.bodies[body]
            .action
            .as_ref()
            .is_some_and(|action| action.ticket == Some(ticket))
        {
            self.stop(body)?;
        }
        Ok(())
    }

    /// Ends an action early, with none of its effects.
    pub(super) fn stop(&mut self, body: usize) -> Result<Option<Action>> {
        let now = self.clock.max(self.world.now().0);
        let tile = self.tile_at(body, now);
        let Some(action) = self.lasting.bodies[body].action.take() else { return Ok(None) };
        self.set_due(body, None);
        match action.walk {
            Some(walk) => self.halt(body, walk, tile, now)?,
            None => {
                self.lasting.bodies[body].unfinished =
                    Some((action.verb.clone(), action.ends.saturating_sub(now)))
            }
        }
        Ok(Some(action))
    }

    /// The same, when it is the game and not the engine that ends it.
    pub(super) fn abort(&mut self, body: usize, reason: &str) -> Result {
        match self.stop(body)? {
            Some(action) => {
                self.answer(self.lasting.bodies[body].id, action.ticket, Outcome::Failed(reason))
            }
            None => Ok(()),
        }
    }

    fn answer(&mut self, who: CharacterId, ticket: Option<Ticket>, outcome: Outcome<'_>) -> Result {
        let failure = if let Outcome::Failed(reason) = outcome { Some(reason) } else { None };
        match ticket {
            Some(ticket) => drop(self.world.finish(ticket, outcome)?),
            None => self.notice(|_| Some(Notice::Ended(who, failure.map(Into::into)))),
        }
        Ok(())
    }

    /// A walk or an action has reached its end.
    pub(super) fn carry_on(&mut self, body: usize, now: u64) -> Result {
        let Some(mut action) = self.lasting.bodies[body].action.take() else { return Ok(()) };
        if let Some(walk) = action.walk.take() {
            self.put(body, walk.to)?;
        }
        if action.ends > now {
            self.set_due(body, Some(action.ends));
            self.lasting.bodies[body].action = Some(action);
            return Ok(());
        }
        let (pack, who) = (self.world.pack().clone(), self.lasting.bodies[body].id);
        let target = || action.arguments.iter().find_map(|each| Value::from(each).character());
        let attempt = self.note_attempt(who, &action.verb, target)?;
        let rules =
            pack.perform(&self.world, who, &action.verb, action.arguments.iter().map(Value::from));
        // A pack can ask for the impossible, such as moving an item that is gone. That fails the action.
        let ended = rules.map_err(Into::into).and_then(|rules| {
            self.strike(who, &action)?;
            self.apply(body, rules, now)
        });
        match ended {
            Ok(outcome) => self.answer(who, action.ticket, outcome)?,
            Err(error) => self.answer(who, action.ticket, Outcome::Failed(&error.to_string()))?,
        }
        if action.ticket.is_none()
            && self.settings.waiting.as_ref().is_some_and(|w| w.verb == action.verb)
        {
            self.bide(who)?;
        }
        self.end_turn(who, attempt)
    }

    /// Rolls a blow by the d20 rules, if this verb is one.
    fn strike(&mut self, who: CharacterId, action: &Action) -> Result {
        let mut luck = self.luck();
        let Some(blows) =
            self.settings.blows.as_ref().filter(|blows| blows.verbs.contains(&action.verb))
        else {
            return Ok(());
        };
        let victim = [action.arguments.first().map_or(Value::Nothing, Value::from)];
        let number = |formula| {
            self.world
                .evaluate(formula, who, &victim)
                .map(|value| value.number().unwrap_or(0.0) as i32)
        };
        let blow =
            d20::blow(number(&blows.bonus)?, number(&blows.armour_class)?, blows.damage, &mut luck);
        Ok(self.world.set_fact(who, &*blows.fact, blow.damage)?)
    }

    fn apply<'a>(
        &mut self,
        body: usize,
        mut rules: Performance<'a>,
        now: u64,
    ) -> Result<Outcome<'a>> {
        let mut outcome = Outcome::Done;
        while let Some(effect) = rules.next_effect(&self.world) {
            match effect {
                Effect::Fail(reason) => outcome = Outcome::Failed(reason),
                Effect::Answer(value) => outcome = Outcome::Answer(value),
                Effect::Set(subject, fact, value) => self.set_fact(subject, fact, value)?,
                Effect::Move(item, holder) => self.world.move_item(item, holder)?,
                Effect::Destroy(item) => self.world.destroy_item(item)?,
                Effect::Create(kind, holder) => {
                    let item = ItemId(self.fresh_id());
                    self.world.add_item(item, kind, holder)?;
                    rules.created(&self.world, item)?;
                }
                Effect::Kill(who) => self.kill_at(who, now)?,
                Effect::Bring(who, place) => self.teleport(who, place)?,
                Effect::Report(event) => self.report(body, *event, now)?,
                _ => {}
            }
        }
        Ok(outcome)
    }

    fn report(&mut self, body: usize, event: Event<'_>, now: u64) -> Result {
        let witnesses =
            if event.has_witness_list() { Vec::new() } else { self.witnesses(body, &event, now) };
        let id = self.world.report(event.seen_by(witnesses.iter().copied()))?;
        self.notice(|world| Some(Notice::Seen(world.event(id).ok()?, witnesses)));
        Ok(())
    }
}
