//! The knight's keys in the full screen.

use tiltyard_patterns::{Direction, Extension, Key, Press};

use super::line::EXIT;
use super::list::{self, PUZZLES_KEY};
use super::notation::letter_of;
use super::phase::Phase;
use super::quest::Quest;

const UNDO: (char, &str) = ('[', "undo");
const SCORE: (char, &str) = ('=', "score");
const RESTART: (char, &str) = ('!', "restart");
const PUZZLES: (char, &str) = (PUZZLES_KEY, "puzzles");

pub(super) fn of(quest: &Quest, phase: Phase<'_>, is_puzzle: bool) -> Vec<Key> {
    match phase {
        Phase::Choosing(shelf) => list::keys(shelf),
        Phase::Playing => in_play(quest, is_puzzle),
        Phase::PuzzleEnded => {
            let next = Key::new(Press::Enter, "next puzzle", "next");
            vec![next, word(UNDO), word(RESTART), word(PUZZLES)]
        }
        Phase::GameEnded => vec![word(SCORE)],
    }
}

/// The prompt's letters and digits, so `U` and then `3` walk as `U3` does. Plugins' attacks may have
/// any other letter, so the words get signs.
fn in_play(quest: &Quest, is_puzzle: bool) -> Vec<Key> {
    let facing = quest.field.knight.facing;
    // An arrow first turns him, which is free, and then walks.
    let arrows = Direction::ALL.map(|way| {
        let steps = if way == facing { "1" } else { "" };
        Key::new(Press::Arrow(way), "move", format!("{}{steps}", letter_of(way)))
    });
    let turns = Direction::ALL.map(letter_of).map(|way| Key::new(Press::Char(way), "turn", way));
    let walks = ('1'..='9')
        .map(|steps| Key::new(Press::Char(steps), "walk", format!("{}{steps}", letter_of(facing))));
    let attacks = quest.arsenal.iter().map(|attack| {
        let label = format!("{} {}", attack.name(), attack.cost());
        Key::new(Press::Char(attack.letter()), label, attack.letter())
    });
    let end = Key::new(Press::Char(EXIT), "end", EXIT);
    let last_word = if is_puzzle { PUZZLES } else { SCORE };
    let words = [UNDO, (']', "redo"), RESTART, ('?', "hint"), last_word];
    (arrows.into_iter().chain(turns).chain(walks).map(Key::instant))
        .chain(attacks)
        .chain(words.map(word))
        .chain([if is_puzzle { end } else { end.irreversible() }])
        .collect()
}

fn word((key, word): (char, &str)) -> Key {
    Key::new(Press::Char(key), word, word)
}
