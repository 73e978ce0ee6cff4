//! The full screen: one more observer, and keys and a clock that become the session's inputs.

mod arena;
mod board;
mod chart;
mod clock;
mod cursor;
mod draw;
mod fitting;
mod keys;
mod legend;
mod line;
mod map;
mod panes;
mod square;
mod view;
mod watcher;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyEventKind};
use ratatui::layout::Rect;
use tiltyard_patterns::trace::Patterns;
use tiltyard_session::{Input, Progress, Session, Wait, Watched};

use self::clock::{Clock, FRAME};
use self::cursor::Cursor;
use self::keys::Action;
use self::view::View;
use self::watcher::{Room, Seen, Watcher};
use super::canvas::{self, Canvas, Stop, next_event};
use super::console::Console;
use super::display::SCREEN;
use super::job;
use crate::Size;

pub(super) struct Screen {
    canvas: Canvas,
    view: View,
    seen: (Sender<Seen>, Receiver<Seen>),
    /// The room and the patterns of the watcher that is on the bus.
    watching: Option<(Room, Patterns)>,
    /// The patterns that the session x-rayed at the latest frame.
    xray: Patterns,
    /// What came during a replay, and waits for its end.
    held: VecDeque<Event>,
}

impl Screen {
    pub fn open(session: &Session<'_>, has_color: bool) -> io::Result<Self> {
        let mut view = View::new(has_color);
        if let Some(active) = session.game() {
            view.start(active);
        }
        let (watching, xray, held) = Default::default();
        Ok(Self { canvas: canvas::open()?, view, seen: channel(), watching, xray, held })
    }

    /// Draws a frame, waits for a key or for the clock, and passes on what they ask for.
    pub fn play(
        &mut self,
        watched: Watched,
        session: &mut Session<'_>,
        console: &mut Console,
    ) -> Result<(), Stop> {
        // Pasted lines come one by one, each when the one before has had its run.
        let pasted = console.pasted.pop_front_if(|_| watched.cycles_left.is_none());
        self.draw(watched, session)?;
        let action = match pasted {
            Some(line) => Action::Obey(line),
            None => self.next_action(console)?,
        };
        match action {
            Action::Nothing => {}
            Action::Repaint => self.repaint()?,
            Action::Suspend if job::suspend() => {}
            Action::Suspend => self.view.remark = Some("there is no shell to go to".into()),
            Action::Leave => session.take(Input::Leave),
            Action::Quit => session.take(Input::Quit),
            Action::Interrupt => session.take(Input::Interrupt),
            Action::Rewind => session.take(Input::Rewind(1)),
            Action::Pick(how) => {
                let (old, scene) = (self.view.cursor.take(), &self.view.scene);
                self.view.cursor =
                    session.game().and_then(|it| Cursor::moved(old, how, &*it.game, scene));
            }
            Action::Step => {
                session.take(Input::Interrupt);
                session.take(Input::Tick);
            }
            Action::Propose(line) if self.has_preview(&line, session) => {
                self.view.proposed = Some(line);
            }
            Action::Propose(line) | Action::Obey(line) => {
                // The line may have brought another game, whose clock has not started.
                session.take(Input::Line(&line));
                return Ok(());
            }
        }
        self.keep_pace(session);
        Ok(())
    }

    /// Forgets what is on the terminal, so that the next frame is drawn whole.
    pub fn repaint(&mut self) -> io::Result<()> {
        canvas::wipe(&mut self.canvas)
    }

    fn next_action(&mut self, console: &mut Console) -> Result<Action, Stop> {
        // With no clock running, this waits for ever and uses no CPU.
        let patience = self.view.clock.as_ref().and_then(Clock::patience);
        let event = match self.held.pop_front() {
            None => next_event(patience, console)?,
            held => held,
        };
        Ok(match event {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                keys::press(&mut self.view, key)
            }
            Some(Event::Paste(text)) => {
                console.pasted.extend(keys::paste(&mut self.view, &text));
                Action::Nothing
            }
            Some(Event::Resize(..)) => Action::Repaint,
            _ => Action::Nothing,
        })
    }

    /// Runs the cycles that are due, but no longer than a frame, so that keys are still answered.
    fn keep_pace(&mut self, session: &mut Session<'_>) {
        let (Some(clock), Wait::Screen(watched)) = (&mut self.view.clock, session.waits_for())
        else {
            return;
        };
        let started = Instant::now();
        self.view.has_turned = false;
        for _ in 0..watched.cycles_left.unwrap_or_else(|| clock.due(started)) {
            if session.game().is_none_or(|active| active.game.is_over()) {
                return self.pause();
            }
            session.take(Input::Tick);
            self.gather(session);
            self.chart_between_frames(session);
            if self.view.has_turned && self.view.auto_pauses {
                session.take(Input::Interrupt);
                return self.pause();
            }
            if started.elapsed() >= FRAME {
                return;
            }
        }
    }

    /// At full speed a whole war may pass between two frames.
    fn chart_between_frames(&mut self, session: &Session<'_>) {
        let cycle = self.view.now;
        if let Some(active) = session.game().filter(|_| self.view.chart.is_due(cycle)) {
            self.view.chart.sample(cycle, &active.game.scene(Size::new(1, 1)));
        }
    }

    fn pause(&mut self) {
        self.view.clock.iter_mut().for_each(Clock::pause);
    }

    /// Gives a replay a frame's worth of ticks. One that takes longer is shown, and can be stopped.
    pub fn replay(&mut self, session: &mut Session<'_>, console: &mut Console) -> Result<(), Stop> {
        self.pause();
        let started = Instant::now();
        while let Wait::Tick(progress) = session.waits_for() {
            if let Some(progress) = progress.filter(|_| started.elapsed() >= FRAME) {
                return self.show_progress(progress, session, console);
            }
            session.take(Input::Tick);
        }
        Ok(())
    }

    fn show_progress(
        &mut self,
        progress: Progress,
        session: &mut Session<'_>,
        console: &Console,
    ) -> Result<(), Stop> {
        self.view.replaying = Some(progress);
        self.canvas.draw(|frame| draw::draw(&mut self.view, frame))?;
        while let Some(event) = next_event(Some(Duration::ZERO), console)? {
            if event.as_key_press_event().is_some_and(keys::is_stop) {
                self.held.clear();
                session.take(Input::Interrupt);
                break;
            }
            self.held.push_back(event);
        }
        Ok(())
    }

    fn has_preview(&self, line: &str, session: &Session<'_>) -> bool {
        let room = draw::room(&self.view, Rect::default()).beside_panes;
        session.game().is_some_and(|active| active.game.preview(line, room).is_some())
    }

    fn draw(&mut self, watched: Watched, session: &mut Session<'_>) -> io::Result<()> {
        let xray = session.voice().showing().xray;
        if self.xray != xray {
            (self.xray, self.view.shows_xray) = (xray, !xray.is_empty());
        }
        self.gather(session);
        if let Some(active) = session.game() {
            self.view.describe(active, watched);
        }
        self.watch(session)?;
        session.show_frame(self.view.previewed());
        self.gather(session);
        self.canvas.draw(|frame| draw::draw(&mut self.view, frame)).map(drop)
    }

    /// Puts a new watcher on the bus if the room or the x-ray pane has changed.
    fn watch(&mut self, session: &mut Session<'_>) -> io::Result<()> {
        let room = draw::room(&self.view, self.canvas.size()?.into());
        let xray = match self.view.shows_xray {
            true if self.xray.is_empty() => Patterns::ALL,
            true => self.xray,
            false => Patterns::default(),
        };
        let wanted = Some((room, xray));
        if self.watching != wanted {
            let watcher = Watcher::new(self.seen.0.clone(), room, xray);
            session.voice().stage.bus.attach(SCREEN, Box::new(watcher));
            self.watching = wanted;
        }
        session.voice().flush();
        Ok(())
    }

    fn gather(&mut self, session: &Session<'_>) {
        if let Wait::Screen(watched) = session.waits_for() {
            self.view.come_to(watched.cycle);
        }
        if let Some(active) = session.game() {
            self.seen.1.try_iter().for_each(|seen| self.view.take(seen, active));
        }
    }
}

#[cfg(test)]
mod tests;
