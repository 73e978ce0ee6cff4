//! A duel: alternating blows between two fighters, of whom exactly one dies.

use std::cmp::Ordering;

use super::bout::Bout;
use super::fighter::Fighter;
use super::measures::Points;
use crate::{Bus, Dice, Pattern};

/// Perks can make both fighters unable to wound. After this many blows the weaker one drops.
const MOST_BLOWS: usize = 200;

/// Whether the first of `fighters` wins. The x-ray shows the first `shown` blows.
pub(super) fn first_wins(
    fighters: [&dyn Fighter; 2],
    shown: usize,
    dice: &mut Dice,
    bus: &mut Bus,
) -> bool {
    let shown = if bus.is_xrayed(Pattern::Decorator) { shown } else { 0 };
    let mut bouts = fighters.map(|fighter| Bout::new(fighter.health(), shown > 0));
    let (mut striker, mut target) = if dice.toss() { (0, 1) } else { (1, 0) };
    for blows in 0..MOST_BLOWS {
        let roll = Points::new(dice.below(6) + 1);
        let (attacker, defender) = (fighters[striker], fighters[target]);
        let blow = bouts[striker].inward(|| attacker.name(), roll, |b| attacker.strike(roll, b));
        let wound = bouts[target].inward(|| defender.name(), blow, |b| defender.suffer(blow, b));
        let health = bouts[target].health - wound;
        bouts[target].health = health;
        if blows < shown {
            let side = |index| ["first", "second"][index];
            bus.xray(Pattern::Decorator, || {
                format!("the {} rolls {roll} and strikes", side(striker))
            });
            bouts[striker].xray(bus);
            bus.xray(Pattern::Decorator, || format!("the {} suffers: {health} left", side(target)));
            bouts[target].xray(bus);
        }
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
