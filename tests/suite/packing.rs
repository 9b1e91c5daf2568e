//! Archives, folders and pipes give what the clean log gives, and damage is reported.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::pack::*;
use crate::support::{self, Run, cilog, command, example, gzip};

fn summary(input: &[u8]) -> Run {
    cilog(&["summary", "--json"], input)
}

fn without_source(run: &Run) -> Vec<Value> {
    let mut jobs = run.json();
    for job in &mut jobs {
        job["source"] = Value::Null;
    }
    jobs
}

fn column(run: &Run, key: &str) -> Value {
    run.json().iter().map(|job| job[key].clone()).collect()
}

#[test]
fn every_packing_gives_the_clean_logs_summary() {
    for format in cilog_formats::registry().formats().filter(|it| it.name() != "plain") {
        let log = example(format.name());
        let clean = without_source(&summary(&log));
        for (name, pack) in COMPRESSORS.into_iter().chain(ARCHIVERS) {
            let run = summary(&pack(&log));
            assert_eq!(
                (run.status, run.stderr.as_str(), &without_source(&run)),
                (Some(0), "", &clean),
                "{format:?} in {name}"
            );
        }
    }
}

#[test]
fn several_members_of_a_compressed_stream_are_one_log() {
    let log = example("gha");
    let (first, second) = log.split_at(log.len() / 2);
    for (name, pack) in COMPRESSORS {
        assert_eq!(
            summary(&[pack(first), pack(second)].concat()).stdout,
            summary(&log).stdout,
            "{name}"
        );
    }
}

#[test]
fn zeros_after_compressed_data_are_padding_and_other_bytes_are_damage() {
    let log = example("gha");
    for (name, pack) in COMPRESSORS {
        let run = summary(&[pack(&log), vec![0; 1001]].concat());
        assert_eq!((run.status, run.stdout), (Some(0), summary(&log).stdout), "{name}");
        let run = summary(&[&pack(&log)[..], b"some more text, not packed"].concat());
        assert!(run.status == Some(2) && run.stderr.contains("is damaged"), "{}", run.stderr);
    }
}

#[test]
fn two_members_of_one_name_and_two_joined_tars_lose_nothing() {
    let (luci, copr) = (example("luci"), example("copr"));
    let mut zipped = zip(&[("a.log", &luci), ("b.log", &copr)]);
    for at in memchr::memmem::find_iter(&zipped.clone(), b"b.log") {
        zipped[at] = b'a';
    }
    let tars = [tar(&[("a.log", &luci)]), tar(&[("a.log", &copr)])];
    let padded = tars.join(&vec![0; 2 << 20][..]);
    let twice = tar(&[("a.log", &luci), ("a.log", &copr)]);
    for archive in [zipped, twice, tars.concat(), padded, tars.map(|it| gzip(&it)).concat()] {
        let run = summary(&archive);
        assert_eq!((run.status, column(&run, "format")), (Some(0), json!(["luci", "copr"])));
    }
}

/// A zip of one member, with a field of its own header changed.
fn zip_with(offset: usize, change: fn(u8) -> u8) -> Vec<u8> {
    let mut zipped = zip(&[("a.log", &example("luci"))]);
    zipped[offset] = change(zipped[offset]);
    zipped
}

#[test]
fn what_cannot_be_unpacked_is_no_damage_and_no_job() {
    let mut wide_window = zstd(&example("luci"));
    wide_window[4..6].copy_from_slice(&[0, 20 << 3]);
    let cases = [
        (zip_with(8, |_| 98), "-/a.log: this is packed by the method 98 (PPMD), which"),
        (zip_with(6, |flags| flags | 1), "-/a.log: this is encrypted"),
        (wide_window, "more memory than the limit of"),
    ];
    for (input, words) in cases {
        let run = summary(&input);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{words}");
        assert!(run.stderr.contains(words) && run.stderr.lines().count() == 1, "{}", run.stderr);
    }
}

#[test]
fn a_temporary_folder_that_takes_nothing_is_named() {
    let log = example("luci");
    for archive in [zip(&[("a.log", &log)]), tar(&[("1_a.txt", &log)])] {
        let run = support::run(command().arg("summary").env("TMPDIR", "/no/such/folder"), &archive);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert!(run.stderr.contains("the temporary folder /no/such/folder"), "{}", run.stderr);
    }
}

#[test]
fn a_changed_byte_in_a_zip_is_damage() {
    let mut zipped = zip(&[("a.log", &example("luci"))]);
    let directory = memchr::memmem::find(&zipped, b"PK\x01\x02").unwrap();
    zipped[directory + 16] ^= 1;
    let run = summary(&zipped);
    assert_eq!((run.status, column(&run, "complete")), (Some(2), json!([false])));
    assert!(run.stderr.contains("is damaged (wrong checksum)"), "{}", run.stderr);
}

#[test]
fn what_unpacks_past_the_ratio_is_refused_once_unless_that_is_lifted() {
    let megabyte = gzip(&[&[b'x'; 1 << 20][..], b"\n"].concat());
    let bomb = gzip(&gzip(&megabyte.repeat(40)));
    for input in [
        bomb.clone(),
        zip(&[("a.gz", &bomb), ("b.gz", &bomb)]),
        tar(&[("a.gz", &bomb), ("b.gz", &bomb)]),
    ] {
        let run = cilog(&["summary", "--format", "plain"], &input);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert!(run.stderr.contains("limit of 2000 times its size; `--max-ratio 0`"));
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
    let run = cilog(&["summary", "--json", "--max-ratio", "0"], &bomb);
    assert_eq!((run.status, run.json().len()), (Some(0), 1));
}

#[test]
fn a_cut_tar_marks_the_file_of_a_run_that_it_breaks_off_in() {
    let tarred = tar(&[("0_test.txt", &example("gha"))]);
    let run = summary(&tarred[..512 + example("gha").len() - 1]);
    assert_eq!(column(&run, "complete"), json!([false]));
    assert!(
        run.stderr.contains("0_test.txt: the tar data breaks off after line 82"),
        "{}",
        run.stderr
    );
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
}

#[test]
fn archives_nest_and_name_their_members() {
    let inner = zip(&[("b.log.xz", &xz(&example("luci")))]);
    let run = summary(&zstd(&tar(&[("in/a.zip", &inner), ("c.log", &example("copr"))])));
    assert_eq!(
        (column(&run, "source"), column(&run, "format")),
        (json!(["-/in/a.zip/b.log.xz", "-/c.log"]), json!(["luci", "copr"]))
    );
}

#[test]
fn packing_past_the_limit_is_refused() {
    let packed = |layers| (0..layers).fold(example("luci"), |bytes, _| gzip(&bytes));
    assert_eq!(summary(&packed(8)).status, Some(0));
    assert_eq!(
        summary(&packed(9)).stderr,
        "cilog: -: this is packed deeper than the limit of 8 layers\n"
    );
}

#[test]
fn a_cut_archive_gives_what_it_has_and_one_error() {
    let mut rng = fastrand::Rng::with_seed(1);
    let output: String = (0..12_000)
        .map(|_| format!("[task 2025-01-02T03:04:05.678Z] {}\n", rng.u128(..)))
        .collect();
    let log = [&example("taskcluster"), output.as_bytes()].concat();
    for (name, pack) in COMPRESSORS.into_iter().chain(ARCHIVERS) {
        let packed = pack(&log);
        let run = summary(&packed[..packed.len() * 3 / 4]);
        assert_eq!(
            (run.status, column(&run, "outcome"), column(&run, "complete")),
            (Some(2), json!(["failure"]), json!([false])),
            "{name}"
        );
        assert!(
            run.stderr.contains(&format!(": the {name} data breaks off after line ")),
            "{}",
            run.stderr
        );
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
}

#[test]
fn an_archive_that_is_cut_between_members_says_after_which() {
    let log = example("luci");
    let (zipped, tarred) = (zip(&[("a.log", &log)]), tar(&[("a.log", &log)]));
    for (name, cut) in
        [("zip", &zipped[..zipped.len() - 30]), ("tar", &tarred[..tarred.len() - 1024])]
    {
        let run = summary(cut);
        assert_eq!((run.status, column(&run, "format")), (Some(2), json!(["luci"])));
        assert_eq!(
            run.stderr,
            format!(
                "cilog: -: the {name} data breaks off after its member a.log; download it again\n"
            )
        );
    }
}

#[test]
fn an_archive_without_files_gets_a_note() {
    for archive in [zip(&[]), zip(&[("logs/", b"")])] {
        let run = summary(&archive);
        assert_eq!(run.stderr, "cilog: -: skipped, as it holds no files\n");
    }
}

#[test]
fn a_name_in_a_tar_cannot_fill_the_memory() {
    let run = summary(&tar(&[("a.log", b""), (&"x".repeat(2 << 20), b"")]));
    assert_eq!(run.status, Some(2));
    assert!(
        run.stderr.ends_with("-: a member's header passes the limit of 1 MiB\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn what_is_not_text_is_refused_by_name_and_skipped_in_an_archive() {
    let zeros = gzip(&[0; 100_000]);
    let named = summary(&zeros);
    assert_eq!((named.status, named.stdout.as_str()), (Some(2), ""));
    assert!(named.stderr.starts_with("cilog: -: this is not text"));
    let inside = summary(&tar(&[("core.gz", &zeros), ("a.log", &example("luci"))]));
    assert_eq!(
        (inside.status, inside.stderr.as_str(), inside.json().len()),
        (Some(0), "cilog: -/core.gz: skipped, as it is not text\n", 1)
    );
}

#[test]
#[cfg(unix)]
fn a_folder_is_read_in_order_and_its_loops_end() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (file, format) in [("c.log", "gha"), ("b/z.log", "copr"), ("a.log", "luci")] {
        fs::write(folder.path().join(file), example(format)).unwrap();
    }
    std::os::unix::fs::symlink(folder.path(), folder.path().join("b/up")).unwrap();
    let run = cilog(&["summary", "--json", folder.path().to_str().unwrap()], b"");
    assert_eq!((run.status, column(&run, "format")), (Some(0), json!(["luci", "copr", "gha"])));
    assert!(
        run.stderr.ends_with("b/up: skipped, as it links to a folder that it is in\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_live_log_is_printed_record_by_record() {
    let mut child =
        command().arg("parse").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for text in ["=== Task Starting ===", "=== Task Finished ==="] {
        writeln!(input, "[taskcluster 2025-01-02T03:04:05.678Z] {text}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(text));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

mod github_run {
    use super::*;

    const PREPARE: &[u8] = b"2025-01-02T03:04:00.0000000Z ##[section]Starting: Prepare job build
2025-01-02T03:04:00.1000000Z ##[section]Finishing: Prepare job build\n";
    const SET_UP: &[u8] = b"2025-01-02T03:04:01.0000000Z Current runner version: '2.300.0'\n";
    const COMPILE: &[u8] = b"2025-01-02T03:04:02.0000000Z ##[group]Run ./actions/compile
2025-01-02T03:04:02.1000000Z ##[endgroup]
2025-01-02T03:04:03.0000000Z ##[group]Run make
2025-01-02T03:04:03.1000000Z ##[endgroup]
2025-01-02T03:04:04.0000000Z ##[error]Process completed with exit code 2.\n";
    const COMPLETE: &[u8] = b"2025-01-02T03:04:05.0000000Z Cleaning up orphan processes\n";
    const STEPS: [(&str, &[u8]); 3] = [
        ("build/10_Complete job.txt", COMPLETE),
        ("build/1_Set up job.txt", SET_UP),
        ("build/2_Compile it.txt", COMPILE),
    ];

    fn summary_of_folder(members: &[(&str, &[u8])]) -> Run {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in members {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        cilog(&["summary", "--json", folder.path().to_str().unwrap()], b"")
    }

    fn assert_one_job(run: &Run, failed_step: &str) {
        let [job] = &run.json()[..] else { panic!("{}{}", run.stdout, run.stderr) };
        assert_eq!(
            json!([job["job"], job["exit_code"], job["failed_step"]]),
            json!(["build", 2, failed_step])
        );
    }

    #[test]
    fn each_layout_gives_the_job_once_with_its_steps_names() {
        let whole = &[SET_UP, COMPILE, COMPLETE].concat()[..];
        let diagnostics = zip(&[("Runner.log", b"diagnostics")]);
        let layouts: [&[(&str, &[u8])]; 5] = [
            &[
                ("0_build.txt", whole),
                ("build/system.txt", b"queued"),
                ("runner-diagnostic-logs/1-build.zip", &diagnostics),
            ],
            &[("-2147483648_build.txt", PREPARE), ("0_build.txt", whole)],
            &[("1_build.txt", PREPARE), ("1_build (1).txt", whole)],
            &[("1_build.txt", PREPARE)],
            &[],
        ];
        for files in layouts {
            let members = [&STEPS, files].concat();
            assert_one_job(&summary(&zip(&members)), "Compile it");
            assert_one_job(&summary(&gzip(&tar(&members))), "Compile it");
            assert_one_job(&summary_of_folder(&members), "Compile it");
            let names: Vec<_> = members.iter().map(|(name, _)| format!("logs/{name}")).collect();
            let in_folder: Vec<_> = names
                .iter()
                .zip(&members)
                .map(|(name, (_, bytes))| (name.as_str(), *bytes))
                .collect();
            assert_one_job(&summary(&zip(&in_folder)), "Compile it");
            assert_one_job(&summary(&tar(&in_folder)), "Compile it");
            assert_one_job(&summary_of_folder(&in_folder), "Compile it");
        }
        assert_one_job(&summary(&zip(&[("0_build.txt", whole)])), "Run make");
    }

    #[test]
    fn a_step_file_encloses_the_steps_of_a_composite_action() {
        let steps = summary(&zip(&STEPS)).json()[0]["steps"].clone();
        let steps: Vec<_> = steps
            .as_array()
            .unwrap()
            .iter()
            .map(|it| json!([it["name"], it["depth"], it["seconds"]]))
            .collect();
        assert_eq!(steps[1..3], [json!(["Compile it", 0, 3.0]), json!(["Run make", 1, 2.0])]);
    }

    #[test]
    fn a_run_is_found_after_numbered_files_that_are_none() {
        let other = example("travis");
        let named = STEPS.map(|(name, bytes)| (format!("run/{name}"), bytes));
        let run = named.iter().map(|(name, bytes)| (name.as_str(), *bytes));
        let members: Vec<_> = [("1_notes.txt", &other[..])].into_iter().chain(run).collect();
        assert_eq!(column(&summary(&zip(&members)), "system"), json!(["gha", "travis"]));
    }

    #[test]
    fn a_run_leaves_the_files_beside_it_alone() {
        let (whole, other) = ([SET_UP, COMPILE, COMPLETE].concat(), example("travis"));
        let members: [(&str, &[u8]); 4] = [
            ("1_nightly.txt", &whole),
            ("arm/2_a.txt", &other),
            ("arm/3_b.txt", &other),
            ("arm/system.txt", &other),
        ];
        assert_eq!(
            column(&summary(&zip(&members)), "system"),
            json!(["gha", "travis", "travis", "travis"])
        );
    }

    #[test]
    fn each_run_of_several_gives_its_job_once() {
        let whole = [SET_UP, COMPILE, COMPLETE].concat();
        let run = || STEPS.into_iter().chain([("0_build.txt", &whole[..])]);
        let named: Vec<_> = ["one", "two"]
            .iter()
            .flat_map(|folder| run().map(move |(name, bytes)| (format!("{folder}/{name}"), bytes)))
            .collect();
        let members: Vec<_> = named.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
        assert_eq!(
            column(&summary(&zip(&members)), "failed_step"),
            json!(["Compile it", "Compile it"])
        );
    }

    #[test]
    fn numbered_files_of_another_system_are_no_run() {
        let log = example("luci");
        assert_eq!(
            summary(&zip(&[
                ("logs/1_a.txt", &log),
                ("logs/x/1_b.txt", &log),
                ("logs/x/2_c.txt", &log)
            ]))
            .json()
            .len(),
            3
        );
    }
}
