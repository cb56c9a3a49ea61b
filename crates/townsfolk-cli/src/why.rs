//! `why`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use townsfolk::{CharacterId, Pack, SaveError, World};
use townsfolk_pack::name::{closest, fold};

use crate::files::{self, show};

#[derive(clap::Args)]
pub struct Arguments {
    /// A save from `run`, `play` or `replay`, or, with --pack, from your own game
    save: PathBuf,
    /// A character's name or id
    npc: String,
    /// Another character, to see what NPC thinks of them
    other: Option<String>,
    /// The pack to read the save with [default: the one in the save]
    #[arg(long)]
    pack: Option<PathBuf>,
}

/// The pack that is attached to a save, by itself or as part of the sandbox's game.
fn pack_in(save: &[u8]) -> Result<Pack> {
    match Pack::from_bytes(&World::attachment_of(save)?) {
        Err(SaveError::NotOurs(_)) => Ok(townsfolk_sandbox::Game::pack_of(save)?),
        bundled => Ok(bundled?),
    }
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let (bytes, context) =
        (files::read(&arguments.save)?, || format!("cannot load {}", arguments.save.display()));
    let pack = match &arguments.pack {
        Some(pack) => files::pack(Some(pack))?,
        None => pack_in(&bytes).with_context(context)?,
    };
    let loaded = World::restore(&pack, &bytes).with_context(context)?;
    let (world, keys) = (&loaded.world, townsfolk_sandbox::Game::keys_in(&loaded.attachment));
    let find = |typed: &str| -> Result<CharacterId> {
        let keyed = keys.iter().find(|(key, _)| fold(key) == fold(typed)).map(|(_, who)| *who);
        let named = || {
            world
                .characters()
                .find(|&who| fold(&world.name_of(who)) == fold(typed) || who.0.to_string() == typed)
        };
        keyed.or_else(named).ok_or_else(|| {
            let names: Vec<_> = world.characters().map(|who| world.name_of(who)).collect();
            let near = closest(typed, names.iter().map(|name| &**name));
            anyhow!(
                "nobody in this save is called `{typed}`{}",
                near.map_or(String::new(), |near| format!("; did you mean {near}?"))
            )
        })
    };
    let who = find(&arguments.npc)?;
    match arguments.other.as_deref().map(find).transpose()? {
        Some(other) => {
            show(out, format_args!("{} on {}", world.name_of(who), world.opinion(who, other)?))
        }
        None => show(out, world.why(who)?),
    }
}
