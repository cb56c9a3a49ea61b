//! `play`.

use std::io::{BufRead, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context as _, Result};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use townsfolk::{CharacterId, Text};
use townsfolk_sandbox::play::{COMMANDS, Session};
use townsfolk_sandbox::{Game, Watcher};

use crate::files::{self, show};
use crate::run::Start;

const OWN_COMMANDS: [(&str, &str); 5] = [
    ("save", "save FILE"),
    ("load", "load FILE"),
    ("join", "join NAME: play as another, new or returning"),
    ("leave", "leave: take this player out of the world"),
    ("quit", "quit"),
];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// Your character's name
    #[arg(long, default_value = "Stranger")]
    name: String,
    /// The language that NPCs speak, such as fr
    #[arg(long)]
    language: Option<String>,
    /// Days for the world to run before you arrive [default: the pack's `history`]
    #[arg(long, value_name = "DAYS", conflicts_with = "load", value_parser = clap::value_parser!(u64).range(..=36_500))]
    history: Option<u64>,
}

/// Completes the first word from the commands, and later ones from what is about.
#[derive(
    Default, rustyline::Helper, rustyline::Hinter, rustyline::Highlighter, rustyline::Validator,
)]
struct Words(Vec<String>);

impl rustyline::completion::Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..at].rfind(' ').map_or(0, |space| space + 1);
        let commands =
            COMMANDS.iter().chain(&OWN_COMMANDS).map(|(name, _)| *name).filter(|_| start == 0);
        let (words, typed) = (
            self.0.iter().map(String::as_str).filter(|_| start > 0),
            line[start..at].to_lowercase(),
        );
        Ok((
            start,
            commands
                .chain(words)
                .filter(|word| word.starts_with(&typed))
                .map(|word| format!("{word} "))
                .collect(),
        ))
    }
}

struct Table {
    arguments: Arguments,
    game: Game,
    session: Session,
    player: CharacterId,
    watcher: Option<Watcher>,
}

fn session(game: &Game, language: Option<&str>) -> Result<Session> {
    let text =
        language.map(|language| Text::in_language(game.world().pack(), language)).transpose()?;
    Ok(text.map_or_else(|| Session::new(game), Session::with_text))
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let mut game = arguments.start.game(false)?;
    let mut session = session(&game, arguments.language.as_deref())?;
    if arguments.start.load.is_none() {
        // Whole days of history still end at the pack's own hour of arrival.
        let (usual, day) = (game.history(), townsfolk::Time::days(1).0);
        game.run_until(
            arguments.history.map_or(usual, |days| townsfolk::Time(days * day + usual.0 % day)),
        )?;
    }
    let player = session.join(&mut game, &arguments.name)?;
    game.watch(true);
    let watcher = arguments.start.pack.as_ref().filter(|path| path.exists()).map(Watcher::new);
    let mut table = Table { arguments, game, session, player, watcher };
    show(out, "Type `help` for the commands.")?;
    table.obey("look", out)?;
    table.obey("wait 10s", out)?;

    if !std::io::stdin().is_terminal() {
        for line in std::io::stdin().lock().split(b'\n') {
            let line = townsfolk_pack::source::decode("the input", &line?)
                .map_err(townsfolk::Mistakes::from)?;
            for line in line.lines().filter(|line| !line.trim().is_empty()) {
                show(out, format_args!("> {}", line.trim()))?;
                if !table.turn(line, out)? {
                    return Ok(());
                }
            }
        }
        return Ok(());
    }
    let mut editor = Editor::<Words, DefaultHistory>::with_config(
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build(),
    )?;
    loop {
        out.flush()?;
        editor.set_helper(Some(Words(table.session.vocabulary(&table.game, table.player))));
        match editor.readline("> ") {
            Ok(line) if table.turn(&line, out)? => {}
            Err(ReadlineError::Interrupted) => {}
            Ok(_) | Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

impl Table {
    /// False when the player quits. A command that goes wrong never ends the game.
    fn turn(&mut self, line: &str, out: &mut dyn Write) -> Result<bool> {
        let (first, rest) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let first = first.to_lowercase();
        if ["quit", "exit"].contains(&&*first) {
            return Ok(false);
        }
        if let Err(error) = self.reload(out) {
            show(out, format_args!("{error:#}\nThe pack as it was goes on."))?;
        }
        if let Err(error) = self.own_command(&first, rest.trim(), line, out) {
            show(out, format_args!("{error:#}"))?;
        }
        out.flush()?;
        Ok(true)
    }

    fn reload(&mut self, out: &mut dyn Write) -> Result<()> {
        let Some(pack) = self.watcher.as_mut().and_then(Watcher::poll) else { return Ok(()) };
        let changes = self.game.switch_pack(&pack?)?;
        self.session = session(&self.game, self.arguments.language.as_deref())?;
        show(out, format_args!("The pack has been reloaded; {changes}"))
    }

    /// After a load, edits to the pack on disk apply only if the save was made with that very pack.
    fn follow_edits(&mut self, save: &str, out: &mut dyn Write) -> Result<()> {
        let Some(path) = self.arguments.start.pack.as_deref().filter(|path| path.exists()) else {
            return Ok(());
        };
        let saved = self.game.world().pack().to_bytes();
        let same = files::pack(Some(path)).is_ok_and(|pack| pack.to_bytes() == saved);
        self.watcher = same.then(|| Watcher::new(path));
        if same {
            return Ok(());
        }
        let path = path.display();
        show(
            out,
            format_args!(
                "This goes on under the pack in the save. For {path} as it is now: townsfolk play {path} --load {save}"
            ),
        )
    }

    fn own_command(
        &mut self,
        command: &str,
        rest: &str,
        line: &str,
        out: &mut dyn Write,
    ) -> Result<()> {
        let file = || Some(Path::new(rest)).filter(|_| !rest.is_empty()).context("Which file?");
        match command {
            "save" => {
                files::replace(file()?, &self.game.save()?)?;
                return show(out, "Saved.");
            }
            "load" => {
                let (mut game, _) = files::load(file()?, None, None)?;
                let mut session = session(&game, self.arguments.language.as_deref())?;
                self.player = session.join(&mut game, &self.game.world().name_of(self.player))?;
                game.watch(true);
                (self.game, self.session) = (game, session);
                self.follow_edits(rest, out)?;
            }
            "join" => self.player = self.session.join(&mut self.game, rest)?,
            "leave" => {
                self.session.leave(&mut self.game, self.player)?;
                return show(out, "You have left. `join NAME` to play on.");
            }
            "help" => {
                OWN_COMMANDS.iter().try_for_each(|(_, usage)| writeln!(out, "  {usage}"))?;
                return self.obey(line, out);
            }
            _ => return self.obey(line, out),
        }
        self.obey("look", out)
    }

    fn obey(&mut self, line: &str, out: &mut dyn Write) -> Result<()> {
        let (player, mut perceived) = (self.player, Vec::new());
        let reply = self.session.play(&mut self.game, player, line, |session, game, notice| {
            perceived.extend(session.describe(game, player, &notice));
        })?;
        if reply.lines.is_empty() && perceived.is_empty() {
            perceived.push(if reply.busy { "Done." } else { "Time passes." }.into());
        }
        reply.lines.iter().chain(&perceived).try_for_each(|line| show(out, line))
    }
}
