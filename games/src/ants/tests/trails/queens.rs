//! Tests of the reports that queens receive, and of the built-in strategies.

use tiltyard_patterns::{Creator, Extension};

use super::*;
use crate::ants::meadow::paths::steps;
use crate::ants::queen::Census;
use crate::ants::units::HillId;
use crate::ants::{Rival, TemperamentKind};

/// Returns the orders of the queen called `name`, given its foragers, its guards and the rival's
/// warriors.
fn orders(
    name: &str,
    cycle: u64,
    [foragers, guards, rivals]: [usize; 3],
    is_alarmed: bool,
) -> String {
    let mut bench = farm(1, &[("queens", "industrious,industrious")]);
    let census = |hill, warriors| Census {
        hill: HillId::at(hill),
        site: cell(HOME),
        foragers,
        warriors,
        guards: warriors,
    };
    let all = &[census(0, guards), census(1, rivals)];
    bench.with(|farm, cx| {
        let (castes, [own, nearest]) = (&farm.hills[0].castes, all);
        let report = Report {
            cycle,
            food: 9,
            is_alarmed,
            castes,
            own,
            nearest,
            all,
            parties: &[],
            clusters: &|| &[],
        };
        let kind = cx.catalogue::<TemperamentKind>().iter().find(|kind| kind.name() == name);
        kind.map_or(Orders::usual(&report), |kind| kind.create(()).orders(&report)).to_string()
    })
}

#[test]
fn each_strategy_returns_its_own_orders_for_the_same_reports() {
    for (name, cycle, numbers, expected) in [
        ("warlike", 9, [7, 1, 1], "breed 1:0"),
        ("warlike", 9, [8, 9, 99], "breed 1:2"),
        ("warlike", 9, [8, 10, 99], "breed 1:2 and attack hill 2"),
        ("industrious", 199, [99, 99, 0], "breed 1:0"),
        ("industrious", 200, [99, 39, 20], "breed 1:2"),
        ("industrious", 200, [99, 40, 20], "breed 1:2 and attack hill 2"),
        ("industrious", 600, [99, 20, 20], "breed 1:2 and attack hill 2"),
        ("balanced", 599, [9, 99, 0], "breed 6:5"),
        ("balanced", 600, [9, 19, 20], "breed 1:1"),
        ("balanced", 600, [9, 20, 20], "breed 6:5 and attack hill 2"),
        ("only shares", 9, [7, 9, 0], "breed 4:0"),
        ("only shares", 599, [8, 29, 20], "breed 4:2"),
        ("only shares", 599, [8, 30, 20], "breed 4:2 and attack hill 2"),
        ("only shares", 600, [8, 20, 20], "breed 4:2 and attack hill 2"),
    ] {
        assert_eq!(orders(name, cycle, numbers, false), expected, "{name} at {cycle}, {numbers:?}");
    }
    assert_eq!(orders("balanced", 9, [9, 9, 0], true), "breed 0:1 and keep 0");
}

/// A queen that records its reports, and always marches on the first rival that it saw.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Diarist {
    seen: String,
    nearest: usize,
    is_alarmed: bool,
    #[serde(skip)]
    first_rival: Option<Rival>,
}

#[typetag::serde(name = "test.diarist")]
impl Temperament for Diarist {
    fn name(&self) -> &'static str {
        "diarist"
    }

    fn orders(&mut self, report: &Report<'_>) -> Orders {
        let rivals = report.rivals().take(3);
        let rivals = rivals.map(|rival| {
            (rival.number(), rival.distance(), rival.foragers(), rival.warriors(), rival.guards())
        });
        let own =
            (report.cycle(), report.food(), report.foragers(), report.warriors(), report.guards());
        self.seen = format!("{own:?} {:?} {}", rivals.collect::<Vec<_>>(), report.castes().len());
        self.nearest = report.nearest().number();
        self.is_alarmed = report.is_alarmed();
        Orders::breed(0, 1).march_if(true, *self.first_rival.get_or_insert(report.nearest()))
    }
}

#[test]
fn a_report_describes_the_hill_and_its_rivals_and_the_queens_state_is_saved() {
    let ours = [searching(HOME, "up"), guard(HOME), guard(HOME), marching([5, 5], RIVAL)];
    let mut bench = field(1, &[], [&ours, &[guard(RIVAL), marching([3, 13], HOME)]]);
    bench.edit(|saved| saved["hills"][0]["temperament"] = json!({"test.diarist": {}}));
    bench.cycle();
    let seen = &bench.saved()["hills"][0]["temperament"]["test.diarist"]["seen"];
    assert_eq!(seen, "(1, 50, 1, 3, 2) [(2, 20, 0, 2, 1)] 3");
}

#[test]
fn reports_show_an_alarm_until_it_ends() {
    let mut bench = field(1, &[], [&[guard(HOME)], &[guard(RIVAL)]]);
    bench.edit(|saved| saved["hills"][0]["temperament"] = json!({"test.diarist": {}}));
    bench.game.hills[0].trails.alarm = 2;
    let seen = [(); 3].map(|()| {
        bench.cycle();
        bench.saved()["hills"][0]["temperament"]["test.diarist"]["is_alarmed"].take()
    });
    assert_eq!(seen, [true, true, false]);
}

#[test]
fn the_nearest_rival_is_found_among_few_hills_or_many_and_a_fallen_one_is_not_marched_on() {
    for hills in ["30", "100"] {
        let settings =
            [("rules", "trails"), ("size", "60x60"), ("hills", hills), ("raid-odds", "100")];
        let mut bench = farm(1, &settings);
        bench.edit(|saved| {
            for hill in saved["hills"].as_array_mut().unwrap() {
                hill["temperament"] = json!({"test.diarist": {}});
            }
        });
        for _ in 0..25 {
            let sites: Vec<_> =
                bench.game.standing_hills().map(|hill| (hill.id.index(), hill.site)).collect();
            let (events, saved) = (bench.cycle(), bench.saved());
            for &(own, site) in &sites {
                let others = sites.iter().filter(|(other, _)| *other != own);
                let nearest = others.min_by_key(|(_, at)| (steps(site, *at), *at));
                let seen = &saved["hills"][own]["temperament"]["test.diarist"]["nearest"];
                assert_eq!(*seen, nearest.unwrap().0 + 1);
            }
            let stood = |event: &&Record| {
                sites.iter().any(|site| site.0 as u64 + 1 == number(event, "target"))
            };
            assert!(named(&events, "marched").iter().all(stood));
        }
        assert!(bench.game.standing.len() < bench.game.hills.len() - 5);
    }
}

#[test]
fn a_temperament_has_a_description_for_lists_and_for_the_xray() {
    let kind = TemperamentKind::new("notes it all", || Box::new(Diarist::default()));
    assert_eq!(
        [kind.about(), &TemperamentKind::describe(&kind.create(()))],
        ["notes it all", "Diarist, a temperament"]
    );
}

#[test]
fn a_queen_sets_no_shares_by_default() {
    assert_eq!(Diarist::default().share("forager"), None);
}
