//! Duels, in which two fighters strike in turn until one dies, and the `duel` command's simulation.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::Serialize;
use tiltyard_patterns::{
    Bus, Context, Dice, Pattern, Problem, Seed, WinRate, impl_event, number_in, text,
};

use super::fighter::{Fighter, Plain};
use super::layers::{MAX_LAYERS, Perk};
use super::proxy::{Method, traced};
use crate::ants::units::Points;

/// The state of one fighter during one duel. The fighter's layers do not change in a duel.
#[derive(Debug)]
pub struct Bout {
    pub(crate) health: Points,
    /// The index of the layer that is running, where 0 is the outermost.
    depth: u32,
    /// One bit for each layer that has called `first_time`.
    used: u64,
}

impl Bout {
    pub(crate) fn new(health: Points) -> Self {
        Self { health, depth: 0, used: 0 }
    }

    /// Returns the fighter's remaining health.
    pub fn health(&self) -> Points {
        self.health
    }

    /// Returns `true` the first time that the calling layer calls this method in this duel.
    pub fn first_time(&mut self) -> bool {
        let bit = 1_u64.rotate_left(self.depth);
        let is_first = self.used & bit == 0;
        self.used |= bit;
        is_first
    }

    /// Runs `call` as the next layer in, so that `first_time` knows which layer is calling.
    pub(crate) fn in_next_layer(&mut self, call: impl FnOnce(&mut Self) -> Points) -> Points {
        self.depth += 1;
        let result = call(self);
        self.depth -= 1;
        result
    }
}

/// Perks can make both fighters immune. After this many blows, the one with less health loses.
const MAX_BLOWS: usize = 200;

/// The changes to a fighter's health that do not come from perks.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Condition {
    /// Extra health for this duel only.
    pub home_bonus: Points,
    /// Damage from earlier duels that has not healed.
    pub wounds: Points,
}

impl Condition {
    /// Returns the health at the start of the duel. Old wounds cannot reduce it below 1.
    fn starting_health(self, full: Points) -> Points {
        (full + self.home_bonus - self.wounds).max(full.min(Points::new(1)))
    }
}

pub(crate) struct DuelResult {
    pub first_wins: bool,
    pub sides: [DuelSide; 2],
}

/// What happened to one fighter in a duel.
#[derive(Clone, Copy)]
pub(crate) struct DuelSide {
    pub condition: Condition,
    pub starting_health: Points,
    pub damage_taken: Points,
}

pub(crate) fn fight(
    fighters: [&dyn Fighter; 2],
    conditions: [Condition; 2],
    dice: &mut Dice,
    bus: &mut Bus,
) -> DuelResult {
    let full = fighters.map(|fighter| traced(fighter, Method::Health, bus, || fighter.health()));
    let starting = [0, 1].map(|side| conditions[side].starting_health(full[side]));
    let mut bouts = starting.map(Bout::new);
    let first_wins = exchange_blows(fighters, &mut bouts, dice, bus);
    let sides = [0, 1].map(|side| DuelSide {
        condition: conditions[side],
        starting_health: starting[side],
        damage_taken: starting[side] - bouts[side].health,
    });
    DuelResult { first_wins, sides }
}

/// Makes the fighters strike in turn until one dies. Returns `true` if the first fighter wins.
fn exchange_blows(
    fighters: [&dyn Fighter; 2],
    bouts: &mut [Bout; 2],
    dice: &mut Dice,
    bus: &mut Bus,
) -> bool {
    let (mut striker, mut target) = if dice.toss() { (0, 1) } else { (1, 0) };
    for _ in 0..MAX_BLOWS {
        let roll = Points::new(dice.below(6) + 1);
        let (attacker, defender) = (fighters[striker], fighters[target]);
        let blow = traced(attacker, Method::Strike(roll), bus, || {
            attacker.strike(roll, &mut bouts[striker])
        });
        let wound = traced(defender, Method::Suffer(blow), bus, || {
            defender.suffer(blow, &mut bouts[target])
        });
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

const SIMULATED_DUELS: u32 = 10_000;
/// Makes the simulation's dice differ from the farm's dice, which have the same seed.
const DICE_PURPOSE: u64 = 1;

/// Parses the `STACK vs STACK` of the `duel` command, and [simulates](simulate) the duels.
pub(crate) fn simulate_line(line: &str, seed: Seed, cx: &mut Context<'_>) -> Result<Odds, Problem> {
    let words = line.split(|c| c == ',' || text::is_space(c)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.collect();
    let sides: Vec<_> = words.split(|word| word.eq_ignore_ascii_case("vs")).collect();
    let [first @ [_, ..], second @ [_, ..]] = sides[..] else {
        return Err(Problem::new("a duel takes two stacks, as in 'duel fury,blade vs plain'"));
    };
    simulate([first, second], seed, cx)
}

/// Runs many duels between two stacks of perks, each listed outermost first, and counts the wins.
/// The farm and its dice are not affected.
pub(crate) fn simulate(
    [first, second]: [&[&str]; 2],
    seed: Seed,
    cx: &mut Context<'_>,
) -> Result<Odds, Problem> {
    let (first, second) = (perk_names(first)?, perk_names(second)?);
    let fighters = [fighter_with(&first, cx)?, fighter_with(&second, cx)?];
    let fighters = [&*fighters[0], &*fighters[1]];

    let mut dice = Dice::for_purpose(seed, DICE_PURPOSE);
    let mut silent_bus = Bus::new();
    let mut first_wins = 0;
    for number in 0..SIMULATED_DUELS {
        // The x-ray shows only the first duel.
        let bus = if number == 0 { cx.bus() } else { &mut silent_bus };
        if fight(fighters, Default::default(), &mut dice, bus).first_wins {
            first_wins += 1;
        }
    }
    let [first, second] = [first, second].map(|names| match names[..] {
        [] => Plain.name().to_owned(),
        _ => names.join(",").to_lowercase(),
    });
    cx.bus().because(|| {
        format!(
            "The stack {first} won {first_wins} of {SIMULATED_DUELS} simulated duels; the calls \
             are those of the first duel."
        )
    });
    Ok(Odds { first, second, duels: SIMULATED_DUELS, first_wins })
}

/// Returns the names of the perks in `words`, outermost first. `blade x3` means three blades.
fn perk_names<'a>(words: &[&'a str]) -> Result<Vec<&'a str>, Problem> {
    let mut names: Vec<&str> = Vec::new();
    for word in words.iter().filter(|word| !word.eq_ignore_ascii_case(Plain.name())) {
        let times = word.strip_prefix(['x', 'X']).filter(|rest| rest.starts_with(char::is_numeric));
        match (times, names.last().copied()) {
            (Some(times), Some(last)) => {
                names.extend(std::iter::repeat_n(last, number_in(times, 1..=MAX_LAYERS)? - 1));
            }
            _ => names.push(word),
        }
        if names.len() > MAX_LAYERS {
            return Err(Problem::new(format!("a warrior can have at most {MAX_LAYERS} perks")));
        }
    }
    Ok(names)
}

fn fighter_with(perk_names: &[&str], cx: &mut Context<'_>) -> Result<Box<dyn Fighter>, Problem> {
    let perks = cx.catalogue::<Perk>();
    let mut fighter: Box<dyn Fighter> = Box::new(Plain);
    for name in perk_names.iter().rev() {
        fighter = perks.find(name)?.create(fighter, cx.bus());
    }
    Ok(fighter)
}

/// The event that reports the result of a simulation.
#[derive(Serialize)]
pub(crate) struct Odds {
    pub first: String,
    pub second: String,
    pub duels: u32,
    pub first_wins: u32,
}

impl_event!(Odds, "ants::odds", Info);

impl Odds {
    pub fn win_rate(&self) -> WinRate {
        let share = f64::from(self.first_wins) / f64::from(self.duels);
        let margin = 1.96 * (share * (1.0 - share) / f64::from(self.duels)).sqrt();
        let line = format!("duel {} vs {}", self.first, self.second);
        WinRate { percent: 100.0 * share, margin: 100.0 * margin, line }
    }
}

impl Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second, duels, first_wins } = self;
        let WinRate { percent, margin, .. } = self.win_rate();
        let rest = 100.0 * (1.0 - f64::from(*first_wins) / f64::from(*duels));
        write!(f, "in {duels} duels, {first} wins {percent:.1}% and {second} {rest:.1}%")?;
        write!(f, " (±{margin:.1})")
    }
}
