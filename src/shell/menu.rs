//! The main menu.

use tiltyard_patterns::game::KindSpec;

use super::cli;
use super::prompt::Reply;
use super::questions::Answers;
use super::session::{Halt, Session};
use super::words::{RESERVED, Word};
use crate::{Extension, GameKind, Problem, Problems, Scene, Table, Tint, text};

/// The menu's own words. Like those of every prompt, no game can have one as its name.
pub(super) const WORDS: [&str; 6] = ["continue", "new", "explain", "lessons", "saves", "plugins"];

pub(super) const PROMPT: &str = "menu>";

impl<'a> Session<'a> {
    /// Runs the menu until there is a game to play.
    pub(super) fn main_menu(&mut self) -> Result<(), Halt> {
        self.show(&self.menu_scene());
        loop {
            let line = self.read_line(PROMPT)?;
            match self.choose(&line) {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                // At a prompt, a mistake costs only the line.
                Err(Halt::Usage(problems)) => self.complain(&problems),
                Err(halt) => return Err(halt),
            }
        }
    }

    /// Obeys a line, and says whether there is now a game to play.
    fn choose(&mut self, line: &str) -> Result<bool, Halt> {
        let (word, rest) = text::first_word(line);
        match (word.to_lowercase().as_str(), Word::parse(line).map_err(Halt::usage)?) {
            ("", _) => {}
            (_, Some(Word::Help | Word::State | Word::Menu)) => self.show(&self.menu_scene()),
            (_, Some(Word::Undo | Word::Redo | Word::Watch)) => {
                return Err(mistake("choose a game first"));
            }
            (_, Some(word)) => match self.obey_word(word).map_err(Halt::usage)? {
                Reply::Quit => return Err(Halt::Quit),
                Reply::Loaded => return Ok(true),
                Reply::Xray => self.displays.attach(&mut self.bus),
                _ => {}
            },
            ("continue", _) => return self.resume().map(|()| true),
            ("explain" | "lessons", _) => {
                self.explain(Some(rest).filter(|name| !name.is_empty())).map_err(Halt::usage)?;
            }
            ("saves", _) => self.list_saves().map_err(Halt::usage)?,
            ("plugins", _) => self.list_plugins(),
            ("new", _) if rest.is_empty() => {
                return Err(mistake("'new' needs a game's name or number"));
            }
            ("new", _) => {
                let (game, flags) = text::first_word(rest);
                return self.start_from_menu(self.game_for(game)?, flags);
            }
            _ => {
                let kind = self.game_for(word)?;
                let is_in_progress =
                    self.world.get(kind.name()).is_some_and(|old| !old.game.is_over());
                return match (is_in_progress, rest) {
                    (true, "") => Ok(self.world.activate(kind.name())),
                    (true, _) => Err(mistake(format!(
                        "{0} is in progress; 'new {0} ...' starts over",
                        kind.name()
                    ))),
                    (false, flags) => self.start_from_menu(kind, flags),
                };
            }
        }
        Ok(false)
    }

    /// The game with this name or this number on the menu.
    fn game_for(&self, word: &str) -> Result<&'a GameKind, Halt> {
        let games = self.registry.catalogue::<GameKind>();
        let mut numbered = games.iter().zip(1_u32..);
        let found = numbered.find(|(kind, number)| {
            kind.name().eq_ignore_ascii_case(word) || word.parse() == Ok(*number)
        });
        found.map(|(kind, _)| kind).ok_or_else(|| {
            let guess = text::did_you_mean(
                word,
                games.iter().map(Extension::name).chain(WORDS).chain(RESERVED),
            );
            mistake(format!("{} is not on the menu, which 'help' shows{guess}", text::quoted(word)))
        })
    }

    fn start_from_menu(&mut self, kind: &GameKind, flags: &str) -> Result<bool, Halt> {
        let spec = KindSpec::of(kind);
        let words = shlex::split(flags).ok_or_else(|| mistake("a quote is not closed"))?;
        let matches = match cli::for_menu(spec).try_get_matches_from(words) {
            Ok(matches) => matches,
            Err(answer) => return self.relay(&answer).map(|()| false),
        };
        let mut values = self.values(spec, &matches).map_err(Halt::usage)?;
        if let Some(seed) = matches.get_one::<String>("seed") {
            values.seed =
                seed.parse().map_err(|problem: Problem| Halt::usage(problem.at("--seed")))?;
        }
        self.try_start(kind, &values).map_err(Halt::Usage)?;
        match self.ask_settings(kind, values, flags.is_empty())? {
            Answers::Given(values) => self.start(kind, &values).map(|()| true).map_err(Halt::Usage),
            Answers::Left { has_loaded } => Ok(has_loaded),
        }
    }

    fn resume(&mut self) -> Result<(), Halt> {
        if self.world.active().is_some() {
            return Ok(());
        }
        let slot =
            self.newest_autosave().ok_or_else(|| mistake("there is no game to continue yet"))?;
        self.load_autosave(slot).inspect_err(|_| self.note_failure()).map_err(Halt::usage)
    }

    fn menu_scene(&self) -> Scene {
        let mut table = Table::default();
        for (kind, number) in self.registry.catalogue::<GameKind>().iter().zip(1..) {
            table.row(Tint::Plain, [format!("  {number}) {}", kind.name()), kind.about().into()]);
            if let Some(old) = self.world.get(kind.name()) {
                let how = if old.game.is_over() { "last game" } else { "in progress" };
                table.row(Tint::Good, [String::new(), format!("  {how}: {}", old.game.status())]);
            }
        }
        let resumed = match (self.world.active(), self.newest_autosave()) {
            (Some(active), _) => format!("go on with {}", active.kind.name),
            (None, Some(_)) => "resume the autosave".into(),
            (None, None) => "resume the autosave (there is none yet)".into(),
        };
        for (form, meaning) in [
            ("continue", resumed.as_str()),
            ("new GAME [--flags]", "start a game over; 'new GAME --help' lists its settings"),
            ("explain [PATTERN]", "the lessons on design patterns"),
            ("xray on|off", "show the patterns at work while you play"),
            ("save, load [NAME]", "save or load every game in progress"),
            ("saves, plugins", "list them"),
            ("help, quit", "show this menu; leave"),
        ] {
            table.row(Tint::Plain, [format!("  {form}"), meaning.into()]);
        }
        Scene::new().tinted_line("Tiltyard. Type a number or a word:", Tint::Strong).table(table)
    }
}

fn mistake(cause: impl std::fmt::Display) -> Halt {
    Halt::Usage(Problems::from(Problem::new(cause)))
}
