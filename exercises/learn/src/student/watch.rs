//! Watch mode: shows a task, checks a file whenever it is saved, and reads short typed commands.

use std::collections::BTreeMap;
use std::mem;

use anyhow::Result;

use super::input::{Interactive, interact};
use super::{Workbook, view};
use crate::build::native::NativeChecker;
use crate::course::Exercise;
use crate::process::StopSignal;
use crate::terminal::{self, print_line};

const KEYS: &str = "Save a file, or type: h hint, n next, t task, l list, r reset, a name, q quit";

struct Watcher<'a> {
    workbook: Workbook<'a>,
    checker: &'a NativeChecker,
    current: &'a Exercise,
    /// The text that each exercise's file had when it was last read.
    answers: BTreeMap<&'a str, String>,
    /// Whether the last thing printed was the question before a reset.
    is_confirming_reset: bool,
}

pub fn watch<'a>(
    first: Option<&'a Exercise>,
    workbook: Workbook<'a>,
    checker: &'a NativeChecker,
    stop: &StopSignal,
) -> Result<()> {
    let current = first.unwrap_or_else(|| workbook.current());
    let mut watcher = Watcher {
        workbook,
        checker,
        current,
        answers: BTreeMap::new(),
        is_confirming_reset: false,
    };
    watcher.saved_exercise();
    watcher.open(current)?;
    interact(&mut watcher, stop)
}

impl Interactive for Watcher<'_> {
    fn poll_files(&mut self) -> Result<()> {
        let Some(saved) = self.saved_exercise() else { return Ok(()) };
        terminal::clear_screen();
        self.check(saved, true)
    }

    fn handle(&mut self, command: &str) -> Result<()> {
        let exercise = self.current;
        let is_confirming_reset = mem::take(&mut self.is_confirming_reset);
        match command {
            "h" | "hint" => view::hints(exercise, self.workbook.reveal_hint(exercise)?),
            "t" | "task" => view::task(exercise, &self.workbook),
            "l" | "list" => view::list(&self.workbook),
            "r" | "reset" => {
                print_line(format_args!("Start {} again? Type y or n.", exercise.name));
                self.is_confirming_reset = true;
            }
            "n" if is_confirming_reset => print_line(KEYS),
            "y" | "yes" if is_confirming_reset => {
                let backup = self.workbook.reset(&exercise.work_file())?;
                self.saved_exercise();
                self.open(exercise)?;
                view::reset(&exercise.name, backup);
            }
            "n" | "next" => match self.workbook.next_unfinished(exercise) {
                Some(next) => self.open(next)?,
                None if self.workbook.is_done(exercise) => {
                    print_line(
                        "You have done all the exercises. `cargo learn hand-in` packs them.",
                    );
                }
                None => print_line("This is the only exercise that is not done yet."),
            },
            "" | "?" | "help" | "y" | "yes" | "no" => print_line(KEYS),
            name => match self.workbook.course.find(name) {
                Ok(other) => self.open(other)?,
                Err(unknown) => terminal::error(&unknown),
            },
        }
        Ok(())
    }
}

impl<'a> Watcher<'a> {
    /// Returns an exercise whose file has changed since the last call, preferring the current one.
    fn saved_exercise(&mut self) -> Option<&'a Exercise> {
        let mut saved = Vec::new();
        for exercise in &self.workbook.course.exercises {
            // While some editors save, the file is briefly empty or missing.
            let answer = self.workbook.read(&exercise.name).unwrap_or_default();
            if !answer.is_empty() && self.answers.get(&*exercise.name) != Some(&answer) {
                self.answers.insert(&exercise.name, answer);
                saved.push(exercise);
            }
        }
        saved.into_iter().min_by_key(|exercise| exercise.name != self.current.name)
    }

    /// Shows the task, with the verdict below it.
    fn open(&mut self, exercise: &'a Exercise) -> Result<()> {
        terminal::clear_screen();
        view::task(exercise, &self.workbook);
        self.check(exercise, false)
    }

    fn check(&mut self, exercise: &'a Exercise, says_how_to_play: bool) -> Result<()> {
        (self.current, self.is_confirming_reset) = (exercise, false);
        self.workbook.set_current(exercise)?;
        terminal::status(&format!("Checking {}...", exercise.name));
        let answer = self.answers.get(&*exercise.name).map_or("", String::as_str);
        let report = self.checker.check(exercise, answer)?;
        terminal::status("");
        self.workbook.set_done(&exercise.name, report.verdict.is_ok())?;
        view::report(exercise, &report, &self.workbook);
        if says_how_to_play {
            view::how_to_play(exercise, &report);
        }
        print_line(format_args!("\n{}\n{KEYS}", view::progress_bar(&self.workbook)));
        Ok(())
    }
}
