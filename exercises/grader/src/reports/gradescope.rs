//! The `results.json` that a Gradescope autograder must write.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::feedback;
use crate::marking::Mark;

pub fn ensure_replaceable(path: &Path) -> Result<()> {
    super::ensure_replaceable(path, |old| {
        let has_tests = serde_json::from_str(old).is_ok_and(|old: Value| old["tests"].is_array());
        ensure!(has_tests, "it contains something other than results");
        Ok(())
    })
}

pub fn results(marks: &[Mark<'_>]) -> String {
    let test = |mark: &Mark<'_>| {
        json!({
            "name": mark.name,
            "score": mark.points,
            "max_score": mark.max_points,
            "status": if mark.verdict.is_ok() { "passed" } else { "failed" },
            "output": feedback::explanation(mark),
            "output_format": "text",
        })
    };
    let score: u32 = marks.iter().map(|mark| mark.points).sum();
    format!(
        "{:#}\n",
        json!({ "score": score, "tests": marks.iter().map(test).collect::<Vec<_>>() })
    )
}
