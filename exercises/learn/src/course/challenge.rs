//! A design challenge: a working program, and the changes that are requested one after another.
//!
//! docs/teaching/writing-challenges.md describes the folder.

use std::fmt::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tiltyard_cost::History;

use super::cases::{self, Case};
use super::{Exercise, WorkFile, read_text, read_titled, valid_name, visible_entries};
use crate::files::cannot;

/// The reference design that keeps the starting code.
const PLAIN: &str = "plain";

/// What the student is asked to do in stage 0.
const DESIGN_TASK: &str = "\
Refactor the program as you see fit, so that the changes you expect will be
cheap. You may also leave it as it is. Keep its behaviour, and keep
`pub fn run(input: &str) -> String`: the checks call nothing else.";

/// Every debrief says this.
pub const NOT_A_GRADE: &str = "\
These figures are evidence for a discussion, not a grade of quality. They do not
see names or readability, and other changes would rank the designs differently.";

pub struct Challenge {
    pub name: String,
    pub folder: PathBuf,
    pub title: String,
    /// Markdown, without the title.
    pub story: String,
    pub start: String,
    pub minutes: u32,
    /// Stage 0 is the student's own design. Each later stage is a change, and there is at least one.
    pub stages: Vec<Stage>,
    /// Students' copies of a course need no reference designs.
    pub debrief: Option<Debrief>,
    /// The points for each change.
    pub points: u32,
}

pub struct Stage {
    /// A title such as "Change 1: A night tariff".
    pub title: String,
    /// Markdown, without the example.
    pub request: String,
    /// There is at least one. The first is shown as the example.
    cases: Vec<Case>,
}

pub struct Debrief {
    pub discussion: String,
    /// The name of the design that the author expects to be the cheapest. `verify` measures it.
    pub cheapest: String,
    pub lessons: Vec<String>,
    /// The starting code comes first.
    pub designs: Vec<Reference>,
}

/// A reference design.
pub struct Reference {
    pub name: String,
    pub title: String,
    /// A description of the design, and then an explanation for each change.
    pub notes: Vec<String>,
    /// The program at each stage.
    pub versions: Vec<String>,
}

/// The content of `challenge.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    minutes: u32,
    cheapest: Option<String>,
    #[serde(default)]
    lessons: Vec<String>,
}

impl Challenge {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let name = valid_name(folder, folder.file_name())?;
        let settings_file = folder.join("challenge.toml");
        let Settings { minutes, cheapest, lessons } =
            toml::from_str(&read_text(&settings_file)?)
                .with_context(cannot("use", &settings_file))?;
        let (title, story) = read_titled(&folder.join("story.md"))?;
        let start = read_text(&folder.join("start.rs"))?;
        let stages = read_stages(folder)?;

        let mut debrief = None;
        if folder.join("designs").exists() {
            let designs = read_designs(&folder.join("designs"), &start, stages.len())?;
            let cheapest = cheapest.filter(|name| designs.iter().any(|it| it.name == *name));
            let cheapest = cheapest.with_context(|| {
                format!("in {}, `cheapest` must name a folder in designs", settings_file.display())
            })?;
            let discussion = read_text(&folder.join("debrief.md"))?.trim().into();
            debrief = Some(Debrief { discussion, cheapest, lessons, designs });
        }
        let folder = path::absolute(folder)?;
        Ok(Self { name, folder, title, story, start, minutes, stages, debrief, points: 1 })
    }

    pub fn work_file(&self) -> WorkFile {
        WorkFile { name: self.name.clone(), starter: self.start.clone() }
    }

    /// Returns the paths, inside its folder, of all the files that the challenge can use.
    pub fn files(&self) -> Vec<String> {
        let mut files =
            Vec::from(["challenge.toml", "story.md", "start.rs", "debrief.md"].map(String::from));
        let stages = 0..self.stages.len();
        files.extend(stages.clone().map(|stage| format!("checks/{stage}.txt")));
        files.extend(stages.clone().skip(1).map(|stage| format!("changes/{stage}.md")));
        for design in self.debrief.iter().flat_map(|debrief| &debrief.designs) {
            files.push(format!("designs/{}/notes.md", design.name));
            files.extend(stages.clone().map(|stage| design.file(stage)));
        }
        files
    }

    pub fn last_stage(&self) -> usize {
        self.stages.len() - 1
    }

    /// Returns an exercise whose check has the cases of `stage` and of all stages before it.
    pub fn exercise(&self, stage: usize) -> Exercise {
        let mut cases = String::new();
        for Case { title, input, expected } in self.stages[..=stage].iter().flat_map(|it| &it.cases)
        {
            _ = writeln!(cases, "[{title:?}, {input:?}, {expected:?}],");
        }
        let check = format!(
            "pub fn check() -> tiltyard_exercises::CheckResult {{\n\
             tiltyard_exercises::check_cases(super::answer::run, &[\n{cases}])\n}}\n"
        );
        let plain = self.debrief.as_ref().and_then(|debrief| debrief.designs.first());
        Exercise {
            name: self.name.clone(),
            folder: self.folder.clone(),
            title: self.stages[stage].title.clone(),
            task: self.stages[stage].task(),
            hints: Vec::new(),
            starter: self.start.clone(),
            check,
            solution: plain.map(|design| design.versions[stage].clone()),
            points: self.points,
            needs_only_std: true,
        }
    }

    /// Returns text such as "about 45 minutes" or "about 2.5 hours".
    pub fn duration(&self) -> String {
        match self.minutes {
            ..120 => format!("about {} minutes", self.minutes),
            minutes => format!("about {} hours", f64::from(minutes / 30) / 2.0),
        }
    }
}

impl Debrief {
    /// Fails unless the design that is called the cheapest really is, and by a wide margin.
    pub fn check_ranking(&self) -> Result<()> {
        let mut totals = Vec::new();
        for Reference { name, versions, .. } in &self.designs {
            let costs =
                History::measure(versions).with_context(|| format!("cannot measure {name}"))?;
            totals.push((costs.total().lines_reopened, name));
        }
        totals.sort();
        let list: Vec<_> = totals.iter().map(|(lines, name)| format!("{name} {lines}")).collect();
        let (cheapest, list) = (&self.cheapest, list.join(", "));
        let is_clear = matches!(
            (totals.as_slice(), totals.last()),
            ([(least, name), (second, _), ..], Some((most, _)))
                if *name == cheapest && least < second && 2 * least <= *most
        );
        ensure!(
            is_clear,
            "{cheapest} must reopen the fewest lines, and at most half as many as the most expensive \
             design. The totals are: {list}."
        );
        Ok(())
    }
}

impl Stage {
    /// Returns the request and its example, as Markdown.
    pub fn task(&self) -> String {
        let Case { input, expected, .. } = &self.cases[0];
        let [input, expected] = [input, expected].map(|it| textwrap::indent(it.trim_end(), "    "));
        format!("{}\n\nFor example, this input:\n\n{input}\n\ngives:\n\n{expected}", self.request)
    }
}

fn read_stages(folder: &Path) -> Result<Vec<Stage>> {
    // The highest number in either folder decides, so that a missing file is reported.
    let paths =
        [visible_entries(&folder.join("changes"))?, visible_entries(&folder.join("checks"))?];
    let numbers =
        paths.iter().flatten().filter_map(|path| path.file_stem()?.to_str()?.parse().ok());
    let change_count = numbers.fold(1, u16::max);
    let read_stage = |number| {
        let (title, request) = if number == 0 {
            ("Your design".into(), DESIGN_TASK.into())
        } else {
            let (title, request) = read_titled(&folder.join(format!("changes/{number}.md")))?;
            (format!("Change {number}: {title}"), request)
        };
        let file = folder.join(format!("checks/{number}.txt"));
        let cases = cases::parse(&read_text(&file)?).with_context(cannot("use", &file))?;
        Ok(Stage { title, request, cases })
    };
    (0..=change_count).map(read_stage).collect()
}

fn read_designs(folder: &Path, start: &str, stage_count: usize) -> Result<Vec<Reference>> {
    let folders = visible_entries(folder)?.into_iter().filter(|path| path.is_dir());
    let designs = folders.map(|path| Reference::read(&path, start, stage_count));
    let mut designs = designs.collect::<Result<Vec<_>>>()?;
    designs.sort_by_key(|design| design.name != PLAIN);
    ensure!(
        designs.len() >= 2 && designs[0].name == PLAIN,
        "{} needs a folder named {PLAIN}, and at least one more design",
        folder.display()
    );
    Ok(designs)
}

impl Reference {
    /// Returns the path of the program at `stage`, inside the challenge's folder.
    pub fn file(&self, stage: usize) -> String {
        match stage {
            0 if self.name == PLAIN => "start.rs".into(),
            _ => format!("designs/{}/{stage}.rs", self.name),
        }
    }

    fn read(folder: &Path, start: &str, stage_count: usize) -> Result<Self> {
        let name = folder.file_name().unwrap_or_default().display().to_string();
        let version = |stage| match stage {
            0 if name == PLAIN => Ok(start.to_owned()),
            _ => read_text(&folder.join(format!("{stage}.rs"))),
        };
        let versions = (0..stage_count).map(version).collect::<Result<_>>()?;

        let notes_file = folder.join("notes.md");
        let (title, text) = read_titled(&notes_file)?;
        let mut notes = vec![String::new()];
        for line in text.lines() {
            match notes.last_mut() {
                Some(note) if !line.starts_with("##") => note.extend([line, "\n"]),
                _ => notes.push(String::new()),
            }
        }
        ensure!(
            notes.len() == stage_count,
            "{} needs one heading for each change, as in '## Change 1'",
            notes_file.display()
        );
        Ok(Self { name, title, notes: notes.iter().map(|it| it.trim().into()).collect(), versions })
    }
}
