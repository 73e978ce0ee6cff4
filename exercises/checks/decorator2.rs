//! Checks the helmet as any perk, and then watches real blows go through it.

use std::collections::BTreeMap;

use tiltyard::testing::Record;
use tiltyard_exercises::{Check, ensure, play, same, sandbox};

use crate::decorator2::Homework;

pub fn check() -> Check {
    let sandbox = sandbox(Homework)?;
    sandbox.check_perk("helmet")?;

    let duels = play(
        &sandbox,
        "ants --seed 1",
        &["duel helmet vs fury,blade", "duel helmet vs boots,ram"],
    )?;
    let mut calls = duels.events("pattern::decorator");
    calls.retain(|call| call.field("method") == Some("suffer".to_owned()) && blow(call).is_some());
    // The other warrior has two layers, so only the helmet is right around a plain one.
    let is = |call: &Record, field, name: &str| call.field(field) == Some(name.to_owned());
    let pairs =
        calls.windows(2).filter(|pair| is(pair[0], "from", "Farm") && is(pair[1], "to", "Plain"));
    let blows: Vec<_> = pairs.filter_map(|pair| blow(pair[0]).zip(blow(pair[1]))).collect();
    ensure(!blows.is_empty(), "No blow reaches the warrior inside the helmet.")?;
    for (outside, inside) in blows {
        let fault = format!(
            "A blow of {outside} strikes the helmet. It should weaken that on the way in, and pass on:"
        );
        same(inside, outside.min(4), fault)?;
    }
    Ok(())
}

fn blow(call: &Record) -> Option<u32> {
    call.field::<BTreeMap<String, String>>("args")?.get("blow")?.parse().ok()
}
