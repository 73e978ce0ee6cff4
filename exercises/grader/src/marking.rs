//! Checks every student's answers, and notes what a teacher should look at.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::course::Exercise;
use tiltyard_learn::source::fingerprint;
use tiltyard_learn::terminal;

use crate::class::{Answer, Student};
use crate::reports::short_list;
use crate::sandbox::Sandbox;

/// The number of different files that are checked for one student and exercise.
const MAX_VERSIONS: usize = 5;

pub struct Graded<'a> {
    pub student: &'a Student,
    /// One mark for each exercise.
    pub marks: Vec<Mark<'a>>,
}

pub struct Mark<'a> {
    pub exercise: &'a Exercise,
    /// The file that was marked.
    pub answer: Option<&'a Answer>,
    pub verdict: Verdict,
    /// Whether the mark depends on which of several files the student meant.
    pub is_ambiguous: bool,
    /// Says whose code the answer equals. This is only for the teacher.
    pub copy_of: Option<String>,
}

impl Mark<'_> {
    pub fn points(&self) -> u32 {
        if self.verdict.is_ok() { self.exercise.points } else { 0 }
    }

    fn source(&self) -> Option<&str> {
        self.answer?.source.as_deref().ok()
    }
}

impl Graded<'_> {
    pub fn total(&self) -> u32 {
        self.marks.iter().map(Mark::points).sum()
    }

    pub fn max_total(&self) -> u32 {
        self.marks.iter().map(|mark| mark.exercise.points).sum()
    }
}

/// The verdict for each exercise's name and source code.
type Verdicts<'a> = BTreeMap<(&'a str, &'a str), Verdict>;

pub fn mark<'a>(
    students: &'a [Student],
    exercises: &[&'a Exercise],
    sandbox: &Sandbox,
) -> Result<Vec<Graded<'a>>> {
    let verdicts = check_answers(students, exercises, sandbox).context("nobody was graded")?;
    let grade = |student| {
        let marks = exercises.iter().map(|exercise| mark_one(student, exercise, &verdicts));
        Graded { student, marks: marks.collect() }
    };
    let mut graded: Vec<_> = students.iter().map(grade).collect();
    for (index, exercise) in exercises.iter().enumerate() {
        flag_copies(&mut graded, index, exercise);
    }
    Ok(graded)
}

fn answers<'a>(student: &'a Student, exercise: &Exercise) -> &'a [Answer] {
    student.answers.get(&exercise.name).map_or(&[], Vec::as_slice)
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
            .flat_map(|student| answers(student, exercise).iter().take(MAX_VERSIONS));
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
        Err(reason) => Err(Failure::new(format!("It cannot be used: {reason}."))),
    };
    let files = answers(student, exercise);
    let Some(first) = files.first() else {
        let verdict =
            Err(Failure::new(format!("It is missing: there is no {}.rs.", exercise.name)));
        return Mark { exercise, answer: None, verdict, is_ambiguous: false, copy_of: None };
    };
    let verdict = verdict_of(first);
    if files.len() <= MAX_VERSIONS
        && files.iter().all(|file| verdict_of(file).is_ok() == verdict.is_ok())
    {
        return Mark { exercise, answer: Some(first), verdict, is_ambiguous: false, copy_of: None };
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
    Mark {
        exercise,
        answer: None,
        verdict: Err(Failure::new(cause)),
        is_ambiguous: true,
        copy_of: None,
    }
}

/// Flags the answers to the exercise at `index` that equal the solution or another student's.
fn flag_copies(graded: &mut [Graded<'_>], index: usize, exercise: &Exercise) {
    let codes: Vec<_> = graded.iter().map(|it| it.marks[index].source().map(fingerprint)).collect();
    let names: Vec<_> = graded.iter().map(|it| it.student.owner.name.clone()).collect();
    let (starter, solution) =
        (fingerprint(&exercise.starter), exercise.solution.as_deref().map(fingerprint));
    for (student, (graded, code)) in graded.iter_mut().zip(&codes).enumerate() {
        if code.as_ref().is_none_or(|code| code.is_empty() || *code == starter) {
            continue;
        }
        let others = (0..codes.len()).filter(|&other| other != student && codes[other] == *code);
        let others: Vec<_> = others.map(|other| names[other].clone()).collect();
        graded.marks[index].copy_of = if *code == solution {
            Some("identical to the published solution".into())
        } else {
            others.first().map(|_| format!("identical to the answer of {}", short_list(&others, 3)))
        };
    }
}
