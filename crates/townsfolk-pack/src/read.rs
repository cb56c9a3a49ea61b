//! Reads typed values out of the tree. A wrong value is reported and read as absent, so that one
//! mistake never hides the next.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::mistake::Report;
use crate::name::{Named, fold};
use crate::source::Span;
use crate::tree::{Data, Entry, Value};

/// A value, with somewhere to report what is wrong with it.
#[derive(Clone, Copy)]
pub struct Read<'a> {
    /// The value itself.
    pub value: &'a Value,
    report: &'a Report,
}

impl<'a> Read<'a> {
    /// Starts reading a value.
    pub fn new(value: &'a Value, report: &'a Report) -> Self {
        Self { value, report }
    }

    /// Where the value stands.
    pub fn span(self) -> Span {
        self.value.span
    }

    /// Reports a mistake in this value.
    pub fn fail<T>(self, message: impl Into<String>) -> Option<T> {
        self.report.error(self.span(), message);
        None
    }

    /// As a string.
    pub fn text(self) -> Option<&'a str> {
        self.value.as_text().or_else(|| self.fail("expected text, in quotes"))
    }

    /// As `true` or `false`.
    pub fn flag(self) -> Option<bool> {
        match self.value.data {
            Data::Flag(flag) => Some(flag),
            _ => self.fail("expected `true` or `false`, without quotes"),
        }
    }

    /// As a number within a range.
    pub fn number(self, min: f64, max: f64) -> Option<f64> {
        match self.value.data {
            Data::Number(n) if (min..=max).contains(&n) => Some(n),
            Data::Number(_) => self.fail(format!("expected a number from {min} to {max}")),
            _ => self.fail("expected a number, without quotes"),
        }
    }

    /// As a whole number within a range.
    pub fn whole(self, min: i32, max: i32) -> Option<i32> {
        let n = self.number(min.into(), max.into())?;
        if n.fract() == 0.0 { Some(n as i32) } else { self.fail("expected a whole number") }
    }

    /// As milliseconds, from text such as `"90s"` or `"1h 30m"`.
    pub fn duration(self) -> Option<u64> {
        let parsed = self.value.as_text().and_then(crate::syntax::duration);
        parsed
            .or_else(|| self.fail("expected a duration such as \"30s\", \"5m\", \"2h\" or \"3d\""))
    }

    /// As one of a fixed set of words.
    pub fn choice<T: Copy>(self, sort: &str, choices: &[(&'static str, T)]) -> Option<T> {
        let typed = self.text()?;
        let found = choices.iter().find(|(name, _)| *name == fold(typed));
        if found.is_none() {
            self.report.unknown(self.span(), sort, typed, choices.iter().map(|(name, _)| *name));
        }
        found.map(|(_, choice)| *choice)
    }

    /// As the name of a declaration.
    pub fn name_in<T>(self, sort: &str, table: &Named<T>) -> Option<u16> {
        self.report.find(self.span(), sort, self.text()?, table)
    }

    /// As a list. A lone value stands for a list of one.
    pub fn list(self) -> impl Iterator<Item = Read<'a>> {
        self.value.as_list().iter().map(move |value| Read { value, ..self })
    }

    /// As a table whose keys the writer chooses.
    pub fn entries(self) -> impl Iterator<Item = (&'a Entry, Read<'a>)> {
        let table = match &self.value.data {
            Data::Table(table) => Some(table),
            _ => self.fail("expected a table of `name = ...` entries"),
        };
        let entries = table.into_iter().flat_map(|table| table.values());
        entries.map(move |entry| (entry, Read { value: &entry.value, ..self }))
    }

    /// As a table whose keys we choose.
    pub fn fields(self) -> Fields<'a> {
        if !self.value.is_table() {
            self.report.error(self.span(), "expected a table of `key = ...` entries");
        }
        Fields { table: self, asked: Vec::with_capacity(24), left: false }
    }
}

impl Report {
    /// The position of a name, or a report that it is unknown.
    pub fn find<T>(&self, span: Span, sort: &str, name: &str, table: &Named<T>) -> Option<u16> {
        let found = table.find(name);
        if found.is_none() {
            self.unknown(span, sort, name, table.names());
        }
        found
    }
}

/// A table with fixed keys. When it is dropped, any key that nobody asked for is reported.
pub struct Fields<'a> {
    table: Read<'a>,
    asked: Vec<&'static str>,
    left: bool,
}

impl<'a> Fields<'a> {
    /// Where the table stands.
    pub fn span(&self) -> Span {
        self.table.span()
    }

    /// An optional key.
    pub fn get(&mut self, key: &'static str) -> Option<Read<'a>> {
        self.asked.push(key);
        self.table.value.get(key).map(|value| Read { value, ..self.table })
    }

    /// A key that must be there.
    pub fn need(&mut self, key: &'static str) -> Option<Read<'a>> {
        let found = self.get(key);
        if found.is_none() && self.table.value.is_table() {
            self.table.fail::<()>(format!("`{key}` is missing here"));
        }
        found
    }

    /// An optional flag that defaults to false.
    pub fn flag(&mut self, key: &'static str) -> bool {
        self.get(key).and_then(Read::flag).unwrap_or(false)
    }

    /// An optional string.
    pub fn text(&mut self, key: &'static str) -> Option<&'a str> {
        self.get(key).and_then(Read::text)
    }

    /// An optional duration, in milliseconds.
    pub fn duration(&mut self, key: &'static str) -> Option<u64> {
        self.get(key).and_then(Read::duration)
    }

    /// An optional whole number.
    pub fn whole(&mut self, key: &'static str, min: i32, max: i32) -> Option<i32> {
        self.get(key).and_then(|value| value.whole(min, max))
    }

    /// An optional list.
    pub fn list(&mut self, key: &'static str) -> Vec<Read<'a>> {
        self.get(key).into_iter().flat_map(Read::list).collect()
    }

    /// An optional table whose keys the writer chooses.
    pub fn entries(&mut self, key: &'static str) -> Vec<(&'a Entry, Read<'a>)> {
        self.get(key).into_iter().flat_map(Read::entries).collect()
    }

    /// Stops reading without reporting the other keys, which a later pass will ask for.
    pub(crate) fn leave(mut self) {
        self.left = true;
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let Data::Table(table) = &self.table.value.data else { return };
        if self.left {
            return;
        }
        let report = self.table.report;
        for (key, entry) in table.iter().filter(|(key, _)| !self.asked.contains(&key.as_str())) {
            if key == "remove" {
                report.error(entry.span, "no pack that this one builds on has that to remove");
            } else {
                let known: IndexSet<_, FxBuildHasher> = self.asked.iter().copied().collect();
                report.unknown(entry.span, "key", &entry.key, known);
            }
        }
    }
}
