//! Finds the file with each student's queen, and compiles it.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use rayon::prelude::*;
use tiltyard_grader::class::{Answer, Class, Owner, Student, Wanted};
use tiltyard_grader::reports::short_list;
use tiltyard_learn::build::Builder;
use tiltyard_learn::cli::Setup;
use tiltyard_learn::files::cannot;
use tiltyard_learn::source::{fingerprint, is_plugin};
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
pub struct Field {
    pub entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
}

impl Field {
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
}

pub struct LeftOut {
    pub owner: Owner,
    pub file: String,
    pub cause: String,
}

pub fn read_class(download: &Path, outputs: &Outputs, setup: &Setup) -> Result<Class> {
    let wanted = Wanted { starters: FILES.into(), ..Wanted::default() };
    Class::read(download, setup, &wanted, outputs.paths())
}

pub fn compile(class: &Class, builder: &Builder) -> Result<Field> {
    let (students, next_number) = (&class.students, AtomicUsize::new(1));
    let results = students.par_iter().zip(distinct_owners(students)).map(|(student, owner)| {
        let number = next_number.fetch_add(1, Ordering::Relaxed);
        terminal::status(&format!("Compiling {number} of {}", students.len()));
        enter(student, owner, builder)
    });
    let mut field = Field { entries: Vec::new(), left_out: Vec::new() };
    for result in results.collect::<Result<Vec<_>>>()? {
        match result {
            Ok(entry) => field.entries.push(entry),
            Err(left_out) => field.left_out.push(left_out),
        }
    }
    terminal::status("");
    Ok(field)
}

/// Numbers the students who share a name. Their ids would do, but the names go to the whole class.
fn distinct_owners(students: &[Student]) -> Vec<Owner> {
    let namesakes = students.chunk_by(|a, b| a.owner.name == b.owner.name);
    let owners = namesakes.flat_map(|group| {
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
    let (file, source) = (answer.file.clone(), answer.source.as_deref());
    let program = match source {
        Ok(source) => build(source, builder)?,
        Err(reason) => Err(format!("It cannot be used: {reason}.")),
    };
    Ok(match program {
        Ok(program) => {
            Ok(Entry { owner, file, code: fingerprint(source.unwrap_or_default()), program })
        }
        Err(cause) => Err(LeftOut { owner, file, cause }),
    })
}

/// Returns the first of [`FILES`] that the student has changed, or else an unchanged `queen.rs`.
fn choose_file(student: &Student) -> Result<&Answer, String> {
    // A whole clone of Tiltyard has an example with the same name.
    let is_own = |answer: &&Answer| !answer.file.ends_with("/examples/queen.rs");
    let files = |name| student.answers_to(name).iter().filter(is_own);
    for (name, starter) in FILES {
        let starter = Ok(fingerprint(starter));
        let changed =
            files(name).filter(|answer| answer.source.as_deref().map(fingerprint) != starter);
        match changed.collect::<Vec<_>>()[..] {
            [] => {}
            [answer] => return Ok(answer),
            ref several => {
                let files: Vec<_> = several.iter().map(|answer| answer.file.clone()).collect();
                let files = short_list(&files, 5);
                return Err(format!("The names do not say which file is the latest: {files}."));
            }
        }
    }
    files("queen").next().ok_or_else(|| match &student.other_files()[..] {
        [] => "There is no queen.rs.".into(),
        others => format!("There is no queen.rs. Not used: {}.", short_list(others, 5)),
    })
}

fn build(source: &str, builder: &Builder) -> Result<Result<Program, String>> {
    if !is_plugin(source) {
        return Ok(Err("It has no `impl Plugin for Homework`, as the starter has.".into()));
    }
    match builder.build_entry(source, QUEEN_STARTER)? {
        Ok(built) => {
            Program::load(&fs::read(&built.path).with_context(cannot("read", &built.path))?)
        }
        Err(failure) => Ok(Err(failure.cause)),
    }
}
