<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="13" failures="4" errors="0" time="0.359">
  <testsuite name="Oven" errors="0" failures="1" skipped="1" timestamp="2026-12-25T20:26:11" time="0.142" tests="7">
    <testcase classname="Oven adds up the total" name="Oven adds up the total" time="0.003" file="test/oven.test.js">
    </testcase>
    <testcase classname="Oven reads a recipe" name="Oven reads a recipe" time="0.001" file="test/oven.test.js">
      <failure>TypeError: The &quot;path&quot; argument must be of type string. Received type number (42)
    at Object.join (node:path:1305:7)
    at Object.join (/srv/bakery/jest/test/oven.test.js:9:26)
    at Promise.finally.completed (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at rerunTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:977:7)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1033:5)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/srv/bakery/jest/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/srv/bakery/jest/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/srv/bakery/jest/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="Oven prints a noisy log" name="Oven prints a noisy log" time="0.014" file="test/oven.test.js">
    </testcase>
    <testcase classname="Oven bakes rye - supplier late" name="Oven bakes rye - supplier late" time="0" file="test/oven.test.js">
      <skipped/>
    </testcase>
    <testcase classname="Oven glazes the buns" name="Oven glazes the buns" time="0" file="test/oven.test.js">
    </testcase>
    <testcase classname="Oven soufflé stays up" name="Oven soufflé stays up" time="0.002" file="test/oven.test.js">
    </testcase>
    <testcase classname="Oven flaky yeast rises" name="Oven flaky yeast rises" time="0" file="test/oven.test.js">
    </testcase>
    <testcase classname=" counts the loaves" name=" counts the loaves" time="0.001" file="test/oven.test.js">
    </testcase>
  </testsuite>
  <testsuite name="Till" errors="0" failures="3" skipped="0" timestamp="2026-12-25T20:26:12" time="0.1" tests="6">
    <testcase classname="Till prices plain bun" name="Till prices plain bun" time="0.003" file="test/till.test.js">
    </testcase>
    <testcase classname="Till prices rye - sliced [large]" name="Till prices rye - sliced [large]" time="0" file="test/till.test.js">
      <failure>Error: expect(received).toEqual(expected) // deep equality

Expected: true
Received: false
    at Object.toEqual (/srv/bakery/jest/test/till.test.js:6:25)
    at Promise.finally.completed (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at rerunTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:977:7)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1033:5)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/srv/bakery/jest/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/srv/bakery/jest/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/srv/bakery/jest/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="Till prices crème brûlée" name="Till prices crème brûlée" time="0.001" file="test/till.test.js">
    </testcase>
    <testcase classname="Till drawer (when full) öffnet - schnell [2 s]" name="Till drawer (when full) öffnet - schnell [2 s]" time="0.001" file="test/till.test.js">
      <failure>Error: expect(received).toEqual(expected) // deep equality

Expected: &quot;open&quot;
Received: &quot;shut&quot;
    at Object.toEqual (/srv/bakery/jest/test/till.test.js:12:22)
    at Promise.finally.completed (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at rerunTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:977:7)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1033:5)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/srv/bakery/jest/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/srv/bakery/jest/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/srv/bakery/jest/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="Till drawer (when full) closes" name="Till drawer (when full) closes" time="0.001" file="test/till.test.js">
    </testcase>
    <testcase classname=" counts the loaves" name=" counts the loaves" time="0.001" file="test/till.test.js">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 1

  Object {
-   &quot;loaves&quot;: 13,
+   &quot;loaves&quot;: 12,
  }
    at Object.toEqual (/srv/bakery/jest/test/till.test.js:20:26)
    at Promise.finally.completed (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at rerunTest (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:977:7)
    at _runTestsForDescribeBlockOnce (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:1033:5)
    at _runTestsForDescribeBlock (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/srv/bakery/jest/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/srv/bakery/jest/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/srv/bakery/jest/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/srv/bakery/jest/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
</testsuites>