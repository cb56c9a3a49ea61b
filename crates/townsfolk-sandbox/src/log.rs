//! The record of a run as JSON, one object a line. Outside scripts rely on these names.

use serde_json::{Value, json};
use townsfolk::{CharacterId, ChronicleEntry, QuestState, Text};

use crate::{Game, Notice};

/// The object for a notice, if it has one.
pub fn entry(game: &Game, text: &Text, notice: &Notice) -> Option<Value> {
    let (world, key) = (game.world(), |who: CharacterId| game.key(who));
    Some(match notice {
        Notice::Chronicle(ChronicleEntry::Event { time, event, witnesses }) => {
            let mut entry = json!({
                "type": "event", "t": time, "id": event.id, "action": event.kind,
                "actor": event.actor.map(key), "target": event.target.map(key),
                "witnesses": witnesses.iter().copied().map(key).collect::<Vec<_>>(),
                "item": event.item.map(|item| world.name_of(item)),
                "place": event.place.map(|place| world.name_of(place)),
                "about": event.about, "text": text.event(world, event),
            });
            if let Some(inventor) = event.invented_by {
                entry["invented_by"] = key(inventor).into();
                entry["version_of"] = json!(event.version_of);
            }
            entry
        }
        Notice::Chronicle(ChronicleEntry::Learned { time, who, event, from, .. }) => {
            json!({ "type": "learned", "t": time, "who": key(*who), "event": event, "from": from.map(key) })
        }
        Notice::Chronicle(ChronicleEntry::Quest { time, quest }) => {
            let stepped = quest.state == QuestState::Accepted
                && (quest.steps_done, quest.progress.0) != (0, 0);
            if stepped {
                return Some(
                    json!({ "type": "quest_step", "t": time, "id": quest.id, "done": quest.steps_done, "of": quest.steps.len() }),
                );
            }
            let ending = quest.ending.as_ref().map(|ending| {
                json!({ "text": text.ending(world, quest), "event": ending.event.as_ref().map(|event| event.id) })
            });
            json!({
                "type": "quest", "t": time, "id": quest.id, "state": quest.state, "kind": quest.kind,
                "giver": key(quest.giver), "taker": key(quest.taker), "parent": quest.parent, "deadline": quest.deadline,
                "reason": { "text": text.reason(world, quest), "event": quest.reason.event.as_ref().map(|event| event.id) },
                "target": quest.target.map(key), "need": quest.need, "task": text.task(world, quest), "ending": ending,
            })
        }
        Notice::Chronicle(ChronicleEntry::Died { time, who }) => {
            json!({ "type": "died", "t": time, "who": key(*who) })
        }
        Notice::Newcomer(who, replaces) => {
            json!({ "type": "arrived", "t": world.now(), "who": key(*who), "name": world.name_of(*who), "replaces": key(*replaces) })
        }
        _ => return None,
    })
}

/// The last object.
pub fn summary(game: &Game) -> Value {
    let ((npcs, alive), world) = (game.census(), game.world());
    json!({ "type": "summary", "t": world.now(), "npcs": npcs, "alive": alive, "state_hash": format!("{:016x}", world.state_hash()) })
}
