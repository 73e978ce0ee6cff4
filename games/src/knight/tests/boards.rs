//! Tests for the generator and for board files.

use proptest::prelude::*;
use tiltyard_patterns::{Direction, Position, Seed, Size};

use super::*;
use crate::knight::board::generator::{Difficulty, generate};
use crate::knight::board::{Board, Tile};

/// Returns the number of cells of a kind, and whether they are all connected.
fn group(board: &Board, is_of_kind: fn(Tile) -> bool) -> (usize, bool) {
    let mut rest: Vec<_> = board.size().positions().filter(|&at| is_of_kind(board[at])).collect();
    let (count, mut joined) = (rest.len(), Vec::from_iter(rest.pop()));
    let touch =
        |a: Position, b: Position| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    while let Some(at) = joined.pop() {
        joined.extend(rest.extract_if(.., |other| touch(at, *other)));
    }
    (count, rest.is_empty())
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_generated_board_keeps_the_guarantees(seed: u64) {
        let sizes = (3..=10).flat_map(|rows| (5..=15).map(move |columns| Size::new(rows, columns)));
        let mut tiles = std::collections::HashSet::new();
        for size in sizes {
            for (difficulty, enemies, obstacles) in [(Difficulty::Easy, 20, 20), (Difficulty::Medium, 10, 20), (Difficulty::Hard, 10, 10)] {
                let field = generate(Seed::new(seed), difficulty, size);
                let one_in = |cells: usize| (size.cells() + cells / 2) / cells;
                prop_assert_eq!(group(&field.board, |tile| tile.health() > 0), (one_in(enemies).max(2), true));
                prop_assert_eq!(group(&field.board, |tile| tile != Tile::Obstacle), (size.cells() - one_in(obstacles), true));
                prop_assert!(field.board.is_free(field.knight.at) && field.knight.facing == Direction::Up);
                tiles.extend(size.positions().map(|at| field.board[at]));
            }
        }
        prop_assert_eq!(tiles.len(), 5);
    }
}

/// A seed's boards must never change, because saved histories are replayed on them.
#[test]
fn a_seed_always_generates_the_same_board() {
    assert_eq!(
        generated(7, "5x9", "hard").rows(),
        "$.......# ...#..... .....33.. ......3.# ##....21."
    );
}

fn read(file: &str) -> Result<Bench, String> {
    Workbench::start(&[&Knight], plugin::start, 1, &[("board", file)]).map_err(|problems| {
        // The workbench uses a file's content as its name.
        problems.to_string().replace(file, "FILE")
    })
}

#[test]
fn a_printed_board_reads_back_with_its_facing_and_without_its_money() {
    let mut bench = generated(3, "10x15", "hard");
    bench.play("L").unwrap();
    let printed = bench.board();
    let pasted = format!(
        "A title\n{}\nMake your move:\nTotal money spent: 5\nHelp used: undo\n",
        printed.replace("spent: 0", "spent: 25")
    );
    assert_eq!(read(&pasted).unwrap().board(), printed);
    assert!(
        printed.contains("\n10| ")
            && printed.ends_with("Facing: left\nLevel money spent: 0\nGame money spent: 0")
    );
}

#[test]
fn header_numbers_and_spaces_are_each_optional() {
    for file in [
        "1.#\n.$.",
        "\n1\t.\u{a0}#\n\n . $ . \n",
        "1 | 1 . #\n2|.$.",
        "; a note\nTitle: Pay $5\n\n1.# ; the top\n.$.\nPar : 50",
        "| 1 . #\n| . $ .",
        " 1 2 3\n---\n1.#\n.$.\nFACING:\tUP",
    ] {
        assert_eq!(read(file).unwrap().rows(), "1.# .$.");
    }
}

#[test]
fn a_bar_or_a_header_tells_enemies_apart_from_row_numbers() {
    for file in ["|1 2\n|2 $", " 1 2\n---\n1 2\n2 $", "12\n2$"] {
        assert_eq!(read(file).unwrap().rows(), "12 2$");
    }
    assert!(read("Facing: left\n---\n1$").unwrap().board().contains("Facing: left"));
}

#[test]
fn an_invalid_board_is_reported_with_its_line_number() {
    for (file, expected) in [
        ("1$.\n..", "FILE:2: this row has 2 cells, but the first has 3"),
        ("---\n\n1$4", "FILE:3: unknown mark '4'"),
        ("1$|..", "FILE:1: unknown mark '|'"),
        ("1$\n$.", "FILE:2: a second knight"),
        ("1$..............", "FILE:1: a board has 1 to 10 rows of 1 to 15 cells"),
        ("1\n$\n.\n.\n.\n.\n.\n.\n.\n.\n.", "FILE:11: a board has 1 to 10 rows"),
        ("1$\nFacing: dwon", "FILE:2: unknown direction 'dwon'; did you mean 'down'?"),
        ("1 2\n1 | $ 1", "FILE:2: only some rows are numbered"),
        ("$1\n---\n$2", "FILE:1: a knight above the line of dashes"),
        ("1 . $\n2 . .\n3 1 .\n4 . .", "FILE:1: the first column looks like row numbers; put '|'"),
        ("1 2\n---\n1 $ .\n2 . 1", "FILE:3: the first column looks like row numbers"),
        ("1. . .\n2. $ 1", "FILE:1: the first column looks like row numbers"),
        ("3 . .\n2 . 1\n1 $ .", "FILE:1: the first column looks like row numbers"),
        ("$ 1\nFacing: up\n. 1", "FILE:3: the board ended at 'Facing'"),
        ("1 2 3\n$ . 1", "FILE:1: this looks like column numbers; put a line of dashes"),
        ("2 . #\n-----\n$ . 1", "FILE:1: this looks like a row, but the dashes on line 2 make it"),
        ("1 | 2 .\n-----\n2 | $ 1", "FILE:1: this looks like a row"),
        ("1 2 3\n-----\n1 | $ 1", "FILE:2: the header has 3 columns, but the rows have 2"),
        ("1 | $ 1\n3 | . .", "FILE:2: this row's number does not follow the one above"),
        ("$1\nFacng: left", "FILE:2: 'facng' is not a known label; write 'Facing: left'"),
        ("Facing: left\n---\n$1\nFacing: up", "FILE:4: this contradicts an earlier 'Facing' line"),
        ("1..", "FILE: the file has no knight"),
        ("#$.", "FILE: the file has no enemy"),
        ("\n\n", "FILE: the file has no board"),
    ] {
        let error = read(file).err().unwrap();
        assert!(error.starts_with(expected), "{error}");
    }
}
