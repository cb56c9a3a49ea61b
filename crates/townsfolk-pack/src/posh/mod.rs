//! Turns a POSH plan (`.lap`) into the TOML of a pack. `docs/posh.md` is the manual.
//!
//! Four passes: `read` finds the lists, `parse` checks their shape, `resolve` decides what each
//! name means and `write` prints the pack. None recurses deeper than the lists nest, which `read`
//! limits, and all take time linear in the text.

mod names;
mod parse;
mod plan;
mod read;
mod recursion;
mod resolve;
#[cfg(test)]
mod tests;
mod write;
mod yaposh;

use std::ops::Range;

/// A plan rewritten as a pack.
#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) toml: String,
    /// For each line of `toml`, the byte offset in the plan that it came from.
    pub(crate) origins: Vec<usize>,
}

/// A reason to refuse a plan.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// Byte offsets in the plan.
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Mistake {
    fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into(), help: None }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Imports a plan, or gives at least one mistake, in file order.
pub(crate) fn import(lap: &str) -> Result<Import, Vec<Mistake>> {
    let file = read::read(lap).map_err(|mistake| vec![mistake])?;
    let plan = match (parse::parse(&file.forms), file.imbalance) {
        (Ok(plan), None) => plan,
        (Ok(_), Some(imbalance)) => return Err(vec![imbalance.mistake()]),
        (Err(mut mistakes), imbalance) => {
            if let Some(dialect) = yaposh::find(&file.forms) {
                return Err(vec![dialect]);
            }
            if let Some(imbalance) = imbalance {
                // Counting finds a wrong parenthesis only at the end of the file. The first form
                // with the wrong shape is much nearer, and later mistakes are echoes of it.
                mistakes.truncate(1);
                mistakes = mistakes.into_iter().map(|first| imbalance.explain(first)).collect();
            }
            return Err(mistakes);
        }
    };
    let meanings = resolve::resolve(&plan)?;
    Ok(write::write(&plan, &meanings))
}
