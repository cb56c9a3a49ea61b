//! Whatever a host does, the invariants hold, a save changes nothing, and a recording replays.

use townsfolk::{Input, Output, QuestState, Recording, Reply, Subject, World};

use crate::unruly::{Unruly, VILLAGE};

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("TOWNSFOLK_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

#[test]
fn a_badly_behaved_host_breaks_no_invariant_and_its_recording_replays() {
    let mut states = Vec::new();
    for seed in seeds(16) {
        let mut host = Unruly::new(seed);
        for call in 0..2_500 {
            if call == 300 {
                host.world.record(true);
            }
            let input = host.whim();
            let before = (call % 8 == 0).then(|| host.world.state_hash());
            if host.call(&input).is_err() && before.is_some() {
                assert_eq!(before, Some(host.world.state_hash()), "refused, yet it did: {input:?}");
            }
            assert_eq!(host.world.check_invariants(), Ok(()), "seed {seed} call {call}: {input:?}");
            if call % 100 == 0 {
                states.extend(host.world.quests().map(|quest| quest.state));
            }
        }
        let recording = Recording::from_bytes(&host.world.recording().unwrap()).unwrap();
        assert_eq!(recording.state_hash, host.world.state_hash());
        assert_eq!(recording.replay(usize::MAX).state_hash(), recording.state_hash, "seed {seed}");
    }
    for state in [QuestState::Accepted, QuestState::Refused, QuestState::Failed] {
        assert!(states.contains(&state), "no quest was ever {state:?}");
    }
}

#[test]
fn a_world_that_is_reloaded_after_every_step_answers_every_call_alike() {
    for seed in seeds(16) {
        let mut host = Unruly::new(100 + seed);
        let mut twin = host.world.clone();
        for call in 0..1_000 {
            let input = host.whim();
            let replies = [host.call(&input), twin.apply(&input)].map(|reply| format!("{reply:?}"));
            assert_eq!(replies[0], replies[1], "seed {seed} call {call}: {input:?}");
            let stepped = replies[0].starts_with("Ok(Outputs");
            if stepped || host.one_in(6) {
                let loaded = World::restore(&VILLAGE, &twin.save()).unwrap();
                assert_eq!(loaded.changes.changed, [], "seed {seed} call {call}");
                twin = loaded.world;
                // The bytes hold the schedule too, which matters under a budget.
                assert!(twin.save() == host.world.save(), "seed {seed} call {call}: {input:?}");
                assert_eq!(twin.next_due(), host.world.next_due(), "seed {seed}");
            }
        }
        assert_eq!(twin.check_invariants(), Ok(()));
        assert_eq!(twin.name_of(Subject::World), host.world.name_of(Subject::World));
    }
}

#[test]
fn loading_starts_again_each_action_that_is_still_under_way_and_no_other() {
    let mut resumed = 0;
    for seed in 0..12 {
        let mut host = Unruly::new(seed).run(400);
        let step = Input::AdvanceTo { now: host.world.now() };
        host.call(&step).unwrap();
        let mut world = World::load(&VILLAGE, &host.world.save()).unwrap().world;
        world.record(true);
        if let Some((_, ended)) = host.open.pop_first() {
            assert_eq!(world.finish_all(&[ended.ticket]), 1);
        }
        let Ok(Reply::Outputs(outputs)) = world.apply(&step) else { panic!("it did not step") };
        let mut expected = host.open.values().map(|intent| intent.ticket).collect::<Vec<_>>();
        expected.sort_unstable();
        for (ticket, output) in expected.iter().zip(&outputs) {
            match output {
                Output::Start(intent) => assert!(intent.ticket == *ticket && intent.resumed),
                other => assert_eq!(*other, Output::Cancel(*ticket)),
            }
            resumed += usize::from(matches!(output, Output::Start(_)));
        }
        assert!(outputs.len() >= expected.len());
        let recording = Recording::from_bytes(&world.recording().unwrap()).unwrap();
        assert_eq!(recording.replay(usize::MAX).state_hash(), world.state_hash());
    }
    assert!(resumed > 20, "only {resumed} actions were under way");
}
