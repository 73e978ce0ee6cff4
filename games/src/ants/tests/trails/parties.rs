//! Tests of the orders that send ants to a place, and of the patches and parties in a report.

use tiltyard_patterns::Sign;

use super::*;
use crate::ants::rules::trails::parties;
use crate::ants::{Party, steps, view};

const POST: [u8; 2] = [3, 12];

fn idle() -> Orders {
    Orders::breed(0, 0).keep(1000)
}

impl Bench {
    /// Gives `orders` in the next cycle, and runs this many cycles in all.
    fn obey(&mut self, orders: Orders, cycles: usize) -> Vec<Record> {
        self.order(json!({"keeps": 1000, "once": orders}));
        self.cycles(cycles)
    }

    fn parties(&self) -> Vec<Party> {
        parties::of_hill(&self.game.hills[0]).collect()
    }

    fn goals(&self) -> Vec<(Position, usize)> {
        self.parties().iter().map(|party| (party.goal(), party.warriors())).collect()
    }

    fn places_marked(&self, wanted: Sign) -> Vec<Position> {
        let map = view::sign_map(&self.game, self.game.meadow.size);
        map.static_signs().filter(|(_, (sign, _))| *sign == wanted).map(|(at, _)| at).collect()
    }
}

fn with_guards(count: usize) -> Bench {
    field(1, &[], [&vec![guard(HOME); count], &[guard(RIVAL)]])
}

#[test]
fn a_party_advances_to_its_post_and_stays_there() {
    let mut bench = with_guards(3);
    let events = bench.obey(idle().send(2, cell(POST)), 40);
    let [sent] = named(&events, "sent")[..] else { panic!("{events:?}") };
    assert_eq!(sent.text(), "Cycle 1: hill 1 sends 2 warriors to (3,12)");
    let expected = ["guarding>advancing", "advancing>holding"].map(|change| [change; 2]).concat();
    assert_eq!(changes(&events), expected);

    let party = &bench.game.hills[0].warriors[..2];
    assert!(party.iter().all(|warrior| steps(warrior.at, cell(POST)) <= 2));
    assert_eq!(bench.game.hills[0].guards(), 1);
    assert_eq!(bench.places_marked(Sign::Post), [cell(POST)]);
}

#[test]
fn several_parties_leave_in_one_cycle_while_there_are_guards() {
    let mut bench = with_guards(5);
    let orders = idle().send(1, cell(POST)).send(3, cell([12, 3])).send(9, cell([8, 8]));
    bench.obey(orders.send(1, cell([1, 15])), 1);
    assert_eq!(bench.goals(), [(cell(POST), 1), (cell([8, 8]), 1), (cell([12, 3]), 3)]);
}

#[test]
fn two_parties_can_swap_their_posts() {
    let mut bench = with_guards(3);
    bench.obey(idle().send(1, cell(POST)).send(2, cell([12, 3])), 5);
    let [small, large] = bench.parties()[..] else { panic!() };
    bench.obey(idle().redirect(small, large.goal()).redirect(large, small.goal()), 1);
    assert_eq!(bench.goals(), [(cell(POST), 2), (cell([12, 3]), 1)]);
}

#[test]
fn a_party_that_is_sent_to_a_hill_attacks_it_until_it_is_recalled() {
    let mut bench = with_guards(2);
    let events = bench.obey(idle().send(2, cell(RIVAL)), 8);
    assert_eq!(number(named(&events, "marched")[0], "warriors"), 2);

    let events = bench.obey(idle().recall(bench.parties()[0]), 20);
    assert_eq!(
        named(&events, "recalled")[0].text(),
        "Cycle 9: hill 1 recalls the 2 warriors that it sent to (13,13)"
    );
    assert_eq!(named(&events, "repelled").len(), 0);
    assert_eq!(bench.game.hills[0].guards(), 2);
}

#[test]
fn a_party_walks_around_a_hill_that_is_in_its_way() {
    let advancing = with(warrior([13, 10], &[]), "state", json!({"advancing": {"post": [13, 15]}}));
    let mut bench = field(1, &[("raid-odds", "100")], [&[advancing], &[]]);
    let events = bench.cycles(40);
    assert_eq!(changes(&events), ["advancing>holding"]);
    assert_eq!(named(&events, "raid").len(), 0);
}

#[test]
fn an_order_that_names_an_impossible_place_is_ignored() {
    let mut bench = field(1, &[], [&[guard(HOME), searching(HOME, "up")], &[guard(RIVAL)]]);
    for place in [cell(HOME), cell([16, 1]), Position::new(u16::MAX, u16::MAX)] {
        let events = bench.obey(idle().send(1, place).gather_at(place), 1);
        assert_eq!(changes(&events), [""; 0]);
    }
}

#[test]
fn foragers_travel_straight_to_the_place_where_the_queen_gathers() {
    let mut bench = field(1, &[], [&[searching(HOME, "up")], &[guard(RIVAL)]]);
    bench.edit(|saved| saved["meadow"]["food"] = json!([[POST, "5"]]));
    let mut events = bench.obey(idle().gather_at(cell(POST)), 1);
    assert_eq!(named(&events, "gathering")[0].text(), "Cycle 1: hill 1 gathers at (3,12)");
    assert_eq!(bench.places_marked(Sign::Target), [cell(POST)]);

    events.extend(bench.cycles(8));
    let expected = ["searching>travelling", "travelling>following", "following>carrying"];
    assert_eq!(changes(&events), expected);
    assert_eq!(bench.places_marked(Sign::Target), []);
}

#[test]
fn cells_with_food_that_are_near_each_other_form_one_patch() {
    let mut bench = field(1, &[], [&[], &[]]);
    bench.edit(|saved| {
        saved["meadow"]["food"] =
            json!([[[2, 10], "1"], [[3, 9], "2"], [[4, 11], "4"], [[10, 2], "9"]]);
        saved["meadow"]["scents"] = json!([[[3, 9], 1, 5], [[4, 11], 2, 20]]);
    });
    let clusters = bench.game.meadow.clusters().into_iter();
    let found = clusters.map(|it| (it.centre, it.food, it.scent.map(|hill| hill.index() + 1)));
    assert_eq!(found.collect::<Vec<_>>(), [(cell([3, 10]), 7, Some(2)), (cell([10, 2]), 9, None)]);
}
