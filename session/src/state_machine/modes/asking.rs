//! The mode that asks for the settings that were not given, and then starts the game.

use std::collections::VecDeque;

use tiltyard_patterns::engine::{FlagArgument, GameInstance, GameKind, Setting, SettingValues};
use tiltyard_patterns::{Asked, Problem, Problems};

use super::{Destination, Mode, Transition};
use crate::commands::TypedLine;
use crate::host::{Input, Wait};
use crate::output::ExitStatus;
use crate::state_machine::SharedState;
use crate::state_machine::chain::{Handler, HandlerResult, STAY, Verdict, pass_down};
use crate::state_machine::handlers::{GAME_COMMANDS, GlobalCommands};

const HINT: &str = "Type a value, Enter for the one in brackets, 'menu' or 'quit'.";

pub struct NewGame {
    pub kind: GameKind,
    pub values: SettingValues,
    pub started_from: StartedFrom,
}

/// How a game was started, which decides the settings that the player is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StartedFrom {
    /// A batch job, where there is nobody to ask.
    Batch,
    CommandLine,
    MenuWithFlags,
    Menu,
}

pub struct Asking {
    game: NewGame,
    /// The settings that may still be asked for. The first is the current question.
    settings: VecDeque<Setting>,
}

impl Asking {
    pub fn new(game: NewGame) -> Self {
        let is_asked = |setting: &&Setting| match setting.asked {
            Asked::Always => game.started_from != StartedFrom::Batch,
            Asked::InMenu => game.started_from == StartedFrom::Menu,
            _ => false,
        };
        let has_value = |setting: &&Setting| matches!(setting.argument, FlagArgument::Value(_));
        let settings = game.kind.settings.iter().filter(is_asked).filter(has_value);
        Self { settings: settings.cloned().collect(), game }
    }

    fn is_from_menu(&self) -> bool {
        matches!(self.game.started_from, StartedFrom::Menu | StartedFrom::MenuWithFlags)
    }

    /// Moves to the next setting that needs a value, or starts the game if there is none.
    fn advance(&mut self, shared: &mut SharedState<'_>) -> Transition {
        let is_given = |name| self.game.values.given.contains_key(name);
        self.settings.retain(|setting| {
            !is_given(setting.name) && !setting.unless.iter().copied().any(is_given)
        });
        if !self.settings.is_empty() {
            return Transition::Stay;
        }
        match shared.start(&self.game.kind, &self.game.values) {
            Ok(()) if self.is_from_menu() => return Transition::Goto(Destination::Game),
            Ok(()) => {}
            Err(problems) if self.is_from_menu() => shared.output.error(problems),
            Err(problems) => {
                shared.output.fail(ExitStatus::for_start_failure(&problems), problems);
                return Transition::End;
            }
        }
        Transition::Return
    }

    /// Stores `answer` as the current setting's value, if the game can start with it.
    fn accept_answer(&mut self, answer: &str, shared: &SharedState<'_>) -> Result<(), Problems> {
        let Some(setting) = self.settings.front() else { return Ok(()) };
        let mut values = self.game.values.clone();
        values.given.insert(setting.name, answer.into());
        GameInstance::check(&self.game.kind, &values, shared.registry)
            .map_err(|problems| without_flag(&problems, setting))?;
        self.game.values = values;
        Ok(())
    }
}

impl Mode for Asking {
    fn enter(&mut self, shared: &mut SharedState<'_>) -> Transition {
        self.advance(shared)
    }

    fn waits_for(&self, _: &SharedState<'_>) -> Wait {
        self.settings.front().map_or(Wait::Nothing, |setting| {
            let default = setting.default.map(|default| format!(" [{default}]"));
            Wait::Line(format!("{}{}:", setting.about, default.unwrap_or_default()))
        })
    }

    fn handle_input(&mut self, input: Input<'_>, shared: &mut SharedState<'_>) -> Transition {
        let Input::Line(text) = input else { return Transition::Stay };
        if let Some(line) = TypedLine::new(text) {
            let mut global = GlobalCommands { after_load: Destination::Game };
            return pass_down(&mut [&mut global, self], &line, shared);
        }
        self.settings.pop_front();
        self.advance(shared)
    }
}

/// This mode is the last handler of its own chain. Any line that is not a command is the answer.
impl Handler for Asking {
    fn handle(&mut self, line: &TypedLine<'_>, shared: &mut SharedState<'_>) -> HandlerResult {
        if line.is_one_of(&["menu"])? {
            let to_menu = Transition::Goto(Destination::Menu);
            let transition = if self.is_from_menu() { Transition::Return } else { to_menu };
            return Ok(Verdict::Handled(transition));
        }
        if line.is_one_of(&GAME_COMMANDS)? {
            shared.output.say(HINT);
            return Ok(STAY);
        }
        self.accept_answer(line.text, shared)?;
        Ok(Verdict::Handled(self.advance(shared)))
    }
}

/// Removes this setting's flag from the messages, because the player did not type a flag.
fn without_flag(problems: &Problems, setting: &Setting) -> Problems {
    let flag = format!("--{}", setting.name);
    let plain = |problem: &Problem| {
        let is_this_one = problem.field() == Some(&flag);
        if is_this_one { Problem::new(problem.cause()) } else { problem.clone() }
    };
    problems.list().iter().map(plain).collect()
}
