//! A theft, a witness, some gossip and a refused sale, in an app with no window.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use townsfolk::{CharacterId, Event, Pack, PlaceId};
use townsfolk_bevy::{At, Mind, Minds, Place, Say, TownsfolkPlugin};

const BAKERY: PlaceId = PlaceId(1);
const THIEF: CharacterId = CharacterId(1);
const BAKER: CharacterId = CharacterId(2);
const WIDOW: CharacterId = CharacterId(3);

fn set_scene(mut commands: Commands) {
    commands.spawn((Name::new("the bakery"), Place::new(BAKERY)));
    commands.spawn((Name::new("Wick"), Mind::new(THIEF), At(BAKERY)));
    commands.spawn((Name::new("Hester"), Mind::new(BAKER).goal("keep_shop"), At(BAKERY)));
    commands.spawn((Name::new("Agnes"), Mind::new(WIDOW), At(BAKERY)));
}

fn show_regard(minds: &Minds) -> Result {
    let verdict =
        if minds.regard(BAKER, THIEF)? < 0.0 { "thinks ill of" } else { "has nothing against" };
    println!("Hester {verdict} Wick.");
    Ok(())
}

fn story(mut frame: Local<u32>, mut minds: ResMut<Minds>) -> Result {
    *frame += 1;
    match *frame {
        // Wick steals from Hester, and only Agnes sees it.
        1 => _ = minds.report(Event::new("steal", THIEF).target(BAKER).seen_by([WIDOW]))?,
        3 => {
            show_regard(&minds)?;
            minds.tell(WIDOW, BAKER)?;
            show_regard(&minds)?;
            minds.speak(Event::new("ask_to_buy", THIEF).target(BAKER))?;
        }
        10 => println!("{}", minds.opinion(BAKER, THIEF)?),
        _ => {}
    }
    Ok(())
}

fn show_speech(mut speech: MessageReader<Say>, minds: Res<Minds>) {
    for said in speech.read() {
        println!("\"{}\"", minds.render(&said.line));
    }
}

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((TimePlugin, TownsfolkPlugin::new(Pack::builtin("standard")?, 7)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)))
        .add_systems(Startup, set_scene)
        .add_systems(Update, (story, show_speech).chain());
    (0..10).for_each(|_| app.update());
    Ok(())
}
