<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="10" skipped="0" failures="5" errors="0" uuid="48844aac-7114-44e3-b2f2-7803ace4efbc" timestamp="2026-12-25T20:26:04.893+00:00" time="0.061">
    <testsuite name="bakery-oven" tests="5" skipped="0" errors="0" failures="1">
        <testcase name="tests::noisy_log" classname="bakery-oven" timestamp="2026-12-25T20:26:04.893+00:00" time="0.005"/>
        <testcase name="tests::flaky_yeast" classname="bakery-oven" timestamp="2026-12-25T20:26:04.900+00:00" time="0.005">
            <flakyFailure timestamp="2026-12-25T20:26:04.893+00:00" time="0.005" message="thread &apos;tests::flaky_yeast&apos; (30849) panicked at oven/src/lib.rs:45:9" type="test failure with exit code 101">thread &apos;tests::flaky_yeast&apos; (30849) panicked at oven/src/lib.rs:45:9:
dough did not rise
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test tests::flaky_yeast ... FAILED

failures:

failures:
    tests::flaky_yeast

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;tests::flaky_yeast&apos; (30849) panicked at oven/src/lib.rs:45:9:
dough did not rise
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </flakyFailure>
        </testcase>
        <testcase name="tests::soufflé_sinks" classname="bakery-oven" timestamp="2026-12-25T20:26:04.905+00:00" time="0.005"/>
        <testcase name="tests::total" classname="bakery-oven" timestamp="2026-12-25T20:26:04.910+00:00" time="0.005"/>
        <testcase name="tests::reads_recipe" classname="bakery-oven" timestamp="2026-12-25T20:26:04.899+00:00" time="0.005">
            <failure message="thread &apos;tests::reads_recipe&apos; (30853) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21" type="test failure with exit code 101">thread &apos;tests::reads_recipe&apos; (30853) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-25T20:26:04.905+00:00" time="0.005" message="thread &apos;tests::reads_recipe&apos; (30857) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21" type="test failure with exit code 101">thread &apos;tests::reads_recipe&apos; (30857) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test tests::reads_recipe ... FAILED

failures:

failures:
    tests::reads_recipe

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;tests::reads_recipe&apos; (30857) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <rerunFailure timestamp="2026-12-25T20:26:04.911+00:00" time="0.005" message="thread &apos;tests::reads_recipe&apos; (30863) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21" type="test failure with exit code 101">thread &apos;tests::reads_recipe&apos; (30863) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test tests::reads_recipe ... FAILED

failures:

failures:
    tests::reads_recipe

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;tests::reads_recipe&apos; (30863) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test tests::reads_recipe ... FAILED

failures:

failures:
    tests::reads_recipe

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;tests::reads_recipe&apos; (30853) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
    </testsuite>
    <testsuite name="bakery-oven::shop" tests="1" skipped="0" errors="0" failures="0">
        <testcase name="morning_rush" classname="bakery-oven::shop" timestamp="2026-12-25T20:26:04.915+00:00" time="0.005"/>
    </testsuite>
    <testsuite name="bakery-till" tests="2" skipped="0" errors="0" failures="2">
        <testcase name="tests::drawer::öffnet" classname="bakery-till" timestamp="2026-12-25T20:26:04.916+00:00" time="0.005">
            <failure message="Error: ParseIntError { kind: InvalidDigit }" type="test failure with exit code 101">Error: ParseIntError { kind: InvalidDigit }</failure>
            <rerunFailure timestamp="2026-12-25T20:26:04.923+00:00" time="0.005" message="Error: ParseIntError { kind: InvalidDigit }" type="test failure with exit code 101">Error: ParseIntError { kind: InvalidDigit }
                <system-out>
running 1 test
test tests::drawer::öffnet ... FAILED

failures:

failures:
    tests::drawer::öffnet

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>Error: ParseIntError { kind: InvalidDigit }
</system-err>
            </rerunFailure>
            <rerunFailure timestamp="2026-12-25T20:26:04.929+00:00" time="0.005" message="Error: ParseIntError { kind: InvalidDigit }" type="test failure with exit code 101">Error: ParseIntError { kind: InvalidDigit }
                <system-out>
running 1 test
test tests::drawer::öffnet ... FAILED

failures:

failures:
    tests::drawer::öffnet

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>Error: ParseIntError { kind: InvalidDigit }
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test tests::drawer::öffnet ... FAILED

failures:

failures:
    tests::drawer::öffnet

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>Error: ParseIntError { kind: InvalidDigit }
</system-err>
        </testcase>
        <testcase name="tests::total" classname="bakery-till" timestamp="2026-12-25T20:26:04.920+00:00" time="0.005">
            <failure message="thread &apos;tests::total&apos; (30869) panicked at till/src/lib.rs:12:9" type="test failure with exit code 101">thread &apos;tests::total&apos; (30869) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-25T20:26:04.926+00:00" time="0.005" message="thread &apos;tests::total&apos; (30873) panicked at till/src/lib.rs:12:9" type="test failure with exit code 101">thread &apos;tests::total&apos; (30873) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test tests::total ... FAILED

failures:

failures:
    tests::total

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;tests::total&apos; (30873) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <rerunFailure timestamp="2026-12-25T20:26:04.932+00:00" time="0.005" message="thread &apos;tests::total&apos; (30877) panicked at till/src/lib.rs:12:9" type="test failure with exit code 101">thread &apos;tests::total&apos; (30877) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test tests::total ... FAILED

failures:

failures:
    tests::total

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;tests::total&apos; (30877) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test tests::total ... FAILED

failures:

failures:
    tests::total

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;tests::total&apos; (30869) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
    </testsuite>
    <testsuite name="bakery-till::shop" tests="2" skipped="0" errors="0" failures="2">
        <testcase name="morning_rush" classname="bakery-till::shop" timestamp="2026-12-25T20:26:04.934+00:00" time="0.005">
            <failure message="thread &apos;morning_rush&apos; (30879) panicked at till/tests/shop.rs:3:5" type="test failure with exit code 101">thread &apos;morning_rush&apos; (30879) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <rerunFailure timestamp="2026-12-25T20:26:04.940+00:00" time="0.005" message="thread &apos;morning_rush&apos; (30883) panicked at till/tests/shop.rs:3:5" type="test failure with exit code 101">thread &apos;morning_rush&apos; (30883) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test morning_rush ... FAILED

failures:

failures:
    morning_rush

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;morning_rush&apos; (30883) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <rerunFailure timestamp="2026-12-25T20:26:04.946+00:00" time="0.005" message="thread &apos;morning_rush&apos; (30887) panicked at till/tests/shop.rs:3:5" type="test failure with exit code 101">thread &apos;morning_rush&apos; (30887) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
                <system-out>
running 1 test
test morning_rush ... FAILED

failures:

failures:
    morning_rush

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err>
thread &apos;morning_rush&apos; (30887) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
            </rerunFailure>
            <system-out>
running 1 test
test morning_rush ... FAILED

failures:

failures:
    morning_rush

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;morning_rush&apos; (30879) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="refuses_buttons" classname="bakery-till::shop" timestamp="2026-12-25T20:26:04.938+00:00" time="0.005">
            <failure message="note: test did not panic as expected at till/tests/shop.rs:8:4" type="test failure with exit code 101">note: test did not panic as expected at till/tests/shop.rs:8:4</failure>
            <rerunFailure timestamp="2026-12-25T20:26:04.943+00:00" time="0.005" message="note: test did not panic as expected at till/tests/shop.rs:8:4" type="test failure with exit code 101">note: test did not panic as expected at till/tests/shop.rs:8:4
                <system-out>
running 1 test
test refuses_buttons - should panic ... FAILED

failures:

---- refuses_buttons stdout ----
note: test did not panic as expected at till/tests/shop.rs:8:4

failures:
    refuses_buttons

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err></system-err>
            </rerunFailure>
            <rerunFailure timestamp="2026-12-25T20:26:04.949+00:00" time="0.005" message="note: test did not panic as expected at till/tests/shop.rs:8:4" type="test failure with exit code 101">note: test did not panic as expected at till/tests/shop.rs:8:4
                <system-out>
running 1 test
test refuses_buttons - should panic ... FAILED

failures:

---- refuses_buttons stdout ----
note: test did not panic as expected at till/tests/shop.rs:8:4

failures:
    refuses_buttons

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
                <system-err></system-err>
            </rerunFailure>
            <system-out>
running 1 test
test refuses_buttons - should panic ... FAILED

failures:

---- refuses_buttons stdout ----
note: test did not panic as expected at till/tests/shop.rs:8:4

failures:
    refuses_buttons

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err></system-err>
        </testcase>
    </testsuite>
</testsuites>
