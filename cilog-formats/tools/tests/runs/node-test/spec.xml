<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="Oven" time="0.006193" disabled="0" errors="0" tests="6" failures="2" skipped="3">
		<testcase name="adds up the total" time="0.001340" classname="test"/>
		<testcase name="reads a recipe" time="0.000723" classname="test" failure="The &amp;quot;path&amp;quot; argument must be of type string. Received type number (42)">
			<failure type="testCodeFailure" message="The &amp;quot;path&amp;quot; argument must be of type string. Received type number (42)">
Error [ERR_TEST_FAILURE]: The "path" argument must be of type string. Received type number (42)
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: TypeError [ERR_INVALID_ARG_TYPE]: The "path" argument must be of type string. Received type number (42)
      at Object.join (node:path:1305:7)
      at TestContext.&lt;anonymous> (/srv/bakery/node-test/test/oven.test.js:10:26)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    code: 'ERR_INVALID_ARG_TYPE'
  }
}
			</failure>
		</testcase>
		<testcase name="prints a noisy log" time="0.001365" classname="test"/>
		<testcase name="bakes rye - supplier late" time="0.000181" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="glazes the buns" time="0.000136" classname="test">
			<skipped type="todo" message="true"/>
		</testcase>
		<testcase name="soufflé #2 stays up" time="0.000595" classname="test" failure="it sank">
			<skipped type="todo" message="always sinks"/>
			<failure type="testCodeFailure" message="it sank">
[Error [ERR_TEST_FAILURE]: it sank] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: it sank
      at TestContext.&lt;anonymous> (/srv/bakery/node-test/test/oven.test.js:23:12)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: false,
    code: 'ERR_ASSERTION',
    actual: false,
    expected: true,
    operator: '=='
  }
}
			</failure>
		</testcase>
	</testsuite>
	<testcase name="counts the loaves" time="0.000377" classname="test"/>
	<testsuite name="Till" time="0.005135" disabled="0" errors="0" tests="4" failures="2" skipped="0">
		<testcase name="prices plain bun" time="0.001165" classname="test"/>
		<testcase name="prices rye - sliced [large]" time="0.001318" classname="test" failure="Expected values to be strictly deep-equal:false !== true">
			<failure type="testCodeFailure" message="Expected values to be strictly deep-equal:false !== true">
Error [ERR_TEST_FAILURE]: Expected values to be strictly deep-equal:

false !== true

    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:
  
  false !== true
  
      at TestContext.&lt;anonymous> (/srv/bakery/node-test/test/till.test.js:7:14)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: false,
    expected: true,
    operator: 'deepStrictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="prices crème brûlée" time="0.000144" classname="test"/>
		<testsuite name="drawer (when full)" time="0.000905" disabled="0" errors="0" tests="2" failures="1" skipped="0">
			<testcase name="öffnet - schnell [2 s]" time="0.000563" classname="test" failure="Expected values to be strictly deep-equal:'shut' !== 'open'">
				<failure type="testCodeFailure" message="Expected values to be strictly deep-equal:'shut' !== 'open'">
Error [ERR_TEST_FAILURE]: Expected values to be strictly deep-equal:

'shut' !== 'open'

    at new Promise (&lt;anonymous>)
    at Array.map (&lt;anonymous>) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:
  
  'shut' !== 'open'
  
      at TestContext.&lt;anonymous> (/srv/bakery/node-test/test/till.test.js:13:14)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at node:internal/test_runner/test:1133:71
      at node:internal/per_context/primordials:482:82
      at new Promise (&lt;anonymous>)
      at new SafePromise (node:internal/per_context/primordials:450:29)
      at node:internal/per_context/primordials:482:9
      at Array.map (&lt;anonymous>) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 'shut',
    expected: 'open',
    operator: 'deepStrictEqual'
  }
}
				</failure>
			</testcase>
			<testcase name="closes" time="0.000142" classname="test"/>
		</testsuite>
	</testsuite>
	<testcase name="counts the loaves" time="0.001345" classname="test" failure="Expected values to be strictly deep-equal:+ actual - expected  {+   loaves: 12-   loaves: 13  }">
		<failure type="testCodeFailure" message="Expected values to be strictly deep-equal:+ actual - expected  {+   loaves: 12-   loaves: 13  }">
[Error [ERR_TEST_FAILURE]: Expected values to be strictly deep-equal:
+ actual - expected

  {
+   loaves: 12
-   loaves: 13
  }] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:
  + actual - expected
  
    {
  +   loaves: 12
  -   loaves: 13
    }
      at TestContext.&lt;anonymous> (/srv/bakery/node-test/test/till.test.js:21:10)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Suite.postRun (node:internal/test_runner/test:889:19)
      at Suite.run (node:internal/test_runner/test:1150:10)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: { loaves: 12 },
    expected: { loaves: 13 },
    operator: 'deepStrictEqual'
  }
}
		</failure>
	</testcase>
	<!-- tests 13 -->
	<!-- suites 3 -->
	<!-- pass 6 -->
	<!-- fail 4 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 2 -->
	<!-- duration_ms 258.464435 -->
</testsuites>
