//! The program in an entry's sandbox. It receives a [`Question`] for each [`Reply`] that it sends.

use std::panic;

use serde::{Deserialize, Serialize};
use tiltyard_games::contest::{Answer, Question, Responder};
use tiltyard_patterns::Plugin;

use crate::{Exchange, create_queen};

/// A report has at most one party for each warrior, so it is far smaller than this.
const MAX_QUESTION_BYTES: usize = 1 << 16;

/// A message from the sandbox to the tournament.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The first message, if the plugin has a queen.
    Ready,
    /// The first message otherwise, with the reason.
    NoQueen(String),
    /// The answer to the latest question.
    Answer(Answer),
    /// The last message, with the place and the text of a panic.
    Panic(String),
}

/// Answers questions for the queen of `plugin`, until the host stops the program.
pub fn serve(plugin: &dyn Plugin, exchange: Exchange) -> postcard::Result<()> {
    let send = move |reply: &Reply, buffer: &mut [u8]| {
        postcard::to_extend(reply, Vec::with_capacity(64)).map(|bytes| exchange(&bytes, buffer))
    };
    panic::set_hook(Box::new(move |panic| {
        let own_line = panic.location().filter(|place| place.file() == "queen.rs");
        let place = own_line.map(|place| format!("line {}: ", place.line())).unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or("no message");
        _ = send(&Reply::Panic(format!("{place}{message}")), &mut []);
    }));
    let mut responder = match create_queen(plugin) {
        Ok(queen) => Responder::new(queen),
        Err(reason) => return send(&Reply::NoQueen(reason), &mut []).map(drop),
    };
    let (mut reply, mut buffer) = (Reply::Ready, vec![0; MAX_QUESTION_BYTES]);
    loop {
        let length = send(&reply, &mut buffer)?;
        let question: Question = postcard::from_bytes(&buffer[..length])?;
        reply = Reply::Answer(responder.answer(&question));
    }
}
