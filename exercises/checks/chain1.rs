//! Puts links of its own into the chain, which note when they are asked.

use tiltyard_exercises::{Check, Log, same};

use crate::chain1::{Handler, Moves, SessionWords, pass_down};

/// It takes the line that is its name.
struct Link(&'static str, Log);

impl Handler for Link {
    fn handle(&mut self, line: &str) -> Option<String> {
        self.1.note(self.0);
        (line == self.0).then(|| format!("{line} is mine"))
    }
}

pub fn check() -> Check {
    let log = Log::default();
    let [mut first, mut second, mut third] =
        ["first", "save", "third"].map(|name| Link(name, log.clone()));
    let answer = pass_down(&mut [&mut first, &mut second, &mut third], "save");
    same(
        answer.as_deref(),
        Some("save is mine"),
        "The answer must come from the chain that is given.",
    )?;
    same(
        log.take(),
        ["first", "save"],
        "A line should go down the chain in order, and stop at the link that takes it. These were asked:",
    )?;
    same(
        pass_down(&mut [], "quit"),
        None,
        "An empty chain takes a line, so `pass_down` knows words of its own.",
    )?;

    same(SessionWords.handle("U"), None, "SessionWords should pass on what is not its own.")?;
    same(Moves.handle("quit"), None, "Moves should pass on what is not its own.")?;
    let answers = ["save", "quit", "L", "third", "dance"].map(|line| {
        pass_down(&mut [&mut SessionWords, &mut Moves, &mut third], line).unwrap_or("nobody".into())
    });
    let expected = ["Saved.", "Goodbye.", "The knight turns L.", "third is mine", "nobody"];
    same(answers, expected, "Each line should be answered by its own link, as it was before.")
}
