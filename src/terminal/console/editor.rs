//! The line editor: history, completion, and Ctrl-C that clears a line or quits on an empty one.

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::history::MemHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, Helper, Highlighter, Hinter, KeyEvent, Movement, RepeatCount, Validator,
};

use crate::session::Vocabulary;

pub(super) struct Editor(rustyline::Editor<Completion, MemHistory>);

impl Editor {
    pub fn new() -> Option<Self> {
        // Without bracketed paste, each pasted line is a line of its own.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false);
        let config = config.completion_type(CompletionType::List).build();
        let mut editor = rustyline::Editor::with_history(config, MemHistory::new()).ok()?;
        editor.bind_sequence(KeyEvent::ctrl('C'), EventHandler::Conditional(Box::new(ClearLine)));
        Some(Self(editor))
    }

    pub fn read(&mut self, prompt: &str, words: Vocabulary) -> Option<String> {
        self.0.set_helper(Some(Completion(words)));
        loop {
            match self.0.readline(prompt) {
                // A byte that is not UTF-8 is a slip, and no reason to end the game.
                Err(rustyline::error::ReadlineError::Io(error))
                    if error.kind() == std::io::ErrorKind::InvalidData => {}
                result => return result.ok(),
            }
        }
    }
}

struct ClearLine;

impl ConditionalEventHandler for ClearLine {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, typed: &EventContext<'_>) -> Option<Cmd> {
        (!typed.line().is_empty()).then_some(Cmd::Kill(Movement::WholeLine))
    }
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Completion(Vocabulary);

impl Completer for Completion {
    type Candidate = String;

    /// Offers the known words that fit. If there are none, an argument may be a file's name.
    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',']).map_or(0, |space| space + 1);
        let words = self.0.fitting(&line[..start], &line[start..cursor]);
        if !words.is_empty() || start == 0 {
            return Ok((start, words));
        }
        let (start, files) = FilenameCompleter::new().complete_path(line, cursor)?;
        Ok((start, files.into_iter().map(|file| file.replacement).collect()))
    }
}
