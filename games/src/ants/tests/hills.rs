//! Tests of settings, founding, building, breeding and starvation.

use std::collections::BTreeSet;

use tiltyard_patterns::{Plugin, Registrar};

use super::*;
use crate::ants::combat::layers;
use crate::ants::{Hatchling, Room, RoomKind, Share};

fn rules(settings: &[(&'static str, &str)]) -> String {
    let farm = farm(1, settings).game;
    let rules = farm.settings;
    let odds = (rules.kill_odds.get(), rules.raid_odds.get());
    format!("{} {} {} {} {odds:?}", farm.meadow.size, farm.hills.len(), rules.max_ants, rules.food)
}

fn refusal(settings: &[(&'static str, &str)]) -> String {
    Workbench::start(&[&Ants], start, 1, settings).err().unwrap().to_string()
}

#[test]
fn defaults_follow_the_size() {
    assert_eq!(rules(&[]), "20x20 4 20 3 (50, 20)");
    assert_eq!(rules(&[("size", "4x4")]), "4x4 2 4 2 (50, 20)");
    assert_eq!(
        rules(&[("size", "30x64"), ("kill-odds", "0"), ("raid-odds", "100")]),
        "30x64 4 30 15 (0, 100)"
    );
}

#[test]
fn every_invalid_setting_is_listed_with_its_range() {
    let wrong =
        [("size", "5x5"), ("hills", "4"), ("max-ants", "3"), ("food", "26"), ("raid-odds", "101")];
    assert_eq!(
        refusal(&wrong),
        "--hills: '4' is not a whole number from 2 to 3\n--max-ants: '3' is not a whole number from 4 to 25\n\
         --food: '26' is not a whole number from 0 to 25\n--raid-odds: '101' is not a whole number from 0 to 100"
    );
    assert_eq!(refusal(&[("size", "4097x4"), ("hills", "1")]).lines().count(), 2);
    assert!(refusal(&[("size", "3x4")]).contains("from 4x4 to 4096x4096"));
    assert!(
        refusal(&[("size", "99x99"), ("hills", "1000"), ("max-ants", "5001")])
            .contains("5,000,000")
    );
    assert!(
        rules(&[("size", "99x99"), ("hills", "1000"), ("max-ants", "5000")]).contains("1000 5000")
    );
}

#[test]
fn the_maximum_number_of_hills_always_fits_without_touching() {
    for seed in 0..50 {
        let hills = farm(seed, &[("size", "7x8"), ("hills", "7")]).game.hills;
        for (index, a) in hills.iter().enumerate() {
            let apart = |b: &tiltyard_patterns::Position| {
                a.site.row().abs_diff(b.row()).max(a.site.column().abs_diff(b.column()))
            };
            assert!(hills[..index].iter().all(|b| apart(&b.site) > 1));
        }
    }
}

#[test]
fn a_hill_is_founded_with_one_food_and_a_room_and_an_ant_of_each_kind() {
    let events = farm(1, &[("hills", "30")]).events.take();
    let event_names: Vec<_> =
        events.iter().filter(|event| event.name().starts_with("ants::")).collect();
    assert!(event_names[0].text().ends_with("Seed: 1"));
    for founding in event_names[1..].chunks(4) {
        assert_eq!(
            (founding[0].name(), number(founding[0], "food"), number(founding[0], "cycle")),
            ("ants::founded", 1, 0)
        );
        assert_eq!(founding[0].field("rooms"), Some(json!(["forager", "warrior", "worker"])));
        assert!(
            founding[1..]
                .iter()
                .map(|born| text_field(born, "role"))
                .eq(["forager", "warrior", "worker"])
        );
    }
    let queens: BTreeSet<_> =
        named(&events, "founded").iter().map(|event| text_field(event, "temperament")).collect();
    assert!(queens.into_iter().eq(["balanced", "industrious", "warlike"]));
}

fn with_first_hill(ants: &[Value], edit: impl FnOnce(&mut Value)) -> Bench {
    let mut bench = farm_with_ants(1, &[], [ants, &[forager([9, 9])]]);
    bench.reload(|saved| edit(&mut saved["hills"][0])).unwrap();
    bench
}

fn give_rooms(hill: &mut Value, counts: [usize; 3]) {
    for (caste, count) in counts.into_iter().enumerate() {
        let rooms = &mut hill["castes"][caste]["rooms"];
        *rooms = vec![rooms[0].clone(); count].into();
    }
}

#[test]
fn a_room_costs_one_food_and_a_workers_life() {
    let mut bench = with_first_hill(&[forager([5, 5]), worker(), worker(), worker()], |hill| {
        hill["food"] = json!(2);
    });
    let events = bench.cycle();
    let (built, hill) = (named(&events, "room_built"), &bench.game.hills[0]);
    assert_eq!((built.len(), hill.food.0, hill.rooms(), hill.totals.built.get()), (1, 1, 4, 1));
    assert!(hill.workers.iter().all(|worker| worker.id.get() != number(built[0], "worker")));
    assert_eq!(named(&events, "born").len(), 2, "the two other workers staff two rooms");
    assert_eq!(hill.castes[2].ants(), hill.workers.len());
}

#[test]
fn no_room_is_built_without_food_by_the_last_worker_or_beyond_max_ants() {
    for (workers, food, rooms, built) in [(2, 1, 37, 1), (2, 0, 1, 0), (1, 1, 1, 0), (2, 1, 38, 0)]
    {
        let mut bench = with_first_hill(&vec![worker(); workers], |hill| {
            hill["food"] = json!(food);
            give_rooms(hill, [1, 1, rooms]);
        });
        assert_eq!(named(&bench.cycle(), "room_built").len(), built);
    }
}

#[test]
fn strategy_decides_which_room_is_built() {
    for (queen, rooms, expected) in [
        ("warlike", [1, 1, 1], "warrior"),
        ("warlike", [2, 4, 1], "worker"),
        ("industrious", [1, 1, 1], "forager"),
        ("industrious", [4, 2, 2], "worker"),
        ("balanced", [2, 1, 2], "warrior"),
    ] {
        let mut bench = with_first_hill(&[worker(), worker()], |hill| {
            (hill["food"], hill["temperament"]) =
                (json!(1), json!({format!("ants.{queen}"): null}));
            give_rooms(hill, rooms);
        });
        assert_eq!(text_field(named(&bench.cycle(), "room_built")[0], "caste"), expected);
    }
}

#[test]
fn strategy_sets_the_mix_that_a_hill_grows_to() {
    for (queen, expected) in
        [("balanced", [12, 12, 12]), ("warlike", [9, 18, 9]), ("industrious", [16, 8, 12])]
    {
        let mut bench = with_first_hill(&[worker()], |hill| {
            hill["temperament"] = json!({format!("ants.{queen}"): null});
            give_rooms(hill, [9, 9, 9]);
        });
        (bench.game.settings.max_ants, bench.game.settings.kill_odds) =
            (36, tiltyard_patterns::Percent::new(0));
        bench.game.settings.raid_odds = tiltyard_patterns::Percent::new(0);
        while bench.game.hills[0].ants() < 36 {
            bench.cycle();
            assert!(bench.game.cycle.get() < 30);
        }
        assert_eq!(
            bench.game.hills[0].castes.iter().map(crate::ants::Caste::ants).collect::<Vec<_>>(),
            expected
        );
    }
}

fn births(ants: &[Value], rooms: [usize; 3]) -> Vec<String> {
    let events = with_first_hill(ants, |hill| give_rooms(hill, rooms)).cycle();
    named(&events, "born").iter().map(|born| text_field(born, "caste")).collect()
}

#[test]
fn births_are_limited_by_workers_rooms_and_max_ants() {
    assert_eq!(births(&vec![worker(); 2], [3, 3, 3]).len(), 2);
    assert_eq!(births(&vec![worker(); 9], [1, 2, 1]), ["forager", "warrior", "warrior", "worker"]);
    assert_eq!(births(&vec![worker(); 37], [3, 3, 3]).len(), 3);
}

#[test]
fn a_caste_that_died_out_is_staffed_first_and_then_the_one_furthest_below_the_mix() {
    let (f, w) = (forager([5, 5]), warrior([5, 5], &[]));
    assert_eq!(births(&[worker()], [1, 1, 1]), ["forager"]);
    assert_eq!(births(&[worker(), f.clone()], [1, 1, 1]), ["warrior"]);
    assert_eq!(births(&[worker(), f.clone(), f, w.clone(), w], [1, 1, 1]), ["worker"]);
    let warlike = |hill: &mut Value| hill["temperament"] = json!({"ants.warlike": null});
    assert_eq!(
        text_field(named(&with_first_hill(&[worker()], warlike).cycle(), "born")[0], "caste"),
        "forager"
    );
}

#[test]
fn a_newborn_has_a_new_id_costs_no_food_and_walks_at_once() {
    let mut bench = with_first_hill(&[worker()], |hill| hill["food"] = json!(5));
    let events = bench.cycle();
    assert_eq!(number(named(&events, "born")[0], "ant"), 1001);
    assert!(named(&events, "moved").iter().any(|moved| number(moved, "ant") == 1001));
    assert_eq!((bench.game.hills[0].food.0, bench.game.hills[0].totals.born.get()), (5, 4));
}

#[test]
fn ids_are_not_reused_when_they_run_out() {
    let mut bench = with_first_hill(&[worker(), forager([5, 5])], |_| ());
    bench
        .reload(|saved| saved["last_ant"] = json!(tiltyard_patterns::Count::MAX.get() - 1))
        .unwrap();
    assert_eq!([(); 2].map(|()| named(&bench.cycle(), "born").len()), [1, 0]);
}

#[test]
fn a_hill_without_a_forager_starves_and_the_run_ends() {
    let mut bench = farm_with_ants(1, &[], [&[warrior([5, 5], &[])], &[forager([9, 9])]]);
    let events = bench.cycle();
    let [.., destroyed, ended] = &events[..] else { panic!() };
    assert_eq!((number(destroyed, "hill"), text_field(destroyed, "cause")), (1, "starved".into()));
    assert_eq!(
        (number(ended, "hill"), bench.game.is_over(), bench.game.hills[0].ants()),
        (2, true, 0)
    );

    let mut bench = farm_with_ants(1, &[], [&[], &[]]);
    assert_eq!(bench.cycle().pop().unwrap().field("hill"), Some(Value::Null));
    bench.with(|farm, cx| farm.summarise(cx));
    assert!(bench.events.texts("ants::summary")[0].starts_with("No winner: every hill has fallen"));
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Barracks;

#[typetag::serde(name = "test.barracks")]
impl Room for Barracks {
    fn caste(&self) -> &'static str {
        "guard"
    }

    /// Hatches a warrior with more layers than the maximum.
    fn hatch(&self) -> Hatchling {
        let fighter = warrior([1, 1], &["armour"; 30])["fighter"].clone();
        Hatchling::warrior(serde_json::from_value(fighter).unwrap())
    }

    fn share(&self) -> Share {
        Share::new(7)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Crib;

#[typetag::serde(name = "test.crib")]
impl Room for Crib {
    fn caste(&self) -> &'static str {
        "nurse"
    }

    fn hatch(&self) -> Hatchling {
        Hatchling::worker()
    }
}

struct MoreRooms;

impl Plugin for MoreRooms {
    fn name(&self) -> &'static str {
        "rooms"
    }

    fn register(&self, registrar: &mut Registrar) {
        registrar
            .add(RoomKind::new("", || Box::new(Barracks)))
            .add(RoomKind::new("", || Box::new(Crib)));
    }
}

#[test]
fn perks_rooms_and_temperaments_claim_their_save_tags() {
    struct ClashingPlugin;
    impl Plugin for ClashingPlugin {
        fn name(&self) -> &'static str {
            "squatter"
        }
        fn register(&self, registrar: &mut Registrar) {
            for tag in ["ants.ram", "ants.larder", "ants.warlike", "ants.plain", "ants.rung"] {
                registrar.reserve(tiltyard_patterns::Claim::save_tag(&json!({tag: null})));
            }
        }
    }
    let clashes = Workbench::start(&[&Ants, &ClashingPlugin], start, 1, &[]).err().unwrap();
    assert_eq!(clashes.to_string().matches("plugins 'ants' and 'squatter' both").count(), 5);
}

#[test]
fn each_hill_has_a_colour_of_its_own_and_a_balanced_queen_knows_every_caste() {
    let bench = farm_with_ants(1, &[], [&[], &[]]);
    assert!(
        bench
            .game
            .hills
            .iter()
            .map(|hill| hill.id.tint())
            .eq([0, 1].map(tiltyard_patterns::Tint::Side))
    );
    assert!(bench.game.hills[0].castes.iter().all(|caste| caste.share().get() == 3));
}

#[test]
fn a_plugins_factory_adds_a_caste_with_its_own_share_and_raises_max_ants() {
    let bench = Workbench::start(&[&Ants, &MoreRooms], start, 1, &[("size", "4x4")]).unwrap();
    let hill = &bench.game.hills[0];
    assert_eq!((bench.game.settings.max_ants, hill.warriors.len(), hill.workers.len()), (5, 2, 2));
    let shares = [1, 2].map(|index| (hill.castes[index].name(), hill.castes[index].share().get()));
    assert_eq!(shares, [("guard", 7), ("nurse", 1)]);
    assert_eq!(layers::describe(hill.warriors[0].fighter()), "armour x24");
}
