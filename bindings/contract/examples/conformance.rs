//! Plays one session, and writes what every binding checks itself against into a folder.
//!
//! | File | Holds |
//! |---|---|
//! | `calls.json` | The tables of calls, records and kinds of error |
//! | `direct.txt` | The names of the calls that each binding writes for itself |
//! | `session.tsv` | A call on each line: its name, arguments, and reply or `!` and kind of error |
//! | `hash.txt` | The state hash at the end |
//! | `session.recording` | The same session as a recording |
//! | `rust.save` | The world at the end |
//!
//! A binding makes those calls on the `village` pack with seed 7, compares the replies and the
//! hash, and replays the recording. It saves as `NAME.save`, which must equal `rust.save` byte for
//! byte, and loads every `*.save` in the folder. So does this program.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::{Value as Json, json};
use townsfolk_contract::{CALLS, CHOICES, DIRECT_CALLS, Kind, RECORDS, Session, UNIONS, pack};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// An id that a 64-bit float would round.
const PLAYER: u64 = u64::MAX - 2;

struct Script {
    session: Session,
    lines: String,
}

impl Script {
    /// Gives null for a call that is refused.
    fn call(&mut self, name: &str, arguments: Json) -> Outcome<Json> {
        let reply = self.session.call(name, &arguments.to_string());
        let shown = reply.clone().unwrap_or_else(|error| format!("!{}", error.kind.word()));
        writeln!(self.lines, "{name}\t{arguments}\t{shown}")?;
        Ok(reply.map_or(Ok(Json::Null), |reply| serde_json::from_str(&reply))?)
    }

    fn play(&mut self) -> Outcome {
        self.call("record", json!({"on": true}))?;
        let town = self.call("populate", json!({}))?;
        let cast: Vec<_> = town["cast"].as_object().ok_or("no cast")?.values().collect();
        let player = PLAYER.to_string();
        let place = &town["places"]["square"];
        self.call(
            "spawn",
            json!({"id": player, "archetype": "player", "name": "Zoë", "at": place}),
        )?;
        self.call("set_fact", json!({"subject": player, "fact": "coins", "value": 7.25}))?;
        self.call("set_fact", json!({"subject": player, "fact": "coinz", "value": 7}))?;
        self.call("set_fact", json!({"subject": player, "fact": "coins", "value": "many"}))?;
        let theft =
            json!({"kind": "steal", "actor": player, "target": cast[0], "seen_by": cast[1..4]});
        self.call("report", theft)?;
        for minute in (7 * 60..13 * 60).step_by(5) {
            let outputs = self.call("advance_to", json!({"now": minute * 60_000}))?;
            let outputs = outputs.as_array().ok_or("no outputs")?;
            for start in outputs.iter().filter(|output| output["type"] == "start") {
                let (who, ticket) = (&start["who"], &start["ticket"]);
                if start["verb"] == "go_to" {
                    self.call(
                        "set_place",
                        json!({"who": who, "place": start["arguments"]["place"]}),
                    )?;
                    self.call("finish", json!({"ticket": ticket}))?;
                } else if minute % 60 == 0 {
                    self.call("fail", json!({"ticket": ticket, "reason": "the bell rang"}))?;
                }
            }
        }
        self.call("tell", json!({"teller": cast[1], "listener": cast[0]}))?;
        self.call("opinion", json!({"who": cast[0], "other": player}))?;
        self.call("why_text", json!({"who": cast[0]}))?;
        self.call("quests", json!({}))?;
        self.call("state_hash", json!({})).map(drop)
    }
}

fn main() -> Outcome {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: conformance FOLDER")?);
    fs::create_dir_all(&folder)?;
    let pack = pack::builtin("village")?;
    let mut script = Script { session: Session::new(&pack, 7)?, lines: String::new() };
    script.play()?;
    let Script { mut session, lines } = script;
    let (hash, save) = (session.world().state_hash(), session.save(&[])?);

    // Saves from before the engine or the pack last changed prove nothing.
    let stale = fs::read(folder.join("rust.save")).ok().as_ref() != Some(&save);
    for entry in fs::read_dir(&folder)? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "save") {
        } else if stale {
            fs::remove_file(path)?;
        } else if Session::load(&pack, &fs::read(&path)?)?.world().state_hash() != hash {
            return Err(format!("{} loads as another world", path.display()).into());
        }
    }

    let kind = |&kind: &Kind| json!({"name": kind, "code": kind as u8, "doc": kind.doc()});
    let errors: Vec<_> = Kind::ALL.iter().map(kind).collect();
    let table = json!({"calls": CALLS, "records": RECORDS, "choices": CHOICES, "unions": UNIONS, "errors": errors});
    fs::write(folder.join("calls.json"), format!("{:#}\n", table))?;
    let direct: Vec<_> = DIRECT_CALLS.iter().map(|(name, _)| *name).collect();
    fs::write(folder.join("direct.txt"), direct.join("\n"))?;
    fs::write(folder.join("session.tsv"), lines)?;
    fs::write(folder.join("hash.txt"), format!("{hash:016x}"))?;
    fs::write(folder.join("session.recording"), session.recording()?)?;
    Ok(fs::write(folder.join("rust.save"), save)?)
}
