//! The line editor: history, completion, and the keys that it must not handle by itself.

use std::sync::Arc;

use rustyline::completion::Completer;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, Helper, Highlighter, KeyCode, KeyEvent, Modifiers, Movement, RepeatCount,
    Validator,
};
use tiltyard_session::Vocabulary;

use super::completion;
use crate::terminal::job::{self, Editing, Redraw};

pub(super) struct Editor {
    editor: rustyline::Editor<Assistant, MemHistory>,
    editing: Editing,
}

impl Editor {
    pub fn new(editing: Editing) -> Option<Self> {
        // Without bracketed paste, each pasted line is a line of its own.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false);
        let config = config.completion_type(CompletionType::List).build();
        Some(Self {
            editor: rustyline::Editor::with_history(config, MemHistory::new()).ok()?,
            editing,
        })
    }

    pub fn read(&mut self, prompt: &str, words: Vocabulary) -> Option<String> {
        let (words, editing) = (Arc::new(words), self.editing.clone());
        self.editor
            .bind_sequence(Event::Any, EventHandler::Conditional(Box::new(Keys(words.clone()))));
        self.editor.set_helper(Some(Assistant { words, prompt: prompt.into(), editing }));
        loop {
            self.editing.set(Some(Redraw::Prompt(prompt.into())));
            let read = self.editor.readline(prompt);
            self.editing.set(None);
            match read {
                // A byte that is not UTF-8 is a slip, and no reason to end the game.
                Err(rustyline::error::ReadlineError::Io(error))
                    if error.kind() == std::io::ErrorKind::InvalidData => {}
                result => return result.ok(),
            }
        }
    }
}

struct Keys(Arc<Vocabulary>);

impl ConditionalEventHandler for Keys {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        typed: &EventContext<'_>,
    ) -> Option<Cmd> {
        match *event.get(0)? {
            // On an empty line it quits.
            KeyEvent(KeyCode::Char('C'), Modifiers::CTRL) if !typed.line().is_empty() => {
                Some(Cmd::Kill(Movement::WholeLine))
            }
            // The editor's own way would take the terminal again before the program has stopped.
            KeyEvent(KeyCode::Char('Z'), Modifiers::CTRL) => {
                job::suspend();
                Some(Cmd::Noop)
            }
            KeyEvent(KeyCode::Tab, Modifiers::NONE)
            | KeyEvent(KeyCode::Char('I'), Modifiers::CTRL) => {
                completion::is_white_space(&typed.line()[..typed.pos()], &self.0)
                    .then(|| Cmd::Insert(1, " ".into()))
            }
            _ => None,
        }
    }
}

#[derive(Helper, Highlighter, Validator)]
struct Assistant {
    words: Arc<Vocabulary>,
    prompt: String,
    editing: Editing,
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(completion::candidates(&line[..cursor], &self.words))
    }
}

impl Hinter for Assistant {
    type Hint = String;

    /// There are no hints, but this is where the editor shows each change of its line.
    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<String> {
        let (before, after) = line.split_at(cursor);
        let (save_cursor, restore_cursor) = ("\x1b7", "\x1b8");
        let line = format!("{}{before}{save_cursor}{after}{restore_cursor}", self.prompt);
        self.editing.set(Some(Redraw::Line(line)));
        None
    }
}
