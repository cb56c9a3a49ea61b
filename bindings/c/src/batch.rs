//! The frame loop, with no JSON.

use std::ffi::c_char;

use townsfolk::Output;
use townsfolk_contract::{ARGUMENTS, Kind, NOTHING};

use crate::handle::{Entry, TfWorld};
use crate::memory::{array, c_string, give, text};
use crate::status::{TfStatus, status};

/// Nobody, nowhere or no word, where an id would be.
pub const TF_NOTHING: u64 = 0xFFFF_FFFF_FFFF_FFFF;
/// How many arguments each start has room for.
pub const TF_ARGUMENTS: usize = 4;

const _: () = assert!(TF_NOTHING == NOTHING && TF_ARGUMENTS == ARGUMENTS);

/// The actions of one step. Handle the cancels first, then the starts. The arrays last until the
/// world's next `tf_step`, or until it is freed.
#[repr(C)]
pub struct TfBatch {
    /// How many actions to stop.
    pub cancel_count: usize,
    /// Their tickets. They need no answer.
    pub cancels: *const u64,
    /// Whose each is.
    pub cancelled: *const u64,
    /// How many actions to start.
    pub start_count: usize,
    /// Their tickets. Answer each with `tf_finish_all`, or the call "finish" or "fail".
    pub tickets: *const u64,
    /// Who acts.
    pub who: *const u64,
    /// What they do: see `tf_verb_index`.
    pub verbs: *const u32,
    /// 1 if the action was begun before and interrupted.
    pub resumed: *const u8,
    /// TF_ARGUMENTS for each start: an id, 0 or 1 for a flag, the bits of a double, a position in
    /// the reply to the call "words", or TF_NOTHING.
    pub arguments: *const u64,
    /// How many entries `tf_news` has.
    pub news_count: usize,
}

/// A line that is said, or a quest that has changed. The call "news" has every detail.
#[repr(C)]
pub struct TfNews {
    /// True for a line, false for a quest.
    pub spoken: bool,
    /// The speaker, or the quest's giver.
    pub from: u64,
    /// The listener or TF_NOTHING, or the quest's taker.
    pub to: u64,
    /// The quest that it concerns, or TF_NOTHING.
    pub quest: u64,
    /// The line's id, such as "say-greet"; or the quest's state, such as "offered".
    pub id: *const c_char,
    /// What is said, or what the quest asks.
    pub text: *const c_char,
}

/// Moves the clock to `now`, in game milliseconds, and lets those who need to think.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_step(world: TfWorld, now: u64, batch: *mut TfBatch) -> TfStatus {
    status(|| {
        world.with(|session| {
            let taken = session.step(now)?;
            let lent = || TfBatch {
                cancel_count: taken.cancels.len(),
                cancels: taken.cancels.as_ptr(),
                cancelled: taken.cancelled.as_ptr(),
                start_count: taken.tickets.len(),
                tickets: taken.tickets.as_ptr(),
                who: taken.who.as_ptr(),
                verbs: taken.verbs.as_ptr(),
                resumed: taken.resumed.as_ptr(),
                arguments: taken.arguments.as_ptr(),
                news_count: taken.news_count,
            };
            unsafe { give(batch, lent) }
        })
    })
}

fn render_news(Entry { session, news: (rows, strings) }: &mut Entry) {
    rows.clear();
    strings.clear();
    let mut keep = |text: &str| strings.push_mut(c_string(text)).as_ptr();
    let (world, text) = (session.world(), session.text());
    rows.extend(session.news().filter_map(|output| match output {
        Output::Say(line) => Some(TfNews {
            spoken: true,
            from: line.speaker.0,
            to: line.listener.map_or(NOTHING, |who| who.0),
            quest: line.quest.as_ref().map_or(NOTHING, |quest| quest.id.0),
            id: keep(&line.id),
            text: keep(&text.render(world, line)),
        }),
        Output::Quest(quest) => Some(TfNews {
            spoken: false,
            from: quest.giver.0,
            to: quest.taker.0,
            quest: quest.id.0,
            id: keep(serde_json::json!(quest.state).as_str().unwrap_or_default()),
            text: keep(&text.task(world, quest)),
        }),
        Output::Start(_) | Output::Cancel(_) => None,
    }));
}

/// The speech and quest changes of the latest step, as text. They last until the world's next
/// `tf_news`, or until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_news(
    world: TfWorld,
    news: *mut *const TfNews,
    count: *mut usize,
) -> TfStatus {
    status(|| {
        world.entry(|entry| {
            render_news(entry);
            unsafe { give(news, || entry.news.0.as_ptr()).and(give(count, || entry.news.0.len())) }
        })
    })
}

/// The number that stands for a verb in a TfBatch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_verb_index(
    world: TfWorld,
    name: *const c_char,
    verb: *mut u32,
) -> TfStatus {
    status(|| unsafe {
        let name = text(name, "name")?;
        let found = world.with(|session| Ok(session.world().pack().program().verbs.find(name)))?;
        let found = found
            .ok_or_else(|| Kind::UnknownName.because(format!("the pack has no verb `{name}`")))?;
        give(verb, || found.into())
    })
}

/// Says that these actions are done. `heeded` is how many had not ended already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_finish_all(
    world: TfWorld,
    tickets: *const u64,
    count: usize,
    heeded: *mut usize,
) -> TfStatus {
    status(|| unsafe {
        let ended = world.with(|session| session.finish_all(array(tickets, count)?))?;
        give(heeded, || ended)
    })
}

/// Says where each character now is. TF_NOTHING is between places. This and the three functions
/// after it stop at the first entry that is refused, and those before it stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_set_places(
    world: TfWorld,
    who: *const u64,
    places: *const u64,
    count: usize,
) -> TfStatus {
    status(|| {
        world.with(|session| unsafe {
            session.set_places(array(who, count)?, array(places, count)?)
        })
    })
}

/// Sets a fact that is a number, or a flag (0 is false), for many characters, places or items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_set_numbers(
    world: TfWorld,
    fact: *const c_char,
    subjects: *const u64,
    values: *const f32,
    count: usize,
) -> TfStatus {
    status(|| {
        world.with(|session| unsafe {
            session.set_numbers(text(fact, "fact")?, array(subjects, count)?, array(values, count)?)
        })
    })
}

/// Sets a fact that is an id, or a position in the reply to the call "words", for many characters,
/// places or items. TF_NOTHING clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_set_ids(
    world: TfWorld,
    fact: *const c_char,
    subjects: *const u64,
    values: *const u64,
    count: usize,
) -> TfStatus {
    status(|| {
        world.with(|session| unsafe {
            session.set_ids(text(fact, "fact")?, array(subjects, count)?, array(values, count)?)
        })
    })
}

/// Has each teller tell its listener the best news that it has. `learned` is how many listeners
/// learned something.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_tell_all(
    world: TfWorld,
    tellers: *const u64,
    listeners: *const u64,
    count: usize,
    learned: *mut usize,
) -> TfStatus {
    status(|| unsafe {
        let told = world
            .with(|session| session.tell_all(array(tellers, count)?, array(listeners, count)?))?;
        give(learned, || told)
    })
}
