//! The description of one call, with its arguments and result as short texts.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::panic::Location;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::type_name::TypeName;

/// A line of source code, as returned by `Location::caller`.
pub type Origin = &'static Location<'static>;

/// The description of a finished call, for [`Bus::xray_call`](crate::observer::Bus::xray_call).
///
/// The x-ray finds the method's source from its type and name. Long values are truncated.
#[derive(Debug, Clone)]
#[must_use]
pub struct Call {
    pub(super) request: CallStart,
    pub(super) reply: CallEnd,
    pub(super) nested: Vec<Call>,
}

/// The start of a call: its caller, receiver, method and arguments.
#[derive(Debug, Clone)]
pub struct CallStart {
    /// The caller. It may be `None` until a [`CallStack`](super::CallStack) sets it.
    pub from: Option<TypeName>,
    /// The receiver.
    pub to: TypeName,
    /// The trait that declares the method, or `None` for an inherent method.
    pub(super) of_trait: Option<&'static str>,
    /// The method.
    pub method: &'static str,
    /// The arguments.
    pub args: NamedValues,
    /// The receiver's state before the call.
    pub state: NamedValues,
    /// A line inside the method. See [`Call::near`].
    pub(super) near: Option<Origin>,
    /// A line inside the calling function. See [`Call::called_near`].
    pub(super) site: Option<Origin>,
    /// The method that made the call. See [`Call::called_in`].
    pub(super) calling_method: Option<Box<CallStart>>,
    /// The line that called [`Call::new`].
    pub(super) described_at: Origin,
}

/// The end of a call: its result, and the receiver's new state.
#[derive(Debug, Default, Clone)]
#[must_use]
pub struct CallEnd {
    /// The return value. It is empty for `()`.
    pub result: String,
    /// What the result means for the pattern. It may be empty.
    pub remark: String,
    /// The receiver's state after the call.
    pub state: NamedValues,
}

impl Call {
    /// Describes a call of `method`, which is written as `name` or `Trait::name`. `receiver` is the
    /// [`type_name`](std::any::type_name) of the value that it was called on.
    #[track_caller]
    pub fn new(receiver: &'static str, method: &'static str) -> Self {
        let (of_trait, method) = match method.rsplit_once("::") {
            Some((trait_name, method)) => (Some(trait_name), method),
            None => (None, method),
        };
        let request = CallStart {
            from: None,
            to: TypeName(receiver),
            of_trait,
            method,
            args: NamedValues::default(),
            state: NamedValues::default(),
            near: None,
            site: None,
            calling_method: None,
            described_at: Location::caller(),
        };
        Self { request, reply: CallEnd::default(), nested: Vec::new() }
    }

    /// Shortens a [`type_name`](std::any::type_name) as the x-ray does, by removing its modules.
    pub fn short_name(type_name: &'static str) -> impl Display {
        TypeName(type_name)
    }

    /// Sets the caller's type. The default is the receiver of the enclosing call, or else the game.
    pub fn by(mut self, caller: &'static str) -> Self {
        self.request.from = Some(TypeName(caller));
        self
    }

    /// Adds an argument.
    pub fn arg(mut self, name: &'static str, value: impl Display) -> Self {
        self.request.args.add(name, value);
        self
    }

    /// Adds a value from the receiver's state before the call.
    pub fn state(mut self, name: &'static str, value: impl Display) -> Self {
        self.request.state.add(name, value);
        self
    }

    /// Sets a line inside the method. The x-ray points there if it cannot find the method's source.
    pub fn near(mut self, line: &'static Location<'static>) -> Self {
        self.request.near = Some(line);
        self
    }

    /// Sets a line inside the calling function, unless one is already set. The default is the line
    /// that reports the call to the bus.
    pub fn called_near(mut self, line: &'static Location<'static>) -> Self {
        self.request.site.get_or_insert(line);
        self
    }

    /// Names the method that made the call, if the call is reported from another function. The
    /// arguments are the same as for [`Call::new`].
    pub fn called_in(mut self, owner: &'static str, method: &'static str) -> Self {
        self.request.calling_method = Some(Self::new(owner, method).request.into());
        self
    }

    /// Adds a nested call that the receiver made.
    pub fn made(mut self, mut call: Self) -> Self {
        if call.request.site.is_none() {
            call.request.calling_method.get_or_insert_with(|| self.request.clone().into());
        }
        self.nested.push(call);
        self
    }

    /// Sets the result.
    pub fn returns(mut self, result: impl Display) -> Self {
        self.reply.result = truncated(result);
        self
    }

    /// Explains in a few words what the result means for the pattern, such as `only forwarded`.
    pub fn remark(mut self, remark: impl Display) -> Self {
        self.reply = self.reply.remark(remark);
        self
    }
}

impl CallEnd {
    /// Creates the end of a call that returned this value.
    pub fn of(result: impl Display) -> Self {
        Self { result: truncated(result), ..Self::default() }
    }

    /// See [`Call::remark`].
    pub fn remark(self, remark: impl Display) -> Self {
        Self { remark: truncated(remark), ..self }
    }

    /// Adds a value from the receiver's state after the call.
    pub fn state(mut self, name: &'static str, value: impl Display) -> Self {
        self.state.add(name, value);
        self
    }
}

impl CallStart {
    /// Returns the caller, or the placeholder `caller` if it is unknown.
    pub fn caller(&self) -> TypeName {
        self.from.unwrap_or(TypeName("caller"))
    }
}

/// The maximum number of bytes that are stored for one value.
const MAX_VALUE_BYTES: usize = 200;

/// Named values in order, such as arguments. Each is stored as one short line of text.
#[derive(Debug, Default, Clone)]
pub struct NamedValues(pub Vec<(&'static str, String)>);

impl NamedValues {
    fn add(&mut self, name: &'static str, value: impl Display) {
        self.0.push((name, truncated(value)));
    }
}

impl Display for NamedValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, value)) in self.0.iter().enumerate() {
            write!(f, "{}{name}: {value}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl Serialize for NamedValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Returns the start of `value` on one line. The rest is never formatted, so a huge value is cheap.
pub(super) fn truncated(value: impl Display) -> String {
    let mut start = LimitedText(String::new());
    if write!(start, "{value}").is_err() {
        start.0.push_str("...");
    }
    start.0.replace('\n', "; ")
}

/// A writer that fails when it has `MAX_VALUE_BYTES`.
struct LimitedText(String);

impl fmt::Write for LimitedText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fitting = text.floor_char_boundary(MAX_VALUE_BYTES.saturating_sub(self.0.len()));
        self.0.push_str(&text[..fitting]);
        if fitting == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Formats a value that has no `Display` from its serialized fields: `{at: [1, 2], facing: up}`.
pub(crate) fn fields_of(value: &impl Serialize) -> String {
    let mut start = io::Cursor::new([0; MAX_VALUE_BYTES + 1]);
    // This fails when the buffer is full, but only the start is needed.
    _ = value.serialize(&mut serde_json::Serializer::with_formatter(&mut start, Unquoted));
    String::from_utf8_lossy(start.get_ref()).trim_end_matches('\0').into()
}

/// Formats JSON with spaces and without quotes.
struct Unquoted;

impl Formatter for Unquoted {
    fn begin_string<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        Ok(())
    }

    fn end_string<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        Ok(())
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_value_is_truncated_to_one_short_line() {
        assert_eq!(truncated("a\nb"), "a; b");
        assert_eq!(truncated("é".repeat(100)), "é".repeat(100));
        assert_eq!(
            truncated(format_args!("x{}", "é".repeat(100))),
            format!("x{}...", "é".repeat(99))
        );
    }

    #[test]
    fn fields_are_formatted_without_quotes() {
        assert_eq!(fields_of(&json!({"at": [1, 2], "name": "a:b"})), "{at: [1, 2], name: a:b}");
        assert!(truncated(fields_of(&vec![7; 1000])).ends_with("7, 7..."));
    }
}
