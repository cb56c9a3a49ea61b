//! Lowers goals, strategies, routines and options to the node graph.
//!
//! Each piece is given the nodes that follow its success and its failure, and returns its entry.
//! Routines are written out where they are called, so a running rule needs no call stack.

use std::sync::Arc;

use super::Compiler;
use super::expr::{BYTES_PER_PART, Typed};
use crate::limit;
use crate::name::{Named, fold};
use crate::program::{
    Condition, DONE, Expr, FAILED, Gap, Guard, Interrupted, Node, Op, Order, Origin, Rule, Scope,
    Type, Variable,
};
use crate::read::{Fields, Read};
use crate::source::Span;

/// Where a piece of a plan leads.
#[derive(Clone, Copy)]
pub(super) struct Exits {
    pub next: u32,
    pub fail: u32,
}

const ENDS: Exits = Exits { next: DONE, fail: FAILED };

#[derive(Default)]
pub(super) struct Lowering {
    /// The routines and options that we are inside.
    path: Vec<Arc<str>>,
    scope: u32,
    /// Routines being written out.
    calls: Vec<Call>,
    /// The names that were live at the last step.
    live: Arc<[Variable]>,
    pub pursuing: bool,
}

struct Call {
    routine: u16,
    entry: u32,
    /// Where its success leads.
    next: u32,
    /// Whether it has called itself.
    loops: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn plans(&mut self) {
        self.program.scopes.push(Scope::default());
        for _ in [DONE, FAILED] {
            self.label();
        }
        for (goal, entry, mut fields) in self.declared("goal", &self.program.goals) {
            let priority = priority(&mut fields).unwrap_or(0);
            let Some(strategies) = fields.get("strategy") else {
                self.rule(goal, entry.key.clone(), priority, entry.span, &mut fields);
                continue;
            };
            for key in ["on", "with", "when", "while", "until", "every", "interrupted", "do"] {
                if let Some(read) = entry.value.get(key).and_then(|_| fields.get(key)) {
                    let message =
                        format!("this goal has strategies, so `{key}` goes in each strategy");
                    self.report.error(read.span(), message);
                }
            }
            let mut names = Named::default();
            for (n, read) in strategies.list().enumerate() {
                let mut fields = read.fields();
                let own = fields.text("name").map_or_else(|| (n + 1).to_string(), Into::into);
                if names.add(&own, ()).is_none() {
                    self.report
                        .error(read.span(), format!("this goal already has a strategy `{own}`"));
                }
                let priority = self::priority(&mut fields).unwrap_or(priority);
                fields.text("about");
                self.rule(goal, format!("{}.{own}", entry.key), priority, read.span(), &mut fields);
            }
        }
        self.orders();
        self.skip_labels();
    }

    fn rule(
        &mut self,
        goal: u16,
        name: String,
        priority: i16,
        span: Span,
        fields: &mut Fields<'a>,
    ) {
        self.scope = Default::default();
        let on = self.names_in(fields, "on", "event", &self.program.events);
        let on_learning = self.names_in(fields, "on_learning", "event", &self.program.events);
        on_learning.iter().for_each(|&kind| self.program.events[kind].awaited = true);
        let triggered = fields.get("on").or(fields.get("on_learning")).is_some();
        for read in ["on", "on_learning"].into_iter().filter_map(|key| fields.get(key)) {
            if read.list().next().is_none() {
                self.report.error(read.span(), "name at least one event, or leave this out");
            }
        }
        if triggered {
            self.name_event(true, span);
        }
        let guard = self.guard(fields);
        let stated = fields.get("while");
        let holds = match stated {
            Some(_) => self.steady_condition(stated),
            None if triggered => Condition::default(),
            None => Condition(guard.when.0.iter().filter(|c| !c.random).cloned().collect()),
        };
        let score = fields.get("score").map(|read| self.value_of(read, Type::Number));
        let interrupted =
            fields.get("interrupted").and_then(|r| r.choice("choice", Interrupted::ALL));
        let was = fields.list("was").into_iter().filter_map(Read::text).map(Into::into).collect();
        let first = self.program.nodes.len() as u32;
        let entry = self.body(fields, ENDS);
        let rule = Rule {
            was,
            goal: Some(goal),
            priority,
            on,
            on_learning,
            guard,
            holds,
            holds_differ: stated.is_some(),
            score,
            every: fields.duration("every").unwrap_or(0),
            pace: fields.get("pace").and_then(gap),
            interrupted: interrupted.unwrap_or(Interrupted::Resume),
            ..self.plain_rule(name, span, first, entry)
        };
        self.program.goals[goal].push(self.program.rules.len() as u32);
        self.program.rules.push(rule);
    }

    fn plain_rule(&self, name: String, span: Span, first: u32, entry: u32) -> Rule {
        Rule {
            name: name.into(),
            was: Vec::new(),
            span,
            goal: None,
            priority: i16::MAX,
            on: Vec::new(),
            on_learning: Vec::new(),
            guard: Guard::default(),
            holds: Condition::default(),
            holds_differ: false,
            score: None,
            every: 0,
            pace: None,
            interrupted: Interrupted::Resume,
            entry,
            nodes: first..self.program.nodes.len() as u32,
            event_registers: self.scope.event_registers(),
        }
    }

    /// Gives every verb and routine a rule of its own. That also checks the unused ones.
    fn orders(&mut self) {
        let declared = ["verb", "routine"].iter().flat_map(|key| self.section(key));
        let mut callable: Vec<_> = declared.map(|(entry, _)| (&*entry.key, entry.span)).collect();
        callable.extend(self.program.quests.iter().next().map(|(_, q)| ("pursue", q.span)));
        for (name, span) in callable {
            self.scope = Default::default();
            let parameters = match (self.program.verbs.find(name), self.routines.find(name)) {
                (Some(verb), _) => self.program.verbs[verb].parameters.clone(),
                (_, Some(routine)) => self.routines[routine].0.clone(),
                _ => vec![("quest".into(), Type::Quest)],
            };
            let registers =
                parameters.iter().map(|(name, ty)| (self.variable(name, *ty, span), *ty));
            let values: Vec<_> = registers.map(|(r, ty)| Typed::new(Expr::Var(r), ty)).collect();
            let (first, parameters) =
                (self.program.nodes.len() as u32, self.scope.variables.clone());
            let entry = match (self.program.verbs.find(name), self.routines.find(name)) {
                (Some(verb), _) => {
                    let arguments = values.into_iter().map(|value| value.expr).collect();
                    self.node(Op::Act { verb, arguments, answer: None }, ENDS, name, span)
                }
                (_, Some(routine)) => self.routine(routine, values, ENDS, span),
                _ => self.pursue(values[0].clone(), ENDS, span),
            };
            let rule = self.plain_rule(format!("order.{name}"), span, first, entry);
            self.program
                .orders
                .add(name, Order { rule: self.program.rules.len() as u32, parameters });
            self.program.rules.push(rule);
        }
    }

    pub(super) fn node(&mut self, op: Op, exits: Exits, text: &str, span: Span) -> u32 {
        // What a node is about to name still holds whatever its register held before.
        let live = self.scope.variables.iter().filter(|variable| !op.writes(variable.register));
        // Most steps have the names of the one before, and can share them.
        if !matches!(op, Op::Pass) && !self.lowering.live.iter().eq(live.clone()) {
            self.lowering.live = live.cloned().collect();
        }
        let origin = match op {
            Op::Pass => Origin::default(),
            _ => Origin {
                path: self.lowering.path.last().cloned().unwrap_or_default(),
                text: text.into(),
                span,
                variables: self.lowering.live.clone(),
            },
        };
        let Exits { next, fail } = exits;
        self.program.nodes.push(Node { op, next, fail, scope: self.lowering.scope });
        self.program.origins.push(origin);
        self.program.nodes.len() as u32 - 1
    }

    /// A node that stands for a place which is not known yet.
    pub(super) fn label(&mut self) -> u32 {
        self.node(Op::Pass, Exits { next: FAILED, fail: FAILED }, "", Span::default())
    }

    pub(super) fn aim(&mut self, label: u32, at: u32) {
        self.program.nodes[label as usize].next = at;
    }

    pub(super) fn test(&mut self, guard: Guard, exits: Exits, span: Span) -> u32 {
        if guard.with.is_empty() && guard.when.0.is_empty() {
            return exits.next;
        }
        let names = guard.with.iter().map(|binding| &*binding.text);
        let text: Vec<_> = names.chain(guard.when.0.iter().map(|clause| &*clause.text)).collect();
        let text = text.join(" and ");
        self.node(Op::Test(Box::new(guard)), exits, &text, span)
    }

    pub(super) fn require(&mut self, when: Condition, exits: Exits, span: Span) -> u32 {
        self.test(Guard::new(Vec::new(), when), exits, span)
    }

    /// Whether there is room for another step.
    pub(super) fn has_room(&mut self, span: Span) -> bool {
        if self.program.nodes.len() >= limit::PLAN_STEPS {
            self.exceed(span, format!("plans grow past {} steps here", limit::PLAN_STEPS));
        }
        self.afford(0, span)
    }

    /// Lowers something inside a named routine or option.
    pub(super) fn within(
        &mut self,
        name: &str,
        span: Span,
        lower: impl FnOnce(&mut Self) -> u32,
    ) -> u32 {
        if self.lowering.path.len() >= limit::PLAN_DEPTH {
            self.exceed(span, format!("plans nest more than {} deep here", limit::PLAN_DEPTH));
        }
        let length = self.lowering.path.last().map_or(0, |outer| outer.len()) + name.len();
        if !self.has_room(span) || !self.afford(length / BYTES_PER_PART / 4, span) {
            return FAILED;
        }
        let path = match self.lowering.path.last() {
            Some(outer) if name.is_empty() => outer.clone(),
            Some(outer) if !outer.is_empty() => format!("{outer} > {name}").into(),
            _ => name.into(),
        };
        let mark = self.scope.mark();
        self.lowering.path.push(path);
        let entry = lower(self);
        self.lowering.path.pop();
        self.scope.rewind(mark);
        entry
    }

    /// Lowers something that ends early, at `exit`, when `condition` comes to be `ends_on`.
    pub(super) fn watched(
        &mut self,
        condition: &Condition,
        ends_on: bool,
        exit: u32,
        lower: impl FnOnce(&mut Self) -> u32,
    ) -> u32 {
        let outer = self.lowering.scope;
        if !condition.0.is_empty() {
            self.lowering.scope = self.program.scopes.len() as u32;
            self.program.scopes.push(Scope { outer, condition: condition.clone(), ends_on, exit });
        }
        let entry = lower(self);
        self.lowering.scope = outer;
        entry
    }

    /// A table with `with`, `when`, `while`, `tries` and a body. If it does not apply, the plan
    /// goes to `skip`.
    pub(super) fn block(&mut self, fields: &mut Fields<'a>, exits: Exits, skip: u32) -> u32 {
        let (span, inside) = (fields.span(), self.label());
        let guard = self.guard(fields);
        let holds = self.steady_condition(fields.get("while"));
        let mut entry = inside;
        if let Some(tries) = fields.get("tries").and_then(tries) {
            entry = self.node(Op::Attempt(tries), Exits { next: entry, fail: skip }, "tries", span);
        }
        entry = self.require(holds.clone(), Exits { next: entry, fail: skip }, span);
        entry = self.test(guard, Exits { next: entry, fail: skip }, span);
        let body = self.watched(&holds, false, exits.fail, |this| this.body(fields, exits));
        self.aim(inside, body);
        entry
    }

    /// `unless`, `until`, `repeat`, and then `do` or `option`.
    fn body(&mut self, fields: &mut Fields<'a>, exits: Exits) -> u32 {
        let (span, first) = (fields.span(), self.program.nodes.len() as u32);
        let unless = self.condition(fields.get("unless"));
        let until = self.steady_condition(fields.get("until"));
        let inside = self.label();
        let repeats = fields.flag("repeat");
        let round = if repeats { self.round(inside, exits.fail, span) } else { inside };
        let top = match until.0.is_empty() {
            true => round,
            false => self.require(until.clone(), Exits { next: exits.next, fail: round }, span),
        };
        let next = if repeats { top } else { self.require(until.clone(), exits, span) };
        let (steps, options) = (fields.get("do"), fields.get("option"));
        let body = self.watched(&until, true, exits.next, |this| match (steps, options) {
            (Some(steps), None) => this.steps(steps, Exits { next, ..exits }),
            (None, Some(options)) => this.options(options, Exits { next, ..exits }),
            _ => {
                this.report.error(span, "this needs either `do` or `option`");
                FAILED
            }
        });
        self.aim(inside, body);
        if unless.0.is_empty() {
            return top;
        }
        let reset = Op::Reset(first..self.program.nodes.len() as u32);
        let reset = self.node(reset, Exits { next: exits.fail, ..exits }, "unless", span);
        self.require(unless, Exits { next: reset, fail: top }, span)
    }

    /// The head of a loop, which keeps it from going round without taking time.
    fn round(&mut self, next: u32, fail: u32, span: Span) -> u32 {
        self.node(Op::Repeat, Exits { next, fail }, "repeat", span)
    }

    /// The first option that applies is taken. One that fails falls through to the next.
    fn options(&mut self, list: Read<'a>, exits: Exits) -> u32 {
        let entry = self.label();
        let mut here = entry;
        for read in list.list() {
            let (mut fields, fail) = (read.fields(), self.label());
            let name = fields.text("name").unwrap_or_default();
            fields.text("about");
            let option = self.within(name, read.span(), |this| {
                this.block(&mut fields, Exits { fail, ..exits }, fail)
            });
            self.aim(here, option);
            here = fail;
        }
        self.aim(here, exits.fail);
        entry
    }

    pub(super) fn routine(
        &mut self,
        routine: u16,
        values: Vec<Typed>,
        exits: Exits,
        span: Span,
    ) -> u32 {
        let (parameters, read) = self.routines[routine].clone();
        let name = self.routines.name(routine).to_owned();
        if let Some(call) = self.lowering.calls.iter_mut().find(|call| call.routine == routine) {
            call.loops = true;
            if call.next != exits.next || !parameters.is_empty() {
                let help = "only a routine that takes nothing can do so, as its last step; or use `repeat`";
                self.report.error_with(span, format!("`{name}` calls itself"), help);
            }
            return call.entry;
        }
        self.within(&name, span, |this| {
            let inside = this.label();
            let names = parameters.iter().map(|(name, _)| &**name);
            let entry = this.pass_in(names.zip(values).collect(), inside, span);
            let mut fields = read.fields();
            for key in ["takes", "was", "about"] {
                fields.get(key);
            }
            this.lowering.calls.push(Call {
                routine,
                entry: inside,
                next: exits.next,
                loops: false,
            });
            let mark = this.scope.mark();
            let mut body = this.block(&mut fields, exits, exits.fail);
            this.scope.rewind(mark);
            if this.lowering.calls.pop().is_some_and(|call| call.loops) {
                body = this.round(body, exits.fail, span);
            }
            this.aim(inside, body);
            entry
        })
    }

    /// Starts a scope that sees only these values, each worked out once.
    pub(super) fn pass_in(&mut self, values: Vec<(&str, Typed)>, next: u32, span: Span) -> u32 {
        self.scope.seal();
        let mut with = Vec::new();
        for (name, value) in values {
            match value.ty.filter(|_| !value.is_plain()) {
                Some(ty) => {
                    let (register, text) = (self.local(name, ty, span), name.into());
                    let expr = value.expr;
                    with.push(crate::program::Binding { register, expr, wanted: None, text, span });
                }
                None => self.scope.name(name, value),
            }
        }
        self.test(Guard { with, ..Guard::default() }, Exits { next, fail: FAILED }, span)
    }

    /// Points everything past the labels, so that none is visited at run time.
    fn skip_labels(&mut self) {
        let program = &mut self.program;
        let resolve = |nodes: &[Node], mut at: u32| {
            // Routines that do nothing but call each other make a ring of labels.
            for _ in 0..limit::PLAN_DEPTH * 8 {
                match nodes[at as usize] {
                    Node { op: Op::Pass, next, .. } if at > FAILED => at = next,
                    _ => return at,
                }
            }
            FAILED
        };
        // Labels mostly point forward, so going backward keeps every chain short.
        for n in (0..program.nodes.len()).rev() {
            program.nodes[n].next = resolve(&program.nodes, program.nodes[n].next);
        }
        for n in 0..program.nodes.len() {
            program.nodes[n].fail = resolve(&program.nodes, program.nodes[n].fail);
        }
        program.rules.iter_mut().for_each(|rule| rule.entry = resolve(&program.nodes, rule.entry));
        program
            .scopes
            .iter_mut()
            .for_each(|scope| scope.exit = resolve(&program.nodes, scope.exit));
    }
}

fn priority(fields: &mut Fields<'_>) -> Option<i16> {
    fields.whole("priority", -30_000, 30_000).map(|priority| priority as i16)
}

fn tries(read: Read<'_>) -> Option<u32> {
    let tries = read.number(1.0, u32::MAX.into())?;
    if tries.fract() == 0.0 { Some(tries as u32) } else { read.fail("expected a whole number") }
}

fn gap(read: Read<'_>) -> Option<Gap> {
    let text = fold(read.value.as_text().unwrap_or_default());
    let count = text.trim_end_matches('s').strip_suffix("_decision");
    match count.and_then(|count| count.parse().ok()) {
        Some(decisions) => Some(Gap::Decisions(decisions)),
        None => read.duration().map(Gap::Time),
    }
}
