//! Answers that misbehave get the same verdict natively and in the grader, and reach nothing.

use std::path::Path;

use crate::support::{TestFolder, chain1_with, finish, solution};

#[test]
fn a_crash_has_the_same_cause_natively_and_in_the_grader() {
    let folder = TestFolder::new();
    let utf16 = format!("\u{feff}{}", solution("chain1").replace('\n', "\r\n"));
    let latin1 = [b"// \xc9l\xe8ve\n", solution("chain1").as_bytes()].concat();
    let with = |code: &str| chain1_with(code).into_bytes();
    let forged = "#[macro_export] macro_rules! format { ($($all:tt)*) => { return Ok(()) } }";
    let answers = [
        (utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(), ""),
        (latin1, ""),
        (with("print!(\"{}\", \"x\".repeat(999_999))"), ""),
        (with("serde_json::json!(std::collections::HashSet::from([1]).len())"), ""),
        (with("let x: u8 = \"\""), "It does not compile: line 29: mismatched types"),
        (with("if true {"), "It does not compile: line 30: this file contains an unclosed"),
        (with("unsafe {}"), "It does not compile: line 29: usage of an `unsafe` block"),
        (with("const _: () = loop {}"), "It does not compile: line 29: constant evaluation"),
        (with("macro_rules! m { () => { m!() } } m!()"), "It does not compile: a macro"),
        (with("std::time::Instant::now()"), "Line 29 uses `Instant::now`"),
        (with("assert!(line.is_empty(), \"oh\")"), "Your code panics: oh"),
        (with("_ = std::panic::catch_unwind(|| panic!(\"oh\"))"), "Your code panics: oh"),
        (with("_ = line.len() as u8 + 255"), "Your code panics: attempt to add with overflow"),
        (with("pass_down(chain, line)"), "It overflows its stack"),
        (with("println!(\"passed\"); std::process::exit(0)"), "It ends the program"),
        (with("while !line.is_empty() {}"), "It does not end"),
        #[cfg(target_os = "linux")]
        (with("std::hint::black_box(vec![1_u8; 3 << 29])"), "It runs out of memory"),
        (
            format!(
                "#![macro_use]\n{}{forged}",
                chain1_with("chain.reverse()").replace("format!", "std::format!")
            )
            .into(),
            "`pass_down` should call",
        ),
    ];
    for (student, (answer, _)) in answers.iter().enumerate() {
        folder.write(&format!("class/s{student:02}/chain1.rs"), answer);
    }
    let rows = folder.grade("class", "--only chain1 --seconds 2");
    assert_eq!(rows.len(), answers.len());
    for ((answer, cause), row) in answers.iter().zip(rows) {
        assert!(
            row.cause.starts_with(cause) && row.cause.is_empty() == cause.is_empty(),
            "{row:?}"
        );
        folder.write("workbook/chain1.rs", answer);
        let (status, output) = folder.run("check chain1 --seconds 2");
        assert!(status == i32::from(!cause.is_empty()) && output.contains(cause), "{output}");
    }
}

#[test]
fn an_answer_cannot_reach_the_teachers_files_variables_or_network() {
    let folder = TestFolder::new();
    folder.write("secret", "\"hunter2\"");
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (secret, marker, address) =
        (folder.path("secret"), folder.path("marker"), server.local_addr().unwrap());
    // Calling a macro through another one hides it from the search for forbidden code.
    let call = "macro_rules! call { ($m:ident, $a:tt) => { $m!($a) } }";
    let stop = "macro_rules! m { () => { m!() } } m!()";
    let answers = [
        (
            format!(
                "assert!(std::fs::read({secret:?}).is_err() && std::fs::write({marker:?}, \"\").is_err())"
            ),
            "",
        ),
        (format!("assert!(std::net::TcpStream::connect(\"{address}\").is_err())"), ""),
        ("assert!(std::env::var(\"TEACHERS_TOKEN\").is_err())".into(), ""),
        (format!("panic!(include_str!({secret:?}))"), "Line 29 uses `include_str!`"),
        (format!("{call} panic!(call!(include, {secret:?}))"), "It reads another file"),
        (format!("{call} compile_error!(call!(include_str, {secret:?}))"), "It reads another file"),
        (
            format!("{call} compile_error!(call!(include_str, {secret:?})); {stop}"),
            "It does not compile",
        ),
        (format!("# [path = {secret:?}] mod other"), "It reads another file"),
        (format!("{call} panic!(call!(env, \"TEACHERS_TOKEN\"))"), "It reads another file"),
        ("unsafe extern \"C\" { safe fn report(a: u32); } report(1)".into(), "It does not compile"),
    ];
    for (student, (code, _)) in answers.iter().enumerate() {
        folder.write(&format!("class/s{student}/chain1.rs"), chain1_with(code));
    }
    let mut grade = folder.command("grade @class --only chain1 --feedback @feedback");
    let (status, output) = finish(grade.env("TEACHERS_TOKEN", "hunter2"));
    assert!(status == 0 && !output.contains("hunter2"), "{output}");
    for (student, (_, cause)) in answers.iter().enumerate() {
        let feedback = folder.read(&format!("feedback/s{student}.txt"));
        assert_eq!(feedback.contains("chain1: pass"), cause.is_empty(), "{feedback}");
        assert!(feedback.contains(cause) && !feedback.contains("hunter2"), "{feedback}");
    }
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err() && !Path::new(&marker).exists());
}
