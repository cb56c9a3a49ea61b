//! Reads text into nested lists.
//!
//! Unbalanced parentheses do not stop the reader: it closes what is open, skips what is surplus
//! and reports the imbalance, so that the grammar can say where the shape first goes wrong.

use std::ops::Range;

use winnow::combinator::{alt, delimited};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{one_of, take_till, take_while};

use super::Mistake;

/// Plans need eight levels. The limit bounds every recursion over a `Form`, including its drop.
const MAX_NESTING: usize = 64;

pub(super) struct File<'a> {
    pub(super) forms: Vec<Form<'a>>,
    pub(super) imbalance: Option<Imbalance>,
}

pub(super) struct Form<'a> {
    pub(super) span: Range<usize>,
    pub(super) shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    /// A name, number, keyword or operator.
    Atom(&'a str),
    /// What stood between double quotes.
    Text(&'a str),
    /// `closer` is the span of the `)`: empty, at the end of the file, if there is none.
    List { items: Vec<Form<'a>>, closer: Range<usize> },
}

/// Forms are equal when they say the same, wherever they stand.
impl PartialEq for Form<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.atom() == other.atom() && self.text() == other.text() && self.list() == other.list()
    }
}

impl<'a> Form<'a> {
    pub(super) fn atom(&self) -> Option<&'a str> {
        if let Shape::Atom(atom) = self.shape { Some(atom) } else { None }
    }

    pub(super) fn text(&self) -> Option<&'a str> {
        if let Shape::Text(text) = self.shape { Some(text) } else { None }
    }

    pub(super) fn list(&self) -> Option<&[Form<'a>]> {
        if let Shape::List { items, .. } = &self.shape { Some(items) } else { None }
    }

    pub(super) fn number(&self) -> Option<f64> {
        // Rust would also read the words `inf` and `nan`.
        self.atom().filter(|atom| atom.bytes().any(|byte| byte.is_ascii_digit()))?.parse().ok()
    }

    pub(super) fn is(&self, keyword: &str) -> bool {
        self.atom().is_some_and(|atom| atom.eq_ignore_ascii_case(keyword))
    }

    /// Whether this is a list that starts with the keyword.
    pub(super) fn opens_with(&self, keyword: &str) -> bool {
        self.list().and_then(<[_]>::first).is_some_and(|head| head.is(keyword))
    }

    /// Where a list ends.
    pub(super) fn closer(&self) -> &Range<usize> {
        if let Shape::List { closer, .. } = &self.shape { closer } else { &self.span }
    }
}

pub(super) enum Imbalance {
    /// `count` of `)` close nothing, the first of them `at`.
    Surplus { at: usize, count: usize },
    /// `count` of `(` are never closed, the innermost of them `at`.
    Unclosed { at: usize, count: usize },
}

impl Imbalance {
    pub(super) fn mistake(&self) -> Mistake {
        let (at, message) = match *self {
            Self::Surplus { at, .. } => (at, "this `)` closes nothing"),
            Self::Unclosed { at, .. } => (at, "this `(` is never closed"),
        };
        Mistake::new(&(at..at + 1), message).help(self.summary())
    }

    /// Adds the imbalance to a mistake that it probably caused.
    pub(super) fn explain(&self, mistake: Mistake) -> Mistake {
        let summary = self.summary();
        let help = match &mistake.help {
            Some(help) => format!("{summary}; {help}"),
            None => format!("{summary}, probably here or just before"),
        };
        mistake.help(help)
    }

    fn summary(&self) -> String {
        match self {
            Self::Surplus { count, .. } => format!("the file has {count} `)` too many"),
            Self::Unclosed { count, .. } => format!("the file has {count} `)` too few"),
        }
    }
}

#[derive(Clone)]
enum Token<'a> {
    Open,
    Close,
    Atom(&'a str),
    Text(&'a str),
    Blank,
}

fn is_blank(c: char) -> bool {
    // Joining two files leaves a byte-order mark inside, and DOS editors end a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}')
}

/// Fails only at the end of the text and at a `"` that is never closed.
fn token<'a>(input: &mut LocatingSlice<&'a str>) -> Result<Token<'a>, EmptyError> {
    alt((
        take_while(1.., is_blank).value(Token::Blank),
        '('.value(Token::Open),
        ')'.value(Token::Close),
        (one_of([';', '#']), take_till(0.., ['\n', '\r'])).value(Token::Blank),
        delimited('"', take_till(0.., '"'), '"').map(Token::Text),
        take_till(1.., |c| is_blank(c) || "()\";#".contains(c)).map(Token::Atom),
    ))
    .parse_next(input)
}

pub(super) fn read(lap: &str) -> Result<File<'_>, Mistake> {
    let mut input = LocatingSlice::new(lap);
    // For each open list: where it starts, and the forms before it in the list around it.
    let mut open = Vec::new();
    let mut forms = Vec::new();
    let mut surplus = Vec::new();
    while !input.is_empty() {
        let start = input.current_token_start();
        let Ok((token, span)) = token.with_span().parse_next(&mut input) else {
            return Err(Mistake::new(&(start..start + 1), "this `\"` is never closed"));
        };
        match token {
            Token::Blank => {}
            Token::Atom(atom) => forms.push(Form { span, shape: Shape::Atom(atom) }),
            Token::Text(text) => forms.push(Form { span, shape: Shape::Text(text) }),
            Token::Open if open.len() == MAX_NESTING => {
                return Err(Mistake::new(&span, format!("lists nest over {MAX_NESTING} deep"))
                    .help("look for missing `)` before this"));
            }
            Token::Open => open.push((start, std::mem::take(&mut forms))),
            Token::Close => match open.pop() {
                Some((opened, outer)) => close(&mut forms, outer, opened..span.end, span),
                None => surplus.push(start),
            },
        }
    }
    let imbalance = match (surplus.first(), open.last()) {
        (Some(&at), _) => Some(Imbalance::Surplus { at, count: surplus.len() }),
        (None, Some(&(at, _))) => Some(Imbalance::Unclosed { at, count: open.len() }),
        (None, None) => None,
    };
    let end = lap.trim_end().len();
    while let Some((opened, outer)) = open.pop() {
        close(&mut forms, outer, opened..end, end..end);
    }
    Ok(File { forms, imbalance })
}

/// Makes `forms` the last item of the list around them, and carries on in that list.
fn close<'a>(
    forms: &mut Vec<Form<'a>>,
    outer: Vec<Form<'a>>,
    span: Range<usize>,
    closer: Range<usize>,
) {
    let items = std::mem::replace(forms, outer);
    forms.push(Form { span, shape: Shape::List { items, closer } });
}
