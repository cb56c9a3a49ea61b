//! Answers about one moment of any world. Each is cut to what a screen can show, so that its size
//! does not grow with the world's.

mod mind;
mod place;
mod quest;
mod rumour;
mod society;

use serde_json::{Value, json};
use townsfolk::{CharacterId, PlaceId, Status, Time, World};

use crate::annals::{About, Annals, Entry};
use crate::question::{Answered, Look};

/// The most rows in a list.
const ROWS: usize = 60;
const LATELY: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub world: &'a World,
    pub annals: &'a Annals,
    pub now: Time,
}

/// A test for text that holds every word of a search, in any case.
fn matcher(search: &str) -> impl FnMut(&str) -> bool {
    let words: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
    // A search may read every name in the world, so the usual text is lowered in place.
    let mut lowered = String::new();
    move |text| {
        words.is_empty() || {
            text.clone_into(&mut lowered);
            match text.is_ascii() {
                true => lowered.make_ascii_lowercase(),
                false => lowered = text.to_lowercase(),
            }
            words.iter().all(|word| lowered.contains(word))
        }
    }
}

fn line(entry: &Entry) -> Value {
    let (sort, id) = match entry.about {
        About::Event(id) => ("event", id.0),
        About::Quest(id) => ("quest", id.0),
        About::Death(id) => ("death", id.0),
    };
    json!({ "time": entry.time, "text": entry.text, "sort": sort, "id": id.to_string() })
}

impl View<'_> {
    pub fn answer(self, look: Look) -> Answered {
        match look {
            Look::People { search } => Ok(self.people(&search)),
            Look::Mind { who } => self.mind(CharacterId(who.0)),
            Look::Source { file, line } => self.source(&file, line),
            Look::Places { around } => self.places(around.map(|who| CharacterId(who.0))),
            Look::Society { around } => self.society(around.map(|who| CharacterId(who.0))),
            Look::Tales { search } => Ok(self.tales(&search)),
            Look::Tale { event } => Ok(self.tale(event)),
            Look::Quests { search } => Ok(self.quests(&search)),
            Look::Timeline { search, minor, page } => Ok(self.timeline(&search, minor, page)),
            Look::Lately => Ok(self.lately()),
        }
    }

    pub fn status(self, kind: &str) -> Value {
        let (name, population) = (self.world.pack().name(), self.world.characters().count());
        json!({ "kind": kind, "name": name, "now": self.now, "population": population })
    }

    pub fn person(self, who: CharacterId) -> Value {
        let dead = self.world.status(who) == Some(Status::Dead);
        json!({ "id": who.0.to_string(), "name": self.world.name_of(who), "dead": dead })
    }

    pub fn place(self, place: PlaceId) -> Value {
        json!({ "id": place.0.to_string(), "name": self.world.name_of(place) })
    }

    fn whereabouts(self, who: CharacterId) -> Option<PlaceId> {
        self.world.place_of(who).ok().flatten()
    }

    fn people(self, search: &str) -> Value {
        let mut matches = matcher(search);
        let mut found = self.world.characters().filter(|&who| matches(&self.world.name_of(who)));
        let row = |who| {
            let place = self.whereabouts(who).map(|place| self.place(place));
            json!({ "who": self.person(who), "place": place })
        };
        let rows: Vec<_> = found.by_ref().take(ROWS).map(row).collect();
        json!({ "rows": rows, "more": found.count() })
    }

    /// Newest first. After a rewind it holds what is still to come, so that one can go there again.
    fn timeline(self, search: &str, minor: bool, page: usize) -> Value {
        let mut matches = matcher(search);
        let entries = self.annals.entries.iter().rev();
        let mut found = entries
            .filter(|entry| (minor || !entry.minor) && matches(&entry.text))
            .skip(page.saturating_mul(ROWS));
        let rows = found.by_ref().take(ROWS).map(line);
        json!({ "rows": rows.collect::<Vec<_>>(), "more": found.next().is_some() })
    }

    fn lately(self) -> Value {
        let past = self.annals.entries.iter().rev().filter(|entry| entry.time <= self.now);
        past.filter(|entry| !entry.minor).take(LATELY).map(line).collect()
    }
}
