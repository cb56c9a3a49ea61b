//! A save that is not as it was written is refused with the cause, or else is safe to run.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use townsfolk::{Output, Pack, Recording, Reply, SaveError, Text, World};

use crate::unruly::{Unruly, VILLAGE};

const HEADER: usize = 28;

fn refusal(bytes: &[u8]) -> SaveError {
    World::load(&VILLAGE, bytes).map(drop).unwrap_err()
}

/// Puts the length and checksum right.
fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    let (length, checksum) = (bytes.len() - HEADER, xxhash_rust::xxh3::xxh3_64(&bytes[HEADER..]));
    bytes[12..20].copy_from_slice(&(length as u64).to_le_bytes());
    bytes[20..HEADER].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// Changes a few numbers, to near ones or to the ends of their ranges, and hides that it has.
fn forge(genuine: &[u8], luck: &mut Pcg32) -> Vec<u8> {
    let mut bytes = genuine.to_vec();
    for _ in 0..luck.random_range(1..3) {
        let at = luck.random_range(HEADER..bytes.len());
        match luck.random_range(0..8) {
            0 | 1 => bytes[at] = luck.random_range(0..16),
            2 | 3 => bytes[at] = bytes[at].wrapping_add(1),
            4 => bytes[at] = luck.random(),
            5 => drop(bytes.splice(at..=at, [0xff, 0xff, 0x03])),
            6 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ => drop(bytes.splice(at..=at, [0xff; 9].into_iter().chain([0x01]))),
        }
    }
    reseal(bytes)
}

#[test]
fn a_save_that_is_cut_anywhere_says_so() {
    let save = Unruly::new(1).run(200).world.save();
    for length in 1..save.len() {
        assert!(matches!(refusal(&save[..length]), SaveError::Cut { .. }), "at {length}");
    }
}

#[test]
fn any_flipped_bit_is_noticed() {
    let save = Unruly::new(2).run(200).world.save();
    for at in 0..save.len() {
        let mut flipped = save.clone();
        flipped[at] ^= 1 << (at % 8);
        let refusal = refusal(&flipped);
        assert!(at < HEADER || refusal.to_string().contains("checksum"), "at {at}: {refusal}");
    }
}

#[test]
fn each_other_refusal_gives_its_cause() {
    let save = Unruly::new(3).world.save();
    let with = |at: usize, byte| {
        let mut changed = save.clone();
        changed[at] = byte;
        refusal(&changed)
    };
    assert_eq!(with(8, 2), SaveError::Newer(2));
    assert_eq!(with(18, 1), SaveError::TooLarge);
    assert_eq!(refusal(b""), SaveError::NotOurs("save"));
    assert_eq!(refusal(b"[pack]\n"), SaveError::NotOurs("save"));
    assert_eq!(refusal(&VILLAGE.to_bytes()).to_string(), "this is a pack bundle, not a save");
    for longer in [[&save[..], b"\n"].concat(), reseal([&save[..], b"\n"].concat())] {
        assert!(refusal(&longer).to_string().contains("after its end"));
    }
}

#[test]
fn a_list_that_claims_to_be_endless_is_refused_before_room_is_made_for_it() {
    let mut bytes = Unruly::new(3).world.save()[..HEADER].to_vec();
    // No attachment, seed 0, time 0, and then 2^56 names.
    bytes.extend([0, 0, 0].into_iter().chain([0x80; 8]).chain([1]));
    assert!(matches!(refusal(&reseal(bytes)), SaveError::Damaged(_)));
}

#[test]
fn a_forged_save_is_refused_or_runs_safely() {
    let (text, mut loaded) = (Text::new(&VILLAGE), 0);
    let seeds = std::env::var("TOWNSFOLK_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let (save, luck) =
            (Unruly::new(seed).run(700).world.save(), &mut Pcg32::seed_from_u64(seed));
        for round in 0..500 {
            let Ok(forged) = World::load(&VILLAGE, &forge(&save, luck)) else { continue };
            loaded += 1;
            // Its tickets may be anything, so the host's own bookkeeping is left out.
            let mut host = Unruly::of(forged.world, round);
            for _ in 0..40 {
                let input = host.whim();
                let Ok(Reply::Outputs(outputs)) = host.world.apply(&input) else { continue };
                for output in outputs {
                    match output {
                        Output::Start(intent) => drop(host.open.insert(intent.who, intent)),
                        Output::Say(line) => drop(text.render(&host.world, &line)),
                        Output::Quest(quest) => drop(text.steps(&host.world, &quest)),
                        Output::Cancel(_) => {}
                    }
                }
            }
            let world = host.world;
            for who in world.characters().skip(round as usize % 12).take(1) {
                drop((
                    world.why(who).map(|why| why.to_string()),
                    world.opinions(who).map(Iterator::count),
                ));
            }
            assert!(!world.save().is_empty());
        }
    }
    assert!(loaded > seeds * 50, "only {loaded} forgeries got as far as running");
}

#[test]
fn a_forged_recording_or_bundle_is_refused_or_runs_safely() {
    let pack = Pack::parse("pack.builds_on = []\nverb.work = {}\ngoal.work.do = 'work()'").unwrap();
    let mut world = World::new(&pack, 1);
    world.record(true);
    world.spawn(townsfolk::Character::new(townsfolk::CharacterId(1)).goal("work")).unwrap();
    (1..40).for_each(|hour| drop(world.advance_to(townsfolk::Time::hours(hour))));
    let (recording, luck, mut opened) =
        (world.recording().unwrap(), &mut Pcg32::seed_from_u64(1), [0; 2]);
    for _ in 0..3_000 {
        if let Ok(forged) = Recording::from_bytes(&forge(&recording, luck)) {
            assert_eq!(forged.replay(usize::MAX).check_invariants(), Ok(()));
            opened[0] += 1;
        }
        opened[1] += usize::from(Pack::from_bytes(&forge(&pack.to_bytes(), luck)).is_ok());
    }
    assert!(opened.iter().all(|&count| count > 10), "{opened:?}");
}
