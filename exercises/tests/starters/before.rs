//! Tests the `before` module of each starter. It is the code that the learner refactors.

use std::collections::BTreeMap;

#[test]
fn only_the_listed_games_start() {
    use crate::course::plugin1::answer::before::{menu, start};
    assert!(menu().into_iter().all(|game| start(game).is_some()));
    assert_eq!((menu().len(), start("life")), (2, None));
}

#[test]
fn only_the_castes_in_the_match_can_hatch() {
    let work = |caste| crate::course::factory1::answer::before::hatch(caste).map(|ant| ant.work());
    assert_eq!(work("warrior").unwrap(), "fights with 12 health");
    assert_eq!((work("forager").unwrap(), work("guard")), ("brings food".into(), None));
}

#[test]
fn a_hill_without_a_site_compiles_and_fails_later() {
    use crate::course::builder1::answer::before::{Hill, announce};
    let nowhere = Hill { name: Some("Fern".into()), ..Hill::default() };
    assert_eq!(announce(&nowhere), Err("the hill has no site"));
    let whole = Hill { site: Some((1, 2)), ..nowhere };
    assert_eq!(announce(&whole).unwrap(), "Fern is founded at (1,2) with 0 food");
}

#[test]
fn flags_always_apply_fury_after_the_blade() {
    let all = crate::course::decorator1::answer::before::Warrior {
        has_blade: true,
        has_fury: true,
        has_armour: true,
    };
    assert_eq!((all.strike(4), all.suffer(5), all.suffer(1)), (9, 3, 0));
}

#[test]
fn the_cost_of_a_line_is_the_sum_of_its_groups() {
    use crate::course::composite1::answer::before::Line;
    use crate::course::composite1::answer::before::Move::{Punch, Step};
    assert_eq!(Line(vec![(2, vec![Step, Punch]), (3, vec![Punch])]).cost(), 260);
}

#[test]
fn one_function_answers_every_word() {
    let answers = ["save", "quit", "U", "dance"]
        .map(|line| crate::course::chain1::answer::before::answer(line).unwrap_or_default());
    assert_eq!(answers, ["Saved.", "Goodbye.", "The knight turns U.", ""]);
}

#[test]
fn an_inverse_function_cannot_undo_a_walk_that_stopped_at_the_wall() {
    use crate::course::command1::answer::Knight;
    use crate::course::command1::answer::before::{punch, undo_punch, undo_walk, walk};
    let there_and_back = |steps| {
        let mut knight = Knight { at: 7, spent: 35 };
        walk(&mut knight, steps);
        punch(&mut knight);
        undo_punch(&mut knight);
        undo_walk(&mut knight, steps);
        (knight.at, knight.spent)
    };
    assert_eq!([2, 5].map(there_and_back), [(7, 35), (4, 20)]);
}

#[test]
fn a_timeline_restores_the_fields_that_it_copied() {
    use crate::course::memento1::answer::before::{Farm, Timeline};
    let (mut timeline, mut later) = (Timeline::default(), Farm { cycle: 9, food: 0 });
    timeline.keep(&Farm { cycle: 1, food: 4 });
    timeline.rewind(&mut later);
    assert_eq!((later.cycle, later.food), (1, 4));
}

#[test]
fn a_duel_writes_the_news_and_counts_the_wins() {
    let (mut news, mut wins) = (Vec::new(), BTreeMap::new());
    crate::course::observer1::answer::before::duel(("Ada", 1), ("Bors", 2), &mut news, &mut wins);
    assert_eq!((&*news[0], wins["Bors"]), ("Bors defeats Ada", 1));
}

#[test]
fn a_duel_has_a_branch_for_machines() {
    use crate::course::adapter1::answer::before::{Contender, duel};
    use crate::course::adapter1::answer::{Jammed, Machine};
    struct Ram;
    impl Machine for Ram {
        fn model(&self) -> &'static str {
            "Ram"
        }

        fn fire(&mut self, power: u8) -> Result<u32, Jammed> {
            Ok(u32::from(power) + 9)
        }
    }
    assert_eq!(duel(&mut Contender::Theirs(Box::new(Ram)), 4), "Ram strikes for 4");
}

#[test]
fn two_matches_implement_both_queens() {
    use crate::course::strategy1::answer::Census;
    use crate::course::strategy1::answer::before::{Queen, cycle};
    let after = |cycles, queen| {
        let mut hill = Census::default();
        (0..cycles).for_each(|_| cycle(&queen, &mut hill));
        (hill.foragers, hill.warriors, hill.wars)
    };
    assert_eq!([after(9, Queen::Warlike), after(50, Queen::Industrious)], [(2, 1, 2), (37, 3, 1)]);
}

#[test]
fn two_flags_represent_three_states() {
    use crate::course::state1::answer::Sight::{Enemy, Food, Home};
    let mut forager = crate::course::state1::answer::before::Forager::default();
    let states = [Food, Enemy, Food, Home].map(|sight| {
        forager.see(sight);
        forager.doing()
    });
    assert_eq!(states, ["carrying", "fleeing", "fleeing", "searching"]);
}
