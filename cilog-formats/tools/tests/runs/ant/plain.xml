<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite errors="0" failures="1" name="bakery.HeatTest" skipped="0" tests="2" time="0.107" timestamp="2026-12-25T20:30:20">
  <testcase classname="bakery.HeatTest" name="bakesHot[0: rye [dark] at 220]" time="0.004" />
  <testcase classname="bakery.HeatTest" name="bakesHot[1: pain d&apos;épices at 90]" time="0.005">
    <failure message="pain d&apos;épices is too cold" type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError: pain d&apos;épices is too cold
	at bakery.HeatTest.bakesHot(HeatTest.java:14)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>

<testsuite errors="1" failures="3" name="bakery.OvenTest" skipped="2" tests="9" time="0.097" timestamp="2026-12-25T20:30:21">
  <testcase classname="bakery.OvenTest" name="todoSourdough" time="0.004">
    <skipped message="TODO: no starter yet" />
  </testcase>
  <testcase classname="bakery.OvenTest" name="splitsByZero" time="0.0" />
  <testcase classname="bakery.OvenTest" name="steams" time="0.0">
    <skipped message="steam valve is broken" />
  </testcase>
  <testcase classname="bakery.OvenTest" name="opens" time="0.001" />
  <testcase classname="bakery.OvenTest" name="printsNoise" time="0.0" />
  <testcase classname="bakery.OvenTest" name="flakyProof" time="0.003">
    <failure message="dough has not risen" type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError: dough has not risen
	at bakery.OvenTest.flakyProof(OvenTest.java:18)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</failure>
  </testcase>
  <testcase classname="bakery.OvenTest" name="countsLoaves" time="0.002">
    <failure message="a baker&apos;s dozen expected:&lt;13&gt; but was:&lt;12&gt;" type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError: a baker&apos;s dozen expected:&lt;13&gt; but was:&lt;12&gt;
	at bakery.OvenTest.countsLoaves(OvenTest.java:9)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</failure>
  </testcase>
  <testcase classname="bakery.OvenTest" name="crèmeBrûlée" time="0.003">
    <failure message="expected:&lt;[golden]&#xa;crisp&gt; but was:&lt;[burnt]&#xa;crisp&gt;" type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError: expected:&lt;[golden]
crisp&gt; but was:&lt;[burnt]
crisp&gt;
	at bakery.OvenTest.crèmeBrûlée(OvenTest.java:14)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</failure>
  </testcase>
  <testcase classname="bakery.OvenTest" name="weighsFlour" time="0.001">
    <error message="For input string: &quot;a pinch&quot;" type="java.lang.NumberFormatException">java.lang.NumberFormatException: For input string: &quot;a pinch&quot;
	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at java.base/java.lang.Integer.parseInt(Integer.java:786)
	at bakery.OvenTest.weighsFlour(OvenTest.java:10)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</error>
  </testcase>
  <system-out><![CDATA[ghost FAILED
phantom PASSED
]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>

<testsuite errors="0" failures="0" name="bakery.TillTest$DrawerTest" skipped="0" tests="1" time="0.073" timestamp="2026-12-25T20:30:21">
  <testcase classname="bakery.TillTest$DrawerTest" name="locks" time="0.002" />
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>

<testsuite errors="0" failures="1" name="bakery.TillTest" skipped="0" tests="2" time="0.078" timestamp="2026-12-25T20:30:21">
  <testcase classname="bakery.TillTest" name="givesChange" time="0.002" />
  <testcase classname="bakery.TillTest" name="opens" time="0.005">
    <failure message="expected:&lt;[open]&gt; but was:&lt;[jammed]&gt;" type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError: expected:&lt;[open]&gt; but was:&lt;[jammed]&gt;
	at bakery.TillTest.opens(TillTest.java:7)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
</failure>
  </testcase>
  <system-out><![CDATA[]]></system-out>
  <system-err><![CDATA[]]></system-err>
</testsuite>

</testsuites>
