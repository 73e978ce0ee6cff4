//! The terminal as something to draw frames on, and to take keys from.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Borders};
use tiltyard_session::{Input, Session, Status};

use super::console::Console;
use super::display::color_of;
use super::sink::Sink;
use crate::{Problem, Tint, text};

pub(super) type Canvas = Terminal<CrosstermBackend<Forgiving>>;

pub(super) fn open() -> io::Result<Canvas> {
    Terminal::new(CrosstermBackend::new(Forgiving(BufWriter::new(Sink::Stdout.open()))))
}

/// Clears the terminal, whatever size it now has.
pub(super) fn wipe(canvas: &mut Canvas) -> io::Result<()> {
    canvas.resize(canvas.size()?.into())
}

pub(super) fn next_event(
    patience: Option<Duration>,
    console: &Console,
) -> Result<Option<Event>, Stop> {
    console.keyboard.as_ref().ok_or(Stop::Closed)?.event(patience).map_err(|()| Stop::Closed)
}

pub(super) fn style(has_color: bool, tint: Tint) -> Style {
    match (tint, color_of(tint).filter(|_| has_color)) {
        (_, Some(anstyle::Color::Ansi(color))) => Style::new().fg(Color::Indexed(color as u8)),
        (_, Some(anstyle::Color::Ansi256(color))) => Style::new().fg(Color::Indexed(color.index())),
        (Tint::Faint, _) => Style::new().dim(),
        (Tint::Strong, _) => Style::new().bold(),
        (Tint::Marked, _) => Style::new().reversed(),
        _ => Style::new(),
    }
}

pub(super) fn heading(title: &str) -> Block<'static> {
    Block::new().borders(Borders::TOP).title(format!("{title} "))
}

/// Why the screen cannot go on.
pub(super) enum Stop {
    /// The keyboard has closed, a signal has come, or the player quits.
    Closed,
    Broken(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

impl Stop {
    pub fn end(self, session: &mut Session<'_>) {
        session.take(Input::Quit);
        if let Self::Broken(error) = self {
            let problem = Problem::new(format!("cannot draw the full screen: {error}"));
            session.voice().fail(Status::Failed, problem);
        }
    }
}

/// Ignores errors, which come only from a closed terminal. That is noticed as a hang-up, whereas
/// ratatui would panic as it tried to report them to the same terminal.
pub(super) struct Forgiving(BufWriter<Box<dyn Write + Send>>);

impl Write for Forgiving {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or(Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or(Ok(()))
    }
}

/// What is said of a `key` that has no use.
pub(super) fn does_nothing(key: KeyEvent) -> String {
    let held = [(KeyModifiers::CONTROL, "Ctrl-"), (KeyModifiers::ALT, "Alt-")];
    let held: String = held
        .iter()
        .filter(|(one, _)| key.modifiers.contains(*one))
        .map(|(_, name)| *name)
        .collect();
    format!("{} does nothing here", text::quoted(&format!("{held}{}", key.code)))
}

/// Makes a letter key work the same with Caps Lock on.
pub(super) fn lowercase(code: KeyCode) -> KeyCode {
    match code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    }
}
