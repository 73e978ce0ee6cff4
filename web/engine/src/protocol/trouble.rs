//! Errors and warnings, in the page's own terms.
//!
//! Games and the session word their messages for a terminal, which has flags and a main menu. The
//! page has a form and a list of games instead.

use serde::{Deserialize, Serialize};
use tiltyard_patterns::Problem;
use tiltyard_patterns::engine::{FlagArgument, GameKind, Setting};
use ts_rs::TS;

use super::catalogue::{form_settings, label};

const MAIN_MENU: &str = "the main menu";

/// An error or a warning.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Trouble {
    /// The file and line, or the label of the setting, that caused it.
    #[serde(alias = "file")]
    place: Option<String>,
    cause: String,
    #[serde(default)]
    pub is_warning: bool,
    /// The control with which the user can correct it.
    #[serde(skip_deserializing)]
    control: Option<Control>,
}

#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "camelCase")]
enum Control {
    Setting { name: &'static str, label: String },
    Games,
}

impl From<&Problem> for Trouble {
    fn from(problem: &Problem) -> Self {
        let place = problem.file().or(problem.field()).map(String::from);
        Self { place, cause: problem.cause().into(), is_warning: false, control: None }
    }
}

impl Trouble {
    /// Replaces the terminal's terms in a message about a game of this `kind`.
    pub fn reword(&mut self, kind: &GameKind) {
        let settings = form_settings(kind);
        if self.cause.contains(MAIN_MENU) {
            self.cause = self.cause.replace(MAIN_MENU, "the list of games");
            self.control = Some(Control::Games);
        }
        self.reword_flags(&settings);
        self.reword_place(&settings);
    }

    /// Turns `needs --rules trails` into `needs the setting “Rules: trails”`.
    fn reword_flags(&mut self, settings: &[Setting]) {
        let is_punctuation = |c: char| matches!(c, ',' | ';' | ':' | '.' | ')');
        let (mut words, mut reworded) = (self.cause.split(' '), Vec::new());
        while let Some(mut word) = words.next() {
            let flag = word.trim_end_matches(is_punctuation);
            let Some(setting) = setting_of(flag, settings) else {
                reworded.push(word.to_owned());
                continue;
            };
            let mut name = label(setting);
            if flag == word
                && setting.argument != FlagArgument::Nothing
                && let Some(value) = words.next()
            {
                name = format!("{name}: {}", value.trim_end_matches(is_punctuation));
                word = value;
            }
            let punctuation = &word[word.trim_end_matches(is_punctuation).len()..];
            reworded.push(format!("the setting “{name}”{punctuation}"));
            self.control = Some(setting.into());
        }
        self.cause = reworded.join(" ");
    }

    /// The place of an invalid setting is its flag. In the text of a file setting, it is
    /// `NAME:LINE`.
    fn reword_place(&mut self, settings: &[Setting]) {
        let Some(place) = &self.place else { return };
        let (name, line) = place.split_once(':').unwrap_or((place, ""));
        let is_this_file =
            |setting: &&Setting| setting.argument == FlagArgument::File && setting.name == name;
        let found = setting_of(place, settings).or_else(|| settings.iter().find(is_this_file));
        let Some(setting) = found else { return };
        if !line.is_empty() {
            self.cause = format!("line {line}: {}", self.cause);
        }
        self.place = Some(label(setting));
        self.control = Some(setting.into());
    }
}

impl From<&Setting> for Control {
    fn from(setting: &Setting) -> Self {
        Self::Setting { name: setting.name, label: label(setting) }
    }
}

fn setting_of<'a>(flag: &str, settings: &'a [Setting]) -> Option<&'a Setting> {
    let name = flag.strip_prefix("--")?;
    settings.iter().find(|setting| setting.name == name)
}
