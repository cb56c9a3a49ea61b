//! A game with its own world embeds the engine: a theft, a witness, gossip, and a refused sale.

use townsfolk::{Character, CharacterId, Event, Output, Pack, Place, PlaceId, Text, Time, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    play()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn play() -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let pack = Pack::builtin("standard")?;
    let (mut world, text) = (World::new(&pack, 7), Text::new(&pack));

    // The ids are the game's own. A character with no goals is a player.
    let ([player, baker, widow], [lane, shop]) = ([1, 2, 3].map(CharacterId), [1, 2].map(PlaceId));
    world.add_place(Place::new(lane))?;
    world.add_place(Place::new(shop))?;
    world.spawn(Character::new(player).name("Robin").at(lane))?;
    world.spawn(Character::new(widow).name("Agnes").goal("gossip").at(lane))?;
    world.spawn(Character::new(baker).name("Hester").goal("keep_shop").at(shop))?;

    let mut heard = Vec::new();
    for second in 1..=6 {
        match second {
            1 => drop(world.report(Event::new("steal", player).target(baker).seen_by([widow]))?),
            2 => world.set_place(widow, shop)?,
            4 => world.set_place(player, shop)?,
            5 => world.speak(Event::new("ask_to_buy", player).target(baker))?,
            _ => {}
        }
        for output in world.advance_to(Time::seconds(second))? {
            // A game that lets NPCs move and act handles `Start` and `Cancel` here too.
            if let Output::Say(line) = output {
                heard.push(format!(
                    "{}: {}",
                    world.name_of(line.speaker),
                    text.render(&world, &line)
                ));
            }
        }
    }
    heard.push(format!("Hester on {}", world.opinion(baker, player)?));
    Ok(heard)
}

#[test]
fn the_baker_refuses_the_thief_and_says_why() {
    let heard = play().unwrap();
    assert!(
        heard[0].starts_with("Agnes:") && heard[0].contains("Robin stole from you"),
        "{heard:?}"
    );
    assert!(heard[2].starts_with("Hester:") && heard[2].contains("You stole from me"), "{heard:?}");
    assert!(heard[3].contains("heard from Agnes"), "{heard:?}");
}
