//! Helpers that run the real binary in a temporary folder.

use std::env;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tiltyard");

/// Starts a small, fast farm that never has a winner.
pub const ENDLESS: &str = "ants --seed 1 --size 9x9 --raid-odds 0 --kill-odds 0";

#[cfg(unix)]
pub const KNIGHT: &str = "knight --seed 7 --size 6x8 --difficulty hard";

/// Runs a game with `lines` piped in, and returns its save.
#[cfg(unix)]
pub fn save_after(args: &str, lines: &str) -> String {
    let folder = Folder::new();
    folder.run(&format!("{args} --save a"), lines).ok();
    folder.read("saves/a.json")
}

/// Returns the absolute form of a `path` that is relative to the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns the path of an example's executable.
///
/// Cargo is not available under Wine, so `TILTYARD_EXAMPLES` can name a folder of built examples.
pub fn example(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("TILTYARD_EXAMPLES").map_or_else(build_examples, Into::into));
    FOLDER.join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// Builds the examples that are out of date, and returns their folder.
fn build_examples() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "--message-format=json", "--examples"]);
    build.args(cfg!(not(feature = "tui")).then_some("--no-default-features"));
    let messages = events(&run_with_input(&mut build, b"").ok());
    let mut examples = messages.iter().filter(|message| message["target"]["kind"][0] == "example");
    let executable = examples.find_map(|message| message["executable"].as_str()).unwrap();
    Path::new(executable).parent().unwrap().into()
}

/// Returns every file under `folder` whose name ends in `ending`, in sorted order.
pub fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, ending));
        } else if path.to_string_lossy().ends_with(ending) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// The exit status, standard output and standard error of a finished process.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Outcome {
    /// Asserts that the run succeeded with nothing on standard error, and returns its output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""));
        self.out
    }

    /// Asserts that the run exited with `status`, and that standard error contains `cause`.
    #[track_caller]
    pub fn fails(&self, status: i32, cause: &str) {
        assert!(
            self.status == Some(status) && self.err.contains(cause),
            "wanted {status} and {cause:?}: {self:#?}"
        );
    }
}

/// A temporary folder to run programs in. It is deleted when dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Reads an autosave without its list of earlier states, for comparison with a normal save.
    #[cfg(unix)]
    pub fn autosave(&self, name: &str) -> String {
        let text = self.read(&format!("saves/{name}.json"));
        text.split_once(",\"supersedes\":").map_or(text.clone(), |(save, _)| format!("{save}}}\n"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Returns the names of all files under `folder`.
    pub fn names(&self, folder: &str) -> Vec<String> {
        files(&self.path(folder), "")
            .iter()
            .map(|file| file.file_name().unwrap().to_string_lossy().into())
            .collect()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(args).unwrap());
        command
    }

    /// Runs the real binary with `input` on its standard input.
    pub fn run(&self, args: &str, input: &str) -> Outcome {
        run_with_input(&mut self.command(args), input.as_bytes())
    }

    /// Runs a shell script in which `tiltyard` is the real binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            env::var("PATH").unwrap()
        );
        run_with_input(self.program("sh").args(["-c", script]).env("PATH", path), b"")
    }

    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        #[cfg(unix)]
        reset_signals_for_children();
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("RUST_LOG")
            .env_remove("RUST_LOG_STYLE")
            .env_remove("TILTYARD_SAVES")
            .env_remove("NO_COLOR");
        command
    }
}

pub fn run_with_input(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may quit before it has read everything.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

/// Returns whether `BLESS` is set, which makes tests rewrite their outdated files.
pub fn is_blessing() -> bool {
    env::var_os("BLESS").is_some()
}

/// Parses the output of `--events`.
pub fn events(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Returns the cells in the column `name` of a CSV `table`.
pub fn column(table: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|other| other == name).unwrap();
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

/// Input for the main menu that, with seed 7, leaves all three games in progress.
pub const THREE_GAMES: &str = "ants --size 12x12\nrun 60\nmenu\n\
    warriors\nWarrior Ada 18446744073709551615\nWarrior Bors 9\nBattle Ada Bors\nWarrior Cai 3\nundo\nmenu\n\
    knight --size 6x8 --difficulty hard\nU1 2(L1) L1 U A\nR\nundo\n";

/// Input that continues each game after [`THREE_GAMES`].
pub const MORE_MOVES: &str =
    "redo\nundo\nundo\nhint\nmenu\nants\nrun 30\nmenu\nwarriors\nredo\nundo\nundo\nStatus\n";

/// A script that runs `cargo test &` starts it with SIGINT ignored. Child processes would inherit
/// that, so no test could stop an endless run. Handlers are not inherited, so this installs one
/// that performs the default action.
#[cfg(unix)]
fn reset_signals_for_children() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use std::sync::{Arc, Once};

    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}

#[cfg(unix)]
pub fn signal(process: u32, signal: rustix::process::Signal) {
    rustix::process::kill_process(
        rustix::process::Pid::from_raw(process.try_into().unwrap()).unwrap(),
        signal,
    )
    .unwrap();
}
