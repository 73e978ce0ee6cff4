//! A game's prompt: reading a line, and obeying it. The full screen obeys lines through here too.

use tiltyard_patterns::observer::Wiring;

use super::lines::{self, Line};
use super::session::{Halt, Session};
use super::words::Word;
use super::{listings, menu};
use crate::{Game, Next, Problem, Problems, text};

/// What a line leaves for the loop that read it.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Game(Next),
    /// Another world has been loaded.
    Loaded,
    /// The patterns that the x-ray shows have changed.
    Xray,
    Watch,
    Menu,
    Quit,
}

const READY: Reply = Reply::Game(Next::Ready);

impl Session<'_> {
    /// Moves between the main menu and the games until the player quits.
    pub(super) fn interact(&mut self, starts_at_game: bool) -> Result<(), Halt> {
        // Someone who came for one game is done when it is over.
        if starts_at_game && self.play()? != Reply::Menu {
            return Ok(());
        }
        loop {
            self.main_menu()?;
            self.play()?;
        }
    }

    /// Plays the active game until it is over or the player goes to the menu.
    fn play(&mut self) -> Result<Reply, Halt> {
        let played = self.prompt_loop();
        if matches!(played, Err(Halt::Quit)) {
            self.with_game(|game, cx| game.quit(cx));
        }
        played
    }

    fn prompt_loop(&mut self) -> Result<Reply, Halt> {
        let mut line = String::new();
        let mut reply = if self.options.is_full_screen { Reply::Watch } else { Reply::Loaded };
        loop {
            let Some(prompt) = self.world.active().map(|active| active.game.prompt()) else {
                return Ok(Reply::Menu);
            };
            match reply {
                Reply::Quit => return Err(Halt::Quit),
                Reply::Menu | Reply::Game(Next::Over) => return Ok(reply),
                Reply::Watch => {
                    reply = self.watch()?;
                    continue;
                }
                Reply::Game(Next::Ask(question)) => {
                    reply = self.follow_up(&mut line, &question)?;
                    continue;
                }
                Reply::Loaded => _ = self.with_game(|game, cx| game.enter(cx)),
                Reply::Xray => self.displays.attach(&mut self.bus),
                Reply::Game(Next::Run(cycles)) => self.run(cycles)?,
                Reply::Game(Next::Feed(path)) => self.feed_typed(&path)?,
                Reply::Game(_) => {}
            }
            line = self.read_line(&prompt)?;
            reply = self.obey(&line).unwrap_or(READY);
        }
    }

    /// Asks a game's question until the answer will do, and adds that to `line`.
    fn follow_up(&mut self, line: &mut String, question: &str) -> Result<Reply, Halt> {
        loop {
            let answer = self.read_line(question)?;
            if Word::parse(&answer) != Ok(None) {
                return Ok(self.obey(&answer).unwrap_or(READY));
            }
            let longer = format!("{line} {answer}");
            if !answer.is_empty()
                && let Some(reply) = self.obey(&longer)
            {
                *line = longer;
                return Ok(reply);
            }
        }
    }

    /// Does what `line` says. If it was wrong, that has been reported and there is no reply.
    pub(super) fn obey(&mut self, line: &str) -> Option<Reply> {
        let result = match Word::parse(line) {
            Ok(None) if line.is_empty() => Ok(READY),
            Ok(None) => self.with_game(|game, cx| game.play(line, cx))?.map(Reply::Game),
            Ok(Some(word)) => self.obey_word(word).map_err(Problems::from),
            Err(problem) => Err(problem.into()),
        };
        result.map_err(|problems| self.complain(&problems)).ok()
    }

    pub(super) fn obey_word(&mut self, word: Word<'_>) -> Result<Reply, Problem> {
        let no_game = || Err(Problem::new("no game is in progress"));
        match word {
            Word::Help => {
                let help = self.world.active().map(|active| listings::help(active, self.registry));
                self.show(&help.unwrap_or_default());
            }
            Word::State => _ = self.with_game(|game, cx| game.show(cx)),
            Word::Undo => self.with_game(Game::undo).unwrap_or_else(no_game)?,
            Word::Redo => self.with_game(Game::redo).unwrap_or_else(no_game)?,
            Word::Save(name) => {
                let saved = self.slot(name).and_then(|slot| self.save(&slot).map(|()| slot));
                let slot = saved.inspect_err(|_| self.note_failure())?;
                self.say(format_args!("Saved to {}", slot.path.display()));
            }
            Word::Load(name) => {
                self.slot(name)
                    .and_then(|slot| self.load(slot))
                    .inspect_err(|_| self.note_failure())?;
                return Ok(Reply::Loaded);
            }
            Word::ShowEvery(_)
                if self.world.active().is_some_and(|active| !active.kind.is_stepped) =>
            {
                return Err(Problem::new("this game does not run in cycles"));
            }
            Word::ShowEvery(cycles) => {
                self.options.show_every = cycles;
                let when = cycles.map_or("at its end".into(), |n| {
                    format!("every {}", text::counted(n, "cycle"))
                });
                self.say(format_args!("A run now shows the state {when}."));
            }
            Word::Xray(patterns) => {
                let names: Vec<_> = patterns.iter().map(|pattern| pattern.name()).collect();
                self.say(format_args!(
                    "X-ray: {}",
                    if names.is_empty() { "off".into() } else { names.join(", ") }
                ));
                self.displays.xray = patterns;
                return Ok(Reply::Xray);
            }
            Word::Watch => {
                return self.options.allow_full_screen(&self.console).map(|()| Reply::Watch);
            }
            Word::Menu => return Ok(Reply::Menu),
            Word::Quit => return Ok(Reply::Quit),
        }
        Ok(READY)
    }

    /// Reads a line, without the space around it. The end of input is `quit`.
    pub(super) fn read_line(&mut self, prompt: &str) -> Result<String, Halt> {
        let (menu, last) =
            prompt.rsplit_once('\n').map_or((None, prompt), |(menu, last)| (Some(menu), last));
        loop {
            if self.console.keyboard.is_none() {
                self.say(prompt);
            } else if let Some(menu) = menu {
                self.say(menu);
            }
            self.bus.flush();
            self.check_up()?;
            match self.wait_for_line(last)? {
                Some(line) if line.len() <= lines::LONGEST_LINE => {
                    return Ok(line.trim_matches(text::is_space).into());
                }
                _ => self.complain(&Problem::new(lines::TOO_LONG).into()),
            }
        }
    }

    /// `None` stands for a line that was too long to keep.
    fn wait_for_line(&mut self, prompt: &str) -> Result<Option<String>, Halt> {
        if let Some(keyboard) = &self.console.keyboard {
            // A Ctrl-C from before the prompt was meant for what ran then.
            self.console.signals.take_interrupt();
            let vocabulary = self.vocabulary(prompt == menu::PROMPT);
            let prompt = format!("{} ", tiltyard_patterns::text::printable(prompt));
            return keyboard.line(prompt, vocabulary).map(Some).ok_or(Halt::Quit);
        }
        match self.console.input.next() {
            _ if self.console.signals.has_any() => Err(Halt::Quit),
            Ok(Some(Line::Text(line) | Line::Legacy(line))) => Ok(Some(line.into())),
            Ok(Some(Line::TooLong)) => Ok(None),
            Ok(None) => Err(Halt::Quit),
            Err(error) => Err(Halt::failed(lines::unreadable(&error).in_file("<stdin>"))),
        }
    }

    #[cfg(not(feature = "tui"))]
    fn watch(&mut self) -> Result<Reply, Halt> {
        self.options.allow_full_screen(&self.console).map(|()| READY).map_err(Halt::usage)
    }
}
