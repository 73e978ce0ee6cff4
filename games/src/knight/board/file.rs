//! Parses a board file: a board as the game prints it, with optional comments and notes.
//!
//! The header, the row numbers and the lines below the board are optional. An ambiguous file is
//! rejected, and the error says how to fix it.

use tiltyard_patterns::{Direction, Position, Problem, choose, text};

use super::{Board, Field, Pose, Tile};

/// The names of `Direction::ALL`.
const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

const ENEMIES_ADVICE: &str = "if they are enemies, start each row with '|'";

pub fn parse(file: &str, content: &str) -> Result<Field, Problem> {
    let at_line =
        |number: usize| move |problem: Problem| problem.in_file(format_args!("{file}:{number}"));
    let error_at = |number: usize, cause: &str| at_line(number)(Problem::new(cause));
    let lines = content.lines().map(without_comment).zip(1..).filter(|(line, _)| !line.is_empty());
    let dashes_line = lines.clone().find(|(line, _)| line.chars().all(|c| c == '-'));
    // 0 if there is no line of dashes.
    let dashes_line = dashes_line.map_or(0, |(_, number)| number);

    let (mut facing, mut columns, mut rows) = (None, None, Vec::new());
    let mut board_has_ended = false;
    for (line, number) in lines.filter(|&(_, number)| number != dashes_line) {
        if let Some(direction) = parse_facing(line).map_err(at_line(number))? {
            board_has_ended = !rows.is_empty();
            if facing.replace(direction).is_some_and(|earlier| earlier != direction) {
                return Err(error_at(number, "this contradicts an earlier 'Facing' line"));
            }
        } else if number < dashes_line {
            columns = parse_header(line, dashes_line).map_err(at_line(number))?.or(columns);
        } else if !is_note(line) {
            if board_has_ended {
                let cause = "the board ended at 'Facing'; start a comment with ';'";
                return Err(error_at(number, cause));
            }
            rows.push(Row::new(line, number));
        }
    }
    check_numbering(&rows, columns).map_err(|(number, problem)| at_line(number)(problem))?;

    let (mut board, mut knight) = (None, None);
    for row in &rows {
        board = Some(row.add_to(board, &mut knight).map_err(at_line(row.line_number))?);
    }
    let missing = |what| Problem::new(format!("the file has no {what}")).in_file(file);
    let board = board.ok_or_else(|| missing("board (any line of dashes must be above it)"))?;
    let width = usize::from(board.size().columns());
    if let Some(columns) = columns.filter(|&columns| columns != width) {
        let cause = format!("the header has {columns} columns, but the rows have {width}");
        return Err(error_at(dashes_line, &cause));
    }
    let at = knight.ok_or_else(|| missing("knight ($)"))?;
    if board.is_cleared() {
        return Err(missing("enemy (1, 2 or 3)"));
    }
    Ok(Field { board, knight: Pose { at, facing: facing.unwrap_or(Direction::Up) } })
}

fn without_comment(line: &str) -> &str {
    line.split(';').next().unwrap_or(line).trim_matches(text::is_space)
}

/// Returns the characters of `line` other than white space.
fn symbols(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars().filter(|&c| !text::is_space(c))
}

/// Returns `true` for a line to ignore: one with a label, such as `Title: Corner`, or one that
/// starts like a line that the game prints below a board.
fn is_note(line: &str) -> bool {
    const FOOTER_PREFIXES: [&str; 5] =
        ["levelmoneyspent", "gamemoneyspent", "makeyourmove", "totalmoneyspent", "helpused"];
    let compact = symbols(line).collect::<String>().to_lowercase();
    let has_label = compact
        .split_once(':')
        .is_some_and(|(label, _)| !label.is_empty() && label.chars().all(char::is_alphabetic));
    has_label || FOOTER_PREFIXES.iter().any(|start| compact.starts_with(start))
}

/// Parses a line such as `Facing: left`. Returns `None` for any other kind of line.
fn parse_facing(line: &str) -> Result<Option<Direction>, Problem> {
    let compact = symbols(line).collect::<String>().to_lowercase();
    if let Some(direction) = compact.strip_prefix("facing") {
        let direction = direction.trim_start_matches(':');
        return choose("direction", direction, DIRECTIONS.into_iter().zip(Direction::ALL))
            .map(Some);
    }
    match compact.split_once(':') {
        Some((label, direction)) if DIRECTIONS.contains(&direction) => Err(Problem::new(format!(
            "{} is not a known label; write 'Facing: {direction}', or start the line with ';'",
            text::quoted(label)
        ))),
        _ => Ok(None),
    }
}

/// Returns the number of columns, if the line is the sequence 1, 2, 3 and so on.
fn column_numbers(line: &str) -> Option<usize> {
    let (digits, mut expected) = (symbols(line).collect::<String>(), String::new());
    (1..=99).find(|column| {
        expected += &column.to_string();
        expected == digits
    })
}

/// Parses a line above the dashes, which must not look like a row of the board. Returns the number
/// of columns if the line numbers them.
fn parse_header(line: &str, dashes_line: usize) -> Result<Option<usize>, Problem> {
    let columns = column_numbers(line);
    if line.contains('$') && !is_note(line) {
        Err(Problem::new("a knight above the line of dashes, where only the header can be"))
    } else if columns.is_none()
        && symbols(Row::new(line, 0).cells).all(|symbol| Tile::from_symbol(symbol).is_ok())
    {
        Err(Problem::new(format!(
            "this looks like a row, but the dashes on line {dashes_line} make it a header; \
             remove them, or put them above the first row"
        )))
    } else {
        Ok(columns)
    }
}

struct Row<'a> {
    line_number: usize,
    /// The row number before the `|`, which may be empty. `None` if there is no `|`.
    number: Option<&'a str>,
    cells: &'a str,
}

impl<'a> Row<'a> {
    fn new(text: &'a str, line_number: usize) -> Self {
        let numbered =
            text.split_once('|').filter(|(start, _)| symbols(start).all(|c| c.is_ascii_digit()));
        let number = numbered.map(|(start, _)| start.trim_matches(text::is_space));
        Self { line_number, number, cells: numbered.map_or(text, |(_, rest)| rest) }
    }

    /// Returns `board` with this row added. Sets `knight` if he is in this row.
    fn add_to(
        &self,
        board: Option<Board>,
        knight: &mut Option<Position>,
    ) -> Result<Board, Problem> {
        let row = board.as_ref().map_or(0, |board| board.size().rows());
        let mut tiles = Vec::new();
        for (column, symbol) in (0..=u16::MAX).zip(symbols(self.cells)) {
            if symbol == '$' && knight.replace(Position::new(row, column)).is_some() {
                return Err(Problem::new("a second knight ($); a board has one"));
            }
            tiles.push(if symbol == '$' { Tile::Free } else { Tile::from_symbol(symbol)? });
        }
        Board::with_row(board, &tiles)
    }
}

/// Detects missing rows, and row or column numbers that would be mistaken for enemies. `columns` is
/// the number of columns in the header. The error includes a line number.
fn check_numbering(rows: &[Row<'_>], columns: Option<usize>) -> Result<(), (usize, Problem)> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let error = |row: &Row<'_>, cause: &str| Err((row.line_number, Problem::new(cause)));
    if let Some(row) = rest.iter().find(|row| row.number.is_some() != first.number.is_some()) {
        return error(row, "only some rows are numbered; a header needs its line of dashes");
    }
    let number = |row: &Row<'_>| row.number?.parse::<u64>().ok();
    for [above, row] in rows.array_windows() {
        if let (Some(previous), Some(current)) = (number(above), number(row))
            && current.checked_sub(previous) != Some(1)
        {
            let cause = "this row's number does not follow the one above; is a row missing?";
            return error(row, cause);
        }
    }
    if first.number.is_some() || rest.is_empty() || columns == Some(symbols(first.cells).count()) {
        return Ok(());
    }
    let is_numbered = |(row, number): (&Row<'_>, usize)| {
        let (word, cells) = text::first_word(row.cells);
        !cells.is_empty() && word.strip_suffix('.').unwrap_or(word) == number.to_string()
    };
    // A chess board is numbered from below.
    let is_upward = rows.len() > 2 && rows.iter().rev().zip(1..).all(is_numbered);
    if is_upward || rows.iter().zip(1..).all(is_numbered) {
        let cause = "the first column looks like row numbers; put '|' after each, or";
        return error(first, &format!("{cause}, {ENEMIES_ADVICE}"));
    }
    if first.cells.contains(text::is_space) && column_numbers(first.cells).is_some() {
        let cause = "this looks like column numbers; put a line of dashes below it, or";
        return error(first, &format!("{cause}, {ENEMIES_ADVICE}"));
    }
    Ok(())
}
