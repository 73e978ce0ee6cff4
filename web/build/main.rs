//! `cargo web`: builds the program in the current folder as a web page, and writes or serves it.

#![expect(clippy::disallowed_methods, reason = "a build tool has no bus to print through")]

mod exercises;
mod page;
mod paths;
mod program;

use std::fs;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Context, Result, anyhow};
use clap::{Arg, ArgMatches, Command, value_parser};
use tiltyard_learn::course::Course;
use tiny_http::{Header, Response, Server};

use crate::exercises::{OFFICIAL_PLAYGROUND, Playground};
use crate::program::{Program, Target};

fn command() -> Command {
    let flag =
        |name: &'static str, form, help| Arg::new(name).long(name).value_name(form).help(help);
    Command::new("cargo web")
        .bin_name("cargo web")
        .about("Builds the Tiltyard program in this folder as one page, and serves it on localhost")
        .arg(flag("out", "DIR", "Only write DIR/index.html").value_parser(value_parser!(PathBuf)))
        .arg(
            flag("port", "N", "Serve on this port; 0 picks any free port")
                .value_parser(value_parser!(u16))
                .default_value("8000")
                .conflicts_with("out"),
        )
        .arg(flag("bin", "NAME", "Build this binary of the package"))
        .arg(flag("example", "NAME", "Build this example").conflicts_with("bin"))
        .arg(
            flag("course", "DIR", "Offer this folder's exercises instead of the built-in ones")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            flag("playground", "URL|off", "Where the page sends an exercise to be checked")
                .value_parser(Playground::parse)
                .default_value(OFFICIAL_PLAYGROUND),
        )
}

fn run(args: &ArgMatches) -> Result<()> {
    let target = match (args.get_one::<String>("bin"), args.get_one::<String>("example")) {
        (Some(name), _) => Target::Bin(name),
        (_, Some(name)) => Target::Example(name),
        _ => Target::OnlyBin,
    };
    let course = Course::open(args.get_one::<PathBuf>("course").map(PathBuf::as_path))?;
    let playground = args.get_one("playground").context("--playground has no value")?;
    // Check the output file or the port first, so that an error is reported before the long build.
    if let Some(folder) = args.get_one::<PathBuf>("out") {
        let file = folder.join("index.html");
        let unwritable = || format!("cannot write {}", file.display());
        fs::create_dir_all(folder).with_context(unwritable)?;
        page::ensure_replaceable(&file).with_context(unwritable)?;
        let page = build_page(target, &course, playground)?;
        fs::write(&file, &page).with_context(unwritable)?;
        println!("Wrote {} ({} kB).", file.display(), page.len() / 1000);
    } else {
        let server = listen(args.get_one("port").copied().unwrap_or_default())?;
        let page = build_page(target, &course, playground)?;
        println!("The page is at http://{}/ until Ctrl-C.", server.server_addr());
        serve(&server, &page);
    }
    Ok(())
}

fn build_page(target: Target<'_>, course: &Course, playground: &Playground) -> Result<String> {
    let program = Program::build(target)?;
    if !program.plugin_files.is_empty() {
        println!("Anyone who opens the page can read these source files:");
        for file in &program.plugin_files {
            println!("  {file}");
        }
    }
    page::assemble(&program, course, playground)
}

/// Listens on localhost only, so that other machines cannot reach the page.
fn listen(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; choose another with --port")
    })
}

fn serve(server: &Server, page: &str) {
    let headers = ["Content-Type: text/html; charset=utf-8", "Cache-Control: no-cache"];
    let headers = headers.iter().filter_map(|header| header.parse::<Header>().ok());
    for request in server.incoming_requests() {
        let response = match request.url().split('?').next() {
            Some("/" | "/index.html") => {
                headers.clone().fold(Response::from_data(page), Response::with_header)
            }
            _ => Response::from_string("Not found. The page is at /.").with_status_code(404),
        };
        // Keep serving even if this browser has disconnected.
        _ = request.respond(response);
    }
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
