//! Checks lists against the POSH grammar and builds a `Plan`.
//!
//! Each definition is read left to right and stops at its first mistake, so the first mistake of
//! all is the earliest place where the file cannot be a plan.

use super::Mistake;
use super::plan::{
    Body, Clock, Collection, Definition, Entry, Name, Note, Plan, Step, Test, Value,
};
use super::read::{Form, Shape};

/// The number of priorities in a pack.
pub(super) const MAX_DRIVES: usize = 30_000;
// The pack repeats names, and the collection's goal, for each entry. These keep its size linear.
const MAX_NAME: usize = 200;
const MAX_COLLECTION_TESTS: usize = 64;

const COLLECTIONS: [&str; 4] = ["DC", "RDC", "SDC", "SRDC"];
const PARTS: [&str; 7] = ["documentation", "C", "AP", "DC", "RDC", "SDC", "SRDC"];
const UNITS: [&str; 6] = ["hours", "minutes", "seconds", "hz", "pm", "none"];

type Parsed<T> = Result<T, Mistake>;

pub(super) fn parse<'a>(forms: &'a [Form<'a>]) -> Result<Plan<'a>, Vec<Mistake>> {
    const ONE_LIST: &str = "a plan is one list: `((DC name (drives ...)) ...)`";
    let Some((whole, after)) = forms.split_first() else {
        return Err(vec![Mistake::new(&(0..0), "the file has no plan in it").help(ONE_LIST)]);
    };
    let Some(parts) = whole.list() else {
        return Err(vec![unexpected(whole, "`(`").help(ONE_LIST)]);
    };
    if is_part(whole) {
        return Err(vec![Mistake::new(&whole.span, "the outer list is missing").help(ONE_LIST)]);
    }

    let (mut documentation, mut definitions, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
    let mut found = None;
    for part in parts {
        let outcome = if part.opens_with("documentation") {
            notes(part).map(|notes| documentation.extend(notes))
        } else if part.opens_with("C") || part.opens_with("AP") {
            definition(part).map(|definition| definitions.push(definition))
        } else if !COLLECTIONS.iter().any(|kind| part.opens_with(kind)) {
            Err(misspelt(part, "a competence, an action pattern or a drive collection", &PARTS))
        } else if found.is_some() {
            Err(Mistake::new(&part.span, "this is a second drive collection")
                .help("a plan has one; merge their drives"))
        } else {
            collection(part).map(|collection| found = Some(collection))
        };
        mistakes.extend(outcome.err());
    }
    if !after.is_empty() {
        mistakes.push(Mistake::new(whole.closer(), "this `)` ends the plan, but more follows"));
    }
    match found {
        _ if !mistakes.is_empty() => Err(mistakes),
        Some(collection) => Ok(Plan { documentation, collection, definitions }),
        None => {
            let start = whole.span.start;
            Err(vec![
                Mistake::new(&(start..start + 1), "the plan has no drive collection")
                    .help("add `(DC name (drives ((name target))))` to say what runs"),
            ])
        }
    }
}

fn is_part(form: &Form) -> bool {
    PARTS.iter().any(|keyword| form.opens_with(keyword))
}

/// The items of a list that are still to be read.
struct Items<'a> {
    list: &'a Form<'a>,
    rest: &'a [Form<'a>],
}

impl<'a> Items<'a> {
    fn of(list: &'a Form<'a>, expected: &str) -> Parsed<Self> {
        Ok(Self { list, rest: list.list().ok_or_else(|| unexpected(list, expected))? })
    }

    /// For a list whose keyword the caller has matched.
    fn after_keyword(list: &'a Form<'a>) -> Self {
        Self { list, rest: list.list().and_then(|items| items.get(1..)).unwrap_or_default() }
    }

    fn take_if(&mut self, wanted: impl Fn(&Form) -> bool) -> Option<&'a Form<'a>> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| wanted(first))?;
        self.rest = rest;
        Some(first)
    }

    /// An optional part, for which `nil` may stand.
    fn optional(&mut self, wanted: impl Fn(&Form) -> bool) -> Option<&'a Form<'a>> {
        self.take_if(|form| form.is("nil") || wanted(form)).filter(|form| !form.is("nil"))
    }

    fn required(&mut self, expected: &str) -> Parsed<&'a Form<'a>> {
        self.take_if(|_| true).ok_or_else(|| {
            Mistake::new(self.list.closer(), format!("expected {expected} before the list ends"))
        })
    }

    fn note(&mut self) -> Option<Note<'a>> {
        let form = self.optional(|form| form.text().is_some())?;
        Some(Note { text: form.text()?, at: form.span.start })
    }

    fn end(self) -> Parsed<()> {
        self.rest.first().map_or(Ok(()), |extra| Err(unexpected(extra, "`)`")))
    }
}

fn notes<'a>(form: &'a Form<'a>) -> Parsed<Vec<Note<'a>>> {
    let given = Items::after_keyword(form).rest.iter().filter(|item| !item.is("nil"));
    given
        .map(|item| match item.text() {
            Some(text) => Ok(Note { text, at: item.span.start }),
            None => Err(unexpected(item, "text in double quotes")),
        })
        .collect()
}

fn collection<'a>(form: &'a Form<'a>) -> Parsed<Collection<'a>> {
    let real_time = form.opens_with("RDC") || form.opens_with("SRDC");
    let clock = if real_time { Clock::Milliseconds } else { Clock::Decisions };
    let mut items = Items::after_keyword(form);
    let name = label(items.required("the collection's name")?)?;
    let goal = conditions(&mut items, "goal")?;
    if let Some(test) = goal.get(MAX_COLLECTION_TESTS) {
        let message = format!("a collection's goal has at most {MAX_COLLECTION_TESTS} tests");
        return Err(Mistake::new(&test.sense.span, message));
    }
    let drives = levels(&mut items, "drives", period)?;
    if let Some(drive) = drives.get(MAX_DRIVES) {
        let message = format!("a collection has at most {MAX_DRIVES} drives");
        return Err(Mistake::new(&drive.name.span, message));
    }
    let note = items.note();
    items.end()?;
    Ok(Collection { name, clock, goal, drives, note })
}

fn definition<'a>(form: &'a Form<'a>) -> Parsed<Definition<'a>> {
    let mut items = Items::after_keyword(form);
    let name = name(items.required("a name")?, "a name")?;
    // A time has no effect. No goal or list of steps has a number in second place.
    let time = items.optional(|form| matches!(form.list(), Some([_, n]) if n.number().is_some()));
    time.map(unit_and_amount).transpose()?;
    let body = if form.opens_with("C") {
        let goal = conditions(&mut items, "goal")?;
        Body::Competence { goal, entries: levels(&mut items, "elements", tries)? }
    } else {
        let steps = items.optional(|form| form.text().is_none());
        let steps = steps.map(|steps| Items::of(steps, "a list of steps")).transpose()?;
        let steps = steps.iter().flat_map(|steps| steps.rest).filter(|form| !form.is("nil"));
        Body::Pattern(steps.map(step).collect::<Parsed<_>>()?)
    };
    let note = items.note();
    items.end()?;
    Ok(Definition { name, body, note, form })
}

fn step<'a>(form: &'a Form<'a>) -> Parsed<Step<'a>> {
    match form.list() {
        Some(_) => test(form).map(Step::Test),
        None => name(form, "an action or a test").map(Step::Bare),
    }
}

/// Reads `(drives level...)` or `(elements level...)`.
fn levels<'a>(
    items: &mut Items<'a>,
    keyword: &str,
    limit: fn(&Form) -> Parsed<Option<u32>>,
) -> Parsed<Vec<Entry<'a>>> {
    let expected = format!("`({keyword} ...)`");
    let form = items.required(&expected)?;
    if !form.opens_with(keyword) {
        return Err(misspelt(form, &expected, &[keyword, "goal"]));
    }
    let mut entries = Vec::new();
    for level in Items::after_keyword(form).rest.iter().filter(|level| !level.is("nil")) {
        if is_part(level) && level.list().is_some_and(|items| items.len() > 2) {
            return Err(unexpected(level, "`)`"));
        }
        for form in Items::of(level, "a list of entries")?.rest {
            entries.push(entry(form, limit)?);
        }
    }
    if items.rest.first().is_some_and(|next| next.list().is_some() && !is_part(next)) {
        let message = format!("this `)` closes {expected}, but more levels follow");
        return Err(Mistake::new(form.closer(), message));
    }
    Ok(entries)
}

fn entry<'a>(form: &'a Form<'a>, limit: fn(&Form) -> Parsed<Option<u32>>) -> Parsed<Entry<'a>> {
    const TARGET: &str = "an action, pattern or competence to run";
    let mut items = Items::of(form, "an entry").map_err(|mistake| {
        mistake.help("a level is a list of entries, so a lone entry is `((name target))`")
    })?;
    let label = label(items.required("the entry's name")?)?;
    let trigger = conditions(&mut items, "trigger")?;
    let target = items.required(TARGET)?;
    if target.list().is_some() {
        return Err(misspelt(target, TARGET, &["trigger"]));
    }
    let target = name(target, TARGET)?;
    let limit = items.optional(|form| form.text().is_none()).map_or(Ok(None), limit)?;
    let note = items.note();
    items.end()?;
    Ok(Entry { name: label, trigger, target, limit, note })
}

fn tries(form: &Form) -> Parsed<Option<u32>> {
    let tries = form.number().filter(|tries| tries.fract() == 0.0);
    count(form, tries.ok_or_else(|| unexpected(form, "a whole number of tries or `)`"))?, "tries")
}

/// Other engines keep a period in milliseconds, and their stepped clocks count a decision as one.
fn period(form: &Form) -> Parsed<Option<u32>> {
    let ticks = match unit_and_amount(form)? {
        ("hz" | "pm", amount) if amount <= 0.0 => {
            return Err(Mistake::new(&form.span, "a frequency must be more than 0")
                .help("leave the rate out to let the drive run at any time"));
        }
        ("hz", amount) => 1_000.0 / amount,
        ("pm", amount) => 60_000.0 / amount,
        ("hours", amount) => amount * 3_600_000.0,
        ("minutes", amount) => amount * 60_000.0,
        ("seconds", amount) => amount * 1_000.0,
        (_, amount) => amount,
    };
    count(form, ticks.round(), "milliseconds or decisions in a period")
}

/// Zero or less means no limit.
fn count(form: &Form, amount: f64, of: &str) -> Parsed<Option<u32>> {
    if amount > f64::from(u32::MAX) {
        return Err(Mistake::new(&form.span, format!("there can be at most {} {of}", u32::MAX)));
    }
    Ok((amount > 0.0).then_some(amount as u32))
}

fn unit_and_amount(form: &Form) -> Parsed<(&'static str, f64)> {
    let Some([unit, amount]) = form.list() else {
        return Err(unexpected(form, "a rate such as `(seconds 2)`, or `)`"));
    };
    let Some(unit) = UNITS.into_iter().find(|known| unit.is(known)) else {
        return Err(misspelt(unit, &format!("a unit ({})", UNITS.join(", ")), &UNITS));
    };
    Ok((unit, amount.number().ok_or_else(|| unexpected(amount, "a number"))?))
}

/// Reads an optional `(goal (test...))` or `(trigger (test...))`.
fn conditions<'a>(items: &mut Items<'a>, keyword: &str) -> Parsed<Vec<Test<'a>>> {
    let Some(form) = items.optional(|form| form.opens_with(keyword)) else {
        return Ok(Vec::new());
    };
    let shape = |mistake: Mistake| match mistake.help {
        Some(_) => mistake,
        None => mistake.help(format!("write `({keyword} ((sense) (sense value op) ...))`")),
    };
    let mut items = Items::after_keyword(form);
    let mut tests = Vec::new();
    if let Some(list) = items.optional(|_| true) {
        for form in Items::of(list, "a list of tests").map_err(shape)?.rest {
            if !form.is("nil") && !matches!(form.list(), Some([])) {
                tests.push(test(form).map_err(shape)?);
            }
        }
    }
    items.end().map_err(shape)?;
    Ok(tests)
}

fn test<'a>(form: &'a Form<'a>) -> Parsed<Test<'a>> {
    let is_set = |sense| Test { sense, operator: "!=", value: Value::Truth(false) };
    let Some(rest) = form.list() else {
        return name(form, "a sense").map(is_set);
    };
    let mut items = Items { list: form, rest };
    let sense = name(items.required("a sense")?, "a sense")?;
    let Some(value) = items.take_if(|_| true).map(value).transpose()? else {
        return Ok(is_set(sense));
    };
    let operator = items.optional(|_| true).map_or(Ok("=="), |form| {
        operator(form).ok_or_else(|| unexpected(form, "one of == = != < > <= >="))
    })?;
    items.end()?;
    Ok(Test { sense, operator, value })
}

fn operator(form: &Form) -> Option<&'static str> {
    if form.is("=") {
        return Some("==");
    }
    ["==", "!=", "<", ">", "<=", ">="].into_iter().find(|known| form.is(known))
}

fn value<'a>(form: &Form<'a>) -> Parsed<Value<'a>> {
    if operator(form).is_some() {
        return Err(unexpected(form, "a value").help("the operator goes last: `(health 30 <)`"));
    }
    if form.is("true") || form.is("false") || form.is("nil") {
        return Ok(Value::Truth(form.is("true")));
    }
    let word = match (form.number(), form.atom()) {
        // Adding zero turns -0 into 0.
        (Some(number), _) if number.is_finite() => return Ok(Value::Number(number + 0.0)),
        (Some(_), _) => return Err(Mistake::new(&form.span, "this number is too large")),
        (None, Some(atom)) => Some(atom.trim_matches('\'')),
        (None, None) => form.text(),
    };
    let word = word.ok_or_else(|| unexpected(form, "a number, a word, True, False or nil"))?;
    spelling(form, word).map(Value::Word)
}

/// The name of something that other forms refer to.
fn name<'a>(form: &Form<'a>, expected: &str) -> Parsed<Name<'a>> {
    if form.atom().is_none() || form.number().is_some() || form.is("nil") {
        return Err(unexpected(form, expected));
    }
    label(form)
}

/// The name of an entry or a collection. Nothing refers to it, so a number will do.
fn label<'a>(form: &Form<'a>) -> Parsed<Name<'a>> {
    let text = form.atom().ok_or_else(|| unexpected(form, "a name"))?;
    Ok(Name { text: spelling(form, text)?, span: form.span.clone() })
}

/// Keeps out whatever could end a quoted name or word in the pack's expressions.
fn spelling<'a>(form: &Form, text: &'a str) -> Parsed<&'a str> {
    let allowed = |c: char| c.is_alphanumeric() || " -_.+*/?!:&%@<>=".contains(c);
    let message = if let Some(c) = text.chars().find(|&c| !allowed(c)) {
        format!("a name or word cannot contain {c:?}")
    } else if !text.chars().any(char::is_alphanumeric) {
        "a name or word needs a letter or a digit".to_owned()
    } else if text.len() > MAX_NAME {
        format!("a name or word has at most {MAX_NAME} bytes")
    } else {
        return Ok(text);
    };
    Err(Mistake::new(&form.span, message))
}

fn unexpected(form: &Form, expected: &str) -> Mistake {
    let short = |atom: &str| atom.chars().take(40).flat_map(char::escape_debug).collect::<String>();
    // A misplaced list can run to the end of the file, so mark only its start.
    let start = form.span.start;
    let (found, end) = match &form.shape {
        Shape::Atom(atom) => (format!("`{}`", short(atom)), form.span.end),
        Shape::Text(_) => ("text in quotes".to_owned(), start + 1),
        Shape::List { items, .. } => match items.first().and_then(|h| Some((h, h.atom()?))) {
            Some((head, atom)) => (format!("`({} ...)`", short(atom)), head.span.end),
            None => ("a list".to_owned(), start + 1),
        },
    };
    Mistake::new(&(start..end), format!("expected {expected}, found {found}"))
}

/// Like `unexpected`, with a hint if the form, or its first item, is nearly one of the keywords.
fn misspelt(form: &Form, expected: &str, keywords: &[&str]) -> Mistake {
    let mistake = unexpected(form, expected);
    let head = form.list().and_then(<[_]>::first).unwrap_or(form);
    let written = head.atom().filter(|atom| atom.len() < 20).unwrap_or_default().to_lowercase();
    let near = keywords.iter().find(|keyword| {
        let distance = strsim::damerau_levenshtein(&written, &keyword.to_lowercase());
        (1..=keyword.len() / 3).contains(&distance)
    });
    match near {
        Some(keyword) => mistake.help(format!("did you mean `{keyword}`?")),
        None => mistake,
    }
}
