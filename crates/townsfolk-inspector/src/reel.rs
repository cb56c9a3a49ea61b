//! The clock of a run that the inspector owns: play, pause, skip and rewind.
//!
//! A run is deterministic, so going back is copying an earlier checkpoint and running forward. Work
//! is done in short slices, with the page's questions answered in between, and a slice ends only
//! when nothing more is due at its last instant.

use std::io;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use townsfolk::{ChronicleEntry, Time, World};

use crate::annals::Annals;
use crate::question::{Answered, Clock, Question};
use crate::server::Server;
use crate::view::View;

const SLICE: Duration = Duration::from_millis(25);
/// The fewest and the most copies that are kept, and how many characters they should hold in all.
const CHECKPOINTS: (usize, usize) = (2, 32);
const COPIED: usize = 320_000;
/// Game seconds a second, at the most.
const FASTEST: u32 = 86_400;

/// Something that plays out the same way from any copy of itself.
pub(crate) trait Run: Clone {
    fn world(&self) -> &World;
    /// What the page calls it.
    fn kind(&self) -> &'static str;
    /// The time that it cannot pass.
    fn end(&self) -> Time;
    /// Runs to the next moment not after `limit`. False if there is none.
    fn step(&mut self, limit: Time) -> Result<bool, String>;
    fn take_records(&mut self) -> Vec<ChronicleEntry>;
    /// Whether a player's turn is under way. A slice ends with it, whatever the wall clock says.
    fn in_turn(&self) -> bool {
        false
    }
}

/// Finishes the present instant, and gives its records. A failure shows again at the next step.
fn settle(run: &mut impl Run, now: Time) -> Vec<ChronicleEntry> {
    while run.step(now) == Ok(true) {}
    run.take_records()
}

pub(crate) struct Reel<R> {
    pub run: R,
    pub annals: Annals,
    pub now: Time,
    /// Game seconds a second.
    pub speed: u32,
    /// The latest moment that has been noted. Up to it, the run is repeating itself.
    frontier: Time,
    /// Where a skip or a rewind is heading.
    pub goal: Option<Time>,
    /// Never empty, and in order of time.
    checkpoints: Vec<(Time, R)>,
    spacing: u64,
    ticked: Instant,
    /// Game milliseconds that are owed. The clock stops only on whole seconds.
    owed: u64,
    failure: Option<String>,
}

impl<R: Run> Reel<R> {
    pub fn new(mut run: R) -> Self {
        let now = run.world().now();
        let records = settle(&mut run, now);
        Self {
            annals: Annals::open(run.world(), &records),
            checkpoints: vec![(now, run.clone())],
            run,
            now,
            speed: 0,
            frontier: now,
            goal: None,
            spacing: Time::hours(2).0,
            ticked: Instant::now(),
            owed: 0,
            failure: None,
        }
    }

    pub fn view(&self) -> View<'_> {
        View { world: self.run.world(), annals: &self.annals, now: self.now }
    }

    pub fn seek(&mut self, time: Time) {
        let time = time.min(self.run.end()).max(self.checkpoints[0].0);
        let nearest = self.checkpoints.iter().rfind(|(at, _)| *at <= time);
        if let Some((at, run)) = nearest.filter(|(at, _)| time < self.now || *at > self.now) {
            (self.now, self.run) = (*at, run.clone());
            self.annals.follow_pack(self.run.world());
        }
        self.goal = Some(time);
    }

    /// Runs for one slice, at `speed` unless seeking. Returns how long there is nothing to do for.
    pub fn tick(&mut self, speed: u32) -> Duration {
        let elapsed = std::mem::replace(&mut self.ticked, Instant::now()).elapsed();
        // A machine that cannot keep up runs slower; it does not build up a debt.
        self.owed += elapsed.as_micros().min(200_000) as u64 * u64::from(speed) / 1000;
        let paced = Time(self.now.0 + self.owed / 1000 * 1000);
        self.owed %= 1000;
        let limit = self.goal.unwrap_or(paced).min(self.run.end());
        if (limit > self.now || self.goal.is_some())
            && let Err(why) = self.run_towards(limit)
        {
            (self.failure, self.goal, self.speed) = (Some(why), None, 0);
            return SLICE;
        }
        self.goal.take_if(|goal| *goal <= self.now);
        if self.now >= self.run.end() {
            self.speed = 0;
        }
        if self.now < limit { Duration::ZERO } else { SLICE }
    }

    fn run_towards(&mut self, mut limit: Time) -> Result<(), String> {
        let due = self.checkpoints.last().map_or(0, |(at, _)| at.0) + self.spacing;
        limit = limit.min(Time(due).max(self.now));
        let began = Instant::now();
        let in_turn = self.run.in_turn();
        while self.run.step(limit)? {
            let (records, at) = (self.run.take_records(), self.run.world().now());
            match at <= self.frontier {
                true => self.annals.follow_pack(self.run.world()),
                false => self.annals.note(self.run.world(), &records),
            }
            if at > self.now && (began.elapsed() > SLICE || in_turn && !self.run.in_turn()) {
                limit = limit.min(at);
            }
        }
        (self.now, self.frontier) = (limit, self.frontier.max(limit));
        if self.now.0 >= due {
            self.keep_checkpoint();
        }
        Ok(())
    }

    fn keep_checkpoint(&mut self) {
        self.checkpoints.push((self.now, self.run.clone()));
        let room = COPIED / self.run.world().characters().count().max(1);
        // An even number, so that thinning keeps both the first and the latest.
        if self.checkpoints.len() > room.clamp(CHECKPOINTS.0, CHECKPOINTS.1) & !1 {
            self.checkpoints =
                std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// Changes the run at the present moment, and forgets whatever came later. The run must see to
    /// it that its earlier copies make the same change when they get here.
    #[cfg(feature = "sandbox")]
    pub fn intervene<T>(&mut self, change: impl FnOnce(&mut R) -> T) -> T {
        let now = self.now;
        if now < self.frontier {
            self.annals.forget_after(now);
        }
        self.checkpoints.retain(|(at, _)| *at <= now);
        let result = change(&mut self.run);
        let records = settle(&mut self.run, now);
        self.annals.note(self.run.world(), &records);
        (self.frontier, self.goal) = (now, None);
        result
    }

    pub fn status(&self) -> Value {
        let mut status = self.view().status(self.run.kind());
        status["failure"] = json!(self.failure);
        status["clock"] = json!({
            "start": self.checkpoints[0].0, "frontier": self.frontier,
            "speed": self.speed, "goal": self.goal,
        });
        status
    }

    pub fn answer(&mut self, question: Question) -> Answered {
        match question {
            Question::Status => {}
            Question::Look(look) => return self.view().answer(look),
            Question::Clock(Clock::Speed(speed)) => {
                (self.speed, self.goal) = (speed.min(FASTEST), None)
            }
            Question::Clock(Clock::Seek(time)) => {
                self.speed = 0;
                self.seek(time);
            }
            Question::Clock(Clock::Skip(by)) => {
                self.seek(Time(self.goal.unwrap_or(self.now).0.saturating_add(by)));
            }
            #[cfg(feature = "sandbox")]
            Question::Village(_) => return Err("this is not a sandbox game".into()),
        }
        Ok(self.status())
    }

    pub fn serve(mut self, server: &Server) -> io::Result<()> {
        loop {
            for (question, answer) in server.wait(self.tick(self.speed))? {
                answer.give(self.answer(question));
            }
        }
    }
}
