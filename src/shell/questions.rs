//! The questions before a game starts, about the settings that were not given.

use tiltyard_patterns::game::{Asked, KindSpec, SettingSpec, Takes, Values};

use super::prompt::Reply;
use super::session::{Halt, Session};
use super::words::Word;
use crate::{GameKind, Problem};

const HINT: &str = "Type a value, Enter for the one in brackets, 'menu' or 'quit'.";

/// How the questions ended.
pub(super) enum Answers {
    Given(Values),
    /// The player went to the menu, or loaded a world, instead.
    Left {
        has_loaded: bool,
    },
}

impl Session<'_> {
    pub(super) fn ask_settings(
        &mut self,
        kind: &GameKind,
        mut values: Values,
        in_menu: bool,
    ) -> Result<Answers, Halt> {
        for setting in &KindSpec::of(kind).settings {
            let is_asked =
                setting.asked == Asked::Always || (in_menu && setting.asked == Asked::InMenu);
            let is_settled = [Some(setting.name), setting.unless]
                .into_iter()
                .flatten()
                .any(|name| values.given.contains_key(name));
            if is_asked && !is_settled && matches!(setting.takes, Takes::Value(_)) {
                match self.ask(kind, setting, values)? {
                    Answers::Given(more) => values = more,
                    left @ Answers::Left { .. } => return Ok(left),
                }
            }
        }
        Ok(Answers::Given(values))
    }

    /// Asks for one setting until the game would start with it.
    fn ask(
        &mut self,
        kind: &GameKind,
        setting: &SettingSpec,
        values: Values,
    ) -> Result<Answers, Halt> {
        let default = setting.default.map(|default| format!(" [{default}]")).unwrap_or_default();
        loop {
            let answer = self.read_line(&format!("{}{default}:", setting.about))?;
            match Word::parse(&answer) {
                Ok(None) if answer.is_empty() => return Ok(Answers::Given(values)),
                Ok(None) => {
                    let mut tried = values.clone();
                    tried.given.insert(setting.name, answer);
                    let Err(problems) = self.try_start(kind, &tried) else {
                        return Ok(Answers::Given(tried));
                    };
                    for problem in problems.list() {
                        self.complain(&without_flag(problem, setting).into());
                    }
                }
                // These are about a game, and there is none yet.
                Ok(Some(Word::Help | Word::State | Word::Undo | Word::Redo | Word::Watch)) => {
                    self.say(HINT);
                }
                _ => match self.obey(&answer) {
                    Some(Reply::Quit) => return Err(Halt::Quit),
                    Some(Reply::Menu) => return Ok(Answers::Left { has_loaded: false }),
                    Some(Reply::Loaded) => return Ok(Answers::Left { has_loaded: true }),
                    Some(Reply::Xray) => self.displays.attach(&mut self.bus),
                    _ => {}
                },
            }
        }
    }
}

/// The player typed no flag, so the message names none, unless another setting is at fault.
fn without_flag(problem: &Problem, setting: &SettingSpec) -> Problem {
    let message = problem.to_string();
    Problem::new(message.strip_prefix(&format!("--{}: ", setting.name)).unwrap_or(&message))
}
