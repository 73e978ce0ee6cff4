//! The cursor, which picks one of a game's sights and follows it.

use tiltyard_patterns::support::scene::Part;

use crate::{Direction, Game, Position, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    /// To the nearest sight that way.
    Toward(Direction),
    /// To the next in the game's order, where the most notable come first.
    Next,
}

pub(super) struct Cursor {
    name: String,
    pub at: Position,
    /// What the game last said of the sight.
    pub card: Scene,
    pub is_gone: bool,
}

impl Cursor {
    /// The cursor after a move from `old`. The first move picks the first sight.
    pub fn moved(old: Option<Self>, how: Move, game: &dyn Game, scene: &Scene) -> Option<Self> {
        let picked = match (&old, how) {
            (None, _) => game.targets().next(),
            (Some(old), Move::Next) => {
                let mut later = game.targets().skip_while(|(_, name)| *name != old.name).skip(1);
                later.next().or_else(|| game.targets().next())
            }
            (Some(old), Move::Toward(way)) => {
                let place = |at| Part::of(scene).iter().find_map(|part| part.place(at));
                let costs = game.targets().filter_map(|sight| {
                    Some((detour(place(old.at)?, place(sight.0)?, way)?, sight))
                });
                costs.min_by_key(|(cost, _)| *cost).map(|(_, sight)| sight)
            }
        };
        picked.map(|(at, name)| Self { name, at, card: Scene::new(), is_gone: false }).or(old)
    }

    /// Once its sight is gone, it stays where that was last seen.
    pub fn follow(&mut self, game: &dyn Game) {
        let seen = game.details(&self.name);
        self.is_gone = seen.is_none();
        if let Some(seen) = seen {
            (self.at, self.card) = seen;
        }
    }
}

/// How far it is on the screen `from` one character `to` another, if that lies this `way`.
/// What is off to the side counts for more.
fn detour(from: Position, to: Position, way: Direction) -> Option<i32> {
    // A character is twice as high as it is wide.
    let down = 2 * (i32::from(to.row()) - i32::from(from.row()));
    let right = i32::from(to.column()) - i32::from(from.column());
    let (rows, columns) = way.delta();
    let (rows, columns) = (i32::from(rows), i32::from(columns));
    let (ahead, aside) = (down * rows + right * columns, down * columns + right * rows);
    (ahead > 0).then_some(ahead + 3 * aside.abs())
}
