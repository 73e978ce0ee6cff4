//! The keyboard is read on a thread of its own, so that a signal can end the wait for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
#[cfg(feature = "tui")]
use std::{sync::mpsc::RecvTimeoutError, time::Duration};

#[cfg(feature = "tui")]
use ratatui::crossterm::event::{self, Event};

use super::editor::Editor;
use crate::session::Vocabulary;
use crate::terminal::signals::Signals;

enum Request {
    Line {
        prompt: String,
        words: Vocabulary,
    },
    #[cfg(feature = "tui")]
    Key,
}

enum Reply {
    Line(String),
    #[cfg(feature = "tui")]
    Key(Event),
    End,
    Signal,
}

/// Ends a wait for the keyboard.
pub(super) struct Waker(Sender<Reply>);

impl Waker {
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix signals end a wait"))]
    pub fn wake(&self) {
        _ = self.0.send(Reply::Signal);
    }
}

pub struct Keyboard {
    requests: Sender<Request>,
    replies: Receiver<Reply>,
    waker: Sender<Reply>,
    signals: Arc<Signals>,
    /// The thread reads only when asked, so it never takes a key that was meant for the editor.
    #[cfg(feature = "tui")]
    awaits_key: bool,
}

impl Keyboard {
    pub(super) fn start(signals: Arc<Signals>) -> Self {
        let ((requests, asked), (answer, replies)) = (channel(), channel());
        let waker = answer.clone();
        thread::spawn(move || {
            let mut editor = Editor::new();
            for request in asked {
                let reply = match request {
                    Request::Line { prompt, words } => editor
                        .as_mut()
                        .and_then(|editor| editor.read(&prompt, words))
                        .map(Reply::Line),
                    #[cfg(feature = "tui")]
                    Request::Key => event::read().ok().map(Reply::Key),
                };
                _ = answer.send(reply.unwrap_or(Reply::End));
            }
        });
        Self {
            requests,
            replies,
            waker,
            signals,
            #[cfg(feature = "tui")]
            awaits_key: false,
        }
    }

    pub(super) fn waker(&self) -> Waker {
        Waker(self.waker.clone())
    }

    /// An edited line, in which `words` can be completed. `None` means that it is time to quit.
    pub fn line(&self, prompt: String, words: Vocabulary) -> Option<String> {
        self.requests.send(Request::Line { prompt, words }).ok()?;
        loop {
            match self.replies.recv().ok()? {
                Reply::Line(line) => return Some(line),
                // A signal that has already been dealt with.
                Reply::Signal if !self.signals.has_any() => {}
                _ => return None,
            }
        }
    }

    /// The next key or resize, or `Ok(None)` once `patience` is up. `Err` means that it is time to quit.
    #[cfg(feature = "tui")]
    pub fn event(&mut self, patience: Duration) -> Result<Option<Event>, ()> {
        if !std::mem::replace(&mut self.awaits_key, true) {
            self.requests.send(Request::Key).map_err(drop)?;
        }
        match self.replies.recv_timeout(patience) {
            Ok(Reply::Key(event)) => {
                self.awaits_key = false;
                Ok(Some(event))
            }
            Ok(Reply::Signal) if !self.signals.has_any() => Ok(None),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            _ => Err(()),
        }
    }
}
