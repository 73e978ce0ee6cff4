//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, BufWriter, Write};
use std::sync::Once;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;

use super::view::View;
use crate::shell::console::Sink;

type Backend = CrosstermBackend<Forgiving>;

pub(super) struct FullScreen(Terminal<Backend>);

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        // A panic's message is printed before anything is dropped, and must not be wiped.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        let screen =
            Self(Terminal::new(Backend::new(Forgiving(BufWriter::new(Sink::Stdout.open()))))?);
        terminal::enable_raw_mode()?;
        execute!(
            Sink::Stdout.open(),
            EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All)
        )?;
        Ok(screen)
    }

    pub fn area(&self) -> io::Result<Rect> {
        self.0.size().map(Rect::from)
    }

    pub fn draw(&mut self, view: &mut View) -> io::Result<()> {
        self.0.draw(|frame| view.draw(frame)).map(drop)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        _ = terminal::disable_raw_mode();
        _ = execute!(Sink::Stdout.open(), LeaveAlternateScreen, cursor::Show);
    }
}

/// Ignores errors, which come only from a closed terminal. That is noticed as a hang-up, whereas
/// ratatui would panic as it tried to report them to the same terminal.
struct Forgiving(BufWriter<Box<dyn Write + Send>>);

impl Write for Forgiving {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or(Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or(Ok(()))
    }
}
