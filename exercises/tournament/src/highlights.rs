//! Picks the games that are most worth watching. None of them is a draw or a forfeit.

use std::cmp::Reverse;

use crate::games::Game;
use crate::standings::{LEADERS, Standings};

pub struct Highlight {
    pub title: &'static str,
    /// Says why this game was picked.
    pub reason: String,
    /// An index into the list of games.
    pub game: usize,
}

pub fn pick(games: &[Game], standings: &Standings) -> Vec<Highlight> {
    // The index, the winner and the loser of each game, with the closest game first.
    let played = games.iter().enumerate().filter(|(_, game)| !game.has_forfeit());
    let mut decided: Vec<_> =
        played.filter_map(|(index, game)| Some((index, game.winner?, game.loser()?))).collect();
    decided.sort_by_key(|&(index, ..)| games[index].imbalance);
    let leaders = &standings.rows[..LEADERS.min(standings.rows.len())];
    let mut rows: Vec<_> = standings.rows.iter().collect();
    rows.sort_by_key(|row| row.entry);

    let mut picked = Vec::new();
    for (index, upper) in leaders.iter().enumerate() {
        for (offset, lower) in leaders[index + 1..].iter().enumerate() {
            let pair = [upper.entry, lower.entry];
            let meetings = decided.iter().filter(|(_, a, b)| pair.contains(a) && pair.contains(b));
            // Show the usual result of this pair, and not an exception.
            let typical = meetings.min_by_key(|&&(_, a, b)| standings.head_to_head(a, b) < 0.5);
            let (high, low) = (upper.rank, lower.rank);
            let score = (100.0 * standings.head_to_head(upper.entry, lower.entry)).round();
            picked.extend(typical.map(|&(game, ..)| Highlight {
                title: if index + offset == 0 { "The final" } else { "The leaders meet" },
                reason: format!(
                    "Rank {high} scored {score}% against rank {low}. This is one of their games."
                ),
                game,
            }));
        }
    }
    picked.extend(decided.first().map(|&(game, ..)| Highlight {
        title: "The closest game",
        reason: "In its second half, the hills were the most even in ants and food.".into(),
        game,
    }));
    let gap = |winner: usize, loser: usize| {
        rows[loser].half_points().checked_sub(rows[winner].half_points())
    };
    let upsets = decided.iter().filter(|&&(_, winner, loser)| gap(winner, loser) > Some(0));
    let biggest = upsets.min_by_key(|&&(_, winner, loser)| Reverse(gap(winner, loser)));
    picked.extend(biggest.map(|&(game, winner, loser)| Highlight {
        title: "The biggest upset",
        reason: format!("Rank {} beats rank {}.", rows[winner].rank, rows[loser].rank),
        game,
    }));
    picked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::Forfeit;

    #[test]
    fn each_kind_of_game_is_picked_by_its_own_rule() {
        let mut games = Vec::new();
        for [a, b] in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
            let game =
                |imbalance| Game { entries: [a, b], winner: Some(a), imbalance, ..Game::default() };
            games.extend([90, 80, 70, 60].map(game));
        }
        // The lower entry wins the closest game of the first pair, and one game of the third.
        (games[3].winner, games[3].imbalance, games[8].winner) = (Some(1), 5, Some(3));
        (games[11].winner, games[11].imbalance) = (Some(3), 0);
        games[11].forfeits[0] = Some(Forfeit::Panic(String::new()));

        let picked = pick(&games, &Standings::new(4, &games));
        let picked: Vec<_> = picked.iter().map(|it| (it.title, it.game)).collect();
        let leaders = "The leaders meet";
        let expected = [("The final", 2), (leaders, 7), (leaders, 15)];
        assert_eq!(picked[..3], expected);
        assert_eq!(picked[3..], [("The closest game", 3), ("The biggest upset", 8)]);
    }
}
