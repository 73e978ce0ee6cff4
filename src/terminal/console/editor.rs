//! The line editor: rustyline with history, completion and a few custom key bindings.

use std::sync::Arc;

use rustyline::completion::Completer;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, Helper, Highlighter, KeyCode, KeyEvent, Modifiers, Movement, RepeatCount,
    Validator,
};
use tiltyard_session::commands::completion::Completions;

use super::completion;
use crate::terminal::signals::{Editing, Redraw, platform};

pub struct Editor {
    editor: rustyline::Editor<EditorHelper, MemHistory>,
    editing: Editing,
}

impl Editor {
    pub fn new(editing: Editing) -> Option<Self> {
        // Bracketed paste is off, so that each pasted line is read separately.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false);
        let config = config.completion_type(CompletionType::List).build();
        let editor = rustyline::Editor::with_history(config, MemHistory::new()).ok()?;
        Some(Self { editor, editing })
    }

    /// Reads one line. Returns `None` at the end of input, or after Ctrl-C on an empty line.
    pub fn read(&mut self, prompt: &str, words: Completions) -> Option<String> {
        let (words, editing) = (Arc::new(words), self.editing.clone());
        let bindings = EventHandler::Conditional(Box::new(KeyBindings(words.clone())));
        self.editor.bind_sequence(Event::Any, bindings);
        self.editor.set_helper(Some(EditorHelper { words, prompt: prompt.into(), editing }));
        loop {
            self.editing.set(Some(Redraw::Prompt(prompt.into())));
            let read = self.editor.readline(prompt);
            self.editing.set(None);
            match read {
                // Invalid UTF-8 is probably a typing mistake, so ask again and do not quit.
                Err(rustyline::error::ReadlineError::Io(error))
                    if error.kind() == std::io::ErrorKind::InvalidData => {}
                result => return result.ok(),
            }
        }
    }
}

struct KeyBindings(Arc<Completions>);

impl ConditionalEventHandler for KeyBindings {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        typed: &EventContext<'_>,
    ) -> Option<Cmd> {
        match *event.get(0)? {
            // Ctrl-C clears the line. On an empty line, the default binding quits.
            KeyEvent(KeyCode::Char('C'), Modifiers::CTRL) if !typed.line().is_empty() => {
                Some(Cmd::Kill(Movement::WholeLine))
            }
            // Rustyline's own handler would return to raw mode before the process has stopped.
            KeyEvent(KeyCode::Char('Z'), Modifiers::CTRL) => {
                platform::suspend();
                Some(Cmd::Noop)
            }
            KeyEvent(KeyCode::Tab, Modifiers::NONE)
            | KeyEvent(KeyCode::Char('I'), Modifiers::CTRL) => {
                completion::is_separator_tab(&typed.line()[..typed.pos()], &self.0)
                    .then(|| Cmd::Insert(1, " ".into()))
            }
            _ => None,
        }
    }
}

#[derive(Helper, Highlighter, Validator)]
struct EditorHelper {
    words: Arc<Completions>,
    prompt: String,
    editing: Editing,
}

impl Completer for EditorHelper {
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

impl Hinter for EditorHelper {
    type Hint = String;

    /// Offers no hints. Rustyline calls this after every edit, so it is the place to record how to
    /// redraw the line after Ctrl-Z.
    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<String> {
        let (before, after) = line.split_at(cursor);
        let (save_cursor, restore_cursor) = ("\x1b7", "\x1b8");
        let line = format!("{}{before}{save_cursor}{after}{restore_cursor}", self.prompt);
        self.editing.set(Some(Redraw::Line(line)));
        None
    }
}
