//! Published results on rumours come out of the engine, from a pack and a host alone.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use townsfolk::{Character, CharacterId, Event, EventId, Pack, Telling, Time, World};

fn pack(stale_after: u8) -> Pack {
    Pack::parse(&format!("[pack]\nbuilds_on = []\n[event.rumour]\nimportance = 50\n[gossip]\nstale_after = {stale_after}")).unwrap()
}

fn town(pack: &Pack, people: u64, first: u64) -> (World, EventId) {
    let mut world = World::new(pack, 1);
    (0..people).for_each(|id| world.spawn(Character::new(CharacterId(id))).unwrap());
    let rumour = world.report(Event::new("rumour", CharacterId(first)).unseen()).unwrap();
    world.advance_to(Time(1)).unwrap();
    (world, rumour)
}

fn partner(luck: &mut Pcg32, people: u64, teller: u64) -> u64 {
    (teller + luck.random_range(1..people)) % people
}

/// The share who never hear, with one contact at a time until nobody has anything to tell.
fn never_hear(stale_after: u8) -> f64 {
    const PEOPLE: u64 = 4000;
    let (pack, mut luck) = (pack(stale_after), Pcg32::seed_from_u64(5));
    let share = |_| {
        let ((mut world, rumour), mut tellers) = (town(&pack, PEOPLE, 0), vec![0]);
        while !tellers.is_empty() {
            let at = luck.random_range(0..tellers.len());
            let listener = partner(&mut luck, PEOPLE, tellers[at]);
            match world.tell(CharacterId(tellers[at]), CharacterId(listener)).unwrap() {
                Telling::News(_) => tellers.push(listener),
                Telling::Nothing if spent(&mut world, tellers[at], listener, rumour) => {
                    _ = tellers.swap_remove(at)
                }
                _ => {}
            }
        }
        (0..PEOPLE).filter(|&id| !world.knows(CharacterId(id), rumour).unwrap()).count() as f64
            / PEOPLE as f64
    };
    (0..12).map(share).sum::<f64>() / 12.0
}

/// Nobody tells a tale back to its teller, so silence toward that one person is not retirement.
fn spent(world: &mut World, teller: u64, listener: u64, rumour: EventId) -> bool {
    world.tellers(CharacterId(teller), rumour).unwrap().first() != Some(&CharacterId(listener))
}

#[test]
fn a_fifth_never_hear_when_tellers_stop_at_the_first_who_knows() {
    let share = never_hear(1);
    assert!((share - 0.203).abs() < 0.008, "{share}");
}

#[test]
fn six_in_a_hundred_never_hear_when_tellers_stop_at_the_second() {
    let share = never_hear(2);
    assert!((share - 0.0595).abs() < 0.005, "{share}");
}

#[test]
fn pushing_takes_log2_n_plus_ln_n_rounds() {
    let (pack, mut luck) = (pack(0), Pcg32::seed_from_u64(5));
    // A run's standard deviation is about 1.3 rounds; each margin is some three standard errors.
    for (people, runs, expected, margin) in
        [(100, 200, 12.3, 0.3), (1000, 60, 18.0, 0.55), (10_000, 16, 23.6, 1.0)]
    {
        let mut rounds = 0;
        for _ in 0..runs {
            let (mut world, mut knowers) = (town(&pack, people, 0).0, vec![0]);
            while (knowers.len() as u64) < people {
                rounds += 1;
                for n in 0..knowers.len() {
                    let listener = partner(&mut luck, people, knowers[n]);
                    let telling =
                        world.tell(CharacterId(knowers[n]), CharacterId(listener)).unwrap();
                    knowers.extend(matches!(telling, Telling::News(_)).then_some(listener));
                }
            }
        }
        let mean = f64::from(rounds) / f64::from(runs);
        assert!((mean - expected).abs() < margin, "{people} people: {mean} rounds");
    }
}

#[test]
#[ignore = "reads TOWNSFOLK_CORPUS"]
fn news_crosses_real_networks_in_the_published_rounds() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("TOWNSFOLK_CORPUS").unwrap()).join("networks");
    for (file, first, expected) in [
        ("karate-club", "0", [16, 9, 8]),
        ("les-miserables", "Valjean", [36, 38, 2]),
        ("florentine-families", "Medici", [6, 5, 3]),
    ] {
        let text = std::fs::read_to_string(folder.join(format!("{file}.csv"))).unwrap();
        let pairs: Vec<Vec<_>> =
            text.lines().skip(1).map(|line| line.split(',').take(2).collect()).collect();
        let names: Vec<_> = pairs
            .iter()
            .flatten()
            .copied()
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect();
        let id = |name: &str| CharacterId(names.binary_search(&name).unwrap() as u64);
        let (mut world, rumour) = town(&pack(0), names.len() as u64, id(first).0);
        let reached = [0; 3].map(|_| {
            let links = pairs
                .iter()
                .flat_map(|pair| [(id(pair[0]), id(pair[1])), (id(pair[1]), id(pair[0]))]);
            let links: Vec<_> =
                links.filter(|(teller, _)| world.knows(*teller, rumour).unwrap()).collect();
            links
                .into_iter()
                .filter(|&(teller, listener)| {
                    matches!(world.tell(teller, listener), Ok(Telling::News(_)))
                })
                .count()
        });
        assert_eq!(reached, expected, "{file}");
    }
}
