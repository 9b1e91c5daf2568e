<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Minitest::Result" skipped="2" failures="4" errors="1" tests="12" assertions="8" time="0.006245954000178244">
  <testcase name="test_0001_keeps (2 days)" classname="Minitest::Result" assertions="1" time="1.6872000060175196e-05">
  </testcase>
  <testcase name="test_gives_change" classname="Minitest::Result" assertions="1" time="7.193000101324287e-06">
  </testcase>
  <testcase name="test_opens" classname="Minitest::Result" assertions="1" time="5.18370000008872e-05">
    <failure type="test_opens" message="Expected: &quot;open&quot;...">
Failure:
test_opens(Minitest::Result) [/srv/bakery/minitest/test/till_test.rb:4]:
Expected: "open"
  Actual: "jammed"
    </failure>
  </testcase>
  <testcase name="test_counts_loaves" classname="Minitest::Result" assertions="1" time="2.7802999966297648e-05">
    <failure type="test_counts_loaves" message="Expected: 13...">
Failure:
test_counts_loaves(Minitest::Result) [/srv/bakery/minitest/test/oven_test.rb:6]:
Expected: 13
  Actual: 12
    </failure>
  </testcase>
  <testcase name="test_reads_recipe" classname="Minitest::Result" assertions="0" time="6.618400016122905e-05">
    <error type="test_reads_recipe" message="JSON::ParserError: 859: unexpected token at '{flour'...">
Failure:
test_reads_recipe(Minitest::Result) [/usr/lib/ruby/3.1.0/json/common.rb:216]:
JSON::ParserError: 859: unexpected token at '{flour'
    /usr/lib/ruby/3.1.0/json/common.rb:216:in `parse'
    /usr/lib/ruby/3.1.0/json/common.rb:216:in `parse'
    /srv/bakery/minitest/test/oven_test.rb:7:in `test_reads_recipe'
    </error>
  </testcase>
  <testcase name="test_bakes pain d'épices [90]" classname="Minitest::Result" assertions="1" time="1.63209999755054e-05">
    <failure type="test_bakes pain d'épices [90]" message="Expected 90 to be &gt; 150.">
Failure:
test_bakes pain d'épices [90](Minitest::Result) [/srv/bakery/minitest/test/oven_test.rb:11]:
Expected 90 to be &gt; 150.
    </failure>
  </testcase>
  <testcase name="test_steams" classname="Minitest::Result" assertions="0" time="2.1569999944404117e-05">
    <skipped type="test_steams"/>
  </testcase>
  <testcase name="test_opens" classname="Minitest::Result" assertions="1" time="3.2870000268303556e-06">
  </testcase>
  <testcase name="test_bakes rye [220]" classname="Minitest::Result" assertions="1" time="4.1179998788720695e-06">
  </testcase>
  <testcase name="test_prints_noise" classname="Minitest::Result" assertions="0" time="9.94900005935051e-06">
  </testcase>
  <testcase name="test_0001_torches crème brûlée [large]" classname="Minitest::Result" assertions="1" time="0.005975405000071987">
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
  <testcase name="test_0002_is still to do" classname="Minitest::Result" assertions="0" time="4.541499993138132e-05">
    <skipped type="test_0002_is still to do"/>
  </testcase>
</testsuite>
