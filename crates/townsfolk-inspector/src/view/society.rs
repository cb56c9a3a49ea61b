//! Who feels what about whom.

use std::collections::BTreeSet;

use serde_json::json;
use townsfolk::{CharacterId, Status};

use super::View;
use crate::question::Answered;

const PEOPLE: usize = 36;
/// How many are asked what they feel about the chosen one: of the world's first, of those beside
/// them, and of their acquaintances' acquaintances.
const ASKED: usize = 2000;
/// The weakest feeling that is sent.
const FAINT: f32 = 5.0;

impl View<'_> {
    /// Everyone in a small world; in a large one, those closest to one character by feeling.
    fn circle(self, around: Option<CharacterId>) -> Vec<CharacterId> {
        let world = self.world;
        let Some(centre) = around.filter(|&who| world.status(who).is_some()) else {
            return world.characters().take(PEOPLE).collect();
        };
        let strength = |from, to| world.regard(from, to).map_or(0.0, f32::abs);
        let known = |who| world.opinions(who).into_iter().flatten().map(|opinion| opinion.of);
        let beside = self.whereabouts(centre).and_then(|place| world.occupants(place).ok());
        let asked: BTreeSet<_> = (world.characters().take(ASKED))
            .chain(beside.into_iter().flatten().take(ASKED))
            .chain(known(centre))
            .chain(known(centre).flat_map(known).take(ASKED))
            .filter(|&who| world.status(who) != Some(Status::Removed))
            .collect();
        let mut bound: Vec<_> = (asked.into_iter())
            .map(|other| (strength(centre, other) + strength(other, centre), other))
            .filter(|&(strength, other)| strength > 0.0 && other != centre)
            .collect();
        bound.sort_by(|a, b| b.0.total_cmp(&a.0));
        let near: Vec<_> = bound.iter().take(PEOPLE).map(|&(_, who)| who).collect();
        let theirs = near.iter().flat_map(|&who| known(who));
        let rest = world.characters().filter(|_| world.characters().nth(PEOPLE).is_none());
        let mut circle = vec![centre];
        for who in near.iter().copied().chain(theirs).chain(rest) {
            if circle.len() == PEOPLE {
                break;
            } else if !circle.contains(&who) {
                circle.push(who);
            }
        }
        circle.sort();
        circle
    }

    pub(super) fn society(self, around: Option<CharacterId>) -> Answered {
        let (circle, mut feelings) = (self.circle(around), Vec::new());
        for (from, &who) in circle.iter().enumerate() {
            for opinion in self.world.opinions(who).into_iter().flatten() {
                let Some(to) = circle.iter().position(|&other| other == opinion.of) else {
                    continue;
                };
                let felt = opinion.feelings.iter().enumerate().filter(|(_, felt)| felt.1 >= FAINT);
                feelings
                    .extend(felt.map(|(emotion, felt)| (from, to, emotion, felt.1.round() as i32)));
            }
        }
        let emotions = &self.world.pack().program().emotions;
        let emotions = emotions
            .iter()
            .map(|(n, emotion)| json!({ "name": emotions.name(n), "valence": emotion.valence }));
        Ok(json!({
            "people": circle.iter().map(|&who| self.person(who)).collect::<Vec<_>>(),
            "emotions": emotions.collect::<Vec<_>>(), "feelings": feelings,
        }))
    }
}
