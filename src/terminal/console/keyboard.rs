//! The keyboard is read on a thread of its own, so that a signal can end the wait for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
#[cfg(feature = "tui")]
use std::time::Duration;

#[cfg(feature = "tui")]
use ratatui::crossterm::event::{self, Event};

use super::editor::Editor;
use crate::terminal::job::Editing;
use crate::terminal::signals::Signals;
use tiltyard_session::Vocabulary;

enum Request {
    Line {
        prompt: String,
        words: Vocabulary,
    },
    #[cfg(feature = "tui")]
    Key(Option<Duration>),
}

enum Reply {
    Line(String),
    #[cfg(feature = "tui")]
    Key(Option<Event>),
    End,
    Signal,
}

/// Ends a wait for the keyboard.
pub(super) struct Waker(Sender<Reply>);

impl Waker {
    pub fn wake(&self) {
        _ = self.0.send(Reply::Signal);
    }
}

/// Its thread reads only when asked, so it never takes a key that was meant for the editor.
pub struct Keyboard {
    requests: Sender<Request>,
    replies: Receiver<Reply>,
    waker: Sender<Reply>,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix signals use it"))]
    pub(super) editing: Editing,
    signals: Arc<Signals>,
}

impl Keyboard {
    pub(super) fn start(signals: Arc<Signals>) -> Self {
        let ((requests, asked), (answer, replies)) = (channel(), channel());
        let (waker, editing) = (answer.clone(), Editing::default());
        let shared = editing.clone();
        thread::spawn(move || {
            let mut editor = Editor::new(shared);
            for request in asked {
                let reply = match request {
                    Request::Line { prompt, words } => editor
                        .as_mut()
                        .and_then(|editor| editor.read(&prompt, words))
                        .map(Reply::Line),
                    #[cfg(feature = "tui")]
                    Request::Key(patience) => read_event(patience).ok().map(Reply::Key),
                };
                _ = answer.send(reply.unwrap_or(Reply::End));
            }
        });
        Self { requests, replies, waker, editing, signals }
    }

    pub(super) fn waker(&self) -> Waker {
        Waker(self.waker.clone())
    }

    /// An edited line, in which `words` can be completed. `None` means that it is time to quit.
    pub fn line(&self, prompt: String, words: Vocabulary) -> Option<String> {
        match self.ask(Request::Line { prompt, words })? {
            Reply::Line(line) => Some(line),
            _ => None,
        }
    }

    /// The next event, or `Ok(None)` once any `patience` is up. `Err` means that it is time to quit.
    #[cfg(feature = "tui")]
    pub fn event(&self, patience: Option<Duration>) -> Result<Option<Event>, ()> {
        match self.ask(Request::Key(patience)) {
            Some(Reply::Key(event)) => Ok(event),
            _ => Err(()),
        }
    }

    fn ask(&self, request: Request) -> Option<Reply> {
        self.requests.send(request).ok()?;
        // A signal may have been dealt with already.
        self.replies.iter().find(|reply| !matches!(reply, Reply::Signal) || self.signals.has_any())
    }
}

#[cfg(feature = "tui")]
fn read_event(patience: Option<Duration>) -> std::io::Result<Option<Event>> {
    let is_there = patience.map_or(Ok(true), event::poll)?;
    is_there.then(event::read).transpose()
}
