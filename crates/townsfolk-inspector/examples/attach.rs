//! A game with no map and no sandbox, with the inspector attached.
//!
//! `cargo run -p townsfolk-inspector --no-default-features --example attach [SAVE]`
//!
//! Given a file name, it also saves there, for `townsfolk serve standard --load SAVE`.

use std::time::Duration;

use townsfolk::{Character, CharacterId, Event, Pack, Place, PlaceId, World};
use townsfolk_inspector::Inspector;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(&Pack::builtin("standard")?, 7);
    let [bakery, lane] = [1, 2].map(PlaceId);
    world.add_place(Place::new(bakery).name("the bakery"))?;
    world.add_place(Place::new(lane).name("the lane"))?;
    world.set_exit(bakery, lane, true)?;
    world.set_exit(lane, bakery, true)?;
    // A game's ids can be as large as it likes.
    let [thief, baker, widow] = [1, 2, 3].map(|n| CharacterId((1 << 60) + n));
    for (id, name, at) in
        [(thief, "Wick", lane), (baker, "Hester", bakery), (widow, "Agnes", bakery)]
    {
        world.spawn(Character::new(id).name(name).at(at))?;
    }

    let mut inspector = Inspector::listen("127.0.0.1:0")?;
    println!("{}", inspector.url());
    for frame in 0.. {
        match frame {
            5 => _ = world.report(Event::new("steal", thief).target(baker).seen_by([widow]))?,
            10 => {
                world.tell(widow, baker)?;
                if let Some(file) = std::env::args_os().nth(1) {
                    std::fs::write(file, world.save())?;
                }
            }
            _ => {}
        }
        world.advance_to(world.now() + Duration::from_secs(1))?;
        inspector.attend(&mut world);
        std::thread::sleep(Duration::from_millis(33));
    }
    Ok(())
}
