//! The stepper's cursor: its position in a log of calls, and the ways in which it can move.

use tiltyard_patterns::trace::{CallEnd, Step, StepLog};

/// A movement of the cursor, like the commands of a debugger.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    /// To the next step, entering a call if there is one.
    In,
    /// To the return of the current call, skipping the calls inside it.
    Over,
    /// To the return of the enclosing call.
    Out,
    Back,
    /// To the start of the call that has just returned.
    BackOver,
    First,
    Last,
}

/// One line of the call tree. A call's return is on the same line.
pub struct Row<'a> {
    pub depth: usize,
    pub step: &'a Step,
    /// The call's result, if the cursor has reached its return.
    pub reply: Option<&'a CallEnd>,
    pub is_reached: bool,
    pub is_current: bool,
}

/// A step at which the cursor can stop. Every step except a heading is one.
struct Stop<'a> {
    step: &'a Step,
    depth: usize,
    /// The heading above this step, and the heading's index in the log.
    heading: (&'a str, usize),
    /// The index of a call's return, or of a return's call. Any other stop has its own index.
    partner: usize,
}

pub struct Cursor<'a> {
    stops: Vec<Stop<'a>>,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Creates a cursor at the first step of `log`, or returns `None` if there are no steps.
    pub fn new(log: &'a StepLog) -> Option<Self> {
        let (mut stops, mut open, mut heading) = (Vec::<Stop<'_>>::new(), Vec::new(), ("", 0));
        for (index, (depth, step)) in log.nested().enumerate() {
            let (here, mut partner) = (stops.len(), stops.len());
            match step {
                Step::Heading(text) => {
                    heading = (text, index);
                    continue;
                }
                Step::Call(..) => open.push(here),
                Step::Return(..) => {
                    partner = open.pop()?;
                    stops[partner].partner = here;
                }
                Step::Note(..) | Step::Output(..) | Step::Cause(..) => {}
            }
            stops.push(Stop { step, depth, heading, partner });
        }
        (!stops.is_empty()).then_some(Self { stops, at: 0 })
    }

    pub fn move_by(&mut self, motion: Motion) {
        self.at = self.destination(motion);
    }

    /// Returns the index of the step that `motion` leads to.
    pub fn destination(&self, motion: Motion) -> usize {
        let (Stop { depth, partner, .. }, last) = (&self.stops[self.at], self.stops.len() - 1);
        let (next, previous) = (last.min(self.at + 1), self.at.saturating_sub(1));
        match motion {
            Motion::In => next,
            Motion::Over => next.max(*partner),
            Motion::Out => {
                let outer = (self.at..=last).find(|&later| self.stops[later].depth < *depth);
                outer.unwrap_or(next.max(*partner))
            }
            Motion::Back => previous,
            Motion::BackOver => previous.min(*partner),
            Motion::First => 0,
            Motion::Last => last,
        }
    }

    pub fn step(&self) -> &'a Step {
        self.stops[self.at].step
    }

    /// Returns the number of the current step, counted from 1, and the total number of steps.
    pub fn progress(&self) -> (usize, usize) {
        (self.at + 1, self.stops.len())
    }

    pub fn heading(&self) -> &'a str {
        self.stops[self.at].heading.0
    }

    /// Returns each heading that has at least one step below it.
    pub fn headings(&self) -> impl Iterator<Item = &'a str> {
        self.sections().map(|stops| stops[0].heading.0)
    }

    /// Returns the largest number of rows under one heading.
    pub fn max_rows(&self) -> usize {
        let rows = |stops: &[Stop<'_>]| {
            stops.iter().filter(|stop| !matches!(stop.step, Step::Return(..))).count()
        };
        self.sections().map(rows).max().unwrap_or(0)
    }

    fn sections(&self) -> impl Iterator<Item = &[Stop<'a>]> {
        self.stops.chunk_by(|a, b| a.heading.1 == b.heading.1)
    }

    /// Returns the rows of the call tree under the current heading.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let current = self.at.min(self.stops[self.at].partner);
        let (_, section) = self.stops[current].heading;
        let in_section =
            self.stops.iter().enumerate().filter(move |(_, stop)| stop.heading.1 == section);
        let rows = in_section.filter(|(index, stop)| stop.partner >= *index);
        rows.map(move |(index, &Stop { step, depth, partner, .. })| Row {
            depth,
            step,
            reply: match self.stops[partner].step {
                Step::Return(.., reply) if partner <= self.at => Some(reply),
                _ => None,
            },
            is_reached: index <= self.at,
            is_current: index == current,
        })
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_patterns::trace::CallStack;

    use super::Motion::*;
    use super::*;
    use tiltyard_patterns::{Call, Pattern};

    /// `a` calls `b` and `d`, and `b` calls `c`. Then comes `e`.
    fn log() -> StepLog {
        let call = |name| Call::new("T", name);
        let mut log = StepLog::default();
        for call in [call("a").made(call("b").made(call("c"))).made(call("d")), call("e")] {
            log.push(Step::Heading("a heading".into()));
            let steps = CallStack::default().steps_of(Pattern::State, call);
            log.extend(steps.into_iter().map(|(_, step)| step));
        }
        log
    }

    fn after(motions: &[Motion]) -> String {
        let log = log();
        let mut cursor = Cursor::new(&log).unwrap();
        for &motion in motions {
            cursor.move_by(motion);
        }
        match cursor.step() {
            Step::Call(_, call) => format!("call {}", call.method),
            Step::Return(_, call, _) => format!("return {}", call.method),
            other => panic!("unexpected step {other}"),
        }
    }

    #[test]
    fn each_motion_moves_as_in_a_debugger() {
        assert_eq!(after(&[In, In]), "call c");
        assert_eq!(after(&[In, Over]), "return b");
        assert_eq!(after(&[In, Over, Over]), "call d");
        assert_eq!(after(&[In, In, Out]), "return b");
        assert_eq!(after(&[In, In, Out, Out]), "return a");
        assert_eq!(after(&[Out, Out]), "call e");
        assert_eq!(after(&[Over, Back]), "return d");
        assert_eq!(after(&[In, Over, BackOver]), "call b");
        assert_eq!(after(&[Last, In, Over, Out]), "return e");
        assert_eq!(after(&[Last, First, Back, BackOver]), "call a");
    }

    #[test]
    fn each_section_has_its_heading() {
        assert!(Cursor::new(&log()).unwrap().headings().eq(["a heading"; 2]));
    }

    #[test]
    fn a_result_is_shown_only_after_the_call_returns() {
        let log = log();
        let mut cursor = Cursor::new(&log).unwrap();
        (0..3).for_each(|_| cursor.move_by(In));
        let rows = cursor.rows().map(|row| (row.is_reached, row.is_current, row.reply.is_some()));
        assert!(rows.eq([
            (true, false, false),
            (true, false, false),
            (true, true, true),
            (false, false, false)
        ]));
        assert!(Cursor::new(&StepLog::default()).is_none());
    }
}
