//! Lists that the shell makes from the registry and the saves folder: help, plugins and saves.

use jiff::ZonedDateTime;
use tiltyard_patterns::game::HelpSpec;
use tiltyard_patterns::plugin::{Entry, Registry, entries};
use tiltyard_patterns::world::InPlay;

use super::session::Session;
use super::store::{self, Slot};
use super::{lines, words};
use crate::{Extension, ObserverKind, Problem, Scene, Table, Tint};

fn table_of<'a>(entries: impl Iterator<Item = &'a Entry>) -> Table {
    let mut table = Table::default();
    for Entry { point, name, about, .. } in entries {
        table.row(Tint::Plain, [&format!("  {point}"), name, about]);
    }
    table
}

/// What plugins have registered for `game`, and the observers that watch every game.
pub(super) fn content(registry: &Registry, game: &str) -> Scene {
    with_content(
        Scene::new(),
        entries(registry).iter().filter(|entry| entry.game == Some(game)),
        registry,
    )
}

fn with_content<'a>(
    scene: Scene,
    content: impl Iterator<Item = &'a Entry>,
    registry: &'a Registry,
) -> Scene {
    let observers = entries(registry).iter().filter(|entry| entry.point == ObserverKind::POINT);
    let mut all = content.chain(observers).peekable();
    if all.peek().is_none() {
        return scene;
    }
    scene.tinted_line("Registered by plugins:", Tint::Strong).table(table_of(all))
}

/// Answers `help` at a game's prompt.
pub(super) fn help(active: &InPlay, registry: &Registry) -> Scene {
    let HelpSpec { entries: own, notes } = active.game.help().into();
    let shells = active.kind.is_stepped.then_some(words::SHOW_HELP).into_iter().chain(words::HELP);
    let mut table = Table::default();
    for (form, meaning) in own.iter().map(|(form, meaning)| (&**form, &**meaning)).chain(shells) {
        table.row(Tint::Plain, [format!("  {form}"), meaning.into()]);
    }
    // The commands come last, where a short screen still shows them.
    let content = with_content(Scene::new(), entries(&active.content).iter(), registry);
    content.append(notes).tinted_line("Commands:", Tint::Strong).table(table)
}

impl Session<'_> {
    pub(super) fn list_plugins(&mut self) {
        let mut all: Vec<_> = entries(self.registry).iter().collect();
        all.sort_by_key(|entry| entry.plugin);
        let scene = all.chunk_by(|a, b| a.plugin == b.plugin).fold(Scene::new(), |scene, added| {
            scene.tinted_line(added[0].plugin, Tint::Strong).table(table_of(added.iter().copied()))
        });
        self.show(&scene);
    }

    pub(super) fn list_saves(&mut self) -> Result<(), Problem> {
        let folder = self.options.saves.clone();
        let names = store::names(&folder)
            .map_err(|error| lines::unreadable(&error).in_file(folder.display()))?;
        if names.is_empty() {
            self.say(format_args!("There are no saves in {}.", folder.display()));
            return Ok(());
        }
        let mut table = Table::new(["name", "saved", "contents"]);
        for name in names {
            let slot = Slot::named(&folder, &name);
            let modified = slot.path.metadata().and_then(|file| file.modified()).ok();
            let date = modified
                .and_then(|time| ZonedDateTime::try_from(time).ok())
                .map(|time| time.strftime("%F %R").to_string());
            let (tint, contents) = match self.read(slot) {
                Ok(loaded) => (Tint::Plain, loaded.world.status()),
                Err(problem) => (Tint::Bad, problem.cause().replace('\n', "; ")),
            };
            table.row(tint, [name, date.unwrap_or_default(), contents]);
        }
        self.show(&Scene::new().table(table));
        Ok(())
    }
}
