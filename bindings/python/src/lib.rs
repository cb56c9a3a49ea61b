//! `townsfolk._native`: the contract as Python objects. The package beside it adds the types.

#![cfg(feature = "module")]

mod given;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use townsfolk_contract::{self as contract, pack};

/// The exception for an error's kind.
fn raise(py: Python<'_>, error: contract::Error) -> PyErr {
    let classes = py.import("townsfolk.errors").and_then(|errors| errors.getattr("BY_KIND"));
    let raised = classes.and_then(|all| all.get_item(error.kind.word())?.call1((error.message,)));
    raised.map_or_else(|failure| failure, PyErr::from_value)
}

/// Lets other threads run while the engine works.
fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> contract::Result<T> + Send) -> PyResult<T> {
    py.detach(work).map_err(|error| raise(py, error))
}

#[pyclass(frozen, module = "townsfolk._native")]
struct Pack(contract::Pack);

#[pymethods]
impl Pack {
    #[staticmethod]
    fn builtin(py: Python<'_>, name: &str) -> PyResult<Self> {
        run(py, || pack::builtin(name)).map(Self)
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, || pack::load(path)).map(Self)
    }

    #[staticmethod]
    fn from_files(py: Python<'_>, files: BTreeMap<String, PyBackedBytes>) -> PyResult<Self> {
        run(py, || pack::from_files(&files)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bundle: &[u8]) -> PyResult<Self> {
        run(py, || pack::from_bytes(bundle)).map(Self)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn name(&self) -> &str {
        self.0.name()
    }
}

#[pyclass(frozen, module = "townsfolk._native")]
struct Session(Mutex<contract::Session>);

/// The fields of a [`contract::Batch`] in order. A `Vec<u8>` arrives as `bytes`.
type Batch = (Vec<u64>, Vec<u64>, Vec<u64>, Vec<u64>, Vec<u32>, Vec<u8>, Vec<u8>, usize);

impl Session {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut contract::Session) -> contract::Result<T> + Send,
    ) -> PyResult<T> {
        // The contract keeps its own mark on a world that has met a panic.
        run(py, || work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(py: Python<'_>, pack: &Pack, seed: u64) -> PyResult<Self> {
        Ok(Self(run(py, || contract::Session::new(&pack.0, seed))?.into()))
    }

    #[staticmethod]
    fn load(py: Python<'_>, pack: &Pack, save: &[u8]) -> PyResult<Self> {
        Ok(Self(run(py, || contract::Session::load(&pack.0, save))?.into()))
    }

    #[staticmethod]
    fn restore(py: Python<'_>, pack: &Pack, save: &[u8]) -> PyResult<Self> {
        Ok(Self(run(py, || contract::Session::restore(&pack.0, save))?.into()))
    }

    #[staticmethod]
    fn replay(py: Python<'_>, recording: &[u8], calls: Option<usize>) -> PyResult<Self> {
        Ok(Self(run(py, || contract::Session::replay(recording, calls))?.into()))
    }

    #[staticmethod]
    fn attachment_of(py: Python<'_>, save: &[u8]) -> PyResult<Vec<u8>> {
        run(py, || contract::Session::attachment_of(save))
    }

    fn call(&self, py: Python<'_>, name: &str, arguments: &Bound<'_, PyDict>) -> PyResult<String> {
        let given = given::given(arguments)?;
        self.with(py, |session| session.call_with(name, &given))
    }

    fn pack(&self, py: Python<'_>) -> PyResult<Pack> {
        self.with(py, |session| Ok(Pack(session.world().pack().clone())))
    }

    fn switch_pack(&self, py: Python<'_>, pack: &Pack) -> PyResult<()> {
        self.with(py, |session| session.switch_pack(&pack.0))
    }

    fn save(&self, py: Python<'_>, attachment: &[u8]) -> PyResult<Vec<u8>> {
        self.with(py, |session| session.save(attachment))
    }

    fn recording(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.with(py, contract::Session::recording)
    }

    fn step(&self, py: Python<'_>, now: u64) -> PyResult<Batch> {
        self.with(py, |session| {
            let batch = session.step(now)?;
            // Left packed, since most verbs have no arguments and each would become an object.
            let arguments: Vec<_> = batch.arguments.iter().map(|bits| bits.to_ne_bytes()).collect();
            Ok((
                batch.cancels.clone(),
                batch.cancelled.clone(),
                batch.tickets.clone(),
                batch.who.clone(),
                batch.verbs.clone(),
                batch.resumed.clone(),
                arguments.into_flattened(),
                batch.news_count,
            ))
        })
    }

    fn finish_all(&self, py: Python<'_>, tickets: Vec<u64>) -> PyResult<usize> {
        self.with(py, |session| session.finish_all(&tickets))
    }

    fn set_places(&self, py: Python<'_>, who: Vec<u64>, places: Vec<u64>) -> PyResult<()> {
        self.with(py, |session| session.set_places(&who, &places))
    }

    fn set_numbers(&self, py: Python<'_>, fact: &str, of: Vec<u64>, to: Vec<f32>) -> PyResult<()> {
        self.with(py, |session| session.set_numbers(fact, &of, &to))
    }

    fn set_ids(&self, py: Python<'_>, fact: &str, of: Vec<u64>, to: Vec<u64>) -> PyResult<()> {
        self.with(py, |session| session.set_ids(fact, &of, &to))
    }

    fn tell_all(&self, py: Python<'_>, tellers: Vec<u64>, listeners: Vec<u64>) -> PyResult<usize> {
        self.with(py, |session| session.tell_all(&tellers, &listeners))
    }
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Pack>()?;
    module.add_class::<Session>()?;
    module.add("ARGUMENTS", contract::ARGUMENTS)?;
    module.add("NOTHING", contract::NOTHING)?;
    module.add("VERSION", contract::VERSION)
}
