//! The loop of a bare `cargo learn`: check on each save, and obey a few letters meanwhile.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{fs, io, thread};

use tiltyard::Problem;

use crate::course::Exercise;
use crate::examiner::Examiner;
use crate::workbook::Workbook;
use crate::{commands, screen};

/// How often the file is read. That is cheap, and works with every editor and file system.
const GLANCE: Duration = Duration::from_millis(150);
const KEYS: &str = "Save the file, or type: h hint, n next, t task, l list, a name, q quit";

pub fn watch(first: Exercise, workbook: &mut Workbook, examiner: &Examiner) -> Result<(), Problem> {
    let (typed, mut next) = (typed_lines(), Some(first));
    while let Some(exercise) = next {
        workbook.turn_to(exercise)?;
        screen::clear();
        screen::task(exercise, workbook)?;
        next = work_on(exercise, workbook, examiner, &typed)?;
    }
    Ok(())
}

/// Gives the exercise to go on with, unless the learner leaves.
fn work_on(
    exercise: Exercise,
    workbook: &mut Workbook,
    examiner: &Examiner,
    typed: &Receiver<String>,
) -> Result<Option<Exercise>, Problem> {
    let (file, mut checked) = (workbook.file(exercise), None);
    loop {
        // Some editors save by way of an empty file, or of none.
        let text = fs::read(&file).ok().filter(|text| !text.is_empty() || checked.is_none());
        if text.is_some() && text != checked {
            let is_task_gone = std::mem::replace(&mut checked, text).is_some();
            if is_task_gone {
                screen::clear();
            }
            screen::status("Checking...");
            let verdict = examiner.examine(exercise, &file);
            screen::status("");
            let verdict = verdict?;
            workbook.mark(exercise, verdict.is_ok())?;
            let tell = if is_task_gone { screen::lone_verdict } else { screen::verdict };
            tell(exercise, &verdict);
            screen::say(format_args!("\n{}\n{KEYS}", screen::progress(workbook)));
        }
        let line = match typed.recv_timeout(GLANCE) {
            Ok(line) => line.trim().to_lowercase(),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
        };
        match &*line {
            "q" | "quit" => return Ok(None),
            "h" | "hint" => commands::hint(exercise, workbook)?,
            "t" | "task" => screen::task(exercise, workbook)?,
            "l" | "list" => screen::list(workbook),
            "n" | "next" => match workbook.next_after(exercise) {
                None if workbook.is_done(exercise) => {
                    screen::say(
                        "You have done them all. docs/tournament.md says what to try next.",
                    );
                }
                None => screen::say("This is the last one that is not done."),
                next => return Ok(next),
            },
            "" | "?" | "help" => screen::say(KEYS),
            name => match Exercise::named(name) {
                Ok(other) => return Ok(Some(other)),
                Err(unknown) => screen::error(&unknown),
            },
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "this is a program of its own")]
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = channel();
    thread::spawn(move || {
        let lines = io::BufRead::split(io::stdin().lock(), b'\n').map_while(Result::ok);
        lines
            .map(|line| String::from_utf8_lossy(&line).into())
            .try_for_each(|line| sender.send(line))
    });
    lines
}
