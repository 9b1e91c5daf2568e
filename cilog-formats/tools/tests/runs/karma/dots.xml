<?xml version="1.0"?>
<testsuite name="WebKit 537.36 (linux 0.0.0)" package="" timestamp="2026-12-25T20:28:52" id="0" tests="13" errors="0" failures="5" time="0.039">
  <testcase name="Oven adds up the total" time="0.002" classname="Oven"/>
  <testcase name="Oven reads a recipe" time="0.001" classname="Oven">
    <failure type="">SyntaxError: Expected property name or '}' in JSON at position 1
    at JSON.parse (&lt;anonymous&gt;)
    at UserContext.&lt;anonymous&gt; (test/oven.spec.js:7:10)
    at &lt;Jasmine&gt;
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5)
</failure>
  </testcase>
  <testcase name="Oven prints a noisy log" time="0.001" classname="Oven"/>
  <testcase name="Oven bakes rye - supplier late" time="0" classname="Oven">
    <skipped/>
  </testcase>
  <testcase name="Oven glazes the buns" time="0" classname="Oven">
    <skipped/>
  </testcase>
  <testcase name="Oven soufflé stays up" time="0.001" classname="Oven">
    <failure type="">Expected 3 to be greater than 8.
    at &lt;Jasmine&gt;
    at UserContext.&lt;anonymous&gt; (test/oven.spec.js:22:15)
    at &lt;Jasmine&gt;
</failure>
    <failure type="">Expected 'flat' to be 'tall'.
    at &lt;Jasmine&gt;
    at UserContext.&lt;anonymous&gt; (test/oven.spec.js:23:20)
    at &lt;Jasmine&gt;
</failure>
  </testcase>
  <testcase name="Shelf counts the loaves" time="0" classname="Shelf"/>
  <testcase name="Till prices plain bun" time="0.007" classname="Till"/>
  <testcase name="Till prices rye - sliced [large]" time="0" classname="Till">
    <failure type="">Expected false to equal true.
    at &lt;Jasmine&gt;
    at UserContext.&lt;anonymous&gt; (test/till.spec.js:4:25)
    at &lt;Jasmine&gt;
</failure>
  </testcase>
  <testcase name="Till prices crème brûlée" time="0" classname="Till"/>
  <testcase name="Till drawer (when full) öffnet - schnell [2 s]" time="0.026" classname="Till drawer (when full)">
    <failure type="">Expected 'shut' to equal 'open'.
    at &lt;Jasmine&gt;
    at UserContext.&lt;anonymous&gt; (test/till.spec.js:10:22)
    at &lt;Jasmine&gt;
</failure>
  </testcase>
  <testcase name="Till drawer (when full) closes" time="0" classname="Till drawer (when full)"/>
  <testcase name="Shelf counts the loaves" time="0.001" classname="Shelf">
    <failure type="">Expected $.loaves = 12 to equal 13.
    at &lt;Jasmine&gt;
    at UserContext.&lt;anonymous&gt; (test/till.spec.js:18:26)
    at &lt;Jasmine&gt;
</failure>
  </testcase>
  <system-out>
    <![CDATA[WebKit 537.36 (linux 0.0.0) LOG: 'FAILED batch 7 - burnt'
,WebKit 537.36 (linux 0.0.0) LOG: 'PASSED batch 8'

]]>
  </system-out>
  <system-err/>
</testsuite>