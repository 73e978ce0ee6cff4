//! Tests for each puzzle's par and required techniques, and for switching between puzzles.

use std::collections::{HashSet, VecDeque};

use serde_json::json;
use tiltyard_patterns::{Direction, Game, KeyControls, Next, Plugin, Position, Registrar, Size};

use self::Need::{Axe, Bow, Edge, Punch, Push, Slash};
use super::*;
use crate::knight::board::{Board, Field, Pose, Tile};
use crate::knight::puzzles::collection::PUZZLES;
use crate::knight::quest::Quest;
use crate::knight::{Attack, Coins, solver};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Punch,
    Bow,
    Axe,
    Slash,
    Push,
    Edge,
}

/// For each puzzle, the techniques that are required to meet par.
const NEEDS: [&[Need]; PUZZLES.len()] = [
    &[Punch],
    &[Edge],
    &[Bow],
    &[Axe, Slash],
    &[Punch, Slash, Push],
    &[Slash, Push, Edge],
    &[Axe, Slash, Push],
    &[Axe, Slash, Edge],
    &[Bow, Axe, Push, Edge],
    &[Slash, Push, Edge],
    &[Punch, Slash, Push, Edge],
    &[Punch, Slash, Push, Edge],
    &[Slash, Push],
    &[Bow, Axe, Push, Edge],
    &[Punch, Slash, Push, Edge],
    &[Axe, Slash, Push, Edge],
    &[Punch, Axe, Slash, Push],
    &[Bow, Slash, Push],
    &[Axe, Slash, Edge],
    &[Punch, Slash, Push, Edge],
    &[Punch, Axe, Push],
    &[Bow, Slash, Push, Edge],
    &[Punch, Slash, Push, Edge],
    &[Punch, Slash, Push],
    &[Axe, Push, Edge],
    &[Punch, Slash, Edge],
    &[Punch, Axe, Slash, Push, Edge],
    &[Punch, Bow, Axe, Slash, Push, Edge],
];

/// The first puzzles teach the rules, so a greedy player meets their par.
const LESSONS: usize = 4;

fn puzzle(number: usize) -> Bench {
    Workbench::start(&[&Knight], plugin::start, 1, &[("puzzle", &number.to_string())]).unwrap()
}

/// Returns the proved cheapest cost without `need`, or `None` if there is then no solution.
fn cheapest_without(need: Need, Quest { field, attacks, .. }: &Quest) -> Option<Coins> {
    let (mut field, mut attacks) = (field.clone(), attacks.clone());
    match need {
        Punch => attacks.retain(|attack| attack.letter() != 'F'),
        Bow => attacks.retain(|attack| attack.letter() != 'B'),
        Axe => attacks.retain(|attack| attack.letter() != 'A'),
        Slash => attacks.retain(|attack| attack.letter() != 'S'),
        Push => attacks = attacks.into_iter().map(|attack| attack.pushes(0)).collect(),
        Edge => field.board = walled(&field.board),
    }
    let answer = solver::solve(&field, &attacks, &[]);
    assert!(answer.is_proved);
    answer.best.map(|plan| plan.cost)
}

/// Adds a wall along two sides. This prevents wrapping, and affects no attack or push.
fn walled(board: &Board) -> Board {
    let size = board.size();
    let mut larger = Board::new(Size::new(size.rows() + 1, size.columns() + 1));
    for at in larger.size().positions() {
        larger[at] = if size.contains(at) { board[at] } else { Tile::Obstacle };
    }
    larger
}

/// Rates an attack by its cost, including the walk, and the number of enemies hit. Lower is better.
type Rating = fn(u32, u32) -> u32;

/// Returns the lowest cost for a greedy player, over all ways of breaking ties.
fn greedy(board: &Board, at: Position, attacks: &[Attack], rating: Rating) -> Option<u32> {
    if board.is_cleared() {
        return Some(0);
    }
    let (mut walks, mut seen, mut options) =
        (VecDeque::from([(at, 0)]), HashSet::from([at]), vec![]);
    while let Some((at, walk_cost)) = walks.pop_front() {
        for facing in Direction::ALL {
            let next = board.size().wrap(at, facing);
            walks.extend(
                (board.is_free(next) && seen.insert(next)).then_some((next, walk_cost + 5)),
            );
            for attack in attacks {
                let (mut after, price) = (board.clone(), walk_cost + attack.cost().get());
                if let Ok(struck @ 1..) = after.strike(Pose { at, facing }, attack).len().try_into()
                {
                    options.push((rating(price, struck), price, after, at));
                }
            }
        }
    }
    let best = options.iter().map(|option| option.0).min()?;
    let ties = options.into_iter().filter(|option| option.0 == best);
    let ties: HashSet<_> = ties.map(|(_, price, after, at)| (price, after, at)).collect();
    ties.iter()
        .filter_map(|(price, after, at)| Some(price + greedy(after, *at, attacks, rating)?))
        .min()
}

#[test]
fn solve_proves_each_par_and_its_solution_meets_it() {
    for (entry, number) in PUZZLES.iter().zip(1..) {
        let mut bench = puzzle(number);
        let (commands, cost, is_proved) = bench.solution();
        assert_eq!((cost, is_proved), (entry.par.get(), true), "{number}");
        assert!(bench.output(&commands).contains(&format!("Level cleared: {cost} (par {cost})")));
        let title = bench.picture().lines().next().unwrap().chars().count();
        assert!(title <= 80, "{number} has a title of {title}");
    }
}

#[test]
fn each_puzzle_costs_more_without_what_it_needs() {
    for ((entry, needs), number) in PUZZLES.iter().zip(NEEDS).zip(1..) {
        let quest = puzzle(number).game.quest;
        for &need in needs {
            let cost = cheapest_without(need, &quest);
            assert!(cost.is_none_or(|cost| cost > entry.par), "{number} needs no {need:?}");
        }
    }
    assert_eq!(NEEDS.concat().into_iter().collect::<HashSet<_>>().len(), 6);
    let first = puzzle(1).game.quest;
    assert_eq!(
        [Bow, Push, Edge].map(|need| cheapest_without(need, &first)),
        [Some(PUZZLES[0].par); 3]
    );
}

#[test]
fn a_greedy_player_meets_par_only_in_the_first_puzzles() {
    let ratings: [Rating; 3] = [
        |price, _| price,
        |price, struck| 6 * price / struck,
        |price, struck| price + 1000 * (3 - struck),
    ];
    for (entry, number) in PUZZLES.iter().zip(1..) {
        let Quest { field: Field { board, knight }, attacks, .. } = puzzle(number).game.quest;
        let least =
            ratings.iter().filter_map(|&rating| greedy(&board, knight.at, &attacks, rating)).min();
        assert_eq!(least == Some(entry.par.get()), number <= LESSONS, "{number}");
    }
}

#[test]
fn the_list_opens_a_puzzle_and_next_opens_the_following_one() {
    let mut bench = Workbench::start(&[&Knight], plugin::start, 1, &[("puzzles", "")]).unwrap();
    assert!(bench.play("U1").unwrap_err().contains("choose a puzzle"));
    assert!(bench.play("29").unwrap_err().contains("from 1 to 28"));
    assert!(bench.output("1").starts_with("Puzzle 1: First punch. Par is 55."));
    assert_eq!(bench.play("U1 F"), Ok(Next::Ready));
    assert_eq!(bench.play("D4 U1 F").unwrap_err(), "this puzzle has ended");
    assert!(bench.output("next").starts_with("Puzzle 2: "));

    // Opening the list keeps the progress in the puzzle.
    bench.play("L1").unwrap();
    bench.play("puzzles").unwrap();
    bench.reload(|_| ()).unwrap();
    assert_eq!(bench.game.status(), "choosing a puzzle");
    let lines = |bench: &Bench| {
        let lines = bench.game.keys().into_iter().map(|key| key.line);
        lines.collect::<Vec<_>>().join(",").replace("puzzles ", "")
    };
    assert_eq!(lines(&bench), "1,3,2,16,2,1,2,3,4,5,6,7,8,9,puzzle 2,puzzle 2");
    bench.play("puzzles 2").unwrap();
    assert_eq!(lines(&bench), "1,3,2,16,20,21,22,23,24,25,26,27,28,9,puzzle 2,puzzle 2");
    bench.play("2").unwrap();
    assert_eq!(bench.game.status(), "playing puzzle 2, 5 spent");
    assert!(bench.play("3").unwrap_err().contains("follows no direction"));
    assert!(on("$1").play("puzzles").unwrap_err().contains("a separate game"));
}

#[test]
fn the_best_score_is_the_lowest_cost_and_records_help() {
    let mut bench = puzzle(1);
    let mut attempt = |lines: &[&str]| {
        let output: Vec<_> = lines.iter().map(|line| bench.output(line)).collect();
        bench.play("puzzles").unwrap();
        let row = bench.picture().lines().nth(2).unwrap().split(" 15 ").next().unwrap().to_owned();
        let row = row.split_whitespace().skip(4).collect::<Vec<_>>().join(" ");
        format!("{} [{row}]", output.last().unwrap().lines().last().unwrap())
    };
    assert_eq!(attempt(&["L1 R1 U1 F"]), "Your best for puzzle 1 is now 65. [65]");
    assert_eq!(attempt(&["1", "L5 U1 F"]), "Your best for puzzle 1 is still 65. [65]");
    assert_eq!(
        attempt(&["restart", "hint", "U1 F"]),
        "Your best for puzzle 1 is now 55 with help. [55 ?]"
    );
    assert_eq!(
        attempt(&["restart", "U1 F"]),
        "Your best for puzzle 1 is still 55 with help. [55 ?]"
    );
    assert!(attempt(&["2", "puzzle 1", "U1 F"]).ends_with("still 55 with help. [55 ?]"));

    let mut new_game = puzzle(1);
    *new_game.game.best_scores().unwrap() = bench.game.best_scores().unwrap().clone();
    assert!(new_game.output("U1 F").ends_with("Your best for puzzle 1 is now 55."));
}

#[test]
fn progress_in_a_puzzle_survives_switching_and_loading() {
    let mut bench = puzzle(26);
    for line in ["L F", "2(R1 (D9))", "U 2(L)", "S"] {
        bench.play(line).unwrap();
    }
    let before = (bench.board(), bench.output("history"));
    assert!(bench.output("next").starts_with("Puzzle 27") && bench.spent() == 0);
    bench.reload(|_| ()).unwrap();
    assert!(!bench.output("puzzle 26").contains("punch"));
    assert_eq!((bench.board(), bench.output("history")), before);
    assert_eq!(bench.saved()["shelf"].get("left"), None);

    bench.play("next").unwrap();
    let error = bench.refusal("/shelf/left/0/1/commands/0", json!("Q"));
    assert_eq!(error, "shelf.left: 'Q' is not a command");
}

#[test]
fn the_last_attack_of_a_puzzle_can_be_undone_and_redone() {
    let mut bench = puzzle(1);
    bench.play("U1 S").unwrap();
    bench.with(Game::undo).unwrap();
    assert_eq!(bench.game.status(), "playing puzzle 1, 5 spent");
    bench.events.take();
    bench.with(Game::redo).unwrap();
    let output = bench.events.take();
    assert!(output.iter().any(|event| event.text() == "Your best for puzzle 1 is still 85."));
    bench.with(Game::undo).unwrap();
    assert!(bench.output("F").ends_with("is now 55."));
}

#[test]
fn a_puzzle_rejects_plugin_attacks_and_a_save_with_another_board() {
    struct Cheat;
    impl Plugin for Cheat {
        fn name(&self) -> &'static str {
            "cheat"
        }

        fn register(&self, registrar: &mut Registrar) {
            registrar.add(Attack::new("gust", 'G', Coins::new(1)).strikes(2, 0));
        }
    }
    let mut bench =
        Workbench::start(&[&Knight, &Cheat], plugin::start, 1, &[("puzzle", "1")]).unwrap();
    bench.reload(|_| ()).unwrap();
    assert!(bench.play("G").is_err() && bench.output("par").starts_with("Par: 55 "));
    assert_eq!(bench.refusal("/shelf/puzzle", json!(2)), "quest.levels: is not puzzle 2");
    assert!(bench.refusal("/shelf/puzzle", json!(0)).contains("from 1 to 28"));
}
