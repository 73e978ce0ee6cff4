//! Asking for the settings that were not given, and then starting the game.

use std::collections::VecDeque;

use tiltyard_patterns::engine::{InPlay, Setting, Takes};
use tiltyard_patterns::support::problem::part_of;
use tiltyard_patterns::{Asked, Problem, Problems};

use crate::chain::{DONE, Handler, Line, Verdict, pass_down};
use crate::desk::Desk;
use crate::handlers::{GAME_WORDS, WorldWords};
use crate::mode::{Mode, NewGame, Occasion, Place, Transition};
use crate::protocol::{Input, Wait};
use crate::voice::Status;

const HINT: &str = "Type a value, Enter for the one in brackets, 'menu' or 'quit'.";

pub struct Asking {
    game: NewGame,
    /// The settings that may still be asked for, the present one first.
    settings: VecDeque<Setting>,
}

impl Asking {
    pub fn new(game: NewGame) -> Self {
        let is_asked = |setting: &&Setting| match setting.asked {
            Asked::Always => game.occasion != Occasion::Batch,
            Asked::InMenu => game.occasion == Occasion::Menu,
            _ => false,
        };
        let has_value = |setting: &&Setting| matches!(setting.takes, Takes::Value(_));
        let settings = game.kind.settings.iter().filter(is_asked).filter(has_value);
        Self { settings: settings.cloned().collect(), game }
    }

    fn is_from_menu(&self) -> bool {
        matches!(self.game.occasion, Occasion::Menu | Occasion::MenuWithFlags)
    }

    /// Comes to the next setting that is not settled, or starts the game if there is none.
    fn go_on(&mut self, desk: &mut Desk<'_>) -> Transition {
        let is_given = |name| self.game.values.given.contains_key(name);
        self.settings
            .retain(|one| !is_given(one.name) && !one.unless.iter().copied().any(is_given));
        if !self.settings.is_empty() {
            return Transition::Stay;
        }
        match desk.start(&self.game.kind, &self.game.values) {
            Ok(()) if self.is_from_menu() => return Transition::Goto(Place::Game),
            Ok(()) => {}
            Err(problems) if self.is_from_menu() => desk.voice.complain(problems),
            Err(problems) => {
                desk.voice.fail(Status::of_refusal(&problems), problems);
                return Transition::End;
            }
        }
        Transition::Return
    }

    /// Takes `answer` for the present setting, if the game would start with it.
    fn settle(&mut self, answer: &str, desk: &Desk<'_>) -> Result<(), Problems> {
        let Some(setting) = self.settings.front() else { return Ok(()) };
        let mut values = self.game.values.clone();
        values.given.insert(setting.name, answer.into());
        InPlay::check(&self.game.kind, &values, desk.registry)
            .map_err(|problems| without_flag(&problems, setting))?;
        self.game.values = values;
        Ok(())
    }
}

impl Mode for Asking {
    fn enter(&mut self, desk: &mut Desk<'_>) -> Transition {
        self.go_on(desk)
    }

    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        self.settings.front().map_or(Wait::Nothing, |setting| {
            let default = setting.default.map(|default| format!(" [{default}]"));
            Wait::Line(format!("{}{}:", setting.about, default.unwrap_or_default()))
        })
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        let Input::Line(text) = input else { return Transition::Stay };
        if let Some(line) = Line::new(text) {
            return pass_down(
                &mut [&mut WorldWords { after_load: Place::Game }, self],
                &line,
                desk,
            );
        }
        self.settings.pop_front();
        self.go_on(desk)
    }
}

/// The last link of its own chain: what no word takes is the answer.
impl Handler for Asking {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        Ok(Verdict::Taken(if line.is_one_of(&["menu"])? {
            if self.is_from_menu() { Transition::Return } else { Transition::Goto(Place::Menu) }
        } else if line.is_one_of(&GAME_WORDS)? {
            desk.voice.say(HINT);
            return Ok(DONE);
        } else {
            self.settle(line.text, desk)?;
            self.go_on(desk)
        }))
    }
}

/// The player typed no flag, so a message names none, unless another setting is at fault.
fn without_flag(problems: &Problems, setting: &Setting) -> Problems {
    let (flag, mut plain) = (format!("--{}", setting.name), Problems::new());
    for problem in problems.list() {
        let is_this_one = part_of(problem) == Some(&flag);
        plain.push(if is_this_one { Problem::new(problem.cause()) } else { problem.clone() });
    }
    plain
}
