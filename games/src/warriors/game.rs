//! The warriors' [`Game`]: it parses each line into orders, and executes them through the history.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tiltyard_patterns::{
    Abilities, Context, Extension, FigureTable, FileGrammar, FileLine, Game, Help, History, Next,
    Problem, Problems, Scene, Setup, Size, Table, Tint, text,
};

use super::dialect::ActiveDialects;
use super::events::{BATTLE_CASES, Redone, Rejected, RosterListed, Undone};
use super::roster::Roster;
use super::verb::{Order, Verb, Words};
use super::warrior::Strength;

pub(super) const RUN: &str = "run";

/// Suggesting a similar name searches every warrior. After this many errors, only the newest
/// [`SHORT_SEARCH_WARRIORS`] are searched, so that the running time stays linear in the input.
const MAX_FULL_SEARCHES: usize = 100;
const SHORT_SEARCH_WARRIORS: usize = 100;

#[derive(Serialize, Deserialize)]
pub(super) struct Battlefield {
    weapons: bool,
    roster: Roster,
    history: History<dyn Order, Roster>,
    #[serde(default, skip_serializing_if = "ActiveDialects::is_empty")]
    dialects: ActiveDialects,
    /// The names of the registered verbs that this game can use.
    #[serde(skip)]
    verb_names: Vec<String>,
    /// The number of errors since the game was started or loaded.
    #[serde(skip)]
    error_count: usize,
}

/// The orders on one line. There is usually one, which needs no allocation for the list.
type Orders = SmallVec<[Box<dyn Order>; 1]>;

impl Battlefield {
    pub fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        let parse_dialects = |list: &str| ActiveDialects::parse(list, cx);
        Ok(Self {
            weapons: setup.has("weapons"),
            roster: Roster::new(),
            history: History::default(),
            dialects: setup.get("dialect", ActiveDialects::default(), parse_dialects)?,
            verb_names: verb_names(cx),
            error_count: 0,
        })
    }

    /// Returns the syntax and the description of each verb that is available.
    fn usages(&self) -> impl Iterator<Item = (&str, &str)> {
        let warrior =
            if self.weapons { "Warrior NAME WEAPON STRENGTH" } else { "Warrior NAME STRENGTH" };
        let built_in = [
            (warrior, "add a warrior"),
            ("Battle A B", "make two warriors fight"),
            ("Status", "list everyone"),
        ];
        built_in
            .into_iter()
            .filter(|(syntax, _)| self.has_built_in_verb(text::first_word(syntax).0))
            .chain(self.dialects.verbs.iter().map(|verb| (verb.example, verb.description)))
    }

    /// Returns `true` if the verb is registered and no dialect replaces it.
    fn has_built_in_verb(&self, name: &str) -> bool {
        self.verb_names.iter().any(|known| known == name)
            && self.dialects.verbs.iter().all(|verb| !verb.has_name(name))
    }

    fn parse(&self, line: &str, cx: &mut Context<'_>) -> Result<Orders, Problem> {
        let verbs = cx.catalogue::<Verb>();
        let mut words = Words::new(line, self.weapons);
        let mut orders = Orders::new();
        while let Some(word) = words.next() {
            // `#` starts a comment only where a verb is expected, so a name may contain it.
            if word.starts_with('#') {
                break;
            }
            if let Some(order) = self.dialects.create(word, &mut words, cx.bus()) {
                orders.push(order?);
            } else if let Ok(factory) = verbs.find(word) {
                orders.push(factory.create(&mut words, cx.bus())?);
            } else {
                return Err(self.unknown_word(word, &orders, cx));
            }
        }
        Ok(orders)
    }

    /// Returns the error for a `word` that is not a verb. After a complete order, it is more
    /// likely to be an extra word than a misspelled verb.
    #[cold]
    fn unknown_word(&self, word: &str, earlier: &Orders, cx: &Context<'_>) -> Problem {
        let unknown = self.dialects.unknown_verb(word, cx);
        let Some(previous) = earlier.last() else { return unknown };
        Problem::new(format!("extra word after {}: {unknown}", text::quoted(&previous.to_string())))
    }

    /// Runs a line that was typed, or read from the file `source`. If the line does not parse, all
    /// of it is skipped. If one order fails, the others still run.
    fn run_line(
        &mut self,
        line: &str,
        source: Option<&FileLine<'_>>,
        cx: &mut Context<'_>,
    ) -> Result<(), Problems> {
        let orders = match self.parse(line, cx) {
            Ok(orders) => orders,
            Err(problem) => return Err(self.reject(problem.into(), source, cx)),
        };
        let mut problems = Problems::new();
        let messages_left = source.map_or(usize::MAX, FileLine::messages_left);
        // A batch run stores nothing for undo, unless it continues a history from a save.
        let has_history = self.history.commands().len() > 0;
        if source.is_some_and(FileLine::is_batch) && !has_history {
            for order in &orders {
                self.limit_suggestions(problems.list().len(), messages_left);
                problems.keep(self.history.execute_for_good(&**order, &mut self.roster, cx.bus()));
            }
        } else {
            for order in orders {
                self.limit_suggestions(problems.list().len(), messages_left);
                problems.keep(self.history.execute(order, &mut self.roster, cx.bus()));
            }
        }
        problems.finish().map_err(|problems| self.reject(problems, source, cx))
    }

    /// Sets how many warriors the next order may search for a name to suggest.
    fn limit_suggestions(&mut self, errors_on_line: usize, messages_left: usize) {
        self.roster.suggestion_limit = if errors_on_line >= messages_left {
            Some(0) // The message would not be shown.
        } else if self.error_count + errors_on_line >= MAX_FULL_SEARCHES {
            Some(SHORT_SEARCH_WARRIORS)
        } else {
            None
        };
    }

    /// Counts `problems`, emits an event for each, and returns them.
    #[cold]
    fn reject(
        &mut self,
        problems: Problems,
        source: Option<&FileLine<'_>>,
        cx: &mut Context<'_>,
    ) -> Problems {
        self.error_count += problems.list().len();
        let (file, line) = source.map(|source| (source.file(), source.number())).unzip();
        for problem in problems.list() {
            cx.emit(|| Rejected { file, line, cause: problem.to_string() });
        }
        problems
    }
}

fn verb_names(cx: &Context<'_>) -> Vec<String> {
    cx.catalogue::<Verb>().iter().map(|verb| verb.name().into()).collect()
}

impl FileGrammar for Battlefield {
    fn commands_in(&self, line: &str, cx: &mut Context<'_>) -> Result<Vec<String>, Problem> {
        Ok(self.parse(line, cx)?.iter().map(ToString::to_string).collect())
    }

    /// There are no cases if a dialect replaces `Battle`, or if `--without` removes it.
    fn cases(&self) -> &'static [&'static str] {
        if self.has_built_in_verb("Battle") { &BATTLE_CASES } else { &[] }
    }
}

#[typetag::serde(name = "warriors.battlefield")]
impl Game for Battlefield {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        match text::first_word(line) {
            (word, "") if word.eq_ignore_ascii_case(RUN) => Ok(Next::Ask("Which file?".into())),
            (word, file) if word.eq_ignore_ascii_case(RUN) => {
                Ok(Next::Feed(text::unquoted(file).into()))
            }
            _ => self.run_line(line, None, cx).map(|()| Next::Ready),
        }
    }

    fn feed(&mut self, line: &FileLine<'_>, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.run_line(line.text(), Some(line), cx)
    }

    /// Shows as many of the newest warriors as fit, and the latest commands, newest first.
    fn scene(&self, room: Size) -> Scene {
        let count = self.roster.iter().len();
        let shown = usize::from(room.rows()).saturating_sub(1);
        let weapon = self.weapons.then_some("weapon");
        let mut roster = Table::new(["warrior", "strength", ""].into_iter().chain(weapon));
        for (_, warrior) in self.roster.iter().skip(count.saturating_sub(shown)) {
            let is_dead = warrior.strength == Strength::DEAD;
            let (tint, note) = if is_dead { (Tint::Faint, "dead") } else { (Tint::Plain, "") };
            let cells = [warrior.name.to_string(), warrior.strength.to_string(), note.into()];
            roster.row(tint, cells.into_iter().chain(warrior.weapon().map(ToString::to_string)));
        }
        let mut latest = Table::new(["latest commands"]);
        for order in self.history.commands().rev().take(6) {
            latest.row(Tint::Plain, [order]);
        }
        Scene::new().table(roster).table(latest)
    }

    fn help(&self) -> Help {
        self.usages()
            .fold(Help::new(), |help, (syntax, description)| help.entry(syntax, description))
            .entry("run FILE", "run a file of commands")
            .entry("undo [N], redo [N]", "undo the last commands, or redo them")
            .words(self.dialects.verbs.iter().map(Verb::name).chain([RUN]))
            .notes(self.dialects.help_note())
    }

    fn status(&self) -> String {
        text::counted(self.roster.iter().len(), "warrior")
    }

    fn prompt(&self) -> String {
        "warriors>".into()
    }

    fn show(&self, cx: &mut Context<'_>) {
        cx.emit(|| RosterListed::new(&self.roster));
    }

    fn enter(&self, cx: &mut Context<'_>) {
        let usages =
            self.usages().map(|(syntax, _)| syntax).chain(["run FILE", "undo", "redo", "help"]);
        let commands = usages.collect::<Vec<_>>().join(", ");
        cx.show(|_| {
            Scene::new()
                .line(format_args!("The roster has {}. Commands:\n{commands}", self.status()))
                .line("'watch' continues in full screen, with the roster in view.")
        });
    }

    fn undo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        let order = self.history.undo(&mut self.roster, cx.bus())?;
        cx.emit(|| Undone { command: order.to_string() });
        Ok(())
    }

    fn redo(&mut self, cx: &mut Context<'_>) -> Result<(), Problem> {
        if let Some(order) = self.history.next_redo() {
            cx.emit(|| Redone { command: order.to_string() });
        }
        self.history.redo(&mut self.roster, cx.bus())
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { figures: Some(self), file_grammar: Some(self), ..Abilities::default() }
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.verb_names = verb_names(cx);
        self.dialects.resume(cx).map_err(|problem| problem.at("dialects"))?;
        self.history.unwind(&self.roster).map_err(|problem| problem.at("history"))?;
        Ok(())
    }
}

impl FigureTable for Battlefield {
    fn figures(&self) -> Table {
        let mut table = Table::new(["warrior", "strength"]);
        for (_, warrior) in self.roster.iter() {
            table.row(Tint::Plain, [warrior.name.to_string(), warrior.strength.to_string()]);
        }
        table
    }
}
