//! The knight's help, with the shape of each attack.

use tiltyard_patterns::{Direction, Extension, Grid, Help, Position, Scene, Size, Tint, text};

use super::attack::Attack;
use super::coins::Coins;
use super::line::WORDS;
use super::quest::Quest;
use super::shelf::Wish;

pub(super) fn help(Quest { arsenal, .. }: &Quest, is_puzzle: bool) -> Help {
    let legend = "$ knight, 1 2 3 an enemy's hits left, # obstacle, * struck when he faces up";
    let letters: Vec<_> = arsenal.iter().map(|attack| attack.letter().to_string()).collect();
    let help = Help::new()
        .entry(
            "U3 D1 L9 R2",
            format!("turn and walk, at {} a cell, around the edges too", Coins::STEP),
        )
        .entry("U D L R", "only turn, for free")
        .entry(letters.join(" "), "attack the way he faces; their prices and cells are below")
        .entry("U7 d4 F", "several commands on a line")
        .entry("3(U1 F)", "a group: played that many times, and undone as one")
        .entry("X", "end the game")
        .entry("undo [N], redo [N]", "take back commands and their money, or play them again")
        .entry("restart", "go back to the level's start")
        .entry("par, score, seed", "this level's par; each level against its par; the seed")
        .entry("history, replay", "list the standing commands, or the board after each")
        .entry("hint, solve", "a cheap way to the next blow, or through the level")
        .notes(arsenal.iter().fold(Scene::new().line(legend), with_shape));
    if !is_puzzle {
        return help.words(WORDS);
    }
    help.entry("puzzles", "list the puzzles, with your best for each")
        .entry("puzzle N, next", "play another; this one is kept as it stands")
        .words(WORDS.into_iter().chain(Wish::WORDS))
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
