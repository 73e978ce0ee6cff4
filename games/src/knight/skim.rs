//! The knight's status, from the game or from the few saved fields that it takes.

use std::fmt::{self, Display};

use serde::Deserialize;
use tiltyard_patterns::Summary;

use super::quest::Quest;
use super::shelf::{OFFER, Shelf};

pub(super) fn status(quest: &Quest, has_retired: bool, shelf: Option<&Shelf>) -> String {
    let stage = match (quest.is_won(), has_retired) {
        (true, _) => "won",
        (_, true) => "ended",
        _ => "playing",
    };
    let board = match shelf {
        Some(Shelf { is_choosing: true, .. }) => return "choosing a puzzle".into(),
        Some(shelf) => format!("puzzle {}", shelf.puzzle),
        None => format!("on {}", quest.field.board.size()),
    };
    format!("{stage} {board}, {} spent", quest.spent.game)
}

#[derive(Deserialize)]
pub(super) struct Skim {
    quest: Quest,
    retired: bool,
    shelf: Option<Shelf>,
}

impl Summary for Skim {
    fn offer(&self) -> Option<&'static str> {
        self.shelf.is_some().then_some(OFFER)
    }
}

impl Display for Skim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&status(&self.quest, self.retired, self.shelf.as_ref()))
    }
}
