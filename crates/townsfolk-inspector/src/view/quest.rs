//! The quest board, and each quest's chain back to its cause.

use serde_json::{Value, json};
use townsfolk::{Quest, QuestId, QuestState, Time};

use super::{View, matcher};

/// The most quests in a column, and the most that one search reads.
const CARDS: usize = 20;
const SEARCHED: usize = 3000;
/// The most tellers, and the most quests, in a chain.
const LINKS: usize = 12;

impl<'a> View<'a> {
    /// When a quest was asked, and how it stands now.
    fn standing(self, id: QuestId) -> Option<(Time, &'a Quest)> {
        let states = self.annals.quests.get(&id)?;
        let (_, quest) = states.iter().rfind(|(time, _)| *time <= self.now)?;
        Some((states.first()?.0, quest))
    }

    /// Newest first, in three columns: open, done, and come to nothing.
    pub(super) fn quests(self, search: &str) -> Value {
        let (mut matches, text, world) = (matcher(search), &self.annals.text, self.world);
        let (mut columns, mut counts) = ([const { Vec::new() }; 3], [0; 3]);
        let searching = !search.trim().is_empty();
        let quests = self.annals.quests.keys().rev().filter_map(|&id| self.standing(id));
        for (asked, quest) in quests.take(if searching { SEARCHED } else { usize::MAX }) {
            let words = || {
                let (giver, taker) = (world.name_of(quest.giver), world.name_of(quest.taker));
                let (task, reason) = (text.task(world, quest), text.reason(world, quest));
                format!("#{}. {} {giver} {taker} {task} {reason}", quest.id.0, quest.kind)
            };
            let column = match quest.state {
                _ if searching && !matches(&words()) => continue,
                QuestState::Offered | QuestState::Accepted => 0,
                QuestState::Completed => 1,
                QuestState::Refused | QuestState::Failed => 2,
            };
            counts[column] += 1;
            if counts[column] <= CARDS {
                columns[column].push(self.card(asked, quest));
            }
        }
        json!({ "columns": columns, "counts": counts })
    }

    pub fn card(self, asked: Time, quest: &Quest) -> Value {
        let (text, world) = (&self.annals.text, self.world);
        json!({
            "id": quest.id, "kind": quest.kind, "state": quest.state, "asked": asked,
            "giver": self.person(quest.giver), "taker": self.person(quest.taker),
            "task": text.task(world, quest), "reason": text.reason(world, quest),
            "ending": text.ending(world, quest), "deadline": quest.deadline, "reward": quest.reward,
            "steps": text.steps(world, quest), "stepsDone": quest.steps_done, "chain": self.chain(quest),
        })
    }

    /// From the event, through those who passed it on and the quests that this one serves.
    fn chain(self, quest: &Quest) -> Vec<Value> {
        let (text, world) = (&self.annals.text, self.world);
        let parent = |quest: &Quest| self.standing(quest.parent?);
        let parents: Vec<_> =
            std::iter::successors(parent(quest), |(_, quest)| parent(quest)).take(LINKS).collect();
        let root = parents.last().map_or(quest, |(_, root)| root);
        let asking = |&(time, quest): &(Time, &Quest)| {
            let (giver, taker) = (world.name_of(quest.giver), world.name_of(quest.taker));
            json!({ "time": time, "text": format!("{giver} asked {taker} to {}", text.task(world, quest)) })
        };
        let mut chain: Vec<_> = parents.iter().map(asking).collect();
        if let Some(cause) = &root.reason.event {
            let tellings =
                self.known_tale(cause.id).map_or(&[][..], |tale| tale.tellings_by(self.now));
            let learning = |who| tellings.iter().find(|telling| telling.who == who);
            let back =
                std::iter::successors(learning(root.giver), |telling| learning(telling.from?));
            chain.extend(
                back.take(LINKS).filter(|t| t.from.is_some() || Some(t.who) != cause.actor).map(
                    |telling| {
                        let name = world.name_of(telling.who);
                        let text = match telling.from {
                            Some(from) => format!("{} told {name}", world.name_of(from)),
                            None => format!("{name} knew it at first hand"),
                        };
                        json!({ "time": telling.time, "text": text })
                    },
                ),
            );
            chain.push(json!({
                "time": cause.time, "text": text.event(world, cause), "event": cause.id,
                "untrue": cause.invented_by.is_some(),
            }));
        }
        chain.reverse();
        chain
    }
}
