//! The knight's status, from the game or from the few saved fields that it takes.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::quest::Quest;

pub(super) fn status(quest: &Quest, has_retired: bool) -> String {
    let stage = match (quest.is_won(), has_retired) {
        (true, _) => "won",
        (_, true) => "ended",
        _ => "playing",
    };
    format!("{stage} on {}, {} spent", quest.field.board.size(), quest.spent.game)
}

#[derive(Deserialize)]
pub(super) struct Skim {
    quest: Quest,
    retired: bool,
}

impl Display for Skim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&status(&self.quest, self.retired))
    }
}
