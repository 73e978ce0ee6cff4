//! `cargo learn ladder`: plays a student's queen against each of the reference queens.

use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use tiltyard_games::Ants;
use tiltyard_games::ants::Temperament;
use tiltyard_games::contest::{Contest, MAX_CYCLES, Rung};
use tiltyard_patterns::engine::build_registry;
use tiltyard_patterns::{Bus, Plugin, Seed};

use crate::create_queen;

/// Each seed is played from both seats. They are always the same, so that two tries can be compared.
const SEEDS: u64 = 100;
/// A game takes a few milliseconds.
const GAME_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The size of the main thread's stack on Linux.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
struct Game {
    rung: Rung,
    seed: u64,
    /// The index of the student's hill.
    seat: usize,
}

impl Game {
    fn all_against(rung: Rung) -> impl Iterator<Item = Self> {
        (1..=SEEDS).flat_map(move |seed| [0, 1].map(|seat| Self { rung, seed, seat }))
    }

    /// Returns the arguments with which `cargo learn play` starts this game.
    fn arguments(self, queen: &str) -> String {
        let mut queens = [queen, self.rung.name()];
        queens.rotate_left(self.seat);
        format!("ants --rules trails --queens {} --seed {}", queens.join(","), self.seed)
    }
}

/// The index of a game's winner, or the reason why it could not start.
type Outcome = Result<Option<usize>, String>;

/// Prints the results for the queen of `plugin`. `play` is the command that plays with that plugin.
pub fn climb(plugin: &'static (dyn Plugin + Sync), play: &str, print: fn(&str)) -> ExitCode {
    // The games run in another thread, so that this one can report a queen that never answers.
    let (sender, outcomes) = channel();
    let reported = create_queen(plugin).and_then(|queen| {
        if Rung::ALL.iter().any(|rung| rung.name().eq_ignore_ascii_case(queen.name())) {
            return Err("Your queen has the name of a rung. Change it in `fn name`.".into());
        }
        let games = thread::Builder::new().name("games".into()).stack_size(STACK_BYTES);
        games.spawn(move || play_all(plugin, &sender)).map_err(|error| error.to_string())?;
        report(&outcomes, &|game| format!("{play} {}", game.arguments(queen.name())), print)
    });
    reported.inspect_err(|cause| print(cause)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play_all(plugin: &dyn Plugin, outcomes: &Sender<Outcome>) {
    for game in Rung::ALL.into_iter().flat_map(Game::all_against) {
        _ = outcomes.send(play_one(plugin, game));
    }
}

fn play_one(plugin: &dyn Plugin, Game { rung, seed, seat }: Game) -> Outcome {
    let mut queens: [Box<dyn Temperament>; 2] = [create_queen(plugin)?, Box::new(rung)];
    queens.rotate_left(seat);
    let registry = build_registry(&[&Ants, plugin]).map_err(|problems| problems.to_string())?;
    let contest = Contest::new(Seed::new(seed), queens, &registry, Bus::new());
    let mut contest = contest.map_err(|problems| problems.to_string())?;
    while !contest.is_over() {
        contest.step();
    }
    Ok(contest.winner())
}

fn report(
    outcomes: &Receiver<Outcome>,
    command: &dyn Fn(Game) -> String,
    print: fn(&str),
) -> Result<(), String> {
    print(&format!("Your score in {} games against each rung. A draw counts half.\n", 2 * SEEDS));
    // The first game that was lost against the lowest rung that has not been reached.
    let (mut reached, mut game_to_watch) = (0, None);
    for (index, rung) in Rung::ALL.into_iter().enumerate() {
        let (mut half_points, mut first_loss) = (0, None);
        for game in Game::all_against(rung) {
            let outcome = outcomes.recv_timeout(GAME_TIME_LIMIT).map_err(|error| {
                let fault = match error {
                    RecvTimeoutError::Timeout => {
                        "has stopped answering. Look for a loop that never ends"
                    }
                    RecvTimeoutError::Disconnected => "has panicked",
                };
                let advice = "This plays the same game, and shows what she prints:";
                format!(
                    "\nYour queen {fault}.\n{advice}\n  {} --cycles {MAX_CYCLES} --quiet",
                    command(game)
                )
            })?;
            match outcome? {
                None => half_points += 1,
                Some(winner) if winner == game.seat => half_points += 2,
                Some(_) => first_loss = first_loss.or(Some(game)),
            }
        }
        let percent = 100 * half_points / (4 * SEEDS);
        print(&format!("{percent:>4}%  {}, who {}", rung.name(), rung.about()));
        if reached == index {
            game_to_watch = first_loss;
            reached += usize::from(percent >= 50);
        }
    }
    print(&match reached {
        0 => "\nYou have not reached rung 1 yet. That takes a score of 50%.".into(),
        top if top == Rung::ALL.len() => format!("\nYou have reached rung {top}, the top."),
        _ => format!("\nYou have reached rung {reached}. The next one takes a score of 50%."),
    });
    if let Some(game) = game_to_watch {
        print(&format!("Watch a game that you lost, as hill {}:", game.seat + 1));
        print(&format!("  {} --tui", command(game)));
    }
    Ok(())
}
