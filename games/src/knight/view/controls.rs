//! The controls of the knight's game: the help for its commands, and its keys in full screen.

use tiltyard_patterns::{
    Direction, Extension, Grid, Help, Key, Position, Press, Scene, Size, Tint, text,
};

use super::puzzle_list::PUZZLES_KEY;
use crate::knight::board::attack::Attack;
use crate::knight::board::coins::Coins;
use crate::knight::board::direction_letter;
use crate::knight::moves::parser::{EXIT, KEYWORDS};
use crate::knight::puzzles::Navigation;
use crate::knight::quest::Quest;

pub fn help(attacks: &[Attack], is_puzzle: bool) -> Help {
    let board_legend = "On the board: $ the knight, 1 2 3 an enemy's hits left, # an obstacle";
    let legend = "Each attack strikes the cells marked * when the knight, $, faces up:";
    let letters: Vec<_> = attacks.iter().map(|attack| attack.letter().to_string()).collect();
    let help = Help::new()
        .entry("U3 D1 L9 R2", format!("turn and walk, for {} a cell; edges wrap", Coins::STEP))
        .entry("U D L R", "only turn, for free")
        .entry(letters.join(" "), "attack in the direction he faces; the costs and cells are below")
        .entry("U7 d4 F", "several commands on a line")
        .entry("3(U1 F)", "a group: played that many times, and undone as one")
        .entry("X", "end the game")
        .entry("undo [N], redo [N]", "undo commands and refund their cost, or redo them")
        .entry("restart", "go back to the level's start")
        .entry("par, score, seed", "show this level's par, all levels' scores, or the seed")
        .entry("history, replay", "list the commands so far, or the board after each")
        .entry("hint, solve", "show a cheap next attack, or a whole solution")
        .terminal_notes(Scene::new().line(board_legend))
        .notes(attacks.iter().fold(Scene::new().line(legend), add_attack_diagram));
    if !is_puzzle {
        return help.words(KEYWORDS);
    }
    help.entry("puzzles", "list the puzzles, with your best score for each")
        .entry("puzzle N, next", "switch to another puzzle; your progress here is kept")
        .words(KEYWORDS.into_iter().chain(Navigation::KEYWORDS))
}

/// Adds the attack's cost to `scene`, and a diagram of the cells that it strikes when facing up.
fn add_attack_diagram(scene: Scene, attack: &Attack) -> Scene {
    let (mut top, mut bottom, mut half_width) = (0, 0, 1);
    for (row, column) in attack.offsets(Direction::Up) {
        top = row.min(top);
        bottom = row.max(bottom);
        half_width = column.unsigned_abs().max(half_width);
    }
    let size = Size::new(top.abs_diff(bottom) + 1, 2 * half_width + 1);
    let knight = Position::new(top.unsigned_abs(), half_width);

    let mut grid = Grid::fitted(size, size);
    grid.put(knight, [' ', '$'], Tint::Good);
    for at in attack.offsets(Direction::Up).filter_map(|offset| size.shift(knight, offset)) {
        grid.put(at, [' ', '*'], Tint::Bad);
    }
    let (letter, name, cost) = (attack.letter(), attack.name(), attack.cost());
    let push = text::counted(attack.push_distance(), "cell");
    scene
        .tinted_line(format_args!("{letter}  {name}: costs {cost}, pushes {push}"), Tint::Strong)
        .grid(grid)
}

// A plugin's attack may use any free letter, so these commands have punctuation keys.
const UNDO: (char, &str) = ('[', "undo");
const REDO: (char, &str) = (']', "redo");
const RESTART: (char, &str) = ('!', "restart");
const HINT: (char, &str) = ('?', "hint");
const SCORE: (char, &str) = ('=', "score");

const PUZZLES: (char, &str) = (PUZZLES_KEY, "puzzles");

/// Returns the keys during play. They match the prompt, so `U` and then `3` walk as `U3` does.
pub fn keys_in_play(quest: &Quest, is_puzzle: bool) -> Vec<Key> {
    let facing = quest.field.knight.facing;
    let mut keys = Vec::new();
    // The first press of an arrow turns the knight, which is free. The next one walks.
    for direction in Direction::ALL {
        let steps = if direction == facing { "1" } else { "" };
        let line = format!("{}{steps}", direction_letter(direction));
        keys.push(Key::new(Press::Arrow(direction), "move", line).instant());
    }
    for letter in Direction::ALL.map(direction_letter) {
        keys.push(Key::new(Press::Char(letter), "turn", letter).instant());
    }
    for steps in '1'..='9' {
        let line = format!("{}{steps}", direction_letter(facing));
        keys.push(Key::new(Press::Char(steps), "walk", line).instant());
    }
    for attack in &quest.attacks {
        let label = format!("{} {}", attack.name(), attack.cost());
        keys.push(Key::new(Press::Char(attack.letter()), label, attack.letter()));
    }
    keys.extend([UNDO, REDO, RESTART, HINT, if is_puzzle { PUZZLES } else { SCORE }].map(word_key));
    let end = Key::new(Press::Char(EXIT), "end", EXIT);
    keys.push(if is_puzzle { end } else { end.irreversible() });
    keys
}

pub fn keys_after_puzzle() -> Vec<Key> {
    let next = Key::new(Press::Enter, "next puzzle", "next");
    vec![next, word_key(UNDO), word_key(RESTART), word_key(PUZZLES)]
}

pub fn keys_after_game() -> Vec<Key> {
    vec![word_key(SCORE)]
}

fn word_key((key, word): (char, &str)) -> Key {
    Key::new(Press::Char(key), word, word)
}
