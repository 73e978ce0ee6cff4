//! The list of registered games, with their settings, and of lessons.

use serde::Serialize;
use tiltyard_patterns::engine::{DuelConfig, FlagArgument, GameKind, GameVariant, Setting};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Extension, Pattern};
use tiltyard_session::commands::menu_entries;
use tiltyard_session::{Lesson, lessons};
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Catalogue {
    games: Vec<GameInfo>,
    /// The full lessons, the guides, the short lessons, and the lessons from plugins.
    lessons: [Vec<LessonInfo>; 4],
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct GameInfo {
    name: &'static str,
    is_stepped: bool,
    settings: Vec<SettingInfo>,
    /// The plain game, followed by its variants.
    entries: Vec<GameEntry>,
    content: Vec<Content>,
    /// The name and the sample text of the file that the game reads.
    reads: Option<(&'static str, &'static str)>,
    duels: Option<DuelConfig>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Setting")]
#[serde(rename_all = "camelCase")]
struct SettingInfo {
    name: &'static str,
    label: String,
    about: &'static str,
    #[ts(type = r#""nothing" | "value" | "file""#)]
    takes: &'static str,
    form: &'static str,
    default: Option<&'static str>,
    /// The name of each variant that has another default, and that default.
    variant_defaults: Vec<(&'static str, &'static str)>,
    /// If the value is a list of extensions, the extension point that they belong to.
    lists: Option<&'static str>,
    /// The name and description of each further choice for that list.
    extra_choices: Vec<(&'static str, &'static str)>,
    /// The settings that cannot be given with this one.
    unless: Vec<&'static str>,
}

/// One way to play a game, with its own card in the list of games.
#[derive(Serialize, TS)]
struct GameEntry {
    /// `KIND` or `KIND/VARIANT`.
    name: String,
    about: &'static str,
    /// The settings that start it.
    settings: Vec<(&'static str, String)>,
    /// The link to the moment that its card shows, if the game has chosen one.
    showcase: Option<String>,
    patterns: Vec<&'static str>,
}

/// An extension that is registered for a game, such as a perk.
#[derive(Serialize, TS)]
struct Content {
    point: &'static str,
    name: String,
    about: String,
}

#[derive(Serialize, TS)]
struct LessonInfo {
    name: String,
    title: String,
    about: String,
}

impl Catalogue {
    pub fn new(registry: &Registry) -> Self {
        let info = |lesson: &Lesson| {
            let (title, about) = lesson.heading();
            LessonInfo { name: lesson.name().into(), title: title.into(), about: about.into() }
        };
        Self {
            games: GameKind::all(registry).map(|kind| GameInfo::new(kind, registry)).collect(),
            lessons: lessons::groups(registry).map(|part| part.into_iter().map(info).collect()),
        }
    }
}

impl GameInfo {
    fn new(kind: &GameKind, registry: &Registry) -> Self {
        let variants =
            menu_entries::variants(registry).filter(|(owner, _)| owner.name == kind.name);
        let variants = variants.map(|(_, variant)| Some(variant));
        let content = registry.content_of(kind.name).map(|entry| Content {
            point: entry.point,
            name: entry.name.clone(),
            about: entry.about.clone(),
        });
        Self {
            name: kind.name,
            is_stepped: kind.is_stepped,
            settings: form_settings(kind).iter().map(SettingInfo::new).collect(),
            entries: [None]
                .into_iter()
                .chain(variants)
                .map(|variant| GameEntry::new(kind, variant))
                .collect(),
            content: content.collect(),
            reads: kind.reads.map(|file| (file, kind.sample_file)),
            duels: kind.duel_simulator,
        }
    }
}

impl GameEntry {
    fn new(kind: &GameKind, variant: Option<&GameVariant>) -> Self {
        let name = kind.game_name(variant.map(|variant| variant.name));
        let showcase = kind.showcases.iter().find(|showcase| showcase.variant == name.variant);
        let patterns = showcase.map_or(&[][..], |showcase| showcase.patterns);
        let settings = variant.map(|variant| menu_entries::settings(kind, variant));
        Self {
            name: name.path(),
            about: variant.map_or(kind.about, |variant| variant.about),
            settings: settings.into_iter().flatten().collect(),
            showcase: showcase.map(|showcase| format!("{}/{}", kind.name, showcase.link)),
            patterns: patterns.iter().copied().map(Pattern::name).collect(),
        }
    }
}

impl SettingInfo {
    fn new(setting: &Setting) -> Self {
        let Setting { name, about, argument, lists, default, .. } = *setting;
        let (takes, form) = match argument {
            FlagArgument::Nothing => ("nothing", ""),
            FlagArgument::Value(form) => ("value", form),
            FlagArgument::File => ("file", ""),
        };
        Self {
            name,
            label: label(setting),
            about,
            takes,
            form,
            default,
            variant_defaults: setting.variant_defaults.clone(),
            lists,
            extra_choices: setting.extra_choices.clone(),
            unless: setting.unless.clone(),
        }
    }
}

/// Returns the settings in the form for a new game: the game's own, and the seed.
pub fn form_settings(kind: &GameKind) -> Vec<Setting> {
    let seed = Setting::value("seed", "N", "The same seed plays the same game");
    [&kind.settings[..], &[seed.default("chosen at random")]].concat()
}

/// Returns the label that `setting` declares, or else its name as words.
pub fn label(setting: &Setting) -> String {
    let words = setting.label.map_or_else(|| setting.name.replace('-', " "), String::from);
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
