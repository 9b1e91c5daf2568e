<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Minitest::Result" skipped="2" failures="4" errors="1" tests="12" assertions="8" time="0.00621653699977287">
  <testcase name="test_0001_keeps (2 days)" classname="Minitest::Result" assertions="1" time="1.441700010218483e-05">
  </testcase>
  <testcase name="test_gives_change" classname="Minitest::Result" assertions="1" time="7.382999910987564e-06">
  </testcase>
  <testcase name="test_opens" classname="Minitest::Result" assertions="1" time="4.562599997370853e-05">
    <failure type="test_opens" message="Expected: &quot;open&quot;...">
Failure:
test_opens(Minitest::Result) [/srv/bakery/minitest/test/till_test.rb:4]:
Expected: "open"
  Actual: "jammed"
    </failure>
  </testcase>
  <testcase name="test_counts_loaves" classname="Minitest::Result" assertions="1" time="2.775200005089573e-05">
    <failure type="test_counts_loaves" message="Expected: 13...">
Failure:
test_counts_loaves(Minitest::Result) [/srv/bakery/minitest/test/oven_test.rb:6]:
Expected: 13
  Actual: 12
    </failure>
  </testcase>
  <testcase name="test_reads_recipe" classname="Minitest::Result" assertions="0" time="6.481099990196526e-05">
    <error type="test_reads_recipe" message="JSON::ParserError: 859: unexpected token at '{flour'...">
Failure:
test_reads_recipe(Minitest::Result) [/usr/lib/ruby/3.1.0/json/common.rb:216]:
JSON::ParserError: 859: unexpected token at '{flour'
    /usr/lib/ruby/3.1.0/json/common.rb:216:in `parse'
    /usr/lib/ruby/3.1.0/json/common.rb:216:in `parse'
    /srv/bakery/minitest/test/oven_test.rb:7:in `test_reads_recipe'
    </error>
  </testcase>
  <testcase name="test_bakes pain d'épices [90]" classname="Minitest::Result" assertions="1" time="1.516800011813757e-05">
    <failure type="test_bakes pain d'épices [90]" message="Expected 90 to be &gt; 150.">
Failure:
test_bakes pain d'épices [90](Minitest::Result) [/srv/bakery/minitest/test/oven_test.rb:11]:
Expected 90 to be &gt; 150.
    </failure>
  </testcase>
  <testcase name="test_steams" classname="Minitest::Result" assertions="0" time="2.102999997077859e-05">
    <skipped type="test_steams"/>
  </testcase>
  <testcase name="test_opens" classname="Minitest::Result" assertions="1" time="3.547000005710288e-06">
  </testcase>
  <testcase name="test_bakes rye [220]" classname="Minitest::Result" assertions="1" time="3.957999979320448e-06">
  </testcase>
  <testcase name="test_prints_noise" classname="Minitest::Result" assertions="0" time="9.547999979986344e-06">
  </testcase>
  <testcase name="test_0001_torches crème brûlée [large]" classname="Minitest::Result" assertions="1" time="0.005952531999810162">
    <failure type="test_0001_torches crème brûlée [large]" message="--- expected...">
Failure:
test_0001_torches crème brûlée [large](Minitest::Result) [/srv/bakery/minitest/test/oven_test.rb:16]:
--- expected
+++ actual
@@ -1,2 +1,2 @@
-"golden
+"burnt
 crisp"

    </failure>
  </testcase>
  <testcase name="test_0002_is still to do" classname="Minitest::Result" assertions="0" time="5.076499996903294e-05">
    <skipped type="test_0002_is still to do"/>
  </testcase>
</testsuite>
