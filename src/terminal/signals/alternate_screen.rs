//! Switches the terminal to the full screen's mode and back, and reads keys in that mode.
//!
//! The normal screen is restored however the program stops: by Ctrl-Z, a panic or the watchdog.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Once;
use std::time::Duration;

use log::LevelFilter;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, EnableBracketedPaste, Event, KeyCode, KeyModifiers,
};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::SIGINT;

use super::Signals;
use crate::terminal::files::sink::Sink;

#[cfg(unix)]
use super::job::is_in_background;

/// With a timeout of zero, crossterm returns without looking for a key.
const MIN_TIMEOUT: Duration = Duration::from_micros(100);

/// Keeps the terminal in raw mode and on its alternate screen until it is dropped.
pub struct AlternateScreen {
    /// The log level to restore. Logging is off while it would write over the screen.
    log_level: LevelFilter,
}

impl AlternateScreen {
    pub fn enter() -> io::Result<Self> {
        // A panic prints its message before anything is dropped. Leave the alternate screen first,
        // or the message would disappear with it.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        let screen = Self { log_level: log::max_level() };
        if Sink::Stderr.is_terminal() {
            log::set_max_level(LevelFilter::Off);
        }
        // Resizes are detected only after the first poll, and one may come with the first frame.
        event::poll(Duration::ZERO)?;
        show(&mut Sink::Stdout.open())?;
        Ok(screen)
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        restore();
        log::set_max_level(self.log_level);
    }
}

pub fn restore() {
    // A background job has already released the terminal.
    #[cfg(unix)]
    if is_in_background() {
        return;
    }
    if is_on() {
        _ = terminal::disable_raw_mode();
        _ = hide(&mut Sink::Stdout.open());
    }
}

pub fn is_on() -> bool {
    terminal::is_raw_mode_enabled().unwrap_or(true)
}

pub fn show(out: &mut impl Write) -> io::Result<()> {
    execute!(out, EnterAlternateScreen, Clear(ClearType::All), cursor::Hide)?;
    // Old Windows consoles do not support bracketed paste. They send pasted text as keys.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

pub fn hide(out: &mut impl Write) -> io::Result<()> {
    _ = execute!(out, DisableBracketedPaste);
    execute!(out, LeaveAlternateScreen, cursor::Show)
}

/// The keys, pastes and resizes of the full screen.
#[derive(Default)]
pub struct Events {
    /// The events that were read while the program was not responding.
    unhandled: VecDeque<Event>,
}

impl Events {
    /// Returns the next event, or `None` if `timeout` passes first.
    pub fn next(&mut self, timeout: Option<Duration>) -> io::Result<Option<Event>> {
        self.unhandled.pop_front().map_or_else(|| read_event(timeout), |event| Ok(Some(event)))
    }

    /// Call this while the program is not responding. In the full screen, Ctrl-C is a key and not
    /// a signal, so it could not otherwise end a plugin that is stuck.
    pub fn exit_on_ctrl_c(&mut self, signals: &Signals) {
        while is_on()
            && let Ok(Some(event)) = read_event(Some(Duration::ZERO))
        {
            if is_ctrl_c(&event) {
                signals.request_exit(SIGINT);
            }
            self.unhandled.push_back(event);
        }
    }
}

fn read_event(timeout: Option<Duration>) -> io::Result<Option<Event>> {
    let is_ready = timeout.map_or(Ok(true), |timeout| event::poll(timeout.max(MIN_TIMEOUT)))?;
    is_ready.then(event::read).transpose()
}

pub fn is_ctrl_c(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| {
        matches!(key.code, KeyCode::Char('c' | 'C')) && key.modifiers == KeyModifiers::CONTROL
    })
}
