//! Ranks the entries by their scores, and finds the ranks that luck could still change.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::games::Game;

/// The number of places that a tournament tries to settle.
pub const LEADERS: usize = 3;

/// Two entries are separated if their scores differ by this many standard errors. It is more than
/// the usual 2, because the standings are examined again after every round.
const SEPARATION: f64 = 3.0;

/// One entry's results.
#[derive(Default)]
pub struct Row {
    pub entry: usize,
    /// Entries with equal scores share a rank.
    pub rank: usize,
    /// The best and the worst rank that the entry could have after many more games.
    pub possible_ranks: (usize, usize),
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub forfeits: u32,
}

impl Row {
    /// Returns the share of the games that were won, in percent. A draw counts half.
    pub fn score(&self) -> f64 {
        50.0 * f64::from(self.half_points()) / f64::from(self.won + self.drawn + self.lost)
    }

    pub fn half_points(&self) -> u32 {
        2 * self.won + self.drawn
    }
}

/// One entry's scores against one other. The two games of a seed are one sample, from 0 to 1.
#[derive(Default, Clone, Copy)]
struct Samples {
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Samples {
    fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// Returns the variance of the mean. It adds the greatest variance that one sample can have,
    /// because a few equal samples do not prove that there is no luck.
    fn variance(self) -> f64 {
        let deviations = self.sum_of_squares - self.sum * self.mean();
        if self.count == 0.0 { 0.0 } else { (deviations + 0.25) / self.count.powi(2) }
    }
}

pub struct Standings {
    /// The best entry is first.
    pub rows: Vec<Row>,
    /// The samples of each entry against each other entry.
    samples: Vec<Vec<Samples>>,
}

impl Standings {
    /// The two `games` of each seed must be adjacent.
    pub fn new(entries: usize, games: &[Game]) -> Self {
        let mut samples = vec![vec![Samples::default(); entries]; entries];
        for pair in games.chunks(2) {
            let [a, b] = pair[0].entries;
            for (own, other) in [(a, b), (b, a)] {
                let half_points: u32 = pair.iter().map(|game| game.half_points(own)).sum();
                let score = f64::from(half_points) / 4.0;
                let samples = &mut samples[own][other];
                samples.count += 1.0;
                samples.sum += score;
                samples.sum_of_squares += score * score;
            }
        }
        let mut standings = Self { rows: count_results(entries, games), samples };
        for index in 0..entries {
            let Row { entry, .. } = standings.rows[index];
            let points = standings.rows[index].half_points();
            let above = standings.rows.iter().filter(|row| row.half_points() > points).count();
            let better = (0..entries).filter(|&other| standings.is_better(other, entry)).count();
            let worse = (0..entries).filter(|&other| standings.is_better(entry, other)).count();
            standings.rows[index].rank = above + 1;
            standings.rows[index].possible_ranks = (better + 1, entries - worse);
        }
        standings
    }

    /// Returns the score of `entry` against `other`, from 0 to 1.
    pub fn head_to_head(&self, entry: usize, other: usize) -> f64 {
        self.samples[entry][other].mean()
    }

    /// Returns whether the score of `a` is higher than that of `b` by more than luck explains.
    fn is_better(&self, a: usize, b: usize) -> bool {
        let total = |entry: usize, of: fn(Samples) -> f64| -> f64 {
            self.samples[entry].iter().copied().map(of).sum()
        };
        // A point that one of the two gains in their own games is also lost by the other.
        let own_games = 2.0 * self.samples[a][b].variance();
        let variance = total(a, Samples::variance) + total(b, Samples::variance) + own_games;
        total(a, Samples::mean) - total(b, Samples::mean) > SEPARATION * variance.sqrt()
    }

    /// Returns whether more games could not separate the leaders any further. `codes` has each entry's code:
    /// identical entries can never be separated.
    pub fn are_leaders_settled(&self, codes: &[&str]) -> bool {
        self.rows.iter().enumerate().take(LEADERS).all(|(index, leader)| {
            self.rows[index + 1..].iter().all(|other| {
                self.is_better(leader.entry, other.entry)
                    || codes[leader.entry] == codes[other.entry]
            })
        })
    }

    /// Returns the longest ranges of places whose ends are not separated. They can overlap.
    fn ties(&self) -> Vec<RangeInclusive<usize>> {
        let (mut ties, mut covered) = (Vec::new(), 0);
        for (row, place) in self.rows.iter().zip(1..) {
            let last_tied = self.rows.iter().rposition(|it| !self.is_better(row.entry, it.entry));
            let end = last_tied.unwrap_or_default() + 1;
            if end > place.max(covered) {
                ties.push(place..=end);
                covered = end;
            }
        }
        ties
    }

    /// Says which ranks are still tied, in a sentence.
    pub fn verdict(&self) -> String {
        let describe = |tie: &RangeInclusive<usize>| format!("{}-{}", tie.start(), tie.end());
        let ties = self.ties();
        let list = ties.iter().map(describe).collect::<Vec<_>>().join(", ");
        match ties.first().map(RangeInclusive::start) {
            None => "Every rank is settled.".into(),
            Some(1) => format!("There is no clear winner. These ranks are still tied: {list}."),
            Some(_) => format!("There is a clear winner. These ranks are still tied: {list}."),
        }
    }
}

/// Returns a row without ranks for each entry, with the highest score first.
fn count_results(entries: usize, games: &[Game]) -> Vec<Row> {
    let mut rows: Vec<_> = (0..entries).map(|entry| Row { entry, ..Row::default() }).collect();
    for game in games {
        for (entry, forfeit) in game.entries.into_iter().zip(&game.forfeits) {
            let row = &mut rows[entry];
            row.forfeits += u32::from(forfeit.is_some());
            match game.half_points(entry) {
                0 => row.lost += 1,
                1 => row.drawn += 1,
                _ => row.won += 1,
            }
        }
    }
    rows.sort_by_key(|row| Reverse(row.half_points()));
    rows
}

#[cfg(test)]
mod tests {
    use tiltyard_patterns::{Dice, Seed};

    use super::*;
    use crate::sandbox::Forfeit;

    /// Plays `runs` games for each pair. An entry wins in proportion to its strength.
    fn simulate(strengths: &[u32], runs: usize, seed: u64) -> Standings {
        let (mut dice, mut games) = (Dice::new(Seed::new(seed)), Vec::new());
        for a in 0..strengths.len() {
            for b in a + 1..strengths.len() {
                games.extend((0..runs).map(|_| {
                    let has_a_won = dice.below(strengths[a] + strengths[b]) < strengths[a];
                    let winner = Some(if has_a_won { a } else { b });
                    Game { entries: [a, b], winner, ..Game::default() }
                }));
            }
        }
        Standings::new(strengths.len(), &games)
    }

    #[test]
    fn different_strengths_are_separated_and_equal_ones_stay_tied() {
        let standings = simulate(&[10, 100, 10, 30, 1], 400, 1);
        let ranks: Vec<_> = standings.rows.iter().map(|row| row.possible_ranks).collect();
        assert_eq!(ranks, [(1, 1), (2, 2), (3, 4), (3, 4), (5, 5)]);
        let verdict = "There is a clear winner. These ranks are still tied: 3-4.";
        assert_eq!(standings.verdict(), verdict);
        assert!(!standings.are_leaders_settled(&["a", "b", "c", "d", "e"]));
        assert!(standings.are_leaders_settled(&["a", "b", "a", "d", "e"]));
    }

    #[test]
    fn luck_alone_rarely_makes_a_clear_winner() {
        for (entries, runs) in [(2, 2), (2, 20), (3, 200), (20, 20)] {
            let has_winner = |seed: &u64| {
                simulate(&vec![1; entries], runs, *seed).rows[0].possible_ranks == (1, 1)
            };
            let winners = (0..500).filter(has_winner).count();
            assert!(winners <= 10, "{winners} of 500, with {entries} entries and {runs} games");
        }
    }

    #[test]
    fn a_game_that_both_forfeit_is_lost_by_both() {
        let forfeits = [(); 2].map(|()| Some(Forfeit::Panic(String::new())));
        let game = || Game { entries: [0, 1], forfeits: forfeits.clone(), ..Game::default() };
        let standings = Standings::new(2, &[game(), game()]);
        for (row, other) in standings.rows.iter().zip([1, 0]) {
            assert_eq!((row.rank, row.lost, row.forfeits), (1, 2, 2));
            assert!(row.score() + standings.head_to_head(row.entry, other) < 0.001);
        }
    }
}
