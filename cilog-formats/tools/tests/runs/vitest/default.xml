<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="14" failures="5" errors="0" time="0.030423938">
    <testsuite name="test/oven.test.js" timestamp="2026-12-25T20:26:13.732Z" tests="8" failures="2" errors="0" skipped="2" time="0.011708615">
        <testcase classname="test/oven.test.js" name="Oven &gt; adds up the total" time="0.002797867">
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; reads a recipe" time="0.00373329">
            <failure message="The &quot;path&quot; argument must be of type string. Received type number (42)" type="TypeError">
TypeError: The &quot;path&quot; argument must be of type string. Received type number (42)
 ❯ test/oven.test.js:10:10

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_INVALID_ARG_TYPE&apos; }
            </failure>
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; prints a noisy log" time="0.001421366">
            <system-out>
FAILED batch 7 - burnt
PASSED batch 8

            </system-out>
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; bakes rye - supplier late" time="0">
            <skipped/>
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; glazes the buns" time="0">
            <skipped/>
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; soufflé stays up" time="0.001200641">
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; flaky yeast rises" time="0.000557916">
            <failure message="expected 1 to be greater than 1" type="AssertionError">
AssertionError: expected 1 to be greater than 1
 ❯ test/oven.test.js:28:21
            </failure>
        </testcase>
        <testcase classname="test/oven.test.js" name="counts the loaves" time="0.000369212">
        </testcase>
    </testsuite>
    <testsuite name="test/till.test.js" timestamp="2026-12-25T20:26:13.739Z" tests="6" failures="3" errors="0" skipped="0" time="0.018715323">
        <testcase classname="test/till.test.js" name="Till &gt; prices plain bun" time="0.002959759">
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; prices rye - sliced [large]" time="0.008269878">
            <failure message="expected false to deeply equal true" type="AssertionError">
AssertionError: expected false to deeply equal true

- Expected
+ Received

- true
+ false

 ❯ test/till.test.js:7:25
            </failure>
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; prices crème brûlée" time="0.000396864">
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; drawer (when full) &gt; öffnet - schnell [2 s]" time="0.002167635">
            <failure message="expected &apos;shut&apos; to deeply equal &apos;open&apos;" type="AssertionError">
AssertionError: expected &apos;shut&apos; to deeply equal &apos;open&apos;

Expected: &quot;open&quot;
Received: &quot;shut&quot;

 ❯ test/till.test.js:13:22
            </failure>
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; drawer (when full) &gt; closes" time="0.000215484">
        </testcase>
        <testcase classname="test/till.test.js" name="counts the loaves" time="0.002403517">
            <failure message="expected { loaves: 12 } to deeply equal { loaves: 13 }" type="AssertionError">
AssertionError: expected { loaves: 12 } to deeply equal { loaves: 13 }

- Expected
+ Received

  {
-   &quot;loaves&quot;: 13,
+   &quot;loaves&quot;: 12,
  }

 ❯ test/till.test.js:21:26
            </failure>
        </testcase>
    </testsuite>
</testsuites>
