<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="16"
	failures="8"
	disabled="1"
	skipped="2"
	hostname="ci"
	time="1"
	timestamp="2026-12-25T20:27:17"
	>
	<testcase name="oven.opens" classname="oven.opens" time="0.00242265" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="oven.counts_loaves" classname="oven.counts_loaves" time="0.00215824" status="fail">
		<failure message=""/>
		<system-out>expected 13, got 12
</system-out>
	</testcase>
	<testcase name="oven.reads_recipe" classname="oven.reads_recipe" time="0.022512" status="fail">
		<failure message=""/>
		<system-out>Traceback (most recent call last):
  File "&lt;string&gt;", line 1, in &lt;module&gt;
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
</system-out>
	</testcase>
	<testcase name="oven.sensor" classname="oven.sensor" time="0.00217139" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="oven.steams" classname="oven.steams" time="0.00151991" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out></system-out>
	</testcase>
	<testcase name="oven.sourdough" classname="oven.sourdough" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="oven.known_bad" classname="oven.known_bad" time="0.00183893" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="oven.flaky_proof" classname="oven.flaky_proof" time="0.00262205" status="fail">
		<failure message=""/>
		<system-out>dough has not risen
</system-out>
	</testcase>
	<testcase name="crème brûlée [large] (torched)" classname="crème brûlée [large] (torched)" time="0.00130589" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="oven.prints_noise" classname="oven.prints_noise" time="0.00166157" status="run">
		<system-out>ghost FAILED
phantom PASSED
</system-out>
	</testcase>
	<testcase name="oven.slow_rise" classname="oven.slow_rise" time="1.00711" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="oven.missing" classname="oven.missing" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: no_such_mixer</system-out>
	</testcase>
	<testcase name="bakes hot/220" classname="bakes hot/220" time="0.00186888" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="bakes hot/90" classname="bakes hot/90" time="0.00212892" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="opens" classname="opens" time="0.00145498" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="opens" classname="opens" time="0.00169568" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
</testsuite>
