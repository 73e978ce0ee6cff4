//! Finds out what moves would do, by playing them on a copy of the level. Previews and hints show
//! the result.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use tiltyard_patterns::{Bus, Component, Direction, Grid, MovePreview, Position};

use super::Move;
use crate::knight::board::{Field, Hit};
use crate::knight::events::Blocked;
use crate::knight::quest::Quest;

pub struct Simulation {
    /// The copy of the level. It has no next level, and its money starts at 0.
    pub(super) quest: Quest,
    pub(super) blocked: Option<Blocked>,
    start: Field,
    /// Each cell that the knight leaves, with the direction in which he leaves it.
    steps: Vec<(Position, Direction)>,
    /// The attacked cells, or `None` if there was no attack. It is empty if all were off the board.
    struck: Option<Vec<Position>>,
    hits: Vec<Hit>,
    /// For each damaged enemy, all his hits combined into one, and the direction of the last push.
    damaged: Vec<(Hit, Option<Direction>)>,
}

impl Simulation {
    pub(super) fn new(quest: &Quest) -> Self {
        Self {
            quest: Quest::single_level(quest.field.clone(), quest.attacks.clone()),
            blocked: None,
            start: quest.field.clone(),
            steps: Vec::new(),
            struck: None,
            hits: Vec::new(),
            damaged: Vec::new(),
        }
    }

    /// Simulates `moves`. Also returns `true` if no move would cause the rest to be skipped.
    pub fn run(quest: &Quest, moves: &[Box<dyn Move>]) -> (Self, bool) {
        let mut simulation = Self::new(quest);
        let flow = moves.iter().try_for_each(|command| command.simulate(&mut simulation));
        (simulation, flow.is_continue())
    }

    /// Plays one move on the copy, and discards its events.
    pub(super) fn play(&mut self, command: &(impl Component<Quest> + ?Sized)) -> ControlFlow<()> {
        command.play(&mut self.quest, &mut Bus::new()).unwrap_or(ControlFlow::Break(()))
    }

    /// Records the walk along `path` that is about to be played.
    pub(super) fn record_walk(
        &mut self,
        direction: Direction,
        path: impl Iterator<Item = Position>,
    ) {
        let mut from = self.quest.field.knight.at;
        for to in path {
            self.steps.push((from, direction));
            from = to;
        }
    }

    /// Records the attack with this `letter` that is about to be played.
    pub(super) fn record_attack(&mut self, letter: char) {
        let Some(attack) = self.quest.attack(letter) else { return };
        let Field { board, knight } = &self.quest.field;
        self.struck.get_or_insert_default().extend(board.struck_cells(*knight, attack));
        let hits = board.clone().strike(*knight, attack);
        // An enemy may be pushed to where another one was, so look up all before updating any.
        let find = |at| self.damaged.iter().position(|(old, _)| old.to == at && !old.kills());
        let indices: Vec<_> = hits.iter().map(|hit| find(hit.at)).collect();
        for (&hit, index) in hits.iter().zip(indices) {
            let push = hit.pushes().then_some(knight.facing);
            if let Some(index) = index {
                let (old, old_push) = self.damaged[index];
                self.damaged[index] = (Hit { at: old.at, ..hit }, push.or(old_push));
            } else {
                self.damaged.push((hit, push));
            }
        }
        self.hits.extend(hits);
    }

    /// Draws the board as it was before the moves, with marks that show what they would do.
    ///
    /// A later mark replaces an earlier one in the same cell, so the most important come last.
    pub fn grid(&self) -> Grid {
        let mut grid = self.start.grid();
        for &at in self.struck.iter().flatten() {
            grid.put_preview(at, MovePreview::Struck);
        }
        for &(at, direction) in &self.steps {
            grid.put_preview(at, MovePreview::Step(direction));
        }
        for (hit, _) in self.damaged.iter().filter(|(hit, _)| !hit.kills()) {
            grid.put_preview(hit.to, MovePreview::Lands(hit.remaining.health()));
        }
        let end = self.quest.field.knight;
        if end != self.start.knight {
            grid.put_preview(end.at, MovePreview::Stand(end.facing));
        }
        if let Some(blocked) = &self.blocked {
            grid.put_preview(blocked.at, MovePreview::Blocks);
        }
        for (hit, push) in &self.damaged {
            let wounded =
                MovePreview::Wounded(hit.remaining.health(), push.filter(|_| hit.pushes()));
            grid.put_preview(hit.at, if hit.kills() { MovePreview::Dies } else { wounded });
        }
        grid
    }
}

/// Describes the result, as in `would cost 80: strikes 2, kills 1, pushes 1`.
impl Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "would cost {}", self.quest.spent.level)?;
        let killed = self.hits.iter().filter(|hit| hit.kills()).count();
        let pushed = self.hits.iter().filter(|hit| hit.pushes()).count();
        match self.hits.len() {
            0 if self.struck.is_none() => {}
            0 => f.write_str(": strikes nobody")?,
            struck => write!(f, ": strikes {struck}, kills {killed}, pushes {pushed}")?,
        }
        let end = self.quest.field.knight.at;
        match &self.blocked {
            Some(Blocked { at, .. }) => write!(f, ", and is blocked at {at}"),
            None if self.quest.is_won() => f.write_str(", and clears the board"),
            // The grid cannot mark this cell, because it still shows an enemy there.
            None if !self.start.board.is_free(end) => write!(f, ", and ends at {end}"),
            None => Ok(()),
        }
    }
}
