//! The numbered entries of the main menu: each game, and then the games' variants. A variant is a
//! named way to start a game with preset flags, such as `puzzles`.

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{GameKind, GameName, GameVariant};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Claim, Problem, text};

use super::flags::ParsedFlags;
use super::{MENU_WORDS, PROMPT_WORDS, flags};

/// Returns every variant, except any whose name is already taken by a game.
pub fn variants(registry: &Registry) -> impl Iterator<Item = (&GameKind, &GameVariant)> {
    let variants = GameKind::all(registry)
        .flat_map(|kind| kind.variants.iter().map(move |variant| (kind, variant)));
    variants.filter(|(_, variant)| !registry.is_claimed(&Claim::name("command", variant.name)))
}

/// Returns the settings that `variant` presets.
pub fn settings(kind: &GameKind, variant: &GameVariant) -> BTreeMap<&'static str, String> {
    match flags::parse(kind, variant.flags) {
        Ok(ParsedFlags::Flags(flags, _)) => flags.given,
        _ => BTreeMap::new(),
    }
}

/// One numbered entry of the menu.
pub(crate) struct MenuEntry<'a> {
    pub name: &'static str,
    pub kind: &'a GameKind,
    pub flags: &'static str,
    /// The game that this entry starts or resumes.
    pub game: GameName,
    pub about: &'static str,
}

/// Returns the entries in menu order.
pub(crate) fn all(registry: &Registry) -> impl Iterator<Item = MenuEntry<'_>> {
    let games = GameKind::all(registry).map(|kind| MenuEntry {
        name: kind.name,
        kind,
        flags: "",
        game: kind.game_name(None),
        about: kind.about,
    });
    games.chain(variants(registry).map(|(kind, &GameVariant { name, flags, about })| MenuEntry {
        name,
        kind,
        flags,
        game: kind.game_name(Some(name)),
        about,
    }))
}

/// Finds an entry by its name or number.
pub(crate) fn find<'a>(word: &str, registry: &'a Registry) -> Result<MenuEntry<'a>, Problem> {
    let found = all(registry).zip(1_u32..).find(|(entry, number)| {
        entry.name.eq_ignore_ascii_case(word) || word.parse() == Ok(*number)
    });
    found.map(|(entry, _)| entry).ok_or_else(|| {
        let names = all(registry).map(|entry| entry.name);
        let guess = text::did_you_mean(word, names.chain(MENU_WORDS).chain(PROMPT_WORDS));
        let word = text::quoted(word);
        Problem::new(format!("{word} is not on the menu, which 'help' shows{guess}"))
    })
}
