//! Prints the cost of one change, place by place.

use std::path::Path;

use anyhow::{Context, Result};
use tiltyard_cost::{ChangedPlace, Cost, Design, SyntaxError};

use crate::files::{self, cannot};
use crate::terminal::{BOLD, print_line, printable};

/// `cargo learn cost`
pub fn print_cost_between(old: &Path, new: &Path) -> Result<()> {
    let read = |path| Design::parse(&files::read_text(path)?).with_context(cannot("measure", path));
    print(&Cost::between(&read(old)?, &read(new)?));
    Ok(())
}

pub fn print_change(old: &str, new: &str) -> Result<(), SyntaxError> {
    print(&Cost::between(&Design::parse(old)?, &Design::parse(new)?));
    Ok(())
}

pub fn print_size(program: &str, start: &str) -> Result<(), SyntaxError> {
    let size = |it: Design| format!("{} lines in {} places", it.line_count(), it.place_count());
    let (own, start) = (size(Design::parse(program)?), size(Design::parse(start)?));
    print_line(format_args!("Your design has {own}.\nThe starting code has {start}."));
    Ok(())
}

fn print(cost: &Cost) {
    if !cost.places.is_empty() {
        print_line("change   reopened  added  place");
    }
    for ChangedPlace { name, change, lines_reopened, lines_added } in &cost.places {
        let name = printable(name);
        print_line(format_args!("{change:<8} {lines_reopened:>8} {lines_added:>6}  {name}"));
    }
    print_line(format_args!("{BOLD}{}{BOLD:#}", cost.figures()));
}
