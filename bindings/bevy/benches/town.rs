//! The scoreboard's host for Bevy. scoreboard/src/bindings.rs says what it must do.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use townsfolk::{CharacterId, Event, Pack, PlaceId, Ticket};
use townsfolk_bevy::{Action, At, GameClock, Mind, Minds, Place, TownsfolkPlugin};

const TOWN: u64 = 64;
const ROOM: u64 = 8;
const TALK_SECONDS: u64 = 30;
const NOTABLE: [&str; 4] = ["steal", "snoop", "seize", "heal"];

/// Tickets, by the second in ten in which they end.
#[derive(Resource, Default)]
struct Ending([Vec<Ticket>; 10]);

#[derive(Resource)]
struct Towns(u64);

fn happen(minds: &mut Minds, town: u64, n: u64, witnesses: u64) -> Result {
    let someone = |k: u64| CharacterId(town * TOWN + k % TOWN);
    let event =
        Event::new(NOTABLE[n as usize % 4], someone(n * 11)).target(someone(n * 11 + 1 + n % 62));
    minds.report(event.seen_by((0..witnesses).map(|k| someone(n + k * (TOWN / witnesses)))))?;
    Ok(())
}

fn host(
    mut minds: ResMut<Minds>,
    towns: Res<Towns>,
    mut ending: ResMut<Ending>,
    mut actions: MessageReader<Action>,
) -> Result {
    for action in actions.read() {
        if let Action::Start { intent, .. } = action {
            ending.0[intent.who.0 as usize % 10].push(intent.ticket);
        }
    }
    let second = minds.now().0 / 1000 + 1;
    for town in (second % 60..towns.0).step_by(60) {
        happen(&mut minds, town, second / 60, ROOM)?;
    }
    let due = &mut ending.0[second as usize % 10];
    minds.finish_all(due);
    due.clear();
    Ok(())
}

fn main() -> Result {
    let argument = |n| std::env::args().nth(n).ok_or("usage: town PACK NPCS");
    let (pack, npcs): (_, u64) = (Pack::load(argument(1)?)?, argument(2)?.parse()?);
    let mut app = App::new();
    app.insert_resource(Towns(npcs / TOWN));
    app.add_plugins((TimePlugin, TownsfolkPlugin::new(pack, 1))).init_resource::<Ending>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
    let mut clock = app.world_mut().resource_mut::<GameClock>();
    clock.speed = 4.0;
    clock.skip(Duration::from_hours(8));
    app.update();
    app.add_systems(Update, host);

    let world = app.world_mut();
    for room in 0..npcs / ROOM {
        world.spawn(Place::new(PlaceId(room)).kind("workshop").region((room * ROOM / TOWN) as u32));
    }
    for id in 0..npcs {
        let (who, room) = (CharacterId(id), PlaceId(id / ROOM));
        world.spawn((Mind::new(who).archetype("townsperson"), At(room)));
        world.resource_mut::<Minds>().set_facts(who, [("home", room), ("workplace", room)])?;
        world.resource_mut::<Minds>().set_goal(who, "gossip", false)?;
    }
    for round in 0..20 {
        for town in 0..npcs / TOWN {
            happen(&mut app.world_mut().resource_mut(), town, round, TOWN)?;
        }
        app.update();
    }
    for turn in 0..TALK_SECONDS + 40 {
        for id in (0..npcs).filter(|id| id * 7 % TALK_SECONDS == turn) {
            app.world_mut().resource_mut::<Minds>().set_goal(CharacterId(id), "gossip", true)?;
        }
        app.update();
    }

    println!("ready");
    for line in std::io::stdin().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["play", start, end] => {
                (start.parse::<u64>()?..end.parse()?).for_each(|_| app.update());
                println!("done");
            }
            _ => println!("{:016x}", app.world().resource::<Minds>().state_hash()),
        }
    }
    Ok(())
}
