//! Command: the knight's turns, walks, blows and groups as objects. None has undo code.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Command, Component, Direction, Extension, Group, Position, Problem};

use super::board::{Field, Pose, Tile};
use super::coins::Coins;
use super::events::{Attacked, Blocked, Moved, Turned};
use super::notation::{Steps, letter_of};
use super::quest::Quest;
use super::sketch::Sketch;

/// One of the knight's commands. `typetag` cannot save the generic [`Command`] itself.
#[typetag::serde]
pub(super) trait Move: Component<Quest> {
    /// What keeps this move from being made, if anything does.
    fn blocked(&self, _quest: &Quest) -> Option<Blocked> {
        None
    }

    /// Adds what it would do to `sketch`, and says whether play would go on.
    fn sketch(&self, sketch: &mut Sketch) -> ControlFlow<()> {
        sketch.play(self)
    }
}

/// One move of each type.
pub(super) fn samples() -> impl Iterator<Item = Box<dyn Move>> {
    let way = Direction::Up;
    let leaves: [Box<dyn Move>; 3] = [
        Box::new(Turn { way }),
        Box::new(Walk { way, steps: Steps::ONE }),
        Box::new(Strike { letter: 'F' }),
    ];
    let group = Moves::new(1, vec![Box::new(Turn { way })]);
    leaves.into_iter().chain(group.map(|group| Box::new(group) as _))
}

// ANCHOR: turn
#[derive(Serialize, Deserialize)]
pub(super) struct Turn {
    pub way: Direction,
}

impl Command<Quest> for Turn {
    fn execute(&self, quest: &mut Quest, bus: &mut Bus) -> Result<(), Problem> {
        if quest.field.knight.facing != self.way {
            quest.field.knight.facing = self.way;
            bus.emit(|| Turned { facing: self.way });
        }
        Ok(())
    }
}

#[typetag::serde(name = "knight.turn")]
impl Move for Turn {}
// ANCHOR_END: turn

impl Component<Quest> for Turn {}

impl Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        letter_of(self.way).fmt(f)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Walk {
    pub way: Direction,
    pub steps: Steps,
}

impl Walk {
    // ANCHOR: path
    /// The cells on the way. The knight is no tile, so the cell that he left never blocks him.
    fn path(&self, field: &Field) -> impl Iterator<Item = Position> + use<> {
        let (size, way) = (field.board.size(), self.way);
        let cells =
            std::iter::successors(Some(field.knight.at), move |&at| Some(size.wrap(at, way)));
        cells.skip(1).take(self.steps.get().into())
    }
    // ANCHOR_END: path
}

impl Command<Quest> for Walk {
    fn execute(&self, quest: &mut Quest, bus: &mut Bus) -> Result<(), Problem> {
        let Pose { at: from, facing } = quest.field.knight;
        let mut cost = Coins::default();
        quest.field.knight.facing = self.way;
        for at in self.path(&quest.field) {
            // He gives up halfway, and the history takes back the steps so far.
            if !quest.field.board.is_free(at) {
                return Err(Problem::new(format!("{at} is not free")));
            }
            quest.field.knight.at = at;
            cost += Coins::STEP;
        }
        quest.pay(cost);
        if facing != self.way {
            bus.emit(|| Turned { facing: self.way });
        }
        bus.emit(|| Moved { from, at: quest.field.knight.at, cost });
        Ok(())
    }
}

// ANCHOR: leaf
impl Component<Quest> for Walk {
    /// A blocked walk only turns him, and ends its group as it would end its line.
    fn play(&self, quest: &mut Quest, bus: &mut Bus) -> Result<ControlFlow<()>, Problem> {
        let Some(blocked) = self.blocked(quest) else {
            return self.execute(quest, bus).map(ControlFlow::Continue);
        };
        Turn { way: self.way }.execute(quest, bus)?;
        bus.emit(|| blocked);
        Ok(ControlFlow::Break(()))
    }
}
// ANCHOR_END: leaf

#[typetag::serde(name = "knight.walk")]
impl Move for Walk {
    fn blocked(&self, Quest { field, .. }: &Quest) -> Option<Blocked> {
        let at = self.path(field).find(|&at| !field.board.is_free(at))?;
        let by = if field.board[at] == Tile::Obstacle { "obstacle" } else { "enemy" };
        Some(Blocked { facing: self.way, at, by })
    }

    fn sketch(&self, sketch: &mut Sketch) -> ControlFlow<()> {
        sketch.blocked = self.blocked(&sketch.quest);
        if sketch.blocked.is_none() {
            sketch.note_walk(self.way, self.path(&sketch.quest.field));
        }
        sketch.play(self)
    }
}

impl Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter_of(self.way), self.steps.get())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Strike {
    pub letter: char,
}

impl Command<Quest> for Strike {
    fn execute(&self, quest: &mut Quest, bus: &mut Bus) -> Result<(), Problem> {
        let attack = quest.attack(self.letter).cloned();
        let attack = attack
            .ok_or_else(|| Problem::new(format!("no attack has the letter {:?}", self.letter)))?;
        let hits = quest.field.board.strike(quest.field.knight, &attack);
        let cost = attack.price(hits.len());
        quest.pay(cost);
        bus.emit(|| Attacked::new(attack.name(), cost, &hits));
        if !hits.is_empty() && quest.field.board.is_cleared() {
            quest.end_level(bus);
        }
        Ok(())
    }
}

impl Component<Quest> for Strike {
    fn play(&self, quest: &mut Quest, bus: &mut Bus) -> Result<ControlFlow<()>, Problem> {
        let level = quest.field.board.size();
        self.execute(quest, bus)?;
        Ok(if quest.has_cleared(level) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }
}

#[typetag::serde(name = "knight.strike")]
impl Move for Strike {
    fn sketch(&self, sketch: &mut Sketch) -> ControlFlow<()> {
        sketch.note_blow(self.letter);
        sketch.play(self)
    }
}

impl Display for Strike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter.fmt(f)
    }
}

/// Moves in brackets, as in `2(R1 F)`.
pub(super) type Moves = Group<dyn Move, Quest>;

#[typetag::serde(name = "knight.group")]
impl Move for Moves {
    /// Only playing it on a copy can tell.
    fn blocked(&self, quest: &Quest) -> Option<Blocked> {
        let mut sketch = Sketch::of(quest);
        _ = self.sketch(&mut sketch);
        sketch.blocked
    }

    fn sketch(&self, sketch: &mut Sketch) -> ControlFlow<()> {
        self.sequence().try_for_each(|part| part.sketch(sketch))
    }
}
