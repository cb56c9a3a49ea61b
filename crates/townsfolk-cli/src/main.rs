//! The `townsfolk` command. Results go to standard output; progress and diagnostics to standard error.

mod arena;
mod check;
mod files;
mod new;
mod play;
mod replay;
mod run;
mod schema;
mod serve;
mod test;
mod trace;
mod why;

use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Minds for the characters of RPGs and MUDs. With no PACK, a command uses the built-in village.
#[derive(Parser)]
#[command(name = "townsfolk", version)]
enum Command {
    /// Write a small, commented pack that runs as it is
    New(new::Arguments),
    /// Check a pack or a .lap plan
    Check(check::Arguments),
    /// Print the JSON Schema with which editors complete and check packs
    Schema(schema::Arguments),
    /// Simulate a village and print its chronicle
    Run(run::Arguments),
    /// Say what a character in a save is doing and why, or what it thinks of another
    Why(why::Arguments),
    /// Run a pack's own scenario files
    Test(test::Arguments),
    /// Dry-run a plan against a table of facts
    Trace(trace::Arguments),
    /// Print a POSH plan in pack form
    Import(check::ImportArguments),
    /// Play as a character in the terminal
    Play(play::Arguments),
    /// Run fights and report who wins
    Arena(arena::Arguments),
    /// Play and inspect in a browser
    Serve(serve::Arguments),
    /// Run a recording again, and check that it ends the same
    Replay(replay::Arguments),
}

fn main() -> ExitCode {
    let command = Command::parse();
    let out = &mut BufWriter::new(std::io::stdout());
    let result = match command {
        Command::New(arguments) => new::run(arguments, out),
        Command::Check(arguments) => check::run(arguments, out),
        Command::Schema(arguments) => schema::run(arguments, out),
        Command::Run(arguments) => run::run(arguments, out),
        Command::Why(arguments) => why::run(arguments, out),
        Command::Test(arguments) => test::run(arguments, out),
        Command::Trace(arguments) => trace::run(arguments, out),
        Command::Import(arguments) => check::import(arguments, out),
        Command::Play(arguments) => play::run(arguments, out),
        Command::Arena(arguments) => arena::run(arguments, out),
        Command::Serve(arguments) => serve::run(arguments, out),
        Command::Replay(arguments) => replay::run(arguments, out),
    };
    let flushed = out.flush().map_err(Into::into);
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has had enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let message = format!("{error:#}");
            eprintln!(
                "{}{}",
                if message.starts_with("error") { "" } else { "error: " },
                files::printable(&message)
            );
            ExitCode::FAILURE
        }
    }
}
