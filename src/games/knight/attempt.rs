//! A puzzle that the player has left for another, kept so that he finds it as it was.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::help_used::HelpUsed;
use super::line::{self, Line};
use crate::Problem;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Attempt {
    pub marks: HelpUsed,
    /// Those that stood, as they would be typed.
    pub commands: Vec<String>,
}

impl Attempt {
    pub fn is_worth_keeping(&self) -> bool {
        self.marks.had_advice() || !self.commands.is_empty()
    }

    /// A line for each command, since a blocked group would drop the rest of a longer one.
    pub fn lines(&self, arsenal: &[Attack]) -> Result<Vec<Line>, Problem> {
        self.commands.iter().map(|command| line::parse(command, arsenal)).collect()
    }
}
