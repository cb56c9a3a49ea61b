//! A script can order an NPC about, or take it over and hand it back.

use townsfolk::{Error, Order};

use crate::host::{ANN, BEN, GATE, Host, SQUARE};
use crate::interruption::smith;

#[test]
fn d6_a_shopkeeper_ordered_to_the_gate_goes_and_then_returns_to_trading() {
    let mut host = Host::new(
        r#"fact.shop = { type = "place" }
        goal.keep_shop.strategy = [
            { when = "here != shop", do = "go_to(shop)" },
            { when = "here == shop", do = "trade()" },
        ]"#,
    );
    assert_eq!(host.set("shop", SQUARE), "trade");
    host.world.order(ANN, Order::new("go_to").with(GATE)).unwrap();
    assert_eq!(host.step(), "cancel, go_to(the gate)");
    host.world.set_place(ANN, GATE).unwrap();
    assert_eq!(host.done(), "go_to(the square)");
    host.world.set_place(ANN, SQUARE).unwrap();
    assert_eq!(host.done(), "trade");
}

#[test]
fn orders_are_carried_out_in_turn_even_after_one_fails() {
    let mut host = smith("when = 'ordered'");
    for place in [GATE, SQUARE] {
        host.world.order(ANN, Order::new("go_to").with(place)).unwrap();
    }
    assert_eq!(host.world.orders_left(ANN), Ok(2));
    assert_eq!([host.step(), host.fail()], ["cancel, go_to(the gate)", "go_to(the square)"]);
    assert_eq!(host.done(), "hammer again");
    assert_eq!(host.world.orders_left(ANN), Ok(0));
}

#[test]
fn an_order_with_a_priority_gives_way_to_higher_goals_and_can_be_withdrawn() {
    let mut host = smith("when = 'ordered'");
    host.world.order(ANN, Order::new("patrol").priority(5)).unwrap();
    assert_eq!([host.step(), host.suffer("attack", BEN)], ["cancel, patrol", "cancel, fight(Ben)"]);
    assert_eq!(host.done(), "patrol again");
    host.world.cancel_orders(ANN).unwrap();
    assert_eq!(host.step(), "cancel, hammer again");
}

#[test]
fn a_routine_can_be_ordered_even_for_a_character_with_no_goals() {
    let mut host = Host::new(
        r#"routine.duel = { takes = ["foe: character"], do = ["fight(foe)", "rest()"] }"#,
    );
    host.world.order(ANN, Order::new("duel").with(BEN)).unwrap();
    assert_eq!([host.step(), host.done(), host.done()], ["fight(Ben)", "rest", ""]);
}

#[test]
fn a_ninth_order_is_refused() {
    let mut host = Host::new("");
    (0..8).for_each(|_| host.world.order(ANN, Order::new("rest")).unwrap());
    assert!(matches!(host.world.order(ANN, Order::new("rest")), Err(Error::Limit(_))));
}

#[test]
fn an_order_is_never_crowded_out_by_events() {
    let mut host = smith("when = 'ordered'");
    host.world.order(ANN, Order::new("patrol").priority(5)).unwrap();
    for n in 10..30 {
        let attacker = townsfolk::CharacterId(n);
        host.world.spawn(townsfolk::Character::new(attacker).at(SQUARE)).unwrap();
        host.suffer("attack", attacker);
    }
    assert_eq!(host.world.orders_left(ANN), Ok(1));
}

#[test]
fn one_who_is_taken_over_only_obeys_and_catches_up_when_handed_back() {
    let mut host = smith("when = 'ordered'");
    host.world.take_over(ANN).unwrap();
    assert_eq!(
        [host.step(), host.set("afraid", true), host.suffer("attack", BEN)],
        ["cancel", "", ""]
    );
    host.world.order(ANN, Order::new("rest").priority(-5)).unwrap();
    assert_eq!([host.step(), host.done(), host.set("afraid", false)], ["rest", "", ""]);
    assert!(host.why().contains("A script has taken over."));
    host.world.hand_back(ANN).unwrap();
    assert_eq!([host.step(), host.done()], ["fight(Ben)", "hammer again"]);
}
