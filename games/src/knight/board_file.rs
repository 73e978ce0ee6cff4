//! Reads a board file: a board as the game prints it, with or without the trimmings, and notes.
//!
//! Whatever could be read in two ways is refused, with the way to settle it.

use tiltyard_patterns::{Direction, Position, Problem, text};

use super::board::{Board, Field, Pose, Tile};

const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

const SETTLE: &str = "if they are enemies, start each row with '|'";

pub(super) fn parse(file: &str, content: &str) -> Result<Field, Problem> {
    let at_line =
        |number: usize| move |problem: Problem| problem.in_file(format_args!("{file}:{number}"));
    let lines = content.lines().map(without_comment).zip(1..).filter(|(line, _)| !line.is_empty());
    let dashes = lines.clone().find(|(line, _)| line.chars().all(|c| c == '-'));
    let dashes = dashes.map_or(0, |(_, number)| number);

    let (mut facing, mut columns, mut rows) = (None, None, Vec::new());
    let mut has_ended = false;
    for (line, number) in lines.filter(|&(_, number)| number != dashes) {
        if let Some(way) = read_facing(line).map_err(at_line(number))? {
            has_ended = !rows.is_empty();
            if facing.replace(way).is_some_and(|earlier| earlier != way) {
                return Err(at_line(number)(Problem::new("he already faces another way")));
            }
        } else if number < dashes {
            columns = read_header(line, dashes).map_err(at_line(number))?.or(columns);
        } else if !is_note(line) {
            if has_ended {
                let cause =
                    "the board ended at 'Facing'; a file holds one, and a note starts with ';'";
                return Err(at_line(number)(Problem::new(cause)));
            }
            rows.push(Row::new(line, number));
        }
    }
    check_numbering(&rows, columns).map_err(|(number, problem)| at_line(number)(problem))?;

    let (mut board, mut knight) = (None, None);
    for row in &rows {
        board = Some(row.add_to(board, &mut knight).map_err(at_line(row.line))?);
    }
    let lacks = |what| Problem::new(format!("the file has no {what}")).in_file(file);
    let board = board.ok_or_else(|| lacks("board (any line of dashes must be above it)"))?;
    if let Some(columns) = columns.filter(|&columns| columns != usize::from(board.size().columns()))
    {
        let cause = format!(
            "the header has {columns} columns, but the rows have {}",
            board.size().columns()
        );
        return Err(at_line(dashes)(Problem::new(cause)));
    }
    let at = knight.ok_or_else(|| lacks("knight ($)"))?;
    if board.is_cleared() {
        return Err(lacks("enemy (1, 2 or 3)"));
    }
    Ok(Field { board, knight: Pose { at, facing: facing.unwrap_or(Direction::Up) } })
}

fn without_comment(line: &str) -> &str {
    line.split(';').next().unwrap_or(line).trim_matches(text::is_space)
}

fn marks(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars().filter(|&c| !text::is_space(c))
}

/// A line such as `Title: Corner`. Those that the game prints below a board are of this kind, or
/// begin as they do.
fn is_note(line: &str) -> bool {
    const TRIMMINGS: [&str; 5] =
        ["levelmoneyspent", "gamemoneyspent", "makeyourmove", "totalmoneyspent", "helpused"];
    let plain = marks(line).collect::<String>().to_lowercase();
    let has_label = plain
        .split_once(':')
        .is_some_and(|(label, _)| !label.is_empty() && label.chars().all(char::is_alphabetic));
    has_label || TRIMMINGS.iter().any(|start| plain.starts_with(start))
}

/// The way that the line says he faces, if it is about that.
fn read_facing(line: &str) -> Result<Option<Direction>, Problem> {
    let plain = marks(line).collect::<String>().to_lowercase();
    if let Some(way) = plain.strip_prefix("facing") {
        let way = way.trim_start_matches(':');
        let found = Direction::ALL.into_iter().find(|known| known.to_string() == way);
        return found.map(Some).ok_or_else(|| Problem::unknown("direction", way, DIRECTIONS));
    }
    match plain.split_once(':') {
        Some((label, way)) if DIRECTIONS.contains(&way) => Err(Problem::new(format!(
            "{} would be only a note; write 'Facing: {way}', or start the line with ';'",
            text::quoted(label)
        ))),
        _ => Ok(None),
    }
}

/// How many columns the line numbers, if it reads 1, 2, 3 and so on.
fn column_numbers(line: &str) -> Option<usize> {
    let (digits, mut expected) = (marks(line).collect::<String>(), String::new());
    (1..=99).find(|column| {
        expected += &column.to_string();
        expected == digits
    })
}

/// Reads a line above the `dashes`. It may be a title or the columns' numbers, but no row.
fn read_header(line: &str, dashes: usize) -> Result<Option<usize>, Problem> {
    let columns = column_numbers(line);
    if line.contains('$') && !is_note(line) {
        Err(Problem::new("a knight above the line of dashes, where only the header can be"))
    } else if columns.is_none()
        && marks(Row::new(line, 0).cells).all(|mark| Tile::from_mark(mark).is_ok())
    {
        Err(Problem::new(format!(
            "this reads as a row, but the dashes on line {dashes} make it a header; \
             remove them, or put them above the first row"
        )))
    } else {
        Ok(columns)
    }
}

struct Row<'a> {
    /// Its line in the file.
    line: usize,
    /// What stands before its `|`, if it has one. That may be nothing.
    number: Option<&'a str>,
    cells: &'a str,
}

impl<'a> Row<'a> {
    fn new(text: &'a str, line: usize) -> Self {
        let numbered =
            text.split_once('|').filter(|(start, _)| marks(start).all(|c| c.is_ascii_digit()));
        let number = numbered.map(|(start, _)| start.trim_matches(text::is_space));
        Self { line, number, cells: numbered.map_or(text, |(_, rest)| rest) }
    }

    fn add_to(
        &self,
        board: Option<Board>,
        knight: &mut Option<Position>,
    ) -> Result<Board, Problem> {
        let row = board.as_ref().map_or(0, |board| board.size().rows());
        let mut tiles = Vec::new();
        for (column, mark) in (0..=u16::MAX).zip(marks(self.cells)) {
            if mark == '$' && knight.replace(Position::new(row, column)).is_some() {
                return Err(Problem::new("a second knight ($); a board has one"));
            }
            tiles.push(if mark == '$' { Tile::Free } else { Tile::from_mark(mark)? });
        }
        Board::with_row(board, &tiles)
    }
}

/// Finds numbers that would be taken for enemies, and rows that are missing. `columns` is what a
/// header has. A problem comes with its line.
fn check_numbering(rows: &[Row<'_>], columns: Option<usize>) -> Result<(), (usize, Problem)> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let doubt = |row: &Row<'_>, cause: &str| Err((row.line, Problem::new(cause)));
    if let Some(odd) = rest.iter().find(|row| row.number.is_some() != first.number.is_some()) {
        return doubt(odd, "only some rows are numbered; a header needs its line of dashes");
    }
    let number = |row: &Row<'_>| row.number?.parse::<u64>().ok();
    if let Some([_, odd]) = rows
        .array_windows()
        .find(|[a, b]| number(a).zip(number(b)).is_some_and(|(a, b)| b.checked_sub(a) != Some(1)))
    {
        return doubt(odd, "this row's number does not follow the one above; is a row missing?");
    }
    if first.number.is_some() || rest.is_empty() || columns == Some(marks(first.cells).count()) {
        return Ok(());
    }
    let is_numbered = |(row, number): (&Row<'_>, usize)| {
        let (word, cells) = text::first_word(row.cells);
        !cells.is_empty() && word.strip_suffix('.').unwrap_or(word) == number.to_string()
    };
    // A chess board is numbered from below.
    let is_upward = rows.len() > 2 && rows.iter().rev().zip(1..).all(is_numbered);
    if is_upward || rows.iter().zip(1..).all(is_numbered) {
        let cause = "the first column reads as the rows' numbers; put '|' after each, or";
        return doubt(first, &format!("{cause}, {SETTLE}"));
    }
    if first.cells.contains(text::is_space) && column_numbers(first.cells).is_some() {
        let cause = "this reads as the columns' numbers; put a line of dashes below it, or";
        return doubt(first, &format!("{cause}, {SETTLE}"));
    }
    Ok(())
}
