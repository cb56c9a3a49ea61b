//! `run`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use townsfolk::{Text, Time};
use townsfolk_sandbox::chronicle::Chronicle;
use townsfolk_sandbox::{Game, Setup, log};

use crate::files::{self, printable, show};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// How many days to simulate; with --load, counted from the save
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(..=3_650_000))]
    days: u64,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print only the summary
    #[arg(long)]
    quiet: bool,
    /// Save the game at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Record the run, for `replay` or a bug report
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// Which game to begin with.
#[derive(clap::Args)]
pub struct Start {
    /// A pack folder, a .toml file, or the name of a built-in pack
    pub pack: Option<PathBuf>,
    /// Decides everything that is left to chance
    #[arg(long, default_value_t = 1, conflicts_with = "load")]
    seed: u64,
    /// How many NPCs, in as many linked villages as they need [default: the pack's cast]
    #[arg(long, conflicts_with = "load")]
    npcs: Option<usize>,
    /// A Tiled map to lay the villages out on
    #[arg(long, value_name = "FILE.tmx")]
    map: Option<PathBuf>,
    /// Go on from a save; with PACK, under that pack instead of its own
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl Start {
    pub fn game(&self, watch: bool) -> Result<Game> {
        let mut game = match &self.load {
            Some(save) => {
                let (game, changes) = files::load(save, self.pack.as_deref(), self.map.as_deref())?;
                if !changes.changed.is_empty() {
                    eprintln!(
                        "The pack has changed since this save.\n{}",
                        printable(&changes.to_string())
                    );
                }
                game
            }
            None => {
                let setup = Setup {
                    seed: self.seed,
                    npcs: self.npcs,
                    map: self.map.clone(),
                    watch,
                    only: None,
                };
                Game::new(&files::pack(self.pack.as_deref())?, &setup)?
            }
        };
        if game.map().is_some_and(|map| !map.has_walls()) {
            eprintln!(
                "warning: the map marks no walls in any way that townsfolk knows, so all of it is open ground"
            );
        }
        game.watch(watch);
        Ok(game)
    }
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let Arguments { start, days, json, quiet, save, record } = arguments;
    save.iter().chain(&record).try_for_each(|path| files::check_writable(path))?;
    let mut game = start.game(!quiet)?;
    if game.characters().next().is_none()
        && start.load.is_none()
        && game.world().pack().program().cast.is_empty()
    {
        bail!("this pack has no [cast], so there is nobody to simulate");
    }
    game.world_mut().record(record.is_some());
    let (text, mut chronicle) = (Text::new(game.world().pack()), Chronicle::new(&game));
    // If the reader goes away, a run that is to be saved must still reach its end.
    let mut out = Patient { out, needed: save.is_none() && record.is_none() };
    if !json && !quiet {
        let towns: Vec<_> = game.towns().map(|(name, _)| name).collect();
        let others = if towns.len() > 1 {
            format!(" and {} more like it", towns.len() - 1)
        } else {
            String::new()
        };
        show(
            &mut out,
            format_args!("The chronicle of {}{others}", towns.first().unwrap_or(&"nowhere")),
        )?;
    }

    let (began, first) = (Instant::now(), game.world().now());
    let style = ProgressStyle::with_template("day {pos} of {len} {wide_bar} {eta} left")?;
    let bar =
        ProgressBar::with_draw_target(Some(days), ProgressDrawTarget::hidden()).with_style(style);
    for day in 0..=days {
        let mut lines = Vec::new();
        loop {
            for notice in game.take_notices() {
                match json {
                    true => lines
                        .extend(log::entry(&game, &text, &notice).map(|entry| entry.to_string())),
                    false => lines.extend(
                        chronicle.tell(&game, &notice).map(|line| printable(&line).into_owned()),
                    ),
                }
            }
            if !game.step(Time(first.0 + Time::days(day).0))? {
                break;
            }
        }
        bar.suspend(|| {
            lines.iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush())
        })?;
        if began.elapsed() > Duration::from_secs(1) && bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_position(day);
    }
    bar.finish_and_clear();

    if let Some(path) = &save {
        files::replace(path, &game.save()?)?;
    }
    if let Some((path, recording)) = record.as_ref().zip(game.world().recording()) {
        files::replace(path, &recording)?;
    }
    let summary = log::summary(&game);
    if json {
        return Ok(writeln!(out, "{summary}")?);
    } else if !quiet {
        show(&mut out, format_args!("{}\n", chronicle.epilogue(&game)))?;
    }
    let (hash, (npcs, alive)) = (summary["state_hash"].as_str().unwrap_or_default(), game.census());
    show(
        &mut out,
        format_args!(
            "After {} days, {alive} of {npcs} are alive. State hash {hash}.",
            game.world().now().day() - 1
        ),
    )
}

/// A writer that, unless its reader is `needed`, goes on when the reader has gone.
struct Patient<'a> {
    out: &'a mut dyn Write,
    needed: bool,
}

impl Patient<'_> {
    fn excuse<T>(&self, result: std::io::Result<T>, instead: T) -> std::io::Result<T> {
        result.or_else(|error| {
            if self.needed || error.kind() != std::io::ErrorKind::BrokenPipe {
                Err(error)
            } else {
                Ok(instead)
            }
        })
    }
}

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let result = self.out.write(bytes);
        self.excuse(result, bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        let result = self.out.flush();
        self.excuse(result, ())
    }
}
