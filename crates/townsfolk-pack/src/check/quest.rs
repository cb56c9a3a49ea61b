//! Quest archetypes, and the `pursue` step that carries them out.

use super::Compiler;
use super::expr::Typed;
use super::plan::Exits;
use crate::program::{
    Clause, Condition, Ending, Expr, FAILED, Motive, Objection, Probe, QuestKind, QuestStep,
    StockReason, Term, Type, number,
};
use crate::read::{Fields, Read};
use crate::source::Span;

const DEADLINE: u64 = 3 * 86_400_000;

impl<'a> Compiler<'a> {
    pub(super) fn quests(&mut self) {
        let any = self.section("quest").first().map(|(entry, _)| entry.span);
        for (line, _) in StockReason::ALL {
            self.line(line, any.unwrap_or_default(), any.is_some());
        }
        for (position, entry, mut fields) in self.declared("quest", &self.program.quests) {
            let name = &*entry.key;
            self.line(&format!("quest-{name}"), entry.span, true);
            fields.need("step");
            let motives = fields.list("motive").into_iter();
            let motives = motives.map(|read| self.motive(name, read, &mut fields)).collect();
            for key in ["ask", "reward"] {
                fields.get(key);
            }
            let objections = fields.list("objection").into_iter();
            let objections = objections.filter_map(|read| self.objection(read)).collect();
            let delegate = fields.get("delegate").map(|read| {
                self.quest_scope(false, read.span());
                self.local("listener", Type::Character, read.span());
                self.condition(Some(read))
            });
            let kind = QuestKind {
                span: entry.span,
                word: self.program.quests[position].word,
                hostile: fields.flag("hostile"),
                motives,
                objections,
                delegate,
                steps: fields
                    .list("step")
                    .into_iter()
                    .map(|read| self.quest_step(name, read))
                    .collect(),
                endings: fields
                    .list("ending")
                    .into_iter()
                    .filter_map(|read| self.ending(read))
                    .collect(),
                deadline: fields.duration("deadline").unwrap_or(DEADLINE),
                takers: fields.whole("takers", 1, 255).unwrap_or(1) as u8,
            };
            if !(1..=255).contains(&kind.steps.len()) && fields.get("step").is_some() {
                self.report.error(entry.span, "a quest has from 1 to 255 steps");
            }
            self.program.quests[position] = kind;
        }
    }

    fn quest_scope(&mut self, event: bool, span: Span) {
        self.scope = Default::default();
        self.scope.within_judgement = true;
        let quest = Expr::Var(self.variable("quest", Type::Quest, span));
        self.name_quest(&quest);
        if event {
            self.name_event(false, span);
        }
    }

    fn motive(&mut self, quest: &str, read: Read<'a>, kind: &mut Fields<'a>) -> Motive {
        let (mut fields, span) = (read.fields(), read.span());
        self.scope = Default::default();
        self.local("taker", Type::Character, span);
        let name = fields.need("name").and_then(Read::text).unwrap_or_default();
        let line =
            fields.text("line").map_or_else(|| format!("because-{quest}-{name}"), Into::into);
        let mut guard = self.guard(&mut fields);
        guard.when.0.extend(self.condition(kind.get("ask")).0);
        let guard = crate::program::Guard::new(guard.with, guard.when);
        let terms = std::array::from_fn(|n| {
            let (word, term) = Term::ALL[n];
            let named = self.scope.find(word).cloned().unwrap_or(Typed::NOTHING);
            if named.ty.is_some_and(|ty| ty != term.ty()) {
                let message =
                    format!("in a motive, `{word}` must be {}", super::expr::a(term.ty()));
                self.report.error(span, message);
            }
            named.expr
        });
        let mut amount = |read: Option<Read<'_>>, default| {
            read.map_or(Expr::Const(number(default)), |read| self.value_of(read, Type::Number))
        };
        Motive {
            urge: amount(fields.get("urge"), 50.0),
            reward: amount(fields.get("reward").or(kind.get("reward")), 0.0),
            need: fields.text("need").unwrap_or_default().into(),
            line: self.line(&line, span, true),
            guard,
            terms,
        }
    }

    fn objection(&mut self, read: Read<'a>) -> Option<Objection> {
        let mut fields = read.fields();
        fields.text("name");
        self.quest_scope(false, read.span());
        let when = self.condition(fields.need("when"));
        Some(Objection { when, line: self.line_key(&mut fields, "line")? })
    }

    /// The events that something waits for, and a condition that can see the event.
    fn awaiting(&mut self, fields: &mut Fields<'a>, key: &'static str) -> (Vec<u16>, Condition) {
        let on = self.names_in(fields, "on", "event", &self.program.events);
        on.iter().for_each(|&kind| self.program.events[kind].awaited = true);
        let has_event = fields.get("on").is_some();
        self.quest_scope(has_event, fields.span());
        (on, self.steady_condition(if has_event { fields.get(key) } else { fields.need(key) }))
    }

    fn ending(&mut self, read: Read<'a>) -> Option<Ending> {
        let mut fields = read.fields();
        fields.text("name");
        let (on, when) = self.awaiting(&mut fields, "when");
        Some(Ending { on, when, line: self.line_key(&mut fields, "line")? })
    }

    fn quest_step(&mut self, quest: &str, read: Read<'a>) -> QuestStep {
        let mut fields = read.fields();
        let name = fields.need("name").and_then(Read::text).unwrap_or_default();
        let line = fields.text("line").map_or_else(|| format!("step-{quest}-{name}"), Into::into);
        let (on, when) = self.awaiting(&mut fields, "done");
        // `pursue` reads these.
        for key in ["with", "when", "while", "tries", "unless", "until", "repeat", "do", "option"] {
            fields.get(key);
        }
        let once = Expr::Const(number(1.0));
        QuestStep {
            times: fields.get("times").map_or(once, |read| self.value_of(read, Type::Number)),
            word: self.word(name, read.span()),
            line: self.line(&line, read.span(), true),
            on,
            when,
        }
    }

    /// A list with one option for each step of each kind of quest.
    pub(super) fn pursue(&mut self, quest: Typed, exits: Exits, span: Span) -> u32 {
        if std::mem::replace(&mut self.lowering.pursuing, true) {
            self.report.error(span, "a quest's own steps cannot `pursue` a quest");
            return FAILED;
        }
        let entry = self.within("", span, |this| {
            let mut here = this.label();
            let entry = this.pass_in(vec![("quest", quest)], here, span);
            let quest = this.scope.find("quest").map_or(Expr::Const(0), |quest| quest.expr.clone());
            this.name_quest(&quest);
            for (entry, read) in this.section("quest") {
                let Some(kind) = this.program.quests.find(&entry.key) else { continue };
                let steps = read.value.get("step").map(|steps| Read::new(steps, this.report));
                let (other_kind, inside) = (this.label(), this.label());
                let word = this.program.quests[kind].word;
                let is_kind = this.term_is(Term::Kind, &quest, word, entry.span);
                let test =
                    this.require(is_kind, Exits { next: inside, fail: other_kind }, entry.span);
                this.aim(here, test);
                here = inside;
                for (n, read) in steps.into_iter().flat_map(Read::list).enumerate() {
                    if read.value.get("do").or(read.value.get("option")).is_some() {
                        let word = this.program.quests[kind].steps[n].word;
                        let other_step = this.label();
                        let step =
                            this.pursue_step(&entry.key, read, &quest, word, exits, other_step);
                        this.aim(here, step);
                        here = other_step;
                    }
                }
                this.aim(here, exits.fail);
                here = other_kind;
            }
            this.aim(here, exits.fail);
            entry
        });
        self.lowering.pursuing = false;
        entry
    }

    fn pursue_step(
        &mut self,
        kind: &str,
        read: Read<'a>,
        quest: &Expr,
        word: u32,
        exits: Exits,
        skip: u32,
    ) -> u32 {
        let in_hand = self.term_is(Term::Step, quest, word, read.span());
        let name = format!("{kind} > {}", self.program.words.name(word as u16));
        let mut fields = read.fields();
        // The step ends as soon as the quest moves on, whoever moved it.
        let body = self.within(&name, read.span(), |this| {
            this.watched(&in_hand, false, exits.next, |this| {
                this.block(&mut fields, exits, exits.fail)
            })
        });
        fields.leave();
        self.require(in_hand, Exits { next: body, fail: skip }, read.span())
    }

    fn term_is(&self, term: Term, quest: &Expr, word: u32, span: Span) -> Condition {
        let value = Expr::Term(term, Box::new(quest.clone()));
        let probe = Probe {
            text: format!("quest.{}", term.word()).into(),
            expr: value.clone(),
            ty: Type::Word,
        };
        let text = format!("{} == '{}'", probe.text, self.program.words.name(word as u16)).into();
        let expr = Expr::Same(Box::new([value, Expr::Const(word)]));
        Condition(vec![Clause { expr, random: false, text, span, probes: Box::new([probe]) }])
    }
}
