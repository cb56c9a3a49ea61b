//! Explanations as plain text.

use std::fmt::{self, Display, Formatter};

use super::{Memory, Obstacle, Opinion, Source, Stage, Tested, Why};
use crate::Status;

fn pairs(values: &[(String, String)], separator: &str) -> String {
    let each = values.iter().map(|(name, value)| match value.starts_with("fails ") {
        true => format!("{name} {value}"),
        false => format!("{name} = {value}"),
    });
    each.collect::<Vec<_>>().join(separator)
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Tested {
    /// Its text and values, without its place.
    pub(super) fn summary(&self) -> String {
        match self.values.is_empty() {
            true => format!("`{}`", self.text),
            false => format!("`{}` ({})", self.text, pairs(&self.values, "; ")),
        }
    }
}

impl Display for Tested {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let remark = self.remark.as_ref().map(|remark| format!(" {remark}")).unwrap_or_default();
        write!(f, "{}{remark}  [{}]", self.summary(), self.source)
    }
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Condition(tested) => write!(f, "needs {tested}"),
            Self::NothingToDo(barred) => {
                f.write_str("has nothing to do")?;
                barred.iter().try_for_each(|tested| {
                    write!(
                        f,
                        "\n      {}{tested}",
                        if tested.remark.is_some() { "" } else { "needs " }
                    )
                })
            }
            Self::AwaitsEvent(kinds) => write!(f, "waits for {}", kinds.join(" or ")),
            Self::IgnoredEvent(event, tested) => write!(f, "for {event}, needs {tested}"),
            Self::Resting(Some(until)) => write!(f, "ran lately, and rests until {until}"),
            Self::Resting(None) => f.write_str("ran lately, and rests for some decisions"),
            Self::BackingOff(until, Some(reason)) => {
                write!(f, "failed ({reason}), and backs off until {until}")
            }
            Self::BackingOff(until, None) => write!(f, "failed, and backs off until {until}"),
            Self::Outscored(rival) => write!(f, "scores less than {rival}"),
            Self::Outranked => f.write_str("could run, but is outranked"),
            Self::Ready => f.write_str("could run at the next decision"),
        }
    }
}

impl Display for Why {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.name, self.time)?;
        if self.status != Status::Active {
            write!(f, "\nIs {}.", self.status)?;
        } else if self.taken_over {
            f.write_str("\nA script has taken over.")?;
        } else if self.intentions.iter().all(|intention| intention.stage != Stage::Running) {
            f.write_str("\nDoing nothing.")?;
        }
        for intention in &self.intentions {
            let stage = ["Doing", "Suspended", "Queued"][intention.stage as usize];
            write!(
                f,
                "\n{stage}: {} (priority {})  [{}]",
                intention.strategy, intention.priority, intention.source
            )?;
            write!(f, "\n    at {}  [{}]", intention.step, intention.step_source)?;
            if !intention.bindings.is_empty() {
                write!(f, "\n    with {}", pairs(&intention.bindings, ", "))?;
            }
            for tested in &intention.because {
                write!(f, "\n    {} {tested}", if tested.holds { "because" } else { "at first" })?;
            }
        }
        let (waiting, others): (Vec<_>, Vec<_>) =
            self.passed_over.iter().partition(|p| matches!(p.obstacle, Obstacle::AwaitsEvent(_)));
        for (heading, rules) in [("Passed over", others), ("Not triggered", waiting)] {
            if !rules.is_empty() {
                write!(f, "\n{heading}:")?;
            }
            for rule in rules {
                write!(f, "\n  {} ({}): {}", rule.strategy, rule.priority, rule.obstacle)?;
                // The others cite the lines of their conditions.
                if !matches!(
                    rule.obstacle,
                    Obstacle::Condition(_) | Obstacle::IgnoredEvent(..) | Obstacle::NothingToDo(_)
                ) {
                    write!(f, "  [{}]", rule.source)?;
                }
            }
        }
        Ok(())
    }
}

impl Display for Memory {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}, ", self.summary, self.event.time)?;
        match &self.source_name {
            Some(source) => write!(f, "heard from {source}"),
            None => f.write_str("at first hand"),
        }
    }
}

impl Display for Opinion {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        if let Some(tie) = &self.tie {
            write!(f, " ({tie})")?;
        }
        write!(
            f,
            "{}: regard {:+.0}",
            if self.believed_dead { ", believed dead" } else { "" },
            self.regard
        )?;
        let felt = self.feelings.iter().filter(|(_, strength)| strength.abs() >= 0.5);
        let felt: Vec<_> =
            felt.map(|(emotion, strength)| format!("{emotion} {strength:.0}")).collect();
        if felt.is_empty() {
            return f.write_str(", no feelings either way");
        }
        write!(f, " ({})", felt.join(", "))?;
        if self.causes.is_empty() {
            f.write_str("\n  No memory of why: only the feeling is left.")?;
        }
        self.causes.iter().try_for_each(|(moved, cause)| write!(f, "\n  {moved:+} for {cause}"))
    }
}
