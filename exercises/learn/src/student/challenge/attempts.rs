//! The copies that a workbook keeps of a challenge's program: one for each stage of each attempt.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::attempt::CopyId;
use crate::course::{Challenge, WorkFile};
use crate::files::{self, cannot};
use crate::student::Workbook;

const FOLDER: &str = "attempts";

pub struct Attempts<'a> {
    challenge: &'a Challenge,
    folder: PathBuf,
    copies: BTreeMap<CopyId, String>,
    /// The number of the attempt that the student is working on.
    pub current: usize,
}

impl<'a> Attempts<'a> {
    pub fn read(challenge: &'a Challenge, workbook: &Workbook<'_>) -> Result<Self> {
        let (folder, mut copies) = (workbook.folder.join(FOLDER), BTreeMap::new());
        if folder.exists() {
            for entry in fs::read_dir(&folder).with_context(cannot("read", &folder))? {
                let entry = entry.with_context(cannot("read", &folder))?;
                let name = entry.file_name().display().to_string();
                if let Some((id, ".rs")) =
                    name.strip_prefix(&challenge.name).and_then(CopyId::parse)
                {
                    copies.insert(id, files::read_text(&entry.path())?);
                }
            }
        }
        let latest = copies.last_key_value().map_or(1, |(id, _)| id.attempt);
        Ok(Self {
            challenge,
            folder,
            copies,
            current: latest.max(workbook.attempt(&challenge.name)),
        })
    }

    /// Returns the program at each stage that the current attempt has passed.
    pub fn current_versions(&self) -> Vec<String> {
        self.versions(self.current)
    }

    fn versions(&self, attempt: usize) -> Vec<String> {
        let stages = 0..self.challenge.stages.len();
        stages.map_while(|stage| self.copies.get(&CopyId { attempt, stage }).cloned()).collect()
    }

    /// Returns the number and the versions of each attempt that has passed a stage.
    pub fn all(&self) -> Vec<(usize, Vec<String>)> {
        let numbers = self.copies.keys().filter(|id| id.stage == 0).map(|id| id.attempt);
        numbers.map(|attempt| (attempt, self.versions(attempt))).collect()
    }

    /// Returns the stage to work on, or `None` if the current attempt is finished.
    pub fn open_stage(&self) -> Option<usize> {
        Some(self.current_versions().len()).filter(|&stage| stage <= self.challenge.last_stage())
    }

    pub fn has_finished_once(&self) -> bool {
        self.all().iter().any(|(_, versions)| versions.len() == self.challenge.stages.len())
    }

    /// Returns the path in the workbook, and the text, of every copy.
    pub fn files(&self) -> Vec<(String, String)> {
        let path = |id: &CopyId| format!("{FOLDER}/{}.rs", id.file_stem(&self.challenge.name));
        self.copies.iter().map(|(id, text)| (path(id), text.clone())).collect()
    }

    /// Stores the program that has passed `stage` in the current attempt.
    pub fn keep(&mut self, stage: usize, program: String) -> Result<()> {
        let id = CopyId { attempt: self.current, stage };
        fs::create_dir_all(&self.folder).with_context(cannot("create", &self.folder))?;
        let file = self.folder.join(format!("{}.rs", id.file_stem(&self.challenge.name)));
        files::replace(&file, program.as_bytes())?;
        self.copies.insert(id, program);
        Ok(())
    }

    /// Starts a new attempt from the starting code. Returns the path of any backup.
    pub fn restart(&mut self, workbook: &mut Workbook<'_>) -> Result<Option<PathBuf>> {
        self.begin(Vec::new(), self.challenge.start.clone(), workbook)
    }

    /// Starts a new attempt in which `stage` is open. Stage 0 starts from the student's own design,
    /// and a change from the program before it. Returns the path of any backup.
    pub fn go_back(
        &mut self,
        stage: usize,
        workbook: &mut Workbook<'_>,
    ) -> Result<Option<PathBuf>> {
        let mut earlier = self.current_versions();
        let program = earlier.get(stage.saturating_sub(1)).cloned();
        let program = program.context("this attempt has not reached that stage")?;
        earlier.truncate(stage);
        self.begin(earlier, program, workbook)
    }

    fn begin(
        &mut self,
        earlier: Vec<String>,
        program: String,
        workbook: &mut Workbook<'_>,
    ) -> Result<Option<PathBuf>> {
        let name = &self.challenge.name;
        let backup = workbook.reset(&WorkFile { name: name.clone(), starter: program })?;
        if self.copies.keys().any(|id| id.attempt == self.current) {
            self.current += 1;
            workbook.set_attempt(name, self.current)?;
        }
        for (stage, program) in earlier.into_iter().enumerate() {
            self.keep(stage, program)?;
        }
        Ok(backup)
    }
}
