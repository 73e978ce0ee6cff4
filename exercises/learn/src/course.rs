//! A course: a folder with one subfolder for each exercise, and perhaps a subfolder of challenges.
//! docs/teaching/writing-exercises.md describes the format.

pub mod cases;
pub mod challenge;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

pub use self::challenge::Challenge;
use crate::files::{self, cannot, repository_root};
use crate::source;

/// The files that are compiled beside an answer have these names.
const RESERVED_NAMES: [&str; 5] = ["answer", "check", "kit", "main", "runner"];

const CHALLENGES_FOLDER: &str = "challenges";

pub const EXERCISE_FILES: [&str; 5] =
    ["task.md", "hints.md", "starter.rs", "check.rs", "solution.rs"];

pub struct Course {
    pub folder: PathBuf,
    pub is_built_in: bool,
    /// In the order of the course.
    pub exercises: Vec<Exercise>,
    pub challenges: Vec<Challenge>,
    /// Files for the student that have no check, such as a tournament entry.
    extras: Vec<WorkFile>,
}

pub struct Exercise {
    pub name: String,
    pub folder: PathBuf,
    pub title: String,
    /// Markdown, without the title.
    pub task: String,
    pub hints: Vec<String>,
    pub starter: String,
    pub check: String,
    /// Students' copies of a course need no solutions.
    pub solution: Option<String>,
    pub points: u32,
    needs_only_std: bool,
}

/// The parts of a course that a command line names, in the order of the course.
pub struct Selection<'a> {
    pub exercises: Vec<&'a Exercise>,
    pub challenges: Vec<&'a Challenge>,
    /// Whether the command line names nothing, and so means the whole course.
    pub is_default: bool,
}

/// A file that the course puts into a workbook.
#[derive(Clone)]
pub struct WorkFile {
    /// The file's name, without `.rs`.
    pub name: String,
    pub starter: String,
}

/// The content of `course.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    order: Vec<String>,
    points: BTreeMap<String, toml::Value>,
}

impl Course {
    /// Reads the course in `folder`, or else the built-in one.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let built_in = repository_root().join("exercises").join("course");
        let folder = folder.unwrap_or(&built_in);
        let paths = visible_entries(folder)?;
        let (mut exercises, mut challenges) = (Vec::new(), Vec::new());
        for path in paths.iter().filter(|path| path.is_dir()) {
            if path.ends_with(CHALLENGES_FOLDER) {
                let folders = visible_entries(path)?.into_iter().filter(|path| path.is_dir());
                challenges = folders.map(|path| Challenge::read(&path)).collect::<Result<_>>()?;
            } else {
                exercises.push(Exercise::read(path)?);
            }
        }
        ensure!(
            !exercises.is_empty() || !challenges.is_empty(),
            "{} has no exercises; a course has one subfolder for each exercise",
            folder.display()
        );
        let mut extras = Vec::new();
        for path in paths.iter().filter(|path| path.extension() == Some("rs".as_ref())) {
            let name = valid_name(path, path.file_stem())?;
            extras.push(WorkFile { name, starter: read_text(path)? });
        }
        let is_built_in = fs::canonicalize(folder).ok() == fs::canonicalize(&built_in).ok();
        let mut course =
            Self { folder: path::absolute(folder)?, is_built_in, exercises, challenges, extras };

        let mut names = BTreeSet::new();
        if let Some(file) = course.work_files().find(|file| !names.insert(file.name.clone())) {
            bail!(
                "{} has two exercises, challenges or files named {}",
                folder.display(),
                file.name
            );
        }
        let settings = folder.join("course.toml");
        course.apply_settings(&settings).with_context(cannot("use", &settings))?;
        Ok(course)
    }

    fn apply_settings(&mut self, path: &Path) -> Result<()> {
        let Settings { order, points } =
            if path.exists() { toml::from_str(&read_text(path)?)? } else { Settings::default() };
        let exercises = self.exercises.iter_mut().map(|it| (&it.name, &mut it.points));
        let challenges = self.challenges.iter_mut().map(|it| (&it.name, &mut it.points));
        let mut all_points: BTreeMap<_, _> = exercises.chain(challenges).collect();
        for name in order.iter().chain(points.keys()) {
            let slot = all_points.get_mut(name);
            let slot = slot.with_context(|| {
                format!("it names '{name}', but there is no folder with that name")
            })?;
            if let Some(value) = points.get(name) {
                let whole = value.as_integer().and_then(|points| u16::try_from(points).ok());
                let error = || format!("the points of {name} must be a whole number, such as 2");
                **slot = whole.with_context(error)?.into();
            }
        }
        let place =
            |name: &str| order.iter().position(|other| other == name).unwrap_or(order.len());
        // Comparing the lengths puts `shapes2` before `shapes10`.
        self.exercises.sort_by_cached_key(|it| {
            (place(&it.name), it.lesson().to_owned(), it.name.len(), it.name.clone())
        });
        self.challenges.sort_by_key(|it| (place(&it.name), it.minutes));
        Ok(())
    }

    /// Returns the challenge with this name or file name.
    pub fn find_challenge(&self, word: &str) -> Result<&Challenge> {
        let found = self.challenges.iter().find(|challenge| challenge.name == normalise(word));
        found.with_context(|| {
            let names = self.challenges.iter().map(|challenge| challenge.name.as_str());
            unknown_name("challenge", word, names, "challenge")
        })
    }

    /// Returns the exercise with this name or file name, or all exercises of the lesson `word`.
    pub fn matching(&self, word: &str) -> Result<Vec<&Exercise>> {
        let name = normalise(word);
        if let Some(exercise) = self.exercises.iter().find(|exercise| exercise.name == name) {
            return Ok(vec![exercise]);
        }
        let found: Vec<_> = self.exercises.iter().filter(|it| it.lesson() == name).collect();
        if found.is_empty() {
            let exercises = self.exercises.iter().map(|exercise| exercise.name.as_str());
            let challenges = self.challenges.iter().map(|challenge| challenge.name.as_str());
            ensure!(
                self.find_challenge(word).is_err(),
                "{name} is a challenge, and this command is only for exercises"
            );
            bail!(unknown_name("exercise", word, exercises.chain(challenges), "list"));
        }
        Ok(found)
    }

    /// Like [`Self::matching`], but returns only the first exercise of a lesson.
    pub fn find(&self, word: &str) -> Result<&Exercise> {
        Ok(self.matching(word)?[0])
    }

    /// Returns the exercises and challenges that `words` name. No words mean all of them.
    pub fn select(&self, words: &[String]) -> Result<Selection<'_>> {
        let mut names = BTreeSet::new();
        for word in words {
            match self.find_challenge(word) {
                Ok(challenge) => names.extend([&challenge.name]),
                Err(_) => names.extend(self.matching(word)?.iter().map(|exercise| &exercise.name)),
            }
        }
        let is_selected = |name: &String| words.is_empty() || names.contains(name);
        Ok(Selection {
            exercises: self.exercises.iter().filter(|it| is_selected(&it.name)).collect(),
            challenges: self.challenges.iter().filter(|it| is_selected(&it.name)).collect(),
            is_default: words.is_empty(),
        })
    }

    pub fn work_files(&self) -> impl Iterator<Item = WorkFile> {
        let challenges = self.challenges.iter().map(Challenge::work_file);
        self.exercises.iter().map(Exercise::work_file).chain(challenges).chain(self.extras.clone())
    }

    /// Like [`Self::find`], but also finds a challenge, or a file that has no check.
    pub fn find_work_file(&self, word: &str) -> Result<WorkFile> {
        match self.work_files().find(|file| file.name == normalise(word)) {
            Some(file) => Ok(file),
            None => self.find(word).map(Exercise::work_file),
        }
    }
}

impl Exercise {
    fn read(folder: &Path) -> Result<Self> {
        let optional = |name: &str| {
            let path = folder.join(name);
            path.exists().then(|| read_text(&path)).transpose()
        };
        ensure!(
            !folder.join("story.md").exists(),
            "{} is a challenge; move it into a folder named {CHALLENGES_FOLDER} in the course",
            folder.display()
        );
        for name in ["task.md", "starter.rs", "check.rs"] {
            let needed = "an exercise needs task.md, starter.rs and check.rs";
            ensure!(folder.join(name).exists(), "{} has no {name}; {needed}", folder.display());
        }
        let (title, task) = read_titled(&folder.join("task.md"))?;
        let starter = read_text(&folder.join("starter.rs"))?;
        let check = read_text(&folder.join("check.rs"))?;
        let solution = optional("solution.rs")?;
        let needs_only_std =
            [&starter, &check].into_iter().chain(&solution).all(|it| !source::uses_libraries(it));
        Ok(Self {
            name: valid_name(folder, folder.file_name())?,
            folder: path::absolute(folder)?,
            title,
            task,
            hints: list_items(&optional("hints.md")?.unwrap_or_default()),
            starter,
            check,
            solution,
            points: 1,
            needs_only_std,
        })
    }

    /// Returns the name without its final number. Exercises that share it form a lesson.
    pub fn lesson(&self) -> &str {
        self.name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
    }

    /// Returns whether the exercise belongs to one of Tiltyard's own lessons.
    pub fn has_built_in_lesson(&self) -> bool {
        repository_root().join(format!("docs/lessons/{}.md", self.lesson())).exists()
    }

    /// Returns whether the exercise can be checked without Tiltyard or any other library.
    pub fn needs_only_std(&self) -> bool {
        self.needs_only_std
    }

    /// Returns the end of the task, which says how to play the exercise.
    pub fn how_to_play(&self) -> Option<&str> {
        self.task.find("Play it:").map(|start| &self.task[start..])
    }

    /// Returns the starter with the task above it, as a comment.
    pub fn work_file(&self) -> WorkFile {
        let task = format!("{}: {}\n\n{}", self.name, self.title, self.task);
        let comment: Vec<_> =
            task.lines().map(|line| format!("//! {line}").trim_end().to_owned()).collect();
        let starter = format!("{}\n\n{}", comment.join("\n"), self.starter);
        WorkFile { name: self.name.clone(), starter }
    }
}

/// Returns the message for a mistyped name. `list_command` is the command that shows the names.
fn unknown_name<'a>(
    kind: &str,
    word: &str,
    names: impl Iterator<Item = &'a str>,
    list_command: &str,
) -> String {
    let distance = |known: &&str| strsim::damerau_levenshtein(known, &normalise(word));
    match names.min_by_key(distance).filter(|closest| distance(closest) <= 2) {
        Some(closest) => format!("unknown {kind} '{word}'; did you mean '{closest}'?"),
        None => format!(
            "unknown {kind} '{word}'; `{list_command}` shows the names, and --course picks another course"
        ),
    }
}

/// Lists a folder in order of name, without the names that start with `.` or `_`.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(cannot("read the course", folder))?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

/// Returns `name` if it can be the name of a Rust module.
fn valid_name(path: &Path, name: Option<&std::ffi::OsStr>) -> Result<String> {
    let name = name.unwrap_or_default().to_string_lossy();
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let reason = if RESERVED_NAMES.contains(&&*name) {
        "that name is reserved; add a number to it"
    } else if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_allowed) {
        "a name starts with a letter, and has only lowercase letters, digits and '_'"
    } else {
        return Ok(name.into());
    };
    Err(anyhow!("cannot use {}: {reason}", path.display()))
}

fn read_text(path: &Path) -> Result<String> {
    let text = files::read_text(path)?;
    ensure!(!text.contains('\u{fffd}'), "cannot read {}: save it as UTF-8", path.display());
    Ok(text)
}

/// Reads a Markdown file, and returns its title and the rest.
fn read_titled(path: &Path) -> Result<(String, String)> {
    let text = read_text(path)?;
    let (heading, rest) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
    let title = heading.strip_prefix('#');
    let title = title.with_context(|| {
        format!("{} must start with a title, as in '# A title'", path.display())
    })?;
    Ok((title.trim_start_matches('#').trim().into(), rest.trim_start_matches('\n').into()))
}

/// Turns a typed name or path, such as `workbook/State1.rs`, into a name.
fn normalise(word: &str) -> String {
    Path::new(word.trim()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns the items of a Markdown list. Text before the first item, except a heading, is an item too.
fn list_items(markdown: &str) -> Vec<String> {
    let mut items = vec![String::new()];
    for line in markdown.lines().skip_while(|line| line.is_empty() || line.starts_with('#')) {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let is_marker = |word: &str| {
            ["-", "*", "+"].contains(&word) || word.strip_suffix(['.', ')']).is_some_and(is_number)
        };
        match (line.split_once(char::is_whitespace), items.last_mut()) {
            (Some((word, text)), _) if is_marker(word) => items.push(text.into()),
            (_, Some(item)) => item.extend(["\n", line.strip_prefix("  ").unwrap_or(line)]),
            (_, None) => {}
        }
    }
    items.iter().map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect()
}

#[cfg(test)]
mod tests;
