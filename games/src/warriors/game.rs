//! The warriors' game as the session sees it: lines become orders, which go through the history.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tiltyard_patterns::{
    Abilities, Context, Extension, FigureTable, FileGrammar, FileLine, Game, Help, History, Next,
    Problem, Problems, Scene, Setup, Size, Table, Tint, text,
};

use super::events::{CASES, Listed, Redone, Rejected, Undone};
use super::roster::Roster;
use super::speech::Speech;
use super::verb::{Order, Verb, Words};
use super::warrior::Strength;

pub(super) const RUN: &str = "run";

/// Guessing a name looks at every warrior. After this many mistakes it looks only at the newest
/// few, so that the time follows the length of the input.
const THOROUGH_GUESSES: usize = 100;
const QUICK_GUESS: usize = 100;

#[derive(Serialize, Deserialize)]
pub(super) struct Battlefield {
    weapons: bool,
    roster: Roster,
    history: History<dyn Order, Roster>,
    #[serde(default, skip_serializing_if = "Speech::is_plain")]
    dialects: Speech,
    /// The names of the registered verbs that it was started with.
    #[serde(skip)]
    verbs: Vec<String>,
    #[serde(skip)]
    mistakes: usize,
}

type Orders = SmallVec<[Box<dyn Order>; 1]>;

impl Battlefield {
    pub fn start(setup: Setup<'_>, cx: &mut Context<'_>) -> Result<Self, Problems> {
        Ok(Self {
            weapons: setup.has("weapons"),
            roster: Roster::new(),
            history: History::default(),
            dialects: setup.get("dialect", Speech::default(), |list| Speech::parse(list, cx))?,
            verbs: verbs_in(cx),
            mistakes: 0,
        })
    }

    /// How each verb is written, and what it does. A dialect's replace the usual ones.
    fn forms(&self) -> impl Iterator<Item = (&str, &str)> {
        let warrior =
            if self.weapons { "Warrior NAME WEAPON STRENGTH" } else { "Warrior NAME STRENGTH" };
        let usual = [
            (warrior, "add a warrior"),
            ("Battle A B", "make two warriors fight"),
            ("Status", "list everyone"),
        ];
        let usual =
            usual.into_iter().filter(|(form, _)| self.has_usual_verb(text::first_word(form).0));
        usual.chain(self.dialects.verbs.iter().map(|it| (it.example, it.meaning)))
    }

    fn has_usual_verb(&self, name: &str) -> bool {
        self.verbs.iter().any(|it| it == name)
            && self.dialects.verbs.iter().all(|it| it.name() != name)
    }

    // ANCHOR: parse
    fn parse(&self, line: &str, cx: &mut Context<'_>) -> Result<Orders, Problem> {
        let verbs = cx.catalogue::<Verb>();
        let (mut words, mut orders) = (Words::new(line, self.weapons), Orders::new());
        // Only where a verb would stand does `#` start a comment, so a name may have one.
        while let Some(word) = words.next().filter(|word| !word.starts_with('#')) {
            if let Some(order) = self.dialects.create(word, &mut words, cx.bus()) {
                orders.push(order?);
                continue;
            }
            let unknown = |_| after(orders.last(), self.dialects.unknown(word, cx));
            let factory = verbs.find(word).map_err(unknown)?;
            orders.push(factory.create(&mut words, cx.bus())?);
        }
        Ok(orders)
    }
    // ANCHOR_END: parse

    /// Runs a line that was typed, or that comes from a file. One that does not parse is skipped
    /// whole; an order that cannot run is skipped alone.
    fn run(
        &mut self,
        line: &str,
        source: Option<&FileLine<'_>>,
        cx: &mut Context<'_>,
    ) -> Result<(), Problems> {
        let mut problems = Problems::new();
        let messages_left = source.map_or(usize::MAX, FileLine::messages_left);
        for order in problems.keep(self.parse(line, cx)).unwrap_or_default() {
            self.roster.guesses_among = match problems.list().len() {
                found if found >= messages_left => 0,
                found if self.mistakes + found < THOROUGH_GUESSES => usize::MAX,
                _ => QUICK_GUESS,
            };
            problems.keep(if source.is_some_and(FileLine::is_batch) {
                self.history.execute_for_good(&*order, &mut self.roster, cx.bus())
            } else {
                self.history.execute(order, &mut self.roster, cx.bus())
            });
        }
        self.mistakes += problems.list().len();
        for problem in problems.list() {
            let (file, line) = source.map(|source| (source.file(), source.number())).unzip();
            cx.emit(|| Rejected { file, line, cause: problem.to_string() });
        }
        problems.finish()
    }
}

fn verbs_in(cx: &Context<'_>) -> Vec<String> {
    cx.catalogue::<Verb>().iter().map(|verb| verb.name().into()).collect()
}

/// An unknown word after a whole command is more likely an extra word than a verb.
fn after(previous: Option<&impl std::fmt::Display>, unknown: Problem) -> Problem {
    match previous {
        Some(order) => Problem::new(format!(
            "extra word after {}: {unknown}",
            text::quoted(&order.to_string())
        )),
        None => unknown,
    }
}

impl FileGrammar for Battlefield {
    fn commands_in(&self, line: &str, cx: &mut Context<'_>) -> Result<Vec<String>, Problem> {
        Ok(self.parse(line, cx)?.iter().map(ToString::to_string).collect())
    }

    /// A dialect may replace the usual battle, and `--without` may leave it out.
    fn cases(&self) -> &'static [&'static str] {
        if self.has_usual_verb("Battle") { &CASES } else { &[] }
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
            _ => self.run(line, None, cx).map(|()| Next::Ready),
        }
    }

    fn feed(&mut self, line: &FileLine<'_>, cx: &mut Context<'_>) -> Result<(), Problems> {
        self.run(line.text(), Some(line), cx)
    }

    /// The newest warriors, as many as there is room for, and the latest commands first.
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
        self.forms()
            .fold(Help::new(), |help, (form, meaning)| help.entry(form, meaning))
            .entry("run FILE", "run a file of commands")
            .entry("undo [N], redo [N]", "take back the last changes, or make them again")
            .words(self.dialects.verbs.iter().map(Verb::name).chain([RUN]))
            .notes(self.dialects.introduction())
            .closed()
    }

    fn status(&self) -> String {
        text::counted(self.roster.iter().len(), "warrior")
    }

    fn prompt(&self) -> String {
        "warriors>".into()
    }

    fn show(&self, cx: &mut Context<'_>) {
        cx.emit(|| Listed::of(&self.roster));
    }

    fn enter(&self, cx: &mut Context<'_>) {
        let forms = self.forms().map(|(form, _)| form).chain(["run FILE", "undo", "redo", "help"]);
        let commands = forms.collect::<Vec<_>>().join(", ");
        cx.show(|_| {
            Scene::new()
                .line(format_args!("The roster has {}. Commands:\n{commands}", self.status()))
                .line("'watch' goes on in full screen, with the roster in view.")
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
        self.verbs = verbs_in(cx);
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
