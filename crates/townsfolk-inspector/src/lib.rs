//! A web page that shows the minds of a townsfolk world.
//!
//! To look into your own game, listen once and attend every frame:
//!
//! ```
//! # let mut world = townsfolk::World::new(&townsfolk::Pack::builtin("standard")?, 1);
//! let mut inspector = townsfolk_inspector::Inspector::listen("127.0.0.1:0")?;
//! println!("{}", inspector.url());
//! // In the game's loop:
//! inspector.attend(&mut world);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The server has a thread of its own, but never touches a world. It queues the page's questions,
//! and the thread that owns the world answers them. So there is no lock, and no copy.

mod annals;
mod question;
mod reel;
mod replay;
mod server;
mod view;
#[cfg(feature = "sandbox")]
mod village;

use std::io;
use std::net::ToSocketAddrs;

use annals::Annals;
use question::Question;
use reel::Reel;
use replay::Replay;
use server::Server;
use townsfolk::{ChronicleEntry, Recording, World};
use view::View;

/// A listening server. Dropping it closes the port.
pub struct Inspector {
    server: Server,
    annals: Option<Annals>,
}

impl Inspector {
    /// Starts listening. Port 0 takes any free one.
    ///
    /// There is no password, so give a loopback address unless you trust the whole network.
    pub fn listen(address: impl ToSocketAddrs) -> io::Result<Self> {
        Ok(Self { server: Server::start(address)?, annals: None })
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        self.server.url()
    }

    /// Notes what has happened, and answers the page. It never waits, and changes no mind.
    ///
    /// It turns the world's chronicle on and takes it. A game that reads the chronicle itself
    /// calls [`attend_with`](Self::attend_with) instead.
    pub fn attend(&mut self, world: &mut World) {
        world.keep_chronicle(true);
        let records = world.take_chronicle();
        self.attend_with(world, &records);
    }

    /// The same, given what [`World::take_chronicle`] has returned since the last call.
    pub fn attend_with(&mut self, world: &World, records: &[ChronicleEntry]) {
        // A clock that has gone back means that the game has loaded a save.
        self.annals.take_if(|annals| world.now() < annals.until());
        if let Some(annals) = &mut self.annals {
            annals.note(world, records);
        }
        let annals = self.annals.get_or_insert_with(|| Annals::open(world, records));
        for (question, answer) in self.server.waiting() {
            let view = View { world, annals, now: world.now() };
            answer.give(match question {
                Question::Status => Ok(view.status("attached")),
                Question::Look(look) => view.answer(look),
                _ => Err("the game that this is attached to keeps its own clock".into()),
            });
        }
    }

    /// Shows a world that stands still, such as one from a save, until the process ends.
    pub fn show_world(self, world: World) -> io::Result<()> {
        Reel::new(Replay::new(world, Vec::new())).serve(&self.server)
    }

    /// Shows a recording, which the page can play and rewind, until the process ends.
    pub fn show_recording(self, recording: Recording) -> io::Result<()> {
        let replay = Replay::new(recording.start, recording.inputs);
        let end = replay.end;
        let mut reel = Reel::new(replay);
        reel.seek(end);
        reel.serve(&self.server)
    }

    /// Runs a sandbox game for the page to watch and play, until the process ends. With a `watcher`,
    /// each saved edit of the pack goes into the running game.
    #[cfg(feature = "sandbox")]
    pub fn show_game(
        self,
        game: townsfolk_sandbox::Game,
        watcher: Option<townsfolk_sandbox::Watcher>,
        paused: bool,
    ) -> io::Result<()> {
        village::serve(&self.server, game, watcher, paused)
    }
}
