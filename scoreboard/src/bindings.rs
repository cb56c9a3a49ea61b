//! `bindings-*`: `town-10k` from each language, against Rust. `calls-*`: one call, in that town.
//!
//! `bindings/town-host` starts a program that sets up the same towns as [`Towns`], and prints
//! `ready`. For each line `TASK START END` that it then reads, it does that [`Task`] once for each
//! number in the range, and prints `done`; after `hash 0 0` it prints its state hash. It is timed
//! from here, with all its threads, in turns with Rust, and must end in the same state.

use std::fmt;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use townsfolk::{Character, CharacterId, Output, Text, World};

use crate::measure::{in_turns, time};
use crate::town::{TOWN, Towns};
use crate::{Row, Workload};

macro_rules! workloads {
    ($($language:literal)*) => {
        &[
            $((concat!("bindings-", $language), || compare($language, Task::Play)),)*
            ("bindings-bevy", || compare("bevy", Task::Play)),
            $(
                (concat!("calls-", $language, "-spawn"), || compare($language, Task::Spawn)),
                (concat!("calls-", $language, "-report"), || compare($language, Task::Report)),
                (concat!("calls-", $language, "-regard"), || compare($language, Task::Regard)),
                (concat!("calls-", $language, "-why"), || compare($language, Task::Why)),
                (concat!("calls-", $language, "-text"), || compare($language, Task::Text)),
                (concat!("calls-", $language, "-save"), || compare($language, Task::Save)),
                (concat!("calls-", $language, "-load"), || compare($language, Task::Load)),
            )*
        ]
    };
}

pub const WORKLOADS: &[Workload] = workloads!("c" "dotnet" "mono" "python" "wasm");

/// A debug build only shows that the hosts agree, so it does little.
const RELEASE: bool = !cfg!(debug_assertions);
const NPCS: u64 = if RELEASE { 10_240 } else { 256 };
const ROUNDS: usize = if RELEASE { 7 } else { 1 };

#[derive(Debug, Clone, Copy)]
enum Task {
    /// One second of the town. An operation is an NPC-second.
    Play,
    /// A new townsperson.
    Spawn,
    /// An event with eight witnesses.
    Report,
    /// One character's regard for a neighbour: the least that a call can cost.
    Regard,
    /// One character's whole state of mind, as data.
    Why,
    /// The words of each line of the latest step. An operation is a line.
    Text,
    /// The whole world. An operation is an NPC.
    Save,
    /// The same, and freeing it again.
    Load,
}

/// Why a workload cannot be measured on this machine.
#[derive(Debug)]
pub struct Skipped(String);

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skipped, because {}", self.0)
    }
}

impl std::error::Error for Skipped {}

/// The program in another language.
struct Host {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Host {
    fn start(language: &str) -> Result<Self> {
        ensure!(
            cfg!(target_os = "linux"),
            Skipped("other programs are timed only on Linux".into())
        );
        let profile = if RELEASE { "release" } else { "dev" };
        let mut child = Command::new("bash")
            .args(["bindings/town-host", language, profile, &NPCS.to_string()])
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no output")?);
        let mut host = Self { child, replies };
        let first =
            host.reply().with_context(|| format!("the host for {language} did not start"))?;
        ensure!(first == "ready", Skipped(first));
        Ok(host)
    }

    fn reply(&mut self) -> Result<String> {
        Ok((&mut self.replies).lines().next().context("it has stopped")??)
    }

    fn ask(&mut self, line: &str) -> Result<String> {
        writeln!(self.child.stdin.as_ref().context("no input")?, "{line}")?;
        self.reply()
    }

    #[cfg(target_os = "linux")]
    fn cpu_ns(&self) -> Result<f64> {
        let clock =
            nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(self.child.id() as _))?;
        Ok(std::time::Duration::from(clock.now()?).as_nanos() as f64)
    }

    #[cfg(not(target_os = "linux"))]
    fn cpu_ns(&self) -> Result<f64> {
        anyhow::bail!("there is no clock for another program")
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}

fn compare(language: &str, task: Task) -> Result<Row> {
    let (mut host, mut towns) = (Host::start(language)?, Towns::new(NPCS)?);
    let (pack, save) = (towns.world.pack().clone(), towns.world.save());
    let text = Text::new(&pack);
    let lines = towns.outputs.iter().filter(|output| matches!(output, Output::Say(_))).count();
    let (times, operations_each) = match task {
        Task::Play => (60, NPCS),
        Task::Spawn | Task::Report | Task::Regard => (NPCS, 1),
        Task::Why => (NPCS / 16, 1),
        Task::Text => (4, lines as u64),
        Task::Save | Task::Load => (2, NPCS),
    };
    let mut in_rust = |n: u64| {
        let who = CharacterId(n % NPCS);
        match task {
            Task::Play => towns.step()?,
            Task::Spawn => {
                towns.world.spawn(Character::new(CharacterId(NPCS + n)).archetype("townsperson"))?
            }
            Task::Report => towns.happen(n % (NPCS / TOWN), n, false)?,
            Task::Regard => _ = black_box(towns.world.regard(who, CharacterId(who.0 ^ 1))?),
            Task::Why => _ = black_box(towns.world.why(who)?),
            Task::Text => towns.outputs.iter().for_each(|output| {
                if let Output::Say(line) = output {
                    black_box(text.render(&towns.world, line));
                }
            }),
            Task::Save => _ = black_box(towns.world.save()),
            Task::Load => _ = black_box(World::load(&pack, &save)?),
        }
        Ok(())
    };

    let (operations, mut done) = (times * operations_each, 0);
    let times_taken = in_turns(ROUNDS, || {
        let (mut range, before) = (done..done + times, host.cpu_ns()?);
        done = range.end;
        host.ask(&format!("{task:?} {} {}", range.start, range.end).to_lowercase())?;
        let theirs = (host.cpu_ns()? - before) / operations as f64;
        Ok((theirs, time(operations as usize, || range.try_for_each(&mut in_rust))?))
    })?;
    let same = host.ask("hash 0 0")? == format!("{:016x}", towns.world.state_hash());
    ensure!(same, "the host for {language} ended in another state than Rust's");
    Ok(Row::against("the same from Rust", times_taken))
}
