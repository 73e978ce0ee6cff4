//! What is told when the knight's game ends or is left.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::coins::Coins;
use super::score::Standing;
use crate::{Event, Level, Tint, Topic};

/// The kinds of help that the player has had. They are saved, and never undone.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Marks {
    pub undo: bool,
    pub hint: bool,
    pub solve: bool,
}

impl Marks {
    pub fn had_advice(self) -> bool {
        self.hint || self.solve
    }
}

#[derive(Serialize)]
pub(super) struct Ended {
    pub won: bool,
    pub spent: Coins,
    pub marks: Marks,
    pub standing: Option<Standing>,
}

impl Event for Ended {
    const TOPIC: Topic = Topic::new("knight::ended", Level::Summary);

    fn tint(&self) -> Tint {
        Tint::Strong
    }
}

impl Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(standing) = self.standing {
            writeln!(f, "{standing}")?;
        }
        if self.won {
            f.write_str("Victory! The last board is clear.\n")?;
        }
        Left { spent: self.spent, marks: self.marks }.fmt(f)
    }
}

#[derive(Serialize)]
pub(super) struct Left {
    pub spent: Coins,
    pub marks: Marks,
}

impl Event for Left {
    const TOPIC: Topic = Topic::new("knight::left", Level::Summary);

    fn tint(&self) -> Tint {
        Tint::Strong
    }
}

impl Display for Left {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Total money spent: {}", self.spent)?;
        let Marks { undo, hint, solve } = self.marks;
        let marks = [(undo, "undo"), (hint, "hints"), (solve, "solve")];
        let used: Vec<_> = marks.iter().filter(|(used, _)| *used).map(|(_, name)| *name).collect();
        if used.is_empty() { Ok(()) } else { write!(f, "\nHelp used: {}", used.join(", ")) }
    }
}
