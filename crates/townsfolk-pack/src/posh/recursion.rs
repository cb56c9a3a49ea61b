//! Refuses a routine that can come back to itself with steps still to run, since its stack would
//! grow for ever. A call in last place replaces the caller, so it may loop.

use super::Mistake;
use super::plan::{Name, Step};
use super::resolve::{Meaning, Meanings};

pub(super) fn check(meanings: &Meanings) -> Vec<Mistake> {
    let mut callees = vec![Vec::new(); meanings.routines.len()];
    let mut not_last: Vec<(usize, usize, &Name)> = Vec::new();
    for (caller, routine) in meanings.routines.iter().enumerate() {
        for entry in routine.entries() {
            if let Meaning::Routine(callee) = meanings.of_target(&entry.target) {
                callees[caller].push(callee);
            }
        }
        for (index, step) in routine.steps().iter().enumerate() {
            let Step::Bare(name) = step else { continue };
            let Meaning::Routine(callee) = meanings.of_step(name, routine) else { continue };
            callees[caller].push(callee);
            if index + 1 < routine.steps().len() {
                not_last.push((caller, callee, name));
            }
        }
    }
    let cycle = cycles(&callees);
    not_last.retain(|&(caller, callee, _)| cycle[caller] == cycle[callee]);
    let mistake = |(caller, _, step): (usize, usize, &Name)| {
        let pattern = meanings.routines[caller].name.text;
        let message = format!("`{}` leads back to `{pattern}`, which has steps left", step.text);
        Mistake::new(&step.span, message).help("make it the last step of the pattern")
    };
    not_last.into_iter().map(mistake).collect()
}

/// Gives the same label to routines that can reach each other. This is Kosaraju's algorithm, with
/// explicit stacks because a chain of calls can be as long as the file.
fn cycles(callees: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut callers = vec![Vec::new(); callees.len()];
    let mut seen = vec![false; callees.len()];
    let mut finished = Vec::new();
    for root in 0..callees.len() {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, callees[root].iter())];
        while let Some((caller, calls)) = path.last_mut() {
            if let Some(&callee) = calls.next() {
                callers[callee].push(*caller);
                if !std::mem::replace(&mut seen[callee], true) {
                    path.push((callee, callees[callee].iter()));
                }
            } else {
                finished.push(*caller);
                path.pop();
            }
        }
    }
    let mut labels = vec![None; callees.len()];
    for &root in finished.iter().rev() {
        let mut waiting = vec![root];
        while let Some(routine) = waiting.pop() {
            if labels[routine].is_none() {
                labels[routine] = Some(root);
                waiting.extend(&callers[routine]);
            }
        }
    }
    labels
}
