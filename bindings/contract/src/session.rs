//! A world, with what a binding keeps beside it.

use std::collections::HashMap;

use townsfolk::{Changes, Formula, Loaded, Output, Recording, Text, World};
use townsfolk_pack::name::closest;

use crate::table::Given;
use crate::{Batch, CALLS, Kind, Pack, Result, guard};

/// A formula's text, the names and types that it takes, and whether it sees everything.
pub(crate) type FormulaKey = (String, Vec<(String, &'static str)>, bool);

/// A world as bindings drive it. No method panics: after a bug, each returns [`Kind::Internal`].
pub struct Session {
    pub(crate) world: World,
    pub(crate) text: Text,
    pub(crate) language: Option<String>,
    pub(crate) formulas: HashMap<FormulaKey, Formula>,
    /// What the latest step gave.
    pub(crate) outputs: Vec<Output>,
    pub(crate) batch: Batch,
    /// What the latest load or change of pack did.
    pub(crate) changes: Option<Changes>,
    broken: bool,
}

impl From<World> for Session {
    fn from(world: World) -> Self {
        Self {
            text: Text::new(world.pack()),
            world,
            language: None,
            formulas: HashMap::new(),
            outputs: Vec::new(),
            batch: Batch::default(),
            changes: None,
            broken: false,
        }
    }
}

impl From<Loaded> for Session {
    fn from(loaded: Loaded) -> Self {
        Self { changes: Some(loaded.changes), ..loaded.world.into() }
    }
}

impl Session {
    /// An empty world at time 0.
    pub fn new(pack: &Pack, seed: u64) -> Result<Self> {
        guard(|| Ok(World::new(pack, seed).into()))
    }

    /// Makes one of the [`CALLS`]. `arguments` is a JSON object, or empty; the reply is JSON.
    pub fn call(&mut self, name: &str, arguments: &str) -> Result<String> {
        let given: Given = match arguments {
            "" => Given::new(),
            json => serde_json::from_str(json).map_err(|error| {
                Kind::BadCall.because(format!("`{name}` takes a JSON object: {error}"))
            })?,
        };
        self.call_with(name, &given)
    }

    /// The same, for a binding that reads its language's values itself.
    pub fn call_with(&mut self, name: &str, given: &Given) -> Result<String> {
        let Some(call) = CALLS.iter().find(|call| call.name == name) else {
            return Err(no_such("there is no call", name, CALLS.iter().map(|call| call.name)));
        };
        let names = || call.parameters.iter().map(|parameter| parameter.name);
        if let Some(stray) = given.keys().find(|key| !names().any(|name| name == *key)) {
            let all = names().collect::<Vec<_>>().join(", ");
            return Err(no_such(&format!("`{name}({all})` takes no"), stray, names()));
        }
        self.guarded(|session| (call.run)(session, given))
    }

    /// The whole world as bytes, with any of the host's own.
    pub fn save(&mut self, attachment: &[u8]) -> Result<Vec<u8>> {
        self.guarded(|session| Ok(session.world.save_with(attachment)))
    }

    /// Reads a save. The pack may have been edited since: see the call `changes`. The next step
    /// starts again, marked as resumed, every action that was under way.
    pub fn load(pack: &Pack, save: &[u8]) -> Result<Self> {
        guard(|| Ok(World::load(pack, save)?.into()))
    }

    /// The same, for a host whose own save holds the actions under way: none is started again.
    pub fn restore(pack: &Pack, save: &[u8]) -> Result<Self> {
        guard(|| Ok(World::restore(pack, save)?.into()))
    }

    /// Reads only the host's own bytes from a save.
    pub fn attachment_of(save: &[u8]) -> Result<Vec<u8>> {
        guard(|| Ok(World::attachment_of(save)?))
    }

    /// Moves the world onto an edited pack. The call `changes` says what that did.
    pub fn switch_pack(&mut self, pack: &Pack) -> Result {
        self.guarded(|session| {
            let language = session.language.as_ref();
            let text = language.map_or(Ok(Text::new(pack)), |l| Text::in_language(pack, l))?;
            session.changes = Some(session.world.switch_pack(pack)?);
            session.text = text;
            session.formulas.clear();
            Ok(())
        })
    }

    /// Everything since the call `record`, with the pack and the world as it then was.
    pub fn recording(&mut self) -> Result<Vec<u8>> {
        let none = || Kind::Impossible.because("no recording is being made; call `record` first");
        self.guarded(|session| session.world.recording().ok_or_else(none))
    }

    /// The world after the first so many calls of a recording. With `None` it is after all of them,
    /// and has been checked against the recording's own hash.
    pub fn replay(recording: &[u8], calls: Option<usize>) -> Result<Self> {
        guard(|| {
            let recording = Recording::from_bytes(recording)?;
            let world = recording.replay(calls.unwrap_or(usize::MAX));
            if calls.is_none() && world.state_hash() != recording.state_hash {
                let why = "the replay ends in another state; was it recorded by another version?";
                return Err(Kind::Save.because(why));
            }
            Ok(world.into())
        })
    }

    /// The engine's own world, for reading.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The text of the present language.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The speech and quest changes of the latest step.
    pub fn news(&self) -> impl Iterator<Item = &Output> {
        self.outputs.iter().filter(|output| matches!(output, Output::Say(_) | Output::Quest(_)))
    }

    #[inline]
    pub(crate) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.broken {
            return Err(Kind::Internal.because("this world met a bug in townsfolk; load a save"));
        }
        // Set first, so that it also holds in wasm, where a panic does not unwind.
        self.broken = true;
        guard(|| {
            let result = work(self);
            self.broken = false;
            result
        })
    }
}

fn no_such<'a>(lead: &str, name: &str, known: impl Iterator<Item = &'a str>) -> crate::Error {
    let hint = closest(name, known).map(|near| format!("; did you mean `{near}`?"));
    Kind::BadCall.because(format!("{lead} `{name}`{}", hint.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_and_the_world_refuses_further_calls() {
        let mut session = Session::new(&crate::pack::builtin("standard").unwrap(), 1).unwrap();
        let error = session.guarded::<()>(|_| panic!("oops")).unwrap_err();
        assert_eq!(error, Kind::Internal.because("a bug in townsfolk: oops"));
        assert_eq!(session.call("now", "").unwrap_err().kind, Kind::Internal);
    }
}
