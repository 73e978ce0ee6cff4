//! `cargo learn`, and the parts of it that the grader, the tournament and `cargo web` share.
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
//! | `page` | packs a web page into one file; only with the feature `page` |
//! | [`source`] | simple questions about the text of a Rust file |
//! | [`files`], [`process`], [`terminal`] | files, other programs, and printing |

#![allow(missing_docs, reason = "the crate is internal, so obvious items need no comment")]

pub mod attempt;
pub mod build;
pub mod cli;
pub mod course;
pub mod files;
#[cfg(feature = "page")]
pub mod page;
pub mod process;
pub mod source;
pub mod student;
pub mod terminal;
