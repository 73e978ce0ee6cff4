//! A duel: alternating blows between two fighters, of whom exactly one dies.

use std::cmp::Ordering;

use super::bout::Bout;
use super::fighter::{Fighter, xrayed};
use super::measures::Points;
use super::tap::Ask;
use crate::{Bus, Dice, Pattern};

/// Perks can make both fighters unable to wound. After this many blows the weaker one drops.
const MOST_BLOWS: usize = 200;

/// Whether the first of `fighters` wins.
pub(super) fn first_wins(fighters: [&dyn Fighter; 2], dice: &mut Dice, bus: &mut Bus) -> bool {
    let mut bouts = fighters.map(|one| Bout::new(xrayed(one, Ask::Health, bus, || one.health())));
    let (mut striker, mut target) = if dice.toss() { (0, 1) } else { (1, 0) };
    for _ in 0..MOST_BLOWS {
        let roll = Points::new(dice.below(6) + 1);
        let (attacker, defender) = (fighters[striker], fighters[target]);
        let blow =
            xrayed(attacker, Ask::Strike(roll), bus, || attacker.strike(roll, &mut bouts[striker]));
        let wound =
            xrayed(defender, Ask::Suffer(blow), bus, || defender.suffer(blow, &mut bouts[target]));
        let health = bouts[target].health - wound;
        bouts[target].health = health;
        bus.xray(Pattern::Decorator, || {
            format!("the {} warrior has {health} health left", ["first", "second"][target])
        });
        if health == Points::default() {
            return striker == 0;
        }
        (striker, target) = (target, striker);
    }
    match bouts[0].health.cmp(&bouts[1].health) {
        Ordering::Equal => dice.toss(),
        unequal => unequal.is_gt(),
    }
}
