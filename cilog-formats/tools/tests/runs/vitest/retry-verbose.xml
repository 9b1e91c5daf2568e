<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="14" failures="4" errors="0" time="0.031375774">
    <testsuite name="test/oven.test.js" timestamp="2026-12-25T20:26:17.622Z" tests="8" failures="1" errors="0" skipped="2" time="0.01320428">
        <testcase classname="test/oven.test.js" name="Oven &gt; adds up the total" time="0.002274395">
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; reads a recipe" time="0.004684705">
            <failure message="The &quot;path&quot; argument must be of type string. Received type number (42)" type="TypeError">
TypeError: The &quot;path&quot; argument must be of type string. Received type number (42)
 ❯ test/oven.test.js:10:10

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_INVALID_ARG_TYPE&apos; }
            </failure>
            <failure message="The &quot;path&quot; argument must be of type string. Received type number (42)" type="TypeError">
TypeError: The &quot;path&quot; argument must be of type string. Received type number (42)
 ❯ test/oven.test.js:10:10

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_INVALID_ARG_TYPE&apos; }
            </failure>
            <failure message="The &quot;path&quot; argument must be of type string. Received type number (42)" type="TypeError">
TypeError: The &quot;path&quot; argument must be of type string. Received type number (42)
 ❯ test/oven.test.js:10:10

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_INVALID_ARG_TYPE&apos; }
            </failure>
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; prints a noisy log" time="0.001538295">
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
        <testcase classname="test/oven.test.js" name="Oven &gt; soufflé stays up" time="0.001800507">
        </testcase>
        <testcase classname="test/oven.test.js" name="Oven &gt; flaky yeast rises" time="0.000777277">
        </testcase>
        <testcase classname="test/oven.test.js" name="counts the loaves" time="0.000414267">
        </testcase>
    </testsuite>
    <testsuite name="test/till.test.js" timestamp="2026-12-25T20:26:17.628Z" tests="6" failures="3" errors="0" skipped="0" time="0.018171494">
        <testcase classname="test/till.test.js" name="Till &gt; prices plain bun" time="0.002152386">
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; prices rye - sliced [large]" time="0.006906852">
            <failure message="expected false to deeply equal true" type="AssertionError">
AssertionError: expected false to deeply equal true

- Expected
+ Received

- true
+ false

 ❯ test/till.test.js:7:25
            </failure>
            <failure message="expected false to deeply equal true" type="AssertionError">
AssertionError: expected false to deeply equal true

- Expected
+ Received

- true
+ false

 ❯ test/till.test.js:7:25
            </failure>
            <failure message="expected false to deeply equal true" type="AssertionError">
AssertionError: expected false to deeply equal true

- Expected
+ Received

- true
+ false

 ❯ test/till.test.js:7:25
            </failure>
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; prices crème brûlée" time="0.000253856">
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; drawer (when full) &gt; öffnet - schnell [2 s]" time="0.00250091">
            <failure message="expected &apos;shut&apos; to deeply equal &apos;open&apos;" type="AssertionError">
AssertionError: expected &apos;shut&apos; to deeply equal &apos;open&apos;

Expected: &quot;open&quot;
Received: &quot;shut&quot;

 ❯ test/till.test.js:13:22
            </failure>
            <failure message="expected &apos;shut&apos; to deeply equal &apos;open&apos;" type="AssertionError">
AssertionError: expected &apos;shut&apos; to deeply equal &apos;open&apos;

Expected: &quot;open&quot;
Received: &quot;shut&quot;

 ❯ test/till.test.js:13:22
            </failure>
            <failure message="expected &apos;shut&apos; to deeply equal &apos;open&apos;" type="AssertionError">
AssertionError: expected &apos;shut&apos; to deeply equal &apos;open&apos;

Expected: &quot;open&quot;
Received: &quot;shut&quot;

 ❯ test/till.test.js:13:22
            </failure>
        </testcase>
        <testcase classname="test/till.test.js" name="Till &gt; drawer (when full) &gt; closes" time="0.000241332">
        </testcase>
        <testcase classname="test/till.test.js" name="counts the loaves" time="0.004228309">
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
