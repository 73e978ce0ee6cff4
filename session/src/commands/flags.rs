//! A game's settings as flags. The main menu and the command line accept the same flags.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use tiltyard_patterns::engine::{FlagArgument, GameKind, Setting, SettingValues};
use tiltyard_patterns::{Problem, Seed, text};

use crate::host::Storage;

#[derive(Debug, Default)]
pub struct Flags {
    /// The text that was typed for each setting.
    pub given: BTreeMap<&'static str, String>,
    /// The settings that name a file. The files have not been read yet.
    pub files: Vec<(&'static str, PathBuf)>,
    pub without: Vec<String>,
}

impl Flags {
    pub fn read(kind: &GameKind, matches: &ArgMatches) -> Self {
        let mut flags = Self { without: read_without(matches), ..Self::default() };
        for &Setting { name, argument, .. } in &kind.settings {
            let given = match argument {
                FlagArgument::Nothing => matches.get_flag(name).then(String::new),
                FlagArgument::Value(_) => matches.get_one::<String>(name).cloned(),
                FlagArgument::File => matches.get_one::<PathBuf>(name).map(|path| {
                    flags.files.push((name, path.clone()));
                    path.display().to_string()
                }),
            };
            flags.given.extend(given.map(|given| (name, given)));
        }
        flags
    }

    /// Returns the values to start the game with, including the contents of its files.
    pub fn values(&self, seed: Seed, storage: &dyn Storage) -> Result<SettingValues, Problem> {
        let (given, without) = (self.given.clone(), self.without.clone());
        let mut values = SettingValues { seed, given, without, files: BTreeMap::new() };
        for (name, path) in &self.files {
            values.files.insert(name, storage.read_text(&storage.expand(path))?);
        }
        Ok(values)
    }
}

/// The result of parsing the text after a game's name at the main menu.
pub enum ParsedFlags {
    Flags(Flags, Option<Seed>),
    Help(String),
}

pub fn parse(kind: &GameKind, line: &str) -> Result<ParsedFlags, Problem> {
    let words = split(line).ok_or_else(|| Problem::new("a quote is not closed"))?;
    match command(kind).no_binary_name(true).arg(seed()).try_get_matches_from(words) {
        Ok(matches) => {
            let seed = matches.get_one::<String>("seed").map(|seed| seed.parse()).transpose();
            let seed = seed.map_err(|problem: Problem| problem.at("--seed"))?;
            Ok(ParsedFlags::Flags(Flags::read(kind, &matches), seed))
        }
        Err(error) => help_or_problem(&error).map(ParsedFlags::Help),
    }
}

/// Splits `line` into words as a shell does, except that a backslash escapes only a space or a
/// quote, so Windows paths work. Returns `None` if a quote is not closed.
fn split(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('"' | '\'', None) => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            ('#', None) if word.is_none() => break,
            ('\\', None) => {
                let escaped = chars.next_if(|next| matches!(next, ' ' | '"' | '\''));
                word.get_or_insert_default().push(escaped.unwrap_or(c));
            }
            (_, None) if text::is_space(c) => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    quote.is_none().then(|| words.into_iter().chain(word).collect())
}

/// Converts a clap error. Clap also uses errors to return the help and the version text.
pub fn help_or_problem(error: &clap::Error) -> Result<String, Problem> {
    let text = error.to_string();
    if error.use_stderr() {
        // The "error:" label is added when a problem is shown, so remove clap's label.
        return Err(Problem::new(text.trim_start_matches("error: ").trim_end()));
    }
    Ok(text.trim_end().into())
}

/// Builds the clap command for a game, with a flag for each setting.
pub fn command(kind: &GameKind) -> Command {
    let command = Command::new(kind.name).about(kind.about).args(kind.settings.iter().map(setting));
    command.args(optional_flags(kind, [without()]))
}

/// Returns the clap id of an optional flag. It cannot clash with the name of a setting.
pub fn optional_flag_id(flag: &str) -> String {
    format!("<{flag}>")
}

/// Returns those optional `flags` whose names `kind` does not use, with their ids set. A game's own
/// setting always wins over an optional flag.
pub fn optional_flags(
    kind: &GameKind,
    flags: impl IntoIterator<Item = Arg>,
) -> impl Iterator<Item = Arg> {
    flags.into_iter().filter_map(|flag| {
        let name = flag.get_long()?.to_owned();
        (!kind.has_setting(&name)).then(|| flag.id(optional_flag_id(&name)))
    })
}

pub const WITHOUT: &str = "without";

pub fn without() -> Arg {
    value(WITHOUT, "NAME,..", "Start without this registered content, such as a perk or a verb")
        .action(ArgAction::Append)
        .id(optional_flag_id(WITHOUT))
}

pub fn read_without(matches: &ArgMatches) -> Vec<String> {
    let lists = matches.try_get_many::<String>(&optional_flag_id(WITHOUT)).ok().flatten();
    lists.into_iter().flatten().flat_map(|list| split_names(list)).collect()
}

/// Splits a list of names that are separated by commas or plus signs.
pub fn split_names(list: &str) -> impl Iterator<Item = String> {
    let names = list.split([',', '+']).map(|name| name.trim_matches(text::is_space));
    names.filter(|name| !name.is_empty()).map(String::from)
}

pub fn seed() -> Arg {
    value("seed", "N", "Seed for random numbers [default: chosen at random]")
}

fn setting(setting: &Setting) -> Arg {
    let of_variants =
        setting.variant_defaults.iter().map(|(name, value)| format!("{name}: {value}"));
    let defaults: Vec<_> =
        setting.default.map(String::from).into_iter().chain(of_variants).collect();
    let help = match defaults[..] {
        [] => setting.about.into(),
        _ => format!("{} [default: {}]", setting.about, defaults.join("; ")),
    };
    let flag = match setting.argument {
        FlagArgument::Nothing => switch(setting.name, &help),
        FlagArgument::Value(form) => value(setting.name, form, &help),
        FlagArgument::File => path(setting.name, "FILE", &help),
    };
    flag.conflicts_with_all(&setting.unless)
}

pub fn switch(name: &'static str, help: &str) -> Arg {
    Arg::new(name).long(name).help(help.to_owned()).action(ArgAction::SetTrue)
}

pub fn value(name: &'static str, form: &'static str, help: &str) -> Arg {
    Arg::new(name).long(name).help(help.to_owned()).value_name(form).allow_negative_numbers(true)
}

pub fn path(name: &'static str, form: &'static str, help: &str) -> Arg {
    value(name, form, help).value_parser(value_parser!(PathBuf))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let line = r#"C:\boards\a.txt  "\\host\my boards\" my\ a\'s '' # a note"#;
        assert_eq!(split(line).unwrap(), [r"C:\boards\a.txt", r"\\host\my boards\", "my a's", ""]);
        assert_eq!(split("'open"), None);
        assert_eq!(split("board#2").unwrap(), ["board#2"]);
    }
}
