//! Sketches: what commands would do, found by playing them unseen on a copy of the level.

use std::ops::ControlFlow;

use super::events::Blocked;
use super::quest::{Levels, Quest};
use crate::{Bus, Component};

pub(super) struct Sketch {
    /// The copy. No level follows it, and its money starts at 0.
    pub quest: Quest,
    pub blocked: Option<Blocked>,
}

impl Sketch {
    pub fn of(quest: &Quest) -> Self {
        let (level, size) = (Levels::Given(quest.field.clone().into()), quest.field.board.size());
        Self { quest: Quest::new(level, size, quest.arsenal.clone()), blocked: None }
    }

    pub fn play(&mut self, command: &(impl Component<Quest> + ?Sized)) -> ControlFlow<()> {
        command.play(&mut self.quest, &mut Bus::new()).unwrap_or(ControlFlow::Break(()))
    }
}
