//! The full screen: one more observer, and a loop that turns keys into lines. It names no game.

mod chart;
mod clock;
mod draw;
mod keys;
mod terminal;
mod view;
mod watcher;

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{Event, KeyEventKind};
use ratatui::layout::Rect;

use tiltyard_patterns::observer::Wiring;

use self::clock::{Clock, FRAME};
use self::keys::Action;
use self::terminal::FullScreen;
use self::view::View;
use self::watcher::{Frame, Seen, Watcher};
use super::display::SCREEN;
use super::prompt::Reply;
use super::session::{Halt, Session};
use crate::{Next, Pattern, Problem};

impl Session<'_> {
    /// Plays in full screen until the player leaves it, and gives what the prompt should do then.
    pub(super) fn watch(&mut self) -> Result<Reply, Halt> {
        self.displays.leave_the_terminal(&mut self.bus);
        let result = FullScreen::enter().map_err(|error| broken(&error)).and_then(|terminal| {
            let view = View::new(self.displays.has_color(), !self.displays.xray.is_empty());
            Screen { session: self, terminal, view, seen: channel().1 }.run()
        });
        self.bus.detach(SCREEN);
        self.displays.attach(&mut self.bus);
        result
    }
}

struct Screen<'s, 'a> {
    session: &'s mut Session<'a>,
    terminal: FullScreen,
    view: View,
    seen: Receiver<Seen>,
}

impl Screen<'_, '_> {
    fn run(&mut self) -> Result<Reply, Halt> {
        self.take_up_game();
        loop {
            self.draw()?;
            // With no clock running, this waits for ever and uses no CPU.
            let patience =
                self.view.clock.as_ref().and_then(Clock::patience).unwrap_or(Duration::MAX);
            let keyboard = self.session.console.keyboard.as_mut().ok_or(Halt::Quit)?;
            let action = match keyboard.event(patience).map_err(|()| Halt::Quit)? {
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => self.view.press(key),
                _ => Action::Nothing,
            };
            match action {
                Action::Nothing => {}
                Action::Leave => return Ok(Reply::Loaded),
                Action::Quit => return Ok(Reply::Quit),
                Action::Step => self.step(1),
                Action::Propose(line) if self.has_preview(&line) => self.view.proposed = Some(line),
                Action::Propose(line) | Action::Obey(line) => match self.obey(&line)? {
                    Some(reply @ (Reply::Menu | Reply::Quit)) => return Ok(reply),
                    _ => self.gather(),
                },
            }
            let due = self.view.clock.as_mut().map_or(0, |clock| clock.due(Instant::now()));
            self.step(due);
        }
    }

    fn has_preview(&self, line: &str) -> bool {
        let room = self.view.room(Rect::default());
        self.session.world.active().is_some_and(|active| active.game.preview(line, room).is_some())
    }

    fn obey(&mut self, line: &str) -> Result<Option<Reply>, Halt> {
        let reply = self.session.obey(line);
        match &reply {
            Some(Reply::Loaded) if self.session.world.active().is_none() => {
                return Ok(Some(Reply::Menu));
            }
            Some(Reply::Loaded) => self.take_up_game(),
            Some(Reply::Xray) => self.view.shows_xray = !self.session.displays.xray.is_empty(),
            Some(Reply::Game(Next::Ask(question))) => {
                self.session.say(question);
                self.view.typed = Some(format!("{line} "));
            }
            Some(Reply::Game(Next::Run(cycles))) => {
                let limit = self.session.options.limit(*cycles);
                self.view.clock.iter_mut().for_each(|clock| clock.rush(limit));
            }
            Some(Reply::Game(Next::Feed(path))) => self.session.feed_typed(path)?,
            _ => {}
        }
        Ok(reply)
    }

    fn take_up_game(&mut self) {
        if let Some(active) = self.session.world.active() {
            self.view.start(active);
        }
    }

    /// Runs up to `cycles`, but no longer than a frame, so that keys are still answered.
    fn step(&mut self, cycles: u64) {
        let started = Instant::now();
        for _ in 0..cycles {
            let Some(clock) = &mut self.view.clock else { return };
            if self.session.is_over() {
                return clock.pause();
            }
            clock.count();
            self.session.with_game(|game, cx| {
                game.step(cx);
                if game.is_over() {
                    game.summarise(cx);
                }
            });
            if started.elapsed() >= FRAME {
                return;
            }
        }
    }

    fn gather(&mut self) {
        for seen in self.seen.try_iter() {
            self.view.take(seen);
        }
    }

    fn draw(&mut self) -> Result<(), Halt> {
        self.session.bus.flush();
        self.session.check_up()?;
        self.gather();
        if let Some(active) = self.session.world.active() {
            self.view.describe(active);
        }
        // The size and the x-ray may have changed, so each frame has a watcher of its own.
        let room = self.view.room(self.terminal.area().map_err(|error| broken(&error))?);
        let xray = match (self.view.shows_xray, &self.session.displays.xray[..]) {
            (false, _) => &[],
            (true, []) => Pattern::ALL,
            (true, chosen) => chosen,
        };
        let sender;
        (sender, self.seen) = channel();
        self.session.bus.attach(SCREEN, Box::new(Watcher::new(sender, room, xray.to_vec())));

        let proposed = self.view.proposed.as_deref();
        self.session.with_game(|game, cx| cx.emit(|| Frame { game, proposed }));
        self.gather();
        self.terminal.draw(&mut self.view).map_err(|error| broken(&error))
    }
}

fn broken(error: &std::io::Error) -> Halt {
    Halt::failed(Problem::new(format!("cannot draw the full screen: {error}")))
}

#[cfg(test)]
mod tests;
