//! Explaining an event: a copy of the game plays up to it, and the calls behind it are kept.

use std::rc::Rc;

use tiltyard_patterns::engine::{InPlay, Stage};
use tiltyard_patterns::memento::LeadUp;
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::trace::{Step, Tape};

use crate::session::calls::Calls;
use crate::session::desk::Desk;
use crate::session::double::{Double, heading, rehearse};
use crate::session::mode::{Errand, Mode, Transition};
use crate::session::protocol::{Input, Occurrence, Wait};
use crate::session::story::{Moment, Story};
use crate::{Pattern, Problem};

pub struct Explaining {
    /// The text of the event, unless all the calls of its line or cycle are wanted.
    text: Option<String>,
    /// `None` once the calls have been handed on.
    way: Option<Way>,
}

enum Way {
    /// The event came as the game started.
    Start(Box<Story>),
    Acts(Box<Double>),
}

impl Explaining {
    pub fn new(Occurrence { moment, text }: Occurrence, desk: &Desk<'_>) -> Result<Self, Problem> {
        let game = desk.world.active().ok_or_else(|| Problem::new("no game is in progress"))?;
        let in_timeline = moment.since(desk.timelines.opening(game));
        let way = if let Some(moment) = in_timeline.filter(|&since| since != Moment::default()) {
            Way::Acts(Double::new(desk.timelines.way_to(game, moment)?, moment.cycle, 0).into())
        } else {
            let story = desk.timelines.story(game);
            let story = story.ok_or_else(|| Problem::new("the game's past is not known"))?;
            Way::through(story, moment, desk)?
        };
        Ok(Self { text, way: Some(way) })
    }

    fn advance(&mut self, desk: &mut Desk<'_>) -> Transition {
        let (stage, registry) = (&mut desk.voice.stage, desk.registry);
        let (heading, tape) = match &mut self.way {
            None => return Transition::Return,
            Some(Way::Start(story)) => {
                let Story { kind, values, .. } = &**story;
                let start = |stage: &mut Stage| _ = InPlay::start(kind, values, registry, stage);
                (format!("The start of {}", kind.name), keep(self.text.as_deref(), stage, start))
            }
            Some(Way::Acts(double)) => {
                let (act, _) = double.next_act();
                if double.progress().is_some() {
                    _ = act.on(&mut double.game, &mut double.unseen);
                    return Transition::Stay;
                }
                let play = |stage: &mut Stage| _ = act.on(&mut double.game, stage);
                let tape = keep(self.text.as_deref(), stage, play);
                (heading(&act, &double.game), tape)
            }
        };
        self.way = None;
        if tape.calls() == 0 {
            desk.voice.say("No calls were found behind that.");
            return Transition::Return;
        }
        let mut headed = Tape::default();
        headed.push(Step::Heading(heading));
        headed.append(tape);
        let (title, sources) = ("calls".into(), desk.voice.sources.clone());
        Transition::Call(Errand::Step(Rc::new(Calls { title, tape: headed, point: None, sources })))
    }
}

impl Way {
    /// From the game's very start, for a `moment` that is older than its timeline.
    fn through(mut story: Story, moment: Moment, desk: &Desk<'_>) -> Result<Self, Problem> {
        if moment == Moment::default() {
            return Ok(Self::Start(story.into()));
        }
        let copy = InPlay::start(&story.kind, &story.values, desk.registry, &mut Stage::unseen());
        story.inputs.truncate(moment.inputs);
        let Story { inputs, .. } = story.until(moment.cycle);
        let way = LeadUp { originator: copy.map_err(Problem::new)?, cycle: 0, inputs };
        Ok(Self::Acts(Double::new(way, moment.cycle, 0).into()))
    }
}

/// The calls that `play` makes: those that lead up to the event with this `text`, or all.
fn keep(text: Option<&str>, stage: &mut Stage, play: impl FnOnce(&mut Stage)) -> Tape {
    let focused = |stage: &mut Stage| {
        text.inspect(|text| stage.bus.focus_on(text));
        play(stage);
    };
    rehearse(Pattern::ALL.iter().copied().collect(), stage, focused).0
}

impl Mode for Explaining {
    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Tick(match &self.way {
            Some(Way::Acts(double)) => double.progress(),
            _ => None,
        })
    }

    fn take(&mut self, input: Input<'_>, desk: &mut Desk<'_>) -> Transition {
        match input {
            Input::Tick => self.advance(desk),
            Input::Interrupt => Transition::Return,
            _ => Transition::Stay,
        }
    }
}
