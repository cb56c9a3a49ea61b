//! `serve`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr};

use anyhow::{Context, Result};
use townsfolk::{Recording, SaveError, World};
use townsfolk_inspector::Inspector;
use townsfolk_sandbox::{Game, GameError, Watcher};

use crate::files;
use crate::run::Start;

#[derive(clap::Args)]
#[command(mut_arg("load", |load| load.help(
    "Open a save or a recording. A save from your own game needs its PACK"
)))]
pub struct Arguments {
    #[command(flatten)]
    start: Start,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7878)]
    port: u16,
    /// The address to listen on. There is no password
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Begin with the clock stopped
    #[arg(long)]
    paused: bool,
}

enum Shown {
    Game(Box<Game>),
    World(Box<World>),
    Recording(Box<Recording>),
}

fn open(start: &Start) -> Result<Shown> {
    let Some(path) = &start.load else { return start.game(true).map(Box::new).map(Shown::Game) };
    let (bytes, context) = (files::read(path)?, || format!("cannot load {}", path.display()));
    match Recording::from_bytes(&bytes) {
        Err(SaveError::NotOurs(_) | SaveError::WrongSort { .. }) => {}
        recording => return recording.map(Box::new).map(Shown::Recording).with_context(context),
    }
    // Any other error is the sandbox's to report.
    if !matches!(Game::pack_of(&bytes), Err(GameError::Other(_))) {
        return start.game(true).map(Box::new).map(Shown::Game);
    }
    let needed = "this save is from another game, so name its pack: serve PACK --load FILE";
    let pack = files::pack(Some(start.pack.as_deref().context(needed).with_context(context)?))?;
    Ok(Shown::World(World::load(&pack, &bytes).with_context(context)?.world.into()))
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let Arguments { start, port, host, paused } = arguments;
    let watcher = start.pack.as_ref().filter(|path| path.exists()).map(Watcher::new);
    let shown = open(&start)?;
    let inspector = Inspector::listen((host, port))
        .with_context(|| format!("cannot listen on port {port} of {host}; try another --port"))?;
    if !host.is_loopback() {
        eprintln!("warning: anyone who can reach {host} can see and play this world");
    }
    writeln!(out, "{}", inspector.url())?;
    out.flush()?;
    eprintln!("Open that address in a browser. Ctrl-C stops the server.");
    Ok(match shown {
        Shown::Game(game) => inspector.show_game(*game, watcher, paused),
        Shown::World(world) => inspector.show_world(*world),
        Shown::Recording(recording) => inspector.show_recording(*recording),
    }?)
}
