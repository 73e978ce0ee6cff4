//! The generator's guarantees, and board files.

use proptest::prelude::*;
use tiltyard_patterns::{Direction, Position, Seed, Size};

use super::*;
use crate::knight::board::{Board, Tile};
use crate::knight::generator::{Difficulty, generate};

/// How many cells are of a kind, and whether they are all joined.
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
                prop_assert_eq!(group(&field.board, |tile| tile.hits() > 0), (one_in(enemies).max(2), true));
                prop_assert_eq!(group(&field.board, |tile| tile != Tile::Obstacle), (size.cells() - one_in(obstacles), true));
                prop_assert!(field.board.is_free(field.knight.at) && field.knight.facing == Direction::Up);
                tiles.extend(size.positions().map(|at| field.board[at]));
            }
        }
        prop_assert_eq!(tiles.len(), 5);
    }
}

/// A seed's boards are a promise: a saved history replays on them.
#[test]
fn a_seed_is_pinned_to_its_board() {
    assert_eq!(
        generated(7, "5x9", "hard").rows(),
        "$.......# ...#..... .....33.. ......3.# ##....21."
    );
}

fn read(file: &str) -> Result<Bench, String> {
    Workbench::start(&[&Knight], KnightGame::start, 1, &[("board", file)]).map_err(|problems| {
        // The workbench gives a file its own text as its name.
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
fn enemies_that_look_like_numbers_are_settled_by_a_bar_or_a_header() {
    for file in ["|1 2\n|2 $", " 1 2\n---\n1 2\n2 $", "12\n2$"] {
        assert_eq!(read(file).unwrap().rows(), "12 2$");
    }
    assert!(read("Facing: left\n---\n1$").unwrap().board().contains("Facing: left"));
}

#[test]
fn a_wrong_board_is_named_with_its_line() {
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
        (
            "1 . $\n2 . .\n3 1 .\n4 . .",
            "FILE:1: the first column reads as the rows' numbers; put '|'",
        ),
        ("1 2\n---\n1 $ .\n2 . 1", "FILE:3: the first column reads as the rows' numbers"),
        ("1. . .\n2. $ 1", "FILE:1: the first column reads as the rows' numbers"),
        ("3 . .\n2 . 1\n1 $ .", "FILE:1: the first column reads as the rows' numbers"),
        ("$ 1\nFacing: up\n. 1", "FILE:3: the board ended at 'Facing'"),
        ("1 2 3\n$ . 1", "FILE:1: this reads as the columns' numbers; put a line of dashes"),
        ("2 . #\n-----\n$ . 1", "FILE:1: this reads as a row, but the dashes on line 2 make it"),
        ("1 | 2 .\n-----\n2 | $ 1", "FILE:1: this reads as a row"),
        ("1 2 3\n-----\n1 | $ 1", "FILE:2: the header has 3 columns, but the rows have 2"),
        ("1 | $ 1\n3 | . .", "FILE:2: this row's number does not follow the one above"),
        ("$1\nFacng: left", "FILE:2: 'facng' would be only a note; write 'Facing: left'"),
        ("Facing: left\n---\n$1\nFacing: up", "FILE:4: he already faces another way"),
        ("1..", "FILE: the file has no knight"),
        ("#$.", "FILE: the file has no enemy"),
        ("\n\n", "FILE: the file has no board"),
    ] {
        let refusal = read(file).err().unwrap();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}
