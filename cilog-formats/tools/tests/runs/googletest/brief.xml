<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="13" failures="6" disabled="1" errors="0" time="0" timestamp="2026-12-25T20:27:17.108" name="AllTests">
  <testsuite name="Oven" tests="8" failures="3" disabled="1" skipped="1" errors="0" time="0" timestamp="2026-12-25T20:27:17.108">
    <testcase name="Opens" file="oven_test.cc" line="6" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven" />
    <testcase name="CountsLoaves" file="oven_test.cc" line="7" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven">
      <failure message="oven_test.cc:7&#x0A;Expected equality of these values:&#x0A;  13&#x0A;  12&#x0A;a baker&apos;s dozen" type=""><![CDATA[oven_test.cc:7
Expected equality of these values:
  13
  12
a baker's dozen]]></failure>
      <failure message="oven_test.cc:7&#x0A;Value of: false&#x0A;  Actual: false&#x0A;Expected: true" type=""><![CDATA[oven_test.cc:7
Value of: false
  Actual: false
Expected: true]]></failure>
    </testcase>
    <testcase name="WeighsFlour" file="oven_test.cc" line="8" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven">
      <failure message="unknown file&#x0A;C++ exception with description &quot;stoi&quot; thrown in the test body." type=""><![CDATA[unknown file
C++ exception with description "stoi" thrown in the test body.]]></failure>
    </testcase>
    <testcase name="Steams" file="oven_test.cc" line="9" status="run" result="skipped" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven">
      <skipped message="oven_test.cc:9&#x0A;steam valve is broken"><![CDATA[oven_test.cc:9
steam valve is broken]]></skipped>
    </testcase>
    <testcase name="DISABLED_Sourdough" file="oven_test.cc" line="10" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Oven" />
    <testcase name="KnownBad" file="oven_test.cc" line="11" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven" />
    <testcase name="CrèmeBrûlée" file="oven_test.cc" line="12" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven">
      <failure message="oven_test.cc:12&#x0A;Expected equality of these values:&#x0A;  std::string(&quot;golden\ncrisp&quot;)&#x0A;    Which is: &quot;golden\ncrisp&quot;&#x0A;  &quot;burnt\ncrisp&quot;&#x0A;With diff:&#x0A;@@ -1,2 +1,2 @@&#x0A;-golden&#x0A;+burnt&#x0A; crisp&#x0A;" type=""><![CDATA[oven_test.cc:12
Expected equality of these values:
  std::string("golden\ncrisp")
    Which is: "golden\ncrisp"
  "burnt\ncrisp"
With diff:
@@ -1,2 +1,2 @@
-golden
+burnt
 crisp
]]></failure>
    </testcase>
    <testcase name="PrintsNoise" file="oven_test.cc" line="13" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Oven" />
  </testsuite>
  <testsuite name="Till" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-25T20:27:17.108">
    <testcase name="Opens" file="oven_test.cc" line="14" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Till">
      <failure message="oven_test.cc:14&#x0A;Expected equality of these values:&#x0A;  &quot;open&quot;&#x0A;  &quot;jammed&quot;" type=""><![CDATA[oven_test.cc:14
Expected equality of these values:
  "open"
  "jammed"]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Scale/0" tests="1" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-25T20:27:17.108">
    <testcase name="Halves" type_param="unsigned int" file="oven_test.cc" line="21" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Scale/0">
      <failure message="oven_test.cc:21&#x0A;Expected equality of these values:&#x0A;  TypeParam(1) / 2 * 2&#x0A;    Which is: 0&#x0A;  TypeParam(1)&#x0A;    Which is: 1" type=""><![CDATA[oven_test.cc:21
Expected equality of these values:
  TypeParam(1) / 2 * 2
    Which is: 0
  TypeParam(1)
    Which is: 1]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="Scale/1" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-25T20:27:17.108">
    <testcase name="Halves" type_param="double" file="oven_test.cc" line="21" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Scale/1" />
  </testsuite>
  <testsuite name="Breads/Heat" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-25T20:27:17.108">
    <testcase name="BakesHot/0" value_param="(&quot;rye [dark]&quot;, 220)" file="oven_test.cc" line="16" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Breads/Heat" />
    <testcase name="BakesHot/1" value_param="(&quot;pain d&apos;\xC3\xA9pices&quot;&#x0A;    As Text: &quot;pain d&apos;épices&quot;, 90)" file="oven_test.cc" line="16" status="run" result="completed" time="0" timestamp="2026-12-25T20:27:17.108" classname="Breads/Heat">
      <failure message="oven_test.cc:16&#x0A;Expected: (std::get&lt;1&gt;(GetParam())) &gt; (150), actual: 90 vs 150" type=""><![CDATA[oven_test.cc:16
Expected: (std::get<1>(GetParam())) > (150), actual: 90 vs 150]]></failure>
    </testcase>
  </testsuite>
</testsuites>
