//! The board as a grid: marks for text, and pieces for displays that can draw them.

use tiltyard_patterns::{Grid, Piece, Scene, Tint};

use super::board::{Field, Tile};
use super::coins::Coins;

pub(super) fn grid(Field { board, knight }: &Field) -> Grid {
    let mut grid = Grid::numbered(board.size());
    for at in board.size().positions() {
        let (mark, tint, piece) = match board[at] {
            _ if at == knight.at => ('$', Tint::Good, Piece::Hero(knight.facing)),
            Tile::Free => continue,
            wall @ Tile::Obstacle => (wall.mark(), Tint::Plain, Piece::Wall),
            enemy => (enemy.mark(), Tint::Bad, Piece::Foe(enemy.hits())),
        };
        grid.put(at, [' ', mark], tint);
        grid.stand(at, piece);
    }
    grid
}

/// A level that is cleared, with its score.
pub(super) fn cleared(field: &Field, cost: Coins, par: Coins) -> Scene {
    Scene::new()
        .tinted_line("Level cleared", Tint::Strong)
        .line(format_args!("Spent {cost}   Par {par}"))
        .grid(grid(field))
        .tinted_line(format_args!("You are {}.", cost.against(par)), Tint::Good)
}
