//! Finds the file with each student's queen, and compiles it.

use std::path::Path;

use anyhow::Result;
use tiltyard_grader::class::{Answer, ByCode, Class, Owner, Student, Wanted, has_extension};
use tiltyard_grader::reports::short_list;
use tiltyard_learn::build::Builder;
use tiltyard_learn::cli::Setup;
use tiltyard_learn::source::{fingerprint, is_queen};
use tiltyard_learn::terminal;

use crate::reports::Outputs;
use crate::sandbox::Program;

const QUEEN_STARTER: &str = include_str!("../../course/queen.rs");

/// The name and the starter of each file that has a queen, in order of preference.
const FILES: [(&str, &str); 3] = [
    ("queen", QUEEN_STARTER),
    ("strategy2", include_str!("../../course/strategy2/starter.rs")),
    ("state2", include_str!("../../course/state2/starter.rs")),
];

/// The students who play, and those who cannot. Both are in order of name.
pub struct Participants {
    pub entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
}

impl Participants {
    pub fn codes(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| &*entry.code).collect()
    }
}

pub struct Entry {
    /// The student. No other entry has the same name.
    pub owner: Owner,
    pub file: String,
    /// The code, without comments and white space.
    pub code: String,
    pub program: Program,
    /// Why this may not be the file that the student meant.
    pub warning: Option<String>,
}

pub struct LeftOut {
    pub owner: Owner,
    pub file: String,
    pub cause: String,
}

pub fn read_class(download: &Path, outputs: &Outputs, setup: &Setup) -> Result<Class> {
    let by_code = Some(ByCode { name: "queen", is_match: is_queen });
    let wanted = Wanted { starters: FILES.into(), by_code, ..Wanted::default() };
    Class::read(download, setup, &wanted, outputs.paths())
}

pub fn compile(class: &Class, builder: &Builder) -> Result<Participants> {
    let students: Vec<_> = class.students.iter().zip(distinct_owners(&class.students)).collect();
    let results = terminal::map_with_status("Compiling", &students, |(student, owner)| {
        enter(student, owner.clone(), builder)
    })?;
    let mut participants = Participants { entries: Vec::new(), left_out: Vec::new() };
    for result in results {
        match result {
            Ok(entry) => participants.entries.push(entry),
            Err(left_out) => participants.left_out.push(left_out),
        }
    }
    Ok(participants)
}

/// Numbers the students who share a name. Their ids are private, so they cannot be used here.
fn distinct_owners(students: &[Student]) -> Vec<Owner> {
    let same_name = students.chunk_by(|a, b| a.owner.name == b.owner.name);
    let owners = same_name.flat_map(|group| {
        group.iter().zip(1..).map(|(Student { owner, .. }, number): (_, usize)| match group.len() {
            1 => owner.clone(),
            _ => Owner { name: format!("{} ({number})", owner.name), id: owner.id.clone() },
        })
    });
    owners.collect()
}

fn enter(student: &Student, owner: Owner, builder: &Builder) -> Result<Result<Entry, LeftOut>> {
    let answer = match choose_file(student) {
        Ok(answer) => answer,
        Err(cause) => return Ok(Err(LeftOut { owner, file: String::new(), cause })),
    };
    let file = answer.file.clone();
    let built = match answer.code() {
        Ok(source) => build(source, builder)?.map(|program| (source, program)),
        Err(failure) => Err(failure.cause),
    };
    Ok(match built {
        Ok((source, program)) => {
            let (code, warning) = (fingerprint(source), warning_about(student, source));
            Ok(Entry { owner, file, code, program, warning })
        }
        Err(cause) => Err(LeftOut { owner, file, cause }),
    })
}

/// Returns the first of [`FILES`] that the student has changed, or else an unchanged `queen.rs`.
fn choose_file(student: &Student) -> Result<&Answer, String> {
    for (name, starter) in FILES {
        let is_changed = |answer: &&Answer| answer.differs_from(starter);
        match student.answers_to(name).iter().filter(is_changed).collect::<Vec<_>>()[..] {
            [] => {}
            [answer] => return Ok(answer),
            ref several => {
                let files: Vec<_> = several.iter().map(|answer| answer.file.clone()).collect();
                let files = short_list(&files, 5);
                return Err(format!("There are several queens: {files}. Delete all but one."));
            }
        }
    }
    student.answers_to("queen").first().ok_or_else(|| {
        let cause = "No file has a queen with `impl Plugin for Homework`, as the starter has.";
        format!("{cause}{}", not_used(&student.other_files()))
    })
}

/// Returns a warning if `source` may not be the queen that the student meant to enter.
fn warning_about(student: &Student, source: &str) -> Option<String> {
    let mut others = student.other_files();
    if fingerprint(source) == fingerprint(QUEEN_STARTER) {
        return Some(format!("It is the unchanged starter.{}", not_used(&others)));
    }
    others.retain(|path| {
        let name = path.rsplit('/').next().unwrap_or(path);
        has_extension(name, &["rs"]) && name.to_lowercase().contains("queen")
    });
    let files = short_list(&others, 5);
    (!others.is_empty())
        .then(|| format!("There is no queen with `impl Plugin for Homework` in {files}."))
}

fn not_used(files: &[String]) -> String {
    if files.is_empty() { String::new() } else { format!(" Not used: {}.", short_list(files, 5)) }
}

fn build(source: &str, builder: &Builder) -> Result<Result<Program, String>> {
    match builder.build_entry(source, QUEEN_STARTER)? {
        Ok(built) => Program::load(&built.read()?),
        Err(failure) => Ok(Err(failure.cause)),
    }
}
