//! Settings. A game declares them, the session turns them into flags and questions, and the game
//! reads their values when it starts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use crate::plugin::Extension;
use crate::support::dice::Seed;
use crate::support::{Problem, Problems, text};

/// One setting of a game. It becomes a flag, a line of `--help`, and optionally a question.
#[derive(Debug, Clone)]
#[must_use]
pub struct Setting {
    /// The flag, without its dashes.
    pub name: &'static str,
    /// Its label in the web page's form, if that is not its name.
    pub label: Option<&'static str>,
    /// A one-line description.
    pub about: &'static str,
    /// The kind of argument that follows the flag.
    pub argument: FlagArgument,
    /// If its value is a list of extensions, the extension point that they belong to.
    pub lists: Option<&'static str>,
    /// The name and description of each further choice that the list accepts.
    pub extra_choices: Vec<(&'static str, &'static str)>,
    /// The default value, as the help shows it.
    pub default: Option<&'static str>,
    /// The name of each variant that has another default, and that default.
    pub variant_defaults: Vec<(&'static str, &'static str)>,
    /// When the session asks for it.
    pub asked: Asked,
    /// The settings that cannot be given with this one.
    pub unless: Vec<&'static str>,
}

/// The kind of argument that follows a flag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FlagArgument {
    /// No argument.
    Nothing,
    /// A value. The help shows this placeholder for it.
    Value(&'static str),
    /// The path of a text file.
    File,
}

/// When the session asks for a setting that was not given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asked {
    /// Never. The default is used.
    Never,
    /// When the game is started from the main menu.
    InMenu,
    /// Whenever the game is started at a prompt.
    Always,
}

impl Setting {
    fn new(name: &'static str, argument: FlagArgument, about: &'static str) -> Self {
        Self {
            name,
            label: None,
            about,
            argument,
            lists: None,
            extra_choices: Vec::new(),
            default: None,
            variant_defaults: Vec::new(),
            asked: Asked::Never,
            unless: Vec::new(),
        }
    }

    /// Declares a flag `--name` that takes a value. `form` is its placeholder in help.
    ///
    /// The web page has special inputs for the forms `N`, `PERCENT`, `RxC` and `this|that`.
    pub fn value(name: &'static str, form: &'static str, about: &'static str) -> Self {
        Self::new(name, FlagArgument::Value(form), about)
    }

    /// Declares a flag that takes no value. Test for it with [`Setup::has`].
    pub fn switch(name: &'static str, about: &'static str) -> Self {
        Self::new(name, FlagArgument::Nothing, about)
    }

    /// Declares a flag that names a text file of up to 1 MiB, which the session reads and decodes.
    pub fn file(name: &'static str, about: &'static str) -> Self {
        Self::new(name, FlagArgument::File, about)
    }

    /// Sets the label in the web page's form. By default, the label is the name.
    pub fn label(mut self, label: &'static str) -> Self {
        self.label = Some(label);
        self
    }

    /// Lets the web page's form offer the extensions of type `T`. The value must be a list of their
    /// names, separated by commas.
    pub fn lists<T: Extension>(mut self) -> Self {
        self.lists = Some(T::POINT);
        self
    }

    /// Adds choices to a [list](Self::lists) that are not extensions, each with a description. A
    /// tournament enters them only if they are named.
    pub fn also_lists(
        mut self,
        choices: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> Self {
        self.extra_choices.extend(choices);
        self
    }

    /// Sets the default that the help shows.
    ///
    /// The game must still apply the default itself, since it may depend on other settings. If it
    /// is one word and a valid value, start-up warns when the game uses a different default.
    pub fn default(mut self, in_words: &'static str) -> Self {
        self.default = Some(in_words);
        self
    }

    /// Sets the default that the help shows for a [variant](super::GameKind::variant) of the game.
    pub fn default_in(mut self, variant: &'static str, in_words: &'static str) -> Self {
        self.variant_defaults.push((variant, in_words));
        self
    }

    /// Sets when the session asks for the value if it was not given.
    pub fn asked(mut self, when: Asked) -> Self {
        self.asked = when;
        self
    }

    /// Makes this setting conflict with `other`: if that is given, this one is neither allowed nor
    /// asked for. Call it again to add more conflicts.
    pub fn unless(mut self, other: &'static str) -> Self {
        self.unless.push(other);
        self
    }
}

/// The settings that the user gave. A game reads them through a [`Setup`].
#[derive(Debug, Clone, Default)]
pub struct SettingValues {
    /// The seed.
    pub seed: Seed,
    /// The text that was typed for each setting that was given.
    pub given: BTreeMap<&'static str, String>,
    /// The contents of the file for each file setting that was given.
    pub files: BTreeMap<&'static str, String>,
    /// The names of the extensions to leave out of the game.
    pub without: Vec<String>,
}

/// The seed and the settings that a game is started with.
#[derive(Debug, Clone, Copy)]
pub struct Setup<'a> {
    values: &'a SettingValues,
    requested: &'a Requested,
}

/// The names of the settings that a game has tried to read. The `Mutex` lets a plugin share its
/// `Setup` between threads.
type Requested = Mutex<BTreeSet<String>>;

impl SettingValues {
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
        let result = read(Setup { values: self, requested: &requested });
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
    /// Returns the seed.
    pub fn seed(self) -> Seed {
        self.values.seed
    }

    /// Returns whether the setting was given.
    pub fn has(self, name: &str) -> bool {
        self.given(name).is_some()
    }

    /// Parses the setting with `parse`, or returns `default` if it was not given.
    ///
    /// # Errors
    /// If `parse` fails. The flag's name is added to its error.
    pub fn get<T>(
        self,
        name: &str,
        default: T,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let value = self.given(name).map_or(Ok(default), parse);
        value.map_err(|problem| problem.at(format_args!("--{name}")))
    }

    /// Returns the name and contents of a [`Setting::file`], if it was given. Lines end in `\n`.
    pub fn file(self, name: &str) -> Option<(&'a str, &'a str)> {
        Some((self.given(name)?, self.values.files.get(name)?))
    }

    fn given(self, name: &str) -> Option<&'a str> {
        self.requested.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
        self.values.given.get(name).map(String::as_str)
    }
}
