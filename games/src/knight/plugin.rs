//! The knight as a plugin: the game, its attacks, and the letters and tags that it keeps.

use tiltyard_patterns::{Asked, Claim, GameKind, Plugin, Registrar, Setting};

use super::game::KnightGame;
use super::skim::Skim;
use super::{GAME, attack, line, moves, shelf};

/// The plugin for the stingy knight.
pub struct Knight;

impl Plugin for Knight {
    fn name(&self) -> &'static str {
        GAME
    }

    fn register(&self, registrar: &mut Registrar) {
        let no_puzzle = |setting: Setting| setting.unless("puzzle").unless("puzzles");
        let asked = |setting: Setting| no_puzzle(setting.asked(Asked::Always).unless("board"));
        let size = Setting::value("size", "RxC", "Size of the first board, from 3x5 to 10x15");
        let difficulty = Setting::value("difficulty", "LEVEL", "Difficulty: easy, medium or hard");
        let about = "Stingy knight: clear the boards for as little as you can";
        registrar.add(
            GameKind::new(GAME, about, KnightGame::start)
                .skimmed_as::<Skim>()
                .setting(asked(size.default("3x5")))
                .setting(asked(difficulty.default("easy")))
                .setting(no_puzzle(Setting::file("board", "Play this one board as the whole game")))
                .setting(Setting::value(
                    "puzzle",
                    "N",
                    "Play this puzzle of the collection, from 1",
                ))
                .setting(Setting::switch("puzzles", "Choose from the list of puzzles"))
                .offer(
                    shelf::OFFER,
                    "--puzzles",
                    "The knight's puzzles: one idea each, and a par to meet",
                ),
        );
        for letter in line::OWN_LETTERS {
            registrar.reserve(attack::claim_letter(letter));
        }
        for sample in moves::samples() {
            registrar.reserve(Claim::save_tag(&sample));
        }
        attack::register(registrar);
    }
}
