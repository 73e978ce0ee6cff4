//! `cargo learn challenge`: takes a student through the stages of a design challenge.

mod attempts;
mod costs;
mod debrief;

use std::fmt::Write;

use anyhow::Result;

pub use self::attempts::Attempts;
pub use self::costs::print_cost_between;
use self::debrief::Comparison;
use super::input::{Interactive, interact};
use super::{Workbook, view};
use crate::build::native::NativeChecker;
use crate::course::challenge::{Challenge, Debrief};
use crate::files;
use crate::process::StopSignal;
use crate::terminal::{self, BOLD, GOOD, print_line, print_wrapped, printable, short_path};

const TALL_SCREEN_ROWS: usize = 50;
const KEYS: &str = "Save the file, or type: n next, t task, c costs, b back, ? more, q quit";
const HELP: &str = "\
n    keep this version, and go on to the next stage
t    show the task again
s    show the story again
c    compare the costs of your attempts
b    go back to your design, to change it in a new attempt
b 2  go back to the code before change 2, in a new attempt
r    start a new attempt from the starting code
d    show the debrief
d 2  show how each design made change 2
q    quit; you can continue later";

pub fn list(workbook: &Workbook<'_>) -> Result<()> {
    if workbook.course.challenges.is_empty() {
        print_line("This course has no challenges.");
        return Ok(());
    }
    for challenge @ Challenge { name, title, .. } in &workbook.course.challenges {
        let attempts = Attempts::read(challenge, workbook)?;
        let state = match attempts.open_stage() {
            _ if attempts.has_finished_once() => format!("{GOOD}done    {GOOD:#}"),
            Some(stage @ 1..) => format!("{BOLD}change {stage}{BOLD:#}"),
            _ => " ".repeat(8),
        };
        print_line(format_args!(
            "{state} {name:<9} {} ({})",
            printable(title),
            challenge.duration()
        ));
    }
    print_line("\nTo start or continue one, run: cargo learn challenge NAME");
    Ok(())
}

/// Checks the student's file at its current stage, and returns whether it passes.
pub fn check_once(
    challenge: &Challenge,
    workbook: &Workbook<'_>,
    checker: &NativeChecker,
) -> Result<bool> {
    let attempts = Attempts::read(challenge, workbook)?;
    check(challenge, &attempts, &workbook.read(&challenge.name)?, workbook, checker)
}

/// Prints the verdict and, if the program passes, what the stage has cost so far.
fn check(
    challenge: &Challenge,
    attempts: &Attempts<'_>,
    program: &str,
    workbook: &Workbook<'_>,
    checker: &NativeChecker,
) -> Result<bool> {
    let (name, stage) = (&challenge.name, attempts.open_stage());
    let exercise = challenge.exercise(stage.unwrap_or(challenge.last_stage()));
    terminal::status(&format!("Checking {name}..."));
    let report = checker.check(&exercise, program)?;
    terminal::status("");
    view::printed(&report.output);
    if let Err(failure) = &report.verdict {
        view::failure(name, "does not pass yet", failure, workbook);
        return Ok(false);
    }
    print_line(format_args!("{GOOD}{name} passes.{GOOD:#}"));
    let printed = match (stage, attempts.current_versions().last()) {
        (None, _) => Ok(()),
        (_, None) => costs::print_size(program, &challenge.start),
        (_, Some(previous)) => costs::print_change(previous, program),
    };
    if let Err(error) = printed {
        terminal::error(&anyhow::anyhow!("cannot measure {name}.rs: {error}"));
    }
    Ok(true)
}

/// What the student has just been asked.
enum Question<'a> {
    Restart,
    ShowDebrief,
    /// Whether to show the next part.
    Continue(Pager<'a>),
}

/// A position in the debrief, or in the diffs of one change.
struct Pager<'a> {
    debrief: &'a Debrief,
    comparison: Comparison<'a>,
    change: Option<usize>,
    part: usize,
}

impl Pager<'_> {
    /// Returns whether more parts follow.
    fn print_next_part(&mut self) -> bool {
        let part = self.part;
        self.part += 1;
        match self.change {
            Some(change) => self.comparison.print_diff(change, part),
            None => self.comparison.print_part(self.debrief, part),
        }
    }
}

struct Session<'a> {
    challenge: &'a Challenge,
    workbook: Workbook<'a>,
    checker: &'a NativeChecker,
    attempts: Attempts<'a>,
    /// The text that the student's file had when it was last checked.
    program: String,
    has_passed: bool,
    question: Option<Question<'a>>,
    /// Whether the student has agreed to see the debrief before finishing an attempt.
    wants_debrief_early: bool,
}

pub fn work_on<'a>(
    challenge: &'a Challenge,
    workbook: Workbook<'a>,
    checker: &'a NativeChecker,
    stop: &StopSignal,
) -> Result<()> {
    let attempts = Attempts::read(challenge, &workbook)?;
    let mut session = Session {
        challenge,
        workbook,
        checker,
        attempts,
        program: String::new(),
        has_passed: false,
        question: None,
        wants_debrief_early: false,
    };
    session.open_stage()?;
    interact(&mut session, stop)
}

impl Interactive for Session<'_> {
    fn poll_files(&mut self) -> Result<()> {
        // While some editors save, the file is briefly empty or missing.
        let program = self.workbook.read(&self.challenge.name).unwrap_or_default();
        if program.is_empty() || program == self.program {
            return Ok(());
        }
        terminal::clear_screen();
        self.check(program)
    }

    fn handle(&mut self, command: &str) -> Result<()> {
        let word = command.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = command[word.len()..].parse().ok();
        match (word.trim_end(), number, self.question.take()) {
            ("y" | "yes", None, Some(Question::Restart)) => {
                let backup = self.attempts.restart(&mut self.workbook)?;
                self.open_stage()?;
                view::reset(&self.challenge.name, backup);
            }
            ("y" | "yes", None, Some(Question::ShowDebrief)) => {
                self.wants_debrief_early = true;
                self.show_debrief(None);
            }
            ("" | "n" | "next", None, Some(Question::Continue(pager))) => {
                terminal::clear_screen();
                self.page_debrief(pager);
            }
            ("n" | "no", None, Some(_)) | ("", None, _) => print_line(KEYS),
            ("n" | "next", None, _) => self.next()?,
            ("t" | "task", None, _) => self.show_task(true),
            ("s" | "story", None, _) => self.show_story(),
            ("c" | "costs", None, _) => self.show_costs(),
            ("b" | "back", stage, _) => self.go_back(stage.unwrap_or(0))?,
            ("r" | "reset", None, _) => {
                self.ask(Question::Restart, "Start again from the starting code?");
            }
            ("d" | "debrief", change, _) => self.show_debrief(change),
            ("?" | "h" | "help", ..) => print_line(HELP),
            _ => print_line(format_args!("Unknown command. You can type:\n{HELP}")),
        }
        Ok(())
    }
}

impl<'a> Session<'a> {
    fn ask(&mut self, question: Question<'a>, text: &str) {
        print_line(format_args!("{text} Type y or n."));
        self.question = Some(question);
    }

    /// Shows the task of the open stage, and checks the student's file.
    fn open_stage(&mut self) -> Result<()> {
        terminal::clear_screen();
        self.write_task_file()?;
        let stage = self.attempts.open_stage();
        if stage == Some(0) {
            self.show_story();
        }
        // On a small screen, the example would push the request away.
        self.show_task(terminal::rows().is_none_or(|rows| rows >= TALL_SCREEN_ROWS));
        let program = self.workbook.read(&self.challenge.name)?;
        // The previous stage's program is certain to fail, and its failure would push the task away.
        if stage.is_some() && self.attempts.current_versions().last() == Some(&program) {
            (self.program, self.has_passed) = (program, false);
            print_line(KEYS);
            return Ok(());
        }
        self.check(program)
    }

    fn check(&mut self, program: String) -> Result<()> {
        let Self { challenge, attempts, workbook, checker, .. } = self;
        self.has_passed = check(challenge, attempts, &program, workbook, checker)?;
        (self.program, self.question) = (program, None);
        let advice = match self.attempts.open_stage() {
            None => {
                "This attempt is finished. Type d for the debrief, or b to try another design.\n"
            }
            Some(_) if !self.has_passed => "",
            Some(0) => "When your design is ready, type n to see the first change.\n",
            Some(_) => "Clean up the code if you need to. Then type n to keep this version.\n",
        };
        print_line(format_args!("\n{advice}{KEYS}"));
        Ok(())
    }

    fn next(&mut self) -> Result<()> {
        let Some(stage) = self.attempts.open_stage() else {
            self.show_debrief(None);
            return Ok(());
        };
        if !self.has_passed {
            self.check(self.program.clone())?;
        }
        if !self.has_passed {
            return Ok(());
        }
        self.attempts.keep(stage, self.program.clone())?;
        if stage < self.challenge.last_stage() {
            return self.open_stage();
        }
        self.show_debrief(None);
        Ok(())
    }

    fn go_back(&mut self, stage: usize) -> Result<()> {
        let passed = self.attempts.current_versions().len();
        if passed == 0 {
            print_line("You are at the first stage. To get the starting code back, type r.");
        } else if stage > passed.min(self.challenge.last_stage()) {
            print_line(format_args!("This attempt has no change {stage} to go back to."));
        } else {
            let backup = self.attempts.go_back(stage, &mut self.workbook)?;
            self.open_stage()?;
            if let Some(backup) = backup {
                print_line(format_args!("Your previous file is kept as {}", short_path(&backup)));
            }
        }
        Ok(())
    }

    fn show_costs(&self) {
        Comparison::measure(self.challenge, &self.attempts, &[]).print_tables();
    }

    fn show_debrief(&mut self, change: Option<usize>) {
        let (challenge, attempts) = (self.challenge, &self.attempts);
        match (&challenge.debrief, change) {
            (None, _) => {
                self.show_costs();
                print_line(
                    "\nYour copy of this challenge has no reference designs to compare with.",
                );
            }
            _ if !self.wants_debrief_early && !attempts.has_finished_once() => {
                self.ask(
                    Question::ShowDebrief,
                    "The debrief reveals all the changes. Show it now?",
                );
            }
            (_, Some(change)) if !(1..=challenge.last_stage()).contains(&change) => {
                print_line(format_args!("There is no change {change}."));
            }
            (Some(debrief), _) => {
                terminal::clear_screen();
                let comparison = Comparison::measure(challenge, attempts, &debrief.designs);
                self.page_debrief(Pager { debrief, comparison, change, part: 0 });
            }
        }
    }

    /// Shows one part, and asks whether to continue. Without a terminal, shows all parts.
    fn page_debrief(&mut self, mut pager: Pager<'a>) {
        while pager.print_next_part() {
            if terminal::rows().is_some() {
                print_line("\nPress Enter for the next part.");
                self.question = Some(Question::Continue(pager));
                return;
            }
            print_line("");
        }
    }

    fn show_story(&self) {
        let Challenge { name, title, story, .. } = self.challenge;
        print_line(format_args!("{BOLD}{name}: {}{BOLD:#}\n", printable(title)));
        print_wrapped(&format!("{story}\n\n"));
    }

    fn show_task(&self, has_example: bool) {
        let Some(stage) = self.attempts.open_stage() else { return };
        let (stage, attempt) = (&self.challenge.stages[stage], self.attempts.current);
        print_line(format_args!("{BOLD}{}{BOLD:#} (attempt {attempt})\n", printable(&stage.title)));
        print_wrapped(&if has_example { stage.task() } else { stage.request.clone() });
        let file = self.workbook.file(&self.challenge.name);
        let [code, text] =
            ["rs", "md"].map(|extension| short_path(&file.with_extension(extension)));
        print_line(format_args!("\nRead: {text}, which has the story, this task and an example"));
        print_line(format_args!("Edit: {BOLD}{code}{BOLD:#}\n"));
    }

    /// Writes the story and the tasks so far to a file, because they do not fit on one screen.
    fn write_task_file(&self) -> Result<()> {
        const NOTICE: &str = "<!-- `cargo learn` rewrites this file at each stage. -->";
        let Challenge { name, title, story, stages, .. } = self.challenge;
        let mut text = format!("{NOTICE}\n\n# {title}\n\n{story}\n");
        for stage in &stages[..=self.attempts.open_stage().unwrap_or(self.challenge.last_stage())] {
            _ = write!(text, "\n## {}\n\n{}\n", stage.title, stage.task());
        }
        let file = self.workbook.file(name).with_extension("md");
        let is_ours = |old: Vec<u8>| files::decode(&old).starts_with(NOTICE);
        if files::read_if_present(&file)?.is_none_or(is_ours) {
            files::replace(&file, text.as_bytes())?;
        }
        Ok(())
    }
}
