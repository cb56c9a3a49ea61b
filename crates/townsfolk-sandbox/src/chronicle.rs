//! Tells a run as a story: what was done, who found out, and what they did about it.
//!
//! It leaves out footsteps, small talk, chores, and tellings that change nobody's mind.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use townsfolk::{
    CharacterId, ChronicleEntry, EventId, Happening, PlaceId, Quest, QuestId, QuestState, Text,
    Time, World,
};

use crate::{Game, Notice};

/// The least importance of an event that is told.
const NOTABLE: u8 = 30;
/// The least importance of one whose spread is followed.
const SENSATIONAL: u8 = 60;
/// The fall in regard that counts as a grudge.
const GRUDGE: f32 = -25.0;

/// A kind of event, its actor and its target; and if it has no target, where it was and how much.
type Occurrence = (Arc<str>, Option<CharacterId>, Option<CharacterId>, Option<(PlaceId, u32)>);

/// What has become of one notable event.
struct Tale {
    told: String,
    event: Happening,
    importance: u8,
    /// How many tellings it took to reach each who knows.
    hops: FxHashMap<CharacterId, u32>,
    passed_on: bool,
    grudges: u32,
    garbled: bool,
    /// Whether it is false, has been told of, and has yet to be denied.
    standing: bool,
}

/// Turns notices into lines of a chronicle.
pub struct Chronicle {
    text: Text,
    day: Option<u64>,
    tales: FxHashMap<EventId, Tale>,
    /// The tale that has travelled furthest: its hops, how many know it, and its words.
    furthest: (u32, usize, String),
    /// Quests whose asking has been told.
    followed: FxHashSet<QuestId>,
    /// Requests of which one refusal has been told.
    refused: FxHashSet<(Option<EventId>, String)>,
    /// When each kind of thing between two people was last told.
    last_told: FxHashMap<Occurrence, Time>,
    asked: u64,
    done: u64,
    tellings: u64,
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}

/// What the pack's text calls a word, such as a role or a faction.
pub(crate) fn word(text: &Text, word: &str) -> String {
    text.message(&format!("word-{word}"), &[]).unwrap_or_else(|| word.replace('_', " "))
}

/// "Ann", "Ann and Bob", "Ann, Bob and 3 others".
pub(crate) fn list(names: &[String], most: usize) -> String {
    match names {
        [] => "nobody".into(),
        [only] => only.clone(),
        [some @ .., last] if names.len() <= most + 1 => format!("{} and {last}", some.join(", ")),
        _ => format!("{} and {} others", names[..most].join(", "), names.len() - most),
    }
}

impl Chronicle {
    /// A chronicle in the words of a game's pack.
    pub fn new(game: &Game) -> Self {
        let (tales, furthest, followed, refused, last_told) = Default::default();
        let text = Text::new(game.world().pack());
        Self {
            text,
            day: None,
            tales,
            furthest,
            followed,
            refused,
            last_told,
            asked: 0,
            done: 0,
            tellings: 0,
        }
    }

    /// The lines for a notice, with a heading if it opens a new day. Most notices have none.
    pub fn tell(&mut self, game: &Game, notice: &Notice) -> Option<String> {
        let (world, now) = (game.world(), game.world().now());
        let story = match notice {
            Notice::Chronicle(ChronicleEntry::Event { event, witnesses, .. }) => {
                let told = self.event(world, event, witnesses);
                self.tales.entry(event.id).and_modify(|tale| {
                    tale.standing = told.is_some() && event.invented_by.is_some()
                });
                told
            }
            Notice::Chronicle(ChronicleEntry::Learned { who, event, from, moved, .. }) => {
                self.learning(game, *who, *event, *from, *moved)
            }
            Notice::Chronicle(ChronicleEntry::Quest { quest, .. }) => self.quest(world, quest),
            Notice::Newcomer(who, old) => Some(format!(
                "{} came to take {}'s place.",
                world.name_of(*who),
                world.name_of(*old)
            )),
            _ => None,
        }?;
        let day = if now == Time(0) { 0 } else { now.day() };
        let heading = match self.day.replace(day) {
            Some(last) if last == day => String::new(),
            _ if day == 0 => "\nBefore\n".into(),
            _ => {
                self.tales.retain(|&id, _| world.event(id).is_ok());
                format!("\nDay {day}\n")
            }
        };
        let clock = if day == 0 {
            String::new()
        } else {
            format!("{:02}:{:02}  ", now.hour(), now.minute())
        };
        Some(format!("{heading}  {clock}{}", capital(&story)))
    }

    fn event(
        &mut self,
        world: &World,
        event: &Happening,
        witnesses: &[CharacterId],
    ) -> Option<String> {
        let events = &world.pack().program().events;
        let declared = &events[events.find(&event.kind)?];
        let (told, importance) = (self.text.event(world, event), declared.importance);
        if importance < NOTABLE {
            return None;
        }
        let (hops, event_copy) = (FxHashMap::default(), event.clone());
        self.tales.insert(
            event.id,
            Tale {
                told: told.clone(),
                event: event_copy,
                importance,
                hops,
                passed_on: false,
                grudges: 0,
                garbled: false,
                standing: false,
            },
        );
        if let Some(inventor) = event.invented_by {
            let name = world.name_of(inventor);
            let Some(original) = event.version_of else {
                // A false boast is told when its quest ends.
                return (event.actor != Some(inventor))
                    .then(|| format!("{name} made up a lie: that {told}."));
            };
            let original = self
                .tales
                .get_mut(&original)
                .filter(|original| !original.garbled && original.importance >= SENSATIONAL)?;
            original.garbled = true;
            return Some(format!(
                "{name} had heard that {}, but got it wrong, and began saying that {told}.",
                original.told
            ));
        }
        if let Some(about) = event.about.filter(|_| declared.refutes) {
            let false_tale = self.tales.get_mut(&about)?;
            let first = std::mem::take(&mut false_tale.standing);
            return match event.actor == false_tale.event.invented_by && importance >= SENSATIONAL {
                true => Some(format!("It came out that {told}.")),
                false => first.then(|| {
                    Some(format!(
                        "{} learned that it was not true that {}.",
                        world.name_of(event.target?),
                        false_tale.told
                    ))
                })?,
            };
        }
        // What answers something too small to have been told is too small itself.
        if event.about.is_some_and(|about| {
            self.tales.get(&about).is_none_or(|tale| tale.importance < SENSATIONAL)
        }) {
            return None;
        }
        // The same people doing the same thing again is no news for a while. Nor is a second finding
        // of a body, or a second bystander.
        let shared = declared.fatal || event.about.is_some();
        let lull =
            Time::days(if (importance >= SENSATIONAL || declared.urgent) && !declared.fatal {
                0
            } else {
                9
            })
            .0;
        // Of a habit such as sneering, one instance will do, whoever it is aimed at.
        let habit = declared.speech.is_some() && !shared;
        let setting = event.place.filter(|_| event.target.is_none() && !shared && !habit);
        let setting = setting.map(|place| (place, event.amount.to_bits()));
        let key = (
            event.kind.clone(),
            event.actor.filter(|_| !shared),
            event.target.filter(|_| !habit),
            setting,
        );
        if self.last_told.get(&key).is_some_and(|last| world.now().0 < last.0 + lull) {
            return None;
        }
        self.last_told.insert(key, world.now());
        let place = event.place.filter(|_| event.about.is_none()).and_then(|place| {
            let name = Some(self.text.name(world, place)).filter(|name| !told.contains(name))?;
            let kind = world.kind_of(place).ok().flatten().unwrap_or_default();
            self.text.message(&format!("at-{kind}"), &[]).or(Some(format!("at {name}")))
        });
        let mut line = match place {
            // At the end, the place would read as part of the last clause.
            Some(place) if told.contains(',') => format!("{place}, {told}"),
            Some(place) => format!("{told} {place}"),
            None => told,
        };
        let seers = witnesses.iter().filter(|&&who| !(declared.felt && Some(who) == event.target));
        let seers: Vec<_> = seers.map(|&who| world.name_of(who).into_owned()).collect();
        // For a speech or a discovery, who else was there is no part of the story.
        let open_to_view = importance >= SENSATIONAL
            && event.about.is_none()
            && (!declared.fatal || declared.felt);
        let _ = match seers.is_empty() {
            _ if !open_to_view => write!(line, "."),
            true if declared.felt && !declared.fatal => write!(line, "."),
            true => write!(line, ", and nobody {}saw.", if declared.felt { "else " } else { "" }),
            false => write!(line, ", in sight of {}.", list(&seers, 2)),
        };
        if declared.urgent && importance >= SENSATIONAL {
            line.extend(self.provocation(world, event));
        }
        Some(line)
    }

    /// Why somebody turned on another, unless it was a quest, whose asking has been told.
    fn provocation(&self, world: &World, event: &Happening) -> Option<String> {
        let (actor, target) = (event.actor?, event.target?);
        if world
            .quests_of(actor)
            .ok()?
            .any(|quest| quest.target == Some(target) && self.followed.contains(&quest.id))
        {
            return None;
        }
        let causes = world.opinion(actor, target).ok()?.causes;
        let (_, last) = causes
            .iter()
            .filter(|(moved, _)| *moved < 0)
            .max_by_key(|(_, cause)| cause.event.time)?;
        Some(format!(
            " \"{},\" said {}.",
            capital(&self.text.event_told(world, &last.event, Some(actor), Some(target))),
            world.name_of(actor)
        ))
    }

    fn learning(
        &mut self,
        game: &Game,
        who: CharacterId,
        event: EventId,
        from: Option<CharacterId>,
        moved: f32,
    ) -> Option<String> {
        self.tellings += u64::from(from.is_some());
        let (world, tale) = (game.world(), self.tales.get_mut(&event)?);
        let hops = from.map_or(0, |from| tale.hops.get(&from).map_or(1, |hops| hops + 1));
        tale.hops.insert(who, hops);
        let longest = tale.hops.values().copied().max().unwrap_or(0);
        if (longest, tale.hops.len()) > (self.furthest.0, self.furthest.1) {
            self.furthest = (longest, tale.hops.len(), tale.told.clone());
        }
        let (teller, name) = (world.name_of(from?), world.name_of(who));
        let words = capital(&self.text.event_told(world, &tale.event, from, Some(who)));
        let first = !std::mem::replace(&mut tale.passed_on, true);
        let wronged = tale.event.target == Some(who);
        let villagers = game.census().0 / game.towns().count().max(1);
        if let Some(actor) =
            tale.event.actor.filter(|_| moved <= GRUDGE && (tale.grudges < 1 || wronged))
        {
            tale.grudges += 1;
            let feeling =
                if world.regard(who, actor).ok()? <= -60.0 { "now hated" } else { "took against" };
            Some(format!(
                "{teller} told {name}, \"{words},\" and {name} {feeling} {}.",
                world.name_of(actor)
            ))
        } else if tale.importance < SENSATIONAL || tale.event.about.is_some() {
            None
        } else if first
            // Neither backstory, nor what a faction shares in the instant that it happens.
            && ![Time(0), world.now()].contains(&tale.event.time)
            && tale.event.invented_by.is_none()
            && from != tale.event.actor
            && tale.hops.len() <= 6
        {
            Some(format!("{teller} told {name}, \"{words}.\""))
        } else {
            let striking = tale.importance >= 90 || tale.event.invented_by.is_some();
            let widespread = villagers >= 10 && tale.hops.len() == villagers * 3 / 4 && striking;
            let (town, _) = game.towns().nth(game.town_of(who)?)?;
            widespread.then(|| format!("By now most of {town} had heard that {}.", tale.told))
        }
    }

    fn quest(&mut self, world: &World, quest: &Quest) -> Option<String> {
        let (giver, taker, task) =
            (world.name_of(quest.giver), world.name_of(quest.taker), self.text.task(world, quest));
        let quests = &world.pack().program().quests;
        let hostile = quests[quests.find(&quest.kind)?].hostile;
        let importance = |event: &Happening| {
            world
                .pack()
                .program()
                .events
                .find(&event.kind)
                .map_or(0, |k| world.pack().program().events[k].importance)
        };
        let is_chore =
            !hostile && quest.reason.event.as_ref().is_none_or(|cause| importance(cause) < NOTABLE);
        let (reason, request) =
            (capital(&self.text.reason(world, quest)), self.text.request(world, quest));
        let asking = || format!("{giver} asked {taker}, \"{reason}. Will you {request}?\"");
        let ending = self.text.ending(world, quest).unwrap_or_default();
        match quest.state {
            QuestState::Offered => {
                self.asked += 1;
                None
            }
            QuestState::Refused => {
                let line =
                    format!("{} {} refused: \"{}.\"", asking(), capital(&taker), capital(&ending));
                (hostile
                    && self
                        .refused
                        .insert((quest.reason.event.as_ref().map(|cause| cause.id), task)))
                .then_some(line)
            }
            // A small village has little else to tell.
            QuestState::Accepted if is_chore && world.characters().nth(9).is_some() => None,
            QuestState::Accepted => {
                let line = format!("{} {} agreed.", asking(), capital(&taker));
                self.followed.insert(quest.id).then_some(line)
            }
            QuestState::Completed => {
                self.done += 1;
                self.followed.remove(&quest.id).then(|| match quest.steps_done < quest.steps.len() {
                    true => format!("{taker} had promised to {task}, and swore that it was done. It was not, but {giver} believed it."),
                    false if quest.id.0.is_multiple_of(2) => format!("{taker} had done as {giver} asked, and was thanked for it."),
                    false => format!("{giver} thanked {taker}, who had kept the promise to {task}."),
                })
            }
            QuestState::Failed => self
                .followed
                .remove(&quest.id)
                .then(|| format!("Nothing came of {taker}'s promise to {task}: {ending}.")),
        }
    }

    /// How things stand at the end.
    pub fn epilogue(&self, game: &Game) -> String {
        let world = game.world();
        let mut grudges = Vec::new();
        for who in world.characters() {
            let living = world
                .opinions(who)
                .into_iter()
                .flatten()
                .filter(|opinion| opinion.regard <= GRUDGE && !opinion.believed_dead);
            grudges.extend(
                living.min_by(|a, b| a.regard.total_cmp(&b.regard)).map(|opinion| (who, opinion)),
            );
        }
        grudges.sort_by(|a, b| a.1.regard.total_cmp(&b.1.regard));
        let mut lines = vec!["\nHow things stand".to_owned()];
        for (who, opinion) in grudges.iter().take(5) {
            let cause =
                opinion.causes.iter().find(|(moved, _)| *moved < 0).map(|(_, cause)| &cause.event);
            let why = match cause {
                Some(cause) if cause.invented_by.is_some() => {
                    format!("wrongly believing that {}", self.text.event(world, cause))
                }
                Some(cause) => format!("because {}", self.text.event(world, cause)),
                None => "though only the feeling is left".into(),
            };
            lines.push(format!("{} bears {} a grudge, {why}.", world.name_of(*who), opinion.name));
        }
        for (faction, members) in game.parties(0) {
            let members = members.iter().map(|member| {
                let notes = [
                    member.leads.then(|| "leader".into()),
                    member.role.as_ref().map(|role| word(&self.text, role)),
                    member.distrusted.then(|| "distrusted".into()),
                ];
                let notes: Vec<String> = notes.into_iter().flatten().collect();
                let notes = if notes.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", notes.join(", "))
                };
                format!("{}{notes}", world.name_of(member.who))
            });
            let members = list(&members.collect::<Vec<_>>(), 12);
            lines.push(format!("{}: {members}.", capital(&word(&self.text, faction))));
        }
        if let (hops @ 2.., knowers, told) = &self.furthest {
            lines.push(format!(
                "The tale that {told} passed through {hops} mouths, and reached {knowers} people."
            ));
        }
        lines.push(format!(
            "Tales passed on: {}. Quests asked: {}. Quests done: {}.",
            self.tellings, self.asked, self.done
        ));
        lines.join("\n  ")
    }
}
