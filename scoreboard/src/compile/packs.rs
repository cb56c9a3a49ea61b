//! Large packs of several shapes, all built on the standard one.

use std::iter::once;

const EVENTS: [&str; 5] = ["attack", "steal", "give", "insult", "heal"];
const TRAITS: [&str; 4] = ["timid", "nosy", "vengeful", "gentle"];

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// Goals of so many strategies each, a third of them triggered.
pub fn plans(goals: usize, strategies: usize) -> String {
    let facts = each(50, |n| format!("need_{n} = {n}\n"));
    let strategy = |goal: usize, n: usize| {
        let (need, level) = ((goal + n) % 50, (goal * 7 + n * 13) % 90);
        let rest = match n % 3 {
            0 => format!(
                r#"on = "{}"
when = "target == me and need_{need} > {level} and dislikes(actor)"
do = ["seek(actor)", "insult(actor)"]"#,
                EVENTS[n % EVENTS.len()]
            ),
            1 => format!(
                r#"with = "who in nearby where likes(who) by regard(who)"
when = "need_{need} < {level} and not evening"
every = "{n}h"
do = ["greet(who)", "wait({n}m)"]"#
            ),
            _ => format!(
                r#"when = "need_{need} == {level}"
option = [{{ when = "coins > {n}", do = "visit(haunt)" }}, {{ do = "visit(home)" }}]"#
            ),
        };
        format!("[[goal.aim_{goal}.strategy]]\nname = \"way_{n}\"\n{rest}\n")
    };
    let goals = each(goals, |goal| {
        let head = format!("[goal.aim_{goal}]\npriority = {}\n", 11 + goal % 30);
        once(head).chain((0..strategies).map(|n| strategy(goal, n))).collect()
    });
    format!("[fact]\n{facts}{goals}")
}

/// People with homes, ties and two of the goals of [`plans`], which has ten strategies to a goal.
pub fn city(people: usize, rules: usize) -> String {
    let (places, goals) = (people / 10, rules / 10);
    let place = |n| format!("[place.house_{n}]\nexits = [\"house_{}\"]\n", n / 2);
    let person = |n: usize| {
        let (next, home, nature) = ((n + 1) % people, n % places, TRAITS[n % TRAITS.len()]);
        let [first, second] = [n % goals, (n * 7 + 3) % goals];
        format!(
            r#"[cast.person_{n}]
name = "Person {n}"
archetype = "townsperson"
traits = ["{nature}"]
goals = ["aim_{first}", "aim_{second}"]
facts = {{ home = "house_{home}", haunt = "house_0", coins = {home} }}
ties = {{ person_{next} = "cousin" }}
feels.person_{next} = {{ friendship = 40 }}
"#
        )
    };
    [plans(goals, 10), each(places, place), each(people, person)].concat()
}

/// Kinds of quest, each with a motive, an objection, an ending and two steps.
pub fn quests(kinds: usize) -> String {
    each(kinds, |n| {
        format!(
            r#"[quest.errand_{n}]
ask = "fit_to_ask(taker) and taker != target"
objection = [{{ when = "likes(target)", line = "refuse-fond" }}]
ending = [{{ when = "not alive(target)", line = "reason-already-dead" }}]
[[quest.errand_{n}.motive]]
name = "grudge"
with = ["target in known where hate(target) > {} by hate(target)", "cause = grievance(target)"]
line = "because-of-cause"
[[quest.errand_{n}.step]]
name = "find"
done = "near(target)"
do = "seek(target)"
[[quest.errand_{n}.step]]
name = "taunt"
on = "insult"
done = "event.actor == me and event.target == target"
do = ["seek(target)", "insult(target)", "wait(1m)"]
"#,
            n % 100
        )
    })
}

/// A [`city`] in which every tie names somebody who is not there.
pub fn mistaken(people: usize, rules: usize) -> String {
    city(people, rules).replace("ties = { person_", "ties = { persno_")
}
