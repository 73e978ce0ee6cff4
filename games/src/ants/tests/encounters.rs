//! Tests of steps, raids, fights and food.

use std::collections::BTreeSet;

use super::*;

/// The two cells that an ant can step to from hill 1, which is in a corner.
const EXITS: [[u8; 2]; 2] = [[1, 2], [2, 1]];

fn event_names(events: &[Record]) -> String {
    events
        .iter()
        .map(|event| event.name().trim_start_matches("ants::"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn destinations(ant: &Value) -> Vec<[u8; 2]> {
    let step = |seed| {
        farm_with_ants(seed, &[], [std::slice::from_ref(ant), &[]]).first_hill_moves()[0]
            .field("at")
            .unwrap()
    };
    (0..30).map(step).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_step_goes_up_down_left_or_right_and_never_off_the_meadow() {
    assert_eq!(destinations(&forager([5, 5])), [[4, 5], [5, 4], [5, 6], [6, 5]]);
    assert_eq!(destinations(&warrior([9, 1], &[])), [[8, 1], [9, 2]]);
}

#[test]
fn a_laden_forager_steps_toward_home() {
    assert_eq!(destinations(&laden([5, 5])), [[4, 5], [5, 4]]);
    assert_eq!(destinations(&laden([1, 5])), [[1, 4]]);
    assert_eq!(destinations(&laden([5, 1])), [[4, 1]]);
}

#[test]
fn food_is_picked_up_one_piece_at_a_time_and_delivered() {
    let mut bench = farm_with_ants(1, &[], [&[forager([1, 1]), worker()], &[]]);
    bench
        .reload(|saved| saved["meadow"]["food"] = EXITS.map(|at| json!([at, "3"])).into())
        .unwrap();
    assert_eq!(event_names(&bench.first_hill_moves()), "moved food_found");
    assert_eq!(event_names(&bench.first_hill_moves()), "moved food_delivered");
    let (hill, left) =
        (&bench.game.hills[0], bench.game.meadow.food().map(|(_, food)| food.0).sum::<u32>());
    assert_eq!(
        (hill.food.0, hill.totals.food.get(), hill.foragers[0].laden, left),
        (1, 1, false, 5)
    );
    assert_eq!(bench.game.steps.get(), 2);
}

#[test]
fn food_grows_anywhere_but_on_a_hill() {
    let mut bench =
        farm(1, &[("size", "4x4"), ("food", "16"), ("raid-odds", "0"), ("kill-odds", "0")]);
    let grown: Vec<_> =
        (0..20).flat_map(|_| bench.cycle()).filter(|e| e.name() == "ants::food_grown").collect();
    let cells: BTreeSet<tiltyard_patterns::Position> =
        grown.iter().map(|event| event.field("at").unwrap()).collect();
    assert_eq!((grown.len(), cells.len()), (320, 14));
    assert!(bench.game.hills.iter().all(|hill| !cells.contains(&hill.site)));
}

#[test]
fn foragers_ignore_each_other_and_so_do_ants_of_one_hill() {
    let mut bench = farm_with_ants(1, &[], [&[forager([1, 1])], &EXITS.map(forager)]);
    assert_eq!(event_names(&bench.first_hill_moves()), "moved");
    let friends =
        [forager([1, 1]), warrior([1, 1], &[])].into_iter().cycle().take(20).collect::<Vec<_>>();
    assert_eq!(farm_with_ants(1, &[], [&friends, &[]]).first_hill_moves().len(), 20);
}

#[test]
fn a_warrior_meets_each_rival_forager_and_earns_a_perk_for_each_kill() {
    let prey = [EXITS.map(laden), EXITS.map(laden)].concat();
    let mut bench = farm_with_ants(1, &[("kill-odds", "100")], [&[warrior([1, 1], &[])], &prey]);
    assert_eq!(event_names(&bench.first_hill_moves()), "moved ambush perk ambush perk");
    let [ours, theirs] = &bench.game.hills[..] else { panic!() };
    assert_eq!(
        (ours.warriors[0].wins.get(), ours.totals.kills.get(), theirs.foragers.len()),
        (2, 2, 2)
    );
    assert_eq!(bench.game.meadow.food().count(), 0, "what they carried is lost");
}

#[test]
fn a_forager_that_meets_warriors_dies_once_and_picks_nothing_up() {
    let guards =
        [EXITS, EXITS].concat().into_iter().map(|at| warrior(at, &["sting"])).collect::<Vec<_>>();
    for (odds, expected) in [("100", "moved ambush perk"), ("0", "moved ambush ambush food_found")]
    {
        let mut bench = farm_with_ants(1, &[("kill-odds", odds)], [&[forager([1, 1])], &guards]);
        bench
            .reload(|saved| saved["meadow"]["food"] = EXITS.map(|at| json!([at, "1"])).into())
            .unwrap();
        assert_eq!(event_names(&bench.first_hill_moves()), expected);
    }
}

#[test]
fn a_duel_kills_exactly_one_and_the_loser_meets_nobody_else() {
    let rivals = [EXITS.map(|at| warrior(at, &[])), EXITS.map(forager)].concat();
    let mut outcomes = BTreeSet::new();
    for seed in 0..12 {
        let mut bench =
            farm_with_ants(seed, &[("kill-odds", "0")], [&[warrior([1, 1], &[])], &rivals]);
        let events = bench.first_hill_moves();
        let [ours, theirs] = &bench.game.hills[..] else { panic!() };
        assert_eq!(number(&events[1], "winner"), number(&events[2], "warrior"));
        outcomes.insert((
            event_names(&events),
            ours.warriors.len(),
            theirs.warriors.len(),
            ours.totals.duels.get(),
        ));
    }
    assert_eq!(
        outcomes,
        [("moved duel perk".into(), 0, 2, 0), ("moved duel perk ambush".into(), 1, 1, 1)].into()
    );
}

#[test]
fn only_a_duel_of_one_perk_against_none_is_scored() {
    let score = |ours: &[&str], theirs: &[&str], seed| {
        let mut bench = farm_with_ants(
            seed,
            &[],
            [&[warrior([1, 1], ours)], &EXITS.map(|at| warrior(at, theirs))],
        );
        bench.first_hill_moves();
        let ram = &bench.game.perks["ram"];
        (ram.tried.get(), ram.won.get(), bench.game.hills[0].totals.duels.get())
    };
    for seed in 0..6 {
        let we_won = score(&[], &[], seed).2;
        assert_eq!(score(&["ram"], &[], seed), (1, we_won, we_won));
        assert_eq!(score(&[], &["ram"], seed), (1, 1 - we_won, we_won));
        assert_eq!(
            (score(&["ram", "ram"], &[], seed).0, score(&["ram"], &["sting"], seed).0),
            (0, 0)
        );
    }
}

/// Makes the first hill's warrior step onto the second hill, where a rival warrior is.
fn raid(odds: &str, perks: &[&str]) -> (String, Bench) {
    let attempt = |seed| {
        let defenders = [warrior([9, 9], &[]), forager([1, 5]), worker()];
        let mut bench =
            farm_with_ants(seed, &[("raid-odds", odds)], [&[warrior([9, 8], perks)], &defenders]);
        (event_names(&bench.first_hill_moves()), bench)
    };
    (0..99).map(attempt).find(|(event_names, _)| event_names.contains("raid")).unwrap()
}

#[test]
fn a_raid_comes_before_any_fight_and_destroys_the_hill_with_all_its_ants() {
    let (event_names, bench) = raid("100", &[]);
    let [ours, theirs] = &bench.game.hills[..] else { panic!() };
    assert_eq!(
        (&*event_names, theirs.ants(), ours.totals.raids.get()),
        ("moved raid hill_destroyed", 0, 1)
    );
    assert!(!bench.game.meadow.has_hill(theirs.site));
}

#[test]
fn a_failed_raider_dies_and_odds_of_zero_stay_zero() {
    let (event_names, bench) = raid("0", &["ram"; 10]);
    assert_eq!(
        (&*event_names, bench.game.hills[0].ants(), bench.game.hills[1].ants()),
        ("moved raid", 0, 3)
    );
    assert_eq!(raid("1", &["ram"; 10]).0, "moved raid hill_destroyed");
}

#[test]
fn boots_add_steps_to_a_cycle() {
    let mut bench = farm_with_ants(1, &[], [&[warrior([1, 1], &["boots", "blade", "boots"])], &[]]);
    assert_eq!(
        (event_names(&bench.first_hill_moves()), bench.game.steps.get()),
        ("moved moved moved".into(), 3)
    );
}

#[test]
fn neither_hill_always_moves_first() {
    let mut bench = farm_with_ants(1, &[], [&[forager([1, 1])], &[forager([9, 9])]]);
    let first_hill_led = (0..400).filter(|_| number(&bench.cycle()[0], "ant") == 101).count();
    assert!((170..230).contains(&first_hill_led), "{first_hill_led}");
}
