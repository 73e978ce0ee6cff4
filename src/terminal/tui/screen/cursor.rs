//! The cursor, which selects one of a game's targets, such as an ant, and follows it.

use tiltyard_patterns::support::scene::Part;

use crate::{Direction, Game, Position, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// To the nearest target in this direction.
    Toward(Direction),
    /// To the next target in the game's order, which lists the most important ones first.
    Next,
}

pub struct Cursor {
    name: String,
    pub at: Position,
    /// The game's latest details about the target.
    pub details: Scene,
    pub is_gone: bool,
}

impl Cursor {
    /// Returns the cursor after a move from `old`. The first move selects the first target.
    pub fn moved(
        old: Option<Self>,
        movement: Move,
        game: &dyn Game,
        scene: &Scene,
    ) -> Option<Self> {
        let picked = match (&old, movement) {
            (None, _) => game.targets().next(),
            (Some(old), Move::Next) => {
                let mut later = game.targets().skip_while(|(_, name)| *name != old.name).skip(1);
                later.next().or_else(|| game.targets().next())
            }
            (Some(old), Move::Toward(direction)) => {
                let place = |at| Part::of(scene).iter().find_map(|part| part.text_position(at));
                let costs = game.targets().filter_map(|target| {
                    Some((weighted_distance(place(old.at)?, place(target.0)?, direction)?, target))
                });
                costs.min_by_key(|(cost, _)| *cost).map(|(_, target)| target)
            }
        };
        picked.map(|(at, name)| Self { name, at, details: Scene::new(), is_gone: false }).or(old)
    }

    /// Updates the position and the details. If the target is gone, the cursor stays where it was.
    pub fn follow(&mut self, game: &dyn Game) {
        let details = game.details(&self.name);
        self.is_gone = details.is_none();
        if let Some(details) = details {
            (self.at, self.details) = details;
        }
    }
}

/// Returns the distance between two screen positions, or `None` if `to` is not in `direction`.
/// Sideways distance counts three times as much.
fn weighted_distance(from: Position, to: Position, direction: Direction) -> Option<i32> {
    // A character is twice as high as it is wide.
    let down = 2 * (i32::from(to.row()) - i32::from(from.row()));
    let right = i32::from(to.column()) - i32::from(from.column());
    let (rows, columns) = direction.delta();
    let (rows, columns) = (i32::from(rows), i32::from(columns));
    let (ahead, aside) = (down * rows + right * columns, down * columns + right * rows);
    (ahead > 0).then_some(ahead + 3 * aside.abs())
}
