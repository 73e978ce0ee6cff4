//! Tests of marches, the defence of a hill, and wounds.

use tiltyard_patterns::{Dice, Seed};

use super::*;
use crate::ants::meadow::paths::steps;

#[test]
fn all_guards_except_those_left_at_home_march_as_one_column() {
    let booted = with(guard(HOME), "fighter", warrior(HOME, &["boots"])["fighter"].clone());
    let guards = [vec![booted], vec![guard(HOME); 11]].concat();
    let mut bench = field(1, &[], [&guards, &[guard(RIVAL)]]);
    bench.order(json!({"keeps": 1000, "marches": true, "leaves": 2}));
    let events = bench.cycles(14);
    let [marched] = named(&events, "marched")[..] else { panic!("{events:?}") };
    let fields = ["hill", "target", "warriors", "against"];
    assert_eq!(fields.map(|field| number(marched, field)), [1, 2, 10, 1]);

    let hill = &bench.game.hills[0];
    let column: Vec<_> = hill.warriors[..10].iter().map(|warrior| warrior.at).collect();
    assert!(column.iter().all(|at| at.row().abs_diff(at.column()) <= 1), "{column:?}");
    assert!(column.iter().all(|&at| (10..=16).contains(&steps(at, hill.site))), "{column:?}");
    assert_eq!(hill.guards(), 2);
}

#[test]
fn an_order_to_march_with_nobody_is_ignored() {
    let mut bench = field(1, &[], [&[guard(HOME)], &[]]);
    bench.order(json!({"keeps": 1000, "marches": true, "leaves": 5}));
    assert_eq!(named(&bench.cycles(3), "marched").len(), 0);
}

#[test]
fn a_raider_must_duel_every_guard_before_the_raid_odds_apply() {
    let hero = warrior(HOME, &["blade"; 12])["fighter"].clone();
    let hero = with(marching([13, 12], RIVAL), "fighter", hero);
    let far = marching([3, 13], HOME);
    let defenders = [guard([15, 13]), guard([13, 15]), guard([14, 14]), far];
    let events = field(1, &[("raid-odds", "100")], [&[hero], &defenders]).cycle();
    let fights =
        events.iter().map(Record::name).filter(|name| ["ants::duel", "ants::raid"].contains(name));
    assert_eq!(
        fights.collect::<Vec<_>>(),
        ["ants::duel", "ants::duel", "ants::duel", "ants::raid"]
    );
}

#[test]
fn a_guard_at_home_wins_about_four_even_duels_in_five() {
    let mut bench = field(1, &[], [&[marching([13, 12], RIVAL)], &[guard([14, 14])]]);
    let start = bench.saved();
    let held = (0..1000).filter(|&seed| {
        let dice = json!(Dice::new(Seed::new(seed)));
        bench.edit(|saved| *saved = with(start.clone(), "dice", dice));
        number(named(&bench.cycle(), "duel")[0], "hill") == 2
    });
    assert!((750..850).contains(&held.count()));
}

#[test]
fn wounds_weaken_a_winner_until_they_heal() {
    let mut fights =
        (0..).map(|seed| field(seed, &[], [&[marching([13, 12], RIVAL)], &[guard([14, 14])]]));
    let held =
        |mut bench: Bench| (number(named(&bench.cycle(), "duel")[0], "hill") == 2).then_some(bench);
    let mut bench = fights.find_map(held).unwrap();
    let wounds = |bench: &Bench| bench.game.hills[1].warriors[0].wounds.points().get();
    let at_first = wounds(&bench);
    bench.cycles(4);
    assert!(at_first > 2 && wounds(&bench) == at_first - 2);

    let beaten = (0..40).filter(|&seed| {
        let wounded = with(guard([14, 14]), "wounds", json!(900));
        let events = field(seed, &[], [&[marching([13, 12], RIVAL)], &[wounded]]).cycle();
        number(named(&events, "duel")[0], "hill") == 1
    });
    assert!(beaten.count() > 36);
}

#[test]
fn a_campaign_ends_when_its_last_marcher_has_died() {
    let mut bench = field(1, &[("raid-odds", "0")], [&[guard(HOME), guard(HOME)], &[]]);
    bench.order(json!({"keeps": 1000, "marches": true}));
    let events = bench.cycles(30);
    let [repelled] = named(&events, "repelled")[..] else { panic!("{events:?}") };
    assert_eq!(
        ["hill", "target", "sent", "left"].map(|field| number(repelled, field)),
        [1, 2, 2, 0]
    );
    assert_eq!(bench.game.hills[0].trails.campaign, None);
}

#[test]
fn a_second_march_on_the_same_hill_joins_the_campaign() {
    let mut bench = field(1, &[("raid-odds", "0")], [&[guard(HOME), guard(HOME)], &[]]);
    bench.order(json!({"keeps": 1000, "marches": true, "leaves": 1}));
    bench.cycles(3);
    bench.order(json!({"keeps": 1000, "marches": true}));
    assert_eq!(number(named(&bench.cycles(30), "repelled")[0], "sent"), 2);
}
