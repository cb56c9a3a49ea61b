//! How news of an event spread.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use townsfolk::{CharacterId, EventId};

use super::{ROWS, View, matcher};
use crate::annals::{Tale, Telling};

/// The most people in a tree, and the most points in a plot.
const BRANCHES: usize = 200;
const POINTS: usize = 200;

impl<'a> View<'a> {
    pub(super) fn known_tale(self, event: EventId) -> Option<&'a Tale> {
        self.annals.tales.get(&event).filter(|tale| tale.noted <= self.now)
    }

    fn headline(self, tale: &Tale) -> Value {
        json!({
            "event": tale.event.id, "text": tale.text, "time": tale.noted,
            "knowers": tale.tellings_by(self.now).len(), "untrue": tale.event.invented_by.is_some(),
        })
    }

    /// The most talked about first.
    pub(super) fn tales(self, search: &str) -> Value {
        let mut matches = matcher(search);
        let tales =
            self.annals.tales.values().filter(|tale| tale.noted <= self.now && matches(&tale.text));
        let rank = |tale: &Tale| (tale.times_told(self.now) + 1) * usize::from(tale.importance);
        let mut tales: Vec<_> =
            tales.map(|tale| (Reverse((rank(tale), tale.event.id)), tale)).collect();
        let more = tales.len().saturating_sub(ROWS);
        if more > 0 {
            tales.select_nth_unstable_by_key(ROWS, |(rank, _)| *rank);
            tales.truncate(ROWS);
        }
        tales.sort_by_key(|(rank, _)| *rank);
        json!({ "rows": tales.iter().map(|(_, tale)| self.headline(tale)).collect::<Vec<_>>(), "more": more })
    }

    /// Null if the event is yet to happen, or too old to be kept.
    pub(super) fn tale(self, event: EventId) -> Value {
        let Some(tale) = self.known_tale(event) else { return Value::Null };
        let tellings = tale.tellings_by(self.now);
        let counts =
            tellings.iter().enumerate().filter_map(|(n, telling)| Some((telling.time?, n + 1)));
        let mut spread: Vec<_> =
            counts.rev().step_by(tellings.len().div_ceil(POINTS).max(1)).collect();
        spread.reverse();
        let original = tale.event.version_of;
        let versions = self.annals.versions.range((event, event)..=(event, EventId(u64::MAX)));
        let versions = versions.filter_map(|&(_, version)| self.known_tale(version));
        json!({
            "headline": self.headline(tale), "spread": spread, "tree": self.tree(tale, tellings),
            "undated": tellings.iter().take_while(|telling| telling.time.is_none()).count(),
            "place": tale.event.place.map(|place| self.place(place)),
            "inventor": tale.event.invented_by.map(|who| self.person(who)),
            "original": original.and_then(|id| self.known_tale(id)).map(|tale| self.headline(tale)),
            "versions": versions.take(ROWS).map(|other| self.headline(other)).collect::<Vec<_>>(),
        })
    }

    /// Breadth first, so that each comes after its teller, whose position is its `parent`.
    fn tree(self, tale: &Tale, tellings: &[Telling]) -> Vec<Value> {
        let knowers: BTreeSet<_> = tellings.iter().map(|telling| telling.who).collect();
        let mut told: BTreeMap<Option<CharacterId>, Vec<&Telling>> = BTreeMap::new();
        for telling in tellings {
            told.entry(telling.from.filter(|from| knowers.contains(from)))
                .or_default()
                .push(telling);
        }
        let mut heard_from = |teller, parent| {
            told.remove(&teller).into_iter().flatten().map(move |telling| (parent, telling))
        };
        let mut order: Vec<(Option<usize>, &Telling)> = heard_from(None, None).collect();
        for n in 0..BRANCHES {
            let Some(&(_, telling)) = order.get(n) else { break };
            order.extend(heard_from(Some(telling.who), Some(n)));
        }
        let branch = |(parent, telling): (Option<usize>, &Telling)| {
            let (event, who) = (&tale.event, Some(telling.who));
            let how = match telling.from {
                Some(_) if parent.is_some() => "heard".into(),
                Some(from) => format!("heard from {}", self.world.name_of(from)),
                None if event.invented_by == who => "started it".into(),
                None if event.actor == who => "did it".into(),
                None if event.target == who => "at first hand".into(),
                None => "saw it".to_owned(),
            };
            json!({ "who": self.person(telling.who), "parent": parent, "time": telling.time, "how": how, "moved": telling.moved })
        };
        order.into_iter().take(BRANCHES).map(branch).collect()
    }
}
