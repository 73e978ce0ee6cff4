//! The checksum at the end of each row. It proves that this very program wrote the row, with
//! these settings, and that nobody has changed it since.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::LazyLock;

use tiltyard_patterns::plugin::Registry;

/// A hash of this program's code. If that cannot be read, it is a number that no other run has.
static PROGRAM: LazyLock<u64> = LazyLock::new(|| {
    let hash = std::env::current_exe().and_then(File::open).and_then(of_stream);
    hash.unwrap_or_else(|_| rand::random())
});

/// A hash of the program, and of the plugins that it has chosen to register.
pub(super) fn of_program(registry: &Registry) -> u64 {
    let mut hasher = DefaultHasher::new();
    PROGRAM.hash(&mut hasher);
    for entry in registry.entries() {
        (entry.plugin, entry.point, &entry.name).hash(&mut hasher);
    }
    hasher.finish()
}

pub(super) fn of_stream(stream: impl Read) -> io::Result<u64> {
    let (mut stream, mut hasher) = (BufReader::new(stream), DefaultHasher::new());
    while let bytes @ [_, ..] = stream.fill_buf()? {
        let length = bytes.len();
        hasher.write(bytes);
        stream.consume(length);
    }
    Ok(hasher.finish())
}

/// The text of the cell. It starts with a letter, so that no spreadsheet takes it for a number.
///
/// The series has a part of its own, so that a table can also be resumed without its series.
pub(super) fn cell(row: impl Hash, series: Option<u64>) -> String {
    let mut hasher = DefaultHasher::new();
    row.hash(&mut hasher);
    let series = series.map(|hash| format!("{hash:016x}")).unwrap_or_default();
    format!("c{:016x}{series}", hasher.finish())
}

/// Whether `cell` could be a checksum, or the start of one.
pub(super) fn is_well_formed(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_hexdigit())
}
