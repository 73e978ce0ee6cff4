//! The list from which the player chooses a puzzle: its scenes and its keys.

use tiltyard_patterns::{Direction, Key, Press, Scene, Table, Tint};

use crate::knight::puzzles::PuzzleState;
use crate::knight::puzzles::collection::{BestScore, PUZZLES, PuzzleNumber};

/// Opens and closes the list. Puzzles do not allow attacks from plugins, so this letter is free.
pub const PUZZLES_KEY: char = 'p';

/// The list has two columns of this many rows, so that it fits a small screen.
const ROWS: usize = PUZZLES.len().div_ceil(2);

/// Returns the selected puzzle. By default it is the first unsolved one, from the current one on.
fn cursor(puzzles: &PuzzleState) -> PuzzleNumber {
    let first_unsolved = || {
        PuzzleNumber::all()
            .find(|&number| number >= puzzles.current && puzzles.best(number).is_none())
    };
    puzzles.cursor.or_else(first_unsolved).unwrap_or(puzzles.current)
}

/// Returns the list as a table, for the terminal.
pub fn table(puzzles: &PuzzleState) -> Scene {
    let cursor = cursor(puzzles);
    let cells = |number: PuzzleNumber| {
        let (puzzle, best) = (number.puzzle(), puzzles.best(number));
        let symbol = match best {
            Some(best) if best.meets(puzzle.par) => "*",
            Some(BestScore { helped: true, .. }) => "?",
            _ => "",
        };
        [
            format!("{} {number:>2}", if number == cursor { '►' } else { ' ' }),
            puzzle.name.into(),
            puzzles.par(number).map(|par| par.to_string()).unwrap_or_default(),
            best.map(|best| best.cost.to_string()).unwrap_or_default(),
            symbol.into(),
        ]
    };
    let mut table = Table::new(["", "puzzle", "par", "best", ""].repeat(2));
    for row in 0..ROWS {
        table.row(Tint::Plain, PuzzleNumber::all().skip(row).step_by(ROWS).flat_map(cells));
    }
    heading(puzzles)
        .table(table)
        .tinted_line("* at par   ? with a hint or 'solve'", Tint::Faint)
        .line(format_args!("► {}", cursor.puzzle().idea))
}

/// Returns the list as clickable choices, for the web page.
pub fn choices(puzzles: &PuzzleState) -> Scene {
    let mut scene = heading(puzzles);
    for number in PuzzleNumber::all() {
        let puzzle = number.puzzle();
        let (score, tint) = match puzzles.best(number) {
            Some(best) if best.meets(puzzle.par) => (", and you have met it".into(), Tint::Good),
            Some(best) => (format!(", your best {best}"), Tint::Plain),
            None => (String::new(), Tint::Plain),
        };
        let par = puzzles.par(number).map(|par| format!("\nPar {par}{score}")).unwrap_or_default();
        let tint = if number == cursor(puzzles) { Tint::Marked } else { tint };
        let (label, note) = (format!("{number}. {}", puzzle.name), format!("{}{par}", puzzle.idea));
        scene = scene.choice(label, tint, &note, &format!("puzzle {number}"));
    }
    scene
}

fn heading(puzzles: &PuzzleState) -> Scene {
    let heading = if puzzles.has_all_attacks {
        format!("The knight's puzzles: {} of {} at par", puzzles.at_par(), PUZZLES.len())
    } else {
        "The knight's puzzles, without some attacks: no score is recorded".into()
    };
    Scene::new().tinted_line(heading, Tint::Strong)
}

pub fn keys(puzzles: &PuzzleState) -> Vec<Key> {
    let cursor = cursor(puzzles);
    let move_to = |target: Option<PuzzleNumber>| format!("puzzles {}", target.unwrap_or(cursor));
    let mut keys = Vec::new();
    for direction in Direction::ALL {
        let (down, right) = direction.delta();
        let target = cursor.offset(isize::from(down) + isize::from(right) * ROWS.cast_signed());
        keys.push(Key::new(Press::Arrow(direction), "choose", move_to(target)));
    }
    for digit in '0'..='9' {
        // A digit is appended to the selected number if the result is a valid puzzle.
        let appended = puzzles.cursor.and_then(|first| format!("{first}{digit}").parse().ok());
        let target = appended.or_else(|| digit.to_string().parse().ok());
        keys.push(Key::new(Press::Char(digit), "by number", move_to(target)));
    }
    keys.push(Key::new(Press::Enter, "play", format!("puzzle {cursor}")));
    let current = puzzles.current;
    let label = format!("back to {current}");
    keys.push(Key::new(Press::Char(PUZZLES_KEY), label, format!("puzzle {current}")));
    keys
}
