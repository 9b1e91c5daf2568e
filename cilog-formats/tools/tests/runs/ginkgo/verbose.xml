<?xml version="1.0" encoding="UTF-8"?>
  <testsuites tests="12" disabled="2" errors="1" failures="4" time="0.00232544">
      <testsuite name="Bakery Suite" package="/srv/bakery/ginkgo" tests="12" disabled="1" skipped="1" errors="1" failures="4" time="0.00232544" timestamp="2026-12-25T20:28:46">
          <testcase name="[It] Oven adds up the total" classname="Bakery Suite" status="passed" time="6.5904e-05">
              <system-err>&gt; Enter [It] adds up the total - /srv/bakery/ginkgo/oven_test.go:18 @ 12/25/26 20:28:46.482&#xA;&lt; Exit [It] adds up the total - /srv/bakery/ginkgo/oven_test.go:18 @ 12/25/26 20:28:46.482 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Oven reads a recipe" classname="Bakery Suite" status="panicked" time="0.000196147">
              <error message="strings: negative Repeat count" type="panicked">[PANICKED] Test Panicked&#xA;In [It] at: /opt/bakery-go/go/src/strings/strings.go:628 @ 12/25/26 20:28:46.482&#xA;&#xA;strings: negative Repeat count&#xA;&#xA;Full Stack Trace&#xA;  strings.Repeat({0x8a0b52?, 0x0?}, 0x0?)&#xA;  &#x9;/opt/bakery-go/go/src/strings/strings.go:628 +0x56f&#xA;</error>
              <system-err>&gt; Enter [It] reads a recipe - /srv/bakery/ginkgo/oven_test.go:19 @ 12/25/26 20:28:46.482&#xA;[PANICKED] Test Panicked&#xA;In [It] at: /opt/bakery-go/go/src/strings/strings.go:628 @ 12/25/26 20:28:46.482&#xA;&#xA;strings: negative Repeat count&#xA;&#xA;Full Stack Trace&#xA;  strings.Repeat({0x8a0b52?, 0x0?}, 0x0?)&#xA;  &#x9;/opt/bakery-go/go/src/strings/strings.go:628 +0x56f&#xA;&lt; Exit [It] reads a recipe - /srv/bakery/ginkgo/oven_test.go:19 @ 12/25/26 20:28:46.482 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Oven prints a noisy log" classname="Bakery Suite" status="passed" time="3.226e-05">
              <system-err>&gt; Enter [It] prints a noisy log - /srv/bakery/ginkgo/oven_test.go:20 @ 12/25/26 20:28:46.482&#xA;&lt; Exit [It] prints a noisy log - /srv/bakery/ginkgo/oven_test.go:20 @ 12/25/26 20:28:46.482 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Oven bakes rye - supplier late" classname="Bakery Suite" status="skipped" time="0.000107462">
              <skipped message="skipped - no rye"></skipped>
              <system-err>&gt; Enter [It] bakes rye - supplier late - /srv/bakery/ginkgo/oven_test.go:24 @ 12/25/26 20:28:46.482&#xA;[SKIPPED] no rye&#xA;In [It] at: /srv/bakery/ginkgo/oven_test.go:24 @ 12/25/26 20:28:46.482&#xA;&lt; Exit [It] bakes rye - supplier late - /srv/bakery/ginkgo/oven_test.go:24 @ 12/25/26 20:28:46.482 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Oven glazes the buns" classname="Bakery Suite" status="pending" time="0">
              <skipped message="pending"></skipped>
          </testcase>
          <testcase name="[It] Oven flaky yeast rises [slow]" classname="Bakery Suite" status="failed" time="0.000210004">
              <failure message="Expected&#xA;    &lt;int&gt;: 1&#xA;to be &gt;&#xA;    &lt;int&gt;: 1" type="failed">[FAILED] Expected&#xA;    &lt;int&gt;: 1&#xA;to be &gt;&#xA;    &lt;int&gt;: 1&#xA;In [It] at: /srv/bakery/ginkgo/oven_test.go:31 @ 12/25/26 20:28:46.482&#xA;</failure>
              <system-err>&gt; Enter [It] flaky yeast rises - /srv/bakery/ginkgo/oven_test.go:28 @ 12/25/26 20:28:46.482&#xA;STEP: waiting for the dough - /srv/bakery/ginkgo/oven_test.go:29 @ 12/25/26 20:28:46.482&#xA;[FAILED] Expected&#xA;    &lt;int&gt;: 1&#xA;to be &gt;&#xA;    &lt;int&gt;: 1&#xA;In [It] at: /srv/bakery/ginkgo/oven_test.go:31 @ 12/25/26 20:28:46.482&#xA;&lt; Exit [It] flaky yeast rises - /srv/bakery/ginkgo/oven_test.go:28 @ 12/25/26 20:28:46.482 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Till adds up the total" classname="Bakery Suite" status="failed" time="0.000219472">
              <failure message="Expected&#xA;    &lt;int&gt;: 5&#xA;to equal&#xA;    &lt;int&gt;: 6" type="failed">[FAILED] Expected&#xA;    &lt;int&gt;: 5&#xA;to equal&#xA;    &lt;int&gt;: 6&#xA;In [It] at: /srv/bakery/ginkgo/till_test.go:9 @ 12/25/26 20:28:46.483&#xA;</failure>
              <system-err>&gt; Enter [It] adds up the total - /srv/bakery/ginkgo/till_test.go:9 @ 12/25/26 20:28:46.483&#xA;[FAILED] Expected&#xA;    &lt;int&gt;: 5&#xA;to equal&#xA;    &lt;int&gt;: 6&#xA;In [It] at: /srv/bakery/ginkgo/till_test.go:9 @ 12/25/26 20:28:46.483&#xA;&lt; Exit [It] adds up the total - /srv/bakery/ginkgo/till_test.go:9 @ 12/25/26 20:28:46.483 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Till prices plain bun" classname="Bakery Suite" status="passed" time="5.4422e-05">
              <system-err>&gt; Enter [It] plain bun - /srv/bakery/ginkgo/till_test.go:12 @ 12/25/26 20:28:46.483&#xA;&lt; Exit [It] plain bun - /srv/bakery/ginkgo/till_test.go:12 @ 12/25/26 20:28:46.483 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Till prices rye - sliced [large]" classname="Bakery Suite" status="failed" time="0.000322244">
              <failure message="Expected&#xA;    &lt;int&gt;: 0&#xA;to be &gt;&#xA;    &lt;int&gt;: 0" type="failed">[FAILED] Expected&#xA;    &lt;int&gt;: 0&#xA;to be &gt;&#xA;    &lt;int&gt;: 0&#xA;In [It] at: /srv/bakery/ginkgo/till_test.go:11 @ 12/25/26 20:28:46.483&#xA;</failure>
              <system-err>&gt; Enter [It] rye - sliced [large] - /srv/bakery/ginkgo/till_test.go:13 @ 12/25/26 20:28:46.483&#xA;[FAILED] Expected&#xA;    &lt;int&gt;: 0&#xA;to be &gt;&#xA;    &lt;int&gt;: 0&#xA;In [It] at: /srv/bakery/ginkgo/till_test.go:11 @ 12/25/26 20:28:46.483&#xA;&lt; Exit [It] rye - sliced [large] - /srv/bakery/ginkgo/till_test.go:13 @ 12/25/26 20:28:46.483 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Till prices crème brûlée" classname="Bakery Suite" status="passed" time="2.5859e-05">
              <system-err>&gt; Enter [It] crème brûlée - /srv/bakery/ginkgo/till_test.go:14 @ 12/25/26 20:28:46.483&#xA;&lt; Exit [It] crème brûlée - /srv/bakery/ginkgo/till_test.go:14 @ 12/25/26 20:28:46.483 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Till drawer (when full) öffnet - schnell [2 s]" classname="Bakery Suite" status="failed" time="0.000167975">
              <failure message="Expected&#xA;    &lt;string&gt;: shut&#xA;to equal&#xA;    &lt;string&gt;: open" type="failed">[FAILED] Expected&#xA;    &lt;string&gt;: shut&#xA;to equal&#xA;    &lt;string&gt;: open&#xA;In [It] at: /srv/bakery/ginkgo/till_test.go:18 @ 12/25/26 20:28:46.484&#xA;</failure>
              <system-err>&gt; Enter [It] öffnet - schnell [2 s] - /srv/bakery/ginkgo/till_test.go:18 @ 12/25/26 20:28:46.483&#xA;[FAILED] Expected&#xA;    &lt;string&gt;: shut&#xA;to equal&#xA;    &lt;string&gt;: open&#xA;In [It] at: /srv/bakery/ginkgo/till_test.go:18 @ 12/25/26 20:28:46.484&#xA;&lt; Exit [It] öffnet - schnell [2 s] - /srv/bakery/ginkgo/till_test.go:18 @ 12/25/26 20:28:46.484 (0s)&#xA;</system-err>
          </testcase>
          <testcase name="[It] Till drawer (when full) closes" classname="Bakery Suite" status="passed" time="5.2639e-05">
              <system-err>&gt; Enter [It] closes - /srv/bakery/ginkgo/till_test.go:19 @ 12/25/26 20:28:46.484&#xA;&lt; Exit [It] closes - /srv/bakery/ginkgo/till_test.go:19 @ 12/25/26 20:28:46.484 (0s)&#xA;</system-err>
          </testcase>
      </testsuite>
  </testsuites>