//! Checks every student's answers, and notes what a teacher should look at.

pub mod challenge;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::course::{Exercise, Selection};
use tiltyard_learn::source::fingerprint;
use tiltyard_learn::terminal;

use self::challenge::Progress;
use crate::class::{Answer, Student};
use crate::reports::short_list;
use crate::sandbox::Sandbox;

/// The number of different files that are checked for one student and exercise.
const MAX_VERSIONS: usize = 5;

pub struct Graded<'a> {
    pub student: &'a Student,
    /// One mark for each exercise and challenge.
    pub marks: Vec<Mark<'a>>,
}

pub struct Mark<'a> {
    /// The name of the exercise or challenge.
    pub name: &'a str,
    pub points: u32,
    pub max_points: u32,
    /// The file that was marked.
    pub answer: Option<&'a Answer>,
    pub verdict: Verdict,
    /// Whether the mark depends on which of several files the student meant.
    pub is_ambiguous: bool,
    /// Says whose code the answer equals. This is only for the teacher.
    pub copy_of: Option<String>,
    /// Only a challenge has this.
    pub progress: Option<Progress<'a>>,
}

impl<'a> Mark<'a> {
    fn of_exercise(exercise: &'a Exercise, answer: Option<&'a Answer>, verdict: Verdict) -> Self {
        Self {
            name: &exercise.name,
            points: if verdict.is_ok() { exercise.points } else { 0 },
            max_points: exercise.points,
            answer,
            verdict,
            is_ambiguous: false,
            copy_of: None,
            progress: None,
        }
    }

    fn source(&self) -> Option<&str> {
        self.answer?.source.as_deref().ok()
    }
}

impl Graded<'_> {
    pub fn total(&self) -> u32 {
        self.marks.iter().map(|mark| mark.points).sum()
    }

    pub fn max_total(&self) -> u32 {
        self.marks.iter().map(|mark| mark.max_points).sum()
    }
}

/// The verdict for each exercise's name and source code.
type Verdicts<'a> = BTreeMap<(&'a str, &'a str), Verdict>;

pub fn mark<'a>(
    students: &'a [Student],
    Selection { exercises, challenges, is_default }: &Selection<'a>,
    sandbox: &Sandbox,
) -> Result<Vec<Graded<'a>>> {
    let verdicts = check_answers(students, exercises, sandbox).context("nobody was graded")?;
    let grade = |student| {
        let marks = exercises.iter().map(|exercise| mark_one(student, exercise, &verdicts));
        Graded { student, marks: marks.collect() }
    };
    let mut graded: Vec<_> = students.iter().map(grade).collect();
    for (index, exercise) in exercises.iter().enumerate() {
        let solutions = exercise.solution.as_slice();
        flag_copies(&mut graded, index, &exercise.starter, solutions);
    }
    // A challenge is a large task, so it is graded only if it was named or somebody has started it.
    let is_assigned =
        |it| !is_default || students.iter().any(|student| challenge::is_started(student, it));
    let assigned = challenges.iter().copied().filter(|it| is_assigned(*it));
    for (index, challenge) in (exercises.len()..).zip(assigned) {
        let marks = challenge::mark(students, challenge, sandbox).context("nobody was graded")?;
        for (graded, mark) in graded.iter_mut().zip(marks) {
            graded.marks.push(mark);
        }
        let designs = challenge.debrief.iter().flat_map(|debrief| &debrief.designs);
        let solutions: Vec<_> = designs.flat_map(|design| design.versions.clone()).collect();
        flag_copies(&mut graded, index, &challenge.start, &solutions);
    }
    Ok(graded)
}

fn missing(name: &str) -> Failure {
    Failure::new(format!("It is missing: there is no {name}.rs."))
}

fn unusable(reason: &str) -> Failure {
    Failure::new(format!("It cannot be used: {reason}."))
}

/// Checks all answers in parallel. Identical files, such as untouched starters, are checked once.
fn check_answers<'a>(
    students: &'a [Student],
    exercises: &[&'a Exercise],
    sandbox: &Sandbox,
) -> Result<Verdicts<'a>> {
    let (mut answered, mut work) = (Vec::new(), Vec::new());
    for &exercise in exercises {
        let all = students
            .iter()
            .flat_map(|student| student.answers_to(&exercise.name).iter().take(MAX_VERSIONS));
        let distinct: BTreeSet<_> = all.flat_map(|answer| answer.source.as_deref()).collect();
        answered.extend(distinct.first().map(|_| exercise));
        work.extend(distinct.into_iter().map(|source| (exercise, source)));
    }
    // Start with a solution that needs the games, so that Cargo's output is not interrupted.
    answered.sort_by_key(|exercise| exercise.needs_only_std());
    let Some((first, others)) = answered.split_first() else { return Ok(Verdicts::new()) };
    check_solution(first, sandbox)?;
    terminal::status("Checking the solutions");
    others.par_iter().try_for_each(|exercise| check_solution(exercise, sandbox))?;

    let next_number = AtomicUsize::new(1);
    let verdicts = work.par_iter().map(|&(exercise, source)| {
        let number = next_number.fetch_add(1, Ordering::Relaxed);
        terminal::status(&format!("Checking {number} of {}", work.len()));
        Ok(((exercise.name.as_str(), source), sandbox.check(exercise, source)?))
    });
    let verdicts = verdicts.collect::<Result<_>>()?;
    // The machine may have broken in the meantime.
    check_solution(first, sandbox)?;
    terminal::status("");
    Ok(verdicts)
}

/// If a known solution fails, then the machine or the course is at fault, and not the students.
fn check_solution(exercise: &Exercise, sandbox: &Sandbox) -> Result<()> {
    let name = &exercise.name;
    let solution = exercise.solution.as_ref();
    let solution =
        solution.with_context(|| format!("{name} has no solution.rs to test its check with"))?;
    if let Err(Failure { cause, .. }) = sandbox.check(exercise, solution)? {
        bail!("the solution of {name} fails on this machine: {cause}");
    }
    Ok(())
}

fn mark_one<'a>(student: &'a Student, exercise: &'a Exercise, verdicts: &Verdicts<'_>) -> Mark<'a> {
    let verdict_of = |answer: &Answer| match &answer.source {
        Ok(source) => verdicts[&(exercise.name.as_str(), source.as_str())].clone(),
        Err(reason) => Err(unusable(reason)),
    };
    let files = student.answers_to(&exercise.name);
    let Some(first) = files.first() else {
        return Mark::of_exercise(exercise, None, Err(missing(&exercise.name)));
    };
    let verdict = verdict_of(first);
    if files.len() <= MAX_VERSIONS
        && files.iter().all(|file| verdict_of(file).is_ok() == verdict.is_ok())
    {
        return Mark::of_exercise(exercise, Some(first), verdict);
    }
    let describe = |file: &Answer| {
        format!("{} {}", file.file, if verdict_of(file).is_ok() { "passes" } else { "fails" })
    };
    let described: Vec<_> = files.iter().take(MAX_VERSIONS).map(describe).collect();
    let cause = format!(
        "It is there {} times, and the names do not say which file is the latest: {}.",
        files.len(),
        described.join(", ")
    );
    Mark { is_ambiguous: true, ..Mark::of_exercise(exercise, None, Err(Failure::new(cause))) }
}

/// Flags the answers in the marks at `index` that equal a solution or another student's.
fn flag_copies(graded: &mut [Graded<'_>], index: usize, starter: &str, solutions: &[String]) {
    let codes: Vec<_> = graded.iter().map(|it| it.marks[index].source().map(fingerprint)).collect();
    let names: Vec<_> = graded.iter().map(|it| it.student.owner.name.clone()).collect();
    let starter = fingerprint(starter);
    let solutions: Vec<_> = solutions.iter().map(|it| Some(fingerprint(it))).collect();
    for (student, (graded, code)) in graded.iter_mut().zip(&codes).enumerate() {
        if code.as_ref().is_none_or(|code| code.is_empty() || *code == starter) {
            continue;
        }
        let others = (0..codes.len()).filter(|&other| other != student && codes[other] == *code);
        let others: Vec<_> = others.map(|other| names[other].clone()).collect();
        graded.marks[index].copy_of = if solutions.contains(code) {
            Some("identical to the published solution".into())
        } else {
            others.first().map(|_| format!("identical to the answer of {}", short_list(&others, 3)))
        };
    }
}
