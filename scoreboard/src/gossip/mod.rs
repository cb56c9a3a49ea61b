//! Tellings between random characters, beside the same steps written by hand over bare arrays.
//!
//! The operation is one telling: choose a memory, check that it is new, store it with its source
//! and appraise it. Memories are full throughout. Fresh events are witnessed between rounds, off
//! the clock, so that there is always news.

mod by_hand;

use anyhow::{Result, ensure};
use by_hand::ByHand;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use townsfolk::{Character, CharacterId, Event, Pack, Telling, Time, World};

use crate::measure::{bytes_of, in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] =
    &[("gossip-10k", || compare(10_000, 31)), ("gossip-1m", || compare(1_000_000, 3))];

/// A kind of event: its name, its importance, and how much love and hate it earns its actor.
/// They weigh the same, so that the oldest memory is the one to go and most tellings are news.
const KINDS: [(&str, u8, [i16; 2]); 3] =
    [("give", 30, [20, 0]), ("insult", 30, [0, 20]), ("steal", 30, [0, 20])];
const CAPACITY: usize = 16;
const WITNESSES: usize = 15;

fn pack() -> Result<Pack> {
    let mut text = format!(
        "pack.builds_on = []
        emotion.love.valence = 1
        emotion.hate.valence = -1
        archetype.villager = {{ memories = {CAPACITY}, opinions = {CAPACITY} }}\n"
    );
    for (name, importance, [love, hate]) in KINDS {
        let feel = if love > 0 { format!("love = {love}") } else { format!("hate = {hate}") };
        text += &format!("[event.{name}]\nimportance = {importance}\n");
        text += &format!("[[appraisal]]\non = '{name}'\nfeel = {{ {feel} }}\n");
    }
    Ok(Pack::parse(&text)?)
}

/// Gives everyone about one more thing to remember.
fn witness(world: &mut World, by_hand: &mut ByHand, random: &mut Pcg64Mcg) -> Result<()> {
    let count = by_hand.len();
    for _ in 0..count as usize / (WITNESSES + 1) {
        let (kind, actor) =
            (random.random_range(0..KINDS.len() as u8), random.random_range(0..count));
        let seen: [u32; WITNESSES] = std::array::from_fn(|_| random.random_range(0..count));
        let event = Event::new(KINDS[usize::from(kind)].0, CharacterId(actor.into()));
        world.report(event.seen_by(seen.map(|who| CharacterId(who.into()))))?;
        by_hand.witness(kind, actor, &seen);
    }
    world.advance_to(Time(world.now().0 + 1))?;
    Ok(())
}

fn compare(count: u32, rounds: usize) -> Result<Row> {
    let (mut world, mut by_hand) = (World::new(&pack()?, 0), ByHand::new(count));
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for who in 0..count {
        world.spawn(Character::new(CharacterId(who.into())).archetype("villager"))?;
    }
    for _ in 0..CAPACITY * 3 / 2 {
        witness(&mut world, &mut by_hand, &mut random)?;
    }
    let mut news = [0_u32; 2];
    let [ns, baseline_ns] = in_turns(rounds, || {
        witness(&mut world, &mut by_hand, &mut random)?;
        let pair = |_| {
            let teller = random.random_range(0..count);
            (teller, (teller + random.random_range(1..count)) % count)
        };
        let pairs: Vec<_> = (0..count).map(pair).collect();
        let ours = time(pairs.len(), || {
            for &(teller, listener) in &pairs {
                let telling =
                    world.tell(CharacterId(teller.into()), CharacterId(listener.into()))?;
                news[0] += u32::from(matches!(telling, Telling::News(_)));
            }
            Ok(())
        })?;
        let theirs = time(pairs.len(), || {
            news[1] += pairs.iter().filter(|pair| by_hand.tell(pair.0, pair.1)).count() as u32;
            Ok(())
        })?;
        Ok((ours, theirs))
    })?;
    // The two roll different dice, so they can agree only in how often a tale is news.
    let [ours, theirs] = news.map(|news| f64::from(news) / f64::from(count) / (rounds + 1) as f64);
    ensure!(
        ours > 0.5 && (ours - theirs).abs() < 0.1,
        "the work differs: {ours:.2} of our tellings were news, and {theirs:.2} of the baseline's"
    );
    let bytes_per_npc = Some(bytes_of(world) / f64::from(count));
    Ok(Row { ns, baseline: "hand-written arrays", baseline_ns, bytes_per_npc })
}

#[test]
fn townsfolk_and_the_baseline_pass_on_as_much_news() {
    compare(1_000, 5).unwrap();
}
