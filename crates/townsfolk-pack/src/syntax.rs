//! The grammar of expressions, bindings and steps. It knows no names and no types.

use std::ops::Range;

use winnow::Parser as _;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, repeat};
use winnow::token::{any, one_of, take_till, take_while};

use crate::limit;
use crate::name::{fold, is_blank, is_dash};

/// A parsed expression and its range in the text.
#[derive(Debug, Clone)]
pub(crate) struct Ast {
    pub form: Form,
    pub range: Range<usize>,
    depth: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum Form {
    Number(f64),
    Flag(bool),
    Nothing,
    Me,
    Word(String),
    Name(String),
    Field(Box<Ast>, Name),
    Call(Name, Vec<Argument>),
    Not(Box<Ast>),
    Negate(Box<Ast>),
    And(Vec<Ast>),
    Or(Vec<Ast>),
    Binary(&'static str, Box<[Ast; 2]>),
    OneOf(Box<Ast>, Vec<Ast>),
    If(Box<[Ast; 3]>),
    /// `name in collection where filter by score`
    Search(Box<Search>),
    /// `name = value`
    Let(Name, Box<Ast>),
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub text: String,
    pub range: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Argument {
    pub label: Option<Name>,
    pub value: Ast,
}

#[derive(Debug, Clone)]
pub(crate) struct Search {
    pub name: Name,
    pub among: Ast,
    pub filter: Option<Ast>,
    pub score: Option<Ast>,
}

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Number(f64),
    Word(String),
    Name(String),
    /// Punctuation or a keyword.
    Mark(&'static str),
    End,
}

pub(crate) const KEYWORDS: [&str; 15] = [
    "and", "or", "not", "if", "then", "else", "in", "where", "by", "true", "false", "nothing",
    "nobody", "nowhere", "me",
];
const QUOTES: [char; 8] = ['\'', '‘', '’', '‚', '"', '“', '”', '„'];
const MARKS: [&str; 19] = [
    "==", "!=", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", ".",
    ":",
];

fn number(input: &mut &str) -> winnow::Result<f64> {
    (digit1, opt(('.', digit1))).take().parse_to().parse_next(input)
}

fn letters<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let accent = |c| ('\u{300}'..='\u{36f}').contains(&c);
    take_while(1.., move |c: char| c.is_alphanumeric() || c == '_' || accent(c)).parse_next(input)
}

fn milliseconds(unit: &str) -> Option<f64> {
    Some(match &*unit.to_lowercase() {
        "ms" => 1.0,
        "s" | "sec" | "second" | "seconds" => 1e3,
        "m" | "min" | "minute" | "minutes" => 6e4,
        "h" | "hour" | "hours" => 3.6e6,
        "d" | "day" | "days" => 8.64e7,
        _ => return None,
    })
}

/// Milliseconds, from text such as `90s`, `1h 30m` or `2 days`.
pub fn duration(text: &str) -> Option<u64> {
    let unit = take_while(1.., char::is_alphabetic).verify_map(milliseconds);
    let gap = || take_while(0.., is_blank);
    let part = (gap(), number, gap(), unit).map(|(_, n, _, unit)| n * unit);
    let total = repeat(1.., part)
        .fold(|| 0.0, |sum: f64, part| sum + part)
        .parse(text.trim_matches(is_blank));
    total.ok().map(f64::round).filter(|&ms| ms <= limit::DURATION as f64).map(|ms| ms as u64)
}

fn token(input: &mut &str) -> winnow::Result<Token> {
    let mark = |input: &mut &str| {
        let mark = MARKS.into_iter().find(|mark| input.starts_with(mark));
        let mark = mark.ok_or_else(winnow::error::ContextError::new)?;
        *input = &input[mark.len()..];
        Ok(Token::Mark(mark))
    };
    alt((
        // A duration is a number of seconds.
        (number, opt(letters.verify_map(milliseconds)))
            .map(|(n, unit)| Token::Number(unit.map_or(n, |unit| n * unit / 1e3))),
        letters.map(|name| match KEYWORDS.into_iter().find(|k| k.eq_ignore_ascii_case(name)) {
            Some(keyword) => Token::Mark(keyword),
            None => Token::Name(fold(name).into_owned()),
        }),
        delimited('`', take_till(1.., '`'), '`').map(|name| Token::Name(fold(name).into_owned())),
        delimited(one_of(QUOTES), take_till(0.., QUOTES), one_of(QUOTES))
            .map(|word: &str| Token::Word(word.to_owned())),
        mark,
        // What a word processor makes of the marks.
        any.verify_map(|c| match c {
            '≤' => Some("<="),
            '≥' => Some(">="),
            '≠' => Some("!="),
            '×' => Some("*"),
            _ => is_dash(c).then_some("-"),
        })
        .map(Token::Mark),
    ))
    .parse_next(input)
}

fn tokens(text: &str) -> Parsed<Vec<(Token, Range<usize>)>> {
    let (mut rest, mut tokens) = (text.trim_start_matches(is_blank), Vec::new());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let token = token(&mut rest).map_err(|_| SyntaxError {
            range: start..start + first.len_utf8(),
            message: match first {
                '&' => "write `and` here".into(),
                '|' => "write `or` here".into(),
                '!' => "write `not` here".into(),
                other if QUOTES.contains(&other) || other == '`' => {
                    "this quote is never closed".into()
                }
                other => format!("`{other}` has no meaning here"),
            },
        })?;
        tokens.push((token, start..text.len() - rest.len()));
        rest = rest.trim_start_matches(is_blank);
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

type Parsed<T = Ast> = Result<T, SyntaxError>;

/// Parses an expression. With `names`, also `name = value` and `name in collection ...`.
pub(crate) fn parse(text: &str, names: bool) -> Parsed {
    let mut parser = Parser { tokens: tokens(text)?, at: 0, depth: 0 };
    let ast = if names { parser.naming()? } else { parser.expression()? };
    match parser.peek(0) {
        Token::End => Ok(ast),
        Token::Mark("=") => parser.fail("to compare two things, write `==`"),
        Token::Mark("<" | "<=" | ">" | ">=") => {
            parser.fail("compare two things at a time, as in `a < b and b < c`")
        }
        _ => parser.fail("expected the end here, or a word such as `and`"),
    }
}

struct Parser {
    tokens: Vec<(Token, Range<usize>)>,
    at: usize,
    depth: usize,
}

impl Parser {
    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.at + ahead).map_or(&Token::End, |(token, _)| token)
    }

    fn range(&self) -> Range<usize> {
        self.tokens[self.at].1.clone()
    }

    fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(SyntaxError { range: self.range(), message: message.into() })
    }

    fn eat(&mut self, mark: &'static str) -> bool {
        let found = *self.peek(0) == Token::Mark(mark);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &'static str) -> Parsed<()> {
        match self.eat(mark) {
            true => Ok(()),
            false if self.eat("=") => {
                self.at -= 1;
                self.fail("to compare two things, write `==`")
            }
            false => self.fail(format!("expected `{mark}` here")),
        }
    }

    fn name(&mut self) -> Parsed<Name> {
        let Token::Name(text) = self.peek(0).clone() else { return self.fail("expected a name") };
        let range = self.range();
        self.at += 1;
        Ok(Name { text, range })
    }

    fn too_deep<T>(&self) -> Parsed<T> {
        self.fail(format!("this expression nests more than {} deep", limit::EXPRESSION_DEPTH))
    }

    /// Builds a node that runs from `start` to the last token read.
    fn node(&self, start: usize, form: Form) -> Parsed {
        let deepest = |parts: &[Ast]| parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let below = match &form {
            Form::Field(inner, _) | Form::Not(inner) | Form::Negate(inner) => inner.depth,
            Form::Binary(_, parts) => deepest(&**parts),
            Form::Let(_, inner) => inner.depth,
            Form::And(parts) | Form::Or(parts) => deepest(parts),
            Form::If(parts) => deepest(&**parts),
            Form::OneOf(value, choices) => value.depth.max(deepest(choices)),
            Form::Call(_, arguments) => arguments.iter().map(|a| a.value.depth).max().unwrap_or(0),
            Form::Search(search) => {
                let parts = search.filter.iter().chain(&search.score);
                parts.fold(search.among.depth, |most, part| most.max(part.depth))
            }
            _ => 0,
        };
        if below >= limit::EXPRESSION_DEPTH {
            return self.too_deep();
        }
        Ok(Ast { form, range: start..self.tokens[self.at - 1].1.end, depth: below + 1 })
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth >= limit::EXPRESSION_DEPTH {
            return self.too_deep();
        }
        self.depth += 1;
        let ast = parse(self);
        self.depth -= 1;
        ast
    }

    fn naming(&mut self) -> Parsed {
        let start = self.range().start;
        if let (Token::Name(_), Token::Mark("=")) = (self.peek(0), self.peek(1)) {
            let name = self.name()?;
            self.at += 1;
            let value = self.expression()?;
            return self.node(start, Form::Let(name, Box::new(value)));
        }
        self.search_or_expression()
    }

    fn search_or_expression(&mut self) -> Parsed {
        let start = self.range().start;
        let (Token::Name(_), Token::Mark("in"), Token::Name(_)) =
            (self.peek(0), self.peek(1), self.peek(2))
        else {
            return self.expression();
        };
        let name = self.name()?;
        self.at += 1;
        let among = self.nested(Self::postfix)?;
        let filter = if self.eat("where") { Some(self.expression()?) } else { None };
        let score = if self.eat("by") { Some(self.expression()?) } else { None };
        self.node(start, Form::Search(Box::new(Search { name, among, filter, score })))
    }

    fn expression(&mut self) -> Parsed {
        self.nested(|parser| parser.joined("or", Form::Or, Self::conjunction))
    }

    fn conjunction(&mut self) -> Parsed {
        self.joined("and", Form::And, Self::negation)
    }

    fn joined(
        &mut self,
        mark: &'static str,
        form: fn(Vec<Ast>) -> Form,
        part: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let start = self.range().start;
        let mut parts = vec![part(self)?];
        while self.eat(mark) {
            parts.push(part(self)?);
        }
        if parts.len() == 1 { Ok(parts.remove(0)) } else { self.node(start, form(parts)) }
    }

    fn negation(&mut self) -> Parsed {
        let start = self.range().start;
        if self.eat("not") {
            let inner = self.nested(Self::negation)?;
            return self.node(start, Form::Not(Box::new(inner)));
        }
        let left = self.sum()?;
        if self.eat("in") {
            if !self.eat("[") {
                return self.fail("expected a list such as ['a', 'b']; to search, use `any(...)`");
            }
            let choices = self.separated("]", Self::expression)?;
            return self.node(start, Form::OneOf(Box::new(left), choices));
        }
        match ["==", "!=", "<=", ">=", "<", ">"].into_iter().find(|mark| self.eat(mark)) {
            Some(mark) => {
                let right = self.sum()?;
                self.node(start, Form::Binary(mark, Box::new([left, right])))
            }
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&["+", "-"], |parser| parser.chain(&["*", "/", "%"], Self::signed))
    }

    fn chain(&mut self, marks: &[&'static str], part: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.range().start;
        let mut left = part(self)?;
        while let Some(mark) = marks.iter().find(|mark| self.eat(mark)) {
            let right = part(self)?;
            left = self.node(start, Form::Binary(mark, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed {
        let start = self.range().start;
        if !self.eat("-") {
            return self.postfix();
        }
        let inner = self.nested(Self::signed)?;
        match inner.form {
            Form::Number(n) => self.node(start, Form::Number(-n)),
            _ => self.node(start, Form::Negate(Box::new(inner))),
        }
    }

    fn postfix(&mut self) -> Parsed {
        let start = self.range().start;
        let mut ast = self.primary()?;
        while self.eat(".") {
            let field = self.name()?;
            ast = self.node(start, Form::Field(Box::new(ast), field))?;
        }
        Ok(ast)
    }

    fn primary(&mut self) -> Parsed {
        let (token, range) = self.tokens[self.at].clone();
        self.at += 1;
        let form = match token {
            Token::Number(n) if (n as f32).is_infinite() => {
                return Err(SyntaxError { range, message: "this number is too large".into() });
            }
            Token::Number(n) => match self.peek(0) {
                Token::Name(unit) if milliseconds(unit).is_some() => {
                    return self.fail(format!("write a duration with no space, as in `{n}{unit}`"));
                }
                _ => Form::Number(n),
            },
            Token::Word(word) => Form::Word(word),
            Token::Mark("true") => Form::Flag(true),
            Token::Mark("false") => Form::Flag(false),
            Token::Mark("nothing" | "nobody" | "nowhere") => Form::Nothing,
            Token::Mark("me") => Form::Me,
            Token::Name(text) if self.eat("(") => Form::Call(
                Name { text, range: range.clone() },
                self.separated(")", Self::argument)?,
            ),
            Token::Name(text) => Form::Name(text),
            Token::Mark("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                return Ok(Ast { range: range.start..self.tokens[self.at - 1].1.end, ..inner });
            }
            Token::Mark("if") => {
                let test = self.expression()?;
                self.expect("then")?;
                let yes = self.expression()?;
                self.expect("else")?;
                Form::If(Box::new([test, yes, self.expression()?]))
            }
            Token::Mark(_) | Token::End => {
                self.at -= 1;
                return self.fail("expected a name, a number or a 'word' here");
            }
        };
        self.node(range.start, form)
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let mut label = None;
        if *self.peek(1) == Token::Mark(":") {
            label = Some(self.name()?);
            self.at += 1;
        }
        Ok(Argument { label, value: self.search_or_expression()? })
    }

    fn separated<T>(
        &mut self,
        close: &'static str,
        item: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }
}
