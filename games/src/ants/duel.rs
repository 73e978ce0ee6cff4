//! A duel: alternating blows between two fighters, of whom exactly one dies.

use std::cmp::Ordering;

use tiltyard_patterns::{Bus, Dice, Pattern};

use super::bout::Bout;
use super::fighter::{Fighter, xrayed};
use super::measures::Points;
use super::tap::Ask;

/// Perks can make both fighters unable to wound. After this many blows the weaker one drops.
const MOST_BLOWS: usize = 200;

/// What a fighter brings to a duel besides his layers.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Form {
    /// Health that he has for this duel only.
    pub edge: Points,
    pub wounds: Points,
}

impl Form {
    /// Old wounds alone never kill.
    fn health(self, whole: Points) -> Points {
        (whole + self.edge - self.wounds).max(whole.min(Points::new(1)))
    }
}

pub(super) struct Verdict {
    pub first_wins: bool,
    /// What the duel has cost the winner.
    pub wounds: Points,
}

pub(super) fn fight(
    fighters: [&dyn Fighter; 2],
    forms: [Form; 2],
    dice: &mut Dice,
    bus: &mut Bus,
) -> Verdict {
    let whole = fighters.map(|one| xrayed(one, Ask::Health, bus, || one.health()));
    let at_first = [0, 1].map(|side| forms[side].health(whole[side]));
    let mut bouts = at_first.map(Bout::new);
    let first_wins = exchange_blows(fighters, &mut bouts, dice, bus);
    let winner = usize::from(!first_wins);
    Verdict { first_wins, wounds: at_first[winner] - bouts[winner].health }
}

/// Whether the first of `fighters` wins.
fn exchange_blows(
    fighters: [&dyn Fighter; 2],
    bouts: &mut [Bout; 2],
    dice: &mut Dice,
    bus: &mut Bus,
) -> bool {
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
