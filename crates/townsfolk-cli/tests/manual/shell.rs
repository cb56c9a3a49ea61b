//! Runs a line of the manual as a shell would, on any system.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::page::root;

pub fn townsfolk(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_townsfolk"));
    command.current_dir(folder);
    command
}

/// The arguments of a line that runs `townsfolk`, installed or from a checkout.
pub fn arguments(line: &str) -> Option<Vec<String>> {
    let starts = ["townsfolk ", "cargo run --release -- "];
    shlex::split(starts.iter().find_map(|start| line.strip_prefix(start))?)
}

/// Whether it succeeded, and what it printed. It may end in `> FILE`.
pub fn run(folder: &Path, arguments: &[String], input: &str) -> (bool, String) {
    let (arguments, file) = match arguments {
        [before @ .., arrow, file] if arrow == ">" => (before, Some(file)),
        _ => (arguments, None),
    };
    let serves = arguments[0] == "serve";
    let mut command = townsfolk(folder);
    command.args(arguments).args(if serves { &["--port", "0"][..] } else { &[] });
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that has failed already reads nothing, and its output says why.
    drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
    let mut address = String::new();
    if serves {
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        child.kill().unwrap();
    }
    let mut output = child.wait_with_output().unwrap();
    if let Some(file) = file {
        std::fs::write(folder.join(file), std::mem::take(&mut output.stdout)).unwrap();
    }
    // Warnings come before a result, and an error after whatever led up to it.
    let succeeded = output.status.success() || address.starts_with("http://");
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (succeeded, if succeeded { errors + &out } else { out + &errors })
}

/// Whether a script in `.ci` has this command, apart from being quieter and unoptimised.
pub fn is_in_ci(line: &str) -> bool {
    let plain = |text: &str| {
        let words = text.split_whitespace().take_while(|word| *word != "#");
        let kept = words.filter(|word| !["-q", "--quiet", "--silent", "--release"].contains(word));
        kept.fold(" ".to_owned(), |all, word| all + word + " ")
    };
    let checks = root().join(".ci/checks").read_dir().unwrap().map(|file| file.unwrap().path());
    checks.chain([root().join(".ci/run")]).any(|script| {
        let script = std::fs::read_to_string(script).unwrap();
        script.lines().any(|each| plain(each).contains(&plain(line)))
    })
}
