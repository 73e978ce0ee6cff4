//! `cargo web`: builds the program in the present folder as a page, and writes or serves that.

#![expect(clippy::disallowed_methods, reason = "a build tool has no bus to print through")]

mod page;
mod paths;
mod program;
mod server;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::program::{Choice, Program};

fn command() -> Command {
    let flag =
        |name: &'static str, form, help| Arg::new(name).long(name).value_name(form).help(help);
    Command::new("cargo web")
        .bin_name("cargo web")
        .about("Builds the Tiltyard program in this folder as one page, and serves it on localhost")
        .arg(flag("out", "DIR", "Only write DIR/index.html").value_parser(value_parser!(PathBuf)))
        .arg(
            flag("port", "N", "Serve on this port; 0 takes any that is free")
                .value_parser(value_parser!(u16))
                .default_value("8000")
                .conflicts_with("out"),
        )
        .arg(flag("bin", "NAME", "Build this one of the package's programs"))
        .arg(flag("example", "NAME", "Build this example").conflicts_with("bin"))
}

fn run(args: &ArgMatches) -> Result<()> {
    let choice = match (args.get_one::<String>("bin"), args.get_one::<String>("example")) {
        (Some(name), _) => Choice::Bin(name),
        (_, Some(name)) => Choice::Example(name),
        _ => Choice::Only,
    };
    // What can fail at once does so before the long build.
    if let Some(folder) = args.get_one::<PathBuf>("out") {
        let file = folder.join("index.html");
        let unwritable = || format!("cannot write {}", file.display());
        fs::create_dir_all(folder).with_context(unwritable)?;
        page::refuse_to_replace_another(&file).with_context(unwritable)?;
        let page = build_page(choice)?;
        fs::write(&file, &page).with_context(unwritable)?;
        println!("Wrote {} ({} kB).", file.display(), page.len() / 1000);
    } else {
        let server = server::listen(args.get_one("port").copied().unwrap_or_default())?;
        let page = build_page(choice)?;
        println!("The page is at http://{}/ until Ctrl-C.", server.server_addr());
        server::serve(&server, &page);
    }
    Ok(())
}

fn build_page(choice: Choice<'_>) -> Result<String> {
    let program = Program::build(choice)?;
    if !program.plugin_files.is_empty() {
        println!("Anyone who opens the page can read these source files:");
        program.plugin_files.iter().for_each(|file| println!("  {file}"));
    }
    page::assemble(&program)
}

fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
