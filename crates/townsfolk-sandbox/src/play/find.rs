//! Works out whom or what a player's words name.

use townsfolk::{CharacterId, ItemId, PlaceId, Status, Subject};
use townsfolk_pack::name::{closest, fold};

use super::Understood;
use crate::Game;

const FILLER: [&str; 12] =
    ["the", "a", "an", "of", "to", "from", "at", "about", "s", "with", "that", "my"];

pub(super) fn words(text: &str) -> Vec<String> {
    let folded = fold(text);
    folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !FILLER.contains(word))
        .map(Into::into)
        .collect()
}

#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    pub game: &'a Game,
    pub player: CharacterId,
}

impl Finder<'_> {
    pub fn here(self) -> Option<PlaceId> {
        self.game.world().place_of(self.player).ok().flatten()
    }

    /// Everyone else in the player's place, living or dead.
    pub fn company(self) -> Vec<CharacterId> {
        let all = self.here().and_then(|here| self.game.world().occupants(here).ok());
        all.into_iter().flatten().filter(|&who| who != self.player).collect()
    }

    pub fn living_company(self) -> Vec<CharacterId> {
        let mut company = self.company();
        company.retain(|&who| self.game.world().status(who) == Some(Status::Active));
        company
    }

    pub fn items(self, holder: impl Into<townsfolk::Holder>) -> Vec<ItemId> {
        self.game.world().items_of(holder).into_iter().flatten().collect()
    }

    /// What the player carries, then what lies here, then what others here carry.
    pub fn visible_items(self) -> Vec<ItemId> {
        let mut items = self.items(self.player);
        items.extend(self.here().into_iter().flat_map(|here| self.items(here)));
        items.extend(self.company().into_iter().flat_map(|who| self.items(who)));
        items
    }

    /// The places of the player's village, and those that this one has exits to.
    pub fn places(self) -> Vec<PlaceId> {
        let town = self.game.town_of(self.player).and_then(|town| self.game.towns().nth(town));
        town.map_or(Vec::new(), |(_, places)| places.to_vec())
    }

    pub fn roads(self) -> Vec<(String, PlaceId)> {
        let (own, exits) =
            (self.places(), self.here().and_then(|here| self.game.world().exits(here).ok()));
        let abroad = exits.into_iter().flatten().filter(|exit| !own.contains(exit));
        abroad
            .filter_map(|exit| {
                Some((
                    self.game.towns().find(|(_, places)| places.contains(&exit))?.0.to_owned(),
                    exit,
                ))
            })
            .collect()
    }

    /// Everyone, those of the player's own village first.
    pub fn everyone(self) -> Vec<CharacterId> {
        let mut all: Vec<_> = self.game.world().characters().collect();
        all.sort_by_key(|&who| self.game.town_of(who) != self.game.town_of(self.player));
        all
    }

    /// The candidate that the text names best. `Ok(None)` if it names none.
    pub fn best<T: Copy + Into<Subject>>(
        self,
        text: &str,
        candidates: &[T],
    ) -> Understood<Option<T>> {
        let (typed, world) = (words(text), self.game.world());
        let score = |candidate: T| {
            let kind = world
                .kind_of(candidate)
                .ok()
                .flatten()
                .filter(|_| !matches!(candidate.into(), Subject::Character(_)));
            let (name, kind) = (words(&world.name_of(candidate)), words(kind.unwrap_or_default()));
            let fit = |typed: &String| {
                let each = name.iter().chain(&kind).map(|word| {
                    if word == typed {
                        4
                    } else {
                        usize::from(typed.len() >= 3 && word.starts_with(&**typed)) * 2
                    }
                });
                each.max().unwrap_or(0)
            };
            let score: usize = typed.iter().map(fit).sum();
            score + usize::from(score > 0 && name.iter().all(|word| typed.contains(word)))
        };
        let top = candidates.iter().map(|&candidate| score(candidate)).max().unwrap_or(0);
        let mut best =
            candidates.iter().copied().filter(|&candidate| top > 0 && score(candidate) == top);
        let Some(first) = best.next() else { return Ok(None) };
        match best.find(|&other| world.name_of(other) != world.name_of(first)) {
            Some(other) => {
                Err(format!("Do you mean {} or {}?", world.name_of(first), world.name_of(other)))
            }
            None => Ok(Some(first)),
        }
    }

    pub fn nearby(self, text: &str) -> Understood<CharacterId> {
        let company = self.living_company();
        match (self.best(text, &company)?, &company[..]) {
            (Some(who), _) => Ok(who),
            (None, _) if let Ok(Some(absent)) = self.best(text, &self.everyone()) => {
                Err(format!("{} is not here.", self.game.world().name_of(absent)))
            }
            (None, &[only]) if words(text).iter().all(|word| self.is_a_thing(word)) => Ok(only),
            (None, _) => Err(self.whom(text)),
        }
    }

    /// Whether a word is an amount, or names an item or a place, and so is no mistyped name.
    fn is_a_thing(self, word: &str) -> bool {
        word.parse::<u32>().is_ok()
            || self.best(word, &self.visible_items()) != Ok(None)
            || self.best(word, &self.places()) != Ok(None)
    }

    /// What to ask a player whose words name nobody who is here.
    pub fn whom(self, text: &str) -> String {
        let (world, company) = (self.game.world(), self.living_company());
        let meant = company.iter().map(|&who| world.name_of(who)).find(|name| {
            let name = words(name);
            words(text).iter().any(|word| closest(word, name.iter().map(String::as_str)).is_some())
        });
        match meant {
            Some(name) => format!("Do you mean {name}?"),
            None if company.is_empty() => "There is nobody here.".into(),
            None => "Whom? Give the name of someone who is here; `look` shows them.".into(),
        }
    }

    pub fn anyone(self, text: &str) -> Understood<Option<CharacterId>> {
        match words(text).first().map(String::as_str) {
            Some("me" | "i" | "myself") => Ok(Some(self.player)),
            _ => self.best(text, &self.everyone()),
        }
    }

    pub fn in_sight(self, text: &str) -> Understood<ItemId> {
        self.best(text, &self.visible_items())?.ok_or("You see no such thing here.".into())
    }

    /// An item that the player can see, or has heard of.
    pub fn known_item(self, text: &str) -> Understood<Option<ItemId>> {
        let (world, mut items) = (self.game.world(), self.visible_items());
        items.extend(
            world
                .memories(self.player)
                .into_iter()
                .flatten()
                .filter_map(|memory| memory.event.item),
        );
        items.extend(
            world.quests_of(self.player).into_iter().flatten().filter_map(|quest| quest.item),
        );
        self.best(text, &items)
    }

    /// A place by its name, another village by its, or wherever someone in this village is.
    pub fn destination(self, text: &str) -> Understood<PlaceId> {
        if let Some((_, road)) = self
            .roads()
            .into_iter()
            .find(|(town, _)| !text.is_empty() && words(town).starts_with(&words(text)))
        {
            return Ok(road);
        } else if let Some(place) = self.best(text, &self.places())? {
            return Ok(place);
        }
        let (world, who) =
            (self.game.world(), self.anyone(text)?.ok_or("Go where? `look` lists the places.")?);
        let place =
            world.place_of(who).ok().flatten().filter(|place| self.places().contains(place));
        place.ok_or_else(|| format!("Nobody knows where {} is just now.", world.name_of(who)))
    }
}
