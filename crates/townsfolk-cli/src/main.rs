//! The `townsfolk` command.

mod arena;
mod trace;

use clap::Parser;

#[derive(Parser)]
#[command(name = "townsfolk", version)]
enum Command {
    Arena(arena::Arguments),
    Trace(trace::Arguments),
}

fn main() -> anyhow::Result<()> {
    let out = &mut std::io::stdout().lock();
    match Command::parse() {
        Command::Arena(arguments) => arena::run(arguments, out),
        Command::Trace(arguments) => trace::run(arguments, out),
    }
}
