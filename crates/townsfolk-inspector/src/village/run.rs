//! A game with its player, as something to rewind.
//!
//! What comes from outside, a command or an edit, goes into a script that all copies share. A copy
//! that runs forward does each again at the same instant.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use townsfolk::{CharacterId, ChronicleEntry, Line, Pack, Time, World};
use townsfolk_sandbox::play::Session;
use townsfolk_sandbox::{Game, Notice};

use crate::reel::Run;

/// How many lines the player's transcript keeps.
const TRANSCRIPT: usize = 80;
/// Game milliseconds after an action, for answers to come.
const AFTERMATH: u64 = 5000;
/// Game milliseconds of stillness before it counts as a lull.
const LULL: u64 = 120_000;
/// Game milliseconds for which small talk does not replace a tale over someone's head.
const READING: u64 = 90_000;

#[derive(Clone)]
pub(super) enum Act {
    Join(String),
    Command(String),
    Switch(Pack),
}

#[derive(Clone, Copy)]
enum Turn {
    Acting,
    Until(Time),
}

#[derive(Clone)]
pub(super) struct Village {
    pub game: Game,
    pub session: Session,
    pub player: Option<CharacterId>,
    /// Lines, each with whether the player typed it.
    pub transcript: VecDeque<(bool, String)>,
    /// The last thing that each character said.
    pub speech: BTreeMap<CharacterId, (Time, Rc<Line>)>,
    /// When anyone last spoke, set out or arrived.
    stirred: Time,
    turn: Option<Turn>,
    records: Vec<ChronicleEntry>,
    script: Rc<RefCell<Vec<(Time, Act)>>>,
    /// How much of the script this copy has done.
    pub done: usize,
}

impl Village {
    pub fn new(mut game: Game) -> Self {
        game.watch(true);
        let (session, (transcript, speech, records, script)) =
            (Session::new(&game), Default::default());
        let mut village = Self {
            game,
            session,
            player: None,
            transcript,
            speech,
            stirred: Time(0),
            turn: None,
            records,
            script,
            done: 0,
        };
        village.take_notices();
        village
    }

    /// Does something new, in place of the rest of the script.
    pub fn act(&mut self, act: Act) -> Result<String, String> {
        self.script.borrow_mut().truncate(self.done);
        self.script.borrow_mut().push((self.world().now(), act.clone()));
        self.perform(act)
    }

    fn perform(&mut self, act: Act) -> Result<String, String> {
        self.done += 1;
        let mut report = String::new();
        match act {
            Act::Join(name) => {
                let player =
                    self.session.join(&mut self.game, &name).map_err(|why| why.to_string())?;
                self.player = Some(player);
            }
            Act::Command(line) => {
                let player = self.player.ok_or("join the village first")?;
                let reply = self.session.command(&mut self.game, player, &line);
                self.write(true, line);
                reply.lines.into_iter().for_each(|line| self.write(false, line));
                let until =
                    reply.until.map(|until| Turn::Until(Time(until.0.next_multiple_of(1000))));
                self.turn = reply.busy.then_some(Turn::Acting).or(until).or(self.turn);
            }
            Act::Switch(pack) => {
                report = self.game.switch_pack(&pack).map_err(|why| why.to_string())?.to_string();
                self.session = Session::new(&self.game);
            }
        }
        self.take_notices();
        Ok(report)
    }

    fn write(&mut self, typed: bool, line: String) {
        if self.transcript.len() == TRANSCRIPT {
            self.transcript.pop_front();
        }
        self.transcript.push_back((typed, line));
    }

    fn take_notices(&mut self) {
        for notice in self.game.take_notices() {
            let perceived =
                self.player.and_then(|player| self.session.describe(&self.game, player, &notice));
            if let Some(line) = perceived {
                self.write(false, line);
            }
            if matches!(notice, Notice::Say(_) | Notice::Moved(..)) {
                self.stirred = self.world().now();
            }
            match notice {
                Notice::Chronicle(record) => self.records.push(record),
                Notice::Say(line) => self.keep_speech(line.into()),
                _ => {}
            }
        }
    }

    fn keep_speech(&mut self, line: Rc<Line>) {
        let (now, tells) =
            (self.world().now(), |line: &Line| line.tale.is_some() || line.quest.is_some());
        // A whole talk takes seconds, so a tale would be gone before it could be read.
        let unread = |(at, last): &(Time, Rc<Line>)| tells(last) && now.0 < at.0 + READING;
        if tells(&line) || !self.speech.get(&line.speaker).is_some_and(unread) {
            self.speech.insert(line.speaker, (now, line));
        }
    }

    /// Whether there is nothing to watch: nobody has spoken lately, and nobody is between places.
    pub fn is_in_a_lull(&self) -> bool {
        let (game, world) = (&self.game, self.world());
        let walking = |who| {
            world.place_of(who) == Ok(None) && game.doing(who).is_some() && game.tile(who).is_some()
        };
        world.now().0 > self.stirred.0 + LULL && !world.characters().any(walking)
    }

    fn follow_turn(&mut self) {
        let now = self.world().now();
        self.turn = match self.turn.zip(self.player) {
            Some((Turn::Acting, player)) if !self.session.is_busy(&mut self.game, player) => {
                Some(Turn::Until(Time(now.0 + AFTERMATH)))
            }
            Some((Turn::Until(until), _)) if until <= now => None,
            _ => self.turn,
        };
    }
}

impl Run for Village {
    fn world(&self) -> &World {
        self.game.world()
    }

    fn kind(&self) -> &'static str {
        "village"
    }

    fn end(&self) -> Time {
        Time::MAX
    }

    fn step(&mut self, limit: Time) -> Result<bool, String> {
        // The game keeps to whole seconds, and a stop between two would change its future.
        let mut limit = Time(limit.0 / 1000 * 1000).max(self.world().now());
        if let Some(Turn::Until(until)) = self.turn {
            limit = limit.min(until);
        }
        let next = self.script.borrow().get(self.done).filter(|(at, _)| *at <= limit).cloned();
        let stop = next.as_ref().map_or(limit, |(at, _)| *at);
        if self.game.step(stop).map_err(|why| why.to_string())? {
            self.follow_turn();
            self.take_notices();
            return Ok(true);
        }
        if let Some((_, act)) = next {
            // What was refused then is refused again.
            drop(self.perform(act));
            return Ok(true);
        }
        let now = self.world().now();
        Ok(self.turn.take_if(|turn| matches!(turn, Turn::Until(until) if *until <= now)).is_some())
    }

    fn take_records(&mut self) -> Vec<ChronicleEntry> {
        std::mem::take(&mut self.records)
    }

    fn in_turn(&self) -> bool {
        self.turn.is_some()
    }
}

#[cfg(test)]
mod tests {
    use townsfolk_sandbox::Setup;

    use super::*;
    use crate::reel::Reel;

    fn game() -> Game {
        Game::new(&Pack::builtin("village").unwrap(), &Setup { seed: 3, ..Setup::default() })
            .unwrap()
    }

    fn reach(reel: &mut Reel<Village>, time: Time) -> (u64, usize) {
        reel.seek(time);
        while reel.goal.is_some() {
            reel.tick(0);
        }
        (reel.run.world().state_hash(), reel.annals.entries.len())
    }

    #[test]
    fn being_watched_and_paused_does_not_change_a_run() {
        let (mut plain, mut reel) = (game(), Reel::new(Village::new(game())));
        plain.run_until(Time::days(4)).unwrap();
        (1..50).for_each(|n| _ = reach(&mut reel, Time(n * 6_543_217)));
        assert_eq!(reach(&mut reel, Time::days(4)).0, plain.world().state_hash());
    }

    #[test]
    fn a_rewound_run_repeats_the_players_commands() {
        let mut reel = Reel::new(Village::new(game()));
        let early = reach(&mut reel, Time::hours(9)).0;
        reach(&mut reel, Time::hours(12));
        reel.intervene(|run| run.act(Act::Join("Ash".into()))).unwrap();
        for (minute, line) in [(721, "go the smithy"), (740, "steal sword"), (750, "attack Bram")] {
            reach(&mut reel, Time::minutes(minute));
            reel.intervene(|run| run.act(Act::Command(line.into()))).unwrap();
        }
        let (late, transcript) = (reach(&mut reel, Time::days(1)), reel.run.transcript.clone());
        assert_eq!(reach(&mut reel, Time::hours(9)).0, early);
        assert_eq!(reel.run.player, None);
        reach(&mut reel, Time::minutes(745));
        assert_eq!(reach(&mut reel, Time::days(1)), late);
        assert_eq!(reel.run.transcript, transcript);
    }

    #[test]
    fn acting_in_the_past_forgets_the_future() {
        let mut reel = Reel::new(Village::new(game()));
        let (_, early) = reach(&mut reel, Time::hours(9));
        assert!(reach(&mut reel, Time::days(2)).1 > early);
        reach(&mut reel, Time::hours(9));
        reel.intervene(|run| run.act(Act::Join("Ash".into()))).unwrap();
        assert_eq!(reel.annals.entries.len(), early);
    }
}
