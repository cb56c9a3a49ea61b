//! The plug-in in an app with no window.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use townsfolk::{
    CharacterId, Error, Holder, ItemId, Order, Pack, PlaceId, Request, Status, Time, Value,
};
use townsfolk_bevy::*;

const ANN: CharacterId = CharacterId(1);
const BOB: CharacterId = CharacterId(2);
const INN: PlaceId = PlaceId(1);
const MILL: PlaceId = PlaceId(2);

fn plugin() -> TownsfolkPlugin {
    TownsfolkPlugin::new(Pack::builtin("village").unwrap(), 7)
}

fn app_with(plugin: TownsfolkPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_micros(16_600)));
    app.world_mut().spawn_batch([Place::new(INN), Place::new(MILL)]);
    app.update();
    app
}

fn minds(app: &mut App) -> Mut<'_, Minds> {
    app.world_mut().resource_mut()
}

fn take<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn the_engine_knows_at_once_where_everyone_and_everything_is() {
    let app = &mut app_with(plugin());
    let ann = app.world_mut().spawn((At(INN), Mind::new(ANN), Name::new("Ann"))).id();
    assert_eq!(minds(app).place_of(ANN), Ok(Some(INN)));
    assert_eq!(minds(app).name_of(ANN), "Ann");
    app.world_mut().entity_mut(ann).insert(At(MILL));
    assert_eq!(minds(app).place_of(ANN), Ok(Some(MILL)));
    app.world_mut().entity_mut(ann).remove::<At>();
    assert_eq!(minds(app).place_of(ANN), Ok(None));

    let knife = app.world_mut().spawn((Item::new(ItemId(1), "knife"), HeldBy(ANN.into()))).id();
    assert_eq!(minds(app).holder_of(ItemId(1)), Ok(Holder::Character(ANN)));
    app.world_mut().entity_mut(knife).insert(HeldBy(INN.into()));
    assert_eq!(minds(app).holder_of(ItemId(1)), Ok(Holder::Place(INN)));
    assert!(take::<Refused>(app).is_empty());
}

#[test]
fn a_component_that_changes_is_a_fact_by_the_next_step() {
    #[derive(Component)]
    struct Health(u32);

    let app = &mut app_with(plugin());
    app.add_fact::<Health>("health", |health| health.0.into());
    let ann = app.world_mut().spawn(Health(80)).id();
    app.update();
    app.world_mut().entity_mut(ann).insert(Mind::new(ANN));
    app.update();
    assert_eq!(minds(app).fact(ANN, "health"), Ok(Value::Number(80.0)));
    app.world_mut().get_mut::<Health>(ann).unwrap().0 = 30;
    app.update();
    assert_eq!(minds(app).fact(ANN, "health"), Ok(Value::Number(30.0)));
}

#[test]
fn starts_cancels_speech_and_quests_come_out_as_messages() {
    let app = &mut app_with(plugin());
    let ann = app.world_mut().spawn((Mind::new(ANN), At(INN))).id();
    app.world_mut().spawn((Mind::new(BOB), At(INN)));
    minds(app).order(ANN, Order::new("go_to").with(MILL)).unwrap();
    app.update();
    let [Action::Start { entity, intent }] = &take(app)[..] else { panic!("no start") };
    assert_eq!((*entity, intent.verb(), intent.argument(0)), (Some(ann), "go_to", MILL.into()));

    minds(app).cancel_orders(ANN).unwrap();
    let quest = minds(app).offer(Request::new("spy", ANN, BOB).target(ANN)).unwrap();
    app.update();
    let [Action::Cancel { entity, ticket }] = take(app)[..] else { panic!("no cancel") };
    assert_eq!((entity, ticket), (Some(ann), intent.ticket));
    assert_eq!(take::<QuestChange>(app)[0].0.id, quest);
    assert_eq!(take::<Say>(app)[0].entity, Some(ann));
}

#[test]
fn a_grudge_outlives_its_entity_and_a_save() {
    let app = &mut app_with(plugin());
    let ann = app.world_mut().spawn((Mind::new(ANN), At(INN))).id();
    app.world_mut().spawn(Mind::new(BOB));
    minds(app).set_feeling(ANN, BOB, "hate", 50.0).unwrap();
    app.world_mut().despawn(ann);
    assert_eq!(minds(app).status(ANN), Some(Status::Unloaded));
    assert_eq!(minds(app).entity(ANN), None);
    let save = minds(app).save();

    let app = &mut app_with(plugin());
    minds(app).load(&save).unwrap();
    let ann = app.world_mut().spawn(Mind::new(ANN)).id();
    let minds = minds(app);
    assert_eq!((minds.status(ANN), minds.entity(ANN)), (Some(Status::Active), Some(ann)));
    assert_eq!(minds.place_of(ANN), Ok(Some(INN)));
    assert!(minds.regard(ANN, BOB).unwrap() < 0.0);
}

#[test]
fn load_starts_actions_again_and_restore_does_not() {
    let app = &mut app_with(plugin());
    app.world_mut().spawn((Mind::new(ANN), At(INN)));
    minds(app).order(ANN, Order::new("go_to").with(MILL)).unwrap();
    app.update();
    let [Action::Start { intent, .. }] = &take(app)[..] else { panic!("no start") };
    let save = minds(app).save();

    minds(app).load(&save).unwrap();
    app.update();
    assert!(matches!(&take(app)[..], [Action::Start { intent, .. }] if intent.resumed));
    minds(app).restore(&save).unwrap();
    app.update();
    assert!(take::<Action>(app).is_empty());
    assert_eq!(minds(app).finish_all(&[intent.ticket]), 1);
}

#[test]
fn a_wrong_component_is_a_message_and_harms_nobody_else() {
    let app = &mut app_with(plugin());
    let ann = app.world_mut().spawn((Mind::new(ANN), At(INN))).id();
    let twin = app.world_mut().spawn((Mind::new(ANN), At(MILL))).id();
    app.world_mut().spawn(Mind::new(BOB).goal("gosip"));
    let refused = take::<Refused>(app);
    assert_eq!((refused[0].entity, &refused[0].error), (twin, &Error::IdTaken("character", 1)));
    assert!(refused[1].error.to_string().contains("did you mean `gossip`"));

    app.world_mut().despawn(twin);
    let minds = minds(app);
    assert_eq!((minds.entity(ANN), minds.status(ANN)), (Some(ann), Some(Status::Active)));
    assert_eq!(minds.place_of(ANN), Ok(Some(INN)));
}

#[test]
fn the_clock_loses_no_fractions_and_can_jump_or_stop() {
    let app = &mut app_with(plugin());
    (0..100).for_each(|_| app.update());
    assert_eq!(minds(app).now(), Time(1660));
    let mut clock = app.world_mut().resource_mut::<GameClock>();
    clock.speed = -1.0;
    clock.skip(Duration::from_secs(60));
    (0..3).for_each(|_| app.update());
    assert_eq!(minds(app).now(), Time(61_660));
}

#[test]
fn in_a_fixed_schedule_steps_follow_the_fixed_clock() {
    let app = &mut app_with(plugin().in_schedule(FixedUpdate));
    app.insert_resource(bevy_time::Time::<bevy_time::Fixed>::from_seconds(0.5));
    (0..100).for_each(|_| app.update());
    assert_eq!(minds(app).now(), Time(1500));
}
