//! Sorts the files of a download by student and by exercise.

mod download;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tiltyard_learn::attempt::CopyId;
use tiltyard_learn::build::Failure;
use tiltyard_learn::cli::Setup;
use tiltyard_learn::course::Selection;
use tiltyard_learn::source::fingerprint;

use self::download::{Entry, FilePath, Reader};
use self::names::{AnswerName, Upload, Version};
pub use self::names::{Owner, has_extension};

pub struct Class {
    /// In order of name.
    pub students: Vec<Student>,
    /// The files that belong to no student.
    pub unassigned: Vec<String>,
}

pub struct Student {
    pub owner: Owner,
    pub is_late: bool,
    /// The files to mark, for each exercise. There are several if nothing says which is the latest.
    pub answers: BTreeMap<Slot, Vec<Answer>>,
    /// Each file that looked like work but is not marked, with the reason.
    pub skipped: Vec<String>,
    /// The files in `skipped` that cannot be opened, and so may contain answers.
    pub unreadable: Vec<String>,
    /// The Rust files that are not named after any exercise.
    pub misnamed: Vec<String>,
    /// All other files. A folder with no answers in it is one entry.
    pub unused: Vec<String>,
}

/// What a file is for: an exercise, a challenge, or one of a challenge's copies.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub name: String,
    pub copy: Option<CopyId>,
}

impl Student {
    /// Returns the files that answer an exercise, or that are a challenge's working file.
    pub fn answers_to(&self, name: &str) -> &[Answer] {
        self.answers.get(&Slot { name: name.into(), copy: None }).map_or(&[], Vec::as_slice)
    }

    pub fn copies_of(&self, challenge: &str) -> BTreeMap<CopyId, &[Answer]> {
        let slots = self.answers.iter().filter(|(slot, _)| slot.name == challenge);
        slots.filter_map(|(slot, files)| Some((slot.copy?, files.as_slice()))).collect()
    }

    /// Returns every file that was not marked, with the likeliest answers first.
    pub fn other_files(&self) -> Vec<String> {
        [&self.skipped[..], &self.misnamed, &self.unused].concat()
    }
}

pub struct Answer {
    /// The path from the top of the download.
    pub file: String,
    /// The code, or the reason why it cannot be used.
    pub source: Result<String, String>,
}

impl Answer {
    pub fn code(&self) -> Result<&str, Failure> {
        self.source
            .as_deref()
            .map_err(|reason| Failure::new(format!("It cannot be used: {reason}.")))
    }

    pub fn differs_from(&self, starter: &str) -> bool {
        self.source.as_deref().map(fingerprint) != Ok(fingerprint(starter))
    }
}

type File<'a> = (&'a FilePath, &'a Entry);

/// The files to look for.
#[derive(Default)]
pub struct Wanted<'a> {
    /// The name and the starter of each file.
    pub starters: BTreeMap<&'a str, &'a str>,
    pub challenges: BTreeSet<&'a str>,
    /// The file that is recognised by its code, and so can have any name.
    pub by_code: Option<ByCode<'a>>,
}

#[derive(Clone, Copy)]
pub struct ByCode<'a> {
    pub name: &'a str,
    pub is_match: fn(&str) -> bool,
}

impl<'a> From<&Selection<'a>> for Wanted<'a> {
    fn from(selection: &Selection<'a>) -> Self {
        let exercises = selection.exercises.iter().map(|it| (&*it.name, &*it.starter));
        let challenges = selection.challenges.iter().map(|it| (&*it.name, &*it.start));
        Self {
            starters: exercises.chain(challenges).collect(),
            challenges: selection.challenges.iter().map(|it| &*it.name).collect(),
            by_code: None,
        }
    }
}

/// Knows the names of the course's files, and which of them are wanted.
struct Sorter<'a> {
    known: Vec<String>,
    wanted: &'a Wanted<'a>,
}

impl Class {
    /// Returns a warning for each file that belongs to no student.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.unassigned
            .iter()
            .map(|file| format!("{file} was not used: its name shows no student."))
    }

    /// `outputs` are the paths of the results, which may be inside the download.
    pub fn read<'p>(
        download: &Path,
        setup: &Setup,
        wanted: &Wanted<'_>,
        outputs: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Result<Self> {
        let sorter = Sorter::new(setup, wanted);
        let outputs = outputs.into_iter().flat_map(fs::canonicalize).collect();
        let entries = sorter.read(download, Some(outputs), setup)?;
        let name =
            fs::canonicalize(download)?.file_name().unwrap_or_default().display().to_string();
        let mut by_owner = BTreeMap::new();
        sorter.assign(&entries.iter().collect::<Vec<_>>(), 0, &name, &mut by_owner);

        let unassigned = by_owner.remove(&None).unwrap_or_default();
        let unassigned = unassigned.iter().map(|(path, _)| path.join("/")).collect();
        let students =
            by_owner.into_iter().filter_map(|(owner, files)| Some(sorter.student(owner?, &files)));
        let students: Vec<_> = students.collect();
        ensure!(
            !students.is_empty(),
            "cannot use {}: it has no folder, archive or file with a student's name",
            download.display()
        );
        Ok(Self { students, unassigned })
    }
}

/// Reads a folder that holds the work of a single student.
pub fn read_one_student(folder: &Path, setup: &Setup, wanted: &Wanted<'_>) -> Result<Student> {
    let sorter = Sorter::new(setup, wanted);
    let entries = sorter.read(folder, None, setup)?;
    Ok(sorter.student(Owner::default(), &entries.iter().collect::<Vec<_>>()))
}

impl<'a> Sorter<'a> {
    fn new(setup: &Setup, wanted: &'a Wanted<'a>) -> Self {
        let mut known: Vec<_> = setup.course.work_files().map(|file| file.name).collect();
        known.extend(wanted.starters.keys().map(|&name| name.into()));
        Self { known, wanted }
    }

    /// `outputs` is `None` if the download is one student's, and otherwise has the files to skip.
    fn read(
        &self,
        download: &Path,
        outputs: Option<Vec<PathBuf>>,
        setup: &Setup,
    ) -> Result<BTreeMap<FilePath, Entry>> {
        let reader = Reader {
            is_answer: &|name| self.slot_of(name).is_some(),
            follows_top_links: outputs.is_some(),
            excluded: outputs.unwrap_or_default(),
            stop: &setup.stop,
            entries: BTreeMap::new(),
        };
        let mut entries = reader.read(download)?;
        if let Some(ByCode { name, is_match }) = self.wanted.by_code {
            for (path, entry) in &mut entries {
                let is_candidate =
                    self.answered_by((path, entry)).is_some_and(|it| it.name == name);
                if is_candidate && matches!(entry, Entry::Answer(source) if !is_match(source)) {
                    *entry = Entry::Other;
                }
            }
        }
        Ok(entries)
    }

    fn slot_of(&self, file_name: &str) -> Option<Slot> {
        let Some(AnswerName { exercise, copy, .. }) = AnswerName::parse(file_name, &self.known)
        else {
            let ByCode { name, .. } = self.wanted.by_code.filter(|_| names::is_rust(file_name))?;
            return Some(Slot { name: name.into(), copy: None });
        };
        let copy = copy.filter(|_| self.wanted.challenges.contains(exercise));
        self.wanted.starters.contains_key(exercise).then(|| Slot { name: exercise.into(), copy })
    }

    /// Returns what a file answers, even if the file is unusable.
    fn answered_by(&self, (path, entry): File<'_>) -> Option<Slot> {
        self.slot_of(path.last()?)
            .filter(|_| matches!(entry, Entry::Answer(_) | Entry::Unusable(_)))
    }

    /// Finds the owner of each file in the folder `folder_name`, which is at `depth` in the paths.
    fn assign<'f>(
        &self,
        files: &[File<'f>],
        depth: usize,
        folder_name: &str,
        by_owner: &mut BTreeMap<Option<Owner>, Vec<File<'f>>>,
    ) {
        let children = children(files, depth);
        let owners: Vec<_> =
            children.iter().map(|child| self.owner(child, depth, folder_name)).collect();
        // A download often has the class inside one more folder, or has a folder for each section.
        let has_sections = children.iter().any(|child| self.is_from_course_site(child, depth));
        let may_be_class = has_sections || owners.iter().flatten().count() == 1;
        for (child, owner) in children.into_iter().zip(owners) {
            if self.is_from_course_site(child, depth)
                || may_be_class && self.repeats_exercises(child, depth)
            {
                self.assign(child, depth + 1, &child[0].0[depth], by_owner);
            } else {
                by_owner.entry(owner).or_default().extend(child);
            }
        }
    }

    /// Returns the student that a file, folder or archive is named after.
    fn owner(&self, child: &[File<'_>], depth: usize, folder_name: &str) -> Option<Owner> {
        let (path, entry) = child.first()?;
        let name = &path[depth];
        if let Some(upload) = Upload::parse(name) {
            return Some(upload.owner);
        }
        let name = match entry {
            Entry::Folder | Entry::Unusable(_) if has_extension(name, &["zip"]) => {
                names::stem(name).into()
            }
            _ if path.len() > depth + 1 || matches!(entry, Entry::Folder) => name.clone(),
            _ => match AnswerName::parse(name, &self.known) {
                Some(answer) => answer.author?,
                None => self.slot_of(name).map(|_| names::stem(name).into())?,
            },
        };
        // GitHub Classroom clones `ASSIGNMENT-submissions/ASSIGNMENT-USER`.
        let assignment = names::stem(folder_name).strip_suffix("submissions");
        let user = assignment.filter(|it| it.ends_with('-')).and_then(|it| name.strip_prefix(it));
        Some(Owner { id: user.unwrap_or_default().into(), name })
    }

    /// Returns whether a folder has the names that a course site gives to a class or its files.
    fn is_from_course_site(&self, folder: &[File<'_>], depth: usize) -> bool {
        let is_clones = names::stem(&folder[0].0[depth]).ends_with("-submissions");
        let mut names = folder.iter().filter_map(|(path, _)| path.get(depth + 1));
        self.can_be_class(folder, depth)
            && names.any(|name| is_clones || Upload::parse(name).is_some())
    }

    /// Returns whether two things in a folder hold an answer to the same exercise.
    fn repeats_exercises(&self, folder: &[File<'_>], depth: usize) -> bool {
        let answers = folder
            .iter()
            .filter_map(|&file| Some((self.answered_by(file)?, file.0.get(depth + 1)?)));
        let places: BTreeSet<_> = answers.collect();
        let exercises: BTreeSet<_> = places.iter().map(|(exercise, _)| exercise).collect();
        self.can_be_class(folder, depth) && places.len() > exercises.len()
    }

    /// Returns false if the folder is certainly one student's.
    fn can_be_class(&self, folder: &[File<'_>], depth: usize) -> bool {
        let is_own_work = |child: &&[File<'_>]| match self.owner(child, depth + 1, "") {
            Some(Owner { name, id }) if id.is_empty() => {
                ["workbook", "hand-in"].contains(&Version::of(&name).base)
            }
            Some(Owner { name, .. }) => self.known.contains(&name.to_lowercase()),
            None => child.iter().any(|&file| self.answered_by(file).is_some()),
        };
        Upload::parse(&folder[0].0[depth]).is_none()
            && !children(folder, depth + 1).iter().any(is_own_work)
    }

    fn student(&self, owner: Owner, files: &[File<'_>]) -> Student {
        let (mut answers, mut skipped) = (BTreeMap::new(), Vec::new());
        let mut by_slot: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (slot, file) in files.iter().filter_map(|&file| Some((self.answered_by(file)?, file))) {
            by_slot.entry(slot).or_default().push(file);
        }
        for (slot, files) in by_slot {
            // A copy may be the starter, because a student may choose to keep its design.
            let starter = slot.copy.is_none().then(|| self.wanted.starters[&*slot.name]);
            let (latest, older) = choose(starter, files);
            answers.insert(slot, latest);
            skipped.extend(older);
        }
        let mut unreadable = Vec::new();
        for &file @ (path, entry) in files {
            if let (Entry::Unusable(reason), None) = (entry, self.answered_by(file)) {
                skipped.push(format!("{}: {reason}", path.join("/")));
                unreadable.push(path.join("/"));
            }
        }
        let mut names = files.iter().flat_map(|(path, _)| *path);
        let is_late = names.any(|name| Upload::parse(name).is_some_and(|upload| upload.is_late));
        let is_misnamed =
            |path: &String| names::is_rust(path) && AnswerName::parse(path, &self.known).is_none();
        let (misnamed, unused) = self.unused(files).into_iter().partition(is_misnamed);
        Student { owner, is_late, answers, skipped, unreadable, misnamed, unused }
    }

    /// Lists the files that are not answers.
    fn unused(&self, files: &[File<'_>]) -> Vec<String> {
        let answers: Vec<_> =
            files.iter().filter(|file| self.answered_by(**file).is_some()).collect();
        let mut by_folder: BTreeMap<&[String], Vec<&FilePath>> = BTreeMap::new();
        for (path, _) in files.iter().filter(|(_, entry)| matches!(entry, Entry::Other)) {
            let has_no_answer =
                |folder: &&[String]| !answers.iter().any(|(it, _)| it.starts_with(folder));
            let folder = (2..path.len()).map(|end| &path[..end]).find(has_no_answer);
            by_folder.entry(folder.unwrap_or(path)).or_default().push(path);
        }
        let mut unused = Vec::new();
        for (folder, paths) in by_folder {
            match paths.len() {
                ..=3 => unused.extend(paths.iter().map(|path| path.join("/"))),
                count => unused.push(format!("{}/ ({count} files)", folder.join("/"))),
            }
        }
        unused
    }
}

/// Groups sorted `files` by the name at `depth` in their paths.
fn children<'a, 'f>(files: &'a [File<'f>], depth: usize) -> Vec<&'a [File<'f>]> {
    let groups = files.chunk_by(|(a, _), (b, _)| a.get(depth) == b.get(depth));
    groups.filter(|group| group[0].0.len() > depth).collect()
}

/// Returns the latest of a student's `files` for one exercise, and a note about each of the others.
fn choose(starter: Option<&str>, mut files: Vec<File<'_>>) -> (Vec<Answer>, Vec<String>) {
    let mut notes = Vec::new();
    let mut skip = |reason: &str, is_worse: &dyn Fn(File<'_>, &[File<'_>]) -> bool| {
        let (worse, better): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| is_worse(**file, &files));
        if !better.is_empty() {
            notes.extend(
                worse.iter().map(|(path, _): &File<'_>| format!("{}: {reason}", path.join("/"))),
            );
            files = better;
        }
    };
    let starter = starter.map(fingerprint);
    skip(
        "it is the unchanged starter",
        &|(_, entry), _| matches!(entry, Entry::Answer(source) if Some(fingerprint(source)) == starter),
    );
    skip("a later file replaces it", &|(path, _), all| {
        all.iter().any(|(other, _)| names::replaces(other, path))
    });
    skip("it is a copy of another file", &|(path, entry), all| {
        all.iter().any(|&(other_path, other)| other_path < path && other == entry)
    });
    let answer = |(path, entry): File<'_>| {
        let source = match entry {
            Entry::Answer(source) => Ok(source.clone()),
            Entry::Unusable(reason) => Err(reason.clone()),
            Entry::Folder | Entry::Other => return None,
        };
        Some(Answer { file: path.join("/"), source })
    };
    (files.into_iter().filter_map(answer).collect(), notes)
}

#[cfg(test)]
mod tests;
