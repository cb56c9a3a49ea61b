//! What a player sees and hears of what goes on.

use townsfolk::{CharacterId, ChronicleEntry, Line, Quest, QuestState};
use townsfolk_pack::program::Reach;

use super::Session;
use super::find::Finder;
use crate::chronicle::capital;
use crate::{Game, Notice};

/// In a place with more than this many, comings and goings are not remarked on.
const BUSY: usize = 6;

impl Session {
    /// A notice as a player perceives it; `None` if they do not.
    pub fn describe(
        &mut self,
        game: &Game,
        player: CharacterId,
        notice: &Notice,
    ) -> Option<String> {
        let (world, find) = (game.world(), Finder { game, player });
        match notice {
            Notice::Say(line) => self.speech(game, player, line),
            Notice::Seen(event, witnesses) => {
                let events = &world.pack().program().events;
                let kind = &events[events.find(&event.kind)?];
                let involved =
                    event.actor == Some(player) || (kind.felt && event.target == Some(player));
                // Each blow of someone else's fight is too much to follow.
                let noticed = involved || (witnesses.contains(&player) && kind.importance > 0);
                let has_words =
                    self.text.message(world.pack().program().lines.name(kind.line), &[]).is_some();
                (noticed && (has_words || kind.importance > 0)).then(|| {
                    format!("{}.", capital(&self.text.event_told(world, event, None, Some(player))))
                })
            }
            &Notice::Moved(who, _, Some(_)) if who == player => {
                Some(self.look(find, "").ok()?.join("\n"))
            }
            &Notice::Moved(who, from, to)
                if who != player && find.here().is_some() && find.company().len() <= BUSY =>
            {
                let verb = if to == find.here() {
                    "arrives"
                } else {
                    (from == find.here()).then_some("leaves")?
                };
                Some(format!("{} {verb}.", world.name_of(who)))
            }
            Notice::Ended(who, Some(reason)) if *who == player => {
                Some(format!("That didn't work: {reason}."))
            }
            Notice::Chronicle(ChronicleEntry::Died { who, .. }) if *who == player => {
                Some("You are dead.".into())
            }
            Notice::Chronicle(ChronicleEntry::Quest { quest, .. }) if quest.taker == player => {
                self.quest_news(game, quest)
            }
            _ => None,
        }
    }

    fn speech(&mut self, game: &Game, player: CharacterId, line: &Line) -> Option<String> {
        let (world, events) = (game.world(), &game.world().pack().program().events);
        let aloud =
            events[events.find(&line.speech.kind)?].speech.as_ref()?.reach == Reach::Everyone;
        let present = !line.private
            && line.speech.place.is_some()
            && world.place_of(player).ok()? == line.speech.place;
        let tale = line.tale.as_ref().map(|tale| tale.id);
        let overheard = || {
            tale.and_then(|tale| world.tellers(player, tale).ok())
                .is_some_and(|chain| chain.first() == Some(&line.speaker))
        };
        let words = self.text.render(world, line);
        let name = |who: CharacterId| if who == player { "you".into() } else { world.name_of(who) };
        let to = line.listener.map_or(String::new(), |listener| format!(" to {}", name(listener)));
        if line.speaker == player {
            return words
                .contains(char::is_alphanumeric)
                .then(|| format!("You say{to}, \"{words}\""));
        } else if line.listener != Some(player) && !(present && (aloud || overheard())) {
            return None;
        }
        if let Some(tale) = tale {
            self.last_heard.retain(|heard| (heard.0, heard.1) != (player, line.speaker));
            self.last_heard.push((player, line.speaker, tale));
        }
        let offered = line
            .quest
            .as_ref()
            .is_some_and(|quest| quest.taker == player && quest.state == QuestState::Offered);
        Some(format!(
            "{} says{to}, \"{words}\"{}",
            capital(&name(line.speaker)),
            if offered { "\n(accept or refuse?)" } else { "" }
        ))
    }

    fn quest_news(&self, game: &Game, quest: &Quest) -> Option<String> {
        let (world, task) = (game.world(), self.text.task(game.world(), quest));
        Some(match quest.state {
            QuestState::Offered | QuestState::Refused => return None,
            QuestState::Accepted => {
                format!("[Quest: {task}. Next: {}.]", self.next_step(game, quest))
            }
            QuestState::Completed => format!("[Quest completed: {task}.]"),
            QuestState::Failed => {
                format!("[Quest ended: {task}. {}.]", capital(&self.text.ending(world, quest)?))
            }
        })
    }
}
