//! Playing the real games with a learner's plugin.

use tiltyard::testing::{Played, Sandbox};
use tiltyard::{App, Builtins, Plugin};

use crate::fault::{Check, ensure};

/// The built-in games, and `plugin`.
///
/// # Errors
/// If the program does not start with it.
pub fn sandbox(plugin: impl Plugin + 'static) -> Check<Sandbox> {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(plugin))?;
    let errors = sandbox.play("plugins", &[]).errors().trim_end().to_owned();
    ensure(
        errors.is_empty(),
        format_args!("The program does not start with your plugin.\n{errors}"),
    )?;
    Ok(sandbox)
}

/// Plays `lines` that should all be taken.
///
/// # Errors
/// If one is not.
pub fn play(sandbox: &Sandbox, args: &str, lines: &[&str]) -> Check<Played> {
    let played = sandbox.play(args, lines);
    let (typed, errors) = (lines.join("; "), played.errors().trim_end());
    ensure(errors.is_empty(), format_args!("The game does not take '{typed}'.\n{errors}"))?;
    Ok(played)
}

/// Plays the knight on a board whose rows are parted by spaces.
///
/// # Errors
/// As for [`play`].
pub fn on_board(sandbox: &Sandbox, rows: &str, lines: &[&str]) -> Check<Played> {
    let board = sandbox.saves().join("board.txt");
    std::fs::write(&board, rows.replace(' ', "\n"))?;
    let quoted = board.display().to_string().replace('\'', r"'\''");
    play(sandbox, &format!("knight --board '{quoted}'"), lines)
}

/// What one of the knight's attacks does.
#[derive(Debug, PartialEq, Eq)]
pub struct Blow {
    /// Its price.
    pub cost: u32,
    /// Each cell that it strikes, as so far ahead and so far to the right, in order.
    pub cells: Vec<(i8, i8)>,
}

/// Tries the attack with this `letter` amid a crowd.
///
/// # Errors
/// If there is no such attack.
pub fn blow(sandbox: &Sandbox, letter: &str) -> Check<Blow> {
    let crowd = "|1111111 ".repeat(3);
    let played = on_board(sandbox, &format!("{crowd}|111$111 {crowd}"), &[letter])?;
    let attacked = played.events("knight::attacked");
    let attacked = attacked.first().ok_or(format!("'{letter}' is no attack."))?;
    let struck: Vec<(i8, i8)> = attacked.field("struck").unwrap_or_default();
    let mut cells: Vec<_> = struck.iter().map(|(row, column)| (4 - row, column - 4)).collect();
    cells.sort_unstable();
    Ok(Blow { cost: attacked.field("cost").unwrap_or_default(), cells })
}
