//! The list of registered games, with their settings, and of lessons.

use serde::Serialize;
use tiltyard_patterns::Extension;
use tiltyard_patterns::engine::{DuelConfig, FlagArgument, GameKind, Setting};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::commands::menu_entries;
use tiltyard_session::{Lesson, lessons};
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Catalogue {
    games: Vec<GameInfo>,
    /// The full lessons, the short lessons, and the lessons from plugins.
    lessons: [Vec<LessonInfo>; 3],
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct GameInfo {
    name: &'static str,
    about: &'static str,
    is_stepped: bool,
    settings: Vec<SettingInfo>,
    variants: Vec<Variant>,
    content: Vec<Content>,
    /// The name and the sample text of the file that the game reads.
    reads: Option<(&'static str, &'static str)>,
    duels: Option<DuelConfig>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Setting")]
struct SettingInfo {
    name: &'static str,
    about: &'static str,
    #[ts(type = r#""nothing" | "value" | "file""#)]
    takes: &'static str,
    form: &'static str,
    default: Option<&'static str>,
    /// If the value is a list of extensions, the extension point that they belong to.
    names: Option<&'static str>,
}

/// A preset of a game, with its own entry in the menu.
#[derive(Serialize, TS)]
struct Variant {
    name: &'static str,
    about: &'static str,
    settings: Vec<(&'static str, String)>,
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
        let variants = variants.map(|(_, variant)| Variant {
            name: variant.name,
            about: variant.about,
            settings: menu_entries::settings(kind, variant).into_iter().collect(),
        });
        let content = registry.content_of(kind.name).map(|entry| Content {
            point: entry.point,
            name: entry.name.clone(),
            about: entry.about.clone(),
        });
        Self {
            name: kind.name,
            about: kind.about,
            is_stepped: kind.is_stepped,
            settings: kind.settings.iter().map(|setting| SettingInfo::new(setting, kind)).collect(),
            variants: variants.collect(),
            content: content.collect(),
            reads: kind.reads.map(|file| (file, kind.sample_file)),
            duels: kind.duel_simulator,
        }
    }
}

impl SettingInfo {
    fn new(setting: &Setting, kind: &GameKind) -> Self {
        let Setting { name, about, argument, default, .. } = *setting;
        let (takes, form) = match argument {
            FlagArgument::Nothing => ("nothing", ""),
            FlagArgument::Value(form) => ("value", form),
            FlagArgument::File => ("file", ""),
        };
        let tournament = kind.tournament.filter(|tournament| tournament.seats == name);
        let names = tournament.map(|tournament| tournament.point);
        Self { name, about, takes, form, default, names }
    }
}
