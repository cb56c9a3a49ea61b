//! Day 1,000 costs about what day 100 does (L4). `examples/soak.rs` goes further.

use townsfolk::Time;

use crate::village;

#[test]
fn day_1000_takes_about_as_many_steps_and_bytes_as_day_100() {
    let mut game = village(1, 8, 0);
    let [early, late] = [100, 1_000].map(|day| {
        game.run_until(Time::days(day - 20)).unwrap();
        let (mut steps, mut bytes) = (0, 0);
        for day in day - 20..day + 20 {
            while game.step(Time::days(day + 1)).unwrap() {
                steps += 1;
            }
            bytes += game.world().save().len();
        }
        assert_eq!(game.world().check_invariants(), Ok(()));
        [steps, bytes]
    });
    for (early, late) in early.into_iter().zip(late) {
        assert!(late < early * 3 / 2 && late > early / 2, "{early} became {late}");
    }
}
