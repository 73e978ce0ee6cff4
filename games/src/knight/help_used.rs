//! The kinds of help that the player has had. They are saved, and never undone.

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub(super) struct HelpUsed {
    pub undo: bool,
    pub hint: bool,
    pub solve: bool,
}

impl HelpUsed {
    pub fn had_advice(self) -> bool {
        self.hint || self.solve
    }
}
