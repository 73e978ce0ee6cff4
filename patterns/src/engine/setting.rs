//! Settings: declared by a game, turned into flags and questions by the session, read at the start.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use crate::support::dice::Seed;
use crate::support::{Problem, Problems, text};

/// One setting of a game. It becomes a flag, a line of `--help` and perhaps a question.
#[derive(Debug, Clone)]
pub struct Setting {
    /// The flag, without its dashes.
    pub name: &'static str,
    /// Its line of help.
    pub about: &'static str,
    /// What follows the flag.
    pub takes: Takes,
    /// The default, in words.
    pub default: Option<&'static str>,
    /// When the session asks for it.
    pub asked: Asked,
    /// The settings that cannot be given with this one.
    pub unless: Vec<&'static str>,
}

/// What follows a flag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// Nothing.
    Nothing,
    /// A value of this form.
    Value(&'static str),
    /// The path of a text file.
    File,
}

/// When the session asks for a setting that was not given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asked {
    /// Never: the default holds.
    Never,
    /// When the game is started from the main menu.
    InMenu,
    /// Whenever the game is started at a prompt.
    Always,
}

impl Setting {
    fn new(name: &'static str, takes: Takes, about: &'static str) -> Self {
        Self { name, about, takes, default: None, asked: Asked::Never, unless: Vec::new() }
    }

    /// A flag `--name` with a value. `form` stands for the value in help, as in `N`.
    pub fn value(name: &'static str, form: &'static str, about: &'static str) -> Self {
        Self::new(name, Takes::Value(form), about)
    }

    /// A flag that is on or off.
    pub fn switch(name: &'static str, about: &'static str) -> Self {
        Self::new(name, Takes::Nothing, about)
    }

    /// A flag that names a text file of up to 1 MiB, which the session reads and decodes.
    pub fn file(name: &'static str, about: &'static str) -> Self {
        Self::new(name, Takes::File, about)
    }

    /// Tells users the default. The game applies it, since it may depend on other settings. If it
    /// is one word that the game accepts as a value, start-up warns unless the game really uses it.
    #[must_use]
    pub fn default(mut self, in_words: &'static str) -> Self {
        self.default = Some(in_words);
        self
    }

    /// Has the session ask for the value when it was not given.
    #[must_use]
    pub fn asked(mut self, when: Asked) -> Self {
        self.asked = when;
        self
    }

    /// When `other` is given, this setting is neither allowed nor asked for. There may be several.
    #[must_use]
    pub fn unless(mut self, other: &'static str) -> Self {
        self.unless.push(other);
        self
    }
}

/// The session's side of a [`Setup`].
#[derive(Debug, Clone, Default)]
pub struct Values {
    /// The seed.
    pub seed: Seed,
    /// What was typed for each setting that was given.
    pub given: BTreeMap<&'static str, String>,
    /// The text of each file setting that was given.
    pub files: BTreeMap<&'static str, String>,
    /// The names of registered content that the game is to do without.
    pub without: Vec<String>,
}

/// What a game is started with: a seed, and the settings that were given.
#[derive(Debug, Clone, Copy)]
pub struct Setup<'a>(&'a Values, &'a Requested);

/// The names of the settings that a game has asked for.
type Requested = Mutex<BTreeSet<String>>;

impl Values {
    /// Calls `read` with these values as a game sees them.
    ///
    /// # Errors
    /// If a file is not valid text, if `read` fails, or if it asks for a setting that is not
    /// `declared`. Such a setting could never be given, so its name is probably misspelled.
    pub fn read_with<T>(
        &self,
        declared: &[Setting],
        read: impl FnOnce(Setup<'_>) -> Result<T, Problems>,
    ) -> Result<T, Problems> {
        for (setting, content) in &self.files {
            let file = self.given.get(setting).map_or(*setting, String::as_str);
            if let Some(line) = content.lines().position(text::is_garbled) {
                let problem = Problem::new(text::NOT_UTF_8);
                return Err(problem.in_file(format_args!("{file}:{}", line + 1)).into());
            }
        }
        let (requested, mut problems) = (Requested::default(), Problems::new());
        let result = read(Setup(self, &requested));
        let known = || declared.iter().map(|setting| setting.name);
        let requested = requested.into_inner().unwrap_or_else(PoisonError::into_inner);
        for name in requested.iter().filter(|name| known().all(|known| known != *name)) {
            let unknown = Problem::unknown("setting", name, known());
            problems.push(Problem::new(format!("its code reads an {unknown}")));
        }
        problems.finish().and(result)
    }
}

impl<'a> Setup<'a> {
    /// The seed.
    pub fn seed(self) -> Seed {
        self.0.seed
    }

    /// Whether the setting was given.
    pub fn has(self, name: &str) -> bool {
        self.given(name).is_some()
    }

    /// The setting as `parse` reads it, or `default` if it was not given.
    ///
    /// # Errors
    /// That of `parse`, placed at the flag.
    pub fn get<T>(
        self,
        name: &str,
        default: T,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let value = self.given(name).map_or(Ok(default), parse);
        value.map_err(|problem| problem.at(format_args!("--{name}")))
    }

    /// The name and the text of a [`Setting::file`], if it was given. Lines end in `\n`.
    pub fn file(self, name: &str) -> Option<(&'a str, &'a str)> {
        Some((self.given(name)?, self.0.files.get(name)?))
    }

    fn given(self, name: &str) -> Option<&'a str> {
        self.1.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
        self.0.given.get(name).map(String::as_str)
    }
}
