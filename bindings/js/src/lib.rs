//! The contract as wasm exports. The TypeScript in `package/` adds the types.

#![cfg(target_arch = "wasm32")]
#![expect(missing_docs, reason = "each method is the contract's, and is documented there")]

use townsfolk_contract::{self as contract, pack};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A pair of a path and its contents.
    pub type File;
    #[wasm_bindgen(method, getter, js_name = "path")]
    fn path(file: &File) -> String;
    #[wasm_bindgen(method, getter, js_name = "contents")]
    fn contents(file: &File) -> Vec<u8>;
}

/// Thrown as `[kind, message]`, which the package makes an `Error` of.
pub struct Refusal(contract::Error);

type Result<T = ()> = std::result::Result<T, Refusal>;

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        vec![error.kind.word().to_owned(), error.message].into()
    }
}

#[wasm_bindgen]
pub struct Pack(contract::Pack);

#[wasm_bindgen]
impl Pack {
    pub fn builtin(name: &str) -> Result<Pack> {
        pack::builtin(name).map(Self).map_err(Refusal)
    }

    pub fn from_files(files: Vec<File>) -> Result<Pack> {
        let files = files.iter().map(|file| (file.path(), file.contents()));
        pack::from_files(files).map(Self).map_err(Refusal)
    }

    pub fn from_bytes(bundle: &[u8]) -> Result<Pack> {
        pack::from_bytes(bundle).map(Self).map_err(Refusal)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn name(&self) -> String {
        self.0.name().into()
    }
}

#[wasm_bindgen]
pub struct Session(contract::Session);

#[wasm_bindgen]
impl Session {
    pub fn create(pack: &Pack, seed: u64) -> Result<Session> {
        contract::Session::new(&pack.0, seed).map(Self).map_err(Refusal)
    }

    pub fn load(pack: &Pack, save: &[u8]) -> Result<Session> {
        contract::Session::load(&pack.0, save).map(Self).map_err(Refusal)
    }

    pub fn restore(pack: &Pack, save: &[u8]) -> Result<Session> {
        contract::Session::restore(&pack.0, save).map(Self).map_err(Refusal)
    }

    pub fn pack(&self) -> Pack {
        Pack(self.0.world().pack().clone())
    }

    pub fn replay(recording: &[u8], calls: Option<usize>) -> Result<Session> {
        contract::Session::replay(recording, calls).map(Self).map_err(Refusal)
    }

    pub fn attachment_of(save: &[u8]) -> Result<Vec<u8>> {
        contract::Session::attachment_of(save).map_err(Refusal)
    }

    pub fn call(&mut self, name: &str, json: &str) -> Result<String> {
        self.0.call(name, json).map(contract::quote_large_integers).map_err(Refusal)
    }

    pub fn switch_pack(&mut self, pack: &Pack) -> Result {
        self.0.switch_pack(&pack.0).map_err(Refusal)
    }

    pub fn save(&mut self, attachment: &[u8]) -> Result<Vec<u8>> {
        self.0.save(attachment).map_err(Refusal)
    }

    pub fn recording(&mut self) -> Result<Vec<u8>> {
        self.0.recording().map_err(Refusal)
    }

    /// Gives the batch's `news_count`. The methods after this give its arrays.
    pub fn step(&mut self, now: u64) -> Result<usize> {
        self.0.step(now).map(|batch| batch.news_count).map_err(Refusal)
    }

    pub fn cancels(&self) -> Vec<u64> {
        self.0.batch().cancels.clone()
    }

    pub fn cancelled(&self) -> Vec<u64> {
        self.0.batch().cancelled.clone()
    }

    pub fn tickets(&self) -> Vec<u64> {
        self.0.batch().tickets.clone()
    }

    pub fn who(&self) -> Vec<u64> {
        self.0.batch().who.clone()
    }

    pub fn verbs(&self) -> Vec<u32> {
        self.0.batch().verbs.clone()
    }

    pub fn resumed(&self) -> Vec<u8> {
        self.0.batch().resumed.clone()
    }

    pub fn args(&self) -> Vec<u64> {
        self.0.batch().arguments.clone()
    }

    pub fn finish_all(&mut self, tickets: &[u64]) -> Result<usize> {
        self.0.finish_all(tickets).map_err(Refusal)
    }

    pub fn set_places(&mut self, who: &[u64], places: &[u64]) -> Result {
        self.0.set_places(who, places).map_err(Refusal)
    }

    pub fn set_numbers(&mut self, fact: &str, subjects: &[u64], values: &[f32]) -> Result {
        self.0.set_numbers(fact, subjects, values).map_err(Refusal)
    }

    pub fn set_ids(&mut self, fact: &str, subjects: &[u64], values: &[u64]) -> Result {
        self.0.set_ids(fact, subjects, values).map_err(Refusal)
    }

    pub fn tell_all(&mut self, tellers: &[u64], listeners: &[u64]) -> Result<usize> {
        self.0.tell_all(tellers, listeners).map_err(Refusal)
    }
}

// The package states this number, so that it can be a constant.
const _: () = assert!(contract::ARGUMENTS == 4);
