//! Answering `calls` and `diagram`: the latest act is played again, a tick at a time.

use std::rc::Rc;

use tiltyard_patterns::Problem;
use tiltyard_patterns::trace::Patterns;

use crate::calls::{Calls, Form};
use crate::desk::Desk;
use crate::mode::{Errand, Inquiry, Mode, Place, Transition};
use crate::protocol::{Input, Wait};
use crate::retrace::Retrace;

pub struct Retracing {
    retrace: Retrace,
    /// The patterns that were named, each with a space after it.
    named: String,
    form: Form,
}

impl Retracing {
    pub fn new(&Inquiry { patterns, form }: &Inquiry, desk: &Desk<'_>) -> Self {
        let named = patterns.into_iter().flat_map(Patterns::iter).flat_map(|one| [one.name(), " "]);
        Self { retrace: Retrace::new(patterns, desk), named: named.collect(), form }
    }

    fn show(&mut self, desk: &mut Desk<'_>) -> Transition {
        if let Some(cause) = self.retrace.failure.take() {
            let cause =
                format!("the game's own calls are missing, since it cannot be replayed: {cause}");
            desk.voice.warn(&Problem::new(cause));
        }
        let (title, tape) = (format!("{}calls", self.named), self.retrace.finish(desk));
        let calls = Calls { title, tape, point: None, sources: desk.voice.sources.clone() };
        match self.form {
            _ if calls.tape.calls() == 0 => {
                desk.voice.say(format_args!("The last line or cycle made no {}.", calls.title));
            }
            // It is there to be copied, which the full screen would not allow.
            Form::Diagram if desk.voice.showing().is_full_screen => {
                desk.voice.leave_full_screen();
                desk.voice.say(calls.diagram());
                return Transition::Goto(Place::Prompt);
            }
            Form::Diagram => desk.voice.say(calls.diagram()),
            Form::Steps => return Transition::HandOver(Errand::Step(Rc::new(calls))),
        }
        Transition::Return
    }
}

impl Mode for Retracing {
    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Tick(self.retrace.progress())
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Tick if self.retrace.progress().is_some() => self.retrace.advance(desk),
            Input::Tick => return self.show(desk),
            Input::Interrupt => {
                desk.voice.say("Stopped looking for the calls.");
                return Transition::Return;
            }
            _ => {}
        }
        Transition::Stay
    }
}
