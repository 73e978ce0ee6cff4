//! Finds a cheap way to clear a board and, when it can, proves that no way is cheaper.
//!
//! Turning is free and every step costs the same, so a plan is a list of attacks joined by shortest
//! paths. The search is limited by work and not by time, so every machine gets the same answer.

mod estimate;
pub mod hints;
mod paths;
pub mod search;

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Direction, Position};

use self::paths::Paths;
use super::board::attack::{self, Attack};
use super::board::coins::Coins;
use super::board::{Board, Field, Pose, Tile};

/// About how many attacks a search should try. The beam's width is computed from this.
const ATTACK_BUDGET: usize = 6_000_000;

/// The limit on the effort for any board. It takes about a second.
const MAX_EFFORT: usize = 900_000_000;

/// A board with at most this many enemies also gets a search of [`MAX_WIDTH`]. That is wide enough
/// to be exhaustive, unless the effort runs out.
const MAX_ENEMIES_FOR_PROOF: usize = 6;
const MAX_WIDTH: usize = 100_000;

/// An attack, and the pose from which the knight makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannedAttack {
    from: Pose,
    letter: char,
}

/// A way to clear a board.
#[derive(Debug, Clone)]
pub struct Plan {
    pub attacks: Vec<PlannedAttack>,
    /// For each attack, the commands that walk to its pose and make it.
    pub commands: Vec<String>,
    pub cost: Coins,
}

pub struct Answer {
    pub best: Option<Plan>,
    /// Whether `best` is proved to be the cheapest plan or, if it is `None`, that no plan exists.
    pub is_proved: bool,
}

/// Solves `field`. If the end of the `earlier` plan still clears it, the answer costs no more.
pub fn solve(field: &Field, attacks: &[Attack], earlier: &[PlannedAttack]) -> Answer {
    solve_within(ATTACK_BUDGET, MAX_EFFORT, field, attacks, earlier)
}

/// Like [`solve`], but with other limits.
pub fn solve_within(
    attack_budget: usize,
    mut effort_left: usize,
    field: &Field,
    attacks: &[Attack],
    earlier: &[PlannedAttack],
) -> Answer {
    if has_unreachable_enemy(field, attacks) {
        return Answer { best: None, is_proved: true };
    }
    let board = &field.board;
    let enemies = board.enemies().count();
    let health: usize = board.enemies().map(|at| usize::from(board[at].health())).sum();

    // Each attack removes at least 1 health, so a longer suffix cannot be a valid plan.
    let suffixes = (0..earlier.len()).rev().take(health).map(|done| &earlier[done..]);
    let mut best =
        suffixes.filter_map(|suffix| to_plan(field, attacks, suffix)).min_by_key(|plan| plan.cost);

    // A narrow search is fast, and its result lets the wider ones prune plans that cost more.
    let cells: usize = attacks.iter().map(Attack::cell_count).sum();
    let wide = (attack_budget / (health * enemies * cells * 2).max(1)).clamp(1, MAX_WIDTH);
    let mut widths = vec![wide / 30 + 1, wide];
    if enemies <= MAX_ENEMIES_FOR_PROOF {
        widths.push(MAX_WIDTH.min(attack_budget));
    }
    for width in widths {
        let cost_to_beat = best.as_ref().map_or(Coins::MAX, |plan| plan.cost);
        let outcome = search::run(field, attacks, width, cost_to_beat, effort_left);
        effort_left = effort_left.saturating_sub(outcome.effort);
        best = outcome.plan.and_then(|planned| to_plan(field, attacks, &planned)).or(best);
        if outcome.is_exhaustive {
            return Answer { best, is_proved: true };
        } else if outcome.ran_out_of_effort {
            break;
        }
    }
    Answer { best, is_proved: false }
}

/// Returns the commands that walk to the pose of `attack` and make it, and the cost of the walk.
pub fn commands_for(board: &Board, knight: Pose, attack: PlannedAttack) -> Option<(String, Coins)> {
    let (mut commands, walk_cost) = paths::route(board, knight, attack.from)?;
    commands.push(attack.letter.to_string());
    Some((commands.join(" "), walk_cost))
}

/// Returns the cheapest commands that walk to `target` or, if it is occupied, walk up and face it.
pub fn commands_to_reach(Field { board, knight }: &Field, target: Position) -> Option<String> {
    let size = board.size();
    let poses = size.positions().flat_map(|at| Direction::ALL.map(|facing| Pose { at, facing }));
    let is_goal = |pose: &Pose| {
        target == if board.is_free(target) { pose.at } else { size.wrap(pose.at, pose.facing) }
    };
    let routes = poses.filter(is_goal).filter_map(|goal| paths::route(board, *knight, goal));
    let (commands, _) = routes.min_by_key(|(commands, cost)| (*cost, commands.len()))?;
    (!commands.is_empty()).then(|| commands.join(" "))
}

/// Plays the `planned` attacks on a copy of `field`, and returns them as a plan if they clear it.
fn to_plan(field: &Field, attacks: &[Attack], planned: &[PlannedAttack]) -> Option<Plan> {
    let Field { mut board, mut knight } = field.clone();
    let mut plan = Plan { attacks: planned.to_vec(), commands: Vec::new(), cost: Coins::default() };
    for &next in planned {
        let attack = attack::with_letter(attacks, next.letter)?;
        let (commands, walk_cost) = commands_for(&board, knight, next)?;
        if board.strike(next.from, attack).is_empty() {
            return None;
        }
        plan.commands.push(commands);
        plan.cost += walk_cost + attack.cost();
        knight = next.from;
    }
    board.is_cleared().then_some(plan)
}

/// Returns `true` if some enemy cannot be attacked even after all the others are removed. Nothing
/// can push such an enemy, so the board cannot be cleared.
fn has_unreachable_enemy(field: &Field, attacks: &[Attack]) -> bool {
    let mut without_enemies = field.board.clone();
    for at in field.board.enemies() {
        without_enemies[at] = Tile::Free;
    }
    let paths = Paths::from_cell(&without_enemies, field.knight.at);
    let mut out_of_reach = field.board.clone();
    for at in field.board.size().positions().filter(|&at| paths.to(at).is_some()) {
        for facing in Direction::ALL {
            for attack in attacks {
                for struck in field.board.struck_cells(Pose { at, facing }, attack) {
                    out_of_reach[struck] = Tile::Free;
                }
            }
        }
    }
    !out_of_reach.is_cleared()
}
