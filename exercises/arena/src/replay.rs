//! The program in the tournament's page. It plays a [`Recording`] again, so the page needs no code
//! from any student.
//!
//! It sends JSON: a map for each cycle, and at the end one `Story`. web/tournament/types.d.ts has
//! the same types.

use std::cell::RefCell;
use std::error::Error;
use std::io;
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::vec::IntoIter;

use serde::Serialize;
use tiltyard_games::contest::{Answer, HillFigures, Question};
use tiltyard_patterns::support::scene::MapData;
use tiltyard_patterns::{Bus, Level, News, Notice, Observer, Seed, Tint, Topic};

use crate::Exchange;
use crate::game::{self, Player, Recording};

/// This is enough for the longest game, with the longest orders in every cycle.
const MAX_RECORDING_BYTES: usize = 1 << 22;

#[derive(Serialize)]
struct Story {
    /// The start of the game, and then every cycle.
    moments: Vec<Moment>,
    winner: Option<usize>,
}

#[derive(Serialize)]
struct Moment {
    hills: [HillFigures; 2],
    orders: [String; 2],
    news: Vec<NewsLine>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NewsLine {
    text: String,
    tint: Tint,
    is_turning_point: bool,
}

/// Asks the page for a recording, and plays it.
pub fn serve(exchange: Exchange) -> Result<(), Box<dyn Error>> {
    let mut buffer = vec![0; MAX_RECORDING_BYTES];
    let length = exchange(&[], &mut buffer);
    let Recording { seed, answers } = postcard::from_bytes(&buffer[..length])?;
    let players = answers.map(|answers| {
        let answers = answers.into_iter();
        Rc::new(RefCell::new(Script { answers, orders: String::new(), has_failed: false }))
    });
    let (mut bus, (sender, news)) = (Bus::new(), channel());
    bus.attach("feed", Box::new(Feed(sender)));

    let mut moments = Vec::new();
    let winner = game::play(Seed::new(seed), &players, bus, |contest| {
        exchange(&serde_json::to_vec(&MapData::from(&contest.map())).unwrap_or_default(), &mut []);
        moments.push(Moment {
            hills: contest.figures(),
            orders: players.each_ref().map(|player| player.borrow().orders.clone()),
            news: news.try_iter().collect(),
        });
    })?;
    exchange(&serde_json::to_vec(&Story { moments, winner })?, &mut []);
    Ok(())
}

/// Repeats a queen's answers. They end where she forfeited, if she did.
struct Script {
    answers: IntoIter<Answer>,
    /// The text of her latest orders.
    orders: String,
    has_failed: bool,
}

impl Player for Script {
    fn answer(&mut self, _: &Question) -> Option<Answer> {
        let answer = self.answers.next();
        if let Some(Answer::Orders(orders)) = answer {
            self.orders = orders.to_string();
        }
        self.has_failed = answer.is_none();
        answer
    }

    fn has_failed(&self) -> bool {
        self.has_failed
    }
}

struct Feed(Sender<NewsLine>);

impl Observer for Feed {
    fn wants(&self, topic: Topic) -> bool {
        topic.level() == Level::Info && !topic.is_routine()
    }

    fn notify(&mut self, event: Notice<'_>) -> io::Result<()> {
        let (text, is_turning_point) = match event.news() {
            News::Line(text) => (text, false),
            News::TurningPoint(text) => (text, true),
            _ => return Ok(()),
        };
        let line = NewsLine { text, tint: event.tint(), is_turning_point };
        self.0.send(line).map_err(io::Error::other)
    }
}
