//! Seeded games, with the output and the saves that the first release produced.
//!
//! An `.input` file has a command line, followed by the typed lines. The play and the saves must
//! never change. To reword a menu, a tip or an error, edit the `.output` file.

use std::fs::read_to_string;

use crate::support::{Folder, Outcome, files, project};

#[test]
fn every_transcript_is_reproduced() {
    let inputs = files(&project("tests/transcripts"), ".input");
    assert!(inputs.len() >= 7);
    for path in inputs {
        let [input, output, save] = ["input", "output", "json"]
            .map(|kind| read_to_string(path.with_extension(kind)).unwrap());
        let (args, lines) = input.split_once('\n').unwrap();
        let folder = Folder::new();
        let Outcome { status, out, err } = folder.run(&format!("{args} --save end"), lines);
        let played = format!("{out}--- errors\n{err}--- status {}\n", status.unwrap());
        let played = played.replace("saves\\", "saves/");
        let first_difference = played.lines().zip(output.lines()).find(|(new, old)| new != old);
        assert!(played == output, "{}: {first_difference:?}", path.display());
        assert!(folder.read("saves/end.json") == save, "{}: the save differs", path.display());
    }
}
