//! What an attached inspector costs a game of 100,000 NPCs, beside one of 1,000. Each NPC has been
//! in an event before seven others. Only the game's own thread is counted.
//!
//! In `inspect-note`, one operation is one event taken into the inspector's history. In
//! `inspect-ask`, it is one answer to the page, for whichever view is slowest.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use townsfolk::{Character, CharacterId, Event, Pack, Place, PlaceId, Time, World};
use townsfolk_inspector::Inspector;

use crate::measure::{median, time};
use crate::{Row, Workload};

pub const WORKLOADS: &[Workload] = &[
    ("inspect-note", || compare(|npcs| Ok(Watched::new(npcs)?.noting))),
    ("inspect-ask", || compare(|npcs| Watched::new(npcs)?.slowest_answer())),
];

const ROOM: u64 = 8;

const QUESTIONS: [&str; 10] = [
    r#""status""#,
    r#"{"look":"lately"}"#,
    r#"{"look":{"people":{"search":"neighbour 77"}}}"#,
    r#"{"look":{"mind":{"who":"77"}}}"#,
    r#"{"look":{"places":{"around":"77"}}}"#,
    r#"{"look":{"society":{"around":"77"}}}"#,
    r#"{"look":{"tales":{"search":""}}}"#,
    r#"{"look":{"tale":{"event":77}}}"#,
    r#"{"look":{"quests":{"search":""}}}"#,
    r#"{"look":{"timeline":{"search":"neighbour 77","minor":true,"page":0}}}"#,
];

struct Watched {
    world: World,
    inspector: Inspector,
    /// Nanoseconds for each event.
    noting: f64,
}

fn post(address: &str, question: &str) -> Result<()> {
    let (mut stream, mut answer) = (TcpStream::connect(address)?, String::new());
    let headers = format!("Host: {address}\r\nContent-Type: application/json");
    let length = question.len();
    write!(
        stream,
        "POST /ask HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{question}"
    )?;
    stream.read_to_string(&mut answer)?;
    ensure!(answer.starts_with("HTTP/1.0 200"), "{question} was answered with {answer}");
    Ok(())
}

impl Watched {
    fn new(npcs: u64) -> Result<Self> {
        let mut world = World::new(&Pack::builtin("standard")?, 1);
        let mut inspector = Inspector::listen("127.0.0.1:0")?;
        (0..npcs / ROOM).try_for_each(|room| world.add_place(Place::new(PlaceId(room))))?;
        for id in 0..npcs {
            let name = format!("Neighbour {id}");
            world.spawn(Character::new(CharacterId(id)).name(&name).at(PlaceId(id / ROOM)))?;
        }
        inspector.attend(&mut world);
        for id in 0..npcs {
            let kind = ["steal", "insult", "heal"][id as usize % 3];
            world.report(Event::new(kind, CharacterId(id)).target(CharacterId(id ^ 1)))?;
        }
        world.advance_to(Time::seconds(1))?;
        let noting = time(npcs as usize, || {
            inspector.attend(&mut world);
            Ok(())
        })?;
        Ok(Self { world, inspector, noting })
    }

    /// The longest call of `attend` while a question is out.
    fn answer(&mut self, question: &'static str) -> Result<f64> {
        let address = self.inspector.url().replace("http://", "").replace('/', "");
        let (page, mut longest) = (std::thread::spawn(move || post(&address, question)), 0.0_f64);
        while !page.is_finished() {
            std::thread::sleep(Duration::from_millis(1));
            longest = longest.max(time(1, || {
                self.inspector.attend(&mut self.world);
                Ok(())
            })?);
        }
        page.join().map_err(|_| anyhow!("the page's thread panicked"))?.map(|()| longest)
    }

    fn slowest_answer(mut self) -> Result<f64> {
        QUESTIONS.into_iter().try_fold(0.0_f64, |slowest, question| {
            let samples = (0..5).map(|_| self.answer(question)).collect::<Result<_>>()?;
            Ok(slowest.max(median(samples)))
        })
    }
}

fn compare(measure: fn(u64) -> Result<f64>) -> Result<Row> {
    Ok(Row::against("1,000 NPCs", [measure(100_000)?, measure(1000)?]))
}

#[test]
fn every_question_is_answered() {
    assert!(Watched::new(80).unwrap().slowest_answer().unwrap() > 0.0);
}
