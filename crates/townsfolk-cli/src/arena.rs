//! `townsfolk arena`: runs an encounter many times and counts, or tells one fight.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use serde_json::json;
use townsfolk::Pack;
use townsfolk_sandbox::arena::{Arena, Encounter, Tally, Trial};
use townsfolk_sandbox::d20::Side;

#[derive(clap::Args)]
pub struct Arguments {
    /// An encounter file [default: five heroes against four skeletons; see --example]
    encounter: Option<PathBuf>,
    /// How the heroes fight: default, roles, solo or leader
    #[arg(long, value_name = "P", default_value = "leader")]
    policy: String,
    /// How the enemies fight
    #[arg(long, value_name = "Q", default_value = "default")]
    against: String,
    /// How many fights to run
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    fights: u32,
    /// Which series of fights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Draw a fresh party for each fight, and give it to both sides
    #[arg(long, conflicts_with_all = ["encounter", "enemy_levels", "prepare"])]
    mirror: bool,
    /// Add so many levels to each enemy, or take them away
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    enemy_levels: Option<i8>,
    /// Have the heroes summon and buff before the fight
    #[arg(long)]
    prepare: bool,
    /// A pack that builds on `arena`, with classes, spells or policies of its own
    #[arg(long)]
    pack: Option<PathBuf>,
    /// Tell the first fight of the series, blow by blow
    #[arg(long, conflicts_with_all = ["json", "fights"])]
    narrate: bool,
    /// Keep the same heroes through all the fights, and print how far they come to trust each other
    #[arg(long, conflicts_with_all = ["json", "narrate"])]
    trust: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Print the built-in encounter, to start your own from
    #[arg(long, exclusive = true)]
    example: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    if arguments.example {
        return Ok(out.write_all(Encounter::PAPER.as_bytes())?);
    }
    let arena = match &arguments.pack {
        Some(path) => Arena::new(&Pack::load(path)?)?,
        None => Arena::builtin()?,
    };
    let policy = |name| arena.policy(name).map_err(|why| anyhow!(why));
    let policies = [policy(&arguments.policy)?, policy(&arguments.against)?];
    let encounter = (!arguments.mirror).then(|| encounter(&arena, &arguments)).transpose()?;
    let trial = Trial { encounter: encounter.as_ref(), policies, seed: arguments.seed };
    if arguments.narrate {
        return narrate(&arena, trial, out);
    }
    let bar = ProgressBar::new(arguments.fights.into());
    if arguments.trust {
        return campaign(&arena, trial, &arguments, &bar, out);
    }
    let tally = arena.run(trial, arguments.fights, || bar.inc(1))?;
    bar.finish_and_clear();
    if arguments.json { print_json(&tally, out) } else { print(&tally, &arguments, out) }
}

fn encounter(arena: &Arena, arguments: &Arguments) -> Result<Encounter> {
    let mut encounter = match &arguments.encounter {
        Some(path) => arena.load_encounter(path)?,
        None => arena.parse_encounter(Encounter::PAPER)?,
    };
    encounter.prepare |= arguments.prepare;
    Ok(arena.with_enemy_levels(encounter, arguments.enemy_levels.unwrap_or(0)))
}

fn narrate(arena: &Arena, trial: Trial<'_>, out: &mut dyn Write) -> Result<()> {
    let (ending, story) = arena.with_fight(trial, 0, |fight| {
        let mut fight = fight.narrated();
        Ok((fight.play()?, fight.story))
    })?;
    story.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let verdict = match ending.winner {
        Some(Side::Heroes) => "The heroes win",
        Some(_) => "The heroes lose",
        None => "It is a draw",
    };
    Ok(writeln!(out, "{verdict} in round {}, with {} standing.", ending.rounds, ending.survivors)?)
}

fn campaign(
    arena: &Arena,
    trial: Trial<'_>,
    arguments: &Arguments,
    bar: &ProgressBar,
    out: &mut dyn Write,
) -> Result<()> {
    let (tally, party) = arena.with_fight(trial, 0, |fight| {
        let (mut fight, mut tally) = (fight.watchful(), Tally::default());
        for number in 1..=arguments.fights {
            tally = tally + fight.play()?.into();
            fight.again(trial.seed_of(number))?;
            bar.inc(1);
        }
        let party = fight.world.party(fight.id(0))?.into_iter();
        let named = party.map(|member| (fight.world.name_of(member.who).into_owned(), member));
        Ok((tally, named.collect::<Vec<_>>()))
    })?;
    bar.finish_and_clear();
    print(&tally, arguments, out)?;
    writeln!(out, "trust")?;
    for (name, member) in party {
        let verdict = if member.distrusted { " (distrusted)" } else { "" };
        writeln!(out, "  {:.2}  {name}{verdict}", member.trust)?;
    }
    Ok(())
}

fn print_json(tally: &Tally, out: &mut dyn Write) -> Result<()> {
    let object = json!({
        "fights": tally.fights(),
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "win_interval": tally.win_interval(),
        "mean_survivors": tally.mean_survivors(),
        "mean_rounds": tally.mean_rounds(),
        "deaths_per_win": tally.deaths_per_win(),
    });
    Ok(writeln!(out, "{object}")?)
}

fn print(tally: &Tally, arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let Tally { wins, losses, draws, .. } = tally;
    let [low, high] = tally.win_interval().map(|end| 100.0 * end);
    writeln!(out, "{} against {}", arguments.policy, arguments.against)?;
    writeln!(
        out,
        "  fights          {} ({wins} won, {losses} lost, {draws} drawn)",
        tally.fights()
    )?;
    let rate = 100.0 * tally.win_rate();
    writeln!(out, "  win rate        {rate:.1}% (95% interval {low:.1} to {high:.1})")?;
    if let Some(deaths) = tally.deaths_per_win() {
        writeln!(out, "  deaths per win  {deaths:.2}")?;
    }
    writeln!(out, "  survivors       {:.2}", tally.mean_survivors())?;
    Ok(writeln!(out, "  rounds          {:.1}", tally.mean_rounds())?)
}
