//! `cilog diff`

use std::fs;

use serde_json::{Value, json};

use crate::report::{EXIT, pytest, run_log};
use crate::support::{command, run};

pub(crate) fn diff(green: &[Vec<u8>], red: &[Vec<u8>], flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, logs) in [("green", green), ("red", red)] {
        fs::create_dir(folder.path().join(name)).unwrap();
        for (index, log) in (0..).zip(logs) {
            fs::write(folder.path().join(format!("{name}/{index}.log")), log).unwrap()
        }
    }
    run(command().current_dir(folder.path()).args(["diff", "green", "red"]).args(flags), b"").stdout
}

fn pair() -> [Vec<u8>; 2] {
    let noise = |ids: [&str; 2], at| {
        format!(
            "[{at}/9] worker {} heats in /tmp/{} on Mon 03:04:0{at}, {at}.5 ms\nerror: the timer is off",
            ids[0], ids[1]
        )
    };
    let green =
        format!("rye is in\nspelt is in\n{}\n{}", noise(["0a1b2c", "tmpabc"], 1), pytest(None));
    let red = format!(
        "spelt is in\n{}\nrye is in\nthe door is open\n{}",
        noise(["ff31", "tmpxyz"], 7),
        pytest(Some("test_rye"))
    );
    [
        run_log(
            0,
            1,
            &[
                ("pip install .", 10, "Successfully installed flour-1.0 salt-2.0"),
                ("./warm", 1, ""),
                ("pytest", 9, &green),
                ("./ship", 1, ""),
            ],
        ),
        run_log(
            1,
            2,
            &[
                ("pip install .", 40, "new here\nSuccessfully installed flour-1.1 salt-2.0"),
                ("./cool", 1, ""),
                ("pytest", 1, &red),
            ],
        ),
    ]
}

#[test]
fn it_tells_facts_tests_problems_steps_and_the_new_lines_of_the_failed_part() {
    let [green, red] = pair();
    let found: Value = diff(&[green], std::slice::from_ref(&red), &["--json"]).parse().unwrap();
    let each = |list: &str, key: &str| {
        found[list].as_array().unwrap().iter().map(|it| it[key].clone()).collect::<Value>()
    };
    assert_eq!(each("facts", "key"), json!(["commit", "installed"]));
    assert_eq!(
        found["facts"][1],
        json!({"key": "installed", "name": "flour", "green": "1.0", "red": "1.1"})
    );
    assert_eq!(each("tests", "id"), json!(["test_oven.py::test_rye"]));
    assert_eq!(each("known_problems", "text"), json!(["error: the timer is off"]));
    assert_eq!(each("steps", "change"), json!(["slower", "added", "removed", "not_reached"]));
    let lines: Vec<_> =
        str::from_utf8(&red).unwrap().lines().map(|it| it.split_once(' ').unwrap().1).collect();
    let new: Vec<_> = found["new_lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| lines[it.as_u64().unwrap() as usize - 1])
        .collect();
    assert_eq!(new.join("\n"), format!("the door is open\n{}", pytest(Some("test_rye"))));
}

#[test]
fn the_text_has_the_same_in_that_order() {
    let [green, red] = pair();
    let printed = diff(&[green], &[red], &[]);
    let places = [
        "Failed: test",
        "installed flour: 1.0 -> 1.1",
        "newly fail",
        "had too",
        "slower, 10.0s -> 40.0s",
        "| the door is open",
    ];
    assert!(places.map(|it| printed.find(it).expect(it)).is_sorted(), "{printed}");
}

#[test]
fn the_jobs_of_two_runs_match_by_name() {
    let job = |name: &str, output: &str| {
        let log = String::from_utf8(run_log(0, 1, &[("make", 1, output)])).unwrap();
        log.replace("job name: test", &format!("job name: {name}")).into_bytes()
    };
    let (green, red) = (
        [job("a", "one"), job("b", "two"), job("gone", "")],
        [job("b", &format!("two\n{EXIT}")), job("new", ""), job("a", "one")],
    );
    let pairs: Vec<Value> =
        diff(&green, &red, &["--json"]).lines().map(|it| it.parse().unwrap()).collect();
    let seen: Vec<_> = pairs
        .iter()
        .map(|it| {
            json!([it["green"]["job"], it["red"]["job"], it["new_lines"].as_array().unwrap().len()])
        })
        .collect();
    assert_eq!(
        json!(seen),
        json!([["b", "b", 1], ["a", "a", 0], [null, "new", 0], ["gone", null, 0]])
    );
    assert!(diff(&green[..1], &red[..1], &[]).starts_with("Failed: b"));
    assert!(diff(&green[..1], &red[..2], &[]).starts_with("Only in the red run"));
}

#[test]
fn logs_of_one_name_pair_by_their_folders() {
    for (green, red) in [(&["a", "b"][..], &["b"][..]), (&["b", "c"], &["a", "b"])] {
        let folder = tempfile::tempdir().unwrap();
        for (run, jobs) in [("green", green), ("red", red)] {
            for job in jobs {
                let job = folder.path().join(run).join(job);
                fs::create_dir_all(&job).unwrap();
                fs::write(job.join("build.log"), "baked\n").unwrap();
            }
        }
        let pairs =
            run(command().current_dir(&folder).args(["diff", "--json", "green", "red"]), b"")
                .json();
        let pair = pairs.iter().find(|pair| pair["red"]["source"] == "red/b/build.log").unwrap();
        assert_eq!(pair["green"]["source"], "green/b/build.log");
    }
}
