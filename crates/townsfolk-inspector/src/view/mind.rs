//! One character: its plan, memories, opinions and facts, and the pack lines behind them.

use serde_json::json;
use townsfolk::{CharacterId, Memory, Obstacle, Value};

use super::View;
use crate::question::Answered;

/// How many lines of a pack are shown on each side of the one asked for.
const CONTEXT: usize = 10;

impl View<'_> {
    pub(super) fn mind(self, who: CharacterId) -> Answered {
        let (world, why) = (self.world, self.world.why(who)?);
        let passed_over = why.passed_over.iter().map(|rule| {
            let (words, tests) = match &rule.obstacle {
                Obstacle::Condition(tested) => ("needs".into(), vec![tested]),
                Obstacle::NothingToDo(barred) => {
                    ("has nothing to do".into(), barred.iter().collect())
                }
                Obstacle::IgnoredEvent(event, tested) => {
                    (format!("for {event}, needs"), vec![tested])
                }
                other => (other.to_string(), Vec::new()),
            };
            json!({
                "strategy": rule.strategy, "priority": rule.priority, "source": rule.source,
                "words": words, "tests": tests,
                "waiting": matches!(rule.obstacle, Obstacle::AwaitsEvent(_)),
            })
        });
        let mut memories: Vec<_> =
            world.memories(who)?.map(|memory| self.memory(&memory)).collect();
        memories.reverse();
        let mut opinions: Vec<_> = world.opinions(who)?.collect();
        opinions.sort_by(|a, b| b.regard.abs().total_cmp(&a.regard.abs()));
        let opinions = opinions.iter().map(|opinion| {
            let causes =
                opinion.causes.iter().map(|(moved, cause)| json!([moved, self.memory(cause)]));
            json!({
                "of": self.person(opinion.of), "tie": opinion.tie, "regard": opinion.regard,
                "believedDead": opinion.believed_dead, "feelings": opinion.feelings,
                "causes": causes.collect::<Vec<_>>(),
            })
        });
        let facts = world.facts(who)?.filter_map(|(name, value)| Some((name, self.shown(value)?)));
        Ok(json!({
            "who": self.person(who), "kind": world.kind_of(who)?, "role": world.role(who)?,
            "place": self.whereabouts(who).map(|place| self.place(place)),
            "status": why.status, "takenOver": why.taken_over, "intentions": why.intentions,
            "passedOver": passed_over.collect::<Vec<_>>(), "memories": memories,
            "opinions": opinions.collect::<Vec<_>>(), "facts": facts.collect::<Vec<_>>(),
            "items": world.items_of(who)?.map(|item| world.name_of(item)).collect::<Vec<_>>(),
        }))
    }

    fn memory(self, memory: &Memory) -> serde_json::Value {
        json!({
            "event": memory.event.id, "text": self.annals.text.event(self.world, &memory.event),
            "time": memory.event.time, "source": memory.source.map(|who| self.person(who)),
            "weight": memory.weight, "fades": memory.fades, "settled": memory.settled,
            "refuted": memory.refuted, "untrue": memory.event.invented_by.is_some(),
        })
    }

    /// A fact's value in words, unless it is nothing or false.
    fn shown(self, value: Value<'_>) -> Option<String> {
        Some(match value {
            Value::Nothing | Value::Flag(false) => return None,
            Value::Flag(true) => "yes".into(),
            Value::Number(number) => ((number * 100.0).round() / 100.0).to_string(),
            Value::Word(word) => word.into(),
            Value::Character(id) => self.world.name_of(id).into(),
            Value::Place(id) => self.world.name_of(id).into(),
            Value::Item(id) => self.world.name_of(id).into(),
            Value::Event(id) => id.to_string(),
            Value::Quest(id) => id.to_string(),
        })
    }

    /// Lines of the pack as it was compiled. Nothing is read from disk.
    pub(super) fn source(self, path: &str, line: u32) -> Answered {
        let mut files = self.world.pack().program().sources.files();
        let (_, file) =
            files.rfind(|(_, file)| file.path == path).ok_or("the pack has no such file")?;
        let lines =
            (1_u32..).zip(file.text.lines()).skip((line as usize).saturating_sub(CONTEXT + 1));
        Ok(json!(lines.take(2 * CONTEXT + 1).collect::<Vec<_>>()))
    }
}
