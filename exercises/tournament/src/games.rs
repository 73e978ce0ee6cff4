//! Plays the games of a tournament, on all cores.

use std::cell::RefCell;
use std::io::Write;
use std::mem;
use std::ops::Range;
use std::rc::Rc;

use anyhow::Result;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use tiltyard_arena::game::{self, Recording};
use tiltyard_games::contest::HillFigures;
use tiltyard_learn::process::StopSignal;
use tiltyard_learn::terminal;
use tiltyard_patterns::{Bus, Seed};

use crate::entries::Entry;
use crate::sandbox::Forfeit;

#[derive(Default)]
pub struct Game {
    /// The entries of hill 1 and hill 2, as indexes into the list of entries.
    pub entries: [usize; 2],
    pub seed: u64,
    /// The entry that has won.
    pub winner: Option<usize>,
    pub cycles: u64,
    pub forfeits: [Option<Forfeit>; 2],
    /// How uneven the hills were in the second half of the game. It is 0 for equal hills.
    pub imbalance: u64,
    /// The compressed [`Recording`].
    pub recording: Vec<u8>,
}

impl Game {
    /// Returns the entries, with the lower index first.
    pub fn pair(&self) -> [usize; 2] {
        let [first, second] = self.entries;
        [first.min(second), first.max(second)]
    }

    pub fn has_forfeit(&self) -> bool {
        self.forfeits.iter().any(Option::is_some)
    }

    /// Returns 2 for a win, 1 for a draw and 0 for a loss. If both forfeit, both lose.
    pub fn half_points(&self, entry: usize) -> u32 {
        self.winner.map_or(u32::from(!self.has_forfeit()), |winner| 2 * u32::from(winner == entry))
    }

    pub fn loser(&self) -> Option<usize> {
        let winner = self.winner?;
        self.entries.into_iter().find(|&entry| entry != winner)
    }
}

/// Plays the seeds with these `numbers` for every pair. The two games of a seed are adjacent in
/// the result, and have the seats swapped.
pub fn play_round(
    entries: &[Entry],
    seed: u64,
    numbers: Range<usize>,
    stop: &StopSignal,
) -> Result<Vec<Game>> {
    let mut planned = Vec::new();
    for (a, first) in entries.iter().enumerate() {
        for (b, second) in entries.iter().enumerate().skip(a + 1) {
            for number in numbers.clone() {
                let seed = game_seed(seed, number, [&first.code, &second.code]);
                planned.extend([([a, b], seed), ([b, a], seed)]);
            }
        }
    }
    let label = format!("Playing {} games a pair:", 2 * numbers.end);
    terminal::map_with_status(&label, &planned, |&(seats, seed)| {
        stop.check()?;
        play(entries, seats, seed)
    })
}

/// Each pair has its own seeds, so that a few meadows cannot decide the whole tournament. They
/// depend on the code and not on the names, so two identical entries get identical results.
fn game_seed(tournament: u64, number: usize, mut codes: [&str; 2]) -> u64 {
    codes.sort_unstable();
    let mut checksum = Crc::new();
    for part in [&format!("{tournament} {number}"), codes[0], codes[1]] {
        checksum.update(part.as_bytes());
    }
    checksum.sum().into()
}

fn play(all: &[Entry], entries: [usize; 2], seed: u64) -> Result<Game> {
    let queens = entries.map(|entry| Rc::new(RefCell::new(all[entry].program.start().0)));
    let (mut cycles, mut history) = (0, Vec::new());
    let winner = game::play(Seed::new(seed), &queens, Bus::new(), |contest| {
        cycles = contest.cycle();
        history.push(contest.figures());
    })?;

    let [first, second] = queens.each_ref().map(|queen| queen.borrow_mut().ending.take());
    let answers = queens.map(|queen| mem::take(&mut queen.borrow_mut().answers));
    let mut recording = ZlibEncoder::new(Vec::new(), Compression::default());
    recording.write_all(&postcard::to_extend(&Recording { seed, answers }, Vec::new())?)?;
    Ok(Game {
        entries,
        seed,
        winner: winner.map(|seat| entries[seat]),
        cycles,
        forfeits: [first.transpose()?, second.transpose()?],
        imbalance: imbalance(&history[history.len() / 2..]),
        recording: recording.finish()?,
    })
}

/// Adds up the differences in foragers, warriors and food, each in thousandths of its total.
fn imbalance(history: &[[HillFigures; 2]]) -> u64 {
    let difference_in = |figure: fn(&HillFigures) -> u64| {
        let differences: u64 = history.iter().map(|[a, b]| figure(a).abs_diff(figure(b))).sum();
        1000 * differences / history.as_flattened().iter().map(figure).sum::<u64>().max(1)
    };
    difference_in(|hill| hill.foragers as u64)
        + difference_in(|hill| hill.warriors as u64)
        + difference_in(|hill| hill.delivered)
}
