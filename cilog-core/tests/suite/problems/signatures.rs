use super::oven::summary;

fn signature(message: &str) -> String {
    summary(&format!("died {message}")).problems.remove(0).signature
}

#[test]
fn what_differs_between_runs_is_left_out() {
    for (one, other) in [
        ("at 2025-01-02T03:04:05Z", "at 2026-11-12T13:14:15Z"),
        ("[03:04:05.678] cold", "[13:14:15.001] cold"),
        ("after 1.5s", "after 2m3s"),
        ("after 12 ms", "after 340 ms"),
        ("in /tmp/tmpa1b2/oven.c", "in /tmp/tmpzz9/oven.c"),
        ("in /var/tmp/rpm-tmp.Ab3dEf", "in /var/tmp/rpm-tmp.xYzzyq"),
        (r"in C:\Users\a\Temp\x1\oven.c", r"in C:\Users\a\Temp\y2\oven.c"),
        ("at 0x7ffd5e8c1a20", "at 0x55d0c0ffee00"),
        ("pid 123", "pid 45678"),
        ("(pid=123)", "(pid=4567)"),
        ("==123==ERROR", "==4567==ERROR"),
        ("oven[123]: cold", "oven[4567]: cold"),
        ("on 127.0.0.1:40123", "on 127.0.0.1:51234"),
        ("id 0a1b2c3d-0000-4000-8000-0123456789ab", "id ffffffff-1111-4111-9111-ba9876543210"),
        ("in src/a.c:3", "in src/a.c:4"),
        ("in oven.cs(12)", "in oven.cs(34)"),
        ("no route to 10.0.3.7", "no route to 10.1.8.20"),
        ("in /opt/a/lib/oven.py", "in /usr/lib/oven.py"),
    ] {
        assert_eq!(signature(one), signature(other), "{one}");
    }
}

#[test]
fn different_failures_differ() {
    for (one, other) in [
        ("no flour", "no yeast"),
        ("expected 170", "expected 180"),
        ("E0308", "E0425"),
        ("code 0xc0000005", "code 0xc0000135"),
        ("in src/a.c:3", "in src/b.c:3"),
        ("in /tmp/x1/oven.c", "in /tmp/x1/fridge.c"),
        ("in test_1", "in test_2"),
        ("HTTP 404", "HTTP 500"),
        ("curl: (22)", "curl: (56)"),
    ] {
        assert_ne!(signature(one), signature(other), "{one}");
    }
}

#[test]
fn one_message_in_two_tests_is_two_failures() {
    let found = summary("failed a;   key; failed b;   key").problems;
    assert_ne!(found[0].signature, found[1].signature);
}
