//! Seeded play as the first release printed and saved it.
//!
//! An `.input` is a command line and then what is typed. Play and saves never change here; the
//! wording of a menu may, by hand and on purpose.

use std::fs::read_to_string;

use crate::support::{Folder, Ran, files, project};

#[test]
fn every_transcript_plays_as_it_did() {
    let inputs = files(&project("tests/transcripts"), ".input");
    assert!(inputs.len() >= 7);
    for path in inputs {
        let [input, output, save] = ["input", "output", "json"]
            .map(|kind| read_to_string(path.with_extension(kind)).unwrap());
        let (args, lines) = input.split_once('\n').unwrap();
        let folder = Folder::new();
        let Ran { status, out, err } = folder.run(&format!("{args} --save end"), lines);
        let played = format!("{out}--- errors\n{err}--- status {}\n", status.unwrap());
        let played = played.replace("saves\\", "saves/");
        let first_difference = played.lines().zip(output.lines()).find(|(new, old)| new != old);
        assert!(played == output, "{}: {first_difference:?}", path.display());
        assert!(folder.read("saves/end.json") == save, "{}: another save", path.display());
    }
}
