//! TOML with the position of every value, and the rule by which packs override one another.
//!
//! Tables merge key by key. Lists of tables merge by `name`, and unnamed entries are appended.
//! Anything else is replaced. `remove = true` deletes what an earlier pack declared.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use toml::de::{DeTable, DeValue};

use crate::mistake::Report;
use crate::name::fold;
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
    Table(IndexMap<String, Entry, FxBuildHasher>),
}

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
    pub fn as_list(&self) -> &[Value] {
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
        if excerpt.text.contains(['“', '”', '„', '‘', '’']) {
            let help = "this line has curly quotes; TOML needs straight ones: \"like this\"";
            report.error_with(span, error.message(), help);
        } else {
            report.error(span, error.message());
        }
    }
    let reader = Reader { text, file, report, depth: 0 };
    Value { data: reader.table(table.get_ref()), span: Span::new(file, 0..0) }
}

struct Reader<'a> {
    text: &'a str,
    file: u32,
    report: &'a Report,
    depth: usize,
}

impl Reader<'_> {
    fn table(&self, table: &DeTable<'_>) -> Data {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut merged = Value::default();
        for (key, value) in pairs {
            let span = Span::new(self.file, key.span());
            let value = self.value(value.get_ref(), value.span(), span);
            let entry = Entry { key: key.get_ref().to_string(), span, value };
            // Keys that differ only in case are one key, so they may clash or need joining.
            Merge { overrides: &|_| false, report: self.report }.entry(&mut merged, entry);
        }
        merged.data
    }

    fn value(&self, value: &DeValue<'_>, range: std::ops::Range<usize>, key: Span) -> Value {
        let span = if range.is_empty() { key } else { Span::new(self.file, range.clone()) };
        let number = |parsed: Option<f64>| {
            Data::Number(parsed.filter(|n| n.is_finite()).unwrap_or_else(|| {
                self.report.error(span, "this is not a usable number");
                0.0
            }))
        };
        // The parser bounds brackets and dotted keys apart, but not the two multiplied.
        let inner = Reader { depth: self.depth + 1, ..*self };
        let data = match value {
            DeValue::Array(_) | DeValue::Table(_) if self.depth >= 128 => {
                self.report.error(span, "tables and lists nest more than 128 deep here");
                Data::default()
            }
            DeValue::String(string) => {
                let raw = self.text.get(range.clone()).unwrap_or_default();
                let inner = raw.get(1..).and_then(|inner| inner.find(&**string));
                let offset = inner.map(|at| (range.start + 1 + at) as u32);
                Data::Text(Text { value: string.to_string(), offset })
            }
            DeValue::Integer(n) => {
                number(i64::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64))
            }
            DeValue::Float(n) => number(n.as_str().parse().ok()),
            DeValue::Boolean(flag) => Data::Flag(*flag),
            DeValue::Datetime(when) => Data::Text(Text { value: when.to_string(), offset: None }),
            DeValue::Array(list) => {
                Data::List(list.iter().map(|v| inner.value(v.get_ref(), v.span(), span)).collect())
            }
            DeValue::Table(table) => inner.table(table),
        };
        Value { data, span }
    }
}

/// Parses every content file and merges them, bases first.
pub(crate) fn merge_all(sources: &Sources, report: &Report) -> Value {
    let mut files: Vec<_> = sources.files().filter(|(_, f)| f.role == Role::Content).collect();
    files.sort_by_key(|(_, file)| file.layer);
    let mut root = Value::default();
    for (n, file) in files {
        let overrides = |old: Span| sources.file(old.file).layer < file.layer;
        let Data::Table(table) = parse(sources, n, report).data else { continue };
        // A scenario's own script is for whoever runs it.
        let scripted = file.name.to_lowercase().starts_with("tests/");
        let content = table
            .into_iter()
            .filter(|(key, _)| !(scripted && (key == "scenario" || key == "step")));
        for (_, entry) in content {
            Merge { overrides: &overrides, report }.entry(&mut root, entry);
        }
    }
    root
}

struct Merge<'a> {
    /// Whether the incoming value may replace the one that stands at a span.
    overrides: &'a dyn Fn(Span) -> bool,
    report: &'a Report,
}

impl Merge<'_> {
    fn entry(&self, table: &mut Value, new: Entry) {
        let Data::Table(table) = &mut table.data else { return };
        let key = fold(&new.key).into_owned();
        match table.get_mut(&key) {
            Some(old) if new.value.removes() && (self.overrides)(old.span) => {
                table.shift_remove(&key);
            }
            // Steps are in an order that matters, so a later `do` replaces the whole list.
            Some(old) => self.value(&mut old.value, new.value, &new.key, key != "do"),
            None => {
                table.insert(key, new);
            }
        }
    }

    fn value(&self, old: &mut Value, new: Value, key: &str, joins_lists: bool) {
        let all_tables = |list: &[Value]| !list.is_empty() && list.iter().all(Value::is_table);
        match (&mut old.data, new.data) {
            (Data::Table(olds), Data::Table(news)) if joins_lists => {
                // A body replaces the earlier body, whichever of its forms each one takes.
                const BODIES: [&str; 3] = ["do", "option", "strategy"];
                if BODIES.iter().any(|body| news.contains_key(*body)) {
                    olds.retain(|key, entry| {
                        !BODIES.contains(&&**key)
                            || news.contains_key(key)
                            || !(self.overrides)(entry.span)
                    });
                }
                news.into_values().for_each(|entry| self.entry(old, entry));
            }
            (Data::List(olds), Data::List(news))
                if joins_lists && all_tables(olds) && all_tables(&news) =>
            {
                self.list(olds, news);
            }
            (_, data) if (self.overrides)(old.span) => *old = Value { data, span: new.span },
            _ => self.report.error(new.span, format!("`{key}` is set twice in this pack")),
        }
    }

    fn list(&self, olds: &mut Vec<Value>, news: Vec<Value>) {
        let inherited = olds.iter().enumerate().filter(|(_, old)| (self.overrides)(old.span));
        let mut named: FxHashMap<String, usize> =
            inherited.filter_map(|(n, old)| Some((old.name()?, n))).collect();
        let mut removed = vec![false; olds.len()];
        for new in news {
            match new.name().and_then(|name| named.remove(&name)) {
                Some(n) if new.removes() => removed[n] = true,
                Some(n) => self.value(&mut olds[n], new, "name", true),
                None => olds.push(new),
            }
        }
        let mut removed = removed.into_iter();
        olds.retain(|_| removed.next() != Some(true));
    }
}
