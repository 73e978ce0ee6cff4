//! The farm as a [`Game`], which is how the session sees it.

use tiltyard_patterns::{
    Abilities, Context, Cycles, DuelOdds, FigureTable, Game, Help, Inspector, Next, Outcome,
    PageView, Percent, Position, Problem, Problems, Scene, Size, Table, text,
};

use super::farm::Farm;
use super::today::Today;
use super::view::{self, Summary};
use super::{check, cycle, duelling_ground, rulebook, skim};

const WORDS: [&str; 3] = ["run", "inspect", "duel"];

#[typetag::serde(name = "ants.farm")]
impl Game for Farm {
    fn play(&mut self, line: &str, cx: &mut Context<'_>) -> Result<Next, Problems> {
        let (word, rest) = text::first_word(line);
        match (word.to_lowercase().as_str(), rest) {
            ("1", "") => self.show(cx),
            ("2" | "run", "") => {
                return Ok(Next::Ask("How many cycles (a number, or all)?".into()));
            }
            ("2" | "run", cycles) => return Ok(Next::Run(cycles.parse::<Cycles>()?)),
            ("3" | "inspect", "") => return Ok(Next::Ask("Which ant (its number)?".into())),
            ("3" | "inspect", id) => {
                let (_, scene) = view::close_up(self, id)?;
                cx.show(|_| scene.clone());
            }
            ("4" | "duel", "") => {
                return Ok(Next::Ask("Who duels (as in fury,blade vs blade,fury)?".into()));
            }
            ("4" | "duel", stacks) => {
                duelling_ground::hold(stacks, self.seed, &mut Today::new(self.cycle, cx))?;
            }
            _ => {
                let (line, guess) = (text::quoted(line), text::did_you_mean(word, WORDS));
                return Err(Problem::new(format!("{line} is not on the menu{guess}")).into());
            }
        }
        Ok(Next::Ready)
    }

    fn scene(&self, room: Size) -> Scene {
        view::state(self, room)
    }

    fn help(&self) -> Help {
        Help::new()
            .entry("1", "display the state")
            .entry("2 N, run N", "run N cycles; Ctrl-C stops between two")
            .entry("run all", "run until one hill or none is left")
            .entry("3 ID, inspect ID", "show one ant and his layers")
            .entry("inspect hill N", "show one hill")
            .entry("4 A vs B, duel A vs B", "the odds of two stacks of perks, outermost first")
            .notes(
                Scene::new()
                    .line("In the full screen, '33f 4w → 2' is 33 foragers and 4 warriors, marching on")
                    .line("hill 2, and † is a fallen hill. The arrows pick an ant or a hill, n picks hills")
                    .line("and then champions, and p has a run pause when a hill falls."),
            )
            .words(WORDS.into_iter().chain(["all"]))
    }

    fn status(&self) -> String {
        skim::status(self.cycle, self.standing.len())
    }

    fn offer(&self) -> Option<&'static str> {
        self.settings.rules.offer()
    }

    fn prompt(&self) -> String {
        "1) Display state   2) Run n cycles   3) Inspect an ant   4) Duelling ground\n\
         Also: run all, show every N, watch, xray on, save, load, help, menu, quit\nants>"
            .into()
    }

    fn enter(&self, cx: &mut Context<'_>) {
        cx.show(|_| {
            Scene::new().line(format_args!(
                "The ant farm is at {}. 'watch' shows it in full screen.",
                self.status()
            ))
        });
    }

    fn is_over(&self) -> bool {
        self.has_ended()
    }

    fn step(&mut self, cx: &mut Context<'_>) {
        cycle::run(rulebook::of(self), self, cx);
    }

    fn summarise(&self, cx: &mut Context<'_>) {
        Today::new(self.cycle, cx).tell(|| Summary::of(self));
    }

    fn outcome(&self) -> Outcome {
        let winner = self.winner().map(|hill| hill.temperament.name());
        let named = self.hills.iter().filter(|_| self.were_queens_named);
        let queens: Vec<_> = named.map(|hill| hill.temperament.name()).collect();
        let mut outcome = Outcome::new()
            .setting("size", self.meadow.size)
            .setting("hills", self.hills.len())
            .setting("max-ants", self.settings.max_ants)
            .setting("food", self.settings.food)
            .setting("kill-odds", self.settings.kill_odds.get())
            .setting("raid-odds", self.settings.raid_odds.get())
            .added_setting("rules", self.settings.rules.name())
            .added_setting(
                "scent",
                self.settings.rules.scent().map_or_else(String::new, |it| it.0.to_string()),
            )
            .added_setting("queens", queens.join("+"))
            .winner(self.winner().map(|hill| hill.id.to_string()).as_deref())
            .caption("temperament", "Hills that won")
            .decided_at_end("temperament")
            .caption("perk", "Duels only, of a warrior with one perk against a plain one");
        for name in &self.temperaments {
            let hills = self.hills.iter().filter(|hill| hill.temperament.name() == name).count();
            outcome =
                outcome.tally("temperament", name, (winner == Some(name)).into(), hills as u64);
        }
        let perks = self.perks.iter();
        perks.fold(outcome, |outcome, (name, score)| {
            outcome.tally("perk", name, score.won.get(), score.tried.get())
        })
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            inspector: Some(self),
            figures: Some(self),
            page_view: Some(self),
            duel_odds: Some(self),
            ..Abilities::default()
        }
    }

    fn resume(&mut self, cx: &mut Context<'_>) -> Result<(), Problems> {
        check::resume(self, cx)
    }
}

impl Inspector for Farm {
    fn targets(&self) -> Box<dyn Iterator<Item = (Position, String)> + '_> {
        Box::new(view::sights(self))
    }

    fn details(&self, name: &str) -> Option<(Position, Scene)> {
        view::close_up(self, name).ok()
    }
}

impl FigureTable for Farm {
    fn figures(&self) -> Table {
        view::figures(self)
    }
}

impl PageView for Farm {
    fn page_scene(&self, room: Size) -> Scene {
        view::state_in_signs(self, room)
    }
}

impl DuelOdds for Farm {
    fn odds(
        &self,
        stacks: [&[&str]; 2],
        cx: &mut Context<'_>,
    ) -> Result<(Percent, String), Problem> {
        let odds = duelling_ground::fight(stacks, self.seed, cx)?;
        let share = Percent::new((100 * odds.first_wins + odds.duels / 2) / odds.duels);
        Ok((share, format!("duel {} vs {}", odds.first, odds.second)))
    }
}
