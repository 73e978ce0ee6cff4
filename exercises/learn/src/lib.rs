//! `cargo learn`, and the parts of it that the grader and `cargo web` share.
//!
//! Each module uses only the modules below it in this table.
//!
//! | Module | Responsibility |
//! |---|---|
//! | [`student`] | the commands for students, and their workbook |
//! | [`cli`] | parses the command line |
//! | [`build`] | compiles an answer with its check |
//! | [`course`] | reads a folder of exercises and challenges |
//! | [`attempt`] | names the copies of a challenge's program |
//! | [`source`] | simple questions about the text of a Rust file |
//! | [`files`], [`process`], [`terminal`] | files, other programs, and printing |

#![allow(missing_docs, reason = "the crate is internal, so obvious items need no comment")]

pub mod attempt;
pub mod build;
pub mod cli;
pub mod course;
pub mod files;
pub mod process;
pub mod source;
pub mod student;
pub mod terminal;
