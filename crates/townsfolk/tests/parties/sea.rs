//! The host.

use townsfolk::{Character, CharacterId, Outcome, Output, Pack, Place, PlaceId, Text, Time, World};

pub const SEA: PlaceId = PlaceId(1);

pub fn ship(n: u64) -> CharacterId {
    CharacterId(n)
}

/// The fleet pack, with some more of a pack on top.
pub fn fleet_with(more: &str) -> Pack {
    Pack::parse(&format!("[pack]\nbuilds_on = [\"fleet\"]\n{more}")).unwrap()
}

#[derive(Clone)]
pub struct Sea {
    pub world: World,
    pub said: Vec<String>,
}

impl Sea {
    /// Red ships are numbered from 1 and form a party; blue ones from 101. Each is given as its
    /// hull, guns and carpenters.
    pub fn new(red: &[[i32; 3]], blue: &[[i32; 3]]) -> Self {
        Self::under(&fleet_with(""), red, blue)
    }

    pub fn under(pack: &Pack, red: &[[i32; 3]], blue: &[[i32; 3]]) -> Self {
        let mut world = World::new(pack, 7);
        world.add_place(Place::new(SEA)).unwrap();
        for (navy, first, ships) in [("red", 1, red), ("blue", 101, blue)] {
            for (n, numbers) in (first..).zip(ships) {
                let name = format!("Ship {n}");
                world.spawn(Character::new(ship(n)).archetype("ship").name(&name).at(SEA)).unwrap();
                world.set_fact(ship(n), "navy", navy).unwrap();
                for (fact, value) in ["hull", "guns", "carpenters"].into_iter().zip(numbers) {
                    world.set_fact(ship(n), fact, *value).unwrap();
                }
            }
        }
        world.form_party((1..=red.len() as u64).map(ship)).unwrap();
        Self { world, said: Vec::new() }
    }

    pub fn step(&mut self) -> Vec<Output> {
        let outputs = self.world.advance_to(Time(self.world.now().0 + 1000)).unwrap();
        for output in &outputs {
            if let Output::Say(line) = output {
                self.said.push(Text::new(self.world.pack()).render(&self.world, line));
            }
        }
        outputs
    }

    /// Gives a ship a turn, and says what it chose, as in `fire 101`. Nothing comes of it.
    pub fn choice(&mut self, n: u64) -> String {
        self.world.set_fact(ship(n), "loaded", true).unwrap();
        self.world.call_for_orders(ship(n)).unwrap();
        let started = self.step().into_iter().find_map(|output| match output {
            Output::Start(intent) => Some(intent),
            _ => None,
        });
        let intent = started.expect("a loaded ship does something");
        self.world.finish(intent.ticket, Outcome::Done).unwrap();
        self.world.set_fact(ship(n), "loaded", false).unwrap();
        let target = intent.argument(0).character().map(|target| format!(" {}", target.0));
        format!("{}{}", intent.verb(), target.unwrap_or_default())
    }

    pub fn roles(&self) -> Vec<String> {
        let members = self.world.party(ship(1)).unwrap();
        members.iter().map(|member| member.role.as_deref().unwrap_or("-").to_owned()).collect()
    }

    pub fn trust(&self, n: u64) -> f32 {
        self.world.party(ship(n)).unwrap().iter().find(|m| m.who == ship(n)).unwrap().trust
    }
}
