//! Compiles the program to WebAssembly, and collects the source files of its plugins.

use std::io::BufReader;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};
use serde_json::{Value, json};
use tiltyard_learn::build::{WASM_TARGET, ensure_wasm_target, print_rustc_path};
use wasm_bindgen_cli_support::Bindgen;

use crate::paths::PublicPaths;

/// The packages that are no plugin. Those that the stepper can show embed their own source.
const OWN_PACKAGES: [&str; 6] = [
    "tiltyard",
    "tiltyard-cost",
    "tiltyard-games",
    "tiltyard-patterns",
    "tiltyard-session",
    "tiltyard-web-engine",
];

/// The Cargo profile that the program is built with.
const PROFILE: [&str; 3] =
    ["profile.page.inherits='release'", "profile.page.lto='fat'", "profile.page.codegen-units=1"];

/// Every browser that can run the page supports SIMD.
const ENABLE_SIMD: &str = "-Ctarget-feature=+simd128";

/// Which of a package's programs to build.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    OnlyBin,
    Bin(&'a str),
    Example(&'a str),
}

pub struct Program {
    pub module: Vec<u8>,
    /// The JavaScript that wasm-bindgen generates to load the module.
    pub glue: String,
    /// The path and text of each plugin file, for the stepper.
    pub sources: Vec<Value>,
    /// The source files that are not part of Tiltyard.
    pub plugin_files: Vec<Utf8PathBuf>,
}

impl Program {
    pub fn build(target: Target<'_>) -> Result<Self> {
        ensure_wasm_target()?;
        let mut command = MetadataCommand::new();
        command.other_options(["--filter-platform".into(), WASM_TARGET.into()]);
        let metadata = command.exec().context("there is no crate here")?;
        let paths = PublicPaths::new(&metadata, print_rustc_path(&["sysroot"])?);
        let wasm = compile(target, &paths)?;
        let plugin_files = plugin_files(&wasm, &metadata)?;
        let source = |file: &Utf8PathBuf| {
            Ok(json!({ "path": paths.remap(file.as_ref()), "text": fs::read_to_string(file)? }))
        };
        let sources = plugin_files.iter().map(source).collect::<Result<_>>()?;

        let folder = tempfile::tempdir()?;
        anstream::eprintln!("Packing the page...");
        let mut bindgen = Bindgen::new();
        bindgen.input_path(&wasm).out_name("engine").no_modules(true)?.remove_name_section(true);
        bindgen.generate(folder.path()).context("the program does not call `App::run`")?;
        Ok(Self {
            module: fs::read(folder.path().join("engine_bg.wasm"))?,
            glue: fs::read_to_string(folder.path().join("engine.js"))?,
            sources,
            plugin_files,
        })
    }
}

/// Adds `flags` to the user's own compiler flags.
///
/// Cargo reads flags from one source only, and prefers the environment to its configuration.
fn add_rustc_flags(cargo: &mut Command, flags: Vec<String>) {
    const ENCODED: &str = "CARGO_ENCODED_RUSTFLAGS";
    let encoded =
        env::var(ENCODED).map(|all| all.split_terminator('\x1f').map(String::from).collect());
    let plain =
        |_| env::var("RUSTFLAGS").map(|all| all.split_whitespace().map(String::from).collect());
    match encoded.or_else(plain) {
        Ok(existing) => cargo.env(ENCODED, [existing, flags].concat().join("\x1f")),
        Err(_) => {
            cargo.args(["--config", &format!("target.{WASM_TARGET}.rustflags={}", json!(flags))])
        }
    };
}

fn compile(target: Target<'_>, paths: &PublicPaths) -> Result<Utf8PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--profile", "page", "--target", WASM_TARGET]);
    cargo.args(PROFILE.iter().flat_map(|setting| ["--config", setting]));
    let mut flags = vec![ENABLE_SIMD.to_owned()];
    flags.extend(paths.rustc_flags());
    add_rustc_flags(&mut cargo, flags);
    cargo.args(["--message-format", "json-render-diagnostics"]).stdout(Stdio::piped());
    match target {
        Target::OnlyBin => cargo.arg("--bins"),
        Target::Bin(name) => cargo.args(["--bin", name]),
        Target::Example(name) => cargo.args(["--example", name]),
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
        [] => bail!("this package has no program; choose an example with --example"),
        _ => bail!("this package has several programs; choose one with --bin"),
    }
}

/// Returns the Rust files that `wasm` was built from, except those of Tiltyard's own crates.
fn plugin_files(wasm: &Utf8Path, metadata: &Metadata) -> Result<Vec<Utf8PathBuf>> {
    let is_built_in = |file: &Utf8Path| {
        let is_own = |name: &str| OWN_PACKAGES.contains(&name);
        let mut packages = metadata.packages.iter().filter(|package| is_own(&package.name));
        packages.any(|package| file.starts_with(package.manifest_path.with_file_name("src")))
    };
    // Cargo lists the files in a Makefile rule next to the program. Spaces in paths are escaped.
    let rule = fs::read_to_string(wasm.with_extension("d"))?.replace("\\ ", "\0");
    let files =
        rule.split_whitespace().skip(1).map(|path| Utf8PathBuf::from(path.replace('\0', " ")));
    Ok(files.filter(|file| file.extension() == Some("rs") && !is_built_in(file)).collect())
}
