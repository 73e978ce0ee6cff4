//! The terminal's implementation of [`Host`]: the clock, seeds, and lesson demonstrations.

use std::rc::Rc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use tempfile::TempDir;
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::trace::StepLog;
use tiltyard_session::host::{DisplayOptions, Host};
use tiltyard_session::saves::Saves;
use tiltyard_session::{Cue, Output, Preferences, SharedState, run_scene};

use super::run_scripted;
use crate::terminal::console::Console;
use crate::terminal::display::{DataOutput, Observers};
use crate::terminal::files::disk::Disk;
use crate::{Bus, Level, Pattern, Problem, Seed};

pub struct TerminalHost<'a> {
    started: Instant,
    registry: &'a Registry,
}

impl<'a> TerminalHost<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        Self { started: Instant::now(), registry }
    }
}

impl Host for TerminalHost<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Returns a random seed that is short enough to type again.
    fn new_seed(&self) -> Seed {
        Seed::new(rand::random::<u32>().into())
    }

    fn example_runner(&self) -> Box<dyn FnMut(&str) -> String + '_> {
        let shell = DemoShell { registry: self.registry, saves: TempDir::new() };
        Box::new(move |command| shell.run(command))
    }

    fn run_scene(
        &self,
        script: &[Cue],
        pattern: Pattern,
        registry: &Registry,
    ) -> Result<StepLog, Problem> {
        let folder = TempDir::new().map_err(|error| {
            Problem::new(format!("cannot create a temporary folder for the scene: {error}"))
        })?;
        let (sender, _unread) = channel();
        let console = Console::in_memory(sender);
        let observers = Observers::new(&console, ColorChoice::Never).with_data(
            Some((DataOutput { sink: console.out.clone(), file: None }, Level::Info)),
            None,
        );
        let (observers, display_options) = (Box::new(observers), DisplayOptions::default());
        let output = &mut Output::new(Bus::new(), Rc::default(), observers, display_options, false);
        let disk = &mut Disk::new(folder.path().into(), None);
        let saves = Saves::new(disk, registry);
        let shared = SharedState::new(registry, self, output, saves, Preferences::default());
        run_scene(script, pattern, shared)
    }
}

/// Runs the shell commands that a lesson shows, without a shell. It supports pipes, this program,
/// and simple forms of `echo`, `printf`, `grep` and `head`.
struct DemoShell<'a> {
    registry: &'a Registry,
    /// A temporary folder that the commands of one lesson share. The player's saves are not used.
    saves: std::io::Result<TempDir>,
}

impl DemoShell<'_> {
    /// Returns what a shell would print for `pipeline`.
    fn run(&self, pipeline: &str) -> String {
        let words = shlex::split(pipeline).unwrap_or_default();
        let output = words
            .split(|word| word == "|")
            .try_fold(String::new(), |input, command| self.run_command(command, input));
        output.unwrap_or_else(|problem| format!("(this demonstration cannot run: {problem})"))
    }

    fn run_command(&self, words: &[String], input: String) -> Result<String, Problem> {
        let join =
            |lines: &mut dyn Iterator<Item = &str>| lines.flat_map(|line| [line, "\n"]).collect();
        let parse = |word| crate::number_in(word, 0..=usize::MAX);
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["echo", line] => format!("{line}\n"),
            ["printf", text] => text.replace("\\n", "\n"),
            ["grep", "-F", text] => join(&mut input.lines().filter(|line| line.contains(text))),
            ["head", "-n", count] => join(&mut input.lines().take(parse(count)?)),
            ["tiltyard", ..] => {
                let saves = self.saves.as_ref().map_err(Problem::new)?.path();
                let output =
                    run_scripted(Ok(self.registry), &words[1..], input.into(), saves, Bus::new());
                output.text + &output.errors
            }
            _ => return Err(Problem::new(format!("'{}' is not supported", words.join(" ")))),
        })
    }
}
