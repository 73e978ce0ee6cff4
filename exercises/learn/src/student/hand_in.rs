//! `cargo learn hand-in`: packs the files that the student has changed into one archive.
//!
//! The archive is not compressed and has no dates, so the web page can write the same bytes.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::{Attempts, Workbook};
use crate::source::fingerprint;
use crate::{files, terminal};

/// The comment that identifies an archive as one that `hand-in` wrote.
const SIGNATURE: &str = "Tiltyard hand-in";

pub fn hand_in(workbook: &Workbook<'_>, path: &Path) -> Result<()> {
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    ensure!(is_zip, "cannot write {}: the name must end in .zip", path.display());
    if let Some(old) = files::read_if_present(path)? {
        let old = ZipArchive::new(Cursor::new(old));
        let is_ours = old.is_ok_and(|old| old.comment() == SIGNATURE.as_bytes());
        ensure!(
            is_ours,
            "{} exists, and is not an earlier hand-in; use another name",
            path.display()
        );
    }

    let (mut archive, mut names) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Stored)
        .system(System::Unix);
    for file in workbook.course.work_files() {
        let answer = workbook.read(&file.name)?;
        let copies = match workbook.course.find_challenge(&file.name) {
            Ok(challenge) => Attempts::read(challenge, workbook)?.files(),
            Err(_) => Vec::new(),
        };
        if copies.is_empty() && fingerprint(&answer) == fingerprint(&file.starter) {
            continue;
        }
        for (path, text) in [(format!("{}.rs", file.name), answer)].into_iter().chain(copies) {
            archive.start_file(format!("workbook/{path}"), options)?;
            archive.write_all(text.as_bytes())?;
        }
        names.push(file.name);
    }
    let folder = terminal::short_path(&workbook.folder);
    ensure!(
        !names.is_empty(),
        "there is nothing to hand in: no file in {folder} has been changed; \
         if your work is elsewhere, add --course or --workbook"
    );
    archive.set_comment(SIGNATURE)?;
    files::replace(path, &archive.finish()?.into_inner())?;
    terminal::print_wrapped(&format!("Wrote {}, with {}.", path.display(), names.join(", ")));
    Ok(())
}
