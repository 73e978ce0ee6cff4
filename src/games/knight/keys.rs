//! The knight's keys in the full screen.

use super::line::EXIT;
use super::notation::letter_of;
use super::quest::Quest;
use crate::{Direction, Extension, Key, Press};

/// The prompt's letters and digits, so `U` and then `3` walk as `U3` does. Plugins' attacks may have
/// any other letter, so the words get signs.
pub(super) fn in_play(quest: &Quest) -> Vec<Key> {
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
    let words = [('[', "undo"), (']', "redo"), ('!', "restart"), ('?', "hint"), ('=', "score")];
    (arrows.into_iter().chain(turns).chain(walks).map(Key::instant))
        .chain(attacks)
        .chain(words.map(word))
        .chain([Key::new(Press::Char(EXIT), "end", EXIT)])
        .collect()
}

pub(super) fn word((key, word): (char, &str)) -> Key {
    Key::new(Press::Char(key), word, word)
}
