//! Random plans under a random host. [`Host`] itself checks, at every step, that each start ends
//! once and that a cancel comes before the next start.

mod plan;

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use townsfolk::{
    Character, CharacterId, Event, Order, Outcome, Output, Safeguards, Subject, Ticket, World,
};

use crate::host::{GATE, Host, SQUARE};

const PEOPLE: u64 = 7;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TOWNSFOLK_SEEDS").map_or(200, |seeds| seeds.parse().unwrap())
}

/// A world and the dice of its host. Clones of one make the same calls.
#[derive(Clone)]
struct Game {
    host: Host,
    random: Pcg32,
    issued: Vec<Ticket>,
}

impl Game {
    fn new(seed: u64) -> (Self, String) {
        let mut random = Pcg32::seed_from_u64(seed);
        let text = plan::pack(&mut random);
        let mut host = Host::new(&text);
        let pack = host.world.pack().clone();
        for id in 4..=PEOPLE {
            let goals = pack.program().goals.names().filter(|_| random.random_ratio(3, 4));
            host.world.spawn(goals.fold(Character::new(CharacterId(id)), Character::goal)).unwrap();
        }
        (Self { host, random, issued: Vec::new() }, text)
    }

    fn answer(&mut self) {
        let recent = &self.issued[self.issued.len().saturating_sub(8)..];
        let Some(&ticket) = recent.choose(&mut self.random) else { return };
        let Host { world, open } = &mut self.host;
        let outcome = match self.random.random_range(0..8) {
            0 => Outcome::Failed("no"),
            1 | 2 => Outcome::Answer(GATE.into()),
            _ => Outcome::Done,
        };
        let who = world.actor_of(ticket).unwrap();
        if world.finish(ticket, outcome) == Ok(true) {
            assert_eq!(open.remove(&who), Some(ticket), "it had ended already");
        }
    }

    /// Some of these calls are wrong, such as an order to the dead. They must do no harm.
    fn meddle(&mut self) -> townsfolk::Result {
        let (world, random) = (&mut self.host.world, &mut self.random);
        let [who, other] = [0, 1].map(|_| CharacterId(random.random_range(1..=PEOPLE)));
        let (place, n) = (*[SQUARE, GATE].choose(random).unwrap(), random.random_range(0..4));
        match random.random_range(0..100) {
            0..5 => world.set_facts(who, [("own", n), ("seen", 3 - n)]),
            5..25 => world.set_fact(who, *["own", "seen", "famed"].choose(random).unwrap(), n),
            25..33 => world.set_fact(who, "flag", n < 2),
            33..38 => world.set_fact(who, "foe", other),
            38..42 => world.set_fact(place, "lit", n < 2),
            42..46 => world.set_fact(Subject::World, "rain", n < 2),
            46..60 => world.set_place(who, (n > 0).then_some(place)),
            60..76 => {
                let kind = *["attack", "bell"].choose(random).unwrap();
                world.report(Event::new(kind, who).target(other)).map(drop)
            }
            76..78 => world.order(who, Order::new("go_to").with(place).priority(n as i16)),
            78 => world.cancel_orders(who),
            79 => world.take_over(who),
            80..84 => world.hand_back(who),
            84 => world.unload(who),
            85..89 => world.reload(who),
            89 => world.kill(who),
            90..95 => world.revive(who),
            95 => world.set_goal(who, "goal_0", n < 2),
            96 => world.set_exit(place, GATE, n < 2),
            97 => world
                .set_safeguards(who, Safeguards { never_a_target: n < 2, ..Default::default() }),
            _ => world.tell(who, other).map(drop),
        }
    }

    fn step(&mut self, before: impl FnOnce(&mut World)) -> Vec<Output> {
        // Quiet spells matter most: that is when a missed wake-up shows.
        for _ in 0..self.random.random_range(-2..3) {
            self.meddle().ok();
            self.answer();
        }
        before(&mut self.host.world);
        let lapse =
            *[0, 1, 100, 100, 700, 700, 3_000, 20_000, 2_000_000].choose(&mut self.random).unwrap();
        let outputs = self.host.advance(lapse);
        self.issued.extend(outputs.iter().filter_map(|output| match output {
            Output::Start(intent) => Some(intent.ticket),
            _ => None,
        }));
        outputs
    }
}

/// Plays each seed twice, once with `extra` before every step, and expects the same outputs.
fn makes_no_difference(seeds: impl Iterator<Item = u64>, steps: usize, extra: fn(&mut World)) {
    let (mut starts, mut games) = (0, 0);
    for seed in seeds {
        let (mut plain, text) = Game::new(seed);
        let mut other = plain.clone();
        for step in 0..steps {
            assert_eq!(plain.step(|_| {}), other.step(extra), "seed {seed}, step {step}:\n{text}");
        }
        (starts, games) = (starts + plain.issued.len(), games + 1);
    }
    assert!(starts > games * steps / 8, "only {starts} actions started");
}

#[test]
fn the_sleeping_scheduler_agrees_with_waking_everyone() {
    makes_no_difference(seeds(), 400, World::wake_everyone);
}

#[test]
fn a_budget_that_is_never_reached_changes_nothing() {
    makes_no_difference(seeds().step_by(4), 200, |world| world.set_budget(Some(1000)));
}

#[test]
fn looking_and_keeping_history_change_nothing() {
    makes_no_difference(seeds().step_by(4), 100, |world| {
        world.keep_history(4);
        for who in world.characters() {
            assert!(!world.why(who).unwrap().to_string().is_empty());
        }
    });
}

#[test]
fn nothing_happens_before_next_due() {
    for seed in seeds().step_by(2) {
        let (mut game, text) = Game::new(seed);
        for step in 0..200 {
            game.step(|_| {});
            let now = game.host.world.now().0;
            let quiet = game.host.world.next_due().map_or(1 << 30, |due| due.0 - 1 - now);
            if quiet > 0 {
                game.host.world.wake_everyone();
                assert_eq!(game.host.advance(quiet), [], "seed {seed}, step {step}:\n{text}");
            }
        }
    }
}

#[test]
fn d3_every_start_ends_exactly_once_whatever_the_attention_and_budget() {
    for seed in seeds() {
        let (mut game, _) = Game::new(seed);
        game.host.world.set_budget([None, Some(1), Some(3)][seed as usize % 3]);
        game.host.world.set_attention(CharacterId(4), Duration::from_secs(5)).unwrap();
        (0..300).for_each(|_| drop(game.step(|_| {})));
        (1..=PEOPLE).for_each(|who| game.host.world.remove(CharacterId(who)).unwrap());
        game.host.advance(0);
        assert!(game.host.open.is_empty(), "seed {seed}");
        let mut issued = game.issued.clone();
        issued.sort();
        issued.dedup();
        assert_eq!(issued.len(), game.issued.len(), "seed {seed}: a ticket was issued twice");
    }
}
