//! Every start ends exactly once, and what keeps failing is tried less and less often.

use townsfolk::{Outcome, Ticket, Time};

use crate::host::{ANN, BEN, Host};
use crate::interruption::smith;

#[test]
fn d8_a_late_repeated_or_made_up_answer_is_ignored() {
    let mut host = smith("when = 'ordered'");
    let hammering = host.open[&ANN];
    assert_eq!(host.suffer("attack", BEN), "cancel, fight(Ben)");
    let fighting = host.open.remove(&ANN).unwrap();
    assert_eq!(host.world.finish(hammering, Outcome::Done), Ok(false));
    assert_eq!(host.world.finish(fighting, Outcome::Done), Ok(true));
    for ticket in [fighting, Ticket(0), Ticket(u64::MAX)] {
        assert_eq!(host.world.finish(ticket, Outcome::Failed("twice")), Ok(false));
    }
    assert_eq!(host.step(), "hammer again");
    assert_eq!(host.world.finish(hammering, Outcome::Done), Ok(false), "it has a new ticket");
    assert_eq!(host.step(), "");
}

#[test]
fn d8_an_unanswered_action_is_cancelled_and_counts_as_failed() {
    let mut host = Host::new(
        r#"verb.pray.timeout = "1m"
        goal.pray = { priority = 1, do = "pray()" }
        goal.idle.do = "rest()""#,
    );
    assert_eq!([host.step(), host.after(59_999), host.after(1)], ["pray", "", "cancel, rest"]);
    assert!(host.why().contains("failed (the host never answered)"), "{}", host.why());
}

#[test]
fn a_batch_of_answers_counts_those_that_were_still_open() {
    let mut host = smith("when = 'ordered'");
    let ticket = host.open.remove(&ANN).unwrap();
    assert_eq!(host.world.finish_all(&[Ticket(u64::MAX), ticket, ticket]), 1);
    assert_eq!(host.step(), "quench");
}

/// Sleeps as a host with no frame loop would, and gives the seconds until Ann next acts.
fn seconds_to_next_start(host: &mut Host) -> u64 {
    let Time(from) = host.world.now();
    while host.open.is_empty() {
        host.advance(host.world.next_due().unwrap().0 - host.world.now().0);
    }
    (host.world.now().0 - from) / 1000
}

#[test]
fn a_failing_action_backs_off_twice_as_long_each_time_until_it_works() {
    let mut host = Host::new(r#"goal.work.do = "fetch()""#);
    host.step();
    let mut wait = || {
        assert_eq!(host.fail(), "");
        seconds_to_next_start(&mut host)
    };
    let waits: Vec<_> = (0..12).map(|_| wait()).collect();
    assert_eq!(waits, [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]);
    assert_eq!([host.done(), host.fail()], ["fetch", ""]);
    assert_eq!(seconds_to_next_start(&mut host), 1);
}

#[test]
fn a_failure_can_be_an_event_for_another_goal() {
    let mut host = Host::new(
        r#"event.blocked.raised_on = "failure"
        goal.work.do = "fetch()"
        goal.cope = { priority = 1, on = "blocked", when = "word == 'fetch'", do = "rest()" }"#,
    );
    assert_eq!([host.step(), host.fail(), host.step()], ["fetch", "", "rest"]);
}
