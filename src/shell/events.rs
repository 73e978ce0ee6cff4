//! What the shell itself tells: menus, prompts and errors are events like any other.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::{Event, Level, Problem, Tint, Topic};

#[derive(Serialize)]
pub(super) struct Said {
    pub text: String,
}

impl Event for Said {
    const TOPIC: Topic = Topic::new("shell::said", Level::Info);
}

impl Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(super) type Complaint<'a> = Trouble<'a, true>;
pub(super) type Warning<'a> = Trouble<'a, false>;

/// A problem in the form that compilers use, so that editors can jump to its line.
#[derive(Serialize)]
pub(super) struct Trouble<'a, const IS_ERROR: bool> {
    file: Option<&'a str>,
    cause: String,
}

impl<'a, const IS_ERROR: bool> From<&'a Problem> for Trouble<'a, IS_ERROR> {
    fn from(problem: &'a Problem) -> Self {
        let file = problem.file();
        Self { file, cause: file.map_or_else(|| problem.to_string(), |_| problem.cause().into()) }
    }
}

impl<const IS_ERROR: bool> Event for Trouble<'_, IS_ERROR> {
    const TOPIC: Topic = if IS_ERROR {
        Topic::new("shell::error", Level::Error)
    } else {
        Topic::new("shell::warning", Level::Warn)
    };

    fn tint(&self) -> Tint {
        if IS_ERROR { Tint::Bad } else { Tint::Strong }
    }
}

impl<const IS_ERROR: bool> Display for Trouble<'_, IS_ERROR> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "{}: {}", if IS_ERROR { "error" } else { "warning" }, self.cause)
    }
}
