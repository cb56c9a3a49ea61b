//! Resolves names, checks types and lowers plans.
//!
//! Every name is declared before any expression is read, so order in a pack never matters.

mod call;
mod cast;
mod declare;
mod effect;
mod event;
mod expr;
mod lines;
mod party;
mod plan;
mod quest;
mod scope;
mod step;
mod tactic;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::mistake::{Mistakes, Report};
use crate::name::{Named, fold};
use crate::program::{Expr, Probe, Program, Type};
use crate::read::{Fields, Read};
use crate::source::{Role, Sources, Span};
use crate::syntax::Ast;
use crate::tree::{self, Data, Entry, Text, Value};
use scope::Scope;

/// Compiles a pack, or says everything that is wrong with it.
pub fn compile(mut sources: Sources) -> Result<Program, Mistakes> {
    let report = Report::default();
    let tree = tree::merge_all(&mut sources, &report);
    let mut compiler = Compiler::new(&report, &tree, Program::default());
    compiler.run(&sources);
    let program = compiler.program;
    report.result(&sources)?;
    Ok(Program { sources, tree, ..program })
}

/// Compiles one more expression against a finished program. Its parameters take the first
/// registers. With `all_knowing`, it may read anyone's private facts.
pub fn formula(
    program: &Program,
    text: &str,
    parameters: &[(&str, Type)],
    all_knowing: bool,
) -> Result<(Expr, Type), Mistakes> {
    let mut sources = Sources::default();
    let file = sources.push("", "formula".into(), text.into(), Role::Other);
    let data = Data::Text(Text { value: text.into(), offset: Some(0) });
    let value = Value { data, span: Span::new(file, 0..text.len()) };
    let report = Report::default();
    let spare = program.spare.lock().ok().and_then(|mut spare| spare.take());
    let declarations = spare.map_or_else(|| program.declarations(), |spare| *spare);
    let mut compiler = Compiler::new(&report, &program.tree, declarations);
    compiler.declare_formulas();
    compiler.late = Some(value.span);
    compiler.scope.all_knowing = all_knowing;
    for (name, ty) in parameters {
        compiler.parameter(name, *ty, value.span);
    }
    let typed = compiler.value(Read::new(&value, &report));
    // Only a formula with a mistake adds to the declarations.
    report.result(&sources)?;
    if let Ok(mut spare) = program.spare.lock() {
        *spare = Some(Box::new(compiler.program));
    }
    Ok((typed.expr, typed.ty.unwrap_or(Type::Flag)))
}

impl Program {
    /// A copy of what expressions can refer to.
    fn declarations(&self) -> Self {
        Self {
            words: self.words.clone(),
            facts: self.facts.clone(),
            emotions: self.emotions.clone(),
            events: self.events.clone(),
            quests: self.quests.clone(),
            archetypes: self.archetypes.clone(),
            places: self.places.clone(),
            items: self.items.clone(),
            party: self.party.clone(),
            ..Self::default()
        }
    }
}

type Parameters = Vec<(String, Type)>;

struct Compiler<'a> {
    report: &'a Report,
    root: Read<'a>,
    program: Program,
    formulas: Named<(Parameters, Option<Read<'a>>)>,
    routines: Named<(Parameters, Read<'a>)>,
    /// Names of quest steps, for catching a mistyped `quest.step == '...'`.
    step_names: Named<()>,
    scope: Scope,
    lowering: plan::Lowering,
    /// Formulas being written out, innermost last.
    expanding: Vec<u16>,
    /// Present while the values in a clause are being noted.
    probes: Option<Vec<Probe>>,
    depth: usize,
    parts: usize,
    rolls: u64,
    /// Expressions, and then bindings and steps, by their text. Routines and formulas are checked
    /// again at each use, but need parsing only once.
    parsed: [FxHashMap<Box<str>, Rc<Ast>>; 2],
    /// For a late formula: its span, since the pack's own files are not at hand to quote.
    late: Option<Span>,
}

impl<'a> Compiler<'a> {
    fn new(report: &'a Report, tree: &'a Value, program: Program) -> Self {
        Self {
            report,
            root: Read::new(tree, report),
            program,
            formulas: Named::default(),
            routines: Named::default(),
            step_names: Named::default(),
            scope: Scope::default(),
            lowering: plan::Lowering::default(),
            expanding: Vec::new(),
            probes: None,
            depth: 0,
            parts: 0,
            rolls: 0,
            parsed: Default::default(),
            late: None,
        }
    }

    fn run(&mut self, sources: &Sources) {
        const SECTIONS: &[&str] = &[
            "word",
            "pack",
            "fact",
            "trait",
            "faction",
            "emotion",
            "verb",
            "event",
            "speech",
            "keyword",
            "appraisal",
            "gossip",
            "formula",
            "routine",
            "goal",
            "quest",
            "archetype",
            "place",
            "item",
            "cast",
            "backstory",
            "capability",
            "role",
            "party",
            "estimate",
            "tactic",
            "leader",
            "trust",
            "host",
        ];
        let mut root = self.root.fields();
        for section in SECTIONS {
            root.get(section);
        }
        self.manifest(sources);
        self.declare_lines(sources);
        self.declare_all();
        self.declare_party();
        self.check_formulas();
        self.verbs();
        self.events();
        self.gossip();
        self.quests();
        self.party();
        self.plans();
        self.cast();
    }

    fn manifest(&mut self, sources: &Sources) {
        self.program.language = "en".into();
        let Some(mut pack) = self.root_key("pack").map(Read::fields) else { return };
        // A pack does not take the name of one that it builds on, though its scenarios take its own.
        let own = sources.files().filter(|(_, file)| Role::of(&file.name) != Role::Scenario);
        let top = own.map(|(_, file)| file.layer).max().unwrap_or(0);
        if let Some(name) =
            pack.get("name").filter(|name| sources.file(name.span().file).layer >= top)
        {
            self.program.name = name.text().unwrap_or_default().into();
        }
        pack.text("about");
        pack.get("builds_on");
        if let Some(language) = pack.text("language") {
            self.program.language = fold(language).replace('_', "-");
        }
    }

    fn root_key(&self, key: &str) -> Option<Read<'a>> {
        self.root.value.get(key).map(|value| Read::new(value, self.report))
    }

    /// The entries of a section such as `[verb.*]`.
    fn section(&self, key: &str) -> Vec<(&'a Entry, Read<'a>)> {
        self.root_key(key).into_iter().flat_map(Read::entries).collect()
    }

    fn declares(&self, section: &str, name: &str) -> bool {
        self.root.value.get(section).is_some_and(|section| section.get(&fold(name)).is_some())
    }

    /// The entries of a section that were declared in `table`, opened for reading.
    fn declared<T>(&self, key: &str, table: &Named<T>) -> Vec<(u16, &'a Entry, Fields<'a>)> {
        let open = |(entry, read): (&'a Entry, Read<'a>)| {
            let position = table.find(&entry.key)?;
            let mut fields = read.fields();
            fields.get("was");
            fields.text("about");
            if ["event", "speech", "goal", "quest", "place"].contains(&key) {
                fields.flag("by_host");
            }
            Some((position, entry, fields))
        };
        self.section(key).into_iter().filter_map(open).collect()
    }

    fn word(&mut self, text: &str, span: Span) -> u32 {
        let words = &mut self.program.words;
        let known = words.find(text);
        if known.is_none() && self.late.is_some() {
            self.report.unknown(span, "word", text, words.names());
        }
        let word = known.or_else(|| words.add(text, ()));
        if word.is_none() {
            self.report.error(span, format!("more than {} words", crate::limit::NAMES));
        }
        word.map_or(0, u32::from)
    }
}
