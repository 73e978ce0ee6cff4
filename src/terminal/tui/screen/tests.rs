//! Tests that compare the drawn screen with literal lines, and check the key bindings.

mod boards;

use std::sync::mpsc::channel;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tiltyard_patterns::engine::{GameInstance, SettingValues, build_registry};
use tiltyard_session::output::events::{self, Frame};

use super::*;
use crate::{Builtins, Bus, Seed};

/// A game and its view, with no terminal.
struct Fixture {
    game: GameInstance,
    view: View,
    size: (u16, u16),
}

impl Fixture {
    fn new(name: &str, settings: &[(&'static str, &str)], size: (u16, u16)) -> Self {
        let registry = build_registry(&[&Builtins]).unwrap();
        let given = settings.iter().map(|&(name, value)| (name, value.to_owned())).collect();
        let values = SettingValues { seed: Seed::new(7), given, ..SettingValues::default() };
        let game = GameInstance::start(
            registry.catalogue().find(name).unwrap().kind(),
            &values,
            &registry,
            &mut events::env(Bus::new()),
        )
        .unwrap();
        let mut view = View::default();
        view.start(&game);
        Self { game, view, size }
    }

    /// Calls `act` on the game, and then draws a frame as the main loop does.
    fn after(
        &mut self,
        act: impl FnOnce(&mut dyn crate::Game, &mut crate::Context<'_>),
    ) -> Vec<String> {
        let ((sender, seen), mut env) = (channel(), events::env(Bus::new()));
        let grid_space = draw::grid_space(&self.view, Rect::new(0, 0, self.size.0, self.size.1));
        let xray = [crate::Pattern::Command].into_iter().collect();
        env.bus.attach(SCREEN, Box::new(ScreenObserver { updates: sender, grid_space, xray }));
        self.game.with_context(&mut env, act);
        self.view.refresh(&self.game, self.view.state.clone());
        env.bus.emit(|| Frame { game: &*self.game.game, proposed: self.view.previewed() });
        for seen in seen.try_iter() {
            self.view.apply(seen, &self.game);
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

fn knight(size: (u16, u16)) -> Fixture {
    Fixture::new("knight", &[("size", "6x8"), ("difficulty", "hard")], size)
}

#[test]
fn the_farm_shows_its_map_tables_chart_and_keys_but_no_routine_events() {
    let mut fixture = Fixture::new("ants", &[("size", "12x12"), ("hills", "2")], (80, 20));
    let frames = (1..=30).map(|_| {
        fixture.view.state.cycle += 1;
        fixture.after(crate::Game::step)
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

/// Returns a war without colour, at the start of its first march.
fn war() -> (Fixture, Vec<String>) {
    let mut fixture = Fixture::new("ants", &[("rules", "trails")], (80, 24));
    let is_marching = |screen: &Vec<String>| screen[2..22].concat().contains(['▲', '▼', '◄', '►']);
    let mut frames = (0..).map(|_| {
        fixture.view.state.cycle += 1;
        fixture.after(crate::Game::step)
    });
    let screen = frames.find(is_marching).unwrap();
    (fixture, screen)
}

#[test]
fn a_war_fits_80x24_unscaled_and_needs_no_colour() {
    let (mut fixture, screen) = war();
    let (map, side): (Vec<_>, Vec<_>) =
        screen[1..23].iter().map(|row| row.split_once('│').unwrap()).unzip();
    assert!(!map[0].contains("cells per mark") && map.iter().all(|row| row.chars().count() == 60));
    assert!("1234*░·ox".chars().all(|sign| map[1..21].concat().contains(sign)), "{screen:#?}");
    assert_eq!(map[21], "1 hill  * food  · forager  o laden  ░ trail  x guard  ► army");
    let events = side.iter().skip_while(|row| !row.starts_with("events")).skip(1);
    let events = events.flat_map(|row| row.split_whitespace()).collect::<Vec<_>>().join(" ");
    assert!(events.starts_with(&format!("{}: hill ", fixture.view.state.cycle)), "{events}");
    assert!(
        events.contains(" sends 10 at hill ") && side[..8].concat().contains(" → "),
        "{screen:#?}"
    );

    // Opening the input line does not shrink the map.
    fixture.press(KeyCode::Char(':'));
    assert!(!fixture.after(|_, _| ())[1].contains("cells per mark"));
}

#[test]
fn a_map_uses_the_full_width_to_avoid_scaling_unless_there_is_a_cursor() {
    let fixture = |size| Fixture::new("ants", &[("rules", "trails"), ("size", size)], (80, 24));
    let is_scaled = |screen: &[String]| screen[1].contains("cells per mark");
    let mut wide = fixture("30x80");
    let screen = wide.after(|_, _| ());
    assert!(!is_scaled(&screen) && screen[18].starts_with("events"), "{screen:#?}");
    wide.view.cursor = Cursor::moved(None, cursor::Move::Next, &*wide.game.game, &wide.view.scene);
    assert!(is_scaled(&wide.after(|_, _| ())));
    let screen = fixture("30x81").after(|_, _| ());
    assert!(is_scaled(&screen) && screen[2].contains('│'), "{screen:#?}");
}

#[test]
fn the_events_pane_reports_a_champion_but_not_each_duel() {
    let (mut fixture, _) = war();
    while !fixture.game.game.is_over() {
        fixture.after(crate::Game::step);
    }
    let count =
        |words| fixture.view.events.iter().filter(|(_, line)| line.text.contains(words)).count();
    assert_eq!([count("duel"), count("perk"), count("food"), count(" falls, with ")], [0, 0, 0, 3]);
    assert!(count("has won 15 fights") > 0);
}

#[test]
fn the_cursor_selects_and_follows_a_target_and_stays_when_it_is_gone() {
    let (mut fixture, _) = war();
    let pick = |fixture: &mut Fixture, code| {
        let Action::Pick(how) = fixture.press(code) else { panic!("{code}") };
        let old = fixture.view.cursor.take();
        fixture.view.cursor = Cursor::moved(old, how, &*fixture.game.game, &fixture.view.scene);
        (fixture.after(|_, _| ()).join("\n"), fixture.view.cursor.as_ref().unwrap().at)
    };
    let (screen, hill) = pick(&mut fixture, KeyCode::Left);
    assert!(screen.contains("[1]") && screen.contains("│Hill 1 Bramble"), "{screen}");
    assert!(pick(&mut fixture, KeyCode::Char('n')).0.contains("[2]"));
    fixture.view.cursor = None;
    pick(&mut fixture, KeyCode::Up);
    let direction = if hill.column() < 30 { KeyCode::Right } else { KeyCode::Left };
    let (_, beside) = pick(&mut fixture, direction);
    assert!(beside.column().abs_diff(30) < hill.column().abs_diff(30));

    let marcher = |(screen, _): &(String, _)| screen.contains("│State: marching");
    let (screen, from) =
        (0..99).map(|_| pick(&mut fixture, KeyCode::Char('n'))).find(marcher).unwrap();
    assert!(screen.contains("│Layers, outermost") && screen.contains("1 hill  * food"));
    let screen = fixture.after(|game, cx| (0..9).for_each(|_| game.step(cx)));
    let at = fixture.view.cursor.as_ref().unwrap().at;
    let row: Vec<_> = screen[usize::from(2 + at.row() / 2)].chars().collect();
    assert!(at != from && row[usize::from(at.column()) + 1] == ']', "{screen:#?}");

    let screen = fixture.after(|game, cx| (0..400).for_each(|_| game.step(cx)));
    assert!(screen[1].contains("│picked, now gone"), "{screen:#?}");
    assert_eq!([(); 2].map(|()| fixture.press(KeyCode::Esc)), [Action::Nothing, Action::Leave]);
}

#[test]
fn a_long_table_says_what_is_left_out_and_state_shows_it() {
    let mut fixture = Fixture::new("ants", &[("size", "60x60"), ("hills", "12")], (80, 24));
    let screen = fixture.after(|game, cx| (0..60).for_each(|_| game.step(cx)));
    let side: Vec<_> = screen.iter().filter_map(|row| Some(row.split_once('│')?.1)).collect();
    assert_eq!(side[7], "… 5 more lines", "{screen:#?}");

    let top = fixture.play("1");
    assert!(top[1].starts_with("The meadow") && top[23].starts_with("13 lines below"), "{top:#?}");
    fixture.press(KeyCode::PageDown);
    fixture.press(KeyCode::Up);
    assert_eq!(fixture.after(|_, _| ())[1], top[10]);
    fixture.press(KeyCode::Char(' '));
    let end = fixture.after(|_, _| ());
    assert_eq!(end.iter().filter(|row| row.contains(" #")).count(), 8, "{end:#?}");
}

#[test]
fn warriors_have_a_roster_their_battles_and_a_line_to_type_on() {
    let mut fixture = Fixture::new("warriors", &[], (80, 12));
    fixture.press(KeyCode::Char('S'));
    assert_eq!(
        fixture.play("Warrior Ada 9 Warrior Bors 4 Battle Ada Bors"),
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
    assert_eq!(fixture.press(KeyCode::Enter), Action::Submit("S".into()));
    assert_eq!(fixture.press(KeyCode::Esc), Action::Leave);
}

#[test]
fn a_table_takes_the_width_that_it_needs_and_wraps_rows_that_are_too_wide() {
    let mut fixture = Fixture::new("warriors", &[], (80, 12));
    let screen = fixture.play(&format!("Warrior {} 1234567890", "A".repeat(36)));
    assert!(
        screen[2].starts_with(&format!("{}  1234567890 Warrior", "A".repeat(36))),
        "{screen:#?}"
    );
    let screen = fixture.play(&format!("Warrior {} 9876543210", "B".repeat(75)));
    assert_eq!(screen[3..5], ["B".repeat(75), "    9876543210".into()], "{screen:#?}");
    assert_eq!(screen[5], "latest commands");
}

#[test]
fn tab_opens_the_xray_pane() {
    let mut fixture = knight((120, 24));
    fixture.press(KeyCode::Tab);
    let screen = fixture.play("U1");
    assert!(
        screen[14].starts_with("x-ray (F4") && screen[21].contains("{done: [U1], undone: []}"),
        "{screen:#?}"
    );
}

#[test]
fn a_proposed_key_is_confirmed_changed_or_cancelled() {
    let mut fixture = knight((80, 24));
    fixture.after(|_, _| ());
    let mut with_proposal = |code| {
        fixture.view.proposed = Some("F".into());
        (fixture.press(code), fixture.view.proposed.clone())
    };
    assert_eq!(with_proposal(KeyCode::Enter), (Action::Submit("F".into()), None));
    assert_eq!(with_proposal(KeyCode::Char('f')), (Action::Submit("F".into()), None));
    assert_eq!(with_proposal(KeyCode::Char('s')), (Action::Propose("S".into()), None));
    assert_eq!(with_proposal(KeyCode::Esc), (Action::Nothing, None));
    assert_eq!(
        keys::press(&mut fixture.view, KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        Action::Quit
    );
}

#[test]
fn a_game_replaces_any_key_that_is_not_reserved() {
    let mut fixture = Fixture::new("ants", &[], (80, 24));
    fixture.after(|_, _| ());
    let bind = |key| crate::Key::new(crate::Press::Char(key), "own", format!("own {key}"));
    fixture.view.keys = " .,+-=pnq:".chars().map(bind).collect();
    for key in " .,+-=pnq".chars() {
        assert_eq!(fixture.press(KeyCode::Char(key)), Action::Propose(format!("own {key}")));
    }
    assert_eq!(keys::legend(&fixture.view)[1..], ["←→ pick", ": type", "Esc back"]);
    assert_eq!(fixture.press(KeyCode::Char(':')), Action::Nothing);
    assert!(fixture.view.input.is_some());
}

#[test]
fn another_scene_covers_the_game_until_a_key_is_pressed() {
    let mut fixture = Fixture::new("ants", &[], (80, 24));
    assert!(fixture.play("inspect 2")[1].starts_with("Ant 2: warrior"));
    assert_eq!(fixture.press(KeyCode::Char('q')), Action::Nothing);
    assert!(fixture.after(|_, _| ())[1].starts_with("The meadow"));
}

#[test]
fn the_screen_can_be_drawn_at_any_size() {
    let mut fixtures = [
        Fixture::new("ants", &[("size", "90x300")], (1, 1)),
        Fixture::new("ants", &[("rules", "trails")], (1, 1)),
        knight((1, 1)),
        Fixture::new("warriors", &[], (1, 1)),
    ];
    for fixture in &mut fixtures {
        for (width, height) in [1, 2, 3, 5, 36, 37, 38, 300]
            .into_iter()
            .flat_map(|w| [1, 2, 3, 4, 7, 90].map(|h| (w, h)))
        {
            fixture.size = (width, height);
            fixture.press(KeyCode::Tab);
            fixture.press(KeyCode::Char(':'));
            let old = fixture.view.cursor.take().filter(|_| height > 1);
            fixture.view.cursor =
                Cursor::moved(old, cursor::Move::Next, &*fixture.game.game, &fixture.view.scene)
                    .filter(|_| width != 3);
            assert_eq!(fixture.after(crate::Game::step).len(), usize::from(height));
        }
    }
}

#[test]
fn a_paused_clock_waits_for_ever_and_a_running_one_keeps_its_speed() {
    let mut clock = Clock::new();
    assert_eq!((clock.timeout(), clock.due(Instant::now())), (None, 0));
    clock.toggle();
    clock.follow(Some(1));
    assert_eq!(
        (clock.timeout(), clock.to_string()),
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
