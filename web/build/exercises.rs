//! The exercises and challenges that the page offers, and the service that checks them.

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use tiltyard_learn::build::{crash, program};
use tiltyard_learn::course::challenge::{Debrief, NOT_A_GRADE, Reference};
use tiltyard_learn::course::{Challenge, Course, Exercise};
use tiltyard_learn::source::FORBIDDEN;

pub const OFFICIAL_PLAYGROUND: &str = "https://play.rust-lang.org";

/// The address of a Rust Playground's `execute` endpoint, or `None` if checking is turned off.
#[derive(Clone)]
pub struct Playground(Option<String>);

impl Playground {
    pub fn parse(text: &str) -> Result<Self> {
        if text == "off" {
            return Ok(Self(None));
        }
        let Some(rest) = text.strip_prefix("https://").or(text.strip_prefix("http://")) else {
            bail!("use an address that starts with https:// or http://, or 'off'");
        };
        // The address goes into the page's content security policy, where other characters matter.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/%".contains(c);
        let has_host = rest.starts_with(|c: char| c.is_ascii_alphanumeric());
        ensure!(
            has_host && rest.chars().all(is_plain),
            "use a plain address, with only a host, a port and a path"
        );
        let base = text.trim_end_matches('/');
        Ok(Self(Some(format!("{}/execute", base.strip_suffix("/execute").unwrap_or(base)))))
    }

    /// Returns the only address that the page may send a request to, in the policy's syntax.
    pub fn allowed_source(&self) -> &str {
        self.0.as_deref().unwrap_or("'none'")
    }
}

/// Returns the `Course` of web/page/exercises/types.d.ts. It never includes an exercise's solution,
/// or the reference designs of a teacher's own challenge.
pub fn describe(course: &Course, playground: &Playground) -> Value {
    let challenges = course.challenges.iter().map(|it| describe_challenge(it, course.is_built_in));
    json!({
        "exercises": course.exercises.iter().map(describe_exercise).collect::<Vec<_>>(),
        "challenges": challenges.collect::<Vec<_>>(),
        "notAGrade": NOT_A_GRADE,
        "playground": playground.0,
        "forbidden": FORBIDDEN,
        "crashes": {
            "stackOverflow": crash::STACK_OVERFLOW,
            "outOfMemory": crash::OUT_OF_MEMORY,
            "exit": crash::EXIT,
        },
    })
}

fn describe_exercise(exercise: &Exercise) -> Value {
    let Exercise { name, title, task, hints, starter, .. } = exercise;
    let frame = exercise.needs_only_std().then(|| program::playground_frame(exercise));
    json!({
        "name": name,
        "lesson": exercise.lesson(),
        "title": title,
        "task": task,
        "hints": hints,
        "starter": starter,
        "frame": frame,
    })
}

fn describe_challenge(challenge: &Challenge, has_debrief: bool) -> Value {
    let Challenge { name, title, story, start, stages, debrief, .. } = challenge;
    let stages = (0..stages.len()).map(|stage| {
        let exercise = challenge.exercise(stage);
        let frame = program::playground_frame(&exercise);
        json!({ "title": exercise.title, "task": exercise.task, "frame": frame })
    });
    json!({
        "name": name,
        "title": title,
        "duration": challenge.duration(),
        "story": story,
        "starter": start,
        "stages": stages.collect::<Vec<_>>(),
        "debrief": debrief.as_ref().filter(|_| has_debrief).map(describe_debrief),
    })
}

fn describe_debrief(Debrief { discussion, lessons, designs, .. }: &Debrief) -> Value {
    let designs = designs.iter().map(|Reference { title, notes, versions, .. }| {
        json!({ "title": title, "notes": notes, "versions": versions })
    });
    json!({ "discussion": discussion, "lessons": lessons, "designs": designs.collect::<Vec<_>>() })
}
