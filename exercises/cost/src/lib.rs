//! Measures what a change to a Rust file costs.
//!
//! A file is split into *places*: functions, methods, types, constants and so on. Each place is
//! printed in one standard layout, without comments. Two versions of a file are then compared place
//! by place, so formatting, comments and the order of items cost nothing.
//!
//! ```
//! use tiltyard_cost::{Cost, Design};
//!
//! let old = Design::parse("fn price() -> u32 { 1 }")?;
//! let new = Design::parse("const TAX: u32 = 2; fn price() -> u32 { 1 + TAX }")?;
//! let figures = Cost::between(&old, &new).figures();
//! assert_eq!(figures.to_string(), "1 places edited, 3 lines reopened, 2 lines added");
//! # Ok::<(), tiltyard_cost::SyntaxError>(())
//! ```

mod cost;
mod design;
mod layout;
mod normalise;
mod tokens;

pub use crate::cost::{Change, ChangedPlace, Cost, Figures, History};
pub use crate::design::{Design, SyntaxError};

/// Returns the lines that differ between two texts, with three lines around them, as `diff -u` does.
pub fn diff(old: &str, new: &str) -> String {
    let mut diff = similar::TextDiff::configure();
    let diff = diff.algorithm(similar::Algorithm::Patience).diff_lines(old, new);
    diff.unified_diff().missing_newline_hint(false).to_string()
}
