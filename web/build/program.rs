//! The program as WebAssembly, with the script that starts it and its source.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

use crate::paths::PublicPaths;

const TARGET: &str = "wasm32-unknown-unknown";

const OWN_PACKAGES: [&str; 5] =
    ["tiltyard", "tiltyard-games", "tiltyard-patterns", "tiltyard-session", "tiltyard-web-engine"];

const PROFILE: [&str; 5] = [
    "profile.page.inherits='release'",
    "profile.page.lto='fat'",
    "profile.page.codegen-units=1",
    // No game spends its time in these, so they are optimised for size.
    "profile.page.package.clap_builder.opt-level='z'",
    "profile.page.package.pulldown-cmark.opt-level='z'",
];

const RUSTC_FLAGS: [&str; 2] = [
    // What must be quick is marked `#[inline]`. Inlining less of the rest keeps the page under 2 MB.
    "-Cllvm-args=--inline-threshold=110",
    // Every browser that can run the page has SIMD.
    "-Ctarget-feature=+simd128",
];

/// Which of a package's programs is built.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Only,
    Bin(&'a str),
    Example(&'a str),
}

pub struct Program {
    pub module: Vec<u8>,
    pub glue: String,
    /// The path and text of each plugin file, for the stepper.
    pub sources: Vec<Value>,
    /// The source files that are not part of Tiltyard.
    pub plugin_files: Vec<Utf8PathBuf>,
}

impl Program {
    pub fn build(choice: Choice<'_>) -> Result<Self> {
        check_target()?;
        let mut command = MetadataCommand::new();
        command.other_options(["--filter-platform".into(), TARGET.into()]);
        let metadata = command.exec().context("there is no crate here")?;
        let paths = PublicPaths::new(&metadata, ask_rustc(&["--print", "sysroot"])?);
        let wasm = compile(choice, &paths)?;
        let plugin_files = plugin_files(&wasm, &metadata)?;
        let source = |file: &Utf8PathBuf| {
            Ok(json!({ "path": paths.of(file.as_ref()), "text": fs::read_to_string(file)? }))
        };
        let sources = plugin_files.iter().map(source).collect::<Result<_>>()?;

        let folder = tempfile::tempdir()?;
        let mut bindgen = Bindgen::new();
        bindgen.input_path(&wasm).out_name("engine").no_modules(true)?.remove_name_section(true);
        bindgen.generate(folder.path()).context("the program is not one that calls `App::run`")?;
        Ok(Self {
            module: fs::read(folder.path().join("engine_bg.wasm"))?,
            glue: fs::read_to_string(folder.path().join("engine.js"))?,
            sources,
            plugin_files,
        })
    }
}

fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| name.into()))
}

fn ask_rustc(args: &[&str]) -> Result<PathBuf> {
    let answer = tool("RUSTC", "rustc").args(args).output().context("cannot run rustc")?;
    Ok(String::from_utf8(answer.stdout)?.trim().into())
}

fn check_target() -> Result<()> {
    ensure!(
        ask_rustc(&["--print", "target-libdir", "--target", TARGET])?.is_dir(),
        "Rust's WebAssembly target is missing. This adds it:\n\n    rustup target add {TARGET}"
    );
    Ok(())
}

/// Cargo takes its flags from one place only, and prefers the environment to its settings.
fn add_rustc_flags(cargo: &mut Command, flags: Vec<String>) {
    const ENCODED: &str = "CARGO_ENCODED_RUSTFLAGS";
    let encoded =
        env::var(ENCODED).map(|all| all.split_terminator('\x1f').map(String::from).collect());
    let plain =
        |_| env::var("RUSTFLAGS").map(|all| all.split_whitespace().map(String::from).collect());
    match encoded.or_else(plain) {
        Ok(theirs) => cargo.env(ENCODED, [theirs, flags].concat().join("\x1f")),
        Err(_) => cargo.args(["--config", &format!("target.{TARGET}.rustflags={}", json!(flags))]),
    };
}

fn compile(choice: Choice<'_>, paths: &PublicPaths) -> Result<Utf8PathBuf> {
    let mut cargo = tool("CARGO", "cargo");
    cargo.args(["build", "--profile", "page", "--target", TARGET]);
    cargo.args(PROFILE.iter().flat_map(|setting| ["--config", setting]));
    add_rustc_flags(
        &mut cargo,
        RUSTC_FLAGS.map(String::from).into_iter().chain(paths.rustc_flags()).collect(),
    );
    cargo.args(["--message-format", "json-render-diagnostics"]).stdout(Stdio::piped());
    match choice {
        Choice::Only => cargo.arg("--bins"),
        Choice::Bin(name) => cargo.args(["--bin", name]),
        Choice::Example(name) => cargo.args(["--example", name]),
    };
    let mut cargo = cargo.spawn().context("cannot run cargo")?;
    let messages = Message::parse_stream(BufReader::new(cargo.stdout.take().context("no output")?));
    let programs = messages.flatten().filter_map(|message| match message {
        Message::CompilerArtifact(Artifact { executable, .. }) => executable,
        _ => None,
    });
    let programs: Vec<_> = programs.collect();
    ensure!(cargo.wait()?.success(), "the program does not build for WebAssembly");
    match &programs[..] {
        [only] => Ok(only.clone()),
        [] => bail!("this package has no program; --example names an example"),
        _ => bail!("this package has several programs; --bin names one"),
    }
}

/// Returns the Rust files that `wasm` was built from, except those that Tiltyard's crates embed.
fn plugin_files(wasm: &Utf8Path, metadata: &Metadata) -> Result<Vec<Utf8PathBuf>> {
    let is_embedded = |file: &Utf8Path| {
        let mut packages =
            metadata.packages.iter().filter(|it| OWN_PACKAGES.contains(&it.name.as_str()));
        packages.any(|it| file.starts_with(it.manifest_path.with_file_name("src")))
    };
    // Cargo lists the files next to the program, as a rule for make.
    let rule = fs::read_to_string(wasm.with_extension("d"))?.replace("\\ ", "\0");
    let files = rule.split_whitespace().skip(1).map(|it| Utf8PathBuf::from(it.replace('\0', " ")));
    Ok(files.filter(|file| file.extension() == Some("rs") && !is_embedded(file)).collect())
}
