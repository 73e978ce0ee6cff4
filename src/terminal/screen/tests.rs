//! Screens as literal lines, and what keys do to them.

mod boards;

use std::sync::mpsc::channel;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tiltyard_patterns::engine::{InPlay, Values, assemble};
use tiltyard_patterns::factory::catalogue;
use tiltyard_session::events::{self, Frame};

use super::*;
use crate::{Builtins, Bus, Seed};

/// A game and its view, with no terminal.
struct Rig {
    game: InPlay,
    view: View,
    size: (u16, u16),
}

impl Rig {
    fn new(name: &str, settings: &[(&'static str, &str)], size: (u16, u16)) -> Self {
        let registry = assemble(&[&Builtins]).unwrap();
        let given = settings.iter().map(|&(name, value)| (name, value.to_owned())).collect();
        let values = Values { seed: Seed::new(7), given, ..Values::default() };
        let game = InPlay::start(
            catalogue(&registry).find(name).unwrap().kind(),
            &values,
            &registry,
            &mut events::stage(Bus::new()),
        )
        .unwrap();
        let mut view = View::new(false);
        view.start(&game);
        Self { game, view, size }
    }

    /// Does `act`, and then draws a frame as the loop does.
    fn after(
        &mut self,
        act: impl FnOnce(&mut dyn crate::Game, &mut crate::Context<'_>),
    ) -> Vec<String> {
        let ((sender, seen), mut stage) = (channel(), events::stage(Bus::new()));
        let room = draw::room(&self.view, Rect::new(0, 0, self.size.0, self.size.1));
        stage.bus.attach(
            SCREEN,
            Box::new(Watcher::new(sender, room, [crate::Pattern::Command].into_iter().collect())),
        );
        self.game.with(&mut stage, act);
        self.view.describe(&self.game, self.view.watched.clone());
        stage.bus.emit(|| Frame { game: &*self.game.game, proposed: self.view.previewed() });
        for seen in seen.try_iter() {
            self.view.take(seen, &self.game);
        }

        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| draw::draw(&mut self.view, frame)).unwrap();
        let rows = terminal.backend().buffer().content().chunks(self.size.0.into());
        rows.map(|row| {
            row.iter().map(ratatui::buffer::Cell::symbol).collect::<String>().trim_end().to_owned()
        })
        .collect()
    }

    fn play(&mut self, line: &str) -> Vec<String> {
        self.after(|game, cx| _ = game.play(line, cx).unwrap())
    }

    fn press(&mut self, code: KeyCode) -> Action {
        keys::press(&mut self.view, code.into())
    }
}

fn knight(size: (u16, u16)) -> Rig {
    Rig::new("knight", &[("size", "6x8"), ("difficulty", "hard")], size)
}

#[test]
fn the_farm_has_its_map_tables_chart_and_keys_and_its_feed_has_no_crumbs() {
    let mut rig = Rig::new("ants", &[("size", "12x12"), ("hills", "2")], (80, 20));
    let frames = (1..=30).map(|_| {
        rig.view.watched.cycle += 1;
        rig.after(crate::Game::step)
    });
    assert_eq!(
        frames.fold(Vec::new(), |_, frame| frame),
        [
            "ants: cycle 30, 2 hills left  [paused, 10/s]         F1 help  Tab x-ray  F2 save",
            "The meadow at cycle 30 (* is food)          queen          forage  fight  food",
            " *w1@1 . . . * . .w2 . *                    1 warlike           3      6     0",
            " *w1f1 . . . . . . . * .                    2 industrious       5      3     2",
            " . .f1 . * * * . . * . *                    hill  best  wins  perks",
            " .w1 . * * . .w1 . . . .                       1  #2       0  plain",
            "w1 . . . . . * .w2 .f2 .                       2  #5       0  plain",
            " . . . . . . * . .F2 .@2                    warriors, max 6 ────────────────────",
            " . . . . . . . * .F2 .F2                            ▂▅▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇▇",
            " . . * . . * . . * * . .                    1 ▅▅████████████████████████████   6",
            " . * * * . . . . . . . *",
            " * . . * . . . *w2 . * *                    2 ▃▃▃▅▅█████████████████████████   3",
            " * . * . . . . . . . * .                    events ─────────────────────────────",
            " * . * . . . * * . . . .",
            "@1 hill 1  w1 warrior  f1 forager  F1 laden",
            "",
            "",
            "",
            "",
            "Space run  . step  , rewind  +- speed  ←→ pick  p auto-pause  : type  Esc back"
        ]
    );
}

/// A war without colour, as its first march begins.
fn war() -> (Rig, Vec<String>) {
    let mut rig = Rig::new("ants", &[("rules", "trails")], (80, 24));
    let is_marching = |screen: &Vec<String>| screen[2..22].concat().contains(['▲', '▼', '◄', '►']);
    let mut frames = (0..).map(|_| {
        rig.view.watched.cycle += 1;
        rig.after(crate::Game::step)
    });
    let screen = frames.find(is_marching).unwrap();
    (rig, screen)
}

#[test]
fn a_war_fits_80x24_unscaled_and_needs_no_colour() {
    let (mut rig, screen) = war();
    let (map, side): (Vec<_>, Vec<_>) =
        screen[1..23].iter().map(|it| it.split_once('│').unwrap()).unzip();
    assert!(!map[0].contains("cells a mark") && map.iter().all(|row| row.chars().count() == 60));
    assert!("1234*░·ox".chars().all(|sign| map[1..21].concat().contains(sign)), "{screen:#?}");
    assert_eq!(map[21], "1 hill  * food  · forager  o laden  ░ trail  x guard  ► army");
    let story = side.iter().skip_while(|row| !row.starts_with("events")).skip(1);
    let story = story.flat_map(|row| row.split_whitespace()).collect::<Vec<_>>().join(" ");
    assert!(story.starts_with(&format!("{}: hill ", rig.view.watched.cycle)), "{story}");
    assert!(
        story.contains(" sends 10 at hill ") && side[..8].concat().contains(" → "),
        "{screen:#?}"
    );

    // A line that is opened for typing does not make the map smaller.
    rig.press(KeyCode::Char(':'));
    assert!(!rig.after(|_, _| ())[1].contains("cells a mark"));
}

#[test]
fn a_map_takes_the_whole_width_rather_than_be_scaled_but_for_a_cursors_card() {
    let rig = |size| Rig::new("ants", &[("rules", "trails"), ("size", size)], (80, 24));
    let is_scaled = |screen: &[String]| screen[1].contains("cells a mark");
    let mut wide = rig("30x80");
    let screen = wide.after(|_, _| ());
    assert!(!is_scaled(&screen) && screen[18].starts_with("events"), "{screen:#?}");
    wide.view.cursor = Cursor::moved(None, cursor::Move::Next, &*wide.game.game, &wide.view.scene);
    assert!(is_scaled(&wide.after(|_, _| ())));
    let screen = rig("30x81").after(|_, _| ());
    assert!(is_scaled(&screen) && screen[2].contains('│'), "{screen:#?}");
}

#[test]
fn the_feed_tells_of_a_champion_who_decides_a_battle_and_not_of_each_duel() {
    let (mut rig, _) = war();
    while !rig.game.game.is_over() {
        rig.after(crate::Game::step);
    }
    let told = |words| rig.view.events.iter().filter(|(_, line)| line.text.contains(words)).count();
    assert_eq!([told("duel"), told("perk"), told("food"), told(" falls, with ")], [0, 0, 0, 3]);
    assert!(told("has won 15 fights") > 0);
}

#[test]
fn the_cursor_picks_follows_and_outlives_what_it_is_on() {
    let (mut rig, _) = war();
    let pick = |rig: &mut Rig, code| {
        let Action::Pick(how) = rig.press(code) else { panic!("{code}") };
        let old = rig.view.cursor.take();
        rig.view.cursor = Cursor::moved(old, how, &*rig.game.game, &rig.view.scene);
        (rig.after(|_, _| ()).join("\n"), rig.view.cursor.as_ref().unwrap().at)
    };
    let (screen, hill) = pick(&mut rig, KeyCode::Left);
    assert!(screen.contains("[1]") && screen.contains("│Hill 1 Bramble"), "{screen}");
    assert!(pick(&mut rig, KeyCode::Char('n')).0.contains("[2]"));
    rig.view.cursor = None;
    pick(&mut rig, KeyCode::Up);
    let way = if hill.column() < 30 { KeyCode::Right } else { KeyCode::Left };
    let (_, beside) = pick(&mut rig, way);
    assert!(beside.column().abs_diff(30) < hill.column().abs_diff(30));

    let marcher = |(screen, _): &(String, _)| screen.contains("│State: marching");
    let (screen, from) = (0..99).map(|_| pick(&mut rig, KeyCode::Char('n'))).find(marcher).unwrap();
    assert!(screen.contains("│Layers, outermost") && screen.contains("1 hill  * food"));
    let screen = rig.after(|game, cx| (0..9).for_each(|_| game.step(cx)));
    let at = rig.view.cursor.as_ref().unwrap().at;
    let row: Vec<_> = screen[usize::from(2 + at.row() / 2)].chars().collect();
    assert!(at != from && row[usize::from(at.column()) + 1] == ']', "{screen:#?}");

    let screen = rig.after(|game, cx| (0..400).for_each(|_| game.step(cx)));
    assert!(screen[1].contains("│picked, now gone"), "{screen:#?}");
    assert_eq!([(); 2].map(|()| rig.press(KeyCode::Esc)), [Action::Nothing, Action::Leave]);
}

#[test]
fn a_long_table_says_what_is_left_out_and_state_shows_it() {
    let mut rig = Rig::new("ants", &[("size", "60x60"), ("hills", "12")], (80, 24));
    let screen = rig.after(|game, cx| (0..60).for_each(|_| game.step(cx)));
    let side: Vec<_> = screen.iter().filter_map(|row| Some(row.split_once('│')?.1)).collect();
    assert_eq!(side[7], "… 5 more lines", "{screen:#?}");

    let top = rig.play("1");
    assert!(top[1].starts_with("The meadow") && top[23].starts_with("13 lines below"), "{top:#?}");
    rig.press(KeyCode::PageDown);
    rig.press(KeyCode::Up);
    assert_eq!(rig.after(|_, _| ())[1], top[10]);
    rig.press(KeyCode::Char(' '));
    let end = rig.after(|_, _| ());
    assert_eq!(end.iter().filter(|row| row.contains(" #")).count(), 8, "{end:#?}");
}

#[test]
fn warriors_have_a_roster_their_battles_and_a_line_to_type_on() {
    let mut rig = Rig::new("warriors", &[], (80, 12));
    rig.press(KeyCode::Char('S'));
    assert_eq!(
        rig.play("Warrior Ada 9 Warrior Bors 4 Battle Ada Bors"),
        [
            "warriors: 2 warriors",
            "warrior  strength                    latest commands",
            "Ada             5                    Battle Ada Bors",
            "Bors            0  dead              Warrior Bors 4",
            "                                     Warrior Ada 9",
            "                                     events ────────────────────────────────────",
            "                                     Ada battles Bors",
            "                                     Ada defeats Bors",
            "",
            "",
            "> S",
            "Enter do it  F1 help  Tab x-ray  F2 save  F3 load  Esc back"
        ]
    );
    assert_eq!(rig.press(KeyCode::Enter), Action::Obey("S".into()));
    assert_eq!(rig.press(KeyCode::Esc), Action::Leave);
}

#[test]
fn a_table_takes_the_width_that_it_needs_and_a_row_that_is_too_wide_goes_on_below() {
    let mut rig = Rig::new("warriors", &[], (80, 12));
    let screen = rig.play(&format!("Warrior {} 1234567890", "A".repeat(36)));
    assert!(
        screen[2].starts_with(&format!("{}  1234567890 Warrior", "A".repeat(36))),
        "{screen:#?}"
    );
    let screen = rig.play(&format!("Warrior {} 9876543210", "B".repeat(75)));
    assert_eq!(screen[3..5], ["B".repeat(75), "    9876543210".into()], "{screen:#?}");
    assert_eq!(screen[5], "latest commands");
}

#[test]
fn tab_opens_the_xray_pane() {
    let mut rig = knight((120, 24));
    rig.press(KeyCode::Tab);
    let screen = rig.play("U1");
    assert!(
        screen[14].starts_with("x-ray (F4") && screen[21].contains("{done: [U1], undone: []}"),
        "{screen:#?}"
    );
}

#[test]
fn a_proposed_key_is_confirmed_changed_or_cancelled() {
    let mut rig = knight((80, 24));
    rig.after(|_, _| ());
    let mut with_proposal = |code| {
        rig.view.proposed = Some("F".into());
        (rig.press(code), rig.view.proposed.clone())
    };
    assert_eq!(with_proposal(KeyCode::Enter), (Action::Obey("F".into()), None));
    assert_eq!(with_proposal(KeyCode::Char('f')), (Action::Obey("F".into()), None));
    assert_eq!(with_proposal(KeyCode::Char('s')), (Action::Propose("S".into()), None));
    assert_eq!(with_proposal(KeyCode::Esc), (Action::Nothing, None));
    assert_eq!(
        keys::press(&mut rig.view, KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        Action::Quit
    );
}

#[test]
fn another_picture_lies_over_the_game_until_a_key_is_pressed() {
    let mut rig = Rig::new("ants", &[], (80, 24));
    assert!(rig.play("inspect 2")[1].starts_with("Ant 2: warrior"));
    assert_eq!(rig.press(KeyCode::Char('q')), Action::Nothing);
    assert!(rig.after(|_, _| ())[1].starts_with("The meadow"));
}

#[test]
fn any_size_is_survived() {
    let mut rigs = [
        Rig::new("ants", &[("size", "90x300")], (1, 1)),
        Rig::new("ants", &[("rules", "trails")], (1, 1)),
        knight((1, 1)),
        Rig::new("warriors", &[], (1, 1)),
    ];
    for rig in &mut rigs {
        for (width, height) in [1, 2, 3, 5, 36, 37, 38, 300]
            .into_iter()
            .flat_map(|w| [1, 2, 3, 4, 7, 90].map(|h| (w, h)))
        {
            rig.size = (width, height);
            rig.press(KeyCode::Tab);
            rig.press(KeyCode::Char(':'));
            let old = rig.view.cursor.take().filter(|_| height > 1);
            rig.view.cursor =
                Cursor::moved(old, cursor::Move::Next, &*rig.game.game, &rig.view.scene)
                    .filter(|_| width != 3);
            assert_eq!(rig.after(crate::Game::step).len(), usize::from(height));
        }
    }
}

#[test]
fn a_paused_clock_waits_for_ever_and_a_running_one_keeps_its_speed() {
    let mut clock = Clock::new();
    assert_eq!((clock.patience(), clock.due(Instant::now())), (None, 0));
    clock.toggle();
    clock.follow(Some(1));
    assert_eq!(
        (clock.patience(), clock.to_string()),
        (Some(Duration::ZERO), "running, 1 to go".into())
    );
    clock.follow(None);
    clock.change_speed(-9);
    assert_eq!(clock.to_string(), "paused, 1/s");

    clock.toggle();
    let later = Instant::now() + Duration::from_secs(100);
    clock.due(later);
    assert_eq!([3, 5].map(|seconds| clock.due(later + Duration::from_secs(seconds))), [3, 2]);
}
