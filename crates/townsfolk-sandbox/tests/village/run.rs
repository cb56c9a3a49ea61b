//! Runs a game and checks what must hold of any run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde_json::Value;
use townsfolk::{Pack, Text, Time};
use townsfolk_sandbox::{Game, Setup, log};

pub static VILLAGE: LazyLock<Pack> = LazyLock::new(|| Pack::builtin("village").unwrap());

/// The village with more content on top.
pub fn village_with(toml: &str) -> Pack {
    Pack::parse(&format!("[pack]\nbuilds_on = ['village']\n{toml}")).unwrap()
}

pub struct Run {
    pub game: Game,
    pub log: Vec<Value>,
}

impl Run {
    pub fn new(pack: &Pack, setup: Setup) -> Self {
        Self { game: Game::new(pack, &Setup { watch: true, ..setup }).unwrap(), log: Vec::new() }
    }

    pub fn of_village(seed: u64, days: u64) -> Self {
        let mut run = Self::new(&VILLAGE, Setup { seed, ..Setup::default() });
        run.until(Time::days(days));
        run
    }

    pub fn until(&mut self, end: Time) {
        let text = Text::new(self.game.world().pack());
        loop {
            for notice in self.game.take_notices() {
                self.log.extend(log::entry(&self.game, &text, &notice));
            }
            if !self.game.step(end).unwrap() {
                break;
            }
        }
        self.game.world().check_invariants().unwrap();
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.log.iter().filter(move |entry| entry["type"] == kind)
    }

    pub fn quests<'a>(&'a self, state: &'a str) -> impl Iterator<Item = &'a Value> {
        self.all("quest").filter(move |quest| quest["state"] == state)
    }

    /// Checks that everyone learned each thing once, at first hand or from somebody who knew it, and
    /// that each quest's cause was known to its giver. Returns the most tellings that any tale took.
    pub fn check_knowledge(&self) -> u32 {
        let (mut events, mut hops, mut time) = (BTreeMap::new(), BTreeMap::new(), 0);
        for entry in &self.log {
            assert!(
                entry["t"].as_u64().unwrap()
                    >= std::mem::replace(&mut time, entry["t"].as_u64().unwrap()),
                "{entry}"
            );
            match entry["type"].as_str().unwrap() {
                "event" => assert!(events.insert(entry["id"].as_u64(), entry).is_none()),
                "learned" => {
                    let (who, id) = (&entry["who"], entry["event"].as_u64());
                    let event = events[&id];
                    let first_hand = match event.get("invented_by") {
                        Some(inventor) => inventor == who,
                        None => {
                            event["actor"] == *who
                                || event["witnesses"].as_array().unwrap().contains(who)
                        }
                    };
                    assert!(first_hand || !entry["from"].is_null(), "{entry} of {event}");
                    let count = entry["from"].as_str().map_or(0, |teller| hops[&(teller, id)] + 1);
                    assert!(
                        hops.insert((who.as_str().unwrap(), id), count).is_none(),
                        "learned twice: {entry}"
                    );
                }
                "quest" if entry["state"] == "offered" && entry["parent"].is_null() => {
                    let cause = entry["reason"]["event"].as_u64();
                    assert!(
                        cause.is_none()
                            || hops.contains_key(&(entry["giver"].as_str().unwrap(), cause)),
                        "{entry}"
                    );
                }
                _ => {}
            }
        }
        hops.into_values().max().unwrap_or(0)
    }

    pub fn check_quests_end(&self) {
        let mut open = BTreeMap::new();
        for quest in self.all("quest") {
            assert!(!quest["reason"]["text"].as_str().unwrap().contains(['{', '$']), "{quest}");
            match quest["state"].as_str().unwrap() {
                "offered" => assert!(open.insert(quest["id"].as_u64(), quest).is_none()),
                "accepted" => assert!(open.contains_key(&quest["id"].as_u64())),
                _ => {
                    assert!(
                        open.remove(&quest["id"].as_u64()).is_some()
                            && quest["ending"]["text"].is_string(),
                        "{quest}"
                    );
                    assert!(quest["t"].as_u64() <= quest["deadline"].as_u64(), "{quest}");
                }
            }
        }
        assert!(
            open.values()
                .all(|quest| quest["deadline"].as_u64().unwrap() > self.game.world().now().0)
        );
    }

    pub fn check_settled_causes_stay_settled(&self) {
        let mut settled = BTreeSet::new();
        for quest in self
            .all("quest")
            .filter(|quest| quest["parent"].is_null() && quest["reason"]["event"].is_u64())
        {
            let cause = (quest["giver"].as_str(), quest["reason"]["event"].as_u64());
            assert!(quest["state"] != "offered" || !settled.contains(&cause), "{quest}");
            settled.extend((quest["state"] == "completed").then_some(cause));
        }
    }
}
