//! Names for the steps of a rule that last through edits to the rest of it.

use rustc_hash::FxHashMap;
use townsfolk_pack::program::{DONE, FAILED, Program};

/// Worked out for each rule when it is first needed.
#[derive(Default)]
pub(super) struct Steps(FxHashMap<u32, (Vec<String>, FxHashMap<String, u32>)>);

impl Steps {
    fn of(&mut self, program: &Program, rule: u32) -> &(Vec<String>, FxHashMap<String, u32>) {
        self.0.entry(rule).or_insert_with(|| {
            let (mut names, mut seen) = (Vec::new(), FxHashMap::<String, u32>::default());
            let mut nodes: FxHashMap<_, _> =
                [("done".to_owned(), DONE), ("failed".to_owned(), FAILED)].into_iter().collect();
            for node in program.rules[rule as usize].nodes.clone() {
                let origin = &program.origins[node as usize];
                // Spacing and letter case are no change to a step.
                let plain: String = format!("{}:{}", origin.path, origin.text)
                    .to_lowercase()
                    .split_whitespace()
                    .collect();
                let count = seen.entry(plain.clone()).or_default();
                *count += 1;
                names.push(format!("{plain}#{count}"));
                nodes.insert(format!("{plain}#{count}"), node);
            }
            (names, nodes)
        })
    }

    pub fn name(&mut self, program: &Program, rule: u32, node: u32) -> &str {
        match node {
            DONE => "done",
            FAILED => "failed",
            _ => {
                &self.of(program, rule).0
                    [(node - program.rules[rule as usize].nodes.start) as usize]
            }
        }
    }

    pub fn find(&mut self, program: &Program, rule: u32, name: &str) -> Option<u32> {
        self.of(program, rule).1.get(name).copied()
    }
}
