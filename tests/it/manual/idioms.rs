//! Rust versions of classic patterns that the games do not use. The lessons show this code.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::Deserializer;
use serde::de::{self, Unexpected};

// ANCHOR: abstract_factory
trait Arsenal {
    type Weapon: Shoots<Self::Missile>;
    type Missile;

    fn weapon(&self) -> Self::Weapon;
    fn missile(&self) -> Self::Missile;
}

trait Shoots<Missile> {
    fn shoot(&self, missile: Missile) -> u32;
}

/// Works with any family of products. The types ensure that the missiles fit the weapon.
fn volley(arsenal: &impl Arsenal) -> u32 {
    let weapon = arsenal.weapon();
    (0..3).map(|_| weapon.shoot(arsenal.missile())).sum()
}
// ANCHOR_END: abstract_factory

#[test]
fn an_abstract_factory_creates_matching_products() {
    struct Bowyer;
    struct Bow;
    struct Arrow(u32);
    impl Shoots<Arrow> for Bow {
        fn shoot(&self, Arrow(weight): Arrow) -> u32 {
            2 * weight
        }
    }
    impl Arsenal for Bowyer {
        type Weapon = Bow;
        type Missile = Arrow;

        fn weapon(&self) -> Bow {
            Bow
        }

        fn missile(&self) -> Arrow {
            Arrow(4)
        }
    }
    assert_eq!(volley(&Bowyer), 24);
}

// ANCHOR: prototype
trait Monster {
    fn copy(&self) -> Box<dyn Monster>;
    fn wound(&mut self) -> u32;
}

#[derive(Clone)]
struct Troll {
    health: u32,
}

impl Monster for Troll {
    fn copy(&self) -> Box<dyn Monster> {
        Box::new(self.clone())
    }

    fn wound(&mut self) -> u32 {
        self.health = self.health.saturating_sub(1);
        self.health
    }
}

fn horde(prototype: &dyn Monster, count: usize) -> Vec<Box<dyn Monster>> {
    (0..count).map(|_| prototype.copy()).collect()
}
// ANCHOR_END: prototype

#[test]
fn copies_of_a_prototype_are_independent() {
    let mut trolls = horde(&Troll { health: 9 }, 2);
    assert_eq!([0, 0, 1].map(|index| trolls[index].wound()), [8, 7, 8]);
}

// ANCHOR: singleton
fn prices() -> &'static BTreeMap<char, u32> {
    static PRICES: LazyLock<BTreeMap<char, u32>> =
        LazyLock::new(|| BTreeMap::from([('F', 50), ('A', 70)]));
    &PRICES
}
// ANCHOR_END: singleton

#[test]
fn every_thread_gets_the_same_singleton() {
    assert!(std::ptr::eq(std::thread::spawn(prices).join().unwrap(), prices()));
}

// ANCHOR: visitor
struct CyclesVisitor;

impl de::Visitor<'_> for CyclesVisitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or \"all\"")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u64, E> {
        Ok(number)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<u64, E> {
        match word {
            "all" => Ok(u64::MAX),
            _ => Err(E::invalid_value(Unexpected::Str(word), &self)),
        }
    }
}

fn cycles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    deserializer.deserialize_any(CyclesVisitor)
}
// ANCHOR_END: visitor

#[test]
fn a_visitor_has_a_method_for_each_kind_of_value() {
    let read = |json| cycles(&mut serde_json::Deserializer::from_str(json)).ok();
    assert_eq!(
        ["7", "\"all\"", "\"some\"", "true"].map(read),
        [Some(7), Some(u64::MAX), None, None]
    );
}

// ANCHOR: match
enum Move {
    Walk(u32),
    Punch,
    Group(u32, Vec<Move>),
}

fn cost(action: &Move) -> u32 {
    match action {
        Move::Walk(steps) => 5 * steps,
        Move::Punch => 50,
        Move::Group(times, parts) => times * parts.iter().map(cost).sum::<u32>(),
    }
}
// ANCHOR_END: match

#[test]
fn a_match_visits_a_tree() {
    assert_eq!(cost(&Move::Group(2, vec![Move::Walk(3), Move::Group(2, vec![Move::Punch])])), 230);
}
