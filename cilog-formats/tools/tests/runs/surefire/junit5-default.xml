<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="bakery.OvenTest" time="0.252" tests="12" errors="1" skipped="2" failures="5">
  <testcase name="bakesHot{String, int}[1]" classname="bakery.OvenTest" time="0.067"/>
  <testcase name="bakesHot{String, int}[2]" classname="bakery.OvenTest" time="0.014">
    <failure message="pain d&apos;épices is too cold ==&gt; expected: &lt;true&gt; but was: &lt;false&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: pain d'épices is too cold ==> expected: <true> but was: <false>
	at bakery.OvenTest.bakesHot(OvenTest.java:22)
]]></failure>
  </testcase>
  <testcase name="todoSourdough" classname="bakery.OvenTest" time="0">
    <skipped message="Assumption failed: TODO: no starter yet" type="org.opentest4j.TestAbortedException">org.opentest4j.TestAbortedException: Assumption failed: TODO: no starter yet
	at bakery.OvenTest.todoSourdough(OvenTest.java:14)
</skipped>
  </testcase>
  <testcase name="steams" classname="bakery.OvenTest" time="0">
    <skipped message="steam valve is broken"/>
  </testcase>
  <testcase name="opens" classname="bakery.OvenTest" time="0.004"/>
  <testcase name="opens" classname="bakery.OvenTest$WhenCold" time="0.001"/>
  <testcase name="printsNoise" classname="bakery.OvenTest" time="0.001"/>
  <testcase name="flakyProof" classname="bakery.OvenTest" time="0.009">
    <failure message="dough has not risen" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: dough has not risen
	at bakery.OvenTest.flakyProof(OvenTest.java:19)
</failure>
  </testcase>
  <testcase name="countsLoaves" classname="bakery.OvenTest" time="0.003">
    <failure message="a baker&apos;s dozen ==&gt; expected: &lt;13&gt; but was: &lt;12&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: a baker's dozen ==> expected: <13> but was: <12>
	at bakery.OvenTest.countsLoaves(OvenTest.java:11)
]]></failure>
  </testcase>
  <testcase name="crèmeBrûlée" classname="bakery.OvenTest" time="0.003">
    <failure message="expected: &lt;golden&#10;crisp&gt; but was: &lt;burnt&#10;crisp&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: 
expected: <golden
crisp> but was: <burnt
crisp>
	at bakery.OvenTest.crèmeBrûlée(OvenTest.java:15)
]]></failure>
  </testcase>
  <testcase name="weighsFlour" classname="bakery.OvenTest" time="0.001">
    <error message="For input string: &quot;a pinch&quot;" type="java.lang.NumberFormatException">java.lang.NumberFormatException: For input string: "a pinch"
	at bakery.OvenTest.weighsFlour(OvenTest.java:12)
</error>
  </testcase>
  <testcase name="staysOff" classname="bakery.OvenTest$WhenCold$AtNight" time="0.004">
    <failure message="expected: &lt;false&gt; but was: &lt;true&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <false> but was: <true>
	at bakery.OvenTest$WhenCold$AtNight.staysOff(OvenTest.java:25)
]]></failure>
  </testcase>
</testsuite>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="bakery.TillTest" time="0" tests="2" errors="0" skipped="0" failures="1">
  <testcase name="givesChange" classname="bakery.TillTest" time="0"/>
  <testcase name="opens" classname="bakery.TillTest" time="0">
    <failure message="expected: &lt;open&gt; but was: &lt;jammed&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <open> but was: <jammed>
	at bakery.TillTest.opens(TillTest.java:7)
]]></failure>
  </testcase>
</testsuite>
</testsuites>
