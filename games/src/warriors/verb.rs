//! Verbs: the factories that parse the words of a line into orders.

use std::any::type_name;

use tiltyard_patterns::{Call, Claim, Command, Creator, Extension, Problem, text};

use super::roster::{Ledger, Roster};
use super::warrior::{Name, Strength};

/// A [`Command`] that acts on the [`Roster`] and can be saved.
///
/// This trait exists because `typetag` cannot deserialize the generic `Command` trait.
#[typetag::serde]
pub trait Order: Command<Roster> {}

type Parse = fn(&mut Words<'_>) -> Result<Box<dyn Order>, Problem>;

/// A word that starts a command, and the function that parses the command into an [`Order`].
#[derive(Clone)]
pub struct Verb {
    pub(super) example: &'static str,
    pub(super) description: &'static str,
    /// The description followed by the example.
    about: String,
    parse: Parse,
    ledger_tags: Vec<Claim>,
}

impl Verb {
    /// Creates a verb.
    ///
    /// `example` is a complete command, such as `Battle Ada Bors`. Its first word is the verb's
    /// name. `parse` reads the words that the verb needs, and leaves the rest for the next verb.
    pub fn new(example: &'static str, about: &'static str, parse: Parse) -> Self {
        let with_example = format!("{about}, as in '{example}'");
        Self { example, description: about, about: with_example, parse, ledger_tags: Vec::new() }
    }

    /// Declares that the verb's orders write to the ledger `L`, so that a conflict between save
    /// tags is detected at start-up.
    #[must_use]
    pub fn keeps<L: Ledger + Default>(mut self) -> Self {
        let tag = Claim::save_tag(&L::default() as &dyn Ledger);
        self.ledger_tags.push(tag.owned_by(type_name::<L>()));
        self
    }

    /// Returns whether `word` is the verb's name, ignoring case.
    pub(super) fn has_name(&self, word: &str) -> bool {
        word.eq_ignore_ascii_case(self.name())
            || (!word.is_ascii() && word.to_lowercase() == self.name().to_lowercase())
    }

    /// Claims the save tags of the verb's order and ledgers. It parses the example to get an order,
    /// so an example that does not parse stops start-up.
    pub(super) fn claim_save_tags(&self) -> Vec<Claim> {
        let order = match (self.parse)(&mut Words::new(text::first_word(self.example).1, false)) {
            Ok(sample) => Claim::save_tag(&sample).owned_by(sample.as_ref().concrete_type()),
            Err(problem) => {
                let fault = format!("rejects its own example: {problem}");
                Claim::invalid(Self::POINT, self.name(), fault)
            }
        };
        [&[order], &self.ledger_tags[..]].concat()
    }

    pub(super) fn claim_name(&self) -> Claim {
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
        let mut claims = self.claim_save_tags();
        claims.push(self.claim_name());
        claims
    }
}

/// An iterator over the remaining words of a line.
#[derive(Debug, Clone)]
pub struct Words<'a> {
    rest: &'a str,
    has_weapons: bool,
}

impl<'a> Words<'a> {
    pub(super) fn new(rest: &'a str, has_weapons: bool) -> Self {
        Self { rest, has_weapons }
    }

    /// Returns `true` if the game was started with `--weapons`.
    pub fn has_weapons(&self) -> bool {
        self.has_weapons
    }

    /// Reads the next word.
    ///
    /// # Errors
    /// Returns an error at the end of the line. The message says that `what` is missing.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Problem> {
        self.next().ok_or_else(|| Problem::new(format!("missing word: {what}")))
    }

    /// Reads the next word as a name.
    ///
    /// # Errors
    /// Returns an error if the word is missing or contains a control character.
    #[inline]
    pub fn name(&mut self) -> Result<Name, Problem> {
        match self.next_ascii_word() {
            Some(word) => Ok(Name::from_ascii_word(word)),
            None => self.word("a name")?.parse(),
        }
    }

    /// Reads the next word as a strength.
    ///
    /// # Errors
    /// Returns an error if the word is missing or is not a valid strength.
    pub fn strength(&mut self) -> Result<Strength, Problem> {
        self.word("a strength")?.parse()
    }

    /// The fast path for the common case: reads a word of visible ASCII characters that ends at a
    /// space or at the end of the line. In any other case it reads nothing and returns `None`.
    fn next_ascii_word(&mut self) -> Option<&'a str> {
        let end = self.rest.bytes().position(|byte| !byte.is_ascii_graphic());
        let (word, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        if word.is_empty() {
            return None;
        }
        self.rest = if after.is_empty() { after } else { after.strip_prefix(' ')? };
        Some(word)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            // Most words are ASCII, which is faster to read because it needs no decoding.
            if let Some(word) = self.next_ascii_word() {
                return Some(word);
            }
            let (word, rest) = self.rest.split_once(text::is_space).unwrap_or((self.rest, ""));
            self.rest = rest;
            if !word.is_empty() {
                return Some(word);
            }
        }
        None
    }
}
