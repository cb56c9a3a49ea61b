//! The commands that only show something, and take no time.

use townsfolk::{CharacterId, ItemId, Pack, Quest, QuestState, Status, Subject, Value};
use townsfolk_pack::program::Known;

use super::find::Finder;
use super::{COMMANDS, Session, Understood, lacks};
use crate::Game;
use crate::chronicle::{capital, list, word};

/// Speeches that need nothing but a listener.
pub(super) fn plain_speeches(pack: &Pack) -> impl Iterator<Item = &str> {
    let events = &pack.program().events;
    let plain = events.iter().filter(|(_, kind)| {
        kind.speech.as_ref().is_some_and(|speech| speech.means.is_none() && !speech.silent)
    });
    plain.map(|(kind, _)| events.name(kind))
}

pub(super) fn help(game: &Game) -> Vec<String> {
    let working = COMMANDS.iter().filter(|(command, _)| lacks(game, command).is_none());
    let mut lines: Vec<_> = working.map(|(_, usage)| format!("  {usage}")).collect();
    let verbs =
        game.verb_commands().filter(|verb| COMMANDS.iter().all(|(command, _)| command != verb));
    let verbs: Vec<_> = verbs.collect();
    if !verbs.is_empty() {
        lines.push(format!("These verbs of the pack work too: {}.", verbs.join(", ")));
    }
    if let Some(speech) = plain_speeches(game.world().pack()).min_by_key(|&name| name != "greet") {
        lines.push(format!("Any plain speech is a command, as in `{speech} NAME`."));
    }
    lines
}

pub(super) fn why(find: Finder<'_>, rest: &str) -> Understood<Vec<String>> {
    let (first, second) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let whole = find
        .anyone(rest)
        .ok()
        .flatten()
        .filter(|&who| find.game.world().name_of(who).eq_ignore_ascii_case(rest));
    let who = whole.map_or_else(|| find.anyone(first), |who| Ok(Some(who)))?.ok_or("Why who?")?;
    let answer = match find.anyone(second)?.filter(|_| whole.is_none()) {
        Some(other) => find
            .game
            .world()
            .opinion(who, other)
            .map(|opinion| format!("{} on {opinion}", find.game.world().name_of(who))),
        None => find.game.world().why(who).map(|why| why.to_string()),
    };
    answer.map(|answer| vec![answer]).map_err(|error| error.to_string())
}

impl Session {
    fn names<T: Into<Subject>>(
        &self,
        game: &Game,
        subjects: impl IntoIterator<Item = T>,
    ) -> Vec<String> {
        subjects.into_iter().map(|subject| self.text.name(game.world(), subject)).collect()
    }

    /// The facts for which the pack has a line `fact-KEY`. Of anyone but the player, only those that
    /// can be seen; and of another character or an item, only those that are not as they started.
    fn facts(&self, find: Finder<'_>, subject: Subject) -> Vec<String> {
        let (world, own) = (find.game.world(), subject == find.player.into());
        let declared = &world.pack().program().facts;
        let in_full = own || matches!(subject, Subject::Place(_) | Subject::World);
        let line = |(key, value): (&str, Value<'_>)| {
            let fact = &declared[declared.find(key)?];
            let label = self.text.message(&format!("fact-{key}"), &[])?;
            let value = match value {
                _ if fact.known == Known::Own && !own => return None,
                Value::Flag(holds) => return holds.then_some(label),
                Value::Number(n) if n == f32::from_bits(fact.default) && !in_full => return None,
                Value::Number(n) if n != 0.0 || own => format!("{}", (n * 10.0).round() / 10.0),
                Value::Character(who) => self.text.name(world, who),
                Value::Place(place) => self.text.name(world, place),
                Value::Item(item) => self.text.name(world, item),
                other => word(&self.text, other.word()?),
            };
            Some(format!("{label}: {value}."))
        };
        world.facts(subject).into_iter().flatten().filter_map(line).collect()
    }

    pub(super) fn look(&self, find: Finder<'_>, rest: &str) -> Understood<Vec<String>> {
        let (game, world) = (find.game, find.game.world());
        if !rest.is_empty() {
            return self.look_at(find, rest);
        }
        let place = find.here().map_or("on the way".into(), |here| self.text.name(world, here));
        let mut lines = vec![format!(
            "{}, {}.",
            capital(&place),
            townsfolk::Time(world.now().0 / 60_000 * 60_000)
        )];
        for subject in [Some(Subject::World), find.here().map(Into::into)].into_iter().flatten() {
            lines.extend(self.facts(find, subject));
        }
        let (living, dead): (Vec<_>, Vec<_>) =
            find.company().into_iter().partition(|&who| world.status(who) == Some(Status::Active));
        let lying = find.here().map_or(Vec::new(), |here| find.items(here));
        let mut elsewhere =
            self.names(game, find.places().into_iter().filter(|&place| Some(place) != find.here()));
        elsewhere.extend(find.roads().into_iter().map(|(town, _)| town));
        for (label, names) in [
            ("Here", self.names(game, living)),
            ("Dead", self.names(game, dead)),
            ("You see", self.names(game, lying)),
            ("You can go to", elsewhere),
        ] {
            lines.extend((!names.is_empty()).then(|| format!("{label}: {}.", list(&names, 40))));
        }
        Ok(lines)
    }

    fn look_at(&self, find: Finder<'_>, rest: &str) -> Understood<Vec<String>> {
        let (game, world) = (find.game, find.game.world());
        let Some(who) = find.best(rest, &find.company())? else {
            let item = find.in_sight(rest)?;
            let owner = world.fact(item, "owner").ok().and_then(Value::character);
            let name = format!(
                "{}{}.",
                capital(&self.text.name(world, item)),
                owner.map_or(String::new(), |o| format!(": {}'s", world.name_of(o)))
            );
            return Ok([vec![name], self.facts(find, item.into())].concat());
        };
        let state = match (
            world.status(who),
            world.fact(who, "health").ok().and_then(Value::number),
            world.regard(who, find.player).unwrap_or(0.0),
        ) {
            (Some(Status::Dead), ..) => "is dead",
            (_, Some(..=50.0), _) => "is badly hurt",
            _ if game.doing(who) == Some("sleep") => "is asleep",
            (.., ..=-40.0) => "glares at you",
            (.., ..=-15.0) => "avoids your eye",
            (.., 25.0..) => "smiles at you",
            _ => "pays you little heed",
        };
        let carried = self.names(game, find.items(who));
        let carrying = if carried.is_empty() {
            String::new()
        } else {
            format!(", and has {}", list(&carried, 12))
        };
        let glance = format!("{} {state}{carrying}.", world.name_of(who));
        Ok([vec![glance], self.facts(find, who.into())].concat())
    }

    pub(super) fn inventory(&self, game: &Game, player: CharacterId) -> Vec<String> {
        let items: Vec<ItemId> = Finder { game, player }.items(player);
        let carried =
            if items.is_empty() { "nothing".into() } else { list(&self.names(game, items), 40) };
        [vec![format!("You carry {carried}.")], self.facts(Finder { game, player }, player.into())]
            .concat()
    }

    pub(super) fn next_step(&self, game: &Game, quest: &Quest) -> String {
        match (self.text.steps(game.world(), quest).get(quest.steps_done), quest.progress) {
            (Some(step), (done, needed @ 2..)) => format!("{step} ({done} of {needed})"),
            (Some(step), _) => step.clone(),
            (None, _) => format!("Report to {}", game.world().name_of(quest.giver)),
        }
    }

    pub(super) fn journal(&self, game: &Game, player: CharacterId) -> Vec<String> {
        let world = game.world();
        let entry = |quest: Quest| {
            let standing = match quest.state {
                QuestState::Offered => "Not yet answered".into(),
                QuestState::Accepted => format!(
                    "Next: {}. Due by {}",
                    self.next_step(game, &quest),
                    townsfolk::Time(quest.deadline.0 / 60_000 * 60_000)
                ),
                QuestState::Completed => "Completed".into(),
                QuestState::Refused => "Refused".into(),
                QuestState::Failed => {
                    format!("Ended: {}", self.text.ending(world, &quest).unwrap_or_default())
                }
            };
            let (task, reason) = (
                capital(&self.text.task(world, &quest)),
                capital(&self.text.reason(world, &quest)),
            );
            format!("{task}, for {}: \"{reason}.\"\n  {standing}.", world.name_of(quest.giver))
        };
        let entries: Vec<_> = world
            .quests_of(player)
            .into_iter()
            .flatten()
            .filter(|quest| quest.taker == player)
            .map(entry)
            .collect();
        if entries.is_empty() {
            vec!["Nobody has asked anything of you. Try `say NAME work`.".into()]
        } else {
            entries
        }
    }

    pub(super) fn recall(&self, game: &Game, player: CharacterId) -> Vec<String> {
        let world = game.world();
        let entries =
            world.memories(player).into_iter().flatten().filter(|memory| memory.weight >= 20).map(
                |memory| {
                    let how = match &memory.source_name {
                        _ if memory.refuted => " (which proved false)".into(),
                        Some(source) => format!(", says {source}"),
                        None if memory.event.invented_by.is_some() => " (or so you say)".into(),
                        None => String::new(),
                    };
                    format!(
                        "Day {}: {}{how}.",
                        memory.event.time.day(),
                        capital(&self.text.event_told(world, &memory.event, None, Some(player)))
                    )
                },
            );
        let entries: Vec<_> = entries.collect();
        if entries.is_empty() {
            vec!["You have heard nothing yet. Try `say NAME news`.".into()]
        } else {
            entries
        }
    }

    /// Whole commands that make sense here and now.
    pub fn suggestions(&self, game: &Game, player: CharacterId) -> Vec<String> {
        let (world, find) = (game.world(), Finder { game, player });
        let mut commands = Vec::new();
        for quest in world
            .quests_of(player)
            .into_iter()
            .flatten()
            .filter(|q| q.taker == player && find.company().contains(&q.giver))
        {
            let verbs: &[&str] = match quest.state {
                QuestState::Offered => &["accept", "refuse"],
                QuestState::Accepted => &["report", "abandon"],
                _ => &[],
            };
            commands
                .extend(verbs.iter().map(|verb| format!("{verb} {}", world.name_of(quest.giver))));
        }
        for item in find.visible_items() {
            let owned = world
                .fact(item, "owner")
                .ok()
                .and_then(Value::character)
                .is_some_and(|owner| owner != player);
            let verb = match world.holder_of(item) {
                Ok(townsfolk::Holder::Character(holder)) if holder == player => "drop",
                Ok(townsfolk::Holder::Place(_)) if !owned => "take",
                _ => "steal",
            };
            commands.push(format!("{verb} {}", world.name_of(item)));
        }
        for name in find.living_company().into_iter().map(|who| world.name_of(who)) {
            commands.extend(["hello", "news", "work"].map(|word| format!("say {name} {word}")));
            commands
                .extend(["look", "buy from", "attack", "why"].map(|verb| format!("{verb} {name}")));
        }
        commands.dedup();
        commands.extend(
            find.places()
                .into_iter()
                .filter(|&place| Some(place) != find.here())
                .map(|place| format!("go {}", world.name_of(place))),
        );
        commands
    }

    /// The words that could come next in a command, for completion.
    pub fn vocabulary(&self, game: &Game, player: CharacterId) -> Vec<String> {
        let (world, find) = (game.world(), Finder { game, player });
        let people =
            find.everyone().into_iter().take(200).map(|who| world.name_of(who).into_owned());
        let things = self
            .names(game, find.visible_items())
            .into_iter()
            .chain(self.names(game, find.places()));
        let mut words: Vec<_> =
            people.chain(things).flat_map(|name| super::find::words(&name)).collect();
        words.extend(["about", "that", "from", "news", "work", "hello"].map(Into::into));
        words.sort_unstable();
        words.dedup();
        words
    }
}
