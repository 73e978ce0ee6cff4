//! The list from which a puzzle is chosen: its two pictures, and its keys.

use tiltyard_patterns::{Direction, Key, Press, Scene, Table, Tint};

use super::collection::PUZZLES;
use super::puzzle::{Best, Number};
use super::shelf::Shelf;

/// It opens the list, and closes it. A puzzle has no attacks of plugins, so this letter is free.
pub(super) const PUZZLES_KEY: char = 'p';

/// The list has two columns of this many, so that it fits a small screen.
const ROWS: usize = PUZZLES.len().div_ceil(2);

/// Unless the player has moved the mark, it is on the first from here that is not yet cleared.
fn mark_of(shelf: &Shelf) -> Number {
    let onward = Number::all().skip_while(|&number| number != shelf.puzzle);
    let mut open = onward.filter(|&number| shelf.best(number).is_none());
    shelf.marked.or_else(|| open.next()).unwrap_or(shelf.puzzle)
}

pub(super) fn table(shelf: &Shelf) -> Scene {
    let (numbers, mark): (Vec<_>, _) = (Number::all().collect(), mark_of(shelf));
    let cells = |&number: &Number| {
        let (puzzle, best) = (number.puzzle(), shelf.best(number));
        let sign = match best {
            Some(best) if best.meets(puzzle.par) => "*",
            Some(Best { helped: true, .. }) => "?",
            _ => "",
        };
        [
            format!("{} {number:>2}", if number == mark { '►' } else { ' ' }),
            puzzle.name.into(),
            shelf.par(number).map(|par| par.to_string()).unwrap_or_default(),
            best.map(|best| best.cost.to_string()).unwrap_or_default(),
            sign.into(),
        ]
    };
    let mut table = Table::new(["", "puzzle", "par", "best", ""].repeat(2));
    for row in 0..ROWS {
        table.row(Tint::Plain, numbers[row..].iter().step_by(ROWS).flat_map(cells));
    }
    heading(shelf)
        .table(table)
        .tinted_line("* at par   ? with a hint or 'solve'", Tint::Faint)
        .line(format_args!("► {}", mark.puzzle().idea))
}

/// The same for a display with a pointer.
pub(super) fn choices(shelf: &Shelf) -> Scene {
    Number::all().fold(heading(shelf), |scene, number| {
        let (puzzle, best) = (number.puzzle(), shelf.best(number));
        let (score, tint) = match best {
            Some(best) if best.meets(puzzle.par) => (", and you have met it".into(), Tint::Good),
            Some(best) => (format!(", your best {best}"), Tint::Plain),
            None => (String::new(), Tint::Plain),
        };
        let par = shelf.par(number).map(|par| format!("\nPar {par}{score}")).unwrap_or_default();
        scene.choice(
            format_args!("{number}. {}", puzzle.name),
            if number == mark_of(shelf) { Tint::Marked } else { tint },
            &format!("{}{par}", puzzle.idea),
            &format!("puzzle {number}"),
        )
    })
}

fn heading(shelf: &Shelf) -> Scene {
    let is_mastered =
        |number: &Number| shelf.best(*number).is_some_and(|best| best.meets(number.puzzle().par));
    let (mastered, all) = (Number::all().filter(is_mastered).count(), PUZZLES.len());
    let heading = if shelf.has_all_attacks {
        format!("The knight's puzzles: {mastered} of {all} at par")
    } else {
        "The knight's puzzles, without some attacks: no score is recorded".into()
    };
    Scene::new().tinted_line(heading, Tint::Strong)
}

pub(super) fn keys(shelf: &Shelf) -> Vec<Key> {
    let mark = mark_of(shelf);
    let arrows = Direction::ALL.map(|way| {
        let (down, right) = way.delta();
        let to = mark.moved(isize::from(down) + isize::from(right) * ROWS.cast_signed());
        Key::new(Press::Arrow(way), "choose", format!("puzzles {}", to.unwrap_or(mark)))
    });
    // A second digit joins the first, if there is such a puzzle.
    let digits = ('0'..='9').map(|digit| {
        let joined = shelf.marked.and_then(|first| format!("{first}{digit}").parse().ok());
        let to = joined.or_else(|| digit.to_string().parse().ok()).unwrap_or(mark);
        Key::new(Press::Char(digit), "by number", format!("puzzles {to}"))
    });
    let back = format!("puzzle {}", shelf.puzzle);
    let ways_out = [
        Key::new(Press::Enter, "play", format!("puzzle {mark}")),
        Key::new(Press::Char(PUZZLES_KEY), format!("back to {}", shelf.puzzle), back),
    ];
    arrows.into_iter().chain(digits).chain(ways_out).collect()
}
