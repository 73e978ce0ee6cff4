//! One call, as its caller describes it: what went in, and what came back.

use std::fmt::Display;
use std::panic::Location;

use super::names::TypeName;
use super::values::{Values, clipped};

/// A line of source code, as `#[track_caller]` gives it.
pub type Origin = &'static Location<'static>;

/// A call that has been made, for [`Bus::xray_call`](crate::observer::Bus::xray_call).
///
/// The x-ray finds the method in the source by its type and its name. Long values are cut short.
#[derive(Debug, Clone)]
pub struct Call {
    pub(super) request: Request,
    pub(super) reply: Reply,
    pub(super) inside: Vec<Call>,
}

/// What is known of a call as it goes in.
#[derive(Debug, Clone)]
pub struct Request {
    /// The caller, or `None` until a [`Stack`](super::Stack) has filled it in.
    pub from: Option<TypeName>,
    /// The receiver.
    pub to: TypeName,
    /// The trait that the method belongs to, if it is not the type's own.
    pub of_trait: Option<&'static str>,
    /// The method.
    pub method: &'static str,
    /// Its arguments.
    pub args: Values,
    /// What the receiver holds.
    pub state: Values,
    pub(super) near: Option<Origin>,
    pub(super) site: Option<Origin>,
    pub(super) described_at: Origin,
}

/// What is known of a call once it is back.
#[derive(Debug, Default, Clone)]
pub struct Reply {
    /// What it gave. It is empty for `()`.
    pub result: String,
    /// What that means for the pattern, if it takes saying.
    pub remark: String,
    /// What the receiver holds afterwards.
    pub state: Values,
}

impl Call {
    /// A call of `method`, given as `name` or `Trait::name`, on a `receiver` of that
    /// [`type_name`](std::any::type_name).
    #[track_caller]
    pub fn new(receiver: &'static str, method: &'static str) -> Self {
        let (of_trait, method) =
            method.rsplit_once("::").map_or((None, method), |(of, name)| (Some(of), name));
        let request = Request {
            from: None,
            to: TypeName(receiver),
            of_trait,
            method,
            args: Values::default(),
            state: Values::default(),
            near: None,
            site: None,
            described_at: Location::caller(),
        };
        Self { request, reply: Reply::default(), inside: Vec::new() }
    }

    /// A [`type_name`](std::any::type_name) as the x-ray shows it, without its modules.
    pub fn short_name(type_name: &'static str) -> impl Display {
        TypeName(type_name)
    }

    /// Names the caller's type. Otherwise it is the receiver of the call around this one, or the game.
    #[must_use]
    pub fn by(mut self, caller: &'static str) -> Self {
        self.request.from = Some(TypeName(caller));
        self
    }

    /// Adds an argument.
    #[must_use]
    pub fn arg(mut self, name: &'static str, value: impl Display) -> Self {
        self.request.args.add(name, value);
        self
    }

    /// Adds something that the receiver held as it was called.
    #[must_use]
    pub fn state(mut self, name: &'static str, value: impl Display) -> Self {
        self.request.state.add(name, value);
        self
    }

    /// Gives a line that is known to be in the method, for when its source cannot be found.
    #[must_use]
    pub fn near(mut self, line: &'static Location<'static>) -> Self {
        self.request.near = Some(line);
        self
    }

    /// Gives a line of the function that made the call, unless one has been given. Otherwise that
    /// is taken to be the function that shows it.
    #[must_use]
    pub fn called_near(mut self, line: &'static Location<'static>) -> Self {
        self.request.site.get_or_insert(line);
        self
    }

    /// Adds a call that the receiver made in turn.
    #[must_use]
    pub fn made(mut self, call: Self) -> Self {
        self.inside.push(call);
        self
    }

    /// Sets the result.
    #[must_use]
    pub fn returns(mut self, result: impl Display) -> Self {
        self.reply.result = clipped(result);
        self
    }

    /// Says in a few words what the result means for the pattern, as in `only forwarded`.
    #[must_use]
    pub fn remark(mut self, remark: impl Display) -> Self {
        self.reply = self.reply.remark(remark);
        self
    }
}

impl Reply {
    /// A reply with this result.
    pub fn of(result: impl Display) -> Self {
        Self { result: clipped(result), ..Self::default() }
    }

    /// As [`Call::remark`].
    #[must_use]
    pub fn remark(self, remark: impl Display) -> Self {
        Self { remark: clipped(remark), ..self }
    }

    /// Adds something that the receiver holds afterwards.
    #[must_use]
    pub fn state(mut self, name: &'static str, value: impl Display) -> Self {
        self.state.add(name, value);
        self
    }
}

impl Request {
    /// The caller. Outside any game and any other call, nothing is known of it.
    pub fn caller(&self) -> TypeName {
        self.from.unwrap_or(TypeName("caller"))
    }
}
