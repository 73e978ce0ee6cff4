//! Explaining an event: a copy of the game plays up to it, and the calls behind it are kept.

use std::rc::Rc;

use tiltyard_patterns::Problem;
use tiltyard_patterns::engine::{InPlay, Stage};
use tiltyard_patterns::memento::LeadUp;
use tiltyard_patterns::observer::Wiring;
use tiltyard_patterns::trace::{Patterns, Step, Tape};

use crate::calls::Calls;
use crate::desk::Desk;
use crate::double::{Double, heading, heading_of_start, rehearse};
use crate::mode::{Errand, Mode, Transition};
use crate::protocol::{Input, Occurrence, Wait};
use crate::story::{Moment, Story};

pub struct Explaining {
    /// The text of the event, unless all the calls of its line or cycle are wanted.
    text: Option<String>,
    way: Way,
}

enum Way {
    /// The event came as the game started.
    Start(Box<Story>),
    Acts(Box<Double>),
}

impl Explaining {
    pub fn new(Occurrence { moment, text }: Occurrence, desk: &Desk<'_>) -> Result<Self, Problem> {
        let game = desk.world.playing()?;
        let in_timeline = moment.since(desk.timelines.offset(game));
        let way = if let Some(moment) = in_timeline.filter(|&since| since != Moment::default()) {
            Way::Acts(desk.timelines.double(game, moment)?.into())
        } else {
            let story = desk.timelines.story(game);
            let story = story.ok_or_else(|| Problem::new("the game's past is not known"))?;
            Way::through(story, moment, desk)?
        };
        Ok(Self { text, way })
    }

    fn advance(&mut self, desk: &mut Desk<'_>) -> Transition {
        let (stage, registry) = (&mut desk.voice.stage, desk.registry);
        let (heading, tape) = match &mut self.way {
            Way::Start(story) => {
                let Story { kind, values, .. } = &**story;
                let start = |stage: &mut Stage| _ = InPlay::start(kind, values, registry, stage);
                (heading_of_start(kind), calls_of(self.text.as_deref(), stage, start))
            }
            Way::Acts(double) => {
                let act = double.route.next_act();
                if double.route.progress().is_some() {
                    _ = act.on(&mut double.game, &mut double.unseen);
                    return Transition::Stay;
                }
                let play = |stage: &mut Stage| _ = act.on(&mut double.game, stage);
                let tape = calls_of(self.text.as_deref(), stage, play);
                (heading(&act, &double.game), tape)
            }
        };
        if tape.calls() == 0 {
            desk.voice.say("No calls were found behind that.");
            return Transition::Return;
        }
        let mut headed = Tape::default();
        headed.push(Step::Heading(heading));
        headed.append(tape);
        let (title, sources) = ("calls".into(), desk.voice.sources.clone());
        Transition::HandOver(Errand::Step(Rc::new(Calls {
            title,
            tape: headed,
            point: None,
            sources,
        })))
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
        Ok(Self::Acts(Double::new(way, moment.cycle).into()))
    }
}

/// The calls that `play` makes: those that lead up to the event with this `text`, or all.
fn calls_of(text: Option<&str>, stage: &mut Stage, play: impl FnOnce(&mut Stage)) -> Tape {
    let focused = |stage: &mut Stage| {
        text.inspect(|text| stage.bus.focus_on(text));
        play(stage);
    };
    rehearse(Patterns::ALL, stage, focused).0
}

impl Mode for Explaining {
    fn waits_for(&self, _: &Desk<'_>) -> Wait {
        Wait::Tick(match &self.way {
            Way::Acts(double) => double.route.progress(),
            Way::Start(_) => None,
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
