//! `cargo learn tournament`.
//!
//! | Module | Responsibility |
//! |---|---|
//! | `entries` | finds and compiles each student's queen |
//! | `sandbox` | runs one queen for one game |
//! | `games` | plays the games |
//! | `standings` | ranks the entries, and finds the ties |
//! | `highlights` | picks the games to watch |
//! | `reports`, `page` | write the results |

mod entries;
mod games;
mod highlights;
mod page;
mod reports;
mod sandbox;
mod standings;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use tiltyard_learn::build::{Builder, Target};
use tiltyard_learn::cli::{Action, Setup};
use tiltyard_learn::terminal::print_wrapped;

use crate::entries::Participants;
use crate::games::Game;
use crate::reports::Outputs;
use crate::standings::{LEADERS, Standings};

/// Without `--runs`, each pair plays this many games at first.
const FIRST_RUNS: usize = 20;
/// Without `--runs`, these limit the games of one pair and of the whole tournament.
const MAX_RUNS: usize = 1000;
const MAX_GAMES: usize = 20_000;

/// A tournament that has been played.
struct Tournament<'a> {
    participants: &'a Participants,
    seed: u64,
    /// The number of games that each pair has played.
    runs: usize,
    games: Vec<Game>,
    standings: Standings,
}

/// Plays a tournament, and writes its results.
pub fn run(action: Action<'_>, setup: &Setup) -> Result<ExitCode> {
    let Action::Tournament(options) = action else { bail!("use `cargo learn` for this command") };
    let outputs = Outputs::plan(&options.out)?;
    let class = entries::read_class(&options.class, &outputs, setup)?;
    let builder = Builder::new(Target::Sandbox, &setup.stop)?;
    // This also shows that the compiler works, before any student is blamed for a failure.
    let replayer = page::build_replayer(&builder)?;
    let participants = entries::compile(&class, &builder)?;
    reports::print_warnings(&participants, &class);
    ensure!(participants.entries.len() >= 2, "a tournament needs at least two queens that compile");

    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let runs = options.runs.map(usize::try_from).transpose()?;
    let tournament =
        play(&participants, seed, planned_runs(runs, participants.entries.len()), setup)?;
    outputs.write(&tournament, &replayer)?;
    reports::print_results(&tournament, &outputs);
    Ok(ExitCode::SUCCESS)
}

/// Returns the first and the greatest number of games for each pair. Both are even, because each
/// seed is played from both seats.
fn planned_runs(runs: Option<usize>, entries: usize) -> (usize, usize) {
    if let Some(runs) = runs {
        return (runs.next_multiple_of(2), runs.next_multiple_of(2));
    }
    let pairs = entries * (entries - 1) / 2;
    let limit = (MAX_GAMES / pairs / 2 * 2).clamp(2, MAX_RUNS);
    (FIRST_RUNS.min(limit), limit)
}

/// Doubles the number of games until the leaders are separated, or the limit is reached.
fn play<'a>(
    participants: &'a Participants,
    seed: u64,
    (mut runs, limit): (usize, usize),
    setup: &Setup,
) -> Result<Tournament<'a>> {
    let entries = &participants.entries;
    let more = format!(", and up to {limit} while any of the first {LEADERS} places is tied");
    let more = if runs < limit { &more } else { "" };
    print_wrapped(&format!("{} queens play {runs} games a pair{more}.", entries.len()));

    let (mut games, mut played) = (Vec::new(), 0);
    loop {
        games.extend(games::play_round(entries, seed, played / 2..runs / 2, &setup.stop)?);
        let standings = Standings::new(entries.len(), &games);
        if runs == limit || standings.are_leaders_settled(&participants.codes()) {
            games.sort_by_key(Game::pair);
            return Ok(Tournament { participants, seed, runs, games, standings });
        }
        (played, runs) = (runs, limit.min(2 * runs));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_of_games_stays_within_the_limits_in_the_manual() {
        let planned = [2, 20, 45, 46, 300].map(|entries| planned_runs(None, entries));
        assert_eq!(planned, [(20, 1000), (20, 104), (20, 20), (18, 18), (2, 2)]);
        assert_eq!(planned_runs(Some(2001), 300), (2002, 2002));
    }
}
