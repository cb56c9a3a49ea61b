//! Text that shows part of some other text. A line of `...` stands for any lines.

const GAP: &str = "...";

/// `shown` as it should be: itself if it is true to `whole`, and otherwise with each run of lines
/// between gaps replaced by the most alike run. If `anchored`, it starts and ends where `whole` does.
pub fn refreshed(shown: &str, whole: &str, anchored: bool) -> String {
    let shown: Vec<&str> = shown.lines().collect();
    let whole: Vec<&str> = whole.trim_end().lines().map(str::trim_end).collect();
    let runs: Vec<&[&str]> = shown.split(|line| line.trim() == GAP).collect();
    let mut gaps = shown.iter().filter(|line| line.trim() == GAP);
    let (mut rest, mut fresh) = (&whole[..], String::new());
    for (n, run) in runs.iter().enumerate() {
        let length =
            if anchored && runs.len() == 1 { rest.len() } else { run.len().min(rest.len()) };
        let last = rest.len() - length;
        let start = match n {
            0 if anchored => 0,
            _ if anchored && n + 1 == runs.len() => last,
            _ => (0..=last).rev().max_by_key(|&start| likeness(run, &rest[start..])).unwrap(),
        };
        let found = &rest[start..start + length];
        rest = &rest[start + length..];
        // Output is shown as it is. Code may be moved left or right, all its lines alike.
        let [from, to] = [found, run].map(|lines| if anchored { 0 } else { indentation(lines) });
        for line in found {
            let moved = format!("{:to$}{}", "", line.get(from..).unwrap_or_default());
            fresh.extend([moved.trim_end(), "\n"]);
        }
        fresh.extend(gaps.next().map(|gap| format!("{gap}\n")));
    }
    fresh
}

fn indentation(lines: &[&str]) -> usize {
    lines.iter().filter_map(|line| line.find(|c| c != ' ')).min().unwrap_or(0)
}

/// How many lines are the same, and then how many words.
fn likeness(run: &[&str], lines: &[&str]) -> (usize, usize) {
    run.iter().zip(lines).fold((0, 0), |(same, shared), (shown, line)| {
        let words = shown.split_whitespace().filter(|word| line.split(' ').any(|w| w == *word));
        (same + usize::from(shown.trim() == line.trim()), shared + words.count())
    })
}

#[test]
fn a_true_excerpt_is_kept_and_a_stale_one_is_brought_up_to_date() {
    let whole = "start\n    a b 1\n        c d\nmiddle\nend\n";
    for (shown, anchored, fresh) in [
        ("a b 1\n    c d\n", false, "a b 1\n    c d\n"),
        ("a b 2\nc d\n", false, "a b 1\n    c d\n"),
        ("start\n...\nend\n", true, "start\n...\nend\n"),
        ("...\nmiddle\n...\n", true, "...\nmiddle\n...\n"),
        ("middle\n...\n", true, "start\n...\n"),
        ("start\n", true, whole),
        ("end\n...\nstart\n", false, "end\n...\n"),
    ] {
        assert_eq!(refreshed(shown, whole, anchored), fresh);
    }
}
