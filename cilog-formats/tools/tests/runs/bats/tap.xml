<?xml version="1.0" encoding="UTF-8"?>
<testsuites time="0.058">
<testsuite name="oven.bats" tests="8" failures="4" errors="0" skipped="2" time="0.046" timestamp="2026-12-25T20:32:36">
    <testcase classname="oven.bats" name="opens" time="0.007" />
    <testcase classname="oven.bats" name="counts loaves" time="0.006">
        <failure type="failure">(in test file test/oven.bats, line 6)
  `[ 12 -eq 13 ]&#39; failed</failure>
    </testcase>
    <testcase classname="oven.bats" name="weighs flour" time="0.009">
        <failure type="failure">(from function `weigh&#39; in file test/../lib/scale.bash, line 2,
 in test file test/oven.bats, line 9)
  `weigh rye&#39; failed
cat: recipes/rye.txt: No such file or directory</failure>
    </testcase>
    <testcase classname="oven.bats" name="steams" time="0">
        <skipped>steam valve is broken</skipped>
    </testcase>
    <testcase classname="oven.bats" name="sourdough (todo)" time="0">
        <skipped></skipped>
    </testcase>
    <testcase classname="oven.bats" name="proofs the dough" time="0.008">
        <failure type="failure">(in test file test/oven.bats, line 14)
  `[ -e flaky.marker ] || { touch flaky.marker; false; }&#39; failed</failure>
    </testcase>
    <testcase classname="oven.bats" name="torches crème brûlée [large] #2" time="0.008">
        <failure type="failure">(in test file test/oven.bats, line 18)
  `[ burnt = golden ]&#39; failed
burnt</failure>
    </testcase>
    <testcase classname="oven.bats" name="prints noise" time="0.008">
        <system-out>ghost FAILED</system-out>
    </testcase>

</testsuite>
<testsuite name="till.bats" tests="2" failures="1" errors="0" skipped="0" time="0.012" timestamp="2026-12-25T20:32:36">
    <testcase classname="till.bats" name="opens" time="0.004">
        <failure type="failure">(in test file test/till.bats, line 2)
  `[ jammed = open ]&#39; failed</failure>
    </testcase>
    <testcase classname="till.bats" name="gives change [5 - 3]" time="0.008" />

</testsuite>
</testsuites>
