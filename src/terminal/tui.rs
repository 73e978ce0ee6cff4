//! The full-screen user interface: the game screen, the stepper, and the helpers that both use.

mod screen;
mod stepper;

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders};
use tiltyard_session::xray::Calls;
use tiltyard_session::{ExitStatus, Input, ScreenState, Session};

use self::screen::Screen;
use super::console::Console;
use super::display::text::color_of;
use super::files::sink::Sink;
use crate::{Problem, Tint, text};

/// Supplies a session's input while it shows the full screen or the stepper.
pub struct Tui {
    /// The game screen, while it is open.
    screen: Option<Screen>,
    has_color: bool,
}

impl Tui {
    pub fn new(has_color: bool) -> Self {
        Self { screen: None, has_color }
    }

    pub fn is_open(&self) -> bool {
        self.screen.is_some()
    }

    /// Draws one frame of the game, and handles the next key.
    pub fn play(&mut self, state: ScreenState, session: &mut Session<'_>, console: &mut Console) {
        self.with_screen(session, |screen, session| screen.play(state, session, console));
    }

    /// Advances a replay, such as a rewind, by one frame.
    pub fn replay(&mut self, session: &mut Session<'_>, console: &mut Console) {
        self.with_screen(session, |screen, session| screen.replay(session, console));
    }

    /// Runs the stepper until the player leaves it.
    pub fn step_through(&mut self, calls: &Calls, session: &mut Session<'_>, console: &Console) {
        let mut result = stepper::run(calls, self.has_color, console);
        if let (Ok(()), Some(screen)) = (&result, &mut self.screen) {
            result = screen.repaint().map_err(CloseReason::from);
        }
        match result {
            Ok(()) => session.handle_input(Input::Leave),
            Err(reason) => reason.end_session(session),
        }
    }

    /// Calls `update` with the game screen, which stays open for as long as the session shows it.
    fn with_screen(
        &mut self,
        session: &mut Session<'_>,
        update: impl FnOnce(&mut Screen, &mut Session<'_>) -> Result<(), CloseReason>,
    ) {
        let opened = self.screen.take().map_or_else(|| Screen::open(session, self.has_color), Ok);
        let mut screen = match opened {
            Ok(screen) => screen,
            Err(error) => return CloseReason::Broken(error).end_session(session),
        };
        match update(&mut screen, session) {
            Ok(()) => {
                self.screen = session.output().display_options().is_full_screen.then_some(screen);
            }
            Err(reason) => reason.end_session(session),
        }
    }
}

type Canvas = Terminal<CrosstermBackend<IgnoreErrors>>;

fn open_canvas() -> io::Result<Canvas> {
    Terminal::new(CrosstermBackend::new(IgnoreErrors(BufWriter::new(Sink::Stdout.open()))))
}

/// Clears the terminal, and adapts `canvas` to its current size.
fn clear_canvas(canvas: &mut Canvas) -> io::Result<()> {
    canvas.resize(canvas.size()?.into())
}

/// Waits for a key, a paste or a resize. Returns `None` if `timeout` passes first.
fn next_event(timeout: Option<Duration>, console: &Console) -> Result<Option<Event>, CloseReason> {
    console
        .keyboard
        .as_ref()
        .ok_or(CloseReason::Closed)?
        .read_event(timeout)
        .map_err(|()| CloseReason::Closed)
}

pub fn style(has_color: bool, tint: Tint) -> Style {
    match (tint, color_of(tint).filter(|_| has_color)) {
        (_, Some(anstyle::Color::Ansi(color))) => Style::new().fg(Color::Indexed(color as u8)),
        (_, Some(anstyle::Color::Ansi256(color))) => Style::new().fg(Color::Indexed(color.index())),
        (Tint::Faint, _) => Style::new().dim(),
        (Tint::Strong, _) => Style::new().bold(),
        (Tint::Marked, _) => Style::new().reversed(),
        _ => Style::new(),
    }
}

pub fn heading(title: &str) -> Block<'static> {
    Block::new().borders(Borders::TOP).title(format!("{title} "))
}

pub fn height_of(lines: &[Line<'_>]) -> u16 {
    to_u16(lines.len())
}

/// Converts a number of lines or columns to the type that Ratatui uses, up to its maximum.
pub fn to_u16(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// The reason why the full screen has to close.
pub enum CloseReason {
    /// The keyboard was closed, a signal arrived, or the player quit.
    Closed,
    Broken(io::Error),
}

impl From<io::Error> for CloseReason {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

impl CloseReason {
    pub fn end_session(self, session: &mut Session<'_>) {
        session.handle_input(Input::Quit);
        if let Self::Broken(error) = self {
            let problem = Problem::new(format!("cannot draw the full screen: {error}"));
            session.output().fail(ExitStatus::Failed, problem);
        }
    }
}

/// A writer that ignores errors. They occur only when the terminal has closed, which is detected as
/// a hang-up. Ratatui would panic while reporting them to that same terminal.
pub struct IgnoreErrors(BufWriter<Box<dyn Write + Send>>);

impl Write for IgnoreErrors {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or(Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or(Ok(()))
    }
}

/// Returns the message for a key that is not bound to anything.
pub fn does_nothing(key: KeyEvent) -> String {
    let control = if key.modifiers.contains(KeyModifiers::CONTROL) { "Ctrl-" } else { "" };
    let alt = if key.modifiers.contains(KeyModifiers::ALT) { "Alt-" } else { "" };
    format!("{} does nothing here", text::quoted(&format!("{control}{alt}{}", key.code)))
}

/// Makes a letter key work the same with Caps Lock on.
pub fn lowercase(code: KeyCode) -> KeyCode {
    match code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    }
}
