//! A Markdown page, as its blocks, links, headings and inline code.

use std::ops::Range;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[derive(Default)]
pub struct Page {
    /// Its path from the root.
    pub name: String,
    pub text: String,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    /// What may follow `#` in a link to it.
    pub anchors: Vec<String>,
    /// Each piece of inline code, and where it starts.
    pub code: Vec<(usize, String)>,
}

pub struct Block {
    pub fence: String,
    pub text: String,
    /// Where `text` is in the page.
    pub range: Range<usize>,
}

pub struct Link {
    pub at: usize,
    pub address: String,
    /// The file that it leads to, if there is one.
    pub file: Option<PathBuf>,
    /// Its text, if that is code.
    pub code: Option<String>,
}

impl Page {
    /// The README and everything in `docs`.
    pub fn manual() -> Vec<Self> {
        let files = root().join("docs").read_dir().unwrap();
        let names = files.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
        let mut names: Vec<_> = names.filter(|name| name.ends_with(".md")).collect();
        names.push("README.md".into());
        names.sort();
        names.iter().map(Self::read).collect()
    }

    pub fn read(name: impl AsRef<Path>) -> Self {
        let text = std::fs::read_to_string(root().join(&name)).unwrap();
        Self::parse(name.as_ref().to_str().unwrap(), text.replace("\r\n", "\n"))
    }

    pub fn parse(name: &str, text: String) -> Self {
        let mut page = Self { name: name.into(), ..Self::default() };
        let (mut words, mut inner, mut in_link) = (String::new(), 0..0, false);
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&words),
                Event::Start(Tag::CodeBlock(kind)) => {
                    let fence = match kind {
                        CodeBlockKind::Fenced(fence) => fence.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                    page.blocks.push(Block { fence, text: String::new(), range });
                    words.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    let block = page.blocks.last_mut().unwrap();
                    (block.text, block.range) = (words.clone(), inner.clone());
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.add_link(range.start, &dest_url);
                    in_link = true;
                }
                Event::End(TagEnd::Link | TagEnd::Image) => in_link = false,
                Event::Code(code) => {
                    words.push_str(&code);
                    if in_link {
                        page.links.last_mut().unwrap().code = Some(code.to_string());
                    }
                    page.code.push((range.start, code.to_string()));
                }
                Event::Text(more) => {
                    inner = if words.is_empty() { range } else { inner.start..range.end };
                    words.push_str(&more);
                }
                _ => {}
            }
        }
        Self { text, ..page }
    }

    /// As GitHub makes them.
    fn add_anchor(&mut self, heading: &str) {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
        let mut choices = [plain.clone()].into_iter().chain((1..).map(|n| format!("{plain}-{n}")));
        self.anchors.push(choices.find(|anchor| !self.anchors.contains(anchor)).unwrap());
    }

    fn add_link(&mut self, at: usize, address: &str) {
        let mut file = root().join(&self.name);
        if let Some(path) = address.split('#').next().filter(|path| !path.is_empty()) {
            file = file.parent().unwrap().join(path);
        }
        let file = file.canonicalize().ok();
        self.links.push(Link { at, address: address.into(), file, code: None });
    }

    /// A fault, with its file and line.
    pub fn fault(&self, at: usize, what: &str) -> String {
        format!("{}:{}: {what}", self.name, self.text[..at].matches('\n').count() + 1)
    }
}
