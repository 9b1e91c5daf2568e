<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="bakery.HeatTest" time="0" tests="2" errors="0" skipped="0" failures="1">
  <testcase name="bakesHot[0: rye [dark] at 220]" classname="bakery.HeatTest" time="0"/>
  <testcase name="bakesHot[1: pain d&apos;épices at 90]" classname="bakery.HeatTest" time="0">
    <failure message="pain d&apos;épices is too cold" type="java.lang.AssertionError">java.lang.AssertionError: pain d'épices is too cold
	at bakery.HeatTest.bakesHot(HeatTest.java:14)
</failure>
  </testcase>
</testsuite>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="bakery.OvenTest" time="0.157" tests="9" errors="1" skipped="2" failures="3">
  <testcase name="todoSourdough" classname="bakery.OvenTest" time="0">
    <skipped message="TODO: no starter yet"/>
  </testcase>
  <testcase name="splitsByZero" classname="bakery.OvenTest" time="0"/>
  <testcase name="steams" classname="bakery.OvenTest" time="0">
    <skipped message="steam valve is broken"/>
  </testcase>
  <testcase name="opens" classname="bakery.OvenTest" time="0.001"/>
  <testcase name="printsNoise" classname="bakery.OvenTest" time="0.001"/>
  <testcase name="flakyProof" classname="bakery.OvenTest" time="0.018">
    <failure message="dough has not risen" type="java.lang.AssertionError">java.lang.AssertionError: dough has not risen
	at bakery.OvenTest.flakyProof(OvenTest.java:18)
</failure>
  </testcase>
  <testcase name="countsLoaves" classname="bakery.OvenTest" time="0.001">
    <failure message="a baker&apos;s dozen expected:&lt;13&gt; but was:&lt;12&gt;" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: a baker's dozen expected:<13> but was:<12>
	at bakery.OvenTest.countsLoaves(OvenTest.java:9)
]]></failure>
  </testcase>
  <testcase name="crèmeBrûlée" classname="bakery.OvenTest" time="0.014">
    <failure message="expected:&lt;[golden]&#10;crisp&gt; but was:&lt;[burnt]&#10;crisp&gt;" type="org.junit.ComparisonFailure"><![CDATA[org.junit.ComparisonFailure: 
expected:<[golden]
crisp> but was:<[burnt]
crisp>
	at bakery.OvenTest.crèmeBrûlée(OvenTest.java:14)
]]></failure>
  </testcase>
  <testcase name="weighsFlour" classname="bakery.OvenTest" time="0.001">
    <error message="For input string: &quot;a pinch&quot;" type="java.lang.NumberFormatException">java.lang.NumberFormatException: For input string: "a pinch"
	at bakery.OvenTest.weighsFlour(OvenTest.java:10)
</error>
  </testcase>
</testsuite>
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" name="bakery.TillTest" time="0.001" tests="2" errors="0" skipped="0" failures="1">
  <testcase name="givesChange" classname="bakery.TillTest" time="0"/>
  <testcase name="opens" classname="bakery.TillTest" time="0">
    <failure message="expected:&lt;[open]&gt; but was:&lt;[jammed]&gt;" type="org.junit.ComparisonFailure"><![CDATA[org.junit.ComparisonFailure: expected:<[open]> but was:<[jammed]>
	at bakery.TillTest.opens(TillTest.java:7)
]]></failure>
  </testcase>
</testsuite>
</testsuites>
