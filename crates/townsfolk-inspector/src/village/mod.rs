//! The sandbox game behind the page: its player, its map, live edits of its pack, and the arena.

mod fight;
mod run;
mod scene;

use std::io;
use std::time::{Duration, Instant};

use run::{Act, Village};
use serde::Deserialize;
use serde_json::{Value, json};
use townsfolk::{Pack, Time};
use townsfolk_sandbox::{Game, Watcher};

use crate::question::{Answered, Question};
use crate::reel::{Reel, Run};
use crate::server::{Answer, Server};

/// Game seconds a second: at first, while the player is doing something, and through a lull.
const STROLL: u32 = 30;
const HURRY: u32 = 150;
const RUSH: u32 = 900;
/// How often the pack's files are looked at.
const WATCH: Duration = Duration::from_millis(300);

/// A question that only the sandbox can answer.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ask {
    Ground { town: usize },
    Scene(scene::Window),
    Player,
    SkipLulls(bool),
    Join { name: String },
    Command { line: String },
    Fight(fight::Bout),
    Odds(fight::Bout),
}

struct Table {
    reel: Reel<Village>,
    watcher: Option<Watcher>,
    /// The pack as it was last saved, once it has been edited.
    edited: Option<Pack>,
    /// What the page is told of the last edit.
    edit: Value,
    /// When the player's turn began, while the clock is running for it.
    turn_began: Option<Instant>,
    skips_lulls: bool,
}

pub(crate) fn serve(
    server: &Server,
    game: Game,
    watcher: Option<Watcher>,
    paused: bool,
) -> io::Result<()> {
    let (fresh, history) = (game.world().now() == Time(0), game.history());
    let mut reel = Reel::new(Village::new(game));
    if fresh {
        reel.seek(history);
    }
    reel.speed = if paused { 0 } else { STROLL };
    let mut table = Table {
        reel,
        watcher,
        edited: None,
        edit: Value::Null,
        turn_began: None,
        skips_lulls: true,
    };
    let mut watched = Instant::now();
    loop {
        for (question, answer) in server.wait(table.tick())? {
            table.answer(question, answer);
        }
        if watched.elapsed() > WATCH {
            table.take_up_edits();
            watched = Instant::now();
        }
    }
}

impl Table {
    fn tick(&mut self) -> Duration {
        self.turn_began.take_if(|_| !self.reel.run.in_turn());
        // A walk is worth watching. A night's sleep is not, so a long turn goes ever faster.
        let hurry = self
            .turn_began
            .map_or(0, |began| HURRY << began.elapsed().as_secs().saturating_sub(1).min(9));
        let rushing = self.skips_lulls && self.reel.speed > 0 && self.reel.run.is_in_a_lull();
        self.reel.tick(self.reel.speed.max(if rushing { RUSH } else { hurry }))
    }

    fn take_up_edits(&mut self) {
        let Some(pack) = self.watcher.as_mut().and_then(Watcher::poll) else { return };
        let goal = self.reel.goal;
        let switched = pack.map_err(|mistakes| mistakes.to_string()).and_then(|pack| {
            // Tried on a copy first, so that an edit that is refused costs no future.
            self.reel.run.game.clone().switch_pack(&pack).map_err(|why| why.to_string())?;
            let changes = self.reel.intervene(|run| run.act(Act::Switch(pack.clone())))?;
            let warnings = pack.warnings().iter().map(|warning| format!("\n\n{warning}"));
            let text = changes + &warnings.collect::<String>();
            self.edited = Some(pack);
            Ok(text)
        });
        self.reel.goal = goal;
        let count = self.edit["count"].as_u64().unwrap_or(0) + 1;
        self.edit = json!({ "count": count, "ok": switched.is_ok(), "text": switched.unwrap_or_else(|why| why) });
    }

    fn act(&mut self, act: Act) -> Answered {
        self.reel.intervene(|run| {
            // An edit must not be lost with the future that it was made in.
            let lost = self
                .edited
                .as_ref()
                .filter(|pack| !std::ptr::eq(pack.program(), run.world().pack().program()));
            lost.map(|pack| run.act(Act::Switch(pack.clone()))).transpose()?;
            run.act(act)
        })?;
        self.turn_began = Some(Instant::now());
        Ok(Value::Null)
    }

    fn answer(&mut self, question: Question, answer: Answer) {
        let (run, view) = (&self.reel.run, self.reel.view());
        let answered = match question {
            Question::Status => Ok(self.status()),
            Question::Village(Ask::Ground { town }) => scene::ground(run, view, town),
            Question::Village(Ask::Scene(window)) => Ok(scene::scene(run, view, &window)),
            Question::Village(Ask::Player) => Ok(scene::player(run, view)),
            Question::Village(Ask::SkipLulls(on)) => {
                self.skips_lulls = on;
                Ok(Value::Null)
            }
            Question::Village(Ask::Join { name }) => {
                self.act(Act::Join(name)).inspect(|_| self.reel.speed = 0)
            }
            Question::Village(Ask::Command { line }) => self.act(Act::Command(line)),
            Question::Village(Ask::Fight(bout)) => {
                return bout.aside(run.world().pack(), answer, fight::rounds);
            }
            Question::Village(Ask::Odds(bout)) => {
                return bout.aside(run.world().pack(), answer, fight::odds);
            }
            Question::Clock(_) => {
                self.turn_began = None;
                self.reel.answer(question)
            }
            Question::Look(_) => self.reel.answer(question),
        };
        answer.give(answered);
    }

    fn status(&self) -> Value {
        let (mut status, run) = (self.reel.status(), &self.reel.run);
        status["village"] = json!({
            "mapped": run.game.map().is_some(), "towns": run.game.towns().count(), "edit": self.edit,
            "player": run.player.map(|who| self.reel.view().person(who)),
            "busy": self.turn_began.is_some() && run.in_turn(), "acts": run.done,
            "skipsLulls": self.skips_lulls,
        });
        status
    }
}
