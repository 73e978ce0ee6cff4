//! The steps that the x-ray shows, and the call stack that creates them.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::Pattern;
use super::call::{Call, CallEnd, CallStart, NamedValues, Origin};
use super::type_name::TypeName;

/// One entry of a trace.
#[derive(Debug, Clone)]
pub enum Step {
    /// A call starts.
    Call(Pattern, Rc<CallStart>),
    /// The innermost open call returns.
    Return(Pattern, Rc<CallStart>, CallEnd),
    /// A note about a pattern, and the line that it points at.
    Note(Pattern, String, Origin),
    /// The game's output, and the line that emitted it. It is stored, but never emitted as a step.
    Output(String, Origin),
    /// The game's explanation of its next event, and the line that gave it. It is never emitted.
    Cause(String, Origin),
    /// A heading for the following steps. It is stored, but never emitted.
    Heading(String),
}

impl Step {
    /// Returns the pattern that this step belongs to.
    pub fn pattern(&self) -> Option<Pattern> {
        match self {
            Self::Call(pattern, _) | Self::Return(pattern, ..) | Self::Note(pattern, ..) => {
                Some(*pattern)
            }
            Self::Output(..) | Self::Cause(..) | Self::Heading(_) => None,
        }
    }

    /// Returns the call that starts or returns in this step.
    pub fn call(&self) -> Option<&CallStart> {
        match self {
            Self::Call(_, request) | Self::Return(_, request, _) => Some(request),
            Self::Note(..) | Self::Output(..) | Self::Cause(..) | Self::Heading(_) => None,
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call(_, request) => {
                let CallStart { to, method, args, state, .. } = &**request;
                write!(f, "{} -> {to}.{method}({args}){}", request.caller(), braced(state))
            }
            Self::Return(_, request, reply) => {
                write!(f, "{}.{} returns{reply}", request.to.base(), request.method)
            }
            Self::Note(_, text, _) | Self::Cause(text, _) | Self::Heading(text) => {
                f.write_str(text)
            }
            Self::Output(text, _) => write!(f, "the game says: {text}"),
        }
    }
}

/// Writes each part that is not empty, with a space before it.
impl Display for CallEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.result.is_empty() {
            write!(f, " {}", self.result)?;
        }
        if !self.remark.is_empty() {
            write!(f, " ({})", self.remark)?;
        }
        f.write_str(&braced(&self.state))
    }
}

fn braced(state: &NamedValues) -> String {
    if state.0.is_empty() { String::new() } else { format!(" {{{state}}}") }
}

/// Records whether the start of a call was traced. Only then is its return traced too.
#[derive(Debug, Clone, Copy)]
#[must_use = "pass this to `leave` when the call returns"]
pub struct OpenCall {
    pub(crate) is_traced: bool,
}

/// The stack of calls that have not returned yet. It converts calls to steps.
#[derive(Debug, Default)]
pub struct CallStack {
    open: Vec<(Pattern, Rc<CallStart>)>,
    /// The game that is running, and the depth of the stack when it was called.
    current_game: Option<(TypeName, usize)>,
}

impl CallStack {
    /// Returns the number of open calls.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Returns the receiver of the innermost open call, or the game if that call is running it.
    fn caller(&self) -> Option<TypeName> {
        match self.current_game {
            Some((game, depth)) if self.depth() <= depth => Some(game),
            _ => self.open.last().map(|(_, request)| request.to),
        }
    }

    pub(super) fn set_current_game(&mut self, game: TypeName) {
        self.current_game = Some((game, self.depth()));
    }

    /// Starts `call`. Its result and its nested calls are ignored.
    pub fn enter(&mut self, pattern: Pattern, call: Call) -> Step {
        let request =
            Rc::new(CallStart { from: call.request.from.or(self.caller()), ..call.request });
        self.open.push((pattern, request.clone()));
        Step::Call(pattern, request)
    }

    /// Ends the innermost call. Returns `None` if no call is open.
    pub fn leave(&mut self, reply: CallEnd) -> Option<Step> {
        let (pattern, request) = self.open.pop()?;
        self.current_game.take_if(|(_, depth)| *depth > self.open.len());
        Some(Step::Return(pattern, request, reply))
    }

    /// Returns the steps of `call` and of its nested calls, each with its depth.
    pub fn steps_of(&mut self, pattern: Pattern, mut call: Call) -> Vec<(usize, Step)> {
        let (nested, reply) = (std::mem::take(&mut call.nested), std::mem::take(&mut call.reply));
        let depth = self.depth();
        let mut steps = vec![(depth, self.enter(pattern, call))];
        for call in nested {
            steps.extend(self.steps_of(pattern, call));
        }
        steps.extend(self.leave(reply).map(|step| (depth, step)));
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caller_of_next(stack: &mut CallStack, receiver: &'static str) -> String {
        let step = stack.enter(Pattern::State, Call::new(receiver, "call"));
        step.call().unwrap().caller().to_string()
    }

    #[test]
    fn the_game_is_the_caller_until_the_enclosing_call_returns() {
        let mut stack = CallStack::default();
        caller_of_next(&mut stack, "Session");
        caller_of_next(&mut stack, "Adapter");
        stack.set_current_game(TypeName("Farm"));
        assert_eq!(caller_of_next(&mut stack, "Hill"), "Farm");
        assert_eq!(caller_of_next(&mut stack, "Queen"), "Hill");

        let leave = |stack: &mut CallStack| assert!(stack.leave(CallEnd::default()).is_some());
        (0..2).for_each(|_| leave(&mut stack));
        assert_eq!(caller_of_next(&mut stack, "Room"), "Farm");
        (0..2).for_each(|_| leave(&mut stack));
        assert_eq!(caller_of_next(&mut stack, "Menu"), "Session");
    }
}
