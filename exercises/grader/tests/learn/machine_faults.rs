//! A fault of the machine is never a mark, and an interrupted run leaves nothing behind.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tiltyard_learn::build::print_rustc_path;

use crate::support::{TestFolder, chain1_with, finish, let_children_get_ctrl_c};

const OLD_GRADES: &str = "student,exercise,result,cause\nann,chain1,pass,\n";

fn write_script(folder: &TestFolder, name: &str, commands: &str) {
    folder.write(name, format!("#!/bin/sh\n{commands}\n"));
    fs::set_permissions(folder.path(name), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn nobody_is_graded_if_the_linker_is_broken_or_breaks_later() {
    let rustc = print_rustc_path(&["sysroot"]).unwrap().join("bin/rustc").display().to_string();
    for working_runs in [0, 1] {
        let folder = TestFolder::new();
        folder.write("class/ann/chain1.rs", chain1_with(""));
        folder.write("grades.csv", OLD_GRADES);
        folder.write("runs", "");
        // Cargo still gets the real compiler. Only the grader asks for the sysroot in this way.
        let (sysroot, runs) = (folder.path("sysroot"), folder.path("runs"));
        let wrapper =
            format!(r#"[ "$*" = "--print sysroot" ] && echo {sysroot} || exec {rustc} "$@""#);
        write_script(&folder, "rustc", &wrapper);
        let compiler = format!(
            r#"echo >> {runs}; [ $(wc -l < {runs}) -gt {working_runs} ] && set -- "$@" -Clinker=false -Clinker-flavor=wasm-ld
            exec {rustc} "$@""#
        );
        write_script(&folder, "sysroot/bin/rustc", &compiler);

        let mut grade = folder.command("grade @class --csv @grades.csv --only chain1");
        let (status, output) = finish(grade.env("RUSTC", folder.path("rustc")));
        assert!(status == 1 && output.contains("nobody was graded"), "{output}");
        assert!(output.contains("linking with `false` failed"), "{output}");
        assert_eq!(folder.read("grades.csv"), OLD_GRADES);
    }
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    let_children_get_ctrl_c();
    let folder = TestFolder::new();
    folder.write("class/ann/chain1.rs", chain1_with("while !line.is_empty() {}"));
    folder.write("out/grades.csv", OLD_GRADES);
    folder.write("temp/.keep", "");
    // Build the grader first, so that only its own files are in the temporary folder.
    assert_eq!(folder.run("grade @class --csv @other.csv --only state1").0, 0);

    let entries = |name: &str| fs::read_dir(folder.path(name)).unwrap().count();
    let mut grade = folder
        .command("grade @class --csv @out/grades.csv --feedback @out/feedback --seconds 3600");
    let mut grader = grade.env("TMPDIR", folder.path("temp")).process_group(0).spawn().unwrap();
    while entries("temp") == 1 && grader.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    kill_process_group(Pid::from_child(&grader), Signal::INT).unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    assert_eq!((entries("temp"), entries("out")), (1, 1));
    assert_eq!(folder.read("out/grades.csv"), OLD_GRADES);
}
