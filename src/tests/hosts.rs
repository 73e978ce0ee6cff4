//! The terminal and the page behind one interface, driven as a player would use them.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{fs, thread};

use serde_json::{Map, Value, json};
use tempfile::TempDir;
use tiltyard_web_engine::HeadlessEngine;

use super::Game;
use crate::terminal::{self, Console};
use crate::{App, Builtins, Bus};

pub trait Host {
    fn start(&mut self, game: &Game);
    fn show(&mut self, game: &Game);
    fn enter(&mut self, line: &str);
    fn load(&mut self, save: &str);
    fn delete(&mut self, save: &str);
    /// Quits and starts again. Returns whether the games are still in progress.
    fn restart(&mut self, active: Option<&Game>) -> bool;
    /// Returns the text of each save, by name.
    fn saves(&mut self) -> BTreeMap<String, String>;
}

/// The whole program on its own thread, with a real folder of saves.
pub struct Terminal {
    program: Program,
    folder: TempDir,
}

struct Program {
    lines: Sender<String>,
    /// Receives a message whenever the program waits for a line. It closes when the program ends.
    waiting: Receiver<()>,
    output: Receiver<Vec<u8>>,
}

struct Keyboard(Sender<()>, Receiver<String>);

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        _ = self.0.send(());
        self.1.recv().unwrap_or_default().as_bytes().read(buffer)
    }
}

impl Program {
    fn start(folder: &TempDir) -> Self {
        let ((lines, typed), (waits, waiting), (out, output)) = (channel(), channel(), channel());
        let folder = folder.path().to_owned();
        thread::spawn(move || {
            let console = Console::interactive(Keyboard(waits, typed), out, folder);
            terminal::run(App::new().plugin(Builtins).registry().as_ref(), [], console, Bus::new())
        });
        waiting.recv().unwrap();
        Self { lines, waiting, output }
    }
}

impl Terminal {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { program: Program::start(&folder), folder }
    }
}

impl Host for Terminal {
    fn start(&mut self, game: &Game) {
        self.enter("menu");
        self.enter(&game.command());
    }

    fn show(&mut self, game: &Game) {
        self.enter("menu");
        self.enter(game.name.rsplit('/').next().unwrap());
        if let [("puzzle", number)] = &game.settings()[..] {
            self.enter(number);
        }
    }

    fn enter(&mut self, line: &str) {
        self.program.lines.send(format!("{line}\n")).unwrap();
        assert_eq!(self.program.waiting.recv().is_err(), line == "quit");
        let output = String::from_utf8(self.program.output.try_iter().flatten().collect()).unwrap();
        assert!(!output.contains("error:"), "{line}: {output}");
    }

    fn load(&mut self, save: &str) {
        self.enter(&format!("load {save}"));
    }

    fn delete(&mut self, save: &str) {
        fs::remove_file(self.folder.path().join(format!("{save}.json"))).unwrap();
    }

    fn restart(&mut self, _: Option<&Game>) -> bool {
        self.enter("quit");
        self.program = Program::start(&self.folder);
        false
    }

    fn saves(&mut self) -> BTreeMap<String, String> {
        let files = fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let save = |path: std::path::PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
            Some((name.into(), fs::read_to_string(&path).unwrap()))
        };
        files.filter_map(save).collect()
    }
}

/// The page's engine, with a map in place of the browser's storage.
pub struct Page {
    engine: HeadlessEngine,
    files: Map<String, Value>,
}

impl Page {
    pub fn new() -> Self {
        let engine = HeadlessEngine::new(&[&Builtins], &[]).unwrap();
        Self { engine, files: Map::new() }
    }

    fn send(&mut self, message: &Value) -> Value {
        let answer = self.engine.answer(&message.to_string());
        serde_json::from_str::<Result<_, String>>(&answer).unwrap().unwrap()
    }

    fn order(&mut self, order: &Value) {
        let report = self.send(&json!({ "order": order }));
        let troubles = report["troubles"].as_array().unwrap();
        assert!(troubles.iter().all(|trouble| trouble["isWarning"] == true), "{troubles:?}");
        self.files.extend(report["files"].as_object().unwrap().clone());
        if !report["progress"].is_null() {
            self.order(&json!({ "to": "goOn" }));
        }
    }
}

impl Host for Page {
    fn start(&mut self, game: &Game) {
        let settings =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(game.settings()).finish();
        self.order(&json!({ "to": "follow", "link": format!("{}/{settings}", game.kind()) }));
    }

    fn show(&mut self, game: &Game) {
        self.order(&json!({ "to": "show", "game": game.name }));
    }

    fn enter(&mut self, line: &str) {
        self.order(&json!({ "to": "type", "line": line }));
    }

    fn load(&mut self, save: &str) {
        self.order(&json!({ "to": "load", "name": save }));
    }

    fn delete(&mut self, save: &str) {
        self.order(&json!({ "to": "remove", "name": save }));
    }

    fn restart(&mut self, active: Option<&Game>) -> bool {
        let world = json!({ "query": { "for": "world" } });
        let before = self.send(&world);
        let checkpoints = self.send(&json!({ "query": { "for": "checkpoints" } }));
        *self = Self { files: self.files.clone(), ..Self::new() };
        self.order(&json!({ "to": "sync", "files": self.files }));
        for checkpoint in checkpoints.as_object().unwrap().values() {
            self.order(&json!({ "to": "restore", "checkpoint": checkpoint }));
        }
        active.inspect(|game| self.show(game));
        assert!(self.send(&world) == before);
        true
    }

    fn saves(&mut self) -> BTreeMap<String, String> {
        let save = |(name, file): (&String, &Value)| {
            Some((name.strip_suffix(".json")?.into(), file["text"].as_str()?.into()))
        };
        self.files.iter().filter_map(save).collect()
    }
}
