//! The knight's pictures and keys: the board, a blow's preview, and help.

use super::attack::Attack;
use super::board::{Field, Tile};
use super::coins::Coins;
use super::events::Attacked;
use super::line::WORDS;
use super::notation::letter_of;
use super::quest::Quest;
use crate::{Direction, Extension, Grid, Help, Key, Position, Press, Scene, Size, Tint, text};

fn grid(field: &Field) -> Grid {
    let mut grid = Grid::numbered(field.board.size());
    for at in field.board.size().positions() {
        let tint = match field.board[at] {
            Tile::Free => Tint::Faint,
            Tile::Obstacle => Tint::Plain,
            _ => Tint::Bad,
        };
        grid.put(at, [' ', field.board[at].mark()], tint);
    }
    grid.put(field.knight.at, [' ', '$'], Tint::Good);
    grid
}

fn with_money(grid: Grid, quest: &Quest) -> Scene {
    Scene::new()
        .grid(grid)
        .line(format_args!("Facing: {}", quest.field.knight.facing))
        .line(format_args!("Level money spent: {}", quest.spent.level))
        .line(format_args!("Game money spent: {}", quest.spent.game))
}

pub(super) fn board(quest: &Quest) -> Scene {
    with_money(grid(&quest.field), quest)
}

/// The board as it is, with what `attack` would do marked on it.
pub(super) fn preview(quest: &Quest, attack: &Attack) -> Scene {
    let Field { board, knight } = &quest.field;
    let hits = board.clone().strike(*knight, attack);
    let mut grid = grid(&quest.field);
    for at in board.struck(*knight, attack) {
        grid.put(at, ['*', board[at].mark()], Tint::Marked);
    }
    for hit in hits.iter().filter(|hit| board.is_free(hit.to)) {
        grid.put(hit.to, [' ', arrow(knight.facing)], Tint::Marked);
    }
    let cost = attack.price(hits.len());
    with_money(grid, quest)
        .tinted_line(format_args!("The {} would cost {cost}:", attack.name()), Tint::Strong)
        .line(Attacked::new(attack.name(), cost, &hits).effect())
        .tinted_line(format_args!("* struck   {} pushed here", arrow(knight.facing)), Tint::Faint)
}

fn arrow(way: Direction) -> char {
    match way {
        Direction::Up => '^',
        Direction::Down => 'v',
        Direction::Left => '<',
        Direction::Right => '>',
    }
}

pub(super) fn keys(quest: &Quest) -> Vec<Key> {
    // An arrow first turns him, which is free, and then walks.
    let arrows = Direction::ALL.map(|way| {
        let steps = if way == quest.field.knight.facing { "1" } else { "" };
        Key::new(Press::Arrow(way), "turn, then walk", format!("{}{steps}", letter_of(way)))
    });
    let attacks = quest.arsenal.iter().map(|attack| {
        Key::new(
            Press::Char(attack.letter()),
            format!("{} {}", attack.name(), attack.cost()),
            attack.letter(),
        )
    });
    let words = [('[', "undo"), (']', "redo"), ('?', "hint")];
    let words = words.map(|(key, word)| Key::new(Press::Char(key), word, word));
    arrows.into_iter().chain(attacks).chain(words).collect()
}

pub(super) fn help(arsenal: &[Attack]) -> Help {
    let legend = "$ knight, 1 2 3 an enemy's hits left, # obstacle, * struck when he faces up";
    Help::new()
        .entry(
            "U3 D1 L9 R2",
            format!("turn and walk, at {} a cell; he wraps around edges", Coins::STEP),
        )
        .entry("U D L R", "only turn, for free")
        .entry("U7 d4 F", "several commands on a line; the attacks are above")
        .entry("3(U1 F)", "a group: played that many times, and undone as one; groups nest")
        .entry("X", "end the game")
        .entry("undo [N], redo [N]", "take back commands and their money, or play them again")
        .entry("restart", "go back to the level's start")
        .entry("par, score, seed", "this level's par; each level against its par; the seed")
        .entry("history, replay", "list the standing commands, or the board after each")
        .entry("hint, solve", "a cheap way to the next blow, or through the level")
        .words(WORDS)
        .notes(arsenal.iter().fold(Scene::new().line(legend), with_shape))
}

fn with_shape(scene: Scene, attack: &Attack) -> Scene {
    let cells = attack.offsets(Direction::Up).chain([(0, 0)]);
    let (rows, columns) = (cells.clone().map(|cell| cell.0), cells.map(|cell| cell.1.abs()));
    let (top, bottom) = (rows.clone().min().unwrap_or(0), rows.max().unwrap_or(0));
    let side = columns.max().unwrap_or(0).max(1).unsigned_abs();
    let (size, knight) = (
        Size::new(top.abs_diff(bottom) + 1, 2 * side + 1),
        Position::new(top.unsigned_abs(), side),
    );

    let mut grid = Grid::fitted(size, size);
    grid.put(knight, [' ', '$'], Tint::Good);
    for at in attack.offsets(Direction::Up).filter_map(|offset| size.shift(knight, offset)) {
        grid.put(at, [' ', '*'], Tint::Bad);
    }
    let (letter, name, cost) = (attack.letter(), attack.name(), attack.cost());
    let push = text::counted(attack.push(), "cell");
    scene
        .tinted_line(format_args!("{letter}  {name}: costs {cost}, pushes {push}"), Tint::Strong)
        .grid(grid)
}
