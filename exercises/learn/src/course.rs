//! A course: a folder with one subfolder for each exercise. docs/teaching.md describes the format.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use crate::files::{self, cannot, repository_root};
use crate::source;

/// The files that are compiled beside an answer have these names.
const RESERVED_NAMES: [&str; 5] = ["answer", "check", "kit", "main", "runner"];

pub struct Course {
    pub folder: PathBuf,
    pub is_built_in: bool,
    /// In the order of the course. There is at least one.
    pub exercises: Vec<Exercise>,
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
        let exercises = paths.iter().filter(|path| path.is_dir()).map(|path| Exercise::read(path));
        let mut exercises = exercises.collect::<Result<Vec<_>>>()?;
        ensure!(
            !exercises.is_empty(),
            "{} has no exercises; a course has one subfolder for each exercise",
            folder.display()
        );
        let settings = folder.join("course.toml");
        apply_settings(&settings, &mut exercises).with_context(cannot("use", &settings))?;

        let mut extras = Vec::new();
        for path in paths.iter().filter(|path| path.extension() == Some("rs".as_ref())) {
            let name = valid_name(path, path.file_stem())?;
            let is_taken = exercises.iter().any(|exercise| exercise.name == name);
            ensure!(!is_taken, "{} has the same name as an exercise", path.display());
            extras.push(WorkFile { name, starter: read_text(path)? });
        }
        let is_built_in = fs::canonicalize(folder).ok() == fs::canonicalize(&built_in).ok();
        Ok(Self { folder: path::absolute(folder)?, is_built_in, exercises, extras })
    }

    /// Returns the exercise with this name or file name, or all exercises of the lesson `word`.
    pub fn matching(&self, word: &str) -> Result<Vec<&Exercise>> {
        let name = normalise(word);
        if let Some(exercise) = self.exercises.iter().find(|exercise| exercise.name == name) {
            return Ok(vec![exercise]);
        }
        let found: Vec<_> = self.exercises.iter().filter(|it| it.lesson() == name).collect();
        if found.is_empty() {
            let distance = |known: &&str| strsim::damerau_levenshtein(known, &name);
            let names = self.exercises.iter().map(|exercise| exercise.name.as_str());
            match names.min_by_key(distance).filter(|closest| distance(closest) <= 2) {
                Some(closest) => bail!("unknown exercise '{word}'; did you mean '{closest}'?"),
                None => bail!(
                    "unknown exercise '{word}'; `list` shows the names, and --course picks another course"
                ),
            }
        }
        Ok(found)
    }

    /// Like [`Self::matching`], but returns only the first exercise of a lesson.
    pub fn find(&self, word: &str) -> Result<&Exercise> {
        Ok(self.matching(word)?[0])
    }

    /// Returns the exercises that `words` name, in course order. No words mean all exercises.
    pub fn select(&self, words: &[String]) -> Result<Vec<&Exercise>> {
        let named = words.iter().map(|word| self.matching(word)).collect::<Result<Vec<_>>>()?;
        let is_named = |it: &&Exercise| named.iter().flatten().any(|other| other.name == it.name);
        Ok(self.exercises.iter().filter(|it| words.is_empty() || is_named(it)).collect())
    }

    pub fn work_files(&self) -> impl Iterator<Item = WorkFile> {
        self.exercises.iter().map(Exercise::work_file).chain(self.extras.iter().cloned())
    }

    /// Like [`Self::find`], but also finds a file that has no check.
    pub fn find_work_file(&self, word: &str) -> Result<WorkFile> {
        match self.extras.iter().find(|extra| extra.name == normalise(word)) {
            Some(extra) => Ok(extra.clone()),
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
        let required = |name: &str| {
            optional(name)?.with_context(|| {
                let needed = "an exercise needs task.md, starter.rs and check.rs";
                format!("{} has no {name}; {needed}", folder.display())
            })
        };
        let text = required("task.md")?;
        let (heading, task) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        let title = heading.strip_prefix('#').with_context(|| {
            format!(
                "{} must start with a title, as in '# A title'",
                folder.join("task.md").display()
            )
        })?;
        Ok(Self {
            name: valid_name(folder, folder.file_name())?,
            folder: path::absolute(folder)?,
            title: title.trim_start_matches('#').trim().into(),
            task: task.trim_start_matches('\n').into(),
            hints: list_items(&optional("hints.md")?.unwrap_or_default()),
            starter: required("starter.rs")?,
            check: required("check.rs")?,
            solution: optional("solution.rs")?,
            points: 1,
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
        let texts = [&self.starter, &self.check].into_iter().chain(&self.solution);
        !texts.into_iter().any(|text| source::uses_libraries(text))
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

fn apply_settings(path: &Path, exercises: &mut [Exercise]) -> Result<()> {
    let Settings { order, points } =
        if path.exists() { toml::from_str(&read_text(path)?)? } else { Settings::default() };
    for name in order.iter().chain(points.keys()) {
        let exists = exercises.iter().any(|exercise| exercise.name == *name);
        ensure!(exists, "it names '{name}', but there is no folder with that name");
    }
    for exercise in &mut *exercises {
        let Some(value) = points.get(&exercise.name) else { continue };
        let whole = value.as_integer().and_then(|points| u16::try_from(points).ok());
        let error = || format!("the points of {} must be a whole number, such as 2", exercise.name);
        exercise.points = whole.with_context(error)?.into();
    }
    exercises.sort_by_cached_key(|exercise| {
        let place = order.iter().position(|name| *name == exercise.name).unwrap_or(order.len());
        // Comparing the lengths puts `shapes2` before `shapes10`.
        (place, exercise.lesson().to_owned(), exercise.name.len(), exercise.name.clone())
    });
    Ok(())
}

fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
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
        "a name starts with a letter, and has only small letters, digits and '_'"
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
