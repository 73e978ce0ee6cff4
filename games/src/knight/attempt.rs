//! A puzzle that the player has left for another, kept so that he finds it as it was.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Problem;

use super::attack::Attack;
use super::help_used::HelpUsed;
use super::line::{self, Line};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub marks: HelpUsed,
    /// The commands that are in effect, as they would be typed.
    pub commands: Vec<String>,
    /// The commands that `redo` would play, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<String>,
}

impl Attempt {
    pub fn is_worth_keeping(&self) -> bool {
        self.marks.had_advice() || !self.commands.is_empty() || !self.undone.is_empty()
    }

    /// Parses `commands` and then `undone`. Each is a line of its own, since a blocked group would
    /// drop the rest of a longer one.
    pub fn lines(&self, arsenal: &[Attack]) -> Result<Vec<Line>, Problem> {
        let all = self.commands.iter().chain(&self.undone);
        all.map(|command| line::parse(command, arsenal)).collect()
    }
}
