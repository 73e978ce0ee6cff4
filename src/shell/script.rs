//! Runs the whole shell inside this process, on given input. Lessons and the test kit use it.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use tiltyard_patterns::plugin::Registry;

use super::console::{Console, Sink};
use crate::{Bus, Problems};

#[derive(Debug, Clone)]
pub(crate) struct Output {
    pub status: u8,
    pub text: String,
    pub errors: String,
}

pub(crate) fn play(
    registry: Result<&Registry, &Problems>,
    args: &[String],
    input: Vec<u8>,
    saves: &Path,
    bus: Bus,
) -> Output {
    let ((out, text), (err, errors)) = (channel(), channel());
    let console = Console::scripted(input, Sink::Memory(out), Sink::Memory(err), saves.into());
    let status = super::run(registry, args.iter().map(Into::into), console, bus);
    Output { status, text: collect(&text), errors: collect(&errors) }
}

fn collect(written: &Receiver<Vec<u8>>) -> String {
    String::from_utf8_lossy(&written.try_iter().flatten().collect::<Vec<_>>()).into_owned()
}
