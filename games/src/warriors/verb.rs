//! Verbs: the factories that turn a line's words into orders.

use tiltyard_patterns::{Call, Claim, Command, Creator, Extension, Problem, text};

use super::name::Name;
use super::roster::{Ledger, Roster};
use super::warrior::Strength;

/// One of this game's commands. `typetag` cannot save the generic [`Command`] itself.
#[typetag::serde]
pub trait Order: Command<Roster> {}

type Parse = fn(&mut Words<'_>) -> Result<Box<dyn Order>, Problem>;

/// The extension point for verbs.
#[derive(Clone)]
pub struct Verb {
    pub(super) example: &'static str,
    /// What it does.
    pub(super) meaning: &'static str,
    /// The same, with the example.
    about: String,
    parse: Parse,
    pub(super) ledgers: Vec<Claim>,
}

impl Verb {
    /// A verb. `example` is a whole command, such as `Battle Ada Bors`, and its first word is the
    /// verb's name. `parse` takes the words that follow, and leaves any more for the next verb.
    pub fn new(example: &'static str, about: &'static str, parse: Parse) -> Self {
        Self {
            example,
            meaning: about,
            about: format!("{about}, as in '{example}'"),
            parse,
            ledgers: Vec::new(),
        }
    }

    /// Declares a ledger that its orders write, so that a clash of save tags is found at start-up.
    #[must_use]
    pub fn keeps<L: Ledger + Default>(mut self) -> Self {
        self.ledgers.push(Claim::save_tag(&L::default() as &dyn Ledger));
        self
    }

    /// The claim to the save tag of its example's order, and that order's type if there is one.
    pub(super) fn save_tag(&self) -> (Claim, Option<&'static str>) {
        match (self.parse)(&mut Words::new(text::first_word(self.example).1, false)) {
            Ok(sample) => (Claim::save_tag(&sample), Some(sample.as_ref().concrete_type())),
            Err(problem) => {
                let fault = format!("rejects its own example: {problem}");
                (Claim::faulty(Self::POINT, self.name(), fault), None)
            }
        }
    }

    pub(super) fn word(&self) -> Claim {
        Claim::word(self.name()).within(Self::GAME)
    }
}

impl Creator<&mut Words<'_>> for Verb {
    type Product = Result<Box<dyn Order>, Problem>;

    fn create(&self, words: &mut Words<'_>) -> Self::Product {
        (self.parse)(words).map_err(|problem| problem.at(self.name()))
    }

    fn describe(order: &Self::Product) -> String {
        match order {
            Ok(order) => {
                format!("{}, the order {order}", Call::short_name(order.as_ref().concrete_type()))
            }
            Err(problem) => format!("nothing: {problem}"),
        }
    }
}

impl Extension for Verb {
    const POINT: &'static str = "verb";
    const GAME: Option<&'static str> = Some(super::GAME);

    fn name(&self) -> &str {
        text::first_word(self.example).0
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn claims(&self) -> Vec<Claim> {
        [self.save_tag().0, self.word()].into_iter().chain(self.ledgers.clone()).collect()
    }
}

/// The rest of a line, word by word.
#[derive(Debug, Clone)]
pub struct Words<'a> {
    rest: &'a str,
    has_weapons: bool,
}

impl<'a> Words<'a> {
    pub(super) fn new(rest: &'a str, has_weapons: bool) -> Self {
        Self { rest, has_weapons }
    }

    /// Whether the game was started with `--weapons`.
    pub fn has_weapons(&self) -> bool {
        self.has_weapons
    }

    /// Takes the next word.
    ///
    /// # Errors
    /// If the line has ended. The problem says that `what` is missing.
    #[inline]
    pub fn word(&mut self, what: &str) -> Result<&'a str, Problem> {
        self.next().ok_or_else(|| Problem::new(format!("missing word: {what}")))
    }

    /// Takes the next word as a name.
    ///
    /// # Errors
    /// If it is missing or has a control character.
    #[inline]
    pub fn name(&mut self) -> Result<Name, Problem> {
        self.word("a name")?.parse()
    }

    /// Takes the next word as a strength.
    ///
    /// # Errors
    /// If it is missing or no strength.
    pub fn strength(&mut self) -> Result<Strength, Problem> {
        self.word("a strength")?.parse()
    }
}

// ANCHOR: words
impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            // Most of a word is plain ASCII, which can be passed over without decoding it.
            let plain = self.rest.bytes().position(|byte| !byte.is_ascii_graphic());
            let tail = &self.rest[plain.unwrap_or(self.rest.len())..];
            let (more, rest) = tail.split_once(text::is_space).unwrap_or((tail, ""));
            let word = &self.rest[..self.rest.len() - tail.len() + more.len()];
            self.rest = rest;
            if !word.is_empty() {
                return Some(word);
            }
        }
        None
    }
}
// ANCHOR_END: words
