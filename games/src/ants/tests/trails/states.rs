//! Tests of each state's step, and of each transition.

use super::*;
use crate::ants::meadow::paths::steps;
use crate::ants::{Fighter, Inner, Pace};

/// Puts the scent of the hill with this number on each of `cells`.
fn scent(bench: &mut Bench, hill: u8, cells: &[[u8; 2]]) {
    let scents = cells.iter().map(|at| json!([at, hill, 30])).collect();
    bench.edit(|saved| saved["meadow"]["scents"] = scents);
}

fn scented(bench: &Bench) -> Vec<Position> {
    bench.game.meadow.scents.all().map(|scent| scent.0).collect()
}

#[test]
fn a_searcher_mostly_keeps_its_heading() {
    let kept = (0..200).filter(|&seed| {
        path(&field(seed, &[], [&[searching([8, 8], "left")], &[]]).cycle(), 101) == [[8, 7]]
    });
    // The odds of a turn are 15%, and a quarter of the turns keep the same heading.
    assert!((165..190).contains(&kept.count()));
}

#[test]
fn a_searcher_starts_following_next_to_food_or_its_own_hills_scent() {
    let after = |edit: fn(&mut Bench)| {
        let mut bench = field(1, &[], [&[searching([8, 8], "left")], &[]]);
        edit(&mut bench);
        let events = bench.cycle();
        assert_eq!(path(&events, 101), [[8, 7]]);
        changes(&events)
    };
    let food =
        |bench: &mut Bench| bench.edit(|saved| saved["meadow"]["food"] = json!([[[7, 7], "1"]]));
    assert_eq!(after(food), ["searching>following"]);
    assert_eq!(after(|bench| scent(bench, 1, &[[9, 7]])), ["searching>following"]);
    assert_eq!(after(|bench| scent(bench, 2, &[[9, 7]])), [""; 0]);
    let underfoot =
        |bench: &mut Bench| bench.edit(|saved| saved["meadow"]["food"] = json!([[[8, 7], "1"]]));
    assert_eq!(after(underfoot), ["searching>carrying"]);
}

#[test]
fn a_forager_sets_out_along_a_trail_and_follows_it_to_food() {
    for seed in 0..8 {
        let mut bench = field(seed, &[], [&[searching(HOME, "up")], &[]]);
        scent(&mut bench, 1, &[[3, 4], [3, 5], [4, 5]]);
        bench.edit(|saved| saved["meadow"]["food"] = json!([[[5, 5], "2"]]));
        let events = bench.cycles(4);
        assert_eq!(path(&events, 101), [[3, 4], [3, 5], [4, 5], [5, 5]]);
        assert_eq!(changes(&events), ["searching>following", "following>carrying"]);
    }
}

#[test]
fn at_the_end_of_a_trail_a_forager_removes_the_scent_and_searches() {
    let mut bench = field(1, &[], [&[following([3, 4])], &[]]);
    scent(&mut bench, 1, &[[3, 4], [3, 5], [3, 6]]);
    assert_eq!(changes(&bench.cycles(2)), ["following>searching"]);
    assert_eq!(scented(&bench), [[3, 4], [3, 5]].map(cell));
    assert_eq!(bench.saved()["hills"][0]["foragers"][0]["state"]["searching"]["heading"], "right");
}

#[test]
fn a_carrier_prefers_a_trail_lays_scent_and_searches_again_at_home() {
    let walk = |trail: &[[u8; 2]]| {
        let mut bench = field(1, &[], [&[carrying([4, 6])], &[]]);
        scent(&mut bench, 1, trail);
        let events = bench.cycles(4);
        assert_eq!(changes(&events), ["carrying>searching"]);
        assert_eq!((named(&events, "food_delivered").len(), bench.game.hills[0].food.0), (1, 51));
        (path(&events, 101), scented(&bench))
    };
    let (route, left) = walk(&[]);
    assert_eq!(route, [[4, 5], [4, 4], [4, 3], HOME]);
    assert_eq!(left, [[4, 3], [4, 4], [4, 5], [4, 6]].map(cell));
    assert_eq!(walk(&[[3, 6]]).0, [[3, 6], [3, 5], [3, 4], HOME]);
}

#[test]
fn scent_lasts_thirty_cycles_or_as_long_as_the_setting_says() {
    for (settings, cycles) in [(&[][..], 30), (&[("scent", "7")], 7), (&[("scent", "0")], 0)] {
        let mut bench = field(1, settings, [&[carrying([3, 4])], &[]]);
        bench.cycle();
        bench.edit(|saved| saved["hills"][0]["foragers"] = json!([]));
        let lasts = (0..50).take_while(|_| !(scented(&bench), bench.cycle()).0.is_empty());
        assert_eq!(lasts.count(), cycles);
    }
}

#[test]
fn a_forager_who_escapes_a_marcher_runs_home_and_raises_the_alarm() {
    let meet = |warrior| {
        let mut bench = field(1, &[("kill-odds", "0")], [&[carrying([12, 13])], &[warrior]]);
        (bench.cycles(11), bench)
    };
    // Whichever of the two moves first, they meet in the first cycle.
    let (events, bench) =
        meet(with(marching([12, 12], HOME), "fighter", json!({"test.rooted": null})));
    assert_eq!(changes(&events)[..2], ["carrying>fleeing", "fleeing>searching"]);
    let alarm = named(&events, "alarm")[0];
    assert_eq!(["cycle", "hill", "ant"].map(|field| number(alarm, field)), [10, 1, 101]);
    assert_eq!(named(&events, "food_delivered").len(), 1);
    assert!(bench.game.hills[0].trails.alarm > 0);

    let (events, _) = meet(with(guard([12, 12]), "fighter", json!({"test.rooted": null})));
    assert_eq!((named(&events, "ambush").len(), changes(&events).len()), (1, 0));
}

/// A warrior that never moves.
#[derive(Serialize, Deserialize)]
struct Rooted;

#[typetag::serde(name = "test.rooted")]
impl Fighter for Rooted {
    fn name(&self) -> &'static str {
        "rooted"
    }

    fn inner(&self) -> Option<&Inner> {
        None
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        None
    }

    fn pace(&self) -> Pace {
        Pace::new(0)
    }
}

#[test]
fn a_guard_visits_exactly_the_cells_within_two_steps_of_home() {
    let mut cells = path(&field(1, &[], [&[guard(HOME)], &[]]).cycles(300), 101);
    cells.sort_unstable();
    cells.dedup();
    assert!(cells.len() == 13 && cells.iter().all(|&at| steps(cell(at), cell(HOME)) <= 2));
}

#[test]
fn a_guard_marches_on_the_queens_order_and_comes_home_when_the_hill_has_fallen() {
    let mut bench = field(1, &[("raid-odds", "100")], [&[guard(HOME)], &[]]);
    assert_eq!(changes(&bench.cycles(5)), [""; 0]);
    bench.order(json!({"keeps": 1000, "marches": true}));
    let events = bench.cycles(45);
    assert_eq!(changes(&events), ["guarding>marching", "marching>returning", "returning>guarding"]);
    assert_eq!(named(&events, "hill_destroyed").len(), 1);
}

#[test]
fn the_xray_shows_what_a_state_returned() {
    let mut bench = field(1, &[], [&[carrying([3, 4])], &[]]);
    bench.with(Game::step);
    let calls = bench.events.texts("pattern::state").join("\n");
    assert!(calls.contains("Forager -> Carrying.next(around: at (3,3))"), "{calls}");
    assert!(calls.contains("returns Searching"), "{calls}");
}

#[test]
fn a_marcher_goes_around_a_third_hill() {
    let mut bench =
        farm(1, &[("rules", "trails"), ("size", "15x15"), ("hills", "3"), ("food", "0")]);
    let route = |bench: &mut Bench, third| {
        bench.edit(|saved| {
            saved["meadow"]["food"] = json!([]);
            place(saved, 0, HOME, &[marching([8, 8], RIVAL)]);
            place(saved, 1, RIVAL, &[]);
            place(saved, 2, third, &[]);
        });
        path(&bench.cycle(), 101)
    };
    assert_eq!([route(&mut bench, [8, 9]), route(&mut bench, [9, 8])], [[[9, 8]], [[8, 9]]]);
}

#[test]
fn marching_makes_no_warrior_faster() {
    let rooted = with(marching([8, 8], RIVAL), "fighter", json!({"test.rooted": null}));
    assert!(path(&field(1, &[], [&[rooted], &[]]).cycle(), 101).is_empty());
}
