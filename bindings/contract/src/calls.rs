//! The calls. Each is the engine's method of the same name unless it says otherwise.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value as Json;
use townsfolk::{
    CharacterId, Event, EventId, Happening, Holder, Input, ItemId, Line, Outcome, PlaceId,
    Population, Quest, QuestId, Request, Safeguards, Text, Ticket, Time,
};

use crate::output::{Chronicled, QuestText, Shown, Told, verbs};
use crate::perform::{perform, timing};
use crate::plain::{About, Object, Plain};
use crate::table::calls;
use crate::typed::{Values, untyped};

fn list<T>(all: impl Iterator<Item = T>) -> Vec<T> {
    all.collect()
}

fn event(kind: &str, actor: Option<CharacterId>) -> Event<'_> {
    actor.map_or(Event::without_actor(kind), |actor| Event::new(kind, actor))
}

/// Passes each option that was given to the builder's method of the same name.
macro_rules! with {
    ($built:expr, $($option:ident),*) => {{
        let mut built = $built;
        $(if let Some(given) = $option { built = built.$option(given); })*
        built
    }};
}

/// The calls that take or give bytes or arrays, with what each does. They have no form in JSON, so
/// each binding writes its own, under these names.
pub static DIRECT_CALLS: &[(&str, &str)] = &[
    ("save", "Gives the whole world as bytes, with any of the game's own under the same checksum."),
    (
        "load",
        "Reads a save. The next step starts again, as resumed, each action that was under way.",
    ),
    ("restore", "Reads a save for a game that saves its own actions: none is started again."),
    ("attachment_of", "Reads only the game's own bytes from a save."),
    ("switch_pack", "Moves the world onto an edited pack."),
    ("recording", "Gives every call since `record`, with the pack and the world as it then was."),
    ("replay", "Makes the world as it was after so many `calls` of a recording, or after all."),
    ("step", "`advance_to`, with the cancels and starts as arrays. `news` has the rest."),
    ("finish_all", "`finish` for many tickets."),
    ("set_places", "`set_place` for many characters."),
    ("set_numbers", "`set_fact` of one number or flag, for many subjects."),
    ("set_ids", "`set_fact` of one id or word, for many subjects."),
    ("tell_all", "`tell` for many pairs."),
];

calls! { |s|
    // Time and actions.

    /// Moves the clock to `now`, in game milliseconds, lets those who need to think, and returns
    /// what they want done and say. Handle the outputs in order.
    advance_to(now: Time) -> "Output[]" = {
        s.world.advance_into(now, &mut s.outputs)?;
        list(s.outputs.iter().map(|output| Shown::new(output, &s.world, &s.text)))
    };
    /// The speech and quest changes of the latest step.
    news() -> "Output[]" = list(s.news().map(|output| Shown::new(output, &s.world, &s.text)));
    /// Says that an action is done, with an answer if its verb gives one. Returns false if the
    /// ticket has ended already.
    finish(ticket: Ticket, answer: Option<Json>) -> "flag" = match answer {
        Some(answer) => s.answer(ticket, &answer)?,
        None => s.world.finish(ticket, Outcome::Done)?,
    };
    /// Says that an action did not work. Returns false if the ticket has ended already.
    fail(ticket: Ticket, reason: String) -> "flag" = s.world.finish(ticket, Outcome::Failed(&reason))?;
    /// How many milliseconds the pack says that a verb lasts, and where it walks to first.
    timing(who: CharacterId, verb: String, arguments: Option<Vec<Json>>) -> "Timing" =
        timing(&s.world, who, &verb, &arguments.unwrap_or_default())?;
    /// Applies the effects that the pack gives a verb, and lists them for the game to mirror. Items
    /// that it makes are numbered from `first_item`. It does not finish any ticket.
    perform(who: CharacterId, verb: String, first_item: ItemId, arguments: Option<Vec<Json>>) -> "Performed" =
        perform(&mut s.world, who, &verb, &arguments.unwrap_or_default(), first_item)?;
    /// The character to whom a ticket was issued.
    actor_of(ticket: Ticket) -> "character?" = s.world.actor_of(ticket);
    /// The time of the latest step.
    now() -> "time" = s.world.now();
    /// When the world next has something to do, if nothing is reported before then.
    next_due() -> "time?" = s.world.next_due();
    /// Limits how many characters decide in one step. Without a number, there is no limit.
    set_budget(decisions: Option<u32>) -> "nothing" = s.world.set_budget(decisions);
    /// Has a character think at most once in `period` milliseconds, unless something urgent happens.
    set_attention(who: CharacterId, period: Time) -> "nothing" =
        s.world.set_attention(who, Duration::from_millis(period.0))?;
    /// How much work has been shed to keep queues bounded.
    drops() -> "Drops" = s.world.drops();

    // Characters.

    /// Brings a character into the world, under the game's own lasting id.
    spawn(
        id: CharacterId, archetype: Option<String>, name: Option<String>, gender: Option<String>,
        goals: Option<Vec<String>>, at: Option<PlaceId>
    ) -> "nothing" =
        s.apply(Input::Spawn { id, archetype, name, gender, goals: goals.unwrap_or_default(), at })?;
    /// Adds the places, cast and items that the pack declares, each numbered from `first_id` (1)
    /// unless `characters` or `places` gives an id for its key.
    populate(
        first_id: Option<CharacterId>, region: Option<u32>, at_most: Option<u32>,
        only: Option<Vec<String>>, characters: Option<BTreeMap<String, CharacterId>>,
        places: Option<BTreeMap<String, PlaceId>>
    ) -> "Town" = {
        let mut all = Population::from_id(first_id.map_or(1, |id| id.0)).region(region.unwrap_or(0));
        all = at_most.into_iter().fold(all, |all, most| all.at_most(most as usize));
        all = only.iter().fold(all, |all, keys| all.only(keys.iter().map(String::as_str)));
        all = characters.iter().flatten().fold(all, |all, (key, &id)| all.character(key, id));
        all = places.iter().flatten().fold(all, |all, (key, &id)| all.place(key, id));
        s.world.populate(all)?
    };
    /// Says that a character has died. Nobody learns of it unless it is also reported.
    kill(who: CharacterId) -> "nothing" = s.world.kill(who)?;
    /// Brings a dead character back.
    revive(who: CharacterId) -> "nothing" = s.world.revive(who)?;
    /// Sets a character aside, as when its part of the map is unloaded or its player logs out.
    unload(who: CharacterId) -> "nothing" = s.world.unload(who)?;
    /// Brings back a character that was unloaded.
    reload(who: CharacterId) -> "nothing" = s.world.reload(who)?;
    /// Takes a character out of the game for good.
    remove(who: CharacterId) -> "nothing" = s.world.remove(who)?;
    /// Whether a character is active, unloaded, dead or removed; nothing if it was never spawned.
    status(who: CharacterId) -> "Status?" = s.world.status(who);
    /// A character's grammatical gender.
    gender_of(who: CharacterId) -> "text?" = s.world.gender_of(who)?;
    /// Everyone who has not been removed.
    characters() -> "character[]" = list(s.world.characters());

    // Places and items.

    /// Adds a place, whose `kind` is one that the pack declares. NPCs know the places of the region
    /// that they are in.
    add_place(id: PlaceId, kind: Option<String>, name: Option<String>, region: Option<u32>) -> "nothing" =
        s.apply(Input::AddPlace { id, kind, name, region: region.unwrap_or(0) })?;
    /// Says whether one can go straight from one place to another. An exit leads one way.
    set_exit(origin: PlaceId, destination: PlaceId, open: bool) -> "nothing" =
        s.world.set_exit(origin, destination, open)?;
    /// Says where a character now is. Without a place, it is between places and meets nobody.
    set_place(who: CharacterId, place: Option<PlaceId>) -> "nothing" = s.world.set_place(who, place)?;
    /// Where a character is.
    place_of(who: CharacterId) -> "place?" = s.world.place_of(who)?;
    /// Every place.
    places() -> "place[]" = list(s.world.places());
    /// The places that one can go straight to from here.
    exits(place: PlaceId) -> "place[]" = list(s.world.exits(place)?);
    /// Who is in a place: the active, then the dead.
    occupants(place: PlaceId) -> "character[]" = list(s.world.occupants(place)?);
    /// Adds an item of a kind that the pack declares.
    add_item(id: ItemId, kind: String, holder: Holder) -> "nothing" = s.world.add_item(id, &kind, holder)?;
    /// Says who or what now holds an item.
    move_item(item: ItemId, holder: Holder) -> "nothing" = s.world.move_item(item, holder)?;
    /// Says that an item no longer exists.
    destroy_item(item: ItemId) -> "nothing" = s.world.destroy_item(item)?;
    /// Who or what holds an item.
    holder_of(item: ItemId) -> "holder" = s.world.holder_of(item)?;
    /// What a character carries, or what lies in a place.
    items_of(holder: Holder) -> "item[]" = list(s.world.items_of(holder)?);

    // Facts.

    /// Tells the engine a fact. Traits and faction memberships are facts too.
    set_fact(subject: About, fact: String, value: Json) -> "nothing" = s.set_fact(subject, &fact, &value)?;
    /// Sets several facts of one subject. If any is wrong, none is set.
    set_facts(subject: About, facts: Values) -> "nothing" = s.set_facts(subject, &facts)?;
    /// A fact as it stands.
    fact(subject: About, fact: String) -> "value" =
        Plain(s.world.fact(subject.of(s.declared(&fact)?.0), &*fact)?);
    /// The type that the pack declares for a fact.
    fact_type(fact: String) -> "text" = s.declared(&fact)?.1.word();
    /// Every fact of a subject, by name.
    facts(subject: About) -> "value{}" =
        Object(list(s.world.facts(subject.subject())?.map(|(name, value)| (name, Plain(value)))));
    /// Changes what text calls a character, place or item.
    rename(subject: About, name: String) -> "nothing" = s.world.rename(subject.subject(), &name)?;
    /// What text calls a character, place or item.
    name_of(subject: About) -> "text" = s.text.name(&s.world, subject.subject());
    /// A character's archetype, or the kind of a place or item.
    kind_of(subject: About) -> "text?" = s.world.kind_of(subject.subject())?;
    /// Evaluates an expression as `who` sees things, or with `all_knowing` as they are. An
    /// argument that is an id must say what of.
    evaluate(who: CharacterId, formula: String, arguments: Option<Values>, all_knowing: Option<bool>) -> "value" =
        Plain(s.evaluate(who, formula, &arguments.unwrap_or_default(), all_knowing == Some(true))?);

    // Events and speech.

    /// Says that something happened. Without `seen_by`, everyone in the place saw it. Witnesses
    /// learn of it at the next step, which may be to the same time.
    report(
        kind: String, actor: Option<CharacterId>,
        target: Option<CharacterId>, other: Option<CharacterId>, item: Option<ItemId>, place: Option<PlaceId>,
        amount: Option<f32>, word: Option<String>, about: Option<EventId>, quest: Option<QuestId>,
        seen_by: Option<Vec<CharacterId>>, secret: Option<bool>
    ) -> "event" = {
        let word = word.as_deref();
        let event = with!(event(&kind, actor), target, other, item, place, amount, word, about, quest, seen_by);
        s.world.report(if secret == Some(true) { event.secret() } else { event })?
    };
    /// Has a character, usually a player, say something to `target`.
    speak(
        kind: String, actor: CharacterId,
        target: Option<CharacterId>, other: Option<CharacterId>, item: Option<ItemId>, place: Option<PlaceId>,
        amount: Option<f32>, word: Option<String>, about: Option<EventId>, quest: Option<QuestId>
    ) -> "nothing" = {
        let word = word.as_deref();
        s.world.speak(with!(Event::new(&kind, actor), target, other, item, place, amount, word, about, quest))?
    };
    /// Has a character make up an event, which it can then tell of like any other.
    invent(
        liar: CharacterId, kind: String, actor: Option<CharacterId>,
        target: Option<CharacterId>, other: Option<CharacterId>, item: Option<ItemId>, place: Option<PlaceId>,
        amount: Option<f32>, word: Option<String>, about: Option<EventId>, quest: Option<QuestId>
    ) -> "event" = {
        let word = word.as_deref();
        s.world.invent(liar, with!(event(&kind, actor), target, other, item, place, amount, word, about, quest))?
    };
    /// Has one character tell another the best news that it has, at once and wherever they are.
    tell(teller: CharacterId, listener: CharacterId) -> "Telling" =
        Told::from(s.world.tell(teller, listener)?);
    /// Makes an event secret, so that no NPC tells of it, or releases it.
    set_secret(event: EventId, secret: bool) -> "nothing" = s.world.set_secret(event, secret)?;
    /// An event, for as long as anybody remembers it.
    event(event: EventId) -> "Happening" = s.world.event(event)?;
    /// The first of the pack's keywords that free text mentions.
    keyword_in(text: String) -> "text?" = s.world.keyword_in(&text);
    /// Starts or stops keeping a record of who did and learned what. It grows until it is taken.
    keep_chronicle(keep: bool) -> "nothing" = s.world.keep_chronicle(keep);
    /// What the chronicle has gained since it was last taken.
    take_chronicle() -> "ChronicleEntry[]" = list(s.world.take_chronicle().into_iter().filter_map(Chronicled::new));

    // Opinions and memories.

    /// A character's good feelings toward another, less its bad ones. Strangers have 0.
    regard(who: CharacterId, other: CharacterId) -> "number" = s.world.regard(who, other)?;
    /// The strength of one emotion, up to 100.
    feeling(who: CharacterId, toward: CharacterId, emotion: String) -> "number" =
        s.world.feeling(who, toward, &emotion)?;
    /// The mean regard for a character among some others.
    reputation(who: CharacterId, among: Vec<CharacterId>) -> "number" = s.world.reputation(who, among)?;
    /// Sets a feeling outright, with no memory behind it.
    set_feeling(who: CharacterId, toward: CharacterId, emotion: String, strength: f32) -> "nothing" =
        s.world.set_feeling(who, toward, &emotion, strength)?;
    /// Says what `other` is to `who`, in a word of the pack such as `sister`; or that it is nothing.
    set_tie(who: CharacterId, other: CharacterId, tie: Option<String>) -> "nothing" =
        s.world.set_tie(who, other, tie.as_deref())?;
    /// What `who` thinks of `other`, and why.
    opinion(who: CharacterId, other: CharacterId) -> "Opinion" = s.world.opinion(who, other)?;
    /// What `who` thinks of `other`, and why, as text for a developer.
    opinion_text(who: CharacterId, other: CharacterId) -> "text" = s.world.opinion(who, other)?.to_string();
    /// Every opinion that a character holds.
    opinions(who: CharacterId) -> "Opinion[]" = list(s.world.opinions(who)?);
    /// A character's long-term memories, in the order that it learned them.
    memories(who: CharacterId) -> "Memory[]" = list(s.world.memories(who)?);
    /// Whether a character has an event in mind and believes it.
    knows(who: CharacterId, event: EventId) -> "flag" = s.world.knows(who, event)?;
    /// Who told a character of an event, who told them, and so on back.
    tellers(who: CharacterId, event: EventId) -> "character[]" = s.world.tellers(who, event)?;

    // Goals, orders and explanations.

    /// Gives a character a goal, or takes it away.
    set_goal(who: CharacterId, goal: String, pursued: bool) -> "nothing" = s.world.set_goal(who, &goal, pursued)?;
    /// A character's goals, its factions' included.
    goals(who: CharacterId) -> "text[]" = list(s.world.goals(who)?);
    /// Orders a verb or routine. Without a priority, it outranks every goal.
    order(who: CharacterId, step: String, arguments: Option<Vec<Json>>, priority: Option<i16>) -> "nothing" =
        s.order(who, step, &arguments.unwrap_or_default(), priority)?;
    /// How many orders a character has yet to finish or fail.
    orders_left(who: CharacterId) -> "integer" = s.world.orders_left(who)?;
    /// Withdraws all of a character's orders.
    cancel_orders(who: CharacterId) -> "nothing" = s.world.cancel_orders(who)?;
    /// Suspends all of a character's goals. It still perceives, and still obeys orders.
    take_over(who: CharacterId) -> "nothing" = s.world.take_over(who)?;
    /// Lets a character go back to its own goals.
    hand_back(who: CharacterId) -> "nothing" = s.world.hand_back(who)?;
    /// Changes what the story forbids for a character. What is left out is allowed.
    set_safeguards(
        who: CharacterId, never_a_target: Option<bool>, never_leaves: Option<bool>, opinion_floor: Option<f32>
    ) -> "nothing" = {
        let [never_a_target, never_leaves] = [never_a_target, never_leaves].map(|on| on == Some(true));
        s.world.set_safeguards(who, Safeguards { never_a_target, never_leaves, opinion_floor })?
    };
    /// What the story forbids for a character.
    safeguards(who: CharacterId) -> "Safeguards" = s.world.safeguards(who)?;
    /// What a character is doing and why, and why not everything else.
    why(who: CharacterId) -> "Why" = s.world.why(who)?;
    /// What a character is doing and why, as text for a developer.
    why_text(who: CharacterId) -> "text" = s.world.why(who)?.to_string();
    /// Keeps the state of mind behind each of the last so many actions started, by anyone.
    keep_history(entries: u32) -> "nothing" = s.world.keep_history(entries as usize);
    /// The kept history of one character, oldest first.
    history(who: CharacterId) -> "Why[]" = list(s.world.history(who));

    // Quests.

    /// Has one character ask a quest of another. `cause` is the event behind it, `parent` the quest
    /// that it serves, and `because` the line that states its reason.
    offer(
        kind: String, giver: CharacterId, taker: CharacterId,
        target: Option<CharacterId>, other: Option<CharacterId>, item: Option<ItemId>, place: Option<PlaceId>,
        amount: Option<f32>, word: Option<String>, cause: Option<EventId>, parent: Option<QuestId>,
        reward: Option<f32>, because: Option<String>
    ) -> "quest" = {
        let (request, word, because) = (Request::new(&kind, giver, taker), word.as_deref(), because.as_deref());
        s.world.offer(with!(request, target, other, item, place, amount, word, cause, parent, reward, because))?
    };
    /// Ends a quest that the game does not want.
    veto(quest: QuestId) -> "nothing" = s.world.veto(quest)?;
    /// A quest, until some time after it has ended.
    quest(quest: QuestId) -> "Quest" = s.world.quest(quest)?;
    /// Every quest that is live or has lately ended, oldest first.
    quests() -> "Quest[]" = list(s.world.quests());
    /// The quests that a character has given or been offered: its journal.
    quests_of(who: CharacterId) -> "Quest[]" = list(s.world.quests_of(who)?);

    // Parties.

    /// Makes a party of these characters. Any of them who is in another party leaves it.
    form_party(members: Vec<CharacterId>) -> "nothing" = s.world.form_party(members)?;
    /// Adds a character to the party that `member` is in.
    join_party(who: CharacterId, member: CharacterId) -> "nothing" = s.world.join_party(who, member)?;
    /// Takes a character out of its party, if it is in one.
    leave_party(who: CharacterId) -> "nothing" = s.world.leave_party(who)?;
    /// Has a member ask the others what they can do, and give each a role. Call it again when
    /// their facts have changed.
    assign_roles(assigner: CharacterId) -> "nothing" = s.world.assign_roles(assigner)?;
    /// Everyone in a character's party; empty if it is in none.
    party(member: CharacterId) -> "Member[]" = s.world.party(member)?;
    /// A character's role in its party.
    role(who: CharacterId) -> "text?" = s.world.role(who)?;
    /// Every capability of a character as its facts now stand.
    capabilities(who: CharacterId) -> "Capability[]" = s.world.capabilities(who)?;
    /// Makes a member its party's leader. If it falls or leaves, the fittest NPC takes over.
    appoint_leader(who: CharacterId) -> "nothing" = s.world.appoint_leader(who)?;
    /// Has the party of `member` take its fittest NPC for a leader.
    choose_leader(member: CharacterId) -> "nothing" = s.world.choose_leader(member)?;
    /// Says that a member is about to choose an action, so that its leader gives it an order first.
    call_for_orders(who: CharacterId) -> "nothing" = s.world.call_for_orders(who)?;
    /// Has someone, such as the player, order a member to use a tactic until the order is lifted.
    give_order(giver: CharacterId, who: CharacterId, tactic: String, target: Option<CharacterId>) -> "nothing" =
        s.world.give_order(giver, who, &tactic, target)?;
    /// Takes a member's order away, whoever gave it.
    lift_order(who: CharacterId) -> "nothing" = s.world.lift_order(who)?;
    /// The order that a member holds, and what was weighed in giving it.
    party_order(who: CharacterId) -> "PartyOrder?" = s.world.party_order(who)?;
    /// Says what a member is spending its turn on, before anything comes of it.
    note_attempt(who: CharacterId, tactic: String, target: Option<CharacterId>) -> "nothing" =
        s.world.note_attempt(who, &tactic, target)?;
    /// Says what came of a member's attempt: the harm done to foes, or the health restored.
    note_result(who: CharacterId, amount: f32) -> "nothing" = s.world.note_result(who, amount)?;
    /// Says that the party of `member` has finished a fight, and has them judge who held back.
    review_fight(member: CharacterId) -> "nothing" = s.world.review_fight(member)?;

    // Text.

    /// Chooses the language of all text, or without one the pack's main language. It is not saved.
    set_language(language: Option<String>) -> "nothing" = {
        let pack = s.world.pack();
        s.text = language.as_ref().map_or(Ok(Text::new(pack)), |l| Text::in_language(pack, l))?;
        s.language = language;
    };
    /// The languages in which the pack has text.
    languages() -> "text[]" = list(s.world.pack().languages());
    /// What a speaker says, in the present language.
    line_text(line: Line) -> "text" = s.text.render(&s.world, &line);
    /// An event as a narrator would tell it. The call `event` gives one for its id.
    event_text(event: Happening) -> "text" = s.text.event(&s.world, &event);
    /// An event as one character would put it to another.
    event_told(event: Happening, teller: Option<CharacterId>, listener: Option<CharacterId>) -> "text" =
        s.text.event_told(&s.world, &event, teller, listener);
    /// What a quest asks, why, its steps and how it ended, for a journal.
    quest_text(quest: Quest) -> "QuestText" = QuestText::new(&quest, &s.world, &s.text);
    /// Any message of the pack, with the game's own text and numbers for arguments such as `actor`
    /// and `amount`.
    message(id: String, arguments: Option<Values>) -> "text?" =
        s.text.message(&id, &untyped(&arguments.unwrap_or_default())?);

    // The pack, saves and recordings.

    /// The name that the pack gives itself.
    pack_name() -> "text" = s.world.pack().name();
    /// What looks wrong in the pack but works.
    warnings() -> "text[]" = list(s.world.pack().warnings().iter().map(ToString::to_string));
    /// Every verb, in the order that batches number them.
    verbs() -> "Verb[]" = verbs(&s.world);
    /// Every word, in the order that batches number them.
    words() -> "text[]" = list(s.world.pack().program().words.names());
    /// Checks that the game performs every verb that the pack can come to use.
    check_verbs(performed: Vec<String>) -> "nothing" =
        s.world.pack().check_verbs(performed.iter().map(String::as_str))?;
    /// What the latest load or change of pack did; nothing if there has been none.
    changes() -> "Changes?" = &s.changes;
    /// Starts recording every call from now, or stops.
    record(on: bool) -> "nothing" = s.world.record(on);
    /// A hash of everything that the characters know and intend, as 16 hexadecimal digits.
    state_hash() -> "text" = format!("{:016x}", s.world.state_hash());
}
