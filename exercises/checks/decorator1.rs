//! Wraps each layer around a fighter who notes his calls.

use tiltyard_exercises::{Check, Log, same};

use crate::decorator1::{Fighter, Plain, armour, blade, fury};

struct Spy(Log);

impl Fighter for Spy {
    fn strike(&self, roll: u32) -> u32 {
        self.0.note(format!("strike({roll})"));
        100
    }

    fn suffer(&self, blow: u32) -> u32 {
        self.0.note(format!("suffer({blow})"));
        100
    }
}

type Wrap = fn(Box<dyn Fighter>) -> Box<dyn Fighter>;

pub fn check() -> Check {
    let layers: [(&str, Wrap, u32, &str); 3] = [
        ("blade", blade, 102, "suffer(7)"),
        ("fury", fury, 150, "suffer(7)"),
        ("armour", armour, 100, "suffer(5)"),
    ];
    for (name, wrap, blow, suffered) in layers {
        let log = Log::default();
        let layer = wrap(Box::new(Spy(log.clone())));
        let forward = |call| {
            format!(
                "The {name} does not forward {call} as it should. These are the calls that reach the fighter inside it:"
            )
        };
        let struck = layer.strike(4);
        same(log.take(), ["strike(4)"], forward("strike(4)"))?;
        same(
            struck,
            blow,
            format!("The fighter inside strikes for 100. The {name} should build on that answer."),
        )?;
        let wound = layer.suffer(7);
        same(log.take(), [suffered], forward("suffer(7)"))?;
        same(
            wound,
            100,
            format!("The fighter inside suffers 100. The {name} should hand that answer back."),
        )?;
    }
    let plain = || Box::new(Plain);
    let blows = [fury(blade(plain())), blade(fury(plain())), blade(blade(plain()))];
    same(
        blows.map(|one| one.strike(4)),
        [9, 8, 8],
        "Layers should stack in any order and number.",
    )?;
    same(armour(plain()).suffer(1), 0, "Armour should stop a blow of 1 altogether.")
}
