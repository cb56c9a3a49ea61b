//! Calls within expressions: formulas, emotions, searches and built-in functions.
//!
//! A pack's own names come before ours, so a new built-in never breaks a pack.

use super::expr::{Domain, Text, Typed, a};
use super::{Compiler, Parameters};
use crate::program::{Collection, Expr, Function, Math, Search, Tally, Type, number};
use crate::read::{Fields, Read};
use crate::source::Span;
use crate::syntax::{self, Argument, Form, Name};

/// Functions that are written in terms of others.
const DERIVED: [&str; 6] = ["min", "max", "clamp", "random", "chance", "roll"];

impl<'a> Compiler<'a> {
    pub(super) fn declare_formulas(&mut self) {
        for (entry, read) in self.section("formula") {
            let formula = if read.value.is_table() {
                let mut fields = read.fields();
                fields.text("about");
                (self.parameters(&mut fields), fields.need("is"))
            } else {
                (Vec::new(), Some(read))
            };
            self.formulas.add(&entry.key, formula);
        }
        // A capability's bare name is the thinker's own true value.
        for (entry, read) in self.section("capability") {
            self.formulas.add(&entry.key, (Vec::new(), Some(read)));
        }
    }

    /// Checks each formula once by itself, so that a mistake in an unused one is still found.
    pub(super) fn check_formulas(&mut self) {
        for (entry, _) in self.section("formula") {
            let Some(position) = self.formulas.find(&entry.key) else { continue };
            if self.program.facts.find(&entry.key).is_some() {
                self.report.error(entry.span, format!("`{}` is already a fact", entry.key));
            }
            self.scope = Default::default();
            self.scope.all_knowing = true;
            let types = self.formulas[position].0.iter();
            let values = types.map(|(_, ty)| Typed::new(Expr::Const(0), *ty)).collect();
            self.expand(position, values, entry.span);
        }
    }

    /// The `takes` of a table: `["who: character", "item"]`.
    pub(super) fn parameters(&self, fields: &mut Fields<'_>) -> Parameters {
        let parameter = |read: Read<'_>| {
            let text = read.text()?;
            let (name, ty) = text.split_once(':').unwrap_or((text, text));
            let found = Type::from_word(&crate::name::fold(ty));
            if found.is_none() && !text.contains(':') {
                return read.fail(format!("give its type too, as in \"{text}: character\""));
            } else if found.is_none() {
                self.report.unknown(read.span(), "type", ty.trim(), Type::ALL.iter().map(|t| t.0));
            }
            Some((name.trim().to_owned(), found?))
        };
        fields.list("takes").into_iter().filter_map(parameter).collect()
    }

    /// Matches arguments to parameters, by position and then by label.
    pub(super) fn arguments(
        &mut self,
        name: &str,
        parameters: &[(String, Type)],
        arguments: &[Argument],
        span: Span,
        text: Text<'_>,
    ) -> Vec<Typed> {
        let mut values = vec![None; parameters.len()];
        for (n, Argument { label, value }) in arguments.iter().enumerate() {
            let position = match label {
                Some(label) => {
                    parameters.iter().position(|p| crate::name::fold(&p.0) == label.text)
                }
                None => (n < parameters.len()).then_some(n),
            };
            if let Some(position) = position {
                let ty = parameters[position].1;
                values[position] = Some(Typed::new(self.check_as(value, text, ty), ty));
            }
        }
        if arguments.len() != parameters.len() || values.iter().any(Option::is_none) {
            let wanted: Vec<_> = parameters.iter().map(|(_, ty)| a(*ty)).collect();
            let wanted = if wanted.is_empty() { "nothing".into() } else { wanted.join(", then ") };
            self.report.error(span, format!("`{name}` takes {wanted}"));
        }
        let filled = values.into_iter().zip(parameters);
        filled.map(|(value, (_, ty))| value.unwrap_or(Typed::new(Expr::Const(0), *ty))).collect()
    }

    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[Argument],
        span: Span,
        text: Text<'_>,
    ) -> Typed {
        self.call_named(&name.text, text.span(&name.range), arguments, span, text)
    }

    pub(super) fn call_named(
        &mut self,
        name: &str,
        name_span: Span,
        arguments: &[Argument],
        span: Span,
        text: Text<'_>,
    ) -> Typed {
        let take = |compiler: &mut Self, types: &[Type]| {
            let parameters: Vec<_> = types.iter().map(|ty| (ty.word().to_owned(), *ty)).collect();
            let values = compiler.arguments(name, &parameters, arguments, span, text);
            values.into_iter().map(|value| value.expr).collect::<Vec<_>>()
        };
        if let Some(formula) = self.formulas.find(name) {
            let parameters = self.formulas[formula].0.clone();
            // Earlier arguments wait in registers while later ones are worked out.
            let mark = self.scope.mark();
            for _ in 1..parameters.len() {
                self.passing(span);
            }
            let values = self.arguments(name, &parameters, arguments, span, text);
            self.scope.rewind(mark);
            return self.expand(formula, values, span);
        }
        if let Some(emotion) = self.program.emotions.find(name) {
            let toward = take(self, &[Type::Character]).remove(0);
            return Typed::new(Expr::Feeling(emotion, Box::new(toward)), Type::Number);
        }
        if let Some(tally) = Tally::from_word(name) {
            if let [Argument { value: syntax::Ast { form: Form::Search(search), .. }, .. }] =
                arguments
            {
                return self.search(tally, search, text);
            }
            let help = format!("as in `{name}(who in nearby where ...)`");
            self.report.error_with(span, format!("`{name}` takes a search"), help);
            return Typed::NOTHING;
        }
        if let Some(function) = Function::from_word(name) {
            if self.scope.within_judgement && matches!(function, Function::News | Function::Willing)
            {
                self.report
                    .error(span, format!("`{name}` depends on this, so cannot be used here"));
            }
            if let (Function::PlaceOfKind, [Argument { value, .. }]) = (function, arguments)
                && let Form::Word(word) = &value.form
            {
                let span = text.span(&value.range);
                if self.program.places.find(word).is_none()
                    && self.program.cast.find(word).is_some()
                {
                    let help = format!(
                        "declare a fact such as `boss = {{ type = \"character\" }}`, and give it to \
                         those who need it: `facts = {{ boss = \"{word}\" }}`"
                    );
                    self.report.error_with(span, "`the` finds a place, and this is a person", help);
                    return Typed::NOTHING;
                }
                self.check_word(word, Domain::Places, span);
            }
            if let Some(typed) = self.party_call(function, arguments, span, text) {
                return typed;
            }
            let (takes, gives) = function.signature();
            return Typed::new(Expr::Call(function, take(self, takes).into()), gives);
        }
        if DERIVED.contains(&name) {
            let count = match name {
                "random" => 0,
                "chance" | "roll" => 1,
                "clamp" => 3,
                _ => 2,
            };
            let values = take(self, &[Type::Number; 3][..count]);
            return self.derived(name, values);
        }
        if Collection::from_word(name).is_some() {
            let help = format!("search it, as in `any(x in {name} where ...)`");
            self.report.error_with(span, format!("`{name}` is a collection"), help);
            return Typed::NOTHING;
        }
        let known = (self.scope.names().chain(self.program.facts.names()))
            .chain(self.formulas.names().chain(self.program.emotions.names()))
            .chain(Function::ALL.iter().map(|f| f.0).chain(Tally::ALL.iter().map(|t| t.0)))
            .chain(DERIVED);
        self.report.unknown(name_span, "name", name, known.filter(|each| *each != name));
        Typed::NOTHING
    }

    fn derived(&mut self, name: &str, values: Vec<Expr>) -> Typed {
        let mut values = values.into_iter();
        let mut next = || values.next().unwrap_or(Expr::Const(0));
        let mut roll = || {
            self.rolls += 1;
            Expr::Roll(self.rolls)
        };
        let expr = match name {
            "random" => roll(),
            "chance" => return Typed::new(Expr::math(Math::Below, roll(), next()), Type::Flag),
            "roll" => {
                let scaled = Expr::math(Math::Multiply, roll(), next());
                let floor = Expr::Call(Function::Floor, Box::new([scaled]));
                Expr::math(Math::Add, floor, Expr::Const(number(1.0)))
            }
            "clamp" => Expr::math(Math::Min, Expr::math(Math::Max, next(), next()), next()),
            "min" => Expr::math(Math::Min, next(), next()),
            _ => Expr::math(Math::Max, next(), next()),
        };
        Typed::new(expr, Type::Number)
    }

    /// Writes a formula out in place.
    fn expand(&mut self, formula: u16, values: Vec<Typed>, span: Span) -> Typed {
        let (parameters, Some(body)) = self.formulas[formula].clone() else {
            return Typed::NOTHING;
        };
        if self.expanding.contains(&formula) {
            self.report.error(span, format!("`{}` uses itself", self.formulas.name(formula)));
            return Typed::NOTHING;
        }
        let mark = self.scope.mark();
        self.scope.seal();
        let mut stored = Vec::new();
        for ((name, _), value) in parameters.iter().zip(values) {
            if value.is_plain() {
                self.scope.name(name, value);
            } else {
                let register = self.passing(span);
                self.scope.name(name, Typed { expr: Expr::Var(register), ..value });
                stored.push((register, value.expr));
            }
        }
        // A probe is evaluated on its own, where these registers would not be filled.
        let probes = if stored.is_empty() { None } else { self.probes.take() };
        self.expanding.push(formula);
        let mut result = self.value(body);
        self.expanding.pop();
        self.probes = probes.or(self.probes.take());
        self.scope.rewind(mark);
        for (register, value) in stored.into_iter().rev() {
            result.expr = Expr::Let(register, Box::new([value, result.expr]));
        }
        result
    }

    /// What a search runs over, and whose or where that is.
    pub(super) fn collection(
        &mut self,
        ast: &syntax::Ast,
        text: Text<'_>,
    ) -> Option<(Collection, Expr)> {
        let span = text.span(&ast.range);
        let (name, arguments) = match &ast.form {
            Form::Name(name) => (&**name, &[][..]),
            Form::Call(name, arguments) => (&*name.text, &**arguments),
            _ => (&text.value[ast.range.clone()], &[][..]),
        };
        let Some(among) = Collection::from_word(name) else {
            self.report.unknown(span, "collection", name, Collection::ALL.iter().map(|c| c.0));
            return None;
        };
        let takes = match among {
            Collection::CarriedBy => Some(("who".to_owned(), Type::Character)),
            Collection::PeopleIn => Some(("place".to_owned(), Type::Place)),
            _ => None,
        };
        let of = self.arguments(name, takes.as_slice(), arguments, span, text).pop();
        Some((among, of.map_or(Expr::Me, |of| of.expr)))
    }

    pub(super) fn search(
        &mut self,
        tally: Tally,
        search: &syntax::Search,
        text: Text<'_>,
    ) -> Typed {
        let span = text.span(&search.among.range);
        let Some((among, of)) = self.collection(&search.among, text) else { return Typed::NOTHING };
        let (mark, probes) = (self.scope.mark(), self.probes.take());
        let register = self.passing(span);
        self.scope.name(&search.name.text, Typed::new(Expr::Var(register), among.ty()));
        let filter = search.filter.as_ref().map(|ast| self.check_as(ast, text, Type::Flag));
        let score = search.score.as_ref().map(|ast| self.check_as(ast, text, Type::Number));
        self.scope.rewind(mark);
        self.probes = probes;

        if tally == Tally::Sum && score.is_none() {
            self.report.error(span, "say what to add up, with `by ...`");
        }
        let ty = match tally {
            Tally::Any => Type::Flag,
            Tally::Count | Tally::Sum => Type::Number,
            Tally::Best => among.ty(),
        };
        Typed::new(Expr::Search(Box::new(Search { tally, register, among, of, filter, score })), ty)
    }
}
