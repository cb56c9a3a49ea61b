//! Verbs, and the effects that a host may read from the pack instead of coding them.

use super::Compiler;
use super::expr::{Domain, Text, Typed};
use crate::limit;
use crate::name::fold;
use crate::program::{Change, Effect, Expr, Guard, Search, Subject, Tally, Type, Verb};
use crate::read::{Fields, Read};
use crate::syntax::{Argument, Ast, Form};

/// Long enough for any ordinary action, and short enough that a lost answer is not for ever.
const TIMEOUT: u64 = 3_600_000;

/// A verb that may take long must not be cut short by its timeout every time.
fn timeout(fields: &mut Fields<'_>, lasts: Option<&Expr>) -> u64 {
    let (lasts, usual) = match lasts {
        Some(&Expr::Const(seconds)) => {
            let lasts = u64::from(f32::from_bits(seconds).ceil() as u32) * 1000;
            (lasts, if lasts < TIMEOUT { TIMEOUT } else { lasts + TIMEOUT })
        }
        Some(_) => (0, 24 * TIMEOUT),
        None => (0, TIMEOUT),
    };
    let given = fields.get("timeout").and_then(|read| match read.duration()? {
        timeout if timeout < lasts => read.fail("the verb `lasts` longer than this"),
        timeout => Some(timeout.max(1)),
    });
    given.unwrap_or(usual)
}

impl Compiler<'_> {
    pub(super) fn verbs(&mut self) {
        for (position, entry, mut fields) in self.declared("verb", &self.program.verbs) {
            let mut parameters = self.parameters(&mut fields);
            if parameters.len() > limit::VERB_ARGUMENTS {
                let message = format!("a verb takes at most {} things", limit::VERB_ARGUMENTS);
                self.report.error(entry.span, message);
                parameters.truncate(limit::VERB_ARGUMENTS);
            }
            self.scope = Default::default();
            self.scope.all_knowing = true;
            for (name, ty) in &parameters {
                self.parameter(name, *ty, entry.span);
            }
            let harms = fields.get("harms").and_then(|read| {
                let name = fold(read.text()?);
                let found =
                    parameters.iter().position(|p| fold(&p.0) == name && p.1 == Type::Character);
                found.or_else(|| read.fail("this must name a character that the verb takes"))
            });
            let gives = fields.get("gives").and_then(|read| read.choice("type", Type::STORABLE));
            let lasts = fields.get("lasts").map(|read| self.value_of(read, Type::Number));
            let mut effects = Vec::new();
            let verb = Verb {
                gives,
                timeout: timeout(&mut fields, lasts.as_ref()),
                harms: harms.map(|position| position as u8),
                leaves: fields.flag("leaves"),
                lasts,
                walks_to: fields.get("walks_to").map(|read| self.value_of(read, Type::Place)),
                effects: Vec::new(),
                parameters,
            };
            self.effects(&fields.list("effects"), gives, &mut effects);
            self.program.verbs[position] = Verb { effects, ..verb };
        }
    }

    fn effects(&mut self, list: &[Read<'_>], gives: Option<Type>, out: &mut Vec<Effect>) {
        let mark = self.scope.mark();
        for &read in list {
            if !read.value.is_table() {
                let parsed = self.parse(read, true);
                out.extend(parsed.and_then(|(ast, text)| self.effect(&ast, text, gives)));
                continue;
            }
            let mut fields = read.fields();
            if let Some(needs) = fields.get("needs") {
                let when = self.condition(Some(needs));
                let tests = when.0.iter().map(|clause| clause.expr.clone()).collect();
                let mut unmet = when;
                unmet.0.truncate(1);
                unmet
                    .0
                    .iter_mut()
                    .for_each(|c| c.expr = Expr::Not(Box::new(Expr::All(Box::clone(&tests)))));
                out.push(Effect::SkipUnless(Guard::new(Vec::new(), unmet), 1));
                out.push(Effect::Fail(fields.text("reason").unwrap_or("it cannot be done").into()));
                continue;
            }
            let inner = self.scope.mark();
            let each = fields.get("each").and_then(|read| Some((read, self.each(read)?)));
            let guard = self.guard(&mut fields);
            let mut body = Vec::new();
            fields.need("do");
            self.effects(&fields.list("do"), gives, &mut body);
            let length = body.len() as u32;
            if let Some((read, (search, filter))) = each {
                if body.iter().any(|effect| matches!(effect, Effect::Each(..))) {
                    read.fail::<()>("there is another `each` within this one");
                }
                out.push(Effect::Each(Box::new(search), length + 2));
                out.push(Effect::SkipUnless(filter, length + 1));
            }
            out.push(Effect::SkipUnless(guard, length));
            out.append(&mut body);
            self.scope.rewind(inner);
        }
        self.scope.rewind(mark);
    }

    /// `name in collection where ...`, as the whole collection and a test of each member.
    fn each(&mut self, read: Read<'_>) -> Option<(Search, Guard)> {
        let (ast, text) = self.parse(read, true)?;
        let search = match &ast.form {
            Form::Search(search) if search.score.is_none() => search,
            _ => return read.fail("write this as `name in collection where ...`, with no `by`"),
        };
        let (among, of) = self.collection(&search.among, text)?;
        let register = self.local(&search.name.text, among.ty(), text.span(&search.name.range));
        let filter = search.filter.as_ref().map(|filter| self.clauses(filter, text));
        let all = Search { tally: Tally::Count, register, among, of, filter: None, score: None };
        Some((all, Guard::new(Vec::new(), filter.unwrap_or_default())))
    }

    fn effect(&mut self, ast: &Ast, text: Text<'_>, gives: Option<Type>) -> Option<Effect> {
        let span = text.span(&ast.range);
        let (result, call) = match &ast.form {
            Form::Let(name, value) => (Some(name), &**value),
            _ => (None, ast),
        };
        let change = match &call.form {
            Form::Call(name, arguments) => Change::from_word(&name.text).map(|c| (c, &**arguments)),
            _ => None,
        };
        let Some((change, arguments)) = change else {
            if let (Form::Call(name, _), None) = (&call.form, result) {
                let (span, name) = (text.span(&name.range), &*name.text);
                if self.callable().any(|step| fold(step) == name) {
                    let help = "a verb changes the world; put this in the `do` that uses the verb";
                    self.report.error_with(
                        span,
                        format!("`{name}` is a step, not an effect"),
                        help,
                    );
                } else {
                    self.report.unknown(span, "effect", name, Change::ALL.iter().map(|c| c.0));
                }
                return None;
            }
            let with = self.binding(ast, text).into_iter().collect();
            return Some(Effect::SkipUnless(Guard { with, ..Guard::default() }, 0));
        };
        let typed = |compiler: &mut Self, n: usize, ty| {
            (compiler.check_as(&arguments[n].value, text, ty), ty)
        };
        Some(match (change, arguments) {
            (Change::Set, [fact, value]) => {
                let target = self.check(&fact.value, text);
                let value = self.check_like(&value.value, text, &target).expr;
                match target.expr {
                    Expr::Own(fact) if self.program.facts[fact].of == Subject::World => {
                        Effect::Set(fact, [Expr::Const(0), value])
                    }
                    Expr::Own(fact) => Effect::Set(fact, [Expr::Me, value]),
                    Expr::Fact(fact, of) => Effect::Set(fact, [*of, value]),
                    _ => return target.ty.and_then(|_| self.misused(change, span)),
                }
            }
            (Change::Create, [kind, holder]) => {
                let model =
                    Typed { domain: Some(Domain::Items), ..Typed::new(Expr::Me, Type::Word) };
                let kind = self.check_like(&kind.value, text, &model).expr;
                let (holder, ty) = self.holder(holder, text);
                let register = result.map(|name| self.local(&name.text, Type::Item, span));
                Effect::Create([kind, holder], ty, register)
            }
            (Change::Move, [_, holder]) => {
                Effect::Other(change, vec![typed(self, 0, Type::Item), self.holder(holder, text)])
            }
            (Change::Destroy, [_]) => Effect::Other(change, vec![typed(self, 0, Type::Item)]),
            (Change::Kill, [_]) => Effect::Other(change, vec![typed(self, 0, Type::Character)]),
            (Change::Bring, [_, _]) => Effect::Other(
                change,
                vec![typed(self, 0, Type::Character), typed(self, 1, Type::Place)],
            ),
            (Change::Answer, [_]) if let Some(ty) = gives => {
                Effect::Other(change, vec![typed(self, 0, ty)])
            }
            (Change::Report, [kind, rest @ ..]) => {
                let kind = self.event_kind(kind, text)?;
                let is_seen = |argument: &&Argument| {
                    argument.label.as_ref().is_some_and(|l| l.text == "seen")
                };
                let seen =
                    rest.iter().find(is_seen).map(|s| self.check_as(&s.value, text, Type::Flag));
                let details = self.details(rest.iter().filter(|argument| !is_seen(argument)), text);
                Effect::Report(kind, details, seen.unwrap_or(Expr::Const(1)))
            }
            _ => return self.misused(change, span),
        })
    }

    fn holder(&mut self, argument: &Argument, text: Text<'_>) -> (Expr, Type) {
        let typed = self.check(&argument.value, text);
        let ty = typed.ty.filter(|ty| *ty == Type::Place).unwrap_or(Type::Character);
        (self.fit(typed, ty, text.span(&argument.value.range)), ty)
    }

    fn misused<T>(&self, change: Change, span: crate::source::Span) -> Option<T> {
        let usage = match change {
            Change::Set => "set(fact, value)",
            Change::Move => "move(item, character or place)",
            Change::Create => "create('kind', character or place)",
            Change::Destroy => "destroy(item)",
            Change::Kill => "kill(character)",
            Change::Bring => "bring(character, place)",
            Change::Report => "report('event', details...)",
            Change::Answer => "answer(value), in a verb that has `gives`",
        };
        self.report.error(span, format!("write this as {usage}"));
        None
    }
}
