//! Wraps each decorator around a fighter that records its calls.

use tiltyard_exercises::{CallLog, CheckResult, ensure_different_types, ensure_eq};

use super::answer::{Fighter, Plain, armour, blade, fury};

struct Spy(CallLog);

impl Fighter for Spy {
    fn strike(&self, roll: u32) -> u32 {
        self.0.record(format!("strike({roll})"));
        100
    }

    fn suffer(&self, blow: u32) -> u32 {
        self.0.record(format!("suffer({blow})"));
        100
    }
}

type Wrap = fn(Box<dyn Fighter>) -> Box<dyn Fighter>;

pub fn check() -> CheckResult {
    let layers: [(&str, Wrap, u32, &str); 3] = [
        ("blade", blade, 102, "suffer(7)"),
        ("fury", fury, 150, "suffer(7)"),
        ("armour", armour, 100, "suffer(5)"),
    ];
    for (name, wrap, expected_damage, expected_call) in layers {
        let log = CallLog::default();
        let layer = wrap(Box::new(Spy(log.clone())));
        let not_forwarded = |call| {
            format!(
                "The {name} does not forward {call} correctly. These are the calls that the inner fighter received:"
            )
        };
        let damage = layer.strike(4);
        ensure_eq(log.take(), ["strike(4)"], not_forwarded("strike(4)"))?;
        ensure_eq(
            damage,
            expected_damage,
            format!(
                "The inner fighter's `strike` returned 100. The {name} should compute its own result from that value."
            ),
        )?;
        let wound = layer.suffer(7);
        ensure_eq(log.take(), [expected_call], not_forwarded("suffer(7)"))?;
        ensure_eq(
            wound,
            100,
            format!(
                "The inner fighter's `suffer` returned 100. The {name} should return that value unchanged."
            ),
        )?;
    }
    let plain = || Box::new(Plain);
    ensure_different_types(
        &[blade(plain()), fury(plain()), armour(plain())],
        "Two perks have the same type. Write a decorator type for each, so that adding a perk does not change an existing `match`.",
    )?;
    let blows = [fury(blade(plain())), blade(fury(plain())), blade(blade(plain()))];
    ensure_eq(
        blows.map(|fighter| fighter.strike(4)),
        [9, 8, 8],
        "Decorators should work in any order and number. These are the results of strike(4) for fury(blade(..)), blade(fury(..)) and blade(blade(..)):",
    )?;
    ensure_eq(fury(plain()).strike(5), 7, "Fury should turn 5 into 7, which is 7.5 rounded down.")?;
    ensure_eq(armour(plain()).suffer(1), 0, "Armour should reduce a blow of 1 to 0.")
}
