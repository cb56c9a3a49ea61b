//! The files of a pack and of the packs it builds on.

mod gather;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use crate::mistake::{Mistake, Mistakes, Report};
use crate::tree::Value;
use crate::{limit, posh};

/// The most bytes of a line that are shown on each side of where a mistake starts.
const SHOWN: usize = 1000;

/// A stretch of one file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn new(file: u32, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }
}

/// What a file is for, which follows from its path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// TOML that declares content.
    Content,
    /// TOML under `tests/`.
    Scenario,
    /// Fluent text, with its language.
    Text(String),
    /// A Tiled map.
    Map,
    /// A POSH plan, whose pack form is the file after it.
    Plan,
    /// Anything else.
    Other,
}

impl Role {
    /// The role of a file, by its path within its pack.
    pub fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "toml" if name.starts_with("tests/") => Self::Scenario,
            "toml" => Self::Content,
            // Both `text/en.ftl` and `text/en/quests.ftl` are English.
            "ftl" => {
                let within = name.strip_prefix("text/").unwrap_or(&name);
                Self::Text(within.split(['/', '.']).next().unwrap_or(within).replace('_', "-"))
            }
            "tmx" => Self::Map,
            "lap" => Self::Plan,
            _ => Self::Other,
        }
    }
}

/// One file, decoded.
#[derive(Debug, Clone)]
pub struct File {
    /// Its path as messages show it.
    pub path: String,
    /// Its path within its pack.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// What it is for.
    pub role: Role,
    /// Which pack holds it. Later packs override earlier ones.
    pub layer: u32,
    line_starts: Vec<u32>,
    /// For imported text: the original file, and the offset in it of each of our lines.
    origin: Option<(u32, Vec<usize>)>,
}

impl File {
    fn line(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }
}

pub(crate) struct Excerpt<'a> {
    pub file: &'a str,
    pub line: u32,
    pub text: &'a str,
    pub range: Range<usize>,
}

/// All the text that makes up a program.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    files: Vec<File>,
    bytes: u64,
    /// Packs already gathered or being gathered, and whether each is complete.
    packs: Vec<(PathBuf, bool)>,
    layers: u32,
    /// Files that were parsed to see what they build on, so that they need not be parsed again.
    pub(crate) parsed: BTreeMap<u32, Value>,
}

/// The files of a program, each as layer, folder, name and text.
pub type Bundle = Vec<(u32, String, String, String)>;

impl Sources {
    /// Every file that a program is compiled from, as layer, folder, name and text.
    pub fn bundle(&self) -> Bundle {
        let kept = self.files.iter().filter(|file| file.origin.is_none());
        let root = |file: &File| {
            file.path[..file.path.len() - file.name.len()].trim_end_matches('/').to_owned()
        };
        // Only a folder's own name travels: the rest of its path is nobody else's business.
        let folder =
            |file: &File| root(file).rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        kept.map(|file| (file.layer, folder(file), file.name.clone(), file.text.clone())).collect()
    }

    /// The reverse of [`bundle`](Self::bundle).
    pub fn from_bundle(bundle: Bundle) -> Result<Self, Mistakes> {
        let mut sources = Self::default();
        if bundle.len() > limit::PACK_FILES * limit::PACKS
            || bundle.iter().any(|(layer, ..)| *layer as usize > limit::PACKS)
        {
            return Err(Mistake::in_file("bundle", "it has too many files or packs").into());
        }
        for (layer, root, name, text) in bundle {
            let (first, text) =
                (sources.files.len(), sources.count_and_decode(&name, text.as_bytes())?);
            sources.add(&root, name, text)?;
            sources.files[first..].iter_mut().for_each(|file| file.layer = layer);
            sources.layers = sources.layers.max(layer + 1);
        }
        match sources.files.is_empty() {
            true => Err(Mistake::in_file("bundle", "it has no files").into()),
            false => Ok(sources),
        }
    }

    fn add(&mut self, root: &str, name: String, text: String) -> Result<(), Mistakes> {
        let role = Role::of(&name);
        if role == Role::Plan {
            return self.import(root, name, text);
        }
        self.push(root, name, text, role);
        Ok(())
    }

    /// The same files, with one scenario file as a further pack on top.
    pub fn with_scenario(&self, file: u32) -> Self {
        let mut sources = self.clone();
        let file = &mut sources.files[file as usize];
        (file.role, file.layer) = (Role::Content, self.layers);
        sources.layers += 1;
        sources
    }

    /// Every file, bases first.
    pub fn files(&self) -> impl DoubleEndedIterator<Item = (u32, &File)> {
        self.files.iter().enumerate().map(|(n, file)| (n as u32, file))
    }

    /// The file at a position.
    pub fn file(&self, file: u32) -> &File {
        &self.files[file as usize]
    }

    /// The layer of the pack that was asked for, as opposed to those it builds on.
    pub fn top_layer(&self) -> u32 {
        self.layers.saturating_sub(1)
    }

    /// The pack form of an imported POSH plan.
    pub fn imported(&self) -> Option<&str> {
        self.files.iter().find(|file| file.origin.is_some()).map(|file| &*file.text)
    }

    /// The file and line at which a span starts.
    pub fn locate(&self, span: Span) -> (&str, u32) {
        let excerpt = self.excerpt(span);
        (excerpt.file, excerpt.line)
    }

    pub(crate) fn excerpt(&self, span: Span) -> Excerpt<'_> {
        let file = self.file(span.file);
        let line = file.line(span.start);
        if let Some((original, offsets)) = &file.origin {
            let at = offsets.get(line).copied().unwrap_or(0);
            return self.excerpt(Span::new(*original, at..at + 1));
        }
        let from = file.line_starts[line] as usize;
        let to = file.line_starts.get(line + 1).map_or(file.text.len(), |&next| next as usize);
        let text = file.text[from..to].trim_end_matches('\n');
        let start = text.floor_char_boundary(span.start as usize - from);
        let end = text.ceil_char_boundary((span.end as usize).saturating_sub(from)).max(start);
        // A whole pack may be on one line, and showing a line takes time for each of its letters.
        let from = text.floor_char_boundary(start.saturating_sub(SHOWN));
        let to = text.ceil_char_boundary(start + SHOWN);
        let (text, range) = (&text[from..to], start - from..end.min(to) - from);
        Excerpt { file: &file.path, line: line as u32 + 1, text, range }
    }

    pub(crate) fn push(&mut self, root: &str, name: String, text: String, role: Role) -> u32 {
        let breaks = text.match_indices('\n');
        let line_starts = [0].into_iter().chain(breaks.map(|(at, _)| at as u32 + 1)).collect();
        let path = if root.is_empty() { name.clone() } else { format!("{root}/{name}") };
        self.files.push(File { path, name, text, role, layer: 0, line_starts, origin: None });
        self.files.len() as u32 - 1
    }

    fn import(&mut self, root: &str, name: String, text: String) -> Result<(), Mistakes> {
        let imported = posh::import(&text);
        let original = self.push(root, name.clone(), text, Role::Plan);
        let report = Report::default();
        match imported {
            Ok(import) => {
                let file = self.push(root, name, import.toml, Role::Content);
                self.files[file as usize].origin = Some((original, import.origins));
            }
            Err(mistakes) => {
                for mistake in mistakes {
                    let span = Span::new(original, mistake.span);
                    match mistake.help {
                        Some(help) => report.error_with(span, mistake.message, help),
                        None => report.error(span, mistake.message),
                    }
                }
            }
        }
        report.result(self)
    }
}

/// Turns a file's bytes into text: UTF-8, or whatever its byte-order mark says. Lines end in `\n`.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Mistake> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 with no mark is well-formed UTF-8, but every other byte is zero.
    if let Some(at) = text.find(if malformed { '\u{fffd}' } else { '\0' }) {
        let line = text[..at].matches('\n').count() + 1;
        let message = format!("line {line} is not UTF-8; save the file again as UTF-8");
        return Err(Mistake::in_file(name, message));
    }
    // Fluent would read a file whose lines end in a bare carriage return as one long comment.
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}
