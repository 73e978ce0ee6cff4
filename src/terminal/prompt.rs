//! Prompting for a line: in the line editor at a terminal, and on a line of its own in a pipe.

use std::collections::VecDeque;

use tiltyard_patterns::support::text::printable;
use tiltyard_session::{Input, LINE_TOO_LONG, LONGEST_LINE, Session, Status, Vocabulary, Voice};

use super::console::Console;
use super::lines::{self, Line};
use crate::{Problem, Scene, text};

/// Shows `prompt`, and gives the session the line that comes. The end of input is `quit`.
pub(super) fn answer(prompt: &str, session: &mut Session<'_>, console: &mut Console) {
    let (menu, last) =
        prompt.rsplit_once('\n').map_or((None, prompt), |(menu, last)| (Some(menu), last));
    let mut unshown = VecDeque::new();
    // Pasted lines do not stop to read.
    if console.pasted.is_empty() {
        unshown = console.pager.turn_page(prompt.lines().count());
    }
    console.pager.release();
    let (menu, last) = match unshown.len() {
        0 => (menu, last.into()),
        lines => (None, format!("[Enter shows {}] {last}", text::counted(lines, "more line"))),
    };
    if let Some(said) = if console.keyboard.is_some() { menu } else { Some(prompt) } {
        session.voice().say(said);
    }
    session.voice().flush();
    if console.must_end(session.voice()) {
        return;
    }
    let edited;
    let read = if let Some(keyboard) = &console.keyboard {
        // A Ctrl-C from before the prompt was meant for what ran then.
        console.signals.take_interrupt();
        if console.pasted.is_empty() {
            let typed = keyboard.line(format!("{} ", printable(&last)), session.vocabulary());
            console.pasted.extend(typed.iter().flat_map(|text| text.split('\n')).map(String::from));
        }
        edited = console.pasted.pop_front();
        Ok(edited.as_deref().map(Line::Text))
    } else {
        let read = console.input.next();
        if console.signals.has_any() { Ok(None) } else { read }
    };
    match read {
        Ok(Some(Line::Text(""))) if !unshown.is_empty() => console.pager.hold(unshown),
        Ok(Some(Line::Text(line))) if line.len() <= LONGEST_LINE => {
            session.take(Input::Line(line));
        }
        Ok(Some(_)) => session.voice().complain(Problem::new(LINE_TOO_LONG)),
        Ok(None) => session.take(Input::Quit),
        Err(error) => {
            session.voice().fail(Status::Failed, lines::unreadable(&error).in_file("<stdin>"));
            session.take(Input::Quit);
        }
    }
}

/// Shows `scene` where no prompt follows. A person at a terminal gets it a page at a time.
pub(super) fn page_through(scene: &Scene, voice: &mut Voice, console: &mut Console) {
    if console.is_at_terminal && console.out.is_terminal() {
        console.take_over(true);
    }
    voice.show(scene);
    while let Some(keyboard) = &console.keyboard {
        let unshown = console.pager.turn_page(1);
        let more = text::counted(unshown.len(), "more line");
        let ask =
            || keyboard.line(format!("[Enter shows {more}; q stops] "), Vocabulary::default());
        if unshown.is_empty() || ask().is_none_or(|typed| !typed.is_empty()) {
            break;
        }
        if console.out.is_capable() {
            // The question is wiped away, so that the pages join up.
            _ = console.out.open().write_all(b"\x1b[A\x1b[2K");
        }
        console.pager.hold(unshown);
    }
    console.restore();
}
