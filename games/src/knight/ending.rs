//! What is told when the knight's game ends or is left.

use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{Event, Level, Tint, Topic};

use super::coins::Coins;
use super::help_used::HelpUsed;
use super::score::Standing;

#[derive(Serialize)]
pub(super) struct Ended {
    pub won: bool,
    pub spent: Coins,
    pub marks: HelpUsed,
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
    pub marks: HelpUsed,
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
        let HelpUsed { undo, hint, solve } = self.marks;
        let marks = [(undo, "undo"), (hint, "hints"), (solve, "solve")];
        let used: Vec<_> = marks.iter().filter(|(used, _)| *used).map(|(_, name)| *name).collect();
        if used.is_empty() { Ok(()) } else { write!(f, "\nHelp used: {}", used.join(", ")) }
    }
}
