//! Reads the keyboard on a separate thread, so that a signal can interrupt the wait for a key.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use tiltyard_session::commands::completion::Completions;

use super::editor::Editor;
use crate::terminal::signals::{Editing, KeyboardLink, Signals};

#[cfg(feature = "tui")]
use {
    ratatui::crossterm::event::{self, Event},
    std::time::Duration,
};

enum Request {
    Line {
        prompt: String,
        words: Completions,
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

/// A handle to the keyboard thread. The thread reads only on request, so the full screen never
/// takes a key that was meant for the line editor.
pub struct Keyboard {
    requests: Sender<Request>,
    replies: Receiver<Reply>,
    /// Lets a signal handler send [`Reply::Signal`].
    waker: Sender<Reply>,
    editing: Editing,
    signals: Arc<Signals>,
}

impl Keyboard {
    pub fn start(signals: Arc<Signals>) -> Self {
        let ((requests, incoming), (outgoing, replies)) = (channel(), channel());
        let (waker, editing) = (outgoing.clone(), Editing::default());
        let shared = editing.clone();
        thread::spawn(move || {
            let mut editor = Editor::new(shared);
            for request in incoming {
                let reply = match request {
                    Request::Line { prompt, words } => editor
                        .as_mut()
                        .and_then(|editor| editor.read(&prompt, words))
                        .map(Reply::Line),
                    #[cfg(feature = "tui")]
                    Request::Key(timeout) => read_event(timeout).ok().map(Reply::Key),
                };
                _ = outgoing.send(reply.unwrap_or(Reply::End));
            }
        });
        Self { requests, replies, waker, editing, signals }
    }

    /// Returns what the signal handlers need from the keyboard.
    pub fn link(&self) -> KeyboardLink {
        let waker = self.waker.clone();
        let wake = Arc::new(move || _ = waker.send(Reply::Signal));
        KeyboardLink { wake, editing: self.editing.clone() }
    }

    /// Reads a line in the editor, which completes `words`. `None` means quit.
    pub fn read_line(&self, prompt: String, words: Completions) -> Option<String> {
        match self.ask(Request::Line { prompt, words })? {
            Reply::Line(line) => Some(line),
            _ => None,
        }
    }

    /// Returns the next event, or `Ok(None)` if `timeout` passes first. `Err` means quit.
    #[cfg(feature = "tui")]
    pub fn read_event(&self, timeout: Option<Duration>) -> Result<Option<Event>, ()> {
        match self.ask(Request::Key(timeout)) {
            Some(Reply::Key(event)) => Ok(event),
            _ => Err(()),
        }
    }

    fn ask(&self, request: Request) -> Option<Reply> {
        self.requests.send(request).ok()?;
        // Skip a wake-up whose signal has already been handled.
        self.replies.iter().find(|reply| !matches!(reply, Reply::Signal) || self.signals.has_any())
    }
}

#[cfg(feature = "tui")]
fn read_event(timeout: Option<Duration>) -> std::io::Result<Option<Event>> {
    let is_ready = timeout.map_or(Ok(true), event::poll)?;
    is_ready.then(event::read).transpose()
}
