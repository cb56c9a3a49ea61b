//! The step, and the messages that come of it.

use std::time::Duration;

use bevy_ecs::prelude::*;
use townsfolk::{Error, Intent, Line, Output, Quest, Ticket, Time};

use crate::Minds;

/// Something for a character to do or stop doing. Handle them in order. `entity` is `None` for a
/// character that has no [`Mind`](crate::Mind) component.
///
/// Bevy drops a message after two updates, so read these whenever the plug-in runs.
#[derive(Message, Debug, Clone)]
pub enum Action {
    /// Begin it, and call `finish` on [`Minds`] when it ends.
    Start {
        /// Who acts.
        entity: Option<Entity>,
        /// What to do, and the ticket to answer with.
        intent: Intent,
    },
    /// Stop it. It needs no answer.
    Cancel {
        /// Whose action it is.
        entity: Option<Entity>,
        /// The ticket of its start.
        ticket: Ticket,
    },
}

/// Somebody speaks. [`Minds::render`] gives the words.
#[derive(Message, Debug, Clone)]
pub struct Say {
    /// The speaker.
    pub entity: Option<Entity>,
    /// What they say, and to whom.
    pub line: Box<Line>,
}

/// A quest changed its state or moved on a step.
#[derive(Message, Debug, Clone)]
pub struct QuestChange(pub Box<Quest>);

/// The engine refused what a component said, such as an unknown goal. This is also logged.
#[derive(Message, Debug, Clone)]
pub struct Refused {
    /// Whose component.
    pub entity: Entity,
    /// Why.
    pub error: Error,
}

/// How game time follows Bevy's virtual time, which can be paused, and by default moves at most
/// 250 ms in a frame. The time itself is `now()` on [`Minds`], and is saved with it.
#[derive(Resource, Debug, Clone)]
pub struct GameClock {
    /// Game seconds to each of Bevy's, 1 at first. Anything but a positive number stops the clock.
    pub speed: f64,
    /// What has passed that the engine has yet to be told of.
    owed: Duration,
}

impl Default for GameClock {
    fn default() -> Self {
        Self { speed: 1.0, owed: Duration::ZERO }
    }
}

impl GameClock {
    /// Jumps ahead at the next step, as when the player sleeps.
    pub fn skip(&mut self, time: Duration) {
        self.owed = self.owed.saturating_add(time);
    }

    /// The engine counts whole milliseconds, so the rest is carried over.
    fn tick(&mut self, delta: Duration) -> Duration {
        self.skip(
            Duration::try_from_secs_f64(delta.as_secs_f64() * self.speed).unwrap_or_default(),
        );
        let rest = Duration::from_nanos((self.owed.subsec_nanos() % 1_000_000).into());
        std::mem::replace(&mut self.owed, rest) - rest
    }
}

pub(crate) fn think(
    (time, mut clock): (Res<bevy_time::Time>, ResMut<GameClock>),
    mut minds: ResMut<Minds>,
    mut outputs: Local<Vec<Output>>,
    mut actions: MessageWriter<Action>,
    mut speech: MessageWriter<Say>,
    mut quests: MessageWriter<QuestChange>,
) -> Result {
    let now = (minds.now() + clock.tick(time.delta())).min(Time::MAX);
    minds.advance_into(now, &mut outputs)?;
    for output in outputs.drain(..) {
        match output {
            Output::Start(intent) => {
                actions.write(Action::Start { entity: minds.entity(intent.who), intent });
            }
            Output::Cancel(ticket) => {
                let entity = minds.actor_of(ticket).and_then(|who| minds.entity(who));
                actions.write(Action::Cancel { entity, ticket });
            }
            Output::Say(line) => {
                speech.write(Say { entity: minds.entity(line.speaker), line });
            }
            Output::Quest(quest) => {
                quests.write(QuestChange(quest));
            }
        }
    }
    Ok(())
}
