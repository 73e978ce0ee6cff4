//! The shell: command line, menus, displays, files and every loop. It names no game.

mod cli;
mod console;
mod display;
mod events;
mod feeding;
mod lab;
mod launch;
mod lessons;
mod lines;
mod listings;
mod menu;
mod options;
mod prompt;
mod questions;
mod running;
mod saving;
#[cfg(feature = "tui")]
mod screen;
mod script;
mod session;
mod store;
mod vocabulary;
mod words;

use std::ffi::OsString;

use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::plugin::Registry;

pub(crate) use self::console::Console;
pub(crate) use self::lessons::Lesson;
use self::options::Options;
pub(crate) use self::script::{Output, play};
use self::session::{Halt, Session, Status};
use crate::{Bus, Claim, Plugin, Problems, Registrar};

/// Keeps the shell's own words, commands and flags from every plugin.
pub(crate) struct Reserved;

impl Plugin for Reserved {
    fn name(&self) -> &'static str {
        "tiltyard"
    }

    fn register(&self, registrar: &mut Registrar) {
        for word in words::RESERVED {
            registrar.reserve(Claim::word(word));
        }
        for command in cli::COMMANDS
            .into_iter()
            .chain(menu::WORDS)
            .chain(words::RESERVED)
            .collect::<std::collections::BTreeSet<_>>()
        {
            registrar.reserve(Claim::name("command", command));
        }
        for flag in cli::own_flags() {
            registrar.reserve(Claim::name("flag", &flag));
        }
        for observer in display::NAMES {
            registrar.reserve(Claim::name("observer", observer));
        }
    }
}

/// Runs one command line from start to end, and gives the exit status.
pub(crate) fn run(
    registry: Result<&Registry, &Problems>,
    args: impl IntoIterator<Item = OsString>,
    console: Console,
    bus: Bus,
) -> u8 {
    let empty = Registry::default();
    let mut session = Session::new(registry.unwrap_or(&empty), console, bus);
    let result = match registry {
        Ok(registry) => match cli::build(registry).try_get_matches_from(args) {
            Ok(matches) => session.perform(&matches),
            Err(answer) => session.relay(&answer),
        },
        Err(clashes) => Err(Halt::Failed(clashes.clone())),
    };
    session.finish(result)
}

impl Session<'_> {
    fn perform(&mut self, matches: &clap::ArgMatches) -> Result<(), Halt> {
        let mut problems = Problems::new();
        self.options = Options::read(matches, &self.console, &mut problems);
        self.displays.configure(&self.options);
        self.displays.attach(&mut self.bus);

        let (command, matches) = matches.subcommand().unwrap_or(("", matches));
        if let Ok(game) = self.registry.catalogue().find(command) {
            return self.launch(game.kind(), matches, problems);
        }
        problems.finish().map_err(Halt::Usage)?;
        match command {
            "saves" => self.list_saves().map_err(Halt::failed),
            "explain" => self
                .explain(matches.get_one::<String>(cli::OPERAND).map(String::as_str))
                .map_err(Halt::usage),
            "plugins" => {
                self.begin(None)?;
                self.list_plugins();
                Ok(())
            }
            "completions" => {
                self.say(cli::completions(self.registry, matches));
                Ok(())
            }
            _ => {
                let loaded = self.read_first_world()?;
                let is_at_game = command == "load"
                    && loaded.as_ref().is_some_and(|save| save.world.active().is_some());
                self.begin(loaded)?;
                self.take_over_console(true);
                self.interact(is_at_game)
            }
        }
    }

    /// Shows what clap has to say: help, the version, or what is wrong with the command line.
    fn relay(&mut self, answer: &clap::Error) -> Result<(), Halt> {
        let text = answer.to_string();
        if answer.use_stderr() {
            return Err(Halt::usage(crate::Problem::new(
                text.trim_start_matches("error: ").trim_end(),
            )));
        }
        self.say(text.trim_end());
        Ok(())
    }

    /// Every way out comes through here.
    fn finish(mut self, result: Result<(), Halt>) -> u8 {
        self.console.restore();
        match result {
            Ok(()) | Err(Halt::Quit) => {}
            Err(Halt::Usage(problems)) => self.fail(Status::Usage, &problems),
            Err(Halt::Failed(problems)) => self.fail(Status::Failed, &problems),
        }
        self.save_on_the_way_out();
        self.bus.flush();
        _ = self.check_up();
        self.console.signals.exit_status().unwrap_or(self.status as u8)
    }
}
