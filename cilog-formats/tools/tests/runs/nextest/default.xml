<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="nextest-run" tests="10" skipped="0" failures="6" errors="0" uuid="e4a07017-9fb1-4843-a4eb-9dd2d733190a" timestamp="2026-12-25T20:26:04.705+00:00" time="0.030">
    <testsuite name="bakery-oven" tests="5" skipped="0" errors="0" failures="2">
        <testcase name="tests::flaky_yeast" classname="bakery-oven" timestamp="2026-12-25T20:26:04.706+00:00" time="0.005">
            <failure message="thread &apos;tests::flaky_yeast&apos; (30787) panicked at oven/src/lib.rs:45:9" type="test failure with exit code 101">thread &apos;tests::flaky_yeast&apos; (30787) panicked at oven/src/lib.rs:45:9:
dough did not rise
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test tests::flaky_yeast ... FAILED

failures:

failures:
    tests::flaky_yeast

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;tests::flaky_yeast&apos; (30787) panicked at oven/src/lib.rs:45:9:
dough did not rise
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="tests::noisy_log" classname="bakery-oven" timestamp="2026-12-25T20:26:04.706+00:00" time="0.007"/>
        <testcase name="tests::reads_recipe" classname="bakery-oven" timestamp="2026-12-25T20:26:04.712+00:00" time="0.005">
            <failure message="thread &apos;tests::reads_recipe&apos; (30791) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21" type="test failure with exit code 101">thread &apos;tests::reads_recipe&apos; (30791) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test tests::reads_recipe ... FAILED

failures:

failures:
    tests::reads_recipe

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 5 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;tests::reads_recipe&apos; (30791) panicked at /rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/core/src/str/mod.rs:849:21:
end byte index 3 is not a char boundary; it is inside &apos;è&apos; (bytes 2..4) of `crème`
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="tests::soufflé_sinks" classname="bakery-oven" timestamp="2026-12-25T20:26:04.712+00:00" time="0.008"/>
        <testcase name="tests::total" classname="bakery-oven" timestamp="2026-12-25T20:26:04.717+00:00" time="0.005"/>
    </testsuite>
    <testsuite name="bakery-oven::shop" tests="1" skipped="0" errors="0" failures="0">
        <testcase name="morning_rush" classname="bakery-oven::shop" timestamp="2026-12-25T20:26:04.720+00:00" time="0.005"/>
    </testsuite>
    <testsuite name="bakery-till" tests="2" skipped="0" errors="0" failures="2">
        <testcase name="tests::drawer::öffnet" classname="bakery-till" timestamp="2026-12-25T20:26:04.722+00:00" time="0.005">
            <failure message="Error: ParseIntError { kind: InvalidDigit }" type="test failure with exit code 101">Error: ParseIntError { kind: InvalidDigit }</failure>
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
        <testcase name="tests::total" classname="bakery-till" timestamp="2026-12-25T20:26:04.725+00:00" time="0.005">
            <failure message="thread &apos;tests::total&apos; (30801) panicked at till/src/lib.rs:12:9" type="test failure with exit code 101">thread &apos;tests::total&apos; (30801) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test tests::total ... FAILED

failures:

failures:
    tests::total

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;tests::total&apos; (30801) panicked at till/src/lib.rs:12:9:
assertion `left == right` failed: rye - sliced [large]
  left: 5
 right: 6
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
    </testsuite>
    <testsuite name="bakery-till::shop" tests="2" skipped="0" errors="0" failures="2">
        <testcase name="morning_rush" classname="bakery-till::shop" timestamp="2026-12-25T20:26:04.728+00:00" time="0.005">
            <failure message="thread &apos;morning_rush&apos; (30803) panicked at till/tests/shop.rs:3:5" type="test failure with exit code 101">thread &apos;morning_rush&apos; (30803) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace</failure>
            <system-out>
running 1 test
test morning_rush ... FAILED

failures:

failures:
    morning_rush

test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 1 filtered out; finished in 0.00s

</system-out>
            <system-err>
thread &apos;morning_rush&apos; (30803) panicked at till/tests/shop.rs:3:5:
assertion `left == right` failed
  left: 0
 right: 1
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
</system-err>
        </testcase>
        <testcase name="refuses_buttons" classname="bakery-till::shop" timestamp="2026-12-25T20:26:04.730+00:00" time="0.005">
            <failure message="note: test did not panic as expected at till/tests/shop.rs:8:4" type="test failure with exit code 101">note: test did not panic as expected at till/tests/shop.rs:8:4</failure>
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
