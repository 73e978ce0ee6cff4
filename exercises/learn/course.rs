//! The exercises in their order, and where the parts of each are kept.

use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard::{Pattern, Problem};

const HINTS: &str = include_str!("../hints.md");

/// The lessons in the order of `explain`. Each needs only those before it.
const ORDER: [Pattern; 12] = [
    Pattern::Plugin,
    Pattern::Factory,
    Pattern::Builder,
    Pattern::Decorator,
    Pattern::Composite,
    Pattern::Chain,
    Pattern::Command,
    Pattern::Memento,
    Pattern::Observer,
    Pattern::Adapter,
    Pattern::Strategy,
    Pattern::State,
];

/// The clone's root.
pub fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().unwrap_or(package)
}

/// Its place in the course. Each lesson has two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Exercise(usize);

impl Exercise {
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..2 * ORDER.len()).map(Self)
    }

    /// The exercise that `word` names, as its file does too, or both of a lesson.
    pub fn all_named(word: &str) -> Result<Vec<Self>, Problem> {
        let name = Path::new(word.trim()).file_stem().unwrap_or_default();
        let fits = |one: &Self| {
            [&*one.to_string(), one.lesson()].iter().any(|it| name.eq_ignore_ascii_case(it))
        };
        let found: Vec<_> = Self::all().filter(fits).collect();
        if found.is_empty() {
            let names: Vec<_> = Self::all().map(String::from).collect();
            return Err(Problem::unknown("exercise", word, names.iter().map(String::as_str)));
        }
        Ok(found)
    }

    pub fn named(word: &str) -> Result<Self, Problem> {
        Self::all_named(word).map(|found| found[0])
    }

    pub fn lesson(self) -> &'static str {
        ORDER[self.0 / 2].name()
    }

    /// A lesson's second exercise is a plugin for a real game.
    pub fn is_playable(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn file_name(self) -> String {
        format!("{self}.rs")
    }

    pub fn check(self) -> PathBuf {
        self.part("checks")
    }

    pub fn solution(self) -> PathBuf {
        self.part("solutions")
    }

    /// Without the marks by which the lessons quote it.
    pub fn starter(self) -> Result<String, Problem> {
        let path = self.part("starters");
        let text = fs::read_to_string(&path).map_err(|error| failed("read", &path, &error))?;
        Ok(text.split_inclusive('\n').filter(|line| !line.contains("// ANCHOR")).collect())
    }

    /// The comment at the top of its starter. The first line is a title.
    pub fn task(self) -> Result<String, Problem> {
        let starter = self.starter()?;
        let lines = starter.lines().map_while(|line| line.strip_prefix("//!"));
        Ok(lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n"))
    }

    /// The end of its task, if it can be played.
    pub fn how_to_play(self) -> Option<String> {
        let mut task = self.task().ok()?;
        task.find("Play it:").map(|start| task.split_off(start))
    }

    pub fn hints(self) -> Vec<&'static str> {
        let heading = format!("{self}\n");
        let section = HINTS.split("\n## ").find_map(|section| section.strip_prefix(&heading));
        section.unwrap_or_default().split("\n- ").skip(1).map(str::trim_end).collect()
    }

    fn part(self, folder: &str) -> PathBuf {
        root().join("exercises").join(folder).join(self.file_name())
    }
}

/// A file could not be dealt with as `verb` says.
pub fn failed(verb: &str, path: &Path, error: &impl Display) -> Problem {
    Problem::new(format!("cannot {verb} {}: {error}", path.display()))
}

impl Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.lesson(), self.0 % 2 + 1))
    }
}

impl From<Exercise> for String {
    fn from(exercise: Exercise) -> Self {
        exercise.to_string()
    }
}

impl TryFrom<String> for Exercise {
    type Error = Problem;

    fn try_from(name: String) -> Result<Self, Problem> {
        Self::named(&name)
    }
}
