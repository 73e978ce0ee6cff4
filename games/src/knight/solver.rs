//! The solver: a cheap way to clear a board, with proof that it is the cheapest where that can be had.
//!
//! Turning is free and walking costs the same everywhere, so a plan is a list of blows, joined by
//! shortest walks. The search is bounded by work and not by time: every machine gives one answer.

mod estimate;
mod paths;
pub(super) mod search;
mod tier;

use self::paths::Paths;
pub(super) use self::search::Blow;
use super::attack::Attack;
use super::board::{Board, Field, Pose, Tile};
use super::coins::Coins;
use tiltyard_patterns::{Direction, Position};

/// The blows that a search is planned for, which sets the width of its beam.
const PLANNED_BLOWS: usize = 6_000_000;

/// The effort that it may really spend, whatever the board. It takes about a second.
const MOST_EFFORT: usize = 900_000_000;

/// Groups this small get a search wide enough to leave nothing out, if the effort lasts.
const SMALL_GROUP: usize = 6;
const WIDTH_FOR_PROOF: usize = 100_000;

/// A way to clear a board.
#[derive(Debug, Clone)]
pub(super) struct Plan {
    pub blows: Vec<Blow>,
    /// For each blow, the commands that lead up to it and strike it.
    pub legs: Vec<String>,
    pub cost: Coins,
}

pub(super) struct Answer {
    pub best: Option<Plan>,
    /// Whether nothing is cheaper than `best` or, without one, that the board cannot be cleared.
    pub is_proved: bool,
}

/// Solves `field`. The answer is no dearer than what is left of the `earlier` plan.
pub(super) fn solve(field: &Field, arsenal: &[Attack], earlier: &[Blow]) -> Answer {
    solve_within(PLANNED_BLOWS, MOST_EFFORT, field, arsenal, earlier)
}

pub(super) fn solve_within(
    blows: usize,
    mut effort_left: usize,
    field: &Field,
    arsenal: &[Attack],
    earlier: &[Blow],
) -> Answer {
    if has_unreachable_enemy(field, arsenal) {
        return Answer { best: None, is_proved: true };
    }
    let board = &field.board;
    let enemies = board.enemies().count();
    let hits: usize = board.enemies().map(|at| usize::from(board[at].hits())).sum();

    // No blow removes less than one hit, so `hits` bounds the plans that are worth following.
    let tails = (0..earlier.len()).rev().take(hits).map(|done| &earlier[done..]);
    let mut best =
        tails.filter_map(|blows| follow(field, arsenal, blows)).min_by_key(|plan| plan.cost);

    // A narrow search is quick, and what it finds lets the wide one drop all that cannot beat it.
    let cells: usize = arsenal.iter().map(Attack::cell_count).sum();
    let wide = (blows / (hits * enemies * cells * 2).max(1)).clamp(1, WIDTH_FOR_PROOF);
    let widths = [wide / 30 + 1, wide, WIDTH_FOR_PROOF.min(blows)];
    for &width in &widths[..if enemies <= SMALL_GROUP { 3 } else { 2 }] {
        let to_beat = best.as_ref().map_or(Coins::MAX, |plan| plan.cost);
        let found = search::run(field, arsenal, width, to_beat, effort_left);
        effort_left = effort_left.saturating_sub(found.effort);
        best = found.blows.and_then(|blows| follow(field, arsenal, &blows)).or(best);
        if found.is_exhaustive {
            return Answer { best, is_proved: true };
        } else if found.is_cut_short {
            break;
        }
    }
    Answer { best, is_proved: false }
}

/// The commands that lead the `knight` up to `blow` and strike it, and the price of the walk.
pub(super) fn leg(board: &Board, knight: Pose, blow: Blow) -> Option<(String, Coins)> {
    let (mut commands, fare) = paths::directions(board, knight, blow.from)?;
    commands.push(blow.letter.to_string());
    Some((commands.join(" "), fare))
}

/// The cheapest commands that take the knight to the cell `at`, or to face what stands there.
pub(super) fn approach(Field { board, knight }: &Field, at: Position) -> Option<String> {
    let size = board.size();
    let poses = size.positions().flat_map(|at| Direction::ALL.map(|facing| Pose { at, facing }));
    let is_goal = |pose: &Pose| {
        at == if board.is_free(at) { pose.at } else { size.wrap(pose.at, pose.facing) }
    };
    let ways = poses.filter(is_goal).filter_map(|goal| paths::directions(board, *knight, goal));
    let (commands, _) = ways.min_by_key(|(commands, fare)| (*fare, commands.len()))?;
    (!commands.is_empty()).then(|| commands.join(" "))
}

/// Plays `blows` on a copy of `field`, and gives them as a plan if they clear it.
fn follow(field: &Field, arsenal: &[Attack], blows: &[Blow]) -> Option<Plan> {
    let Field { mut board, mut knight } = field.clone();
    let (mut legs, mut cost) = (Vec::new(), Coins::default());
    for blow in blows {
        let attack = arsenal.iter().find(|attack| attack.letter() == blow.letter)?;
        let (commands, fare) = leg(&board, knight, *blow)?;
        if board.strike(blow.from, attack).is_empty() {
            return None;
        }
        legs.push(commands);
        cost += fare + attack.cost();
        knight = blow.from;
    }
    board.is_cleared().then(|| Plan { blows: blows.to_vec(), legs, cost })
}

/// Whether some enemy is out of reach even with all the others gone. He can then never be moved.
fn has_unreachable_enemy(field: &Field, arsenal: &[Attack]) -> bool {
    let mut emptied = field.board.clone();
    for at in field.board.enemies() {
        emptied[at] = Tile::Free;
    }
    let paths = Paths::from_cell(&emptied, field.knight.at);
    let mut unstruck = field.board.clone();
    for at in emptied.size().positions().filter(|&at| paths.to(at).is_some()) {
        for (facing, attack) in
            Direction::ALL.into_iter().flat_map(|way| arsenal.iter().map(move |a| (way, a)))
        {
            for struck in emptied.struck(Pose { at, facing }, attack) {
                unstruck[struck] = Tile::Free;
            }
        }
    }
    !unstruck.is_cleared()
}
