//! Between the words of minds and those of the rules: ids and fighters, intents and actions.

use townsfolk::{CharacterId, Intent};

use crate::d20::{Action, Talent};

/// The verbs that the arena performs.
pub(super) const VERBS: [&str; 7] =
    ["strike", "shoot", "cast", "quaff", "withdraw", "step_out", "hold"];

/// Which character each fighter is. An id is never reused, so those of creatures that were summoned
/// in earlier fights are passed over.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ids {
    pub entrants: usize,
    pub gone: usize,
}

impl Ids {
    pub fn of(self, fighter: usize) -> CharacterId {
        CharacterId((fighter + 1 + if fighter < self.entrants { 0 } else { self.gone }) as u64)
    }

    fn fighter(self, who: Option<CharacterId>) -> Result<usize, &'static str> {
        let n = who.and_then(|who| (who.0 as usize).checked_sub(1));
        let n = n.filter(|n| !(self.entrants..self.entrants + self.gone).contains(n));
        n.map(|n| if n < self.entrants { n } else { n - self.gone }).ok_or("that is not a fighter")
    }

    /// Who means to act, and how.
    pub fn action(self, intent: &Intent) -> Result<(usize, Action), &'static str> {
        let fighter = |n| self.fighter(intent.argument(n).character());
        let action = match intent.verb() {
            "strike" => Action::Strike(fighter(0)?),
            "shoot" => Action::Shoot(fighter(0)?),
            "cast" => {
                let word = intent.argument(0).word();
                let talent = Talent::ALL.iter().find(|(each, _)| Some(*each) == word);
                Action::Cast(talent.ok_or("there is no such talent")?.1, fighter(1)?)
            }
            "quaff" => Action::Drink,
            "withdraw" => Action::Withdraw,
            "step_out" => Action::StepOut,
            "hold" => Action::Hold,
            _ => return Err("the arena has no such verb"),
        };
        Ok((self.fighter(Some(intent.who))?, action))
    }
}

/// What the pack's tactics call an action, and its target. Leaving a hazard is nobody's tactic.
pub(super) fn tactic(action: Action) -> Option<(&'static str, Option<usize>)> {
    Some(match action {
        Action::Strike(foe) => ("strike", Some(foe)),
        Action::Shoot(foe) => ("shoot", Some(foe)),
        Action::Cast(talent, target) => (talent.word(), Some(target)),
        Action::Drink => ("quaff", None),
        Action::Withdraw => ("withdraw", None),
        Action::Hold => ("hold", None),
        Action::StepOut => return None,
    })
}
