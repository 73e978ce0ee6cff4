//! The terminal's loop: it gives a session whatever that waits for.

use std::time::{Duration, Instant};

use anstream::ColorChoice;

use super::console::Console;
use super::feeder::Feeder;
use super::progress::Bar;
use super::prompt;
#[cfg(feature = "tui")]
use super::{canvas::Stop, screen::Screen, stepper};
use crate::Level;
#[cfg(feature = "tui")]
use tiltyard_session::calls::Calls;
use tiltyard_session::{Input, Progress, Session, Wait};

/// How often a slow run shows what it has, and so finds out if its reader has gone.
const FLUSH_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Driver<'a> {
    console: &'a mut Console,
    /// The file that is being fed, once it is open.
    feeder: Option<Feeder>,
    /// The bar of the work that is going on, and when that was last shown.
    work: Option<(Bar, Instant)>,
    #[cfg(feature = "tui")]
    screen: Option<Screen>,
    #[cfg_attr(not(feature = "tui"), expect(dead_code, reason = "it is the full screen's"))]
    color: ColorChoice,
}

impl<'a> Driver<'a> {
    pub fn new(console: &'a mut Console, feeder: Option<Feeder>, color: ColorChoice) -> Self {
        Self {
            console,
            feeder,
            work: None,
            #[cfg(feature = "tui")]
            screen: None,
            color,
        }
    }

    pub fn drive(&mut self, session: &mut Session<'_>) {
        while !self.console.must_end(session.voice()) {
            let wait = session.waits_for();
            // A picture is paged only if a prompt is all that can follow it.
            if !matches!(wait, Wait::Line(_) | Wait::Tick(None)) {
                self.console.pager.release();
            }
            match wait {
                Wait::Line(text) => prompt::answer(&text, session, self.console),
                Wait::File(path) => Feeder::serve(&mut self.feeder, &path, session, self.console),
                #[cfg(feature = "tui")]
                Wait::Screen(watched) => self.on_screen(session, |screen, session, console| {
                    screen.play(watched, session, console)
                }),
                #[cfg(feature = "tui")]
                Wait::Tick(_) if self.screen.is_some() => self.on_screen(session, Screen::replay),
                Wait::Tick(progress) => self.tick(progress, session),
                #[cfg(feature = "tui")]
                Wait::Stepper(calls) => self.step_through(&calls, session),
                #[cfg(not(feature = "tui"))]
                Wait::Screen(_) | Wait::Stepper(_) => session.take(Input::Leave),
                Wait::Nothing => return,
            }
        }
        self.work = None;
        session.take(Input::Quit);
    }

    /// Lets the full screen `serve` the session. It stays open for as long as it is showing.
    #[cfg(feature = "tui")]
    fn on_screen(
        &mut self,
        session: &mut Session<'_>,
        serve: impl FnOnce(&mut Screen, &mut Session<'_>, &mut Console) -> Result<(), Stop>,
    ) {
        let open = || Screen::open(session, self.console.out.has_color(self.color));
        let screen = self.screen.take().map_or_else(open, Ok).map_err(Stop::from);
        match screen
            .and_then(|mut screen| serve(&mut screen, session, self.console).map(|()| screen))
        {
            Ok(screen) => self.screen = session.voice().showing().is_full_screen.then_some(screen),
            Err(stop) => stop.end(session),
        }
    }

    #[cfg(feature = "tui")]
    fn step_through(&mut self, calls: &Calls, session: &mut Session<'_>) {
        let has_color = self.console.out.has_color(self.color);
        let left = stepper::run(calls, has_color, self.console);
        match left.and_then(|()| Ok(self.screen.as_mut().map_or(Ok(()), Screen::repaint)?)) {
            Ok(()) => session.take(Input::Leave),
            Err(stop) => stop.end(session),
        }
    }

    fn tick(&mut self, progress: Option<Progress>, session: &mut Session<'_>) {
        let is_interrupted = self.console.signals.take_interrupt();
        // The bar is wiped before the work's last words.
        let Some(Progress { cycles, total }) = progress.filter(|_| !is_interrupted) else {
            self.work = None;
            return session.take(if is_interrupted { Input::Interrupt } else { Input::Tick });
        };
        let (bar, shown) =
            self.work.get_or_insert_with(|| (Bar::new(total, "cycles"), Instant::now()));
        if shown.elapsed() >= FLUSH_EVERY {
            *shown = Instant::now();
            session.voice().flush();
            // It is for someone who would otherwise have nothing to look at.
            if session.voice().showing().text != Some(Level::Info)
                || !self.console.out.is_terminal()
            {
                bar.show(cycles);
            }
        }
        session.take(Input::Tick);
    }
}
