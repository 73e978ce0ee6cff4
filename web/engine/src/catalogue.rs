//! What is registered, as the page lists it: the games with their settings, and the lessons.

use serde::Serialize;
use tiltyard_patterns::Extension;
use tiltyard_patterns::engine::{GameKind, Setting, Takes};
use tiltyard_patterns::plugin::Registry;
use tiltyard_session::{Lesson, lessons, offers};

#[derive(Serialize)]
pub(super) struct Catalogue {
    games: Vec<Kind>,
    /// Those with a scene, the short pages, and those of plugins.
    lessons: [Vec<Listed>; 3],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Kind {
    name: &'static str,
    about: &'static str,
    is_stepped: bool,
    settings: Vec<SettingInfo>,
    offers: Vec<Offer>,
    content: Vec<Content>,
    /// The name and the first text of the file that it reads.
    reads: Option<(&'static str, &'static str)>,
    duels: Option<Duels>,
}

#[derive(Serialize)]
struct SettingInfo {
    name: &'static str,
    about: &'static str,
    takes: &'static str,
    form: &'static str,
    default: Option<&'static str>,
    /// The extension point whose members it names, if it does.
    names: Option<&'static str>,
}

#[derive(Serialize)]
struct Offer {
    name: &'static str,
    about: &'static str,
    settings: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct Content {
    point: &'static str,
    name: String,
    about: String,
}

#[derive(Serialize)]
struct Duels {
    point: &'static str,
    core: &'static str,
    stacks: [&'static [&'static str]; 2],
}

#[derive(Serialize)]
struct Listed {
    name: String,
    title: String,
    about: String,
}

impl Catalogue {
    pub fn of(registry: &Registry) -> Self {
        let title = |lesson: &Lesson| {
            let (title, about) = lesson.heading();
            Listed { name: lesson.name().into(), title: title.into(), about: about.into() }
        };
        Self {
            games: GameKind::all(registry).map(|kind| Kind::of(kind, registry)).collect(),
            lessons: lessons::parts(registry).map(|part| part.into_iter().map(title).collect()),
        }
    }
}

impl Kind {
    fn of(kind: &GameKind, registry: &Registry) -> Self {
        let offers = offers::offers(registry).filter(|(of, _)| of.name == kind.name);
        let offers = offers.map(|(_, offer)| Offer {
            name: offer.name,
            about: offer.about,
            settings: offers::settings(kind, offer).into_iter().collect(),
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
            settings: kind.settings.iter().map(|setting| SettingInfo::of(setting, kind)).collect(),
            offers: offers.collect(),
            content: content.collect(),
            reads: kind.reads.map(|file| (file, kind.sample)),
            duels: kind.duels.map(|it| Duels { point: it.point, core: it.core, stacks: it.stacks }),
        }
    }
}

impl SettingInfo {
    fn of(&Setting { name, about, takes, default, .. }: &Setting, kind: &GameKind) -> Self {
        let (takes, form) = match takes {
            Takes::Nothing => ("nothing", ""),
            Takes::Value(form) => ("value", form),
            Takes::File => ("file", ""),
        };
        let names = kind.contest.filter(|contest| contest.seats == name).map(|it| it.point);
        Self { name, about, takes, form, default, names }
    }
}
