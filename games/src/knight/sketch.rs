//! Sketches: what commands would do, found by playing them unseen on a copy of the level.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use tiltyard_patterns::{Bus, Component, Direction, Grid, Omen, Position};

use super::board::{Field, Hit, Tile};
use super::events::Blocked;
use super::picture;
use super::quest::Quest;

pub(super) struct Sketch {
    /// The copy. No level follows it, and its money starts at 0.
    pub quest: Quest,
    pub blocked: Option<Blocked>,
    start: Field,
    /// Each cell that he leaves, and which way.
    steps: Vec<(Position, Direction)>,
    /// `None` if he makes no attack. One that goes off the board strikes no cell.
    struck: Option<Vec<Position>>,
    /// Every hit of every blow.
    hits: Vec<Hit>,
    /// For each enemy who is hurt, all his hits as one, and the way of the latest push.
    fates: Vec<(Hit, Option<Direction>)>,
}

impl Sketch {
    pub fn of(quest: &Quest) -> Self {
        Self {
            quest: Quest::on(quest.field.clone(), quest.arsenal.clone()),
            blocked: None,
            start: quest.field.clone(),
            steps: Vec::new(),
            struck: None,
            hits: Vec::new(),
            fates: Vec::new(),
        }
    }

    pub fn play(&mut self, command: &(impl Component<Quest> + ?Sized)) -> ControlFlow<()> {
        command.play(&mut self.quest, &mut Bus::new()).unwrap_or(ControlFlow::Break(()))
    }

    /// Notes that he is about to walk this `way`, over the cells of `path`.
    pub fn note_walk(&mut self, way: Direction, path: impl Iterator<Item = Position>) {
        let mut from = self.quest.field.knight.at;
        self.steps.extend(path.map(|to| (std::mem::replace(&mut from, to), way)));
    }

    /// Notes that he is about to make the attack with this `letter`.
    pub fn note_blow(&mut self, letter: char) {
        let (Field { board, knight }, Some(attack)) =
            (&self.quest.field, self.quest.attack(letter))
        else {
            return;
        };
        self.struck.get_or_insert_default().extend(board.struck(*knight, attack));
        // One may be pushed to where another stood, so all are found before any is moved.
        let living = |at| self.fates.iter().position(|(old, _)| old.to == at && !old.kills());
        let hits = board.clone().strike(*knight, attack);
        for (known, hit) in hits.iter().map(|&hit| (living(hit.at), hit)).collect::<Vec<_>>() {
            let push = hit.pushes().then_some(knight.facing);
            match known.map(|index| &mut self.fates[index]) {
                Some((old, way)) => (*old, *way) = (Hit { at: old.at, ..hit }, push.or(*way)),
                None => self.fates.push((hit, push)),
            }
        }
        self.hits.extend(hits);
    }

    /// Where he ends, if the board cannot show it because an enemy stands there now.
    fn hidden_end(&self) -> Option<Position> {
        Some(self.quest.field.knight.at).filter(|&at| !self.start.board.is_free(at))
    }

    /// The board as it still is, with all this foretold on it. What matters most comes last.
    pub fn grid(&self) -> Grid {
        let (mut grid, end) = (picture::grid(&self.start), self.quest.field.knight);
        let survivors = self.fates.iter().filter(|(hit, _)| !hit.kills());
        let fate = |&(Hit { at, left, to }, way): &(Hit, Option<Direction>)| match left {
            Tile::Free => (at, Omen::Dies),
            _ => (at, Omen::Wounded(left.hits(), way.filter(|_| to != at))),
        };
        let omens = (self.struck.iter().flatten().map(|&at| (at, Omen::Struck)))
            .chain(self.steps.iter().map(|&(at, way)| (at, Omen::Step(way))))
            .chain(survivors.map(|(hit, _)| (hit.to, Omen::Lands(hit.left.hits()))))
            .chain((end != self.start.knight).then_some((end.at, Omen::Stand(end.facing))))
            .chain(self.blocked.iter().map(|blocked| (blocked.at, Omen::Blocks)))
            .chain(self.fates.iter().map(fate));
        for (at, omen) in omens {
            grid.foretell(at, omen);
        }
        grid
    }
}

/// As in `would cost 80: strikes 2, kills 1, pushes 1`.
impl Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "would cost {}", self.quest.spent.level)?;
        let hits = self.hits.iter();
        let killed = hits.clone().filter(|hit| hit.kills()).count();
        let pushed = hits.filter(|hit| hit.pushes()).count();
        match self.hits.len() {
            0 if self.struck.is_none() => {}
            0 => f.write_str(": strikes nobody")?,
            struck => write!(f, ": strikes {struck}, kills {killed}, pushes {pushed}")?,
        }
        match &self.blocked {
            Some(Blocked { at, .. }) => write!(f, ", and is blocked at {at}"),
            None if self.quest.is_won() => f.write_str(", and clears the board"),
            None => self.hidden_end().map_or(Ok(()), |at| write!(f, ", and ends at {at}")),
        }
    }
}
