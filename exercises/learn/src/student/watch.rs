//! Watch mode: shows a task, checks a file whenever it is saved, and reads short typed commands.

use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{mem, thread};

use anyhow::Result;

use super::{Workbook, view};
use crate::build::native::NativeChecker;
use crate::course::Exercise;
use crate::process::StopSignal;
use crate::terminal::{self, print_line};

/// How often the files are read. Polling is cheap, and works with every editor and file system.
const POLL_INTERVAL: Duration = Duration::from_millis(150);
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
    let input = read_input_in_background();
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
    loop {
        stop.check()?;
        if let Some(saved) = watcher.saved_exercise() {
            terminal::clear_screen();
            watcher.check(saved, true)?;
        }
        match input.recv_timeout(POLL_INTERVAL) {
            Ok(line) if ["q", "quit"].contains(&&*line) => return Ok(()),
            Ok(line) => watcher.handle(&line)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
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
            "n" | "no" if is_confirming_reset => print_line(KEYS),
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
            "" | "?" | "help" => print_line(KEYS),
            name => match self.workbook.course.find(name) {
                Ok(other) => self.open(other)?,
                Err(unknown) => terminal::error(&unknown),
            },
        }
        Ok(())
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

/// Starts a thread that sends each line of standard input, in lower case, to the returned channel.
#[expect(clippy::disallowed_methods, reason = "this is a separate program, with its own input")]
fn read_input_in_background() -> Receiver<String> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            if sender.send(String::from_utf8_lossy(&line).trim().to_lowercase()).is_err() {
                break;
            }
        }
    });
    receiver
}
