//! Checks every student's answers, and notes what a teacher should look at.

pub mod challenge;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use tiltyard_learn::build::{Failure, Verdict};
use tiltyard_learn::course::{Challenge, Exercise, Selection};
use tiltyard_learn::source::fingerprint;
use tiltyard_learn::terminal;

use self::challenge::Progress;
use crate::class::{Answer, Student};
use crate::reports::short_list;
use crate::sandbox::Sandbox;

/// The maximum number of different files for one student and one exercise or challenge. Each file
/// must be compiled, so without a limit, one archive could delay the grading of the whole class.
const MAX_FILES: usize = 200;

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
    /// Whether there is no mark until the teacher chooses among the student's files.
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

    fn ambiguous(name: &'a str, max_points: u32, cause: String) -> Self {
        Self {
            name,
            points: 0,
            max_points,
            answer: None,
            verdict: Err(Failure::new(cause)),
            is_ambiguous: true,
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

/// Checks answers in the sandbox, and remembers the verdicts. Many files are identical, such as
/// unchanged starters, and the copies that two attempts share.
struct Checker<'a> {
    sandbox: &'a Sandbox,
    /// The key is the exercise's name, its title (which differs for each stage) and the code.
    verdicts: Mutex<BTreeMap<[String; 3], Verdict>>,
}

impl Checker<'_> {
    fn check(&self, exercise: &Exercise, answer: &Answer) -> Result<Verdict> {
        let code = match answer.code() {
            Ok(code) => code,
            Err(failure) => return Ok(Err(failure)),
        };
        let key = [&exercise.name, &exercise.title, code].map(String::from);
        let verdicts = || self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(verdict) = verdicts().get(&key) {
            return Ok(verdict.clone());
        }
        let verdict = self.sandbox.check(exercise, code)?;
        verdicts().insert(key, verdict.clone());
        Ok(verdict)
    }
}

pub fn mark<'a>(
    students: &'a [Student],
    Selection { exercises, challenges, is_default }: &Selection<'a>,
    sandbox: &Sandbox,
) -> Result<Vec<Graded<'a>>> {
    // A challenge is a large task, so it is graded only if it was named or somebody has started it.
    let mut challenges = challenges.clone();
    challenges.retain(|it| {
        !is_default || students.iter().any(|student| challenge::is_started(student, it))
    });
    let mut graded =
        check_all(students, exercises, &challenges, sandbox).context("nobody was graded")?;
    for (index, exercise) in exercises.iter().enumerate() {
        flag_copies(&mut graded, index, &exercise.starter, exercise.solution.as_slice());
    }
    for (index, challenge) in (exercises.len()..).zip(challenges) {
        let designs = challenge.debrief.iter().flat_map(|debrief| &debrief.designs);
        let solutions: Vec<_> = designs.flat_map(|design| design.versions.clone()).collect();
        flag_copies(&mut graded, index, &challenge.start, &solutions);
    }
    Ok(graded)
}

/// Returns the word for a verdict in the tables and the feedback.
pub fn result_word(verdict: &Verdict) -> &'static str {
    if verdict.is_ok() { "pass" } else { "fail" }
}

fn missing(name: &str) -> Failure {
    Failure::new(format!("It is missing: there is no {name}.rs."))
}

/// Returns the reason why a student's files for `name` are not checked, if there are too many.
fn too_many_files(student: &Student, name: &str) -> Option<String> {
    let copies = student.copies_of(name).into_values().flatten().count();
    let count = student.answers_to(name).len() + copies;
    (count > MAX_FILES)
        .then(|| format!("There are {count} files for it, and the limit is {MAX_FILES}."))
}

/// Checks the known solutions, and then all students' answers in parallel.
fn check_all<'a>(
    students: &'a [Student],
    exercises: &[&'a Exercise],
    challenges: &[&'a Challenge],
    sandbox: &Sandbox,
) -> Result<Vec<Graded<'a>>> {
    let mut last_stages = Vec::new();
    for challenge @ Challenge { name, debrief, .. } in challenges {
        ensure!(debrief.is_some(), "{name} has no designs to test its checks with");
        // The last stage includes the checks of all the others.
        last_stages.push(challenge.exercise(challenge.last_stage()));
    }
    let mut used = exercises.to_vec();
    used.retain(|it| students.iter().any(|student| !student.answers_to(&it.name).is_empty()));
    used.extend(&last_stages);
    // Start with a solution that needs the games, so that Cargo's output is not interrupted.
    used.sort_by_key(|exercise| exercise.needs_only_std());
    let check_first = || used.first().map_or(Ok(()), |first| check_solution(first, sandbox));
    check_first()?;
    let others = used.get(1..).unwrap_or_default();
    terminal::map_with_status("Checking solution", others, |it| check_solution(it, sandbox))?;

    let checker = Checker { sandbox, verdicts: Mutex::default() };
    let graded = terminal::map_with_status("Grading student", students, |student| {
        let exercises = exercises.par_iter().map(|it| mark_exercise(student, it, &checker));
        let challenges = challenges.par_iter().map(|it| challenge::mark(student, it, &checker));
        Ok(Graded { student, marks: exercises.chain(challenges).collect::<Result<_>>()? })
    })?;
    // The machine may have broken in the meantime.
    check_first().map(|()| graded)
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

fn mark_exercise<'a>(
    student: &'a Student,
    exercise: &'a Exercise,
    checker: &Checker<'_>,
) -> Result<Mark<'a>> {
    let Exercise { name, points, .. } = exercise;
    if let Some(cause) = too_many_files(student, name) {
        return Ok(Mark::ambiguous(name, *points, cause));
    }
    let files = student.answers_to(name);
    let verdicts = files.iter().map(|file| checker.check(exercise, file));
    let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
    let Some(first) = verdicts.first() else {
        return Ok(Mark::of_exercise(exercise, None, Err(missing(name))));
    };
    if verdicts.iter().all(|it| it.is_ok() == first.is_ok()) {
        return Ok(Mark::of_exercise(exercise, files.first(), first.clone()));
    }
    let describe = |(answer, verdict): (&Answer, &Verdict)| {
        format!("{} {}", answer.file, if verdict.is_ok() { "passes" } else { "fails" })
    };
    let described: Vec<_> = files.iter().zip(&verdicts).map(describe).collect();
    let cause = format!(
        "It is there {} times, and the names do not say which file is the latest: {}.",
        files.len(),
        described.join(", ")
    );
    Ok(Mark::ambiguous(name, *points, cause))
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
