<testsuite name="Mocha Tests" tests="13" failures="0" errors="4" skipped="2" timestamp="Fri, 25 Dec 2026 20:26:21 GMT" time="0.011">
<testcase classname="Oven" name="adds up the total" file="/srv/bakery/mocha/test/oven.test.js" time="0.001"/>
<testcase classname="Oven" name="reads a recipe" file="/srv/bakery/mocha/test/oven.test.js" time="0"><failure>The &#x22;path&#x22; argument must be of type string. Received type number (42)
TypeError [ERR_INVALID_ARG_TYPE]: The &#x22;path&#x22; argument must be of type string. Received type number (42)
    at Object.join (node:path:1305:7)
    at Context.&#x3C;anonymous&#x3E; (test/oven.test.js:9:26)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="Oven" name="prints a noisy log" file="/srv/bakery/mocha/test/oven.test.js" time="0"/>
<testcase classname="Oven" name="bakes rye - supplier late" file="/srv/bakery/mocha/test/oven.test.js" time="0"><skipped/></testcase>
<testcase classname="Oven" name="glazes the buns" file="/srv/bakery/mocha/test/oven.test.js" time="0"><skipped/></testcase>
<testcase classname="Oven" name="flaky yeast rises" file="/srv/bakery/mocha/test/oven.test.js" time="0"/>
<testcase classname="Shelf" name="counts the loaves" file="/srv/bakery/mocha/test/oven.test.js" time="0.001"/>
<testcase classname="Till" name="prices plain bun" file="/srv/bakery/mocha/test/till.test.js" time="0"/>
<testcase classname="Till" name="prices rye - sliced [large]" file="/srv/bakery/mocha/test/till.test.js" time="0"><failure>Expected values to be strictly deep-equal:

false !== true


      + expected - actual

      -false
      +true
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:

false !== true

    at Context.&#x3C;anonymous&#x3E; (test/till.test.js:6:14)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="Till" name="prices cr&#xE8;me br&#xFB;l&#xE9;e" file="/srv/bakery/mocha/test/till.test.js" time="0"/>
<testcase classname="Till drawer (when full)" name="&#xF6;ffnet - schnell [2 s]" file="/srv/bakery/mocha/test/till.test.js" time="0"><failure>Expected values to be strictly deep-equal:

&#x27;shut&#x27; !== &#x27;open&#x27;


      + expected - actual

      -shut
      +open
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:

&#x27;shut&#x27; !== &#x27;open&#x27;

    at Context.&#x3C;anonymous&#x3E; (test/till.test.js:12:14)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="Till drawer (when full)" name="closes" file="/srv/bakery/mocha/test/till.test.js" time="0"/>
<testcase classname="Shelf" name="counts the loaves" file="/srv/bakery/mocha/test/till.test.js" time="0"><failure>Expected values to be strictly deep-equal:
+ actual - expected

  {
+   loaves: 12
-   loaves: 13
  }

      + expected - actual

       {
      -  &#x22;loaves&#x22;: 12
      +  &#x22;loaves&#x22;: 13
       }
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:
+ actual - expected

  {
+   loaves: 12
-   loaves: 13
  }
    at Context.&#x3C;anonymous&#x3E; (test/till.test.js:20:10)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
</testsuite>
