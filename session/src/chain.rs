//! Chain of Responsibility: a line goes from handler to handler until one takes it.

use tiltyard_patterns::trace::Reply;
use tiltyard_patterns::{Call, Pattern, Problem, Problems, Traceable, text};

use super::desk::Desk;
use super::mode::Transition;

// ANCHOR: handler
/// One link of a chain. It knows its own words, and nothing of the other links.
pub(super) trait Handler: Traceable {
    /// An error means that the line is this handler's, and is wrong.
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems>;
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
        let call = desk.voice.enter(Pattern::Chain, call_on(*handler, desk.line_holder));
        let verdict = handler.handle(line, desk);
        desk.voice.leave(call, reply(&verdict));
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

fn call_on(handler: &dyn Handler, mode: &'static str) -> impl Fn(&str) -> Call + use<> {
    let kind = handler.concrete_type();
    move |line| Call::new(kind, "Handler::handle").by(mode).arg("line", text::quoted(line))
}

fn reply(verdict: &Result<Verdict, Problems>) -> impl Fn() -> Reply + use<> {
    let (result, remark) = match verdict {
        Ok(Verdict::Taken(_)) => ("Taken", "it has dealt with the line, so no later link is asked"),
        Ok(Verdict::Passed) => ("Passed", "not one of its words, so the line goes on"),
        Ok(Verdict::Refused(_)) => ("Refused", "it tried and failed, so the line goes on too"),
        Err(_) => ("Err", "the line is its own, but wrong, so no later link is asked"),
    };
    move || Reply::of(result).remark(remark)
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
