//! Tells a fight in the pack's words.

use townsfolk::Line;

use super::Fight;
use crate::d20::Incident;

/// A line of the pack's text, and what goes into it.
#[derive(Default)]
struct Told<'a> {
    line: &'static str,
    actor: Option<usize>,
    target: Option<usize>,
    amount: i32,
    word: &'a str,
}

fn told<'a>(incident: Incident<'a>) -> Told<'a> {
    let of = |line, who| Told { line, actor: Some(who), ..Told::default() };
    match incident {
        Incident::Round(round) => Told { line: "round", amount: round as i32, ..Told::default() },
        Incident::Runs(who, whom) => Told { target: Some(whom), ..of("runs", who) },
        Incident::Seizes(who, whom) => Told { target: Some(whom), ..of("seizes", who) },
        Incident::Attacks { who, whom, blow, missile, sneak } => {
            let hit = if missile { "shoots" } else { "strikes" };
            let plain = if sneak { "sneak" } else { "plain" };
            Told {
                target: Some(whom),
                amount: blow.damage,
                word: if blow.critical { "critical" } else { plain },
                ..of(if blow.damage == 0 { "misses" } else { hit }, who)
            }
        }
        Incident::Casts(who, power) => Told { word: &power.name, ..of("casts", who) },
        Incident::Suffers { who, damage, saved } => {
            Told { amount: damage, ..of(if saved { "saves" } else { "suffers" }, who) }
        }
        Incident::Healed(who, amount) => Told { amount, ..of("healed", who) },
        Incident::Burns(who, amount) => Told { amount, ..of("burns", who) },
        Incident::Withdraws(who) => of("withdraws", who),
        Incident::StepsOut(who) => of("steps-out", who),
        Incident::Waits(who) => of("waits", who),
        Incident::LosesTurn(who) => of("loses-turn", who),
        Incident::Resists(who) => of("resists", who),
        Incident::Held(who) => of("held", who),
        Incident::Drinks(who) => of("drinks", who),
        Incident::Appears(who) => of("appears", who),
        Incident::Roused(who) => of("roused", who),
        Incident::Dies(who) => of("dies", who),
        Incident::Vanishes(who) => of("vanishes", who),
    }
}

impl Fight<'_> {
    fn tell(&mut self, line: &str, arguments: &[(&str, &str)]) {
        let arguments: Vec<_> = arguments.iter().map(|&(name, text)| (name, text.into())).collect();
        let text = self.arena.text.message(&format!("tell-{line}"), &arguments);
        let indent = if line == "round" { "" } else { "  " };
        self.story.push(format!("{indent}{}", text.as_deref().unwrap_or(line)));
    }

    pub(super) fn narrate_line(&mut self, line: &Line) {
        if self.battle.incidents.is_some() {
            let speaker = self.world.name_of(line.speaker).into_owned();
            let words = self.arena.text.render(&self.world, line);
            self.tell("says", &[("actor", &speaker), ("words", &words)]);
        }
    }

    #[inline]
    pub(super) fn narrate_incidents(&mut self) {
        let Some(incidents) = &mut self.battle.incidents else { return };
        for Told { line, actor, target, amount, word } in
            std::mem::take(incidents).into_iter().map(told)
        {
            let [actor, target] = [actor, target].map(|who| {
                who.map(|who| self.world.name_of(self.id(who)).into_owned()).unwrap_or_default()
            });
            let (amount, word) = (amount.to_string(), word.replace('_', " "));
            self.tell(
                line,
                &[("actor", &actor), ("target", &target), ("amount", &amount), ("word", &word)],
            );
        }
    }
}
