//! The part of the kit that needs only the standard library.
//!
//! An exercise that does not use the games is compiled with a copy of this file, so that it needs
//! no library. The file therefore must not refer to the rest of its crate.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::fmt::{Debug, Display};
use std::panic::{self, PanicHookInfo};
use std::rc::Rc;
use std::{process, ptr};

/// The result of a check. A check stops at the first mistake that it finds.
pub type CheckResult<T = ()> = Result<T, CheckError>;

/// A message that explains a mistake to the student, in the terms of the pattern.
#[derive(Debug, PartialEq, Eq)]
pub struct CheckError(pub String);

impl<E: Display> From<E> for CheckError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Fails with `message` unless `condition` is true.
pub fn ensure(condition: bool, message: impl Display) -> CheckResult {
    if condition { Ok(()) } else { Err(message.into()) }
}

/// Fails with `message`, followed by both values, unless `found` equals `expected`.
#[expect(clippy::needless_pass_by_value, reason = "a check is easier to read without borrows")]
pub fn ensure_eq<A, B>(found: A, expected: B, message: impl Display) -> CheckResult
where
    A: PartialEq<B> + Debug,
    B: Debug,
{
    let message = format!("{message}\n  expected: {expected:?}\n  found:    {found:?}");
    ensure(found == expected, message)
}

/// Fails with `message` if any two of these trait objects have the same concrete type.
pub fn ensure_different_types<T: ?Sized>(objects: &[Box<T>], message: impl Display) -> CheckResult {
    // Without its address, a pointer to a trait object is only its vtable. Each type has its own.
    let vtables: Vec<_> =
        objects.iter().map(|object| ptr::from_ref(&**object).with_addr(0)).collect();
    let count = |vtable| vtables.iter().filter(|&&other| ptr::eq(other, vtable)).count();
    ensure(vtables.iter().all(|&vtable| count(vtable) == 1), message)
}

/// A list in which a check's own types record the calls that they receive.
///
/// All clones share the same list.
#[derive(Default, Clone)]
pub struct CallLog(Rc<RefCell<Vec<String>>>);

impl CallLog {
    /// Adds an entry.
    pub fn record(&self, entry: impl Into<String>) {
        self.0.borrow_mut().push(entry.into());
    }

    /// Removes and returns all entries.
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

/// Adds a `build` method to every type.
///
/// Rust prefers a type's own method to a trait's, so this one is used only if the type has no
/// `build`. That lets a check contain a call that would otherwise not compile.
pub trait FallbackBuild: Sized {
    /// Returns a marker that [`can_build`] recognises.
    fn build(self) -> NoSuchMethod {
        NoSuchMethod
    }
}

impl<T> FallbackBuild for T {}

pub struct NoSuchMethod;

/// Returns whether the closure's call of `build` would compile without [`FallbackBuild`].
///
/// Only the closure's return type is used. The closure is never called.
pub fn can_build<T: 'static>(_call: impl FnOnce() -> T) -> bool {
    TypeId::of::<T>() != TypeId::of::<NoSuchMethod>()
}

thread_local! {
    static CASE_LISTENER: Cell<fn(&str)> = const { Cell::new(print_case) };
}

#[expect(clippy::print_stdout, reason = "after a crash, only the output can name the case")]
fn print_case(case: &str) {
    println!("\n[case]\n{case}\n[output]");
}

/// Makes [`check_cases`] pass each case to `listener` before it runs, instead of printing it.
/// The sandbox needs this, because it has no output.
pub fn set_case_listener(listener: fn(&str)) {
    CASE_LISTENER.set(listener);
}

/// Checks a challenge: calls `run` with the input of each case, and compares the output.
///
/// A case is a title, an input and the expected output. Spaces at the end of a line do not matter,
/// and neither do blank lines at the start or the end.
pub fn check_cases(run: fn(&str) -> String, cases: &[[&str; 3]]) -> CheckResult {
    for [title, input, expected] in cases {
        let expected = trimmed_lines(expected);
        let describe = |marked| {
            let input = quote(&trimmed_lines(input), None);
            format!("Input:{input}\nExpected:{}", quote(&expected, marked))
        };
        CASE_LISTENER.get()(&format!("The case is \"{title}\".\n{}", describe(None)));
        let actual = run(input);
        let actual = trimmed_lines(&actual);
        if actual != expected {
            let index = actual.iter().zip(&expected).take_while(|(a, b)| a == b).count();
            let problem = format!("Line {} of the output is wrong for \"{title}\".", index + 1);
            let (case, actual) = (describe(Some(index)), quote(&actual, Some(index)));
            return Err(format!("{problem}\n{case}\nActual:{actual}").into());
        }
    }
    Ok(())
}

fn trimmed_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect()
}

/// Indents the first lines of a text, and puts `>` before the one at the index `marked`.
fn quote(lines: &[&str], marked: Option<usize>) -> String {
    const MAX_LINES: usize = 60;
    let mut text = String::from(if lines.is_empty() { " nothing" } else { "" });
    for (index, line) in lines.iter().enumerate().take(MAX_LINES) {
        text.extend([if Some(index) == marked { "\n> " } else { "\n  " }, line]);
    }
    if lines.len() > MAX_LINES { format!("{text}\n  ({} lines in all)", lines.len()) } else { text }
}

/// Runs `check`, and passes its result to `report`. A panic is a failure, and ends the program.
///
/// Only the generated `main` function has `report`, so an answer cannot choose its own result.
pub fn run_check(
    check: fn() -> CheckResult,
    report: impl Fn(Result<(), String>) + Clone + Send + Sync + 'static,
) {
    let report_panic = report.clone();
    panic::set_hook(Box::new(move |panic| {
        report_panic(Err(describe(panic)));
        // WebAssembly cannot catch a panic, so no other target may either.
        process::exit(0);
    }));
    report(check().map_err(|CheckError(message)| message));
}

/// Describes a panic. A `todo!` is reported as unfinished work.
fn describe(panic: &PanicHookInfo<'_>) -> String {
    let message = panic.payload_as_str().unwrap_or("no message");
    let cause = match message.strip_prefix("not yet implemented") {
        Some(task) => format!("Still to be written{task}"),
        None => format!("Your code panics: {message}"),
    };
    // A location in a library would not help, and would show the folders of the grader's machine.
    let location =
        panic.location().filter(|at| !at.file().trim_start_matches("src/").contains(['/', '\\']));
    location.map_or(cause.clone(), |at| format!("{cause}\n  at {}:{}", at.file(), at.line()))
}
