//! Tests of the cost of births, rooms and meals, and of hunger.

use super::*;
use crate::ants::rooms::caste::Role;

fn births(events: &[Record]) -> Vec<String> {
    let each = named(events, "born").into_iter().filter(|event| number(event, "hill") == 1);
    each.map(|event| format!("{} {}", text_field(event, "caste"), number(event, "cost"))).collect()
}

fn colony(orders: Value) -> Bench {
    let mut bench = field(1, &[], [&[searching(HOME, "up"), worker()], &[]]);
    bench.order(orders);
    bench
}

#[test]
fn births_follow_the_ordered_mix_and_cost_one_food_or_three_for_a_warrior() {
    let mut bench = colony(json!({"breeds": [1, 2]}));
    let born = births(&bench.cycles(6));
    let mix = ["warrior 3", "warrior 3", "forager 1"];
    assert_eq!(born, [mix, mix].concat());
    assert_eq!(bench.game.hills[0].food.0, 50 - 14);
}

#[test]
fn a_hill_keeps_the_ordered_reserve_or_else_food_for_25_cycles() {
    let mut bench = colony(json!({"breeds": [0, 1], "keeps": 42}));
    assert_eq!(births(&bench.cycles(9)), ["warrior 3"; 2]);

    let mut bench = colony(json!({"breeds": [1, 0]}));
    bench.cycles(60);
    let hill = &bench.game.hills[0];
    assert!(
        (40..50).contains(&hill.ants()) && (1..=hill.ants() / 8).contains(&(hill.food.0 as usize))
    );
}

#[test]
fn a_mix_of_zero_to_zero_is_replaced_by_the_queens_shares() {
    let born = births(&colony(json!({"breeds": [0, 0]})).cycles(4));
    assert_eq!(born, ["warrior 3", "forager 1", "warrior 3", "forager 1"]);
}

#[test]
fn a_hill_breeds_a_worker_for_each_twenty_ants_and_builds_for_one_who_has_no_room() {
    let mut bench = colony(json!({"breeds": [1, 0]}));
    bench.edit(|saved| saved["hills"][0]["food"] = json!(500));
    let events = bench.cycles(150);
    let hill = &bench.game.hills[0];
    assert_eq!((hill.ants(), hill.workers.len(), hill.rooms()), (200, 10, 10));
    assert_eq!(named(&events, "room_built").len(), 7);
}

#[test]
fn an_ant_eats_one_piece_in_200_cycles_and_a_warrior_two() {
    let ants = [searching(HOME, "up"), worker(), guard(HOME)];
    let mut bench = field(1, &[("kill-odds", "0")], [&ants, &[]]);
    assert_eq!(named(&bench.cycles(400), "ate").len(), 8);
    assert_eq!(bench.game.hills[0].food.0, 42);
}

#[test]
fn without_food_all_ants_but_the_last_worker_starve_and_the_hill_falls() {
    let ants = [searching(HOME, "up"), searching(HOME, "up"), worker()];
    let mut bench = field(1, &[], [&ants, &[]]);
    bench.edit(|saved| saved["hills"][0]["food"] = json!(0));
    let events = bench.cycles(170);
    let mut dead: Vec<_> =
        named(&events, "starved").iter().map(|event| number(event, "ant")).collect();
    dead.sort_unstable();
    assert_eq!(dead, [101, 102]);
    // Three ants need their first meal after 67 cycles, and two need the next one after 100 more.
    let fall = named(&events, "hill_destroyed")[0];
    assert_eq!((number(fall, "cycle"), text_field(fall, "cause")), (167, "starved".into()));
}

#[test]
fn a_hill_with_food_and_no_forager_breeds_one_whatever_its_orders() {
    let mut bench = field(1, &[], [&[worker()], &[]]);
    bench.order(json!({"breeds": [0, 1], "keeps": 1000}));
    assert_eq!(births(&bench.cycles(5)), ["forager 1"]);
    assert_eq!(bench.game.standing.len(), 2);
}

#[test]
fn orders_for_a_caste_that_is_left_out_breed_only_the_others() {
    for (breeds, expected) in [([1, 9], &["forager 1"][..]), ([0, 1], &[])] {
        let mut bench = field(1, &[], [&[searching(HOME, "up"), worker()], &[]]);
        bench.order(json!({ "breeds": breeds }));
        bench.game.hills[0].castes[1].role = Role::Worker;
        assert_eq!(births(&bench.cycle()), expected);
    }
}

#[test]
fn the_last_worker_never_starves() {
    for (workers, starved) in [(1, 0), (2, 1)] {
        let mut bench = field(1, &[], [&vec![worker(); workers], &[]]);
        bench.edit(|saved| saved["hills"][0]["food"] = json!(0));
        bench.game.hills[0].trails.appetite = 199;
        assert_eq!(named(&bench.cycle(), "starved").len(), starved);
    }
}
