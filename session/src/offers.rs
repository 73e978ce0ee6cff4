//! What the main menu offers: each game, and then the other ways to start one.

use std::collections::BTreeMap;

use tiltyard_patterns::engine::{GameKind, GameName, Offer};
use tiltyard_patterns::plugin::Registry;
use tiltyard_patterns::{Claim, Problem, text};

use super::flags::{self, Typed};
use super::words::{MENU_WORDS, PROMPT_WORDS};

/// An offer yields to a game that has its name.
pub fn offers(registry: &Registry) -> impl Iterator<Item = (&GameKind, &Offer)> {
    let all = GameKind::all(registry).flat_map(|kind| kind.offers.iter().map(move |it| (kind, it)));
    all.filter(|(_, offer)| !registry.is_taken(&Claim::name("command", offer.name)))
}

/// The settings that `offer` stands for.
pub fn settings(kind: &GameKind, offer: &Offer) -> BTreeMap<&'static str, String> {
    match flags::parse(kind, offer.flags) {
        Ok(Typed::Flags(flags, _)) => flags.given,
        _ => BTreeMap::new(),
    }
}

/// One numbered entry of the menu.
pub(super) struct Choice<'a> {
    pub name: &'static str,
    pub kind: &'a GameKind,
    /// The flags that it stands for.
    pub flags: &'static str,
    /// The game that it starts or resumes.
    pub game: GameName,
    pub about: &'static str,
}

/// In the order of their numbers.
pub(super) fn choices(registry: &Registry) -> impl Iterator<Item = Choice<'_>> {
    let games = GameKind::all(registry).map(|kind| Choice {
        name: kind.name,
        kind,
        flags: "",
        game: kind.named_by(None),
        about: kind.about,
    });
    games.chain(offers(registry).map(|(kind, &Offer { name, flags, about })| Choice {
        name,
        kind,
        flags,
        game: kind.named_by(Some(name)),
        about,
    }))
}

/// The choice with this name or this number.
pub(super) fn find<'a>(word: &str, registry: &'a Registry) -> Result<Choice<'a>, Problem> {
    let found = choices(registry)
        .zip(1_u32..)
        .find(|(it, number)| it.name.eq_ignore_ascii_case(word) || word.parse() == Ok(*number));
    found.map(|(choice, _)| choice).ok_or_else(|| {
        let names = choices(registry).map(|choice| choice.name);
        let guess = text::did_you_mean(word, names.chain(MENU_WORDS).chain(PROMPT_WORDS));
        Problem::new(format!(
            "{} is not on the menu, which 'help' shows{guess}",
            text::quoted(word)
        ))
    })
}
