//! Reads the keyboard on a separate thread, so that a signal can interrupt the wait for a key.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;

use tiltyard_session::commands::completion::Completions;

use super::editor::Editor;
use crate::terminal::signals::{Editing, GRACE_PERIOD, KeyboardLink, Signals};

#[cfg(feature = "tui")]
use {
    crate::terminal::signals::alternate_screen::Events, ratatui::crossterm::event::Event,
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

/// A handle to the keyboard thread. The thread normally reads only on request, so the full screen
/// never takes a key that was meant for the line editor.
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
        #[cfg(feature = "tui")]
        let (mut events, thread_signals) = (Events::default(), signals.clone());
        thread::spawn(move || {
            let mut editor = Editor::new(shared);
            loop {
                let reply = match incoming.recv_timeout(GRACE_PERIOD) {
                    Ok(Request::Line { prompt, words }) => editor
                        .as_mut()
                        .and_then(|editor| editor.read(&prompt, words))
                        .map(Reply::Line),
                    #[cfg(feature = "tui")]
                    Ok(Request::Key(timeout)) => events.next(timeout).ok().map(Reply::Key),
                    Err(RecvTimeoutError::Timeout) => {
                        #[cfg(feature = "tui")]
                        events.exit_on_ctrl_c(&thread_signals);
                        continue;
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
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
