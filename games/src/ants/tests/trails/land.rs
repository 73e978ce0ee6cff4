//! Tests of the meadow's defaults, the sites of hills, and patches of food.

use super::*;
use crate::ants::meadow::paths::steps;

fn trails(seed: u64, settings: &[(&'static str, &str)]) -> Bench {
    farm(seed, &[&[("rules", "trails")], settings].concat())
}

#[test]
fn by_default_four_hills_with_25_food_are_20_steps_apart_on_40x60() {
    for seed in 0..50 {
        let Farm { hills, meadow, settings, .. } = trails(seed, &[]).game;
        assert_eq!(
            (meadow.size.to_string(), settings.max_ants, settings.food),
            ("40x60".into(), 200, 2)
        );
        assert_eq!(hills.iter().map(|hill| hill.food.0).collect::<Vec<_>>(), [25; 4]);
        for (index, hill) in hills.iter().enumerate() {
            assert!(hills[..index].iter().all(|other| steps(hill.site, other.site) >= 20));
        }
    }
}

#[test]
fn hills_are_slightly_closer_if_no_site_is_20_steps_away() {
    let Farm { hills, .. } = trails(1, &[("size", "400x400"), ("hills", "400")]).game;
    let gaps = hills
        .iter()
        .enumerate()
        .flat_map(|(index, hill)| hills[..index].iter().map(|other| steps(hill.site, other.site)));
    assert!((17..20).contains(&gaps.min().unwrap()));
}

#[test]
fn the_smallest_and_the_most_crowded_meadows_can_be_played() {
    for (size, hills) in [("4x4", "2"), ("4x90", "40"), ("30x30", "100")] {
        let mut bench = trails(1, &[("size", size), ("hills", hills), ("food", "16")]);
        assert_eq!(bench.game.standing.len().to_string(), hills);
        bench.cycles(30);
        bench.reload(|_| ()).unwrap();
    }
}

#[test]
fn more_than_four_hills_get_two_patches_each() {
    let grown =
        named(&trails(2, &[("hills", "7"), ("size", "99x99")]).events.take(), "food_grown").len();
    assert_eq!(grown.div_ceil(130), 14);
}

#[test]
fn a_meadow_starts_with_eight_patches_and_gains_one_every_65_cycles() {
    let mut bench = trails(2, &[("hills", "2")]);
    assert_eq!(named(&bench.events.take(), "food_grown").len(), 8 * 130);
    let events = bench.cycles(130);
    let grown = named(&events, "food_grown");
    let cycles: Vec<_> = grown.iter().map(|event| number(event, "cycle")).collect();
    assert_eq!(cycles, [[65; 130], [130; 130]].concat());
    let cells: Vec<Position> =
        grown[..130].iter().map(|event| event.field("at").unwrap()).collect();
    let heaps: Vec<_> = cells.chunk_by(|a, b| a == b).collect();
    assert!(
        heaps.len() == 13
            && heaps.iter().all(|heap| heap.len() == 10 && steps(heap[0], cells[0]) <= 2)
    );
}

#[test]
fn named_queens_get_a_hill_each_and_swapping_them_keeps_the_meadow() {
    for rules in ["classic", "trails"] {
        let [ant, other] = ["warlike,Balanced,warlike", " balanced + warlike+warlike"]
            .map(|queens| farm(3, &[("rules", rules), ("queens", queens)]).game);
        let names: Vec<_> = ant.hills.iter().map(|hill| hill.temperament.name()).collect();
        assert_eq!(names, ["warlike", "balanced", "warlike"]);
        assert!(
            ant.hills.iter().map(|hill| hill.site).eq(other.hills.iter().map(|hill| hill.site))
        );
        assert!(ant.meadow.food().eq(other.meadow.food()));
    }
}

#[test]
fn invalid_settings_are_rejected_with_the_cause() {
    for (settings, cause) in [
        (&[("rules", "trials")][..], "--rules: unknown rule set 'trials'; did you mean 'trails'?"),
        (&[("scent", "9")], "--scent: needs --rules trails"),
        (&[("rules", "trails"), ("scent", "256")], "from 0 to 255"),
        (&[("queens", "warlike")], "--queens: 1 queen given, but a game on this meadow needs 2 to"),
        (&[("queens", "warlike,warlock")], "unknown temperament 'warlock'"),
        (&[("queens", "warlike,warlike"), ("hills", "3")], "--hills: must be 2"),
    ] {
        let refusal = Workbench::start(&[&Ants], start, 1, settings).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
