//! What is wrong with a pack, and where.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::limit;
use crate::name::{closest, is_blank};
use crate::source::{Sources, Span};

/// The most names that are listed when none is close to the one typed.
const CHOICES: usize = 32;

/// One thing to mend. Printing it shows the offending text in its line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// The file that holds it.
    pub file: String,
    /// Its line, from 1; or 0 if it concerns the whole file.
    pub line: u32,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    rendered: String,
}

impl Mistake {
    /// A mistake that concerns a whole file or folder.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        let rendered = format!("error: {file}{}{message}", if file.is_empty() { "" } else { ": " });
        Self { file, line: 0, message, help: None, rendered }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

/// Everything that is wrong with a pack, in file order.
#[derive(Clone, PartialEq, Eq)]
pub struct Mistakes(Vec<Mistake>);

impl std::ops::Deref for Mistakes {
    type Target = [Mistake];

    fn deref(&self) -> &[Mistake] {
        &self.0
    }
}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Self {
        Self(vec![mistake])
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (n, mistake) in self.0.iter().enumerate() {
            write!(f, "{}{mistake}", if n > 0 { "\n\n" } else { "" })?;
        }
        Ok(())
    }
}

// `unwrap` and `?` in `main` print this, and a dump of fields would hide the source lines.
impl fmt::Debug for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Mistakes {}

/// Collects mistakes while the passes run.
#[derive(Default)]
pub struct Report {
    /// Help by place and message, because a routine is checked once for each of its uses.
    found: RefCell<BTreeMap<(Span, String), Option<String>>>,
}

impl Report {
    /// Notes a mistake.
    pub fn error(&self, span: Span, message: impl Into<String>) {
        self.note(span, message.into(), || None);
    }

    /// Notes a mistake and how to mend it.
    pub(crate) fn error_with(
        &self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.note(span, message.into(), || Some(help.into()));
    }

    /// Notes a name that is not among `known`, and suggests one that is.
    pub fn unknown<'a>(
        &self,
        span: Span,
        sort: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        self.note(span, format!("unknown {sort} `{typed}`"), || {
            let known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
            match closest(typed, known.iter().copied()) {
                Some(name) => Some(format!("did you mean `{name}`?")),
                None if (1..=CHOICES).contains(&known.len()) => {
                    Some(format!("the choices are: {}", known.join(", ")))
                }
                None => None,
            }
        });
    }

    fn note(&self, span: Span, message: String, help: impl FnOnce() -> Option<String>) {
        let mut found = self.found.borrow_mut();
        if found.len() < limit::MISTAKES {
            found.entry((span, message)).or_insert_with(help);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.found.borrow().is_empty()
    }

    /// The mistakes so far, if there are any.
    pub fn result(&self, sources: &Sources) -> Result<(), Mistakes> {
        let errors = self.render(Level::ERROR, sources);
        if errors.is_empty() { Ok(()) } else { Err(Mistakes(errors)) }
    }

    pub(crate) fn into_warnings(self, sources: &Sources) -> Vec<Mistake> {
        self.render(Level::WARNING, sources)
    }

    fn render(&self, level: Level<'_>, sources: &Sources) -> Vec<Mistake> {
        let describe = |((span, message), help): (&(Span, String), &Option<String>)| {
            let excerpt = sources.excerpt(*span);
            let help = help.clone().or_else(|| unseen(excerpt.text));
            let snippet = Snippet::source(excerpt.text)
                .line_start(excerpt.line as usize)
                .path(excerpt.file)
                .annotation(AnnotationKind::Primary.span(excerpt.range));
            let group = level.clone().primary_title(message).element(snippet);
            let group = group.elements(help.as_ref().map(|help| Level::HELP.message(help)));
            let rendered = Renderer::plain().render(&[group]);
            let (file, line) = (excerpt.file.to_owned(), excerpt.line);
            Mistake { file, line, message: message.clone(), help, rendered }
        };
        self.found.borrow().iter().map(describe).collect()
    }
}

/// Names a character in a line that its writer cannot see, or cannot tell from another.
pub(crate) fn unseen(line: &str) -> Option<String> {
    line.chars().find_map(|c| match c {
        '\u{a0}' | '\u{202f}' => {
            Some("this line has a no-break space; type a plain one instead".into())
        }
        _ if !c.is_ascii() && is_blank(c) || c.is_control() && c != '\t' => Some(format!(
            "this line has an invisible character, U+{:04X}; type it afresh",
            c as u32
        )),
        _ => None,
    })
}
