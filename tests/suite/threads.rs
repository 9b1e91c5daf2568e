//! The output is the same, byte for byte, for any number of threads.

use std::fs;

use crate::support::{cilog, example, gzip};

#[test]
fn any_number_of_threads_prints_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let formats: Vec<_> = cilog_formats::registry()
        .formats()
        .map(|it| it.name())
        .filter(|it| *it != "plain")
        .collect();
    for (index, format) in formats.iter().cycle().take(40).enumerate() {
        let log = example(format);
        fs::write(
            folder.path().join(format!("{index:02}.log")),
            if index % 3 == 0 { gzip(&log) } else { log },
        )
        .unwrap();
    }
    // Long enough for many blocks, and an input whose note has its place too.
    let long = [example("gha").repeat(700), b"\n".repeat(20_000)].concat();
    fs::write(folder.path().join("05-long.log"), long).unwrap();
    fs::write(folder.path().join("20-zeros"), [0; 100]).unwrap();

    let long = folder.path().join("05-long.log");
    let (folder, long) = (folder.path().to_str().unwrap(), long.to_str().unwrap());
    let commands: [(&[&str], usize); 3] = [
        (&["parse", folder, "no-such.log"], 2),
        (&["summary", "--json", folder, "no-such.log"], 2),
        (&["parse", long], 0),
    ];
    for (command, notes) in commands {
        let run = |threads| cilog(&[command, &["--threads", threads]].concat(), b"");
        let one = run("1");
        assert!(one.stdout.lines().count() > 40 && one.stderr.lines().count() >= notes);
        for many in ["2", "7"].map(run) {
            assert!(
                (&many.stdout, &many.stderr, many.status) == (&one.stdout, &one.stderr, one.status),
                "{command:?}"
            );
        }
    }
}

#[test]
fn a_long_packed_log_gives_the_same_even_if_it_breaks_off() {
    let packed = gzip(&example("gha").repeat(400));
    for (input, status) in [(&packed[..], 0), (&packed[..packed.len() * 3 / 4], 2)] {
        for command in [&["summary", "--json"][..], &["tests"]] {
            let [one, two] = ["1", "2"]
                .map(|threads| cilog(&[command, &["--threads", threads]].concat(), input));
            assert!(one.stdout.lines().count() > 250 && one.status == Some(status));
            assert!(
                (two.stdout, two.stderr, two.status) == (one.stdout, one.stderr, one.status),
                "{command:?}"
            );
        }
    }
}
