//! Runs the real binary in a pseudo-terminal, with an emulator that tracks the screen's contents.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, Folder};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_mins(1);

pub struct Terminal {
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub emulator: vt100::Parser,
    pub child: Box<dyn Child + Send + Sync>,
}

impl Terminal {
    pub fn start(folder: &Folder, args: &str) -> Self {
        Self::start_program(Path::new(BINARY), folder, args)
    }

    /// Runs `script`, in which `$0` is the real binary.
    pub fn start_script(folder: &Folder, script: &str) -> Self {
        let args = shlex::try_join(["-c", script, BINARY]).unwrap();
        Self::start_program(Path::new("/bin/sh"), folder, &args)
    }

    pub fn start_program(program: &Path, folder: &Folder, args: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(shlex::split(args).unwrap());
        command.cwd(folder.path(""));
        command.env_clear();
        command.env("TMPDIR", folder.path(""));
        command.env("TERM", "xterm");
        command.env("RUST_LOG", "knight::turned=debug");
        let child = pair.slave.spawn_command(command).unwrap();
        let ((sender, output), mut reader) = (channel(), pair.master.try_clone_reader().unwrap());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let keys = pair.master.take_writer().unwrap();
        Self { master: pair.master, keys, output, emulator: vt100::Parser::default(), child }
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: impl Fn(&str) -> bool) -> &mut Self {
        while !condition(&self.emulator.screen().contents()) {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(error) => {
                    panic!("{error}; the screen is:\n{}", self.emulator.screen().contents())
                }
            }
        }
        self
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    /// Waits until `text` is on the screen, and the last line is `prompt`.
    #[track_caller]
    pub fn wait_for_prompt(&mut self, text: &str, prompt: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text) && screen.trim_end().ends_with(prompt))
    }

    /// Returns whether the terminal is in raw mode, where the program receives each key at once.
    pub fn is_raw(&self) -> bool {
        !format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Turns the knight left, so that the game counts as played, and quits.
    pub fn move_and_quit(&mut self) -> u32 {
        self.wait_for("move:")
            .press("L\r")
            .wait_for_prompt("Facing: left", "move:")
            .press("quit\r")
            .wait_for_exit()
    }

    /// Waits for the program to exit, checks that it restored the terminal, and returns its status.
    pub fn wait_for_exit(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(TIMEOUT) {
            self.emulator.process(&bytes);
        }
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !self.is_raw());
        self.child.try_wait().transpose().unwrap_or_else(|| self.child.wait()).unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
