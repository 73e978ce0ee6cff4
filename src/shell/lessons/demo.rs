//! Runs a lesson's demonstration: a small pipeline around this very program, with no shell needed.

use tempfile::TempDir;
use tiltyard_patterns::plugin::Registry;

use crate::shell::script;
use crate::{Bus, Problem};

/// The demonstrations of one lesson share a folder of saves, which is never the player's.
pub(super) struct Stage<'a> {
    registry: &'a Registry,
    saves: std::io::Result<TempDir>,
}

impl<'a> Stage<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        Self { registry, saves: TempDir::new() }
    }

    /// What a shell would print for `command`.
    pub fn run(&mut self, command: &str) -> String {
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
                let output =
                    script::play(Ok(self.registry), &words[1..], input.into(), saves, Bus::new());
                output.text + &output.errors
            }
            _ => return Err(Problem::new(format!("'{}' is not known here", words.join(" ")))),
        })
    }
}
