//! Everything that the terminal reads from or writes to a file: saves, inputs and outputs.

pub mod disk;
pub mod draft;
pub mod lines;
mod lock;
pub mod outputs;
pub mod paths;
pub mod sink;
pub mod source_files;
pub mod spreadsheet;
