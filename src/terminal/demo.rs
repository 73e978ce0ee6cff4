//! Runs a lesson's demonstration: a small pipeline around this very program, with no shell needed.

use std::path::Path;

use tempfile::TempDir;

use crate::Problem;

/// Gives all that the program prints for these arguments, this input and this folder of saves.
type Program<'a> = Box<dyn Fn(&[String], String, &Path) -> String + 'a>;

/// The demonstrations of one lesson share a folder of saves, which is never the player's.
pub(super) struct Demonstrator<'a> {
    program: Program<'a>,
    saves: std::io::Result<TempDir>,
}

impl<'a> Demonstrator<'a> {
    pub fn new(program: Program<'a>) -> Self {
        Self { program, saves: TempDir::new() }
    }

    /// What a shell would print for `command`.
    pub fn run(&self, command: &str) -> String {
        let words = shlex::split(command).unwrap_or_default();
        let output = words
            .split(|word| word == "|")
            .try_fold(String::new(), |input, step| self.step(step, input));
        output.unwrap_or_else(|problem| format!("(this demonstration cannot run: {problem})"))
    }

    fn step(&self, words: &[String], input: String) -> Result<String, Problem> {
        let lines =
            |lines: &mut dyn Iterator<Item = &str>| lines.flat_map(|line| [line, "\n"]).collect();
        let count = |word| crate::number_in(word, 0..=usize::MAX);
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["echo", line] => format!("{line}\n"),
            ["printf", text] => text.replace("\\n", "\n"),
            ["grep", "-F", text] => lines(&mut input.lines().filter(|line| line.contains(text))),
            ["head", "-n", most] => lines(&mut input.lines().take(count(most)?)),
            ["tiltyard", ..] => {
                let saves = self.saves.as_ref().map_err(Problem::new)?.path();
                (self.program)(&words[1..], input, saves)
            }
            _ => return Err(Problem::new(format!("'{}' is not known here", words.join(" ")))),
        })
    }
}
