//! What a leader and a party's trust go by: tactics, and the estimate of a fight.

use super::Compiler;
use super::party::WHO;
use crate::program::{Estimate, Expr, Impact, Leadership, Tactic, Trust, Type, number};
use crate::read::{Fields, Read};

const ZERO: Expr = Expr::Const(0);
const TARGET: (&str, Type) = ("target", Type::Character);

pub(super) const BLANK: Tactic = Tactic {
    word: 0,
    impact: Impact::Wait,
    amount: ZERO,
    ganging_up: None,
    when: None,
    uses: None,
    range: ZERO,
    radius: ZERO,
    on_the_move: ZERO,
    helper_health: ZERO,
    friendly_fire: false,
    punishes: false,
    drops_guard: false,
    capability: None,
};

impl<'a> Compiler<'a> {
    pub(super) fn tactics(&mut self) {
        for (position, entry, mut fields) in self.declared("tactic", &self.program.party.tactics) {
            if self.root_key("estimate").is_none() {
                let help = "add an [estimate] with `friend`, `foe` and `health`";
                self.report.error_with(entry.span, "nothing says how to size a fight up", help);
            }
            let word = self.word(&entry.key, entry.span);
            self.program.party.tactics[position] = Tactic { word, ..self.tactic(&mut fields) };
        }
        if let Some(mut fields) = self.root_key("estimate").map(Read::fields) {
            self.program.party.estimate = Some(self.estimate(&mut fields));
        }
        if let Some(mut fields) = self.root_key("leader").map(Read::fields) {
            self.program.party.leader = self.leadership(&mut fields);
        }
        if let Some(mut fields) = self.root_key("trust").map(Read::fields) {
            self.program.party.trust = self.trust(&mut fields);
        }
    }

    fn measure(&mut self, fields: &mut Fields<'a>, key: &'static str, usual: Expr) -> Expr {
        self.optional(fields, key, &[WHO], Type::Number).unwrap_or(usual)
    }

    fn tactic(&mut self, fields: &mut Fields<'a>) -> Tactic {
        let impact = fields.need("does").and_then(|read| read.choice("choice", Impact::ALL));
        let impact = impact.unwrap_or(Impact::Wait);
        if !matches!(impact, Impact::Wait | Impact::Retreat) {
            fields.need("amount");
        }
        if impact == Impact::Summon {
            fields.need("helper_health");
        }
        // With no range, a tactic reaches anyone.
        let anywhere = Expr::Const(number(1e9));
        let capabilities = &self.program.party.capabilities;
        Tactic {
            capability: fields
                .get("capability")
                .and_then(|c| c.name_in("capability", capabilities)),
            word: 0,
            impact,
            amount: self.optional(fields, "amount", &[WHO, TARGET], Type::Number).unwrap_or(ZERO),
            ganging_up: self.optional(fields, "ganging_up", &[WHO, TARGET], Type::Number),
            when: self.optional(fields, "when", &[WHO, TARGET], Type::Flag),
            uses: self.optional(fields, "uses", &[WHO], Type::Number),
            range: self.measure(fields, "range", anywhere),
            radius: self.measure(fields, "radius", ZERO),
            on_the_move: self.measure(fields, "on_the_move", Expr::Const(number(1.0))),
            helper_health: self.measure(fields, "helper_health", ZERO),
            friendly_fire: fields.flag("friendly_fire"),
            punishes: fields.flag("punishes"),
            drops_guard: fields.flag("drops_guard"),
        }
    }

    fn estimate(&mut self, fields: &mut Fields<'a>) -> Estimate {
        for key in ["friend", "foe", "health"] {
            fields.need(key);
        }
        let (health, speed) =
            (self.measure(fields, "health", ZERO), self.measure(fields, "speed", ZERO));
        Estimate {
            friend: self.optional(fields, "friend", &[WHO], Type::Flag).unwrap_or(ZERO),
            foe: self.optional(fields, "foe", &[WHO], Type::Flag).unwrap_or(ZERO),
            max_health: self.measure(fields, "max_health", health.clone()),
            sprint: self.measure(fields, "sprint", speed.clone()),
            step: self.measure(fields, "step", ZERO),
            initiative: self.measure(fields, "initiative", ZERO),
            stunned: self.measure(fields, "stunned", ZERO),
            master: self.optional(fields, "master", &[WHO], Type::Character).unwrap_or(ZERO),
            health,
            speed,
        }
    }

    fn leadership(&mut self, fields: &mut Fields<'a>) -> Leadership {
        let usual = Leadership::default();
        Leadership {
            score: self.optional(fields, "score", &[], Type::Number),
            budget: fields.whole("budget", 0, 1_000_000).map_or(usual.budget, |n| n as u32),
            rounds: fields.whole("rounds", 1, 20).map_or(usual.rounds, |n| n as u32),
            orders: self.speech_key(fields, "orders"),
            takes_command: self.speech_key(fields, "takes_command"),
        }
    }

    fn trust(&mut self, fields: &mut Fields<'a>) -> Trust {
        let usual = Trust::default();
        let mut fraction = |key, usual: f32| {
            fields.get(key).and_then(|read| read.number(0.0, 1.0)).map_or(usual, |n| n as f32)
        };
        let (distrust_below, memory) =
            (fraction("distrust_below", usual.distrust_below), fraction("memory", usual.memory));
        let mut event = |key| fields.get(key)?.name_in("event", &self.program.events);
        let (pulled_weight, held_back) = (event("pulled_weight"), event("held_back"));
        let excused = self.optional(fields, "excused", &[], Type::Flag);
        Trust { excused, distrust_below, memory, pulled_weight, held_back }
    }
}
