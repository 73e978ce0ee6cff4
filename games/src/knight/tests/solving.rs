//! Tests for the solver, including a comparison with an exhaustive search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proptest::prelude::*;
use tiltyard_patterns::{Bus, Game, Next};

use super::*;
use crate::knight::Coins;
use crate::knight::moves::parser;
use crate::knight::quest::Quest;
use crate::knight::solver::{search, solve_within};

/// Runs Dijkstra's algorithm over the player's commands. It shares no code with the solver.
fn exhaustive(start: &Quest) -> Option<u32> {
    let moves = parser::parse("U D L R U1 D1 L1 R1 F A S B", &start.attacks).ok()?.moves;
    let (mut quests, mut seen, mut bus) = (vec![start.clone()], HashSet::new(), Bus::new());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, index))) = queue.pop() {
        if quests[index].is_won() {
            return Some(cost);
        }
        if !seen.insert(quests[index].field.clone()) {
            continue;
        }
        for command in &moves {
            let mut next = quests[index].clone();
            if command.execute(&mut next, &mut bus).is_ok() && !seen.contains(&next.field) {
                queue.push(Reverse((next.spent.game.get(), quests.len())));
                quests.push(next);
            }
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn cheapest_possible_equals_an_exhaustive_search(
        cells in "[$][123][123][12#][.#]{4}[.]{4}".prop_flat_map(|cells| Just(cells.into_bytes()).prop_shuffle()),
    ) {
        let rows: Vec<_> = cells.chunks(4).map(|row| str::from_utf8(row).unwrap()).collect();
        let mut bench = on(&rows.join(" "));
        if let Some(cheapest) = exhaustive(&bench.game.quest) {
            let (commands, cost, is_proved) = bench.solution();
            prop_assert_eq!((cost, is_proved), (cheapest, true));
            prop_assert_eq!((bench.play(&commands), bench.spent()), (Ok(Next::Over), cost));
        } else {
            prop_assert_eq!(bench.output("solve"), "No solution.");
        }
    }
}

#[test]
fn solve_and_hint_print_commands_and_change_neither_board_nor_money() {
    let board = "############### $...........21# ###############";
    let mut bench = on(board);
    assert_eq!(bench.output("solve"), "Solution: R9 R2 F A\nCost: 175 (cheapest possible)");
    assert_eq!(bench.output("hint"), "Hint: R9 R2 F");
    assert_eq!((bench.rows(), bench.spent()), (board.into(), 0));
}

#[test]
fn an_unwinnable_board_has_no_solution() {
    let walled_in = "1##33333333.### ###33333333$### ###33333333.###";
    assert_eq!(on(walled_in).output("solve"), "No solution.");
    assert_eq!(
        on("$#2.###").output("hint"),
        "No solution.",
        "the only attack pushes him out of reach"
    );
}

#[test]
fn the_solution_for_six_enemies_is_proved_cheapest() {
    let (_, cost, is_proved) = on("....... ..312.. ..221.. ....... $......").solution();
    assert_eq!((cost, is_proved), (355, true));
}

/// The solver reuses an earlier plan when a new search would do worse.
#[test]
fn the_answer_never_costs_more_than_the_rest_of_the_earlier_plan() {
    let board_where_narrow_search_is_worse = |seed| {
        let quest = generated(seed, "7x10", "hard").game.quest;
        let [wide, narrow] = [200_000, 1]
            .map(|work| solve_within(work, usize::MAX / 4, &quest.field, &quest.attacks, &[]));
        let wide = wide.best?;
        (!narrow.is_proved && narrow.best?.cost > wide.cost).then_some((quest, wide))
    };
    let (mut quest, first) = (0..20).find_map(board_where_narrow_search_is_worse).unwrap();

    let mut plan = first.clone();
    while quest.field.board.size().rows() == 7 {
        plan = solve_within(1, usize::MAX / 4, &quest.field, &quest.attacks, &plan.attacks)
            .best
            .unwrap();
        for command in parser::parse(&plan.commands[0], &quest.attacks).unwrap().moves {
            command.execute(&mut quest, &mut Bus::new()).unwrap();
        }
    }
    assert!(quest.spent.game <= first.cost);
}

#[test]
fn hints_followed_across_loads_clear_the_level_at_the_promised_cost() {
    let mut bench = on("..... .312. ..2.. $....");
    let (_, promised, _) = bench.solution();
    for _ in 0..8 {
        if !bench.game.is_over() {
            bench.reload(|saved| assert_ne!(saved["advice"], serde_json::json!([]))).unwrap();
            let hint = bench.output("hint");
            bench.play(hint.trim_start_matches("Hint: ")).unwrap();
        }
    }
    assert_eq!((bench.game.is_over(), bench.spent()), (true, promised));
}

/// The search is deterministic, so this test detects any change that makes it worse.
#[test]
fn a_short_search_on_hard_boards_finds_these_costs() {
    let costs = (1..=6).map(|seed| {
        let quest = generated(seed, "8x12", "hard").game.quest;
        solve_within(200_000, usize::MAX / 4, &quest.field, &quest.attacks, &[])
            .best
            .unwrap()
            .cost
            .get()
    });
    assert_eq!(costs.collect::<Vec<_>>(), [605, 525, 795, 575, 650, 585]);
}

const SCATTERED: &str = ".............3. .3............. ............... ........3...... ............... \
    $.............. ....3.......... ............... ...........3... ...............";

#[test]
fn the_effort_is_bounded_however_wide_the_beam_and_a_plan_is_still_found() {
    let crowded = ["3.3.3.3.3.3.3.3"; 9].join(" ") + " $..............";
    for board in [SCATTERED, &crowded] {
        let Quest { field, attacks, .. } = on(board).game.quest;
        for width in [5000, 100_000] {
            let found = search::run(&field, &attacks, width, Coins::MAX, 200_000_000);
            assert!(found.plan.is_some() && found.ran_out_of_effort && !found.is_exhaustive);
            assert!((100_000_000..220_000_000).contains(&found.effort), "{}", found.effort);
        }
    }
}
