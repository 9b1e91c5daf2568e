<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="tests.test_oven.OvenTest-20261225202601" tests="6" file="tests/test_oven.py" time="0.006" timestamp="2026-12-25T20:26:01" failures="0" errors="2" skipped="2">
		<testcase classname="tests.test_oven.OvenTest" name="test_noisy_log" time="0.004" timestamp="2026-12-25T20:26:01" file="tests/test_oven.py" line="12">
			<system-out><![CDATA[FAILED (burnt batch)
batch 7 ... PASSED
]]></system-out>
		</testcase>
		<testcase classname="tests.test_oven.OvenTest" name="test_total" time="0.000" timestamp="2026-12-25T20:26:01" file="tests/test_oven.py" line="6"/>
		<testcase classname="tests.test_oven.OvenTest" name="test_reads_recipe" time="0.001" timestamp="2026-12-25T20:26:01" file="tests/test_oven.py" line="9">
			<error type="JSONDecodeError" message="Expecting property name enclosed in double quotes: line 1 column 2 (char 1)"><![CDATA[Traceback (most recent call last):
  File "/srv/bakery/unittest/tests/test_oven.py", line 10, in test_reads_recipe
    json.loads("{flour: 500}")
  File "/usr/lib/python3.11/json/__init__.py", line 346, in loads
    return _default_decoder.decode(s)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/usr/lib/python3.11/json/decoder.py", line 337, in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/usr/lib/python3.11/json/decoder.py", line 353, in raw_decode
    obj, end = self.scan_once(s, idx)
               ^^^^^^^^^^^^^^^^^^^^^^
json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)
]]></error>
		</testcase>
		<testcase classname="tests.test_oven.OvenTest" name="test_rye" time="0.000" timestamp="2026-12-25T20:26:01" file="tests/test_oven.py" line="16">
			<skipped type="skip" message="no rye - supplier late"/>
		</testcase>
		<testcase classname="tests.test_oven.OvenTest" name="test_souffle" time="0.000" timestamp="2026-12-25T20:26:01" file="tests/test_oven.py" line="20">
			<skipped type="XFAIL" message="expected failure: (&lt;class 'AssertionError'&gt;, AssertionError('3 not greater than 8'), &lt;traceback object at 0x7f0b15f49300&gt;)"/>
		</testcase>
		<testcase classname="tests.test_oven.OvenTest" name="test_timer" time="0.000" timestamp="2026-12-25T20:26:01" file="tests/test_oven.py" line="24">
			<error type="UnexpectedSuccess" message="Unexpected success: This test was marked as expected failure but passed, please review it"/>
		</testcase>
	</testsuite>
	<testsuite name="tests.test_till.TillTest-20261225202601" tests="6" file="tests/test_till.py" time="0.003" timestamp="2026-12-25T20:26:01" failures="4" errors="0" skipped="0">
		<testcase classname="tests.test_till.TillTest" name="test_closes" time="0.000" timestamp="2026-12-25T20:26:01" file="tests/test_till.py" line="22">
			<!--Closes the drawer (gently).-->
		</testcase>
		<testcase classname="tests.test_till.TillTest" name="test_weights" time="0.000" timestamp="2026-12-25T20:26:01" file="tests/test_till.py" line="13"/>
		<testcase classname="tests.test_till.TillTest" name="test_price (item='rye - sliced [large]')" time="0.000" timestamp="0001-01-01T00:00:00" file="tests/test_till.py" line="8">
			<failure type="AssertionError" message="0 not greater than 0"><![CDATA[Traceback (most recent call last):
  File "/srv/bakery/unittest/tests/test_till.py", line 11, in test_price
    self.assertGreater(price, 0)
AssertionError: 0 not greater than 0
]]></failure>
		</testcase>
		<testcase classname="tests.test_till.TillTest" name="test_price (item='crème brûlée')" time="0.001" timestamp="2026-12-25T20:26:01" file="tests/test_till.py" line="8">
			<failure type="AssertionError" message="0 not greater than 0"><![CDATA[Traceback (most recent call last):
  File "/srv/bakery/unittest/tests/test_till.py", line 11, in test_price
    self.assertGreater(price, 0)
AssertionError: 0 not greater than 0
]]></failure>
		</testcase>
		<testcase classname="tests.test_till.TillTest" name="test_total" time="0.001" timestamp="2026-12-25T20:26:01" file="tests/test_till.py" line="5">
			<failure type="AssertionError" message="{'bun': 2, 'loaf': 3} != {'bun': 2, 'loaf': 4}
- {'bun': 2, 'loaf': 3}
?                    ^

+ {'bun': 2, 'loaf': 4}
?                    ^
"><![CDATA[Traceback (most recent call last):
  File "/srv/bakery/unittest/tests/test_till.py", line 6, in test_total
    self.assertEqual({"bun": 2, "loaf": 3}, {"bun": 2, "loaf": 4})
AssertionError: {'bun': 2, 'loaf': 3} != {'bun': 2, 'loaf': 4}
- {'bun': 2, 'loaf': 3}
?                    ^

+ {'bun': 2, 'loaf': 4}
?                    ^

]]></failure>
		</testcase>
		<testcase classname="tests.test_till.TillTest" name="test_öffnet" time="0.001" timestamp="2026-12-25T20:26:01" file="tests/test_till.py" line="18">
			<!--Opens the drawer - even when full [café].-->
			<failure type="AssertionError" message="'open' != 'shut'
- open
+ shut
"><![CDATA[Traceback (most recent call last):
  File "/srv/bakery/unittest/tests/test_till.py", line 20, in test_öffnet
    self.assertEqual("open", "shut")
AssertionError: 'open' != 'shut'
- open
+ shut

]]></failure>
		</testcase>
	</testsuite>
</testsuites>
