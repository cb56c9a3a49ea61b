//! The scoreboard's `town-10k` through the plug-in. Prints CPU nanoseconds per NPC-second, and the
//! state hash at the end. Its argument is the path of `town.toml`.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use townsfolk::{CharacterId, Event, Pack, PlaceId, Ticket};
use townsfolk_bevy::{Action, At, GameClock, Location, Mind, Minds, TownsfolkPlugin};

const NPCS: u64 = 10_240;
const TOWN: u64 = 64;
const ROOM: u64 = 8;
const SECONDS: u64 = 300;
const NOTABLE: [&str; 4] = ["steal", "snoop", "seize", "heal"];

/// Tickets, by the second in ten in which they end.
#[derive(Resource, Default)]
struct Ending([Vec<Ticket>; 10]);

fn happen(minds: &mut Minds, town: u64, n: u64, witnesses: u64) -> Result {
    let someone = |k: u64| CharacterId(town * TOWN + k % TOWN);
    let event =
        Event::new(NOTABLE[n as usize % 4], someone(n * 11)).target(someone(n * 11 + 1 + n % 62));
    minds.report(event.seen_by((0..witnesses).map(|k| someone(n + k * (TOWN / witnesses)))))?;
    Ok(())
}

fn host(
    mut minds: ResMut<Minds>,
    mut ending: ResMut<Ending>,
    mut actions: MessageReader<Action>,
) -> Result {
    for action in actions.read() {
        if let Action::Start { intent, .. } = action {
            ending.0[intent.who.0 as usize % 10].push(intent.ticket);
        }
    }
    let second = minds.now().0 / 1000 + 1;
    for town in (second % 60..NPCS / TOWN).step_by(60) {
        happen(&mut minds, town, second / 60, ROOM)?;
    }
    let due = &mut ending.0[second as usize % 10];
    minds.finish_all(due);
    due.clear();
    Ok(())
}

fn main() -> Result {
    let pack = Pack::load(std::env::args().nth(1).ok_or("usage: town TOWN_TOML")?)?;
    let mut app = App::new();
    app.add_plugins((TimePlugin, TownsfolkPlugin::new(pack, 1))).init_resource::<Ending>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
    let mut clock = app.world_mut().resource_mut::<GameClock>();
    clock.speed = 4.0;
    clock.skip(Duration::from_hours(8));
    app.update();
    app.add_systems(Update, host);

    let world = app.world_mut();
    for room in 0..NPCS / ROOM {
        world.spawn(
            Location::new(PlaceId(room)).kind("workshop").region((room * ROOM / TOWN) as u32),
        );
    }
    for id in 0..NPCS {
        let (who, room) = (CharacterId(id), PlaceId(id / ROOM));
        world.spawn((Mind::new(who).archetype("townsperson"), At(room)));
        world.resource_mut::<Minds>().set_facts(who, [("home", room), ("workplace", room)])?;
    }
    for round in 0..60 {
        for town in (0..NPCS / TOWN).filter(|_| round < 20) {
            happen(&mut app.world_mut().resource_mut(), town, round, TOWN)?;
        }
        app.update();
    }

    let start = cpu_time::ProcessTime::now();
    (0..SECONDS).for_each(|_| app.update());
    let ns = start.elapsed().as_nanos() as f64 / (NPCS * SECONDS) as f64;
    println!("{ns:.1} {:016x}", app.world().resource::<Minds>().state_hash());
    Ok(())
}
