//! The checks for ant farm plugins that need to run a whole farm.

use std::fs;
use std::path::Path;

use super::sandbox::Played;
use crate::{Problem, Problems};

/// Runs a command line with no input, and records no events.
pub(super) type Run<'a> = &'a dyn Fn(&str) -> Played;

const RULES: [&str; 2] = ["classic", "trails"];

/// Checks that saving and loading does not change a war that starts with these `flags`.
pub(super) fn check_wars(run: Run<'_>, folder: &Path, flags: &str) -> Result<(), Problems> {
    let saved = |args: String| {
        let played = run(&format!("ants {args} --quiet --save check-war"));
        let save = fs::read(folder.join("check-war.json")).ok().filter(|_| played.status() == 0);
        save.ok_or_else(|| Problem::new(played.errors().trim_end()).at("save"))
    };
    for rules in RULES {
        let start = format!("--seed 1 --rules {rules} --size 20x30 {flags}");
        let whole = saved(format!("{start} --cycles 400"))?;
        saved(format!("{start} --cycles 40"))?;
        let mut parts = (0..9).map(|_| saved("--load check-war --cycles 40".into()));
        if parts.try_fold(Vec::new(), |_, part| part)? != whole {
            let cause = format!(
                "a {rules} war continues differently after a save and a load, so it depends on \
                 something that is not in a saved field"
            );
            return Err(Problem::new(cause).at("save").into());
        }
    }
    Ok(())
}

/// Checks that some hill hatches an ant of `caste`.
pub(super) fn check_births(run: Run<'_>, caste: &str) -> Result<(), Problems> {
    let played = run("ants --seed 1 --cycles 60 --events -");
    let mut events = played.text().lines().flat_map(serde_json::from_str::<serde_json::Value>);
    let mut problems = Problems::new();
    let is_born = events.any(|event| event["event"] == "ants::born" && event["caste"] == caste);
    problems.require(is_born, "hatch", format!("no {caste} is born in a farm's first 60 cycles"));
    problems.finish()
}
