//! Lowers the entries of a `do` list.

use super::Compiler;
use super::expr::{Text, Typed, a};
use super::plan::Exits;
use crate::program::{
    Change, Detail, Details, Expr, FAILED, Guard, Known, Meaning, Op, Subject, Type,
};
use crate::read::Read;
use crate::source::Span;
use crate::syntax::{Argument, Ast, Form};

/// Built-in steps, and how each is written.
const BUILT_IN: [(&str, &str); 10] = [
    ("wait", "wait(duration)"),
    ("check", "check(condition)"),
    ("set", "set(fact, value)"),
    ("feel", "feel(emotion, character, amount)"),
    ("observe", "observe('event', details...)"),
    ("invent", "name = invent('event', details...)"),
    ("settle", "settle(event)"),
    ("reflect", "reflect()"),
    ("listen", "listen()"),
    ("pursue", "pursue(quest)"),
];

/// A step as it was written: `result = name(arguments)`.
#[derive(Clone, Copy)]
struct Call<'t> {
    name: &'t str,
    arguments: &'t [Argument],
    result: Option<&'t str>,
    text: Text<'t>,
    span: Span,
}

impl<'a> Compiler<'a> {
    pub(super) fn steps(&mut self, list: Read<'a>, exits: Exits) -> u32 {
        let (mark, entry) = (self.scope.mark(), self.label());
        let (mut here, mut steps) = (entry, list.list().peekable());
        self.aim(entry, exits.next);
        while let Some(read) = steps.next()
            && self.has_room(read.span())
        {
            let next = if steps.peek().is_some() { self.label() } else { exits.next };
            let step = match read.value.is_table() {
                true => self.table_step(read, Exits { next, ..exits }),
                false => self.text_step(read, Exits { next, ..exits }).unwrap_or(FAILED),
            };
            self.aim(here, step);
            here = next;
        }
        self.scope.rewind(mark);
        entry
    }

    fn table_step(&mut self, read: Read<'a>, exits: Exits) -> u32 {
        let mut fields = read.fields();
        if let Some(needs) = fields.get("needs") {
            let when = self.condition(Some(needs));
            return self.require(when, exits, read.span());
        }
        let name = fields.text("name").unwrap_or_default();
        self.within(name, read.span(), |this| match fields.get("try") {
            Some(steps) => this.steps(steps, Exits { fail: exits.next, ..exits }),
            None => this.block(&mut fields, exits, exits.next),
        })
    }

    fn text_step(&mut self, read: Read<'a>, exits: Exits) -> Option<u32> {
        let (ast, text) = self.parse(read, true)?;
        let span = text.span(&ast.range);
        let (result, called) = match &ast.form {
            Form::Let(name, value) => (Some(&*name.text), &**value),
            _ => (None, &*ast),
        };
        let call = match &called.form {
            Form::Call(name, arguments) => Some((&*name.text, &**arguments)),
            Form::Name(name) => Some((&**name, &[][..])),
            _ => None,
        };
        let gives = |name: &str| name == "invent" || self.program.verbs.find(name).is_some();
        let Some((name, arguments)) = call.filter(|(name, _)| result.is_none() || gives(name))
        else {
            if !matches!(ast.form, Form::Let(..) | Form::Search(_)) {
                let help = "to test something here, write `check(...)`";
                self.report.error_with(span, "expected a step, such as `go_to(home)`", help);
                return None;
            }
            let with = self.binding(&ast, text).into_iter().collect();
            return Some(self.test(Guard { with, ..Guard::default() }, exits, span));
        };
        let call = Call { name, arguments, result, text, span };
        if let Some(routine) = self.routines.find(name) {
            let parameters = self.routines[routine].0.clone();
            let values = self.arguments(name, &parameters, arguments, span, text);
            return Some(self.routine(routine, values, exits, span));
        }
        let speech =
            self.program.events.find(name).filter(|&e| self.program.events[e].speech.is_some());
        let op = match (self.program.verbs.find(name), speech, name, arguments) {
            (Some(verb), ..) => self.act(verb, call),
            (_, Some(kind), ..) => self.speak(kind, call),
            (.., "check", [test]) => {
                let when = self.clauses(&test.value, text);
                return Some(self.require(when, exits, span));
            }
            (.., "pursue", [quest]) => {
                let quest = Typed::new(self.check_as(&quest.value, text, Type::Quest), Type::Quest);
                return Some(self.pursue(quest, exits, span));
            }
            _ => self.built_in(call)?,
        };
        Some(self.node(op, exits, &text.quote(&ast.range), span))
    }

    fn act(&mut self, verb: u16, call: Call<'_>) -> Op {
        let declared = &self.program.verbs[verb];
        let (parameters, gives) = (declared.parameters.clone(), declared.gives);
        let values = self.arguments(call.name, &parameters, call.arguments, call.span, call.text);
        if call.result.is_some() && gives.is_none() {
            let help = "give the verb `gives = \"place\"`, or whatever type its answer has";
            self.report.error_with(call.span, format!("`{}` gives no answer", call.name), help);
        }
        let answer = call.result.zip(gives).map(|(name, ty)| self.local(name, ty, call.span));
        Op::Act { verb, arguments: values.into_iter().map(|value| value.expr).collect(), answer }
    }

    fn speak(&mut self, kind: u16, call: Call<'_>) -> Op {
        let details = self.details(call.arguments.iter(), call.text);
        let needed: &[Detail] =
            match self.program.events[kind].speech.as_ref().and_then(|s| s.means) {
                None => &[],
                Some(Meaning::Offer) => &[Detail::Target],
                Some(Meaning::Tell | Meaning::Deny) => &[Detail::About],
                Some(_) => &[Detail::Target, Detail::Quest],
            };
        // A pack may have a speech with the name of an effect, as the standard one has `report`.
        let meant_effect = Change::from_word(call.name).is_some()
            && call
                .arguments
                .first()
                .is_some_and(|first| matches!(first.value.form, Form::Word(_)));
        for needed in
            needed.iter().filter(|needed| details.iter().all(|(given, _)| given != *needed))
        {
            match meant_effect {
                true => self.effect_as_step(call),
                false => self
                    .report
                    .error(call.span, format!("`{}` needs {}", call.name, a(needed.ty()))),
            }
        }
        if details.iter().any(|(detail, _)| *detail == Detail::Actor) {
            self.report.error(call.span, "the actor of a speech is always its speaker");
        }
        Op::Speak(kind, details)
    }

    fn built_in(&mut self, call: Call<'_>) -> Option<Op> {
        let Call { name, arguments, result, text, span } = call;
        let op = match (name, arguments) {
            ("wait", [time]) => Some(Op::Wait(self.check_as(&time.value, text, Type::Number))),
            ("settle", [event]) => Some(Op::Settle(self.check_as(&event.value, text, Type::Event))),
            ("reflect", []) => Some(Op::Reflect),
            ("listen", []) => Some(Op::Listen),
            ("set", [fact, value]) => return self.set(&fact.value, &value.value, text),
            (
                "feel",
                [
                    Argument { value: Ast { form: Form::Name(emotion), range, .. }, .. },
                    toward,
                    amount,
                ],
            ) => {
                let emotion = self.report.find(
                    text.span(range),
                    "emotion",
                    emotion,
                    &self.program.emotions,
                )?;
                let toward = self.check_as(&toward.value, text, Type::Character);
                Some(Op::Feel(
                    emotion,
                    Box::new([toward, self.check_as(&amount.value, text, Type::Number)]),
                ))
            }
            ("observe", [kind, rest @ ..]) => {
                Some(Op::Observe(self.event_kind(kind, text)?, self.details(rest.iter(), text)))
            }
            ("invent", [kind, rest @ ..]) if let Some(result) = result => {
                let (kind, details) =
                    (self.event_kind(kind, text), self.details(rest.iter(), text));
                let register = self.local(result, Type::Event, span);
                Some(Op::Invent(kind?, details, register))
            }
            _ => None,
        };
        match BUILT_IN.iter().find(|(each, _)| *each == name) {
            _ if op.is_some() => {}
            Some((_, usage)) => self.report.error(span, format!("write this as {usage}")),
            None if Change::from_word(name).is_some() => self.effect_as_step(call),
            None => self.report.unknown(span, "step", name, self.callable()),
        }
        op
    }

    /// Every name that can be called as a step.
    pub(super) fn callable(&self) -> impl Iterator<Item = &str> {
        let speeches = self.section("speech").into_iter().map(|(entry, _)| &*entry.key);
        let own = self.program.verbs.names().chain(self.routines.names()).chain(speeches);
        own.chain(BUILT_IN.map(|step| step.0))
    }

    fn effect_as_step(&self, call: Call<'_>) {
        let help =
            "only the host changes the world: put this in a verb's `effects`, and use the verb";
        self.report.error_with(
            call.span,
            format!("`{}` is an effect, not a step", call.name),
            help,
        );
    }

    fn set(&mut self, fact: &Ast, value: &Ast, text: Text<'_>) -> Option<Op> {
        let target = self.check(fact, text);
        let value = self.check_like(value, text, &target).expr;
        target.ty?;
        match target.expr {
            Expr::Own(fact)
                if let own = &self.program.facts[fact]
                    && own.of == Subject::Character
                    && own.known == Known::Own
                    && own.faction.is_none() =>
            {
                Some(Op::Set(fact, value))
            }
            _ => {
                let message = "a plan can set only its own character's private facts";
                let help = "the host owns the rest: use a verb";
                self.report.error_with(text.span(&fact.range), message, help);
                None
            }
        }
    }

    pub(super) fn event_kind(&mut self, argument: &Argument, text: Text<'_>) -> Option<u16> {
        let span = text.span(&argument.value.range);
        let (Form::Word(name) | Form::Name(name)) = &argument.value.form else {
            self.report.error(span, "expected the name of an event, in single quotes");
            return None;
        };
        self.report.find(span, "event", name, &self.program.events)
    }

    /// The details of a new event. An argument with no label fills the first free one of its type.
    pub(super) fn details<'t>(
        &mut self,
        arguments: impl Iterator<Item = &'t Argument>,
        text: Text<'_>,
    ) -> Details {
        let stored = &Detail::ALL[..Detail::STORED];
        let mut details: Vec<(Detail, Expr)> = Vec::new();
        for Argument { label, value } in arguments {
            let (span, typed) = (text.span(&value.range), self.check(value, text));
            let mut free =
                stored.iter().filter(|(_, d)| details.iter().all(|(given, _)| given != d));
            let found = match label {
                Some(label) => free.find(|(word, _)| *word == label.text),
                None => free
                    .find(|(_, d)| *d != Detail::Actor && typed.ty.is_none_or(|ty| ty == d.ty())),
            };
            match (found, label) {
                (Some(&(_, detail)), _) => {
                    details.push((detail, self.fit(typed, detail.ty(), span)))
                }
                (None, Some(label)) if Detail::from_word(&label.text).is_none() => {
                    let known = stored.iter().map(|detail| detail.0);
                    self.report.unknown(text.span(&label.range), "detail", &label.text, known);
                }
                _ => self.report.error(span, "an event has no room for this"),
            }
        }
        details.into()
    }
}
