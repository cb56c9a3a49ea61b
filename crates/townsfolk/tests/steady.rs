//! A step of a world that has settled asks for no memory, and a burst leaves none behind.
//!
//! The allocator counts for the whole program, so this file holds one test.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use townsfolk::{Character, CharacterId, Event, Output, Pack, Place, PlaceId, Ticket, Time, World};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const PEOPLE: u64 = 640;

struct Town {
    world: World,
    second: u64,
    outputs: Vec<Output>,
    /// Each person's action.
    tickets: Vec<Ticket>,
    lines: usize,
}

impl Town {
    fn new() -> Self {
        let pack = Pack::parse("goal.gossip.every = '30s'\n[place.workshop]").unwrap();
        let (mut world, second) = (World::new(&pack, 7), 8 * 3600);
        world.advance_to(Time::seconds(second)).unwrap();
        for who in 0..PEOPLE {
            let room = PlaceId(who / 8);
            if who % 8 == 0 {
                world.add_place(Place::new(room).kind("workshop")).unwrap();
            }
            world
                .spawn(Character::new(CharacterId(who)).archetype("townsperson").at(room))
                .unwrap();
            world.set_facts(CharacterId(who), [("home", room), ("workplace", room)]).unwrap();
        }
        let tickets = vec![Ticket(0); PEOPLE as usize];
        Self { world, second, outputs: Vec::new(), tickets, lines: 0 }
    }

    /// Each second a tenth of them finish their work, and one is seen to heal another.
    fn run(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.second += 1;
            let tenth = self.tickets.len() / 10;
            self.world.finish_all(&self.tickets[self.second as usize % 10 * tenth..][..tenth]);
            let someone = |n: u64| CharacterId((self.second * 37 + n * 83) % PEOPLE);
            let deed = Event::new("heal", someone(0)).target(someone(1));
            self.world.report(deed.seen_by([2, 3, 4, 5].map(someone))).unwrap();
            self.world.advance_into(Time::seconds(self.second), &mut self.outputs).unwrap();
            for output in &self.outputs {
                match output {
                    Output::Start(intent) => self.tickets[intent.who.0 as usize] = intent.ticket,
                    Output::Say(_) => self.lines += 1,
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn a_settled_town_talks_and_works_without_allocating_in_under_a_kibibyte_and_a_half_each() {
    let mut town = Town::new();
    let pack = town.world.pack().clone();
    town.run(1500);
    let (lines, mut allocating_steps) = (town.lines, 0);
    for _ in 0..300 {
        let region = Region::new(HEAP);
        town.run(1);
        let change = region.change();
        allocating_steps += usize::from(change.allocations + change.reallocations > 0);
    }
    assert!(town.lines - lines > 3000, "only {} lines were said", town.lines - lines);
    // A step that is busier than any lately still has to make room.
    assert!(allocating_steps <= 15, "{allocating_steps} of 300 steps allocated");

    let region = Region::new(HEAP);
    drop(town);
    let each = region.change().bytes_deallocated as u64 / PEOPLE;
    assert!(each < 1536, "{each} bytes each");
    drop(pack);
}
