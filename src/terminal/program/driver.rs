//! The main loop: asks the session what it is waiting for, and supplies that input.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use tiltyard_patterns::support::text::printable;
use tiltyard_session::commands::completion::Completions;
use tiltyard_session::host::{LINE_TOO_LONG, MAX_LINE_BYTES};
use tiltyard_session::{ExitStatus, FileInput, Input, Output, Progress, Session, Wait};

use crate::terminal::console::Console;
use crate::terminal::console::progress::ProgressIndicator;
use crate::terminal::files::disk::expand_home;
use crate::terminal::files::lines::Lines;
use crate::terminal::files::outputs;
#[cfg(feature = "tui")]
use crate::terminal::tui::Tui;
use crate::{Level, Problem, Scene, text};

/// How often a long run flushes its output. A flush also detects that the output was closed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// Runs a session on a console.
pub struct Driver<'a> {
    console: &'a mut Console,
    /// The input file that the session is reading, once it is open.
    file: Option<Lines>,
    /// The progress bar of the current run, and the time of the last flush.
    progress: Option<(ProgressIndicator, Instant)>,
    #[cfg(feature = "tui")]
    tui: Tui,
}

impl<'a> Driver<'a> {
    #[cfg_attr(not(feature = "tui"), expect(unused_variables, reason = "only the screen needs it"))]
    pub fn new(console: &'a mut Console, file: Option<Lines>, has_color: bool) -> Self {
        Self {
            console,
            file,
            progress: None,
            #[cfg(feature = "tui")]
            tui: Tui::new(has_color),
        }
    }

    /// Runs until the session ends, a signal terminates the program, or the output is closed.
    pub fn drive(&mut self, session: &mut Session<'_>) {
        while !self.console.must_end(session.output()) {
            let wait = session.waits_for();
            // A scene is paged only if the next output is a prompt.
            if !matches!(wait, Wait::Line(_) | Wait::Tick(None)) {
                self.console.pager.release();
            }
            match wait {
                Wait::Line(text) => prompt_for_line(&text, session, self.console),
                Wait::File(path) => self.feed_line(&path, session),
                #[cfg(feature = "tui")]
                Wait::Screen(state) => self.tui.play(state, session, self.console),
                #[cfg(feature = "tui")]
                Wait::Stepper(calls) => self.tui.step_through(&calls, session, self.console),
                #[cfg(feature = "tui")]
                Wait::Tick(_) if self.tui.is_open() => self.tui.replay(session, self.console),
                #[cfg(not(feature = "tui"))]
                Wait::Screen(_) | Wait::Stepper(_) => session.handle_input(Input::Leave),
                Wait::Tick(progress) => self.tick(progress, session),
                Wait::Nothing => return,
            }
        }
        self.progress = None;
        session.handle_input(Input::Quit);
    }

    /// Sends the session a tick, or an interrupt after Ctrl-C, and updates the progress bar.
    fn tick(&mut self, progress: Option<Progress>, session: &mut Session<'_>) {
        let is_interrupted = self.console.signals.take_interrupt();
        let Some(Progress { cycles, total }) = progress.filter(|_| !is_interrupted) else {
            // Remove the bar before the run prints its summary.
            self.progress = None;
            let input = if is_interrupted { Input::Interrupt } else { Input::Tick };
            return session.handle_input(input);
        };
        let start = || (ProgressIndicator::new(total, "cycles"), Instant::now());
        let (bar, flushed_at) = self.progress.get_or_insert_with(start);
        if flushed_at.elapsed() >= FLUSH_INTERVAL {
            *flushed_at = Instant::now();
            session.output().flush();
            // Show the bar only if the game's own text is not appearing on the terminal.
            let shows_text = session.output().display_options().text == Some(Level::Info);
            if !(shows_text && self.console.out.is_terminal()) {
                bar.show(cycles);
            }
        }
        session.handle_input(Input::Tick);
    }

    /// Sends the session the next line of the file at `path`. Opens the file first if necessary.
    fn feed_line(&mut self, path: &Path, session: &mut Session<'_>) {
        let console = &*self.console;
        let file = match &mut self.file {
            Some(file) => file,
            None => match outputs::open_input(&expand_home(path), console.events.as_deref()) {
                Ok(file) => self.file.insert(file),
                Err(problem) => {
                    return session.handle_input(Input::File(FileInput::OpenFailed(problem)));
                }
            },
        };
        if file.may_block() {
            session.output().flush();
            if console.must_end(session.output()) {
                return;
            }
        }
        let input = match file.next() {
            _ if console.signals.take_interrupt() => Input::Interrupt,
            FileInput::ReadFailed(_) if console.signals.must_end() => Input::Quit,
            read => Input::File(read),
        };
        let has_more = matches!(input, Input::File(FileInput::Line(_) | FileInput::Skipped(_)));
        session.handle_input(input);
        if !has_more {
            self.file = None;
        }
    }
}

/// Shows `prompt`, reads a line and sends it to the session. The end of input counts as `quit`.
///
/// A terminal uses the line editor. With a pipe, the prompt is printed on a line of its own.
fn prompt_for_line(prompt: &str, session: &mut Session<'_>, console: &mut Console) {
    let (menu, last) =
        prompt.rsplit_once('\n').map_or((None, prompt), |(menu, last)| (Some(menu), last));
    let mut later_pages = VecDeque::new();
    // Do not page while pasted lines are waiting.
    if console.pasted.is_empty() {
        later_pages = console.pager.turn_page(prompt.lines().count());
    }
    console.pager.release();
    let (menu, last) = match later_pages.len() {
        0 => (menu, last.into()),
        lines => (None, format!("[Enter shows {}] {last}", text::counted(lines, "more line"))),
    };
    if let Some(text) = if console.keyboard.is_some() { menu } else { Some(prompt) } {
        session.output().say(text);
    }
    session.output().flush();
    if console.must_end(session.output()) {
        return;
    }
    let edited;
    let read = if let Some(keyboard) = &console.keyboard {
        // Discard an earlier Ctrl-C, which was meant for the previous command.
        console.signals.take_interrupt();
        if console.pasted.is_empty() {
            let typed = keyboard.read_line(format!("{} ", printable(&last)), session.completions());
            console.pasted.extend(typed.iter().flat_map(|text| text.split('\n')).map(String::from));
        }
        edited = console.pasted.pop_front();
        edited.as_deref().map_or(FileInput::End, FileInput::Line)
    } else {
        let read = console.input.next();
        if console.signals.has_any() { FileInput::End } else { read }
    };
    match read {
        FileInput::Line("") if !later_pages.is_empty() => console.pager.hold(later_pages),
        FileInput::Line(line) if line.len() <= MAX_LINE_BYTES => {
            session.handle_input(Input::Line(line));
        }
        FileInput::End => session.handle_input(Input::Quit),
        FileInput::ReadFailed(problem) => {
            session.output().fail(ExitStatus::Failed, problem.in_file("<stdin>"));
            session.handle_input(Input::Quit);
        }
        _ => session.output().error(Problem::new(LINE_TOO_LONG)),
    }
}

/// Shows `scene` for a command that has no prompt. At a terminal, it is shown one page at a time.
pub fn page_through(scene: &Scene, output: &mut Output, console: &mut Console) {
    if console.is_at_terminal && console.out.is_terminal() {
        console.start_listening(true);
    }
    output.show(scene);
    while let Some(keyboard) = &console.keyboard {
        let later_pages = console.pager.turn_page(1);
        let more = text::counted(later_pages.len(), "more line");
        let ask = || {
            keyboard.read_line(format!("[Enter shows {more}; q stops] "), Completions::default())
        };
        if later_pages.is_empty() || ask().is_none_or(|typed| !typed.is_empty()) {
            break;
        }
        if console.out.supports_escapes() {
            // Erase the question, so that the pages join up.
            _ = console.out.open().write_all(b"\x1b[A\x1b[2K");
        }
        console.pager.hold(later_pages);
    }
    console.restore();
}
