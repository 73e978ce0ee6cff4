//! The words that work wherever a line is typed, with a game or without.

use std::num::NonZeroU64;

use tiltyard_patterns::{Pattern, Problem, Problems, number_in, text};

use crate::chain::{DONE, Handler, Line, Verdict};
use crate::desk::Desk;
use crate::mode::{Place, Transition};
use crate::saves::Overwrite;
use crate::words::parse_xray;

pub struct WorldWords {
    /// Where a loaded world is played.
    pub after_load: Place,
}

impl Handler for WorldWords {
    fn handle(&mut self, line: &Line<'_>, desk: &mut Desk<'_>) -> Result<Verdict, Problems> {
        let name = text::unquoted(line.rest);
        match &*line.word {
            "save" => save(name, desk).inspect_err(|_| desk.voice.note_failure())?,
            "load" => {
                load(name, desk).inspect_err(|_| desk.voice.note_failure())?;
                return Ok(Verdict::Taken(Transition::Goto(self.after_load)));
            }
            "xray" => xray(line.rest, desk)?,
            "show" => show_every(line.rest, desk)?,
            _ if line.is_one_of(&["quit"])? => return Ok(Verdict::Taken(Transition::Quit)),
            _ => return Ok(Verdict::Passed),
        }
        Ok(DONE)
    }
}

fn save(name: &str, desk: &mut Desk<'_>) -> Result<(), Problem> {
    let slot = desk.saves.slot_or_latest(name)?;
    let overwrite = if name.is_empty() { Overwrite::SameGame } else { Overwrite::SameName };
    desk.saves.save(&slot, overwrite, &desk.world, desk.voice)?;
    desk.voice.say(format_args!("Saved to {}", slot.path.display()));
    Ok(())
}

fn load(name: &str, desk: &mut Desk<'_>) -> Result<(), Problem> {
    desk.load(desk.saves.slot_or_latest(name)?)
}

fn xray(list: &str, desk: &mut Desk<'_>) -> Result<(), Problem> {
    let patterns = parse_xray(list)?;
    let names: Vec<_> = patterns.iter().map(Pattern::name).collect();
    let names = if names.is_empty() { "off".into() } else { names.join(", ") };
    desk.voice.say(format_args!("X-ray: {names}"));
    desk.voice.next_xray = Some(patterns);
    Ok(())
}

fn show_every(rest: &str, desk: &mut Desk<'_>) -> Result<(), Problem> {
    let (every, number) = text::first_word(rest);
    if !every.eq_ignore_ascii_case("every") || number.is_empty() {
        let usage = "'show' is used as in 'show every 10'; 'state' shows the game now";
        return Err(Problem::new(usage));
    }
    let cycles = NonZeroU64::new(number_in(number, 0..=u64::MAX)?);
    if let Some(active) = desk.world.active() {
        active.kind.require_cycles()?;
    }
    desk.preferences.show_every = cycles;
    let when =
        cycles.map_or("at its end".into(), |n| format!("every {}", text::counted(n, "cycle")));
    desk.voice.say(format_args!("A run now shows the state {when}."));
    Ok(())
}
