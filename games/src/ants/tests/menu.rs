//! Tests of the farm's menu and pictures.

use tiltyard_patterns::engine::Outcome;
use tiltyard_patterns::{Cycles, Next, Size};

use super::*;

#[test]
fn cycles_are_given_directly_or_asked_for() {
    let mut bench = farm(1, &[]);
    assert_eq!(
        ["2 50", "RUN 50"].map(|line| bench.play(line)),
        [50, 50].map(|n| Ok(Next::Run(Cycles::UpTo(n))))
    );
    assert!(bench.game.prompt().starts_with("1) Display state   2) Run n cycles"));
    assert!(bench.help().entries.iter().any(|(form, _)| form == "run all"));
    assert_eq!(bench.play("run all"), Ok(Next::Run(Cycles::All)));
    for line in ["2", "3", "4", "run", "inspect", "duel"] {
        assert!(matches!(bench.play(line), Ok(Next::Ask(_))));
    }
    assert_eq!(bench.play("rnu 5").unwrap_err(), "'rnu 5' is not a command; did you mean 'run'?");
}

fn populated_farm() -> Bench {
    let veteran = with(warrior([2, 3], &["blade", "boots", "blade"]), "wins", json!(3));
    let mut bench = farm_with_ants(
        1,
        &[],
        [&[forager([1, 2]), veteran, warrior([1, 1], &[]), worker()], &[laden([9, 7])]],
    );
    bench.reload(|saved| saved["meadow"]["food"] = json!([[[5, 5], "2"]])).unwrap();
    bench
}

#[test]
fn the_state_is_a_map_with_a_legend_and_each_hills_figures() {
    let mut bench = populated_farm();
    bench.play("1").unwrap();
    let expected = "\
The meadow at cycle 0 (* is food)
@1f1 . . . . . . .
 . .w1 . . . . . .
 . . . . . . . . .
 . . . . . . . . .
 . . . . * . . . .
 . . . . . . . . .
 . . . . . . . . .
 . . . . . . . . .
 . . . . . .F2 .@2
@1 hill 1  w1 warrior  f1 forager  F1 laden
hill       queen     ants  food  rooms  forager  warrior  worker
1 Bramble  balanced     4     0      3        1        2       1
2 Clover   balanced     1     0      3        1        0       0
hill  best  wins  perks
   1  #102     3  blade x2, boots";
    assert_eq!(bench.events.texts("shell::picture"), [expected]);
    assert_eq!(bench.game.status(), "cycle 0, 2 hills left");
}

#[test]
fn a_meadow_is_scaled_down_only_if_no_form_of_it_fits_and_still_shows_food() {
    let drawn = |side| populated_farm().game.scene(Size::new(side, side)).to_string();
    let (fine, scaled) = (drawn(5), drawn(3));
    assert!(fine.starts_with("The meadow at cycle 0\n1·x\n\n    *\n"), "{fine}");
    assert!(scaled.contains("(2x2 cells per mark)\n1x\n  *\n   o2\n1 hill  * food"), "{scaled}");
    let many = farm(1, &[("hills", "40")]).picture();
    assert!(
        many.contains("\n9 Rush  ")
            && many.contains("\n10 Sorrel (A)")
            && many.contains("\n36 Yarrow-3 (1)")
    );
}

#[test]
fn inspect_shows_an_ant_and_its_layers() {
    let mut bench = populated_farm();
    let mut inspect = |id: &str| {
        bench.play(&format!("inspect {id}")).map(|_| bench.events.texts("shell::picture").concat())
    };
    assert_eq!(
        inspect("#102").unwrap(),
        "Ant 102: warrior of hill 1 Bramble, at (2,3), 3 wins\nHealth 12, pace 2\n\
         Layers, outermost first: blade > boots > blade > plain"
    );
    assert_eq!(inspect("104").unwrap(), "Ant 104: worker of hill 1 Bramble, inside");
    assert_eq!(
        inspect("201").unwrap(),
        "Ant 201: forager of hill 2 Clover, at (9,7), carrying food"
    );
    assert_eq!(
        inspect("HILL 2").unwrap(),
        "Hill 2 Clover, at (9,9): balanced\n1 forager, 0 warriors, 0 workers\n0 food, 3 rooms"
    );
    assert_eq!(inspect("hill 3").unwrap_err(), "'3' is not a whole number from 1 to 2");
    assert_eq!(inspect("1000").unwrap_err(), "ant 1000 is dead");
    assert_eq!(inspect("1001").unwrap_err(), "there is no ant 1001; the youngest is 1000");
}

/// A seed must always produce the same game, because saves and experiments rely on it.
#[test]
fn a_seed_always_produces_the_same_summary_and_outcome() {
    let mut bench = farm(7, &[]);
    bench.with(|farm, cx| farm.summarise(cx));
    assert!(
        bench.events.texts("ants::summary")[0]
            .starts_with("No winner yet: 4 hills stand\nSeed: 7\n")
    );
    let mut seen = std::collections::BTreeMap::new();
    while !bench.game.is_over() {
        seen.extend(bench.cycle().into_iter().map(|event| (event.name(), event.text().to_owned())));
        assert!(bench.game.cycle.get() < 2000);
    }
    bench.with(|farm, cx| farm.summarise(cx));
    let Outcome { winner, tallies, .. } = bench.game.outcome();
    let tallies: Vec<_> =
        tallies.iter().take(5).map(|t| format!("{} {}/{}", t.name, t.won, t.tried)).collect();
    let report = [
        seen.into_values().collect(),
        bench.events.texts("ants::summary"),
        vec![format!("{winner:?} {tallies:?}\n")],
    ];
    assert_eq!(report.concat().join("\n"), include_str!("seed-7.txt"));
}
