//! Any body, under a header that vouches for it, is refused as a save or gives a world that runs.
//!
//! An input is a list of edits to the body of the fixture, so the empty input is a good save
//! and no corpus is needed to get deep into one.

#![no_main]

use std::sync::LazyLock;

use townsfolk::{Output, Pack, Text, Time, World};

const FIXTURE: &[u8] =
    include_bytes!("../../crates/townsfolk/tests/lasting/fixtures/format-1.save");
const HEADER: usize = 28;

static GENUINE: LazyLock<(Pack, Vec<u8>)> = LazyLock::new(|| {
    let pack = Pack::from_bytes(&World::attachment_of(FIXTURE).unwrap()).unwrap();
    let save = World::load(&pack, FIXTURE).unwrap().world.save();
    (pack, save)
});

thread_local!(static TEXT: Text = Text::new(&GENUINE.0));

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let (pack, mut bytes) = (&GENUINE.0, GENUINE.1.clone());
    // Each edit is a position and a mask. The highest masks lengthen a number instead.
    for edit in edits.chunks_exact(3) {
        let at =
            HEADER + usize::from(u16::from_le_bytes([edit[0], edit[1]])) % (bytes.len() - HEADER);
        match edit[2] {
            0xf0.. => drop(bytes.splice(at..at, vec![0xff; usize::from(edit[2] - 0xef)])),
            mask => bytes[at] ^= mask,
        }
    }
    let (length, checksum) = (bytes.len() - HEADER, xxhash_rust::xxh3::xxh3_64(&bytes[HEADER..]));
    bytes[12..HEADER].copy_from_slice(&[length as u64, checksum].map(u64::to_le_bytes).concat());

    let Ok(townsfolk::Loaded { mut world, .. }) = World::load(pack, &bytes) else { return };
    for pause in [0, 1_000, 60_000, 1_000, 300_000_000] {
        for output in world.advance_to(Time(world.now().0 + pause)).unwrap_or_default() {
            match output {
                Output::Start(intent) => drop(world.finish_all(&[intent.ticket])),
                Output::Say(line) => TEXT.with(|text| drop(text.render(&world, &line))),
                Output::Quest(quest) => TEXT.with(|text| drop(text.steps(&world, &quest))),
                Output::Cancel(_) => {}
            }
        }
    }
    world.state_hash();
});
