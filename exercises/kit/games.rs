//! Lets a check play the real games with a student's plugin.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tiltyard::ants::{Orders, Report, Temperament, TemperamentKind};
use tiltyard::testing::{Played, Sandbox};
use tiltyard::{App, Builtins, Plugin, Registrar};

use crate::check::{CheckError, CheckResult, ensure};

/// Creates a sandbox that has the built-in games and `plugin`.
pub fn sandbox(plugin: impl Plugin + 'static) -> CheckResult<Sandbox> {
    let sandbox = Sandbox::new(App::new().plugin(Builtins).plugin(plugin))?;
    let errors = sandbox.play("plugins", &[]).errors().trim_end().to_owned();
    let message = format!("The program does not start with your plugin.\n{errors}");
    ensure(errors.is_empty(), message)?;
    Ok(sandbox)
}

/// Runs the program with the arguments `args`, and types `lines`. Fails on any error.
pub fn play(sandbox: &Sandbox, args: &str, lines: &[&str]) -> CheckResult<Played> {
    let played = sandbox.play(args, lines);
    let typed = lines.join("; ");
    let errors = played.errors().trim_end();
    ensure(errors.is_empty(), format_args!("The game reports an error for '{typed}'.\n{errors}"))?;
    Ok(played)
}

/// What one of the knight's attacks does.
#[derive(Debug, PartialEq, Eq)]
pub struct AttackEffect {
    /// The price, in coins.
    pub cost: u32,
    /// The cells that it strikes, sorted. Each is `(ahead, right)`, relative to the knight.
    pub cells: Vec<(i8, i8)>,
}

/// Uses the attack with this `letter` in the middle of a 7x7 board that is full of enemies.
pub fn try_attack(sandbox: &Sandbox, letter: &str) -> CheckResult<AttackEffect> {
    /// The knight's row and column, as events number them.
    const CENTRE: i8 = 4;

    let enemy_rows = "|1111111\n".repeat(3);
    let board = sandbox.saves().join("board.txt");
    std::fs::write(&board, format!("{enemy_rows}|111$111\n{enemy_rows}"))?;
    let quoted_path = board.display().to_string().replace('\'', r"'\''");
    let played = play(sandbox, &format!("knight --board '{quoted_path}'"), &[letter])?;

    let events = played.events("knight::attacked");
    let attacked = events.first().ok_or(format!("'{letter}' is not an attack."))?;
    let struck: Vec<(i8, i8)> = attacked.field("struck").unwrap_or_default();
    let mut cells: Vec<_> =
        struck.iter().map(|(row, column)| (CENTRE - row, column - CENTRE)).collect();
    cells.sort_unstable();
    Ok(AttackEffect { cost: attacked.field("cost").unwrap_or_default(), cells })
}

type OrdersCallback = Box<dyn FnMut(&Report<'_>) -> CheckResult<Orders>>;

thread_local! {
    /// The callback of the current war, or the first error that it returned. A queen is created by
    /// a plain function, which captures nothing, so this is the only way for her to reach it.
    static CALLBACK: RefCell<Option<CheckResult<OrdersCallback>>> = const { RefCell::new(None) };
}

/// Plays a war between four ant hills. One of them calls `callback` for its orders in each cycle.
/// Returns the first error that `callback` returns.
pub fn play_war(
    seed: u64,
    callback: impl FnMut(&Report<'_>) -> CheckResult<Orders> + 'static,
) -> CheckResult {
    CALLBACK.set(Some(Ok(Box::new(callback))));
    let queens = "--queens puppet,warlike,balanced,industrious";
    let args = format!("ants --rules trails --seed {seed} {queens} --cycles 900 --quiet");
    let played = sandbox(PuppetQueen)?.pipe(&args, b"");
    CALLBACK.take().transpose()?;
    ensure(played.status() == 0, played.errors())
}

/// A queen who delegates to [`CALLBACK`]. The same type is the plugin that registers her.
#[derive(Serialize, Deserialize)]
struct PuppetQueen;

#[typetag::serde(name = "puppet.puppet")]
impl Temperament for PuppetQueen {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        CALLBACK.with_borrow_mut(|slot| {
            let Some(Ok(callback)) = slot else { return Orders::usual(report) };
            callback(report).unwrap_or_else(|CheckError(message)| {
                *slot = Some(Err(CheckError(format!("{message}\n  report:   {report}"))));
                Orders::usual(report)
            })
        })
    }
}

impl Plugin for PuppetQueen {
    fn name(&self) -> &'static str {
        "puppet"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar.add(TemperamentKind::new("gets her orders from a check", || Box::new(Self)));
    }
}
