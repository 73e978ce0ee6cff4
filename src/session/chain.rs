//! Chain of Responsibility: a line goes from handler to handler until one takes it.

use tiltyard_patterns::trace::{Entered, Reply};

use super::desk::Desk;
use super::journal::Journal;
use super::mode::Transition;
use super::voice::Voice;
use crate::{Call, Pattern, Problem, Problems, text};

// ANCHOR: handler
/// One link of a chain. It knows its own words, and nothing of the other links.
pub(super) trait Handler {
    /// An error means that the line is this handler's, and is wrong.
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems>;

    #[doc(hidden)]
    fn xray_type(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

pub(super) enum Verdict {
    Taken(Transition),
    Passed,
    /// Passed, with what to tell the player if no later handler takes it.
    Refused(Problems),
}
// ANCHOR_END: handler

/// A line was taken, and the session stays where it is.
pub(super) const DONE: Verdict = Verdict::Taken(Transition::Stay);

// ANCHOR: pass_down
/// Gives `line` to each of `chain` in turn. A mistake is reported, and costs only the line.
pub(super) fn pass_down(
    chain: &mut [&mut dyn Handler],
    line: &Line<'_>,
    desk: &mut Desk<'_>,
) -> Transition {
    let mut complaint = Problems::new();
    for handler in chain {
        let call = enter(*handler, line, desk.voice);
        let verdict = handler.handle(line, desk);
        desk.voice.leave(call, || reply(&verdict));
        match verdict {
            Ok(Verdict::Taken(transition)) => return transition,
            Ok(Verdict::Passed) => {}
            Ok(Verdict::Refused(problems)) => complaint = problems,
            Err(problems) => {
                complaint = problems;
                break;
            }
        }
    }
    desk.voice.complain(complaint);
    Transition::Stay
}
// ANCHOR_END: pass_down

fn enter(handler: &dyn Handler, line: &Line<'_>, voice: &mut Voice) -> Entered {
    let mode = voice.journal.as_ref().and_then(Journal::caller);
    voice.enter(Pattern::Chain, || {
        let call =
            Call::new(handler.xray_type(), "Handler::handle").arg("line", text::quoted(line.text));
        mode.into_iter().fold(call, |call, mode| call.by(mode.0))
    })
}

fn reply(verdict: &Result<Verdict, Problems>) -> Reply {
    match verdict {
        Ok(Verdict::Taken(_)) => {
            Reply::of("Taken").remark("it has dealt with it; no later link is asked")
        }
        Ok(Verdict::Passed) => Reply::of("Passed").remark("not its line; the next link gets it"),
        Ok(Verdict::Refused(_)) => {
            Reply::of("Refused").remark("it cannot use it; the next link gets it")
        }
        Err(problems) => Reply::of(format_args!("Err: {problems}")).remark("its line, but wrong"),
    }
}

/// A line that is not blank, without the space around it.
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Its first word, in lower case.
    pub word: String,
    pub rest: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        let text = text.trim_matches(text::is_space);
        let (word, rest) = text::first_word(text);
        (!text.is_empty()).then(|| Self { text, word: word.to_lowercase(), rest })
    }

    /// Whether the line is one of these `words`, which take nothing after them.
    pub fn is_one_of(&self, words: &[&str]) -> Result<bool, Problem> {
        let is_listed = words.contains(&&*self.word);
        if is_listed && !self.rest.is_empty() {
            let word = text::quoted(text::first_word(self.text).0);
            return Err(Problem::new(format!("{word} takes nothing after it")));
        }
        Ok(is_listed)
    }
}
