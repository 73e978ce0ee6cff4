//! Runs the real binary in a pseudo-terminal, with an emulator that knows what is on the screen.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, Folder};

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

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
    pub fn wait_until(&mut self, holds: impl Fn(&str) -> bool) -> &mut Self {
        while !holds(&self.emulator.screen().contents()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(error) => {
                    panic!("{error}; the screen is:\n{}", self.emulator.screen().contents())
                }
            }
        }
        self
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    /// Waits until `text` is on the screen, and the last line is `prompt`.
    #[track_caller]
    pub fn see_at(&mut self, text: &str, prompt: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text) && screen.trim_end().ends_with(prompt))
    }

    /// Whether keys reach the program one by one, and are not echoed.
    pub fn is_raw(&self) -> bool {
        !format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Turns the knight to the left, so that his game has been played, and quits.
    pub fn move_and_quit(&mut self) -> u32 {
        self.see("move:").press("L\r").see_at("Facing: left", "move:").press("quit\r").end()
    }

    /// Waits for the end, checks that the terminal is as it was found, and gives the status.
    pub fn end(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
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
