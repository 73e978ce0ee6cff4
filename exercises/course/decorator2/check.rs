//! Runs the standard checks for a perk, and then traces real blows through the helmet.

use std::collections::BTreeMap;

use tiltyard_exercises::{CheckResult, Games, Record, ensure, ensure_eq};

use super::answer::Homework;

pub fn check() -> CheckResult {
    let games = Games::with(Homework)?;
    games.check_perk("helmet")?;

    let duels =
        games.play(&["ants --seed 1", "duel helmet vs fury,blade", "duel helmet vs boots,ram"])?;
    let mut calls = duels.events("pattern::decorator");
    calls.retain(|call| call.field("method") == Some("suffer".to_owned()) && blow(call).is_some());
    // The opponent has two layers, so only the helmet is called by `Farm` and then calls `Plain`.
    let has = |call: &Record, field, name: &str| call.field(field) == Some(name.to_owned());
    let pairs =
        calls.windows(2).filter(|pair| has(pair[0], "from", "Farm") && has(pair[1], "to", "Plain"));
    let blows: Vec<_> = pairs.filter_map(|pair| blow(pair[0]).zip(blow(pair[1]))).collect();
    ensure(!blows.is_empty(), "The helmet never calls `suffer` on the inner fighter.")?;
    for (outside, inside) in blows {
        let message = format!(
            "The helmet received a blow of {outside}. It should limit the blow to 4 before it calls the inner fighter. This is what the inner fighter received:"
        );
        ensure_eq(inside, outside.min(4), message)?;
    }
    Ok(())
}

/// Returns the `blow` argument of a traced call.
fn blow(call: &Record) -> Option<u32> {
    call.field::<BTreeMap<String, String>>("args")?.get("blow")?.parse().ok()
}
