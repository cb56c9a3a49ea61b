//! Verbs carried out by the rules in the pack, for hosts that keep none of their own.

use serde::Serialize;
use serde_json::Value as Json;
use townsfolk::{
    CharacterId, Effect, EventId, Holder, ItemId, Pack, Performance, PlaceId, Subject, Value, World,
};

use crate::plain::{Plain, value};
use crate::{Kind, Result, table};

#[derive(Serialize)]
pub(crate) struct Timing {
    lasts: Option<u64>,
    walks_to: Option<PlaceId>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Applied<'a> {
    Set { subject: Subject, fact: Option<&'a str>, value: Plain<'a> },
    Move { item: ItemId, holder: Holder },
    Create { item: ItemId, kind: &'a str, holder: Holder },
    Destroy { item: ItemId },
    Kill { who: CharacterId },
    Bring { who: CharacterId, place: PlaceId },
    Report { event: EventId, kind: &'a str },
}

#[derive(Default, Serialize)]
struct Performed<'a> {
    failed: Option<&'a str>,
    answer: Option<Plain<'a>>,
    effects: Vec<Applied<'a>>,
}

fn begin<'a>(
    pack: &'a Pack,
    world: &World,
    who: CharacterId,
    verb: &str,
    given: &[Json],
) -> Result<Performance<'a>> {
    let verbs = &pack.program().verbs;
    let declared = verbs.find(verb).map_or(&[][..], |verb| &verbs[verb].parameters);
    let typed = given.iter().enumerate().map(|(n, json)| {
        declared.get(n).map_or(Ok(Value::Nothing), |(name, ty)| value(json, *ty, name))
    });
    Ok(pack.perform(world, who, verb, typed.collect::<Result<Vec<_>>>()?)?)
}

pub(crate) fn timing(
    world: &World,
    who: CharacterId,
    verb: &str,
    given: &[Json],
) -> Result<Timing> {
    let mut performance = begin(world.pack(), world, who, verb, given)?;
    let lasts = performance.lasts(world).map(|lasts| lasts.as_millis() as u64);
    Ok(Timing { lasts, walks_to: performance.walks_to(world) })
}

pub(crate) fn perform(
    world: &mut World,
    who: CharacterId,
    verb: &str,
    given: &[Json],
    first_item: ItemId,
) -> Result<Json> {
    let pack = world.pack().clone();
    let mut performance = begin(&pack, world, who, verb, given)?;
    let (mut done, mut items) = (Performed::default(), (first_item.0..=u64::MAX).map(ItemId));
    while let Some(effect) = performance.next_effect(world) {
        let applied = match effect {
            Effect::Fail(reason) => {
                done.failed = Some(reason);
                break;
            }
            Effect::Answer(answer) => {
                done.answer = Some(Plain(answer));
                continue;
            }
            Effect::Set(subject, key, value) => {
                world.set_fact(subject, key, value)?;
                let fact = pack.program().facts.names().find(|name| pack.fact(name) == Ok(key));
                Applied::Set { subject, fact, value: Plain(value) }
            }
            Effect::Move(item, holder) => {
                world.move_item(item, holder)?;
                Applied::Move { item, holder }
            }
            Effect::Create(kind, holder) => {
                let item =
                    items.next().ok_or_else(|| Kind::Limit.because("no item ids are left"))?;
                world.add_item(item, kind, holder)?;
                performance.created(world, item)?;
                Applied::Create { item, kind, holder }
            }
            Effect::Destroy(item) => {
                world.destroy_item(item)?;
                Applied::Destroy { item }
            }
            Effect::Kill(who) => {
                world.kill(who)?;
                Applied::Kill { who }
            }
            Effect::Bring(who, place) => {
                world.set_place(who, place)?;
                Applied::Bring { who, place }
            }
            Effect::Report(event) => {
                Applied::Report { kind: event.kind(), event: world.report(*event)? }
            }
            other => return Err(Kind::Impossible.because(format!("cannot apply {other:?}"))),
        };
        done.effects.push(applied);
    }
    // By way of text, which keeps a 32-bit 0.1 from growing a tail of digits.
    serde_json::from_str(&table::reply(&done)?).map_err(|error| Kind::Internal.because(error))
}
