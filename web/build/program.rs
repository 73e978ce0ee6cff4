//! The program as WebAssembly, with the script that starts it and its source.

use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

const CONFIG: [&str; 5] = [
    "profile.page.inherits='release'",
    "profile.page.lto='fat'",
    "profile.page.codegen-units=1",
    // What must be quick is marked `#[inline]`. Inlining less of the rest keeps the page under 2 MB.
    "target.wasm32-unknown-unknown.rustflags=['-Cllvm-args=--inline-threshold=110']",
    // Every browser that can run the page has SIMD.
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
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
    /// Each file's path and text, for the stepper.
    pub sources: Vec<Value>,
}

impl Program {
    pub fn build(choice: Choice<'_>) -> Result<Self> {
        check_target()?;
        let metadata = MetadataCommand::new().no_deps().exec().context("there is no crate here")?;
        let wasm = compile(choice)?;

        let folder = tempfile::tempdir()?;
        let mut bindgen = Bindgen::new();
        bindgen.input_path(&wasm).out_name("engine").no_modules(true)?.remove_name_section(true);
        bindgen.generate(folder.path()).context("the program is not one that calls `App::run`")?;
        Ok(Self {
            module: fs::read(folder.path().join("engine_bg.wasm"))?,
            glue: fs::read_to_string(folder.path().join("engine.js"))?,
            sources: sources(&wasm, &metadata.workspace_root)?,
        })
    }
}

fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| name.into()))
}

fn check_target() -> Result<()> {
    let mut rustc = tool("RUSTC", "rustc");
    let answer = rustc.args(["--print", "target-libdir", "--target", TARGET]).output();
    let folder = String::from_utf8(answer.context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "Rust's WebAssembly target is missing. This adds it:\n\n    rustup target add {TARGET}"
    );
    Ok(())
}

fn compile(choice: Choice<'_>) -> Result<Utf8PathBuf> {
    let mut cargo = tool("CARGO", "cargo");
    cargo.args(["build", "--profile", "page", "--target", TARGET]);
    cargo.args(CONFIG.iter().flat_map(|setting| ["--config", setting]));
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

/// The Rust files that `wasm` was built from, but for the framework's, which that has itself.
fn sources(wasm: &Utf8Path, workspace: &Utf8Path) -> Result<Vec<Value>> {
    let framework = Path::new(env!("CARGO_MANIFEST_DIR")).join("../patterns").canonicalize()?;
    let is_built_in =
        |file: &Utf8Path| file.canonicalize().is_ok_and(|it| it.starts_with(&framework));
    // Cargo lists them beside the program, as a rule for make.
    let rule = fs::read_to_string(wasm.with_extension("d"))?.replace("\\ ", "\0");
    let files = rule.split_whitespace().skip(1).map(|it| Utf8PathBuf::from(it.replace('\0', " ")));
    let files = files.filter(|file| file.extension() == Some("rs") && !is_built_in(file));
    let source = |file: Utf8PathBuf| {
        let path = file.strip_prefix(workspace).unwrap_or(&file).as_str().replace('\\', "/");
        Ok(json!({ "path": path, "text": fs::read_to_string(&file)? }))
    };
    files.map(source).collect()
}
