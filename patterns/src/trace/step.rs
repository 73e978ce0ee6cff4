//! Steps: a call going in, a call coming back, or a note. The x-ray's text is made from them.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::call::{Call, Origin, Reply, Request};
use super::names::TypeName;
use super::pattern::Pattern;
use super::values::Values;

/// One moment of a trace.
#[derive(Debug, Clone)]
pub enum Step {
    /// A call goes in.
    Call(Pattern, Rc<Request>),
    /// The latest call that is still open comes back.
    Return(Pattern, Rc<Request>, Reply),
    /// Something that code has to say of a pattern, at that line.
    Note(Pattern, String, Origin),
    /// What the game told its player, at that line. Only a tape has these.
    Told(String, Origin),
    /// What the next steps come from. Only a tape has these.
    Heading(String),
}

impl Step {
    /// The pattern that it shows.
    pub fn pattern(&self) -> Option<Pattern> {
        match self {
            Self::Call(pattern, _) | Self::Return(pattern, ..) | Self::Note(pattern, ..) => {
                Some(*pattern)
            }
            Self::Told(..) | Self::Heading(_) => None,
        }
    }

    /// The call that goes in or comes back.
    pub fn request(&self) -> Option<&Request> {
        match self {
            Self::Call(_, request) | Self::Return(_, request, _) => Some(request),
            Self::Note(..) | Self::Told(..) | Self::Heading(_) => None,
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call(_, request) => {
                let Request { to, method, args, state, .. } = &**request;
                write!(f, "{} -> {to}.{method}({args}){}", request.caller(), braced(state))
            }
            Self::Return(_, request, reply) => {
                write!(f, "{}.{} returns{reply}", request.to.base(), request.method)
            }
            Self::Note(_, text, _) | Self::Heading(text) => f.write_str(text),
            Self::Told(text, _) => write!(f, "the game says: {text}"),
        }
    }
}

/// Each part that there is, after a space.
impl Display for Reply {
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

fn braced(state: &Values) -> String {
    if state.0.is_empty() { String::new() } else { format!(" {{{state}}}") }
}

/// Whether a call was traced as it went in. Only then is its return, so the two always pair up.
#[derive(Debug, Clone, Copy)]
#[must_use = "a call that is entered must be left"]
pub struct Entered(pub bool);

/// The calls that are open. It turns calls into steps.
#[derive(Debug, Default)]
pub struct Stack {
    open: Vec<(Pattern, Rc<Request>)>,
    /// The game that is acting, and how many calls were open when it began to.
    actor: Option<(TypeName, usize)>,
}

impl Stack {
    /// How many calls are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// The receiver of the innermost open call, or the game if that began to act inside it.
    fn caller(&self) -> Option<TypeName> {
        match self.actor {
            Some((game, depth)) if self.depth() <= depth => Some(game),
            _ => self.open.last().map(|(_, request)| request.to),
        }
    }

    pub(super) fn let_act(&mut self, game: TypeName) {
        self.actor = Some((game, self.depth()));
    }

    /// Opens `call`, and takes no notice of what came of it.
    pub fn enter(&mut self, pattern: Pattern, call: Call) -> Step {
        let request =
            Rc::new(Request { from: call.request.from.or(self.caller()), ..call.request });
        self.open.push((pattern, request.clone()));
        Step::Call(pattern, request)
    }

    /// Closes the innermost call.
    pub fn leave(&mut self, reply: Reply) -> Option<Step> {
        let (pattern, request) = self.open.pop()?;
        self.actor.take_if(|(_, depth)| *depth > self.open.len());
        Some(Step::Return(pattern, request, reply))
    }

    /// The steps of a whole `call` and of those that it made in turn, each with its depth.
    pub fn walk(&mut self, pattern: Pattern, mut call: Call) -> Vec<(usize, Step)> {
        let (inside, reply) = (std::mem::take(&mut call.inside), std::mem::take(&mut call.reply));
        let depth = self.depth();
        let mut steps = vec![(depth, self.enter(pattern, call))];
        for call in inside {
            steps.extend(self.walk(pattern, call));
        }
        steps.extend(self.leave(reply).map(|step| (depth, step)));
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caller_of_next(stack: &mut Stack, receiver: &'static str) -> String {
        let step = stack.enter(Pattern::State, Call::new(receiver, "call"));
        step.request().unwrap().caller().to_string()
    }

    #[test]
    fn a_game_is_the_caller_until_the_call_in_which_it_acts_comes_back() {
        let mut stack = Stack::default();
        caller_of_next(&mut stack, "Session");
        caller_of_next(&mut stack, "Adapter");
        stack.let_act(TypeName("Farm"));
        assert_eq!(caller_of_next(&mut stack, "Hill"), "Farm");
        assert_eq!(caller_of_next(&mut stack, "Queen"), "Hill");

        let leave = |stack: &mut Stack| assert!(stack.leave(Reply::default()).is_some());
        (0..2).for_each(|_| leave(&mut stack));
        assert_eq!(caller_of_next(&mut stack, "Room"), "Farm");
        (0..2).for_each(|_| leave(&mut stack));
        assert_eq!(caller_of_next(&mut stack, "Menu"), "Session");
    }
}
