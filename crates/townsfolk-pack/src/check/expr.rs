//! Types expressions. After a mistake an expression has no type, and fits anywhere, so that one
//! slip is reported once.

use std::ops::Range;
use std::rc::Rc;

use super::Compiler;
use crate::limit;
use crate::program::{
    Binding, Clause, Condition, Detail, Expr, Function, Guard, Known, Math, Probe, Subject, Tally,
    Term, Type, number,
};
use crate::read::{Fields, Read};
use crate::source::Span;
use crate::syntax::{self, Ast, Form, Name};
use crate::tree::Data;

/// The words that a value can be, where that is known.
#[derive(Clone, Copy)]
pub(super) enum Domain {
    Events,
    Quests,
    Steps,
    Items,
    Places,
    Archetypes,
    Fact(u16),
}

#[derive(Clone)]
pub(super) struct Typed {
    pub expr: Expr,
    pub ty: Option<Type>,
    pub domain: Option<Domain>,
}

impl Typed {
    pub const NOTHING: Self = Self { expr: Expr::Const(0), ty: None, domain: None };

    pub fn new(expr: Expr, ty: Type) -> Self {
        Self { expr, ty: Some(ty), domain: None }
    }

    pub fn number(n: f64) -> Self {
        Self::new(Expr::Const(number(n as f32)), Type::Number)
    }

    /// Whether it is as cheap to repeat as to store, and the same each time.
    pub fn is_plain(&self) -> bool {
        match &self.expr {
            Expr::Const(_) | Expr::Var(_) | Expr::Me => true,
            Expr::Detail(_, of) => matches!(**of, Expr::Var(_)),
            Expr::Term(term, of) => (*term as usize) < Term::STORED && matches!(**of, Expr::Var(_)),
            _ => false,
        }
    }
}

/// The string that an expression was parsed from.
#[derive(Clone, Copy)]
pub(super) struct Text<'t> {
    pub value: &'t str,
    offset: Option<u32>,
    whole: Span,
}

impl Text<'_> {
    pub fn span(&self, range: &Range<usize>) -> Span {
        self.offset.map_or(self.whole, |offset| {
            Span::new(self.whole.file, offset as usize + range.start..offset as usize + range.end)
        })
    }

    pub fn quote(&self, range: &Range<usize>) -> Box<str> {
        let typed = &self.value[range.clone()];
        let is_tidy = typed.bytes().all(|b| b == b' ' || b.is_ascii_graphic())
            && typed.as_bytes().windows(2).all(|pair| pair != b"  ");
        if is_tidy {
            typed.into()
        } else {
            Vec::from_iter(typed.split_whitespace()).join(" ").into()
        }
    }
}

pub(super) fn a(ty: Type) -> String {
    match ty {
        Type::Flag => "true or false".into(),
        Type::Item | Type::Event => format!("an {}", ty.word()),
        _ => format!("a {}", ty.word()),
    }
}

/// Copying this much text counts as one part of an expression.
pub(super) const BYTES_PER_PART: usize = 16;

impl Compiler<'_> {
    /// Reports that a limit has been passed. Nothing more is written out after that, since every
    /// use of the culprit would only pass it again.
    pub(super) fn exceed(&mut self, span: Span, message: String) {
        if std::mem::replace(&mut self.parts, usize::MAX) != usize::MAX {
            self.report.error(span, message);
        }
    }

    /// Counts work toward the limit. False once that has been passed.
    pub(super) fn afford(&mut self, parts: usize, span: Span) -> bool {
        match self.parts.checked_add(parts) {
            Some(total) if total <= limit::EXPRESSION_PARTS => self.parts = total,
            _ if self.parts == usize::MAX => {}
            _ => self.exceed(
                span,
                format!("expressions grow past {} parts here", limit::EXPRESSION_PARTS),
            ),
        }
        self.parts != usize::MAX
    }

    pub(super) fn parse<'t>(&mut self, read: Read<'t>, names: bool) -> Option<(Rc<Ast>, Text<'t>)> {
        let Data::Text(string) = &read.value.data else {
            return read.fail("expected an expression, in quotes");
        };
        if !self.afford(string.value.len() / BYTES_PER_PART, read.span()) {
            return None;
        }
        let text = match self.late {
            Some(whole) if whole != read.span() => {
                Text { value: &string.value, offset: None, whole }
            }
            _ => Text { value: &string.value, offset: string.offset, whole: read.span() },
        };
        let parsed = &mut self.parsed[usize::from(names)];
        if let Some(ast) = parsed.get(text.value) {
            return Some((ast.clone(), text));
        }
        match syntax::parse(text.value, names).map(Rc::new) {
            Ok(ast) => {
                parsed.insert(text.value.into(), ast.clone());
                Some((ast, text))
            }
            Err(error) => {
                self.report.error(text.span(&error.range), error.message);
                None
            }
        }
    }

    /// An expression of any type. A bare number or flag stands for itself.
    pub(super) fn value(&mut self, read: Read<'_>) -> Typed {
        match read.value.data {
            Data::Number(n) => Typed::number(n),
            Data::Flag(flag) => Typed::new(Expr::Const(flag.into()), Type::Flag),
            _ => self.parse(read, false).map_or(Typed::NOTHING, |(ast, t)| self.check(&ast, t)),
        }
    }

    pub(super) fn value_of(&mut self, read: Read<'_>, ty: Type) -> Expr {
        let typed = self.value(read);
        self.fit(typed, ty, read.span())
    }

    pub(super) fn check_as(&mut self, ast: &Ast, text: Text<'_>, ty: Type) -> Expr {
        if let (Form::Nothing, Type::Number) = (&ast.form, ty) {
            self.report.error(text.span(&ast.range), "expected a number, but this is nothing");
        }
        let typed = self.check(ast, text);
        self.fit(typed, ty, text.span(&ast.range))
    }

    pub(super) fn fit(&self, typed: Typed, wanted: Type, span: Span) -> Expr {
        match typed.ty {
            Some(Type::Number) if wanted == Type::Flag => {
                let help = "compare it with something, as in `... > 0`";
                self.report.error_with(span, "expected true or false, but this is a number", help);
            }
            // Anything else counts as true when it is something.
            Some(ty) if wanted == Type::Flag && ty != Type::Flag => {
                return Expr::Not(Box::new(Expr::Not(Box::new(typed.expr))));
            }
            Some(ty) if ty != wanted => {
                self.report.error(span, format!("expected {}, but this is {}", a(wanted), a(ty)));
            }
            _ => {}
        }
        typed.expr
    }

    /// A condition: one expression, or a list that must all hold.
    pub(super) fn condition(&mut self, read: Option<Read<'_>>) -> Condition {
        let mut clauses = Vec::new();
        for read in read.into_iter().flat_map(Read::list) {
            if let Data::Flag(flag) = read.value.data {
                let (expr, text) = (Expr::Const(flag.into()), flag.to_string().into());
                let span = read.span();
                clauses.push(Clause { expr, random: false, text, span, probes: Box::default() });
            } else if let Some((ast, text)) = self.parse(read, false) {
                clauses.extend(self.clauses(&ast, text).0);
            }
        }
        Condition(clauses)
    }

    pub(super) fn clauses(&mut self, ast: &Ast, text: Text<'_>) -> Condition {
        let parts = match &ast.form {
            Form::And(parts) => parts,
            _ => std::slice::from_ref(ast),
        };
        let clause = |part: &Ast| {
            let rolls = self.rolls;
            self.probes = Some(Vec::new());
            let expr = self.check_as(part, text, Type::Flag);
            let probes = self.probes.take().unwrap_or_default().into();
            let (span, text) = (text.span(&part.range), text.quote(&part.range));
            Clause { expr, random: self.rolls != rolls, text, span, probes }
        };
        Condition(parts.iter().map(clause).collect())
    }

    /// A condition that is tested again and again, so must not change its mind by chance.
    pub(super) fn steady_condition(&mut self, read: Option<Read<'_>>) -> Condition {
        let condition = self.condition(read);
        for clause in condition.0.iter().filter(|clause| clause.random) {
            let message = "this is tested over and over, so it cannot use chance";
            self.report.error_with(clause.span, message, "roll once, in `when` or `with`");
        }
        condition
    }

    /// The `with` and `when` of a table. The names that `with` gives stay in scope.
    pub(super) fn guard(&mut self, fields: &mut Fields<'_>) -> Guard {
        let mut with = Vec::new();
        for read in fields.list("with") {
            if let Some((ast, text)) = self.parse(read, true) {
                with.extend(self.binding(&ast, text));
            }
        }
        Guard::new(with, self.condition(fields.get("when")))
    }

    pub(super) fn binding(&mut self, ast: &Ast, text: Text<'_>) -> Option<Binding> {
        let span = text.span(&ast.range);
        let (name, value) = match &ast.form {
            Form::Let(name, value) => (name, self.check(value, text)),
            Form::Search(search) => (&search.name, self.search(Tally::Best, search, text)),
            _ => {
                let help = "write `name = value`, or `name in collection where ... by ...`";
                self.report.error_with(span, "this gives no name to anything", help);
                return None;
            }
        };
        let Some(ty) = value.ty else {
            if matches!(&ast.form, Form::Let(_, value) if matches!(value.form, Form::Nothing)) {
                self.report.error(span, "there is no use in naming a value that is always nothing");
            }
            self.scope.name(&name.text, Typed::NOTHING);
            return None;
        };
        let register = self.variable(&name.text, ty, text.span(&name.range));
        self.scope.name(&name.text, Typed { expr: Expr::Var(register), ..value });
        let wanted = match &ast.form {
            Form::Search(search) => {
                Some(search.filter.as_ref().map(|f| self.clauses(f, text)).unwrap_or_default())
            }
            _ => None,
        };
        Some(Binding { register, expr: value.expr, wanted, text: text.quote(&ast.range), span })
    }

    pub(super) fn check(&mut self, ast: &Ast, text: Text<'_>) -> Typed {
        let span = text.span(&ast.range);
        if self.depth >= limit::EXPRESSION_DEPTH {
            self.exceed(
                span,
                format!("formulas here nest more than {} deep", limit::EXPRESSION_DEPTH),
            );
        }
        if !self.afford(1, span) {
            return Typed::NOTHING;
        }
        self.depth += 1;
        let typed = self.form(ast, text);
        self.depth -= 1;
        if let (Some(probes), Some(ty)) = (&mut self.probes, typed.ty)
            && matches!(ast.form, Form::Name(_) | Form::Field(..) | Form::Call(..))
            && probes.len() < 12
        {
            let quoted = text.quote(&ast.range);
            if probes.iter().all(|probe| probe.text != quoted) {
                probes.push(Probe { text: quoted, expr: typed.expr.clone(), ty });
            }
        }
        typed
    }

    fn form(&mut self, ast: &Ast, text: Text<'_>) -> Typed {
        let span = text.span(&ast.range);
        let flag = |expr| Typed::new(expr, Type::Flag);
        match &ast.form {
            Form::Number(n) => Typed::number(*n),
            Form::Flag(value) => flag(Expr::Const((*value).into())),
            Form::Nothing => Typed::NOTHING,
            Form::Me => Typed::new(Expr::Me, Type::Character),
            Form::Word(word) => Typed::new(Expr::Const(self.word(word, span)), Type::Word),
            Form::Name(name) => self.name(name, span, text),
            Form::Field(of, name) => self.field(of, name, text),
            Form::Call(name, arguments) => self.call(name, arguments, span, text),
            Form::Not(inner) => flag(self.check_as(inner, text, Type::Flag).negated()),
            Form::Negate(inner) => {
                let inner = self.check_as(inner, text, Type::Number);
                Typed::new(Expr::math(Math::Subtract, Expr::Const(0), inner), Type::Number)
            }
            Form::And(parts) => flag(Expr::All(self.flags(parts, text))),
            Form::Or(parts) => flag(Expr::Any(self.flags(parts, text))),
            Form::Binary(mark, parts) => self.binary(mark, parts, text),
            Form::OneOf(value, choices) => {
                let value = self.check(value, text);
                let mark = self.scope.mark();
                let register = self.passing(span);
                let held = Typed { expr: Expr::Var(register), ..value };
                let tests = choices.iter().map(|choice| {
                    let choice = self.check_like(choice, text, &held);
                    Expr::Same(Box::new([held.expr.clone(), choice.expr]))
                });
                let any = Expr::Any(tests.collect());
                self.scope.rewind(mark);
                flag(Expr::Let(register, Box::new([value.expr, any])))
            }
            Form::If(parts) => {
                let test = self.check_as(&parts[0], text, Type::Flag).tested();
                let yes = self.check(&parts[1], text);
                let no = self.check_like(&parts[2], text, &yes);
                let (ty, domain) = (yes.ty.or(no.ty), yes.domain);
                Typed { expr: Expr::If(Box::new([test, yes.expr, no.expr])), ty, domain }
            }
            Form::Search(_) | Form::Let(..) => {
                let help =
                    "a search goes in `with`, or in any(...), count(...), sum(...), best(...)";
                self.report.error_with(span, "this cannot stand here", help);
                Typed::NOTHING
            }
        }
    }

    fn flags(&mut self, parts: &[Ast], text: Text<'_>) -> Box<[Expr]> {
        parts.iter().map(|part| self.check_as(part, text, Type::Flag).tested()).collect()
    }

    fn binary(&mut self, mark: &str, parts: &[Ast; 2], text: Text<'_>) -> Typed {
        if let Some(math) = Math::from_word(mark) {
            let [left, right] =
                parts.each_ref().map(|part| self.check_as(part, text, Type::Number));
            let ty = if mark.starts_with(['<', '>']) { Type::Flag } else { Type::Number };
            return Typed::new(Expr::math(math, left, right), ty);
        }
        let [first, second] = match parts[0].form {
            Form::Word(_) => [&parts[1], &parts[0]],
            _ => [&parts[0], &parts[1]],
        };
        let first = self.check(first, text);
        let second = self.check_like(second, text, &first);
        let same = Expr::Same(Box::new([first.expr, second.expr]));
        Typed::new(if mark == "==" { same } else { Expr::Not(Box::new(same)) }, Type::Flag)
    }

    /// Checks a value that must be of the same type as `model`, and one of its words.
    pub(super) fn check_like(&mut self, ast: &Ast, text: Text<'_>, model: &Typed) -> Typed {
        let span = text.span(&ast.range);
        if let (Form::Word(word), Some(domain)) = (&ast.form, model.domain) {
            self.check_word(word, domain, span);
        }
        if let (Form::Name(name), Some(Type::Word)) = (&ast.form, model.ty)
            && !self.is_name(name)
        {
            let help = format!("a word goes in single quotes: '{name}'");
            self.report.error_with(span, format!("unknown name `{name}`"), help);
            return Typed::NOTHING;
        }
        let typed = self.check(ast, text);
        if let (Some(wanted), Some(ty)) = (model.ty, typed.ty)
            && wanted != ty
        {
            self.report.error(span, format!("expected {}, but this is {}", a(wanted), a(ty)));
        }
        typed
    }

    pub(super) fn check_word(&self, word: &str, domain: Domain, span: Span) {
        let (report, program) = (self.report, &self.program);
        match domain {
            Domain::Events => report.find(span, "event", word, &program.events),
            Domain::Quests => report.find(span, "quest", word, &program.quests),
            Domain::Items => report.find(span, "item", word, &program.items),
            Domain::Places => report.find(span, "place", word, &program.places),
            Domain::Archetypes => report.find(span, "archetype", word, &program.archetypes),
            Domain::Steps if self.late.is_some() => None,
            Domain::Steps => report.find(span, "quest step", word, &self.step_names),
            Domain::Fact(fact) => {
                let words = &program.facts[fact].words;
                let found = program.words.find(word).filter(|&w| words.contains(&w.into()));
                if found.is_none() && !words.is_empty() && !word.is_empty() {
                    let choices = words.iter().map(|&w| program.words.name(w as u16));
                    report.unknown(span, program.facts.name(fact), word, choices);
                }
                found
            }
        };
    }

    fn is_name(&self, name: &str) -> bool {
        self.scope.find(name).is_some()
            || self.program.facts.find(name).is_some()
            || self.formulas.find(name).is_some()
    }

    fn name(&mut self, name: &str, span: Span, text: Text<'_>) -> Typed {
        if let Some(typed) = self.scope.find(name) {
            return typed.clone();
        }
        if let Some(fact) = self.program.facts.find(name) {
            let of = self.program.facts[fact].of;
            if matches!(of, Subject::Character | Subject::World) {
                return self.fact(fact, Expr::Own(fact));
            }
            let help = format!("say which, as in `{}.{name}`", of.word());
            self.report.error_with(span, format!("`{name}` is a fact of each {}", of.word()), help);
            return Typed::NOTHING;
        }
        if matches!(name, "actor" | "target" | "event") && !self.is_name(name) {
            let help =
                "only a strategy with `on` knows of an event; a routine or formula must take it";
            self.report.error_with(span, format!("unknown name `{name}`"), help);
            return Typed::NOTHING;
        }
        self.call_named(name, span, &[], span, text)
    }

    pub(super) fn fact(&self, fact: u16, expr: Expr) -> Typed {
        let ty = self.program.facts[fact].ty;
        Typed { expr, ty: Some(ty), domain: (ty == Type::Word).then_some(Domain::Fact(fact)) }
    }

    fn field(&mut self, of: &Ast, name: &Name, text: Text<'_>) -> Typed {
        let span = text.span(&name.range);
        if let Form::Nothing = of.form {
            self.report.error(span, format!("this is nothing, so it has no `{}`", name.text));
        }
        let Typed { expr: of, ty: Some(ty), .. } = self.check(of, text) else {
            return Typed::NOTHING;
        };
        let (subject, kind, domain) = match ty {
            Type::Character => (Subject::Character, Function::Archetype, Domain::Archetypes),
            Type::Place => (Subject::Place, Function::PlaceKind, Domain::Places),
            Type::Item => (Subject::Item, Function::ItemKind, Domain::Items),
            Type::Event => {
                return self.listed(Detail::ALL, "detail", name, span, |d| Typed::detail(d, of));
            }
            Type::Quest => {
                return self.listed(Term::ALL, "term", name, span, |t| Typed::term(t, of));
            }
            _ => {
                self.report.error(span, format!("this is {}, so it has no `{}`", a(ty), name.text));
                return Typed::NOTHING;
            }
        };
        let facts = &self.program.facts;
        match facts.find(&name.text).filter(|&fact| facts[fact].of == subject) {
            Some(fact) if matches!(of, Expr::Me) => self.fact(fact, Expr::Own(fact)),
            Some(fact) => {
                if facts[fact].known == Known::Own && !self.scope.all_knowing {
                    let message = format!("nobody can know another's `{}`", name.text);
                    let help = "give the fact `known = \"sight\"` or `known = \"all\"`";
                    self.report.error_with(span, message, help);
                }
                self.fact(fact, Expr::Fact(fact, Box::new(of)))
            }
            None if name.text == "kind" => {
                let expr = Expr::Call(kind, Box::new([of]));
                Typed { expr, ty: Some(Type::Word), domain: Some(domain) }
            }
            None => {
                let own = facts.iter().filter(|(_, fact)| fact.of == subject);
                let names = own.map(|(fact, _)| facts.name(fact)).chain(["kind"]);
                self.report.unknown(span, &format!("{} fact", subject.word()), &name.text, names);
                Typed::NOTHING
            }
        }
    }

    fn listed<T: Copy>(
        &self,
        all: &[(&'static str, T)],
        sort: &str,
        name: &Name,
        span: Span,
        make: impl FnOnce(T) -> Typed,
    ) -> Typed {
        match all.iter().find(|(word, _)| *word == name.text) {
            Some((_, found)) => make(*found),
            None => {
                self.report.unknown(span, sort, &name.text, all.iter().map(|(word, _)| *word));
                Typed::NOTHING
            }
        }
    }
}
