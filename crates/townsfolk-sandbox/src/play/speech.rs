//! The commands with which a player talks.

use townsfolk::{CharacterId, Event, EventId, QuestState};
use townsfolk_pack::program::Meaning;

use super::find::{Finder, words};
use super::{PAUSE, Session, Understood, passing};
use crate::Game;

pub(super) fn speak(game: &mut Game, speech: Event<'_>) -> Understood {
    game.world_mut().speak(speech).map_err(|error| format!("You can't: {error}."))?;
    passing(game, PAUSE)
}

/// The text before and after a word, if it has that word.
fn around<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let found = text.split_whitespace().find(|each| each.eq_ignore_ascii_case(word))?;
    let at = found.as_ptr() as usize - text.as_ptr() as usize;
    Some((&text[..at], &text[at + found.len()..]))
}

/// Whether the words deny something. An apostrophe splits "didn't" into "didn" and "t".
fn negated(typed: &[String]) -> bool {
    typed.iter().any(|word| ["not", "never", "t", "didnt", "nobody"].contains(&word.as_str()))
}

/// Whom something said is meant for: whoever its first or last word names. A bare keyword, such as
/// `hello`, is for whoever thinks best of the player; any other word might be a mistyped name.
fn addressee(find: Finder<'_>, said: &str) -> Understood<CharacterId> {
    let (world, company, typed) = (find.game.world(), find.living_company(), words(said));
    let names = [typed.first(), typed.last()].into_iter().flatten();
    let names = names.filter(|word| world.keyword_in(word).is_none());
    for word in names {
        if let Some(who) = find.best(word, &company)? {
            return Ok(who);
        }
    }
    if let Some(word) = typed.first() {
        let called = |who: &CharacterId| words(&world.name_of(*who)).contains(word);
        if let Some(who) = find.everyone().into_iter().filter(|&w| w != find.player).find(called) {
            return Err(format!("{} is not here.", world.name_of(who)));
        }
    }
    let mut phrases = world.pack().program().keywords.iter().flat_map(|(_, phrases)| phrases);
    if !phrases.any(|phrase| words(phrase) == typed) {
        return Err(find.whom(said));
    }
    let regard = |who: &CharacterId| world.regard(*who, find.player).unwrap_or(0.0);
    let friendliest = company.into_iter().max_by(|a, b| regard(a).total_cmp(&regard(b)));
    friendliest.ok_or("There is nobody here.".into())
}

impl Session {
    pub(super) fn talk(
        &mut self,
        game: &mut Game,
        player: CharacterId,
        command: &str,
        rest: &str,
    ) -> Understood {
        let (pack, find) = (game.world().pack().clone(), Finder { game, player });
        let meaning = |means: Meaning| {
            let kind = pack.program().meanings[means as usize]
                .ok_or("This pack has no way to say that.")?;
            Ok::<_, String>(Event::new(pack.program().events.name(kind), player))
        };
        let keyword = game.world().keyword_in(rest).map(str::to_owned);
        let keyword = keyword.filter(|keyword| keyword != "sorry" || !negated(&words(rest)));
        let speech = match command {
            "say" => {
                let spoken = Event::new(
                    if keyword.as_deref() == Some("sorry") { "apologise" } else { "conversation" },
                    player,
                );
                let spoken =
                    keyword.as_deref().map_or(spoken.clone(), |keyword| spoken.word(keyword));
                spoken.target(addressee(find, rest)?)
            }
            "emote" => {
                let emote = Event::new("emote", player);
                let emote = find
                    .best(rest, &find.living_company())?
                    .map_or(emote.clone(), |who| emote.target(who));
                let reply = speak(game, emote)?;
                return Ok(super::Reply { lines: vec![format!("You {rest}.")], ..reply });
            }
            "ask" if let Some((whom, _)) = around(rest, "who") => {
                let listener = find.nearby(whom)?;
                let heard =
                    self.last_heard.iter().rfind(|heard| (heard.0, heard.1) == (player, listener));
                Event::new("ask_source", player)
                    .target(listener)
                    .about(heard.ok_or("They have told you nothing.")?.2)
            }
            "ask" => {
                let (whom, topic) =
                    around(rest, "about").or(around(rest, "for")).ok_or("Ask whom about what?")?;
                let question = |kind| {
                    find.nearby(whom).map(|listener| Event::new(kind, player).target(listener))
                };
                match (find.anyone(topic)?, find.known_item(topic)?, keyword.as_deref()) {
                    (Some(other), ..) => question("enquire")?.other(other),
                    (_, Some(item), _) => question("enquire")?.item(item),
                    (.., Some(keyword)) => question("conversation")?.word(keyword),
                    _ => question("conversation")?,
                }
            }
            "tell" => {
                let (whom, about, that) = match (around(rest, "that"), around(rest, "about")) {
                    (Some((whom, claim)), _) => (whom, claim, true),
                    (_, Some((whom, topic))) => (whom, topic, false),
                    _ => {
                        return Err(
                            "Tell whom about what? Or: tell NAME that ANN stole from BOB.".into()
                        );
                    }
                };
                let listener = find.nearby(whom)?;
                let tale =
                    if that { self.claim(game, player, about)? } else { remembered(find, about)? };
                meaning(Meaning::Tell)?.target(listener).about(tale)
            }
            "buy" => {
                let (ware, seller) = around(rest, "from").unwrap_or(("", rest));
                let speech = Event::new("ask_to_buy", player).target(find.nearby(seller)?);
                let speech = find
                    .best(ware, &find.visible_items())?
                    .map_or(speech.clone(), |item| speech.item(item));
                speak(game, speech)?;
                // A sale takes a little while.
                return passing(game, 150_000);
            }
            _ => {
                let (means, state) = match command {
                    "accept" => (Meaning::Accept, QuestState::Offered),
                    "refuse" => (Meaning::Refuse, QuestState::Offered),
                    "report" => (Meaning::Claim, QuestState::Accepted),
                    _ => (Meaning::Abandon, QuestState::Accepted),
                };
                let giver = if rest.is_empty() { None } else { Some(find.nearby(rest)?) };
                let quests = game.world().quests_of(player).into_iter().flatten();
                let open = quests.filter(|q| {
                    q.taker == player
                        && q.state == state
                        && giver.is_none_or(|giver| q.giver == giver)
                });
                let here = find.living_company();
                let quest = open
                    .max_by_key(|q| (here.contains(&q.giver), q.steps_done == q.steps.len(), q.id))
                    .ok_or("You have no such quest.")?;
                if !here.contains(&quest.giver) {
                    return Err(format!("{} is not here.", game.world().name_of(quest.giver)));
                }
                speak(game, meaning(means)?.target(quest.giver).quest(quest.id))?;
                return passing(game, 3 * PAUSE);
            }
        };
        speak(game, speech)
    }

    /// The event that words such as "Ann stole from Bob" stand for: one that the player remembers,
    /// or else one that they make up.
    fn claim(&self, game: &mut Game, player: CharacterId, claim: &str) -> Understood<EventId> {
        let (pack, find, typed) =
            (game.world().pack().clone(), Finder { game, player }, words(claim));
        if negated(&typed) || typed.iter().any(|word| word == "by") {
            return Err("Say plainly who did what to whom: ANN stole from BOB.".into());
        }
        let mut people = typed.iter().filter_map(|word| find.anyone(word).ok().flatten());
        let actor = people.next().ok_or("Who did it?")?;
        let (target, item) =
            (people.find(|&who| who != actor), find.known_item(claim).ok().flatten());
        // A kind of event is known by its name, or by the words of its own line.
        let program = pack.program();
        let fit = |kind: u16| {
            let line = self.text.message(
                program.lines.name(program.events[kind].line),
                &[("actor_is", "nobody"), ("target_is", "nobody"), ("item", "none")]
                    .map(|(name, word)| (name, word.into())),
            );
            let mut known = words(&line.unwrap_or_default());
            known.retain(|word| !["someone", "none"].contains(&word.as_str()));
            let hits = typed.iter().filter(|word| known.contains(word)).count()
                + 2 * usize::from(typed.iter().any(|word| word == program.events.name(kind)));
            (hits, std::cmp::Reverse(known.len()))
        };
        let tellable =
            program.events.iter().filter(|(_, kind)| kind.importance > 0).map(|(kind, _)| kind);
        let kind = tellable
            .max_by_key(|&kind| fit(kind))
            .filter(|&kind| fit(kind).0 > 0)
            .ok_or("Did what? Try stole, attacked, killed or insulted.")?;
        let kind = program.events.name(kind);
        let same = |event: &townsfolk::Happening| {
            &*event.kind == kind
                && event.actor == Some(actor)
                && target.is_none_or(|_| event.target == target)
                && item.is_none_or(|_| event.item == item)
        };
        if let Some(memory) = game
            .world()
            .memories(player)
            .into_iter()
            .flatten()
            .filter(|m| !m.refuted && same(&m.event))
            .last()
        {
            return Ok(memory.event.id);
        }
        let lie = Event::new(kind, actor).target(target.ok_or("To whom?")?);
        game.world_mut()
            .invent(player, item.map_or(lie.clone(), |item| lie.item(item)))
            .map_err(|error| format!("You can't: {error}."))
    }
}

/// The weightiest thing that the player remembers of a person or an item.
fn remembered(find: Finder<'_>, topic: &str) -> Understood<EventId> {
    let (who, item) = (find.anyone(topic)?, find.known_item(topic)?);
    let memories = find
        .game
        .world()
        .memories(find.player)
        .into_iter()
        .flatten()
        .filter(|memory| !memory.refuted);
    let fitting = memories.filter(|m| {
        (who.is_some() && [m.event.actor, m.event.target].contains(&who))
            || (item.is_some() && m.event.item == item)
    });
    fitting
        .max_by_key(|memory| memory.weight)
        .map(|memory| memory.event.id)
        .ok_or("You know nothing about that. `recall` shows what you know.".into())
}
