//! A property test: neither host ever loses a game that has been played.
//!
//! Random steps are applied to a host and to a simple model. After each step, every game that the
//! model considers played must be in progress, or in a save that loads.

mod hosts;

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tiltyard_patterns::engine::save;

use self::hosts::{Host, Page, Terminal};
use crate::testing::Sandbox;
use crate::{App, Builtins};

const GAMES: [&str; 5] = ["ants", "ants/trails", "knight", "knight/puzzles", "warriors"];

/// A game, identified by its settings and the lines played so far.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Game {
    name: &'static str,
    seed: u8,
    lines: Vec<String>,
}

impl Game {
    fn kind(&self) -> &str {
        self.name.split('/').next().unwrap()
    }

    fn settings(&self) -> Vec<(&'static str, String)> {
        let others = match self.name {
            "ants" => "size=9x9 hills=2 raid-odds=0 kill-odds=0",
            "ants/trails" => "size=12x12 hills=2 rules=trails",
            "knight" => "size=5x7 difficulty=easy",
            "knight/puzzles" => return vec![("puzzle", (self.seed + 10).to_string())],
            _ => "",
        };
        let others = others.split(' ').filter_map(|pair| pair.split_once('='));
        others
            .map(|(name, value)| (name, value.into()))
            .chain([("seed", self.seed.to_string())])
            .collect()
    }

    /// Returns the main menu command that starts this game.
    fn command(&self) -> String {
        let flags = self.settings().into_iter().map(|(name, value)| format!(" --{name} {value}"));
        format!("new {}{}", self.kind(), flags.collect::<String>())
    }

    /// Returns one of two possible moves, so that a game's history can branch.
    fn next_line(&self, is_first: bool) -> String {
        match self.kind() {
            "ants" => format!("run {}", 1 + u8::from(is_first)),
            "knight" => if is_first { "L" } else { "R" }.into(),
            _ => format!("Warrior W{}x{} {}", self.seed, self.lines.len(), 1 + u8::from(is_first)),
        }
    }
}

#[derive(Debug, Clone)]
enum Step {
    New(&'static str, u8),
    Play(bool),
    /// Goes through the menu to a game, which is started if it is not in progress.
    Menu(&'static str),
    Save(Option<&'static str>),
    Load(prop::sample::Index),
    Delete(prop::sample::Index),
    Quit,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let game = || prop::sample::select(&GAMES[..]);
    let step = prop_oneof![
        6 => (game(), 0..3_u8).prop_map(|(name, seed)| Step::New(name, seed)),
        9 => any::<bool>().prop_map(Step::Play),
        3 => game().prop_map(Step::Menu),
        3 => prop::sample::select(&[None, None, Some("a"), Some("b")][..]).prop_map(Step::Save),
        3 => any::<prop::sample::Index>().prop_map(Step::Load),
        1 => any::<prop::sample::Index>().prop_map(Step::Delete),
        3 => Just(Step::Quit),
    ];
    prop::collection::vec(step, 1..120)
}

struct Model {
    /// Plays each game a second time, to learn what its saved state is.
    sandbox: Sandbox,
    states: BTreeMap<Game, String>,
    in_progress: BTreeMap<&'static str, Game>,
    active: Option<&'static str>,
    /// The latest state of each game that has been played.
    played: BTreeSet<String>,
}

impl Model {
    fn state_of(&mut self, game: &Game) -> String {
        let play = || {
            let (start, lines) = (game.command(), game.lines.iter().map(String::as_str));
            let lines: Vec<_> = [&*start].into_iter().chain(lines).collect();
            let path = self.sandbox.saves().join("model.json");
            _ = std::fs::remove_file(&path);
            assert_eq!(self.sandbox.pipe("--save model", lines.join("\n").as_bytes()).errors(), "");
            states_in(&std::fs::read_to_string(path).unwrap()).0.remove(0)
        };
        self.states.entry(game.clone()).or_insert_with(play).clone()
    }

    fn game_in(&self, state: &str) -> Game {
        self.states.iter().find(|(_, known)| *known == state).unwrap().0.clone()
    }

    fn states_in_progress(&self) -> BTreeSet<String> {
        self.in_progress.values().map(|game| self.states[game].clone()).collect()
    }

    fn put(&mut self, game: Game) {
        self.state_of(&game);
        self.active = Some(game.name);
        self.in_progress.insert(game.name, game);
    }

    /// Forgets states that the user has discarded on purpose.
    fn discard(&mut self, states: impl IntoIterator<Item = String>) {
        let in_progress = self.states_in_progress();
        for state in states.into_iter().filter(|state| !in_progress.contains(state)) {
            self.played.remove(&state);
        }
    }

    fn apply(&mut self, step: &Step, host: &mut dyn Host) {
        let saves = host.saves();
        let pick = |index: &prop::sample::Index| saves.iter().nth(index.index(saves.len().max(1)));
        match (step, self.active) {
            (&Step::Menu(name), _) if self.in_progress.contains_key(name) => {
                host.show(&self.in_progress[name]);
                self.active = Some(name);
            }
            (&Step::Menu(name), _) => self.apply(&Step::New(name, 0), host),
            (&Step::New(name, seed), _) => {
                let game = Game { name, seed, lines: Vec::new() };
                host.start(&game);
                self.put(game);
            }
            (&Step::Play(choice), Some(name)) => {
                let mut game = self.in_progress[name].clone();
                self.played.remove(&self.states[&game]);
                game.lines.push(game.next_line(choice));
                host.enter(game.lines.last().unwrap());
                let state = self.state_of(&game);
                self.played.insert(state);
                self.put(game);
            }
            (Step::Save(name), Some(_)) => {
                host.enter(&format!("save {}", name.unwrap_or_default()));
                let old = name.and_then(|name| saves.get(name)).map(|save| states_in(save).0);
                let mut replaced = old.unwrap_or_default();
                replaced.retain(|state| self.in_progress.contains_key(self.game_in(state).name));
                self.discard(replaced);
            }
            (Step::Load(index), _) => {
                let Some((name, save)) = pick(index) else { return };
                host.load(name);
                let (states, active) = states_in(save);
                self.in_progress.clear();
                states.iter().chain([&active]).for_each(|state| self.put(self.game_in(state)));
            }
            (Step::Delete(index), _) => {
                let Some((name, save)) = pick(index) else { return };
                host.delete(name);
                self.discard(states_in(save).0);
            }
            (Step::Quit, _) => {
                if !host.restart(self.active.map(|name| &self.in_progress[name])) {
                    (self.in_progress, self.active) = Default::default();
                }
            }
            (_, None) => {}
        }
    }
}

/// Returns the saved state of each game in `save`, and that of the active game.
fn states_in(save: &str) -> (Vec<String>, String) {
    let save: Value = serde_json::from_str(save).unwrap();
    let games = save["games"].as_object().unwrap();
    let state = |game: &Value| game["state"].to_string();
    (games.values().map(state).collect(), state(&games[save["active"].as_str().unwrap()]))
}

fn check(steps: &[Step], host: &mut dyn Host) {
    let app = || App::new().plugin(Builtins);
    let (states, in_progress, played) = Default::default();
    let sandbox = Sandbox::new(app()).unwrap();
    let mut model = Model { sandbox, states, in_progress, active: None, played };
    let mut states_by_save = BTreeMap::new();
    for (number, step) in steps.iter().chain([&Step::Quit]).enumerate() {
        model.apply(step, host);
        let mut safe = model.states_in_progress();
        for save in host.saves().into_values() {
            safe.extend(
                states_by_save.entry(save).or_insert_with_key(|save| states_in(save).0).clone(),
            );
        }
        let lost: Vec<_> =
            model.played.difference(&safe).map(|state| model.game_in(state)).collect();
        assert_eq!(lost, [], "after step {number}, {step:?}");
    }
    let registry = app().registry().unwrap();
    for (name, save) in host.saves() {
        assert!(save::read(save.as_bytes(), &registry).is_ok(), "{name}");
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_terminal_loses_no_played_game(steps in steps()) {
        check(&steps, &mut Terminal::new());
    }

    #[test]
    fn the_page_loses_no_played_game(steps in steps()) {
        check(&steps, &mut Page::new());
    }
}
