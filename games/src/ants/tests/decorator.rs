//! Tests of perks as decorators, and of duels.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::{Bus, Dice, Percent, Seed};

use super::*;
use crate::ants::combat::duel::{Odds, fight};
use crate::ants::combat::layers;
use crate::ants::{Bout, Fighter, Inner, Points};

fn fighter_with(perks: &[&str]) -> Box<dyn Fighter> {
    serde_json::from_value(warrior([1, 1], perks)["fighter"].take()).unwrap()
}

fn strike(perks: &[&str], roll: u32) -> u32 {
    let fighter = fighter_with(perks);
    fighter.strike(Points::new(roll), &mut Bout::new(fighter.health())).get()
}

/// Returns the damage from each of these blows, taken at full health in the same duel.
fn wounds<const N: usize>(perks: &[&str], blows: [u32; N]) -> [u32; N] {
    let fighter = fighter_with(perks);
    let mut bout = Bout::new(fighter.health());
    blows.map(|blow| fighter.suffer(Points::new(blow), &mut bout).get())
}

fn wins_in_1000(first: &dyn Fighter, second: &dyn Fighter) -> usize {
    let (mut dice, mut bus) = (Dice::new(Seed::new(1)), Bus::new());
    (0..1000)
        .filter(|_| fight([first, second], Default::default(), &mut dice, &mut bus).first_wins)
        .count()
}

#[test]
fn the_order_of_wrapping_matters() {
    assert_eq!((strike(&["fury", "blade"], 4), strike(&["blade", "fury"], 4)), (9, 8));
}

#[test]
fn each_perk_changes_one_thing_and_forwards_the_rest() {
    let stats = |perks: &[&str]| {
        let (fighter, odds) = (fighter_with(perks), Percent::new(20));
        let odds = [fighter.kill_odds(odds).get(), fighter.raid_odds(odds).get()];
        [
            strike(perks, 5),
            wounds(perks, [13])[0],
            fighter.health().get(),
            fighter.pace().get().into(),
            odds[0],
            odds[1],
        ]
    };
    assert_eq!(stats(&[]), [5, 13, 12, 1, 20, 20]);
    assert_eq!(stats(&["blade"]), [7, 13, 12, 1, 20, 20]);
    assert_eq!(stats(&["fury"]), [7, 13, 12, 1, 20, 20]);
    assert_eq!(stats(&["armour"]), [5, 11, 12, 1, 20, 20]);
    assert_eq!(stats(&["charm"]), [5, 11, 12, 1, 20, 20]);
    assert_eq!(
        stats(&["ram", "sting", "boots", "girth", "armour", "blade"]),
        [7, 11, 16, 2, 35, 30]
    );
    assert_eq!(
        stats(&["blade", "armour", "girth", "boots", "sting", "ram"]),
        [7, 11, 16, 2, 35, 30]
    );
}

#[test]
fn armour_never_stops_the_last_point() {
    assert_eq!(wounds(&["armour", "armour"], [0, 1, 5, 6]), [0, 1, 1, 2]);
}

#[test]
fn each_charm_stops_one_deadly_blow_in_a_duel() {
    assert_eq!(wounds(&["charm"], [11, 12, 12]), [11, 11, 12]);
    assert_eq!(wounds(&["charm", "blade", "charm"], [50, 50, 50]), [11, 11, 50]);
}

#[test]
fn plain_warriors_are_even_and_perks_improve_the_odds() {
    let plain = fighter_with(&[]);
    assert!((460..540).contains(&wins_in_1000(&*plain, &*plain)));
    for perk in ["blade", "fury", "armour", "charm", "girth"] {
        assert!(wins_in_1000(&*fighter_with(&[perk]), &*plain) > 600, "{perk}");
    }
}

#[derive(Serialize, Deserialize)]
struct Ghost(Inner);

#[typetag::serde(name = "test.ghost")]
impl Fighter for Ghost {
    fn name(&self) -> &'static str {
        "ghost"
    }

    fn inner(&self) -> Option<&Inner> {
        Some(&self.0)
    }

    fn into_inner(self: Box<Self>) -> Option<Inner> {
        Some(self.0)
    }

    fn suffer(&self, _: Points, _: &mut Bout) -> Points {
        Points::new(0)
    }
}

#[test]
fn a_duel_ends_even_if_nobody_can_be_wounded() {
    let ghost = |perks| Ghost(Inner::new(fighter_with(perks)));
    assert!((440..560).contains(&wins_in_1000(&ghost(&[]), &ghost(&[]))));
    assert_eq!(wins_in_1000(&ghost(&["girth"]), &ghost(&[])), 1000);
}

#[test]
fn the_twenty_fifth_perk_replaces_the_outermost() {
    for perk in ["armour", "blade", "boots", "charm", "fury", "girth", "ram", "sting"] {
        assert_eq!(
            layers::describe(&*layers::truncate(1, fighter_with(&[perk, "girth"]))),
            "girth"
        );
    }
    let mut veteran = vec!["sting"; 24];
    veteran[0] = "ram";
    let mut bench =
        farm_with_ants(2, &[], [&[warrior([1, 1], &veteran)], &[forager([1, 2]), forager([2, 1])]]);
    let perk = text_field(named(&bench.first_hill_moves(), "perk")[0], "perk");
    assert_eq!(
        layers::describe(bench.game.hills[0].warriors[0].fighter()),
        format!("{perk}, sting x23")
    );
    assert_ne!(perk, "ram");
}

#[test]
fn a_warrior_with_ten_thousand_wins_survives_a_save_and_keeps_fighting() {
    let settings = [("size", "200x200"), ("max-ants", "40000"), ("kill-odds", "100")];
    let prey = [[1, 2], [2, 1]].map(|exit| vec![forager(exit); 10_000]).concat();
    let mut bench =
        farm_with_ants(1, &settings, [&[warrior([1, 1], &[]), forager([99, 99])], &prey]).unseen();
    bench.first_hill_moves();
    let before = bench.saved();
    bench.reload(|_| ()).unwrap();
    assert_eq!(bench.saved(), before);

    let veteran = &bench.game.hills[0].warriors[0];
    assert_eq!((veteran.wins.get(), layers::perks(veteran.fighter()).count()), (10_000, 24));
    bench.cycle();
    assert!(bench.game.hills[0].warriors[0].wins.get() > 10_000);
}

#[test]
fn the_duel_command_reports_odds_and_does_not_change_the_farm() {
    let mut bench = farm(1, &[]);
    let before = bench.saved();
    bench.play("duel Fury, blade x2 VS plain").unwrap();
    assert_eq!(bench.saved(), before);
    let events = bench.events.take();
    let odds = named(&events, "odds")[0];
    assert_eq!(
        (text_field(odds, "first"), text_field(odds, "second")),
        ("fury,blade,blade".into(), "plain".into())
    );
    assert!((9900..=10_000).contains(&number(odds, "first_wins")));

    let xray = events.iter().filter(|event| event.name() == "pattern::decorator");
    let xray: Vec<_> = xray.map(|event| text_field(event, "text")).collect();
    assert_eq!(xray.iter().filter(|text| text.ends_with(" 0 health left")).count(), 1, "{xray:?}");
}

#[test]
fn odds_are_shown_with_their_margin_of_error() {
    let odds = Odds { first: "a".into(), second: "b".into(), duels: 100, first_wins: 20 };
    assert_eq!(odds.to_string(), "in 100 duels, a wins 20.0% and b 80.0% (±7.8)");
}

#[test]
fn an_invalid_duel_command_reports_the_cause() {
    let mut bench = farm(1, &[]).unseen();
    for (line, cause) in [
        ("duel armor vs plain", "did you mean 'armour'? (known: armour, blade,"),
        ("duel blade", "takes two stacks"),
        ("duel blade vs", "takes two stacks"),
        ("duel blade x24 ram vs plain", "at most 24 perks"),
        ("duel blade x0 vs plain", "from 1 to 24"),
    ] {
        assert!(bench.play(line).unwrap_err().contains(cause), "{line}");
    }
    assert!(bench.play("duel blade x24 vs plain").is_ok());
}
