//! Writes random packs that use every part of the plan language.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

const DECLARATIONS: &str = r#"
fact.own = 0
fact.mark = 0
fact.flag = false
fact.foe.type = "character"
fact.seen = { default = 0, known = "sight" }
fact.famed = { default = 0, known = "all" }
fact.lit = { default = false, of = "place" }
fact.rain = { default = false, of = "world" }
emotion.hate = { valence = -1, half_life = "2h" }
event.attack = { importance = 40, urgent = true, lasts = "3h" }
event.bell = {}
event.beat = { raised_on = "heartbeat", every = "5s" }
event.meet.raised_on = "meeting"
event.blocked.raised_on = "failure"
speech.hail.silent = true
appraisal = [{ on = "attack", feel.hate = 20 }]
verb.stab = { takes = ["character"], harms = "character", timeout = "10s" }
"#;

const STEADY: &[&str] = &[
    "own < 2",
    "own >= 1",
    "not (own > 2)",
    "own != 1",
    "mark == 0",
    "mark > own",
    "flag",
    "not flag",
    "seen <= 1",
    "foe.seen > 0",
    "foe.famed < 2",
    "near(foe)",
    "alive(foe)",
    "protected(foe) or player(foe)",
    "here.lit",
    "not rain",
    "any(x in nearby where x.seen > 1)",
    "count(x in nearby) < 2",
    "any(x in bodies) or any(x in exits)",
    "any(x in known where hate(x) > 12)",
    "any(m in memories where within(m, 5s))",
    "any(m in memories where not settled(m))",
    "hour % 2 == 0",
    "minute % 3 != 0",
    "unprocessed > 0 or addressed",
];

const STEPS: &[&str] = &[
    "'fetch()'",
    "'heat()'",
    "'hammer()'",
    "'rest()'",
    "'stab(foe)'",
    "'heal(best(x in nearby by random()))'",
    "{ do = ['found = search()', 'go_to(found)'] }",
    "'wait(1s)'",
    "'wait(own + random())'",
    "'set(mark, (mark + 1) % 3)'",
    "'feel(hate, foe, 5)'",
    "'observe(\"bell\")'",
    "'hail(foe)'",
    "'settle(grievance(foe))'",
    "'reflect()'",
    "'listen()'",
    "'check(chance(0.7))'",
];

struct Writer<'a> {
    random: &'a mut Pcg32,
    /// How many routines there are to call.
    routines: usize,
}

pub fn pack(random: &mut Pcg32) -> String {
    let (mut writer, mut text) = (Writer { random, routines: 0 }, DECLARATIONS.to_owned());
    for n in 0..2 {
        text += &format!("routine.routine_{n} = {{ {} }}\n", writer.block(1));
        writer.routines += 1;
    }
    for n in 0..writer.random.random_range(1..5) {
        let (priority, strategies) =
            (writer.random.random_range(0..4), writer.list(Writer::strategy));
        text += &format!("goal.goal_{n} = {{ priority = {priority}, strategy = {strategies} }}\n");
    }
    text
}

impl Writer<'_> {
    fn list(&mut self, mut entry: impl FnMut(&mut Self) -> String) -> String {
        let entries: Vec<_> = (0..self.random.random_range(1..4)).map(|_| entry(self)).collect();
        format!("[{}]", entries.join(", "))
    }

    /// A key with one of some values, one time in `odds`.
    fn maybe(&mut self, odds: u32, key: &str, values: &[&str]) -> String {
        match self.random.random_ratio(1, odds) {
            true => format!("{key} = '{}', ", values.choose(self.random).unwrap()),
            false => String::new(),
        }
    }

    fn strategy(&mut self) -> String {
        let on = *["on", "on", "on_learning"].choose(self.random).unwrap();
        let keys = [
            self.maybe(3, on, &["attack", "bell", "beat", "meet", "blocked", "hail"]),
            self.maybe(4, "every", &["2s", "30s"]),
            self.maybe(6, "pace", &["1s", "2 decisions"]),
            self.maybe(3, "score", &["own", "2", "random() * 3", "foe.famed"]),
            self.maybe(2, "interrupted", &["restart", "drop", "keep_place"]),
            self.guard(),
            self.body(2),
        ];
        format!("{{ {} }}", keys.concat())
    }

    fn guard(&mut self) -> String {
        let when = if self.random.random_ratio(1, 5) { &["chance(0.5)"] } else { STEADY };
        let with = ["x in nearby where x.famed > 0 by x.seen", "m in memories", "n = random()"];
        [self.maybe(8, "with", &with), self.maybe(2, "when", when), self.maybe(8, "while", STEADY)]
            .concat()
    }

    fn block(&mut self, depth: u32) -> String {
        let tries = if self.random.random_ratio(1, 5) { "tries = 2, " } else { "" };
        [tries.into(), self.guard(), self.body(depth)].concat()
    }

    fn body(&mut self, depth: u32) -> String {
        let repeat = if self.random.random_ratio(1, 8) { "repeat = true, " } else { "" };
        let inside = match depth > 0 && self.random.random_ratio(1, 3) {
            true => format!("option = {}", self.list(|w| format!("{{ {} }}", w.block(depth - 1)))),
            false => format!("do = {}", self.list(|w| w.step(depth))),
        };
        [self.maybe(8, "until", STEADY), self.maybe(8, "unless", STEADY), repeat.into(), inside]
            .concat()
    }

    fn step(&mut self, depth: u32) -> String {
        match self.random.random_range(0..12) {
            0 if depth > 0 => format!("{{ {} }}", self.block(depth - 1)),
            1 if depth > 0 => format!("{{ try = {} }}", self.list(|w| w.step(depth - 1))),
            2 if self.routines > 0 => {
                format!("'routine_{}()'", self.random.random_range(0..self.routines))
            }
            _ => (*STEPS.choose(self.random).unwrap()).into(),
        }
    }
}
