//! Crowds, floods, strange clocks, an empty world and a long life (L5 to L7).

use townsfolk::{
    Character, CharacterId, Error, Event, Holder, ItemId, Output, Pack, Place, PlaceId, QuestState,
    Time, Value, World,
};

use crate::unruly::Unruly;

const PACK: &str = r#"
pack.builds_on = []
verb.work = { timeout = "1h" }
event = { cough = {}, eat = { importance = 10 } }
fact.keepsake.type = "item"
item.loaf = {}
goal.work.do = "work()"
"#;
const ROOM: PlaceId = PlaceId(1);

fn room(count: u64) -> World {
    let mut world = World::new(&Pack::parse(PACK).unwrap(), 1);
    world.add_place(Place::new(ROOM)).unwrap();
    (0..count)
        .for_each(|n| world.spawn(Character::new(CharacterId(n)).goal("work").at(ROOM)).unwrap());
    world
}

fn started(outputs: Vec<Output>) -> Vec<townsfolk::Ticket> {
    let ticket =
        |output| if let Output::Start(intent) = output { Some(intent.ticket) } else { None };
    outputs.into_iter().filter_map(ticket).collect()
}

#[test]
fn a_million_events_among_100_000_in_one_room_shed_witnesses_but_no_answer() {
    const CROWD: u64 = 100_000;
    let mut world = room(CROWD);
    let tickets = started(world.advance_to(Time(0)).unwrap());
    for n in 0..1_000_000 {
        world.report(Event::new("cough", CharacterId(n % CROWD))).unwrap();
    }
    assert_eq!(world.finish_all(&tickets), CROWD as usize);
    assert_eq!(started(world.advance_to(Time(1)).unwrap()).len(), CROWD as usize);
    let reached = 1_000_000 * CROWD - world.drops().witnesses;
    assert!(
        (64 * CROWD..=townsfolk::limit::PENDING_WITNESSES as u64).contains(&reached),
        "{reached}"
    );
    assert_eq!(world.check_invariants(), Ok(()));
    assert!(world.save().len() < 100 * CROWD as usize, "the events were kept");
}

#[test]
fn time_may_stand_still_but_not_go_back() {
    let mut world = room(3);
    assert_eq!(world.advance_to(Time(5)).unwrap().len(), 3);
    let hash = world.state_hash();
    (0..100).for_each(|_| assert_eq!(world.advance_to(Time(5)), Ok(Vec::new())));
    assert!(matches!(world.advance_to(Time(4)), Err(Error::TimeWentBack { .. })));
    assert!(matches!(world.advance_to(Time(u64::MAX)), Err(Error::Limit(_))));
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn a_century_is_caught_up_in_slices_of_the_budget_with_a_save_between_each() {
    let (mut world, century) = (room(1_000), Time::days(36_500));
    world.advance_to(Time(0)).unwrap();
    world.set_budget(Some(50));
    let mut timed_out = 0;
    for slice in 0..60 {
        let outputs = world.advance_to(century).unwrap();
        assert!(outputs.len() <= 2 * 50, "slice {slice} gave {}", outputs.len());
        timed_out += outputs.iter().filter(|output| matches!(output, Output::Cancel(_))).count();
        world = World::restore(world.pack(), &world.save()).unwrap().world;
    }
    assert_eq!(timed_out, 1_000);
}

#[test]
fn a_village_can_be_saved_at_the_end_of_time() {
    let mut world = Unruly::new(1).run(500).world;
    (0..20).for_each(|_| drop(world.advance_to(Time::MAX).unwrap()));
    let loaded = World::restore(world.pack(), &world.save()).unwrap().world;
    assert_eq!((loaded.state_hash(), loaded.check_invariants()), (world.state_hash(), Ok(())));
}

#[test]
fn when_everyone_is_dead_quests_end_records_are_freed_and_nothing_is_due() {
    let live = |world: &World| {
        world
            .quests()
            .filter(|q| matches!(q.state, QuestState::Offered | QuestState::Accepted))
            .count()
    };
    let mut interrupted = 0;
    for seed in 0..8 {
        let mut world = Unruly::new(seed).run(600).world;
        let everyone: Vec<_> = world.characters().collect();
        let remembered = everyone.iter().flat_map(|&who| world.memories(who).unwrap());
        let events: Vec<_> = remembered.map(|memory| memory.event.id).collect();
        interrupted += live(&world);
        for who in everyone {
            // A dead player keeps their memories, to be revived with.
            let is_player = world.goals(who).unwrap().next().is_none();
            drop(if is_player { world.remove(who) } else { world.kill(who) });
        }
        world.advance_to(world.now()).unwrap();
        assert_eq!(live(&world), 0, "seed {seed}");
        for _ in 0..100 {
            world.next_due().map(|due| world.advance_to(due).unwrap());
        }
        assert_eq!((world.next_due(), world.quests().count()), (None, 0), "seed {seed}");
        assert!(
            !events.is_empty() && events.iter().all(|&event| world.event(event).is_err()),
            "seed {seed}"
        );
    }
    assert!(interrupted > 0);
}

#[test]
fn destroyed_items_are_forgotten_once_nothing_names_them() {
    let (mut world, ann, mut sizes) = (room(1), CharacterId(0), Vec::new());
    let mut twin = world.clone();
    for n in 0..6_000 {
        for world in [&mut world, &mut twin] {
            world.add_item(ItemId(n), "loaf", ann).unwrap();
            world.destroy_item(ItemId(n)).unwrap();
            world.report(Event::new("eat", ann).item(ItemId(n))).unwrap();
            if n == 7 {
                world.set_fact(ann, "keepsake", ItemId(n)).unwrap();
            }
            if n % 3 == 0 {
                world.advance_to(Time::hours(n)).unwrap();
            }
        }
        if n % 7 == 0 {
            twin = World::restore(twin.pack(), &twin.save()).unwrap().world;
            assert_eq!((twin.state_hash(), twin.check_invariants()), (world.state_hash(), Ok(())));
            sizes.push(world.save().len());
        }
    }
    let (early, late) = sizes[sizes.len() / 3..].split_at(sizes.len() / 3);
    assert!(late.iter().max().unwrap() * 10 < early.iter().max().unwrap() * 11, "{sizes:?}");
    assert_eq!(world.fact(ann, "keepsake"), Ok(Value::Item(ItemId(7))));
    assert!(matches!(world.add_item(ItemId(7), "loaf", Holder::Nowhere), Err(Error::IdTaken(..))));
    assert_eq!(world.kind_of(ItemId(8)), Err(Error::UnknownItem(ItemId(8))));
}
