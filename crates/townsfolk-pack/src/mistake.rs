//! What is wrong with a pack, and where.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::limit;
use crate::name::closest;
use crate::source::{Sources, Span};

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
        let rendered = format!("error: {file}: {message}");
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

/// Keyed by place and message, because a routine is checked once for each of its uses.
type Findings = RefCell<BTreeMap<(Span, String), Option<String>>>;

/// Collects mistakes and warnings while the passes run.
#[derive(Default)]
pub struct Report {
    errors: Findings,
    warnings: Findings,
}

impl Report {
    /// Notes a mistake.
    pub fn error(&self, span: Span, message: impl Into<String>) {
        note(&self.errors, span, message.into(), None);
    }

    /// Notes a mistake and how to mend it.
    pub fn error_with(&self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        note(&self.errors, span, message.into(), Some(help.into()));
    }

    /// Notes something that works, but is probably not what the writer meant.
    pub fn warn(&self, span: Span, message: impl Into<String>, help: Option<String>) {
        note(&self.warnings, span, message.into(), help);
    }

    /// Notes a name that is not among `known`, and suggests one that is.
    pub fn unknown<'a>(
        &self,
        span: Span,
        sort: &str,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if self.errors.borrow().len() >= limit::MISTAKES {
            return;
        }
        let known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
        let help = match closest(typed, known.iter().copied()) {
            Some(name) => Some(format!("did you mean `{name}`?")),
            None if (1..=24).contains(&known.len()) => {
                Some(format!("the choices are: {}", known.join(", ")))
            }
            None => None,
        };
        note(&self.errors, span, format!("unknown {sort} `{typed}`"), help);
    }

    /// The mistakes so far, if there are any.
    pub fn result(&self, sources: &Sources) -> Result<(), Mistakes> {
        let errors = render(&self.errors, Level::ERROR, sources);
        if errors.is_empty() { Ok(()) } else { Err(Mistakes(errors)) }
    }

    pub(crate) fn warnings(&self, sources: &Sources) -> Vec<Mistake> {
        render(&self.warnings, Level::WARNING, sources)
    }
}

fn note(findings: &Findings, span: Span, message: String, help: Option<String>) {
    let mut findings = findings.borrow_mut();
    if findings.len() < limit::MISTAKES {
        findings.entry((span, message)).or_insert(help);
    }
}

fn render(findings: &Findings, level: Level<'_>, sources: &Sources) -> Vec<Mistake> {
    let describe = |((span, message), help): (&(Span, String), &Option<String>)| {
        let excerpt = sources.excerpt(*span);
        let snippet = Snippet::source(excerpt.text)
            .line_start(excerpt.line as usize)
            .path(excerpt.file)
            .annotation(AnnotationKind::Primary.span(excerpt.range));
        let mut group = level.clone().primary_title(message).element(snippet);
        let invisible = "this line has a no-break space; type a plain one instead";
        let help = &help.clone().or(excerpt.text.contains('\u{a0}').then(|| invisible.into()));
        if let Some(help) = help {
            group = group.element(Level::HELP.message(help));
        }
        Mistake {
            file: excerpt.file.to_owned(),
            line: excerpt.line,
            message: message.clone(),
            help: help.clone(),
            rendered: Renderer::plain().render(&[group]),
        }
    };
    findings.borrow().iter().map(describe).collect()
}
