//! TOML with the position of every value, and the rule by which packs override one another.
//!
//! Tables merge key by key. Lists of tables merge by `name`, and unnamed entries are appended.
//! Anything else is replaced. `remove = true` deletes what an earlier pack declared.

use indexmap::IndexMap;
use indexmap::map::Entry::{Occupied, Vacant};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::mistake::{Report, unseen};
use crate::name::{fold, is_dash};
use crate::source::{Role, Sources, Span};

/// A TOML value and where it stands.
#[derive(Debug, Clone, Default)]
pub struct Value {
    /// The value.
    pub data: Data,
    /// Where it stands.
    pub span: Span,
}

/// The shapes of a value.
#[derive(Debug, Clone)]
pub enum Data {
    /// A string.
    Text(Text),
    /// An integer or a float.
    Number(f64),
    /// A boolean.
    Flag(bool),
    /// An array.
    List(Vec<Value>),
    /// A table, in file order, by folded key.
    Table(Table),
}

type Table = IndexMap<String, Entry, FxBuildHasher>;

impl Default for Data {
    fn default() -> Self {
        Self::Table(IndexMap::default())
    }
}

/// A string value.
#[derive(Debug, Clone)]
pub struct Text {
    /// The string.
    pub value: String,
    /// Its offset in the file, unless escapes make the two differ.
    pub(crate) offset: Option<u32>,
}

/// A key and its value.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The key as it was typed.
    pub key: String,
    /// Where the key stands.
    pub span: Span,
    /// Its value.
    pub value: Value,
}

impl Value {
    /// The value under a folded key, if this is a table.
    pub fn get(&self, key: &str) -> Option<&Value> {
        match &self.data {
            Data::Table(table) => table.get(key).map(|entry| &entry.value),
            _ => None,
        }
    }

    /// The entries of a list. Anything else stands for a list of one.
    pub(crate) fn as_list(&self) -> &[Value] {
        match &self.data {
            Data::List(list) => list,
            _ => std::slice::from_ref(self),
        }
    }

    /// The string, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) => Some(&text.value),
            _ => None,
        }
    }

    /// Whether this is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    fn name(&self) -> Option<String> {
        self.get("name")?.as_text().map(|name| fold(name).into_owned())
    }

    fn removes(&self) -> bool {
        matches!(self.get("remove"), Some(Value { data: Data::Flag(true), .. }))
    }
}

/// Parses one file. After a syntax error the result holds whatever could be read.
pub fn parse(sources: &Sources, file: u32, report: &Report) -> Value {
    let text = &sources.file(file).text;
    let (table, errors) = DeTable::parse_recoverable(text);
    let mut last_line = 0;
    for error in errors {
        let span = Span::new(file, error.span().unwrap_or(0..0));
        let excerpt = sources.excerpt(span);
        // One slip often upsets the parser several times in the same line.
        if std::mem::replace(&mut last_line, excerpt.line) == excerpt.line {
            continue;
        }
        match slip(excerpt.text, excerpt.range.start) {
            Some(help) => report.error_with(span, error.message(), help),
            None => report.error(span, error.message()),
        }
    }
    let reader = Reader { sources, file, report, depth: 0 };
    Value { data: reader.table(table.into_inner()), span: Span::new(file, 0..0) }
}

/// What a writer most likely did, to upset the parser at a point in a line.
fn slip(line: &str, at: usize) -> Option<&'static str> {
    let (before, from) = line.split_at(at);
    let word = from.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let is_digit = |c: char| c.is_ascii_digit();
    Some(match () {
        () if line.contains(['“', '”', '„', '‘', '’']) => {
            "this line has curly quotes; TOML needs straight ones: \"like this\""
        }
        () if unseen(line).is_some() => return None,
        () if from.contains(|c| c != '-' && is_dash(c)) => {
            "this line has a long dash; type a plain `-`"
        }
        () if line.starts_with("```") => {
            "take out this line, which came along with a pasted example"
        }
        () if line.starts_with("{\\rtf") => "this file is rich text; save it as plain text",
        () if ["true", "false", "yes", "no"].contains(&&*word) => {
            "write `true` or `false`, in small letters"
        }
        () if before.ends_with(is_digit)
            && from.strip_prefix(',').is_some_and(|f| f.starts_with(is_digit)) =>
        {
            "write a number with no commas, as in 1500 or 0.5"
        }
        () if before.ends_with('\\') || from.starts_with('\\') => {
            "within \"...\", write `\\\\` or, in a path, `/`"
        }
        () => return None,
    })
}

struct Reader<'a> {
    sources: &'a Sources,
    file: u32,
    report: &'a Report,
    depth: usize,
}

impl Reader<'_> {
    fn table(&self, table: DeTable<'_>) -> Data {
        let mut pairs: Vec<_> = table.into_iter().collect();
        pairs.sort_unstable_by_key(|(key, _)| key.span().start);
        let mut merged = Table::with_capacity_and_hasher(pairs.len(), FxBuildHasher);
        // Keys that differ only in case are one key, so they may clash or need joining.
        let merge = Merge { sources: self.sources, layer: 0, report: self.report };
        for (key, value) in pairs {
            let span = Span::new(self.file, key.span());
            let entry =
                Entry { key: key.into_inner().into(), span, value: self.value(value, span) };
            merge.entry(&mut merged, fold(&entry.key).into(), entry);
        }
        Data::Table(merged)
    }

    fn value(&self, value: Spanned<DeValue<'_>>, key: Span) -> Value {
        let range = value.span();
        let span = if range.is_empty() { key } else { Span::new(self.file, range.clone()) };
        let number = |parsed: Option<f64>| {
            Data::Number(parsed.filter(|n| n.is_finite()).unwrap_or_else(|| {
                self.report.error(span, "this is not a usable number");
                0.0
            }))
        };
        // The parser bounds brackets and dotted keys apart, but not the two multiplied.
        let inner = Reader { depth: self.depth + 1, ..*self };
        let data = match value.into_inner() {
            DeValue::Array(_) | DeValue::Table(_) if self.depth >= 128 => {
                self.report.error(span, "tables and lists nest more than 128 deep here");
                Data::default()
            }
            DeValue::String(string) => {
                let raw = self.sources.file(self.file).text.get(range.start + 1..range.end);
                let at = raw.and_then(|raw| match raw.starts_with(&*string) {
                    true => Some(0),
                    false => raw.find(&*string),
                });
                let offset = at.map(|at| (range.start + 1 + at) as u32);
                Data::Text(Text { value: string.into(), offset })
            }
            DeValue::Integer(n) => {
                number(i64::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64))
            }
            DeValue::Float(n) => number(n.as_str().parse().ok()),
            DeValue::Boolean(flag) => Data::Flag(flag),
            DeValue::Datetime(when) => Data::Text(Text { value: when.to_string(), offset: None }),
            DeValue::Array(list) => {
                Data::List(list.into_iter().map(|value| inner.value(value, span)).collect())
            }
            DeValue::Table(table) => inner.table(table),
        };
        Value { data, span }
    }
}

/// Parses every content file and merges them, bases first.
pub(crate) fn merge_all(sources: &mut Sources, report: &Report) -> Value {
    let mut parsed = std::mem::take(&mut sources.parsed);
    let mut files: Vec<_> = sources.files().filter(|(_, f)| f.role == Role::Content).collect();
    files.sort_by_key(|(_, file)| file.layer);
    let mut root = Table::default();
    for (n, file) in files {
        let value = parsed.remove(&n).unwrap_or_else(|| parse(sources, n, report));
        let Data::Table(mut table) = value.data else { continue };
        // A scenario's own script is for whoever runs it.
        if Role::of(&file.name) == Role::Scenario {
            table.retain(|key, _| key != "scenario" && key != "step");
        }
        if let Some(Data::Table(facts)) = table.get_mut("fact").map(|entry| &mut entry.value.data) {
            facts.values_mut().filter(|fact| !fact.value.is_table()).for_each(spell_out_default);
        }
        Merge { sources, layer: file.layer, report }.table(&mut root, table);
    }
    Value { data: Data::Table(root), span: Span::default() }
}

/// Makes `health = 50` into `health.default = 50`, so that it keeps an earlier pack's other keys.
fn spell_out_default(fact: &mut Entry) {
    let span = fact.value.span;
    let default =
        Entry { key: fact.key.clone(), span: fact.span, value: std::mem::take(&mut fact.value) };
    fact.value =
        Value { data: Data::Table([("default".into(), default)].into_iter().collect()), span };
}

struct Merge<'a> {
    sources: &'a Sources,
    /// The layer of the incoming values.
    layer: u32,
    report: &'a Report,
}

impl Merge<'_> {
    /// Whether the incoming value may replace the one that stands at a span.
    fn overrides(&self, old: Span) -> bool {
        self.sources.file(old.file).layer < self.layer
    }

    fn table(&self, olds: &mut Table, news: Table) {
        let mut removed = FxHashSet::default();
        for (key, new) in news {
            if new.value.removes() && olds.get(&key).is_some_and(|old| self.overrides(old.span)) {
                removed.insert(key);
            } else {
                self.entry(olds, key, new);
            }
        }
        if !removed.is_empty() {
            olds.retain(|key, _| !removed.contains(key));
        }
    }

    fn entry(&self, table: &mut Table, key: String, new: Entry) {
        // Steps are in an order that matters, so a later `do` replaces the whole list.
        let joins = key != "do";
        match table.entry(key) {
            Occupied(old) => self.value(&mut old.into_mut().value, new.value, &new.key, joins),
            Vacant(free) => drop(free.insert(new)),
        }
    }

    fn value(&self, old: &mut Value, new: Value, key: &str, joins: bool) {
        let of_tables = |list: &[Value]| !list.is_empty() && list.iter().all(Value::is_table);
        match (&mut old.data, new.data) {
            (Data::Table(olds), Data::Table(news)) if joins => {
                // A body replaces the earlier body, whichever of its forms each one takes.
                const BODIES: [&str; 3] = ["do", "option", "strategy"];
                if BODIES.iter().any(|body| news.contains_key(*body)) {
                    olds.retain(|key, entry| {
                        !BODIES.contains(&&**key)
                            || news.contains_key(key)
                            || !self.overrides(entry.span)
                    });
                }
                self.table(olds, news);
            }
            (Data::List(olds), Data::List(news))
                if joins && of_tables(&news) && of_tables(olds) =>
            {
                self.list(olds, news);
            }
            (_, data) if self.overrides(old.span) => *old = Value { data, span: new.span },
            _ => {
                let (file, line) = self.sources.locate(old.span);
                let help = format!("it is also set at {file}:{line}");
                self.report.error_with(
                    new.span,
                    format!("`{key}` is set twice in this pack"),
                    help,
                );
            }
        }
    }

    fn list(&self, olds: &mut Vec<Value>, news: Vec<Value>) {
        // New entries go last, so the inherited ones are at the front.
        let inherited = olds.iter().take_while(|old| self.overrides(old.span)).enumerate();
        let mut named: FxHashMap<String, usize> =
            inherited.filter_map(|(n, old)| Some((old.name()?, n))).collect();
        let mut removed = FxHashSet::default();
        for new in news {
            match new.name().and_then(|name| named.remove(&name)) {
                Some(n) if new.removes() => drop(removed.insert(n)),
                Some(n) => self.value(&mut olds[n], new, "name", true),
                None => olds.push(new),
            }
        }
        if !removed.is_empty() {
            let mut positions = 0..;
            olds.retain(|_| positions.next().is_some_and(|n| !removed.contains(&n)));
        }
    }
}
