//! Agents with eight prioritised actions, beside the same agents in bonsai-bt.
//!
//! The first seven actions are each guarded by a sense being below 40, and the last is the
//! default. Senses are random bytes, redrawn every eight ticks. A pre-empted action restarts. The
//! operation is one agent for one tick, and every start is compared between the two.

use std::fmt::Write;

use anyhow::{Result, ensure};
use bonsai_bt::{Action, ActionArgs, BT, Failure, RUNNING, Select};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use townsfolk::{Character, CharacterId, Fact, Output, Pack, Ticket, Time, World};

use crate::measure::{bytes_of, in_turns, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] =
    &[("decide-1k", || compare(1_000, 1_024, 15)), ("decide-100k", || compare(100_000, 32, 9))];

/// How many ticks each action lasts.
const TICKS: [u8; 8] = [1, 3, 1, 5, 2, 1, 4, 8];
const SENSES: usize = 7;
const THRESHOLD: u8 = 40;
const REDRAW: usize = 8;
const BATCH: usize = 1024;
const TICK_MILLISECONDS: u64 = 100;

/// The agents whose senses change in a tick, with their new senses.
fn redrawn(
    random: &mut Pcg64Mcg,
    agents: usize,
    tick: usize,
) -> impl Iterator<Item = (usize, [u8; 8])> {
    (tick % REDRAW..agents).step_by(REDRAW).map(|agent| (agent, random.next_u64().to_le_bytes()))
}

fn pack() -> Result<Pack> {
    let mut text = String::from("[pack]\nbuilds_on = []\n");
    for n in 0..TICKS.len() {
        writeln!(text, "[verb.action_{n}]\n[[goal.live.strategy]]\ndo = 'action_{n}()'")?;
        writeln!(text, "priority = {}\ninterrupted = 'restart'", TICKS.len() - n)?;
        if n < SENSES {
            writeln!(text, "when = 'sense_{n} < {THRESHOLD}'\n[fact.sense_{n}]\ndefault = 255")?;
        }
    }
    Ok(Pack::parse(&text)?)
}

/// A game that uses townsfolk.
struct Ours {
    world: World,
    senses: Vec<Fact>,
    random: Pcg64Mcg,
    tick: usize,
    /// Each agent's action, and the tick at which it ends, wrapping.
    tickets: Vec<Ticket>,
    ends: Vec<u8>,
    outputs: Vec<Output>,
}

impl Ours {
    fn new(agents: usize) -> Result<Self> {
        let pack = pack()?;
        let mut world = World::new(&pack, 0);
        for agent in 0..agents {
            world.spawn(Character::new(CharacterId(agent as u64)).goal("live"))?;
        }
        let senses = (0..SENSES).map(|n| pack.fact(&format!("sense_{n}")));
        let (senses, random) = (senses.collect::<Result<_, _>>()?, Pcg64Mcg::seed_from_u64(1));
        let (tickets, ends) = (vec![Ticket(0); agents], vec![u8::MAX; agents]);
        Ok(Self { world, senses, random, tick: 0, tickets, ends, outputs: Vec::new() })
    }

    /// Notes the action that each agent starts, counting from 1.
    fn tick(&mut self, started: &mut [u8]) -> Result<()> {
        let Self { world, tick, tickets, ends, outputs, .. } = self;
        for (agent, senses) in redrawn(&mut self.random, started.len(), *tick) {
            world.set_facts(CharacterId(agent as u64), self.senses.iter().copied().zip(senses))?;
        }
        let mut done = [Ticket(0); BATCH];
        for (ends, tickets) in ends.chunks(BATCH).zip(tickets.chunks(BATCH)) {
            let mut count = 0;
            for (&end, &ticket) in ends.iter().zip(tickets) {
                done[count % BATCH] = ticket;
                count += usize::from(end == *tick as u8);
            }
            world.finish_all(&done[..count]);
        }
        world.advance_into(Time(*tick as u64 * TICK_MILLISECONDS), outputs)?;
        for output in &*outputs {
            if let Output::Start(intent) = output {
                let (agent, action) = (intent.who.0 as usize, intent.verb_index());
                (tickets[agent], started[agent]) = (intent.ticket, action as u8 + 1);
                ends[agent] = (*tick as u8).wrapping_add(TICKS[action]);
            }
        }
        *tick += 1;
        Ok(())
    }
}

struct Blackboard {
    senses: [u8; 8],
    action: u8,
    ticks_left: u8,
}

/// bonsai-bt at its fastest: one memoryless selector, with each guard folded into its leaf. Leaves
/// never report success, which spares rebuilding the tree.
struct Bonsai {
    trees: Vec<BT<u8, Blackboard>>,
    random: Pcg64Mcg,
    tick: usize,
}

impl Bonsai {
    fn new(agents: usize) -> Self {
        let tree = |_| {
            let selector = Select((0..TICKS.len() as u8).map(Action).collect()).memory(false);
            BT::new(selector, Blackboard { senses: [u8::MAX; 8], action: 0, ticks_left: 0 })
        };
        Self { trees: (0..agents).map(tree).collect(), random: Pcg64Mcg::seed_from_u64(1), tick: 0 }
    }

    fn tick(&mut self, started: &mut [u8]) -> Result<()> {
        for (agent, senses) in redrawn(&mut self.random, started.len(), self.tick) {
            self.trees[agent].blackboard_mut().senses = senses;
        }
        let event = bonsai_bt::Event::from(bonsai_bt::UpdateArgs { dt: 1.0 });
        for (tree, started) in self.trees.iter_mut().zip(started) {
            tree.tick(&event, &mut |leaf: ActionArgs<_, u8>, board: &mut Blackboard| {
                let (action, n) = (*leaf.action, usize::from(*leaf.action));
                if n < SENSES && board.senses[n] >= THRESHOLD {
                    return (Failure, leaf.dt);
                }
                if board.action != action || board.ticks_left == 0 {
                    (board.action, board.ticks_left, *started) = (action, TICKS[n], action + 1);
                }
                board.ticks_left -= 1;
                RUNNING
            });
        }
        self.tick += 1;
        Ok(())
    }
}

fn compare(agents: usize, ticks: usize, rounds: usize) -> Result<Row> {
    let (mut ours, mut bonsai) = (Ours::new(agents)?, Bonsai::new(agents));
    let [mut our_starts, mut their_starts] = [0, 1].map(|_| vec![0; agents * ticks]);
    let [ns, baseline_ns] = in_turns(rounds, || {
        our_starts.fill(0);
        their_starts.fill(0);
        let times = (
            time(agents * ticks, || our_starts.chunks_mut(agents).try_for_each(|s| ours.tick(s)))?,
            time(agents * ticks, || {
                their_starts.chunks_mut(agents).try_for_each(|s| bonsai.tick(s))
            })?,
        );
        ensure!(our_starts == their_starts, "the two action histories differ");
        ensure!((1..=8).all(|action| our_starts.contains(&action)), "an action never started");
        if ours.tick == ticks {
            // Gives back the room that the first tick took, when everyone started at once.
            ours.outputs = Vec::new();
        }
        Ok(times)
    })?;
    // The compiled pack is shared by any number of agents and worlds.
    let _pack = ours.world.pack().clone();
    let bytes_per_npc = Some(bytes_of(ours) / agents as f64);
    Ok(Row { ns, baseline: "bonsai-bt", baseline_ns, bytes_per_npc })
}

#[test]
fn townsfolk_and_bonsai_start_the_same_actions_at_the_same_ticks() {
    compare(101, 200, 1).unwrap();
}
