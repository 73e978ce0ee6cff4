//! Reads a board file: a board as the game prints it, with or without the trimmings.

use super::board::{Board, Field, Pose, Tile};
use crate::{Direction, Position, Problem, text};

/// How the lines that the game prints below a board begin, `Facing:` apart.
const TRIMMINGS: [&str; 5] =
    ["level money spent", "game money spent", "make your move", "total money spent", "help used"];

pub(super) fn parse(file: &str, content: &str) -> Result<Field, Problem> {
    let lines: Vec<_> = content.lines().map(|line| line.trim_matches(text::is_space)).collect();
    let is_dashes = |line: &&str| !line.is_empty() && line.chars().all(|c| c == '-');
    let header = lines.iter().position(is_dashes).map_or(0, |dashes| dashes + 1);

    if let Some(index) = lines[..header].iter().position(|line| line.contains('$')) {
        let problem =
            Problem::new("a knight above the line of dashes, where only the header can be");
        return Err(problem.in_file(format_args!("{file}:{}", index + 1)));
    }

    let mut reader = Reader { board: None, is_numbered: None, knight: None, facing: Direction::Up };
    for (index, line) in lines.iter().enumerate().skip(header) {
        reader
            .read(line)
            .map_err(|problem| problem.in_file(format_args!("{file}:{}", index + 1)))?;
    }
    let lacks = |what| Problem::new(format!("the file has no {what}")).in_file(file);
    let board = reader.board.ok_or_else(|| lacks("board (any line of dashes must be above it)"))?;
    let at = reader.knight.ok_or_else(|| lacks("knight ($)"))?;
    if board.is_cleared() {
        return Err(lacks("enemy (1, 2 or 3)"));
    }
    Ok(Field { board, knight: Pose { at, facing: reader.facing } })
}

struct Reader {
    board: Option<Board>,
    /// Whether the rows so far had numbers.
    is_numbered: Option<bool>,
    knight: Option<Position>,
    facing: Direction,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), Problem> {
        let words = line.split(text::is_space).filter(|word| !word.is_empty());
        let plain = words.collect::<Vec<_>>().join(" ").to_lowercase();
        if let Some(way) = plain.strip_prefix("facing") {
            let way = way.trim_start_matches([':', ' ']);
            let found = Direction::ALL.into_iter().find(|known| known.to_string() == way);
            self.facing = found.ok_or_else(|| {
                Problem::unknown("direction", way, ["up", "down", "left", "right"])
            })?;
        } else if !plain.is_empty() && !TRIMMINGS.iter().any(|start| plain.starts_with(start)) {
            self.read_row(line)?;
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str) -> Result<(), Problem> {
        let is_number =
            |start: &str| start.chars().all(|c| c.is_ascii_digit() || text::is_space(c));
        let numbered = line.split_once('|').filter(|(start, _)| is_number(start));
        if *self.is_numbered.get_or_insert(numbered.is_some()) != numbered.is_some() {
            return Err(Problem::new(
                "only some rows are numbered; a header needs its line of dashes",
            ));
        }
        let marks = numbered.map_or(line, |(_, rest)| rest);
        let row = self.board.as_ref().map_or(0, |board| board.size().rows());
        let mut tiles = Vec::new();
        for (column, mark) in (0..=u16::MAX).zip(marks.chars().filter(|&c| !text::is_space(c))) {
            if mark == '$' && self.knight.replace(Position::new(row, column)).is_some() {
                return Err(Problem::new("a second knight ($); a board has one"));
            }
            tiles.push(if mark == '$' { Tile::Free } else { Tile::from_mark(mark)? });
        }
        self.board = Some(Board::with_row(self.board.take(), &tiles)?);
        Ok(())
    }
}
