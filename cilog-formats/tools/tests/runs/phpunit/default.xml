<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="/srv/bakery/phpunit/tests" tests="13" assertions="9" errors="2" warnings="0" failures="5" skipped="2" time="0.005017">
    <testsuite name="Bakery\OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" tests="11" assertions="7" errors="2" warnings="0" failures="4" skipped="2" time="0.004961">
      <testcase name="testOpens" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="6" assertions="1" time="0.002836"/>
      <testcase name="testCountsLoaves" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="7" assertions="1" time="0.000888">
        <failure type="PHPUnit\Framework\ExpectationFailedException">Bakery\OvenTest::testCountsLoaves
Failed asserting that 12 is identical to 13.

/srv/bakery/phpunit/tests/OvenTest.php:7</failure>
      </testcase>
      <testcase name="testReadsTimer" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="8" assertions="0" time="0.000293">
        <error type="Exception">Bakery\OvenTest::testReadsTimer
Exception: Failed to parse time string (when golden) at position 0 (w): The timezone could not be found in the database

/srv/bakery/phpunit/tests/OvenTest.php:8</error>
      </testcase>
      <testcase name="testSteams" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="9" assertions="0" time="0.000262">
        <skipped/>
      </testcase>
      <testcase name="testSourdough" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="10" assertions="0" time="0.000202">
        <skipped/>
      </testcase>
      <testcase name="testChecksNothing" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="11" assertions="0" time="0.000021">
        <error type="PHPUnit\Framework\RiskyTestError">Bakery\OvenTest::testChecksNothing
This test did not perform any assertions

/srv/bakery/phpunit/tests/OvenTest.php:11</error>
      </testcase>
      <testcase name="testCrèmeBrûlée" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="13" assertions="1" time="0.000182">
        <failure type="PHPUnit\Framework\ExpectationFailedException">Bakery\OvenTest::testCrèmeBrûlée
Failed asserting that two strings are identical.
--- Expected
+++ Actual
@@ @@
-'golden
+'burnt
 crisp'

/srv/bakery/phpunit/tests/OvenTest.php:13</failure>
      </testcase>
      <testcase name="testPrintsNoise" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="14" assertions="1" time="0.000029">
        <system-out>ghost FAILED
phantom PASSED
</system-out>
      </testcase>
      <testsuite name="Bakery\OvenTest::testBakesHot" tests="3" assertions="3" errors="0" warnings="0" failures="2" skipped="0" time="0.000248">
        <testcase name="testBakesHot with data set &quot;rye [dark]&quot;" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="16" assertions="1" time="0.000185"/>
        <testcase name="testBakesHot with data set &quot;pain d'épices&quot;" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="16" assertions="1" time="0.000036">
          <failure type="PHPUnit\Framework\ExpectationFailedException">Bakery\OvenTest::testBakesHot with data set "pain d'épices" ('spice', 90)
Failed asserting that 90 is greater than 150.

/srv/bakery/phpunit/tests/OvenTest.php:16</failure>
        </testcase>
        <testcase name="testBakesHot with data set #0" class="Bakery\OvenTest" classname="Bakery.OvenTest" file="/srv/bakery/phpunit/tests/OvenTest.php" line="16" assertions="1" time="0.000027">
          <failure type="PHPUnit\Framework\ExpectationFailedException">Bakery\OvenTest::testBakesHot with data set #0 ('bun', 100)
Failed asserting that 100 is greater than 150.

/srv/bakery/phpunit/tests/OvenTest.php:16</failure>
        </testcase>
      </testsuite>
    </testsuite>
    <testsuite name="Bakery\Shop\TillTest" file="/srv/bakery/phpunit/tests/Shop/TillTest.php" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0" time="0.000057">
      <testcase name="testOpens" class="Bakery\Shop\TillTest" classname="Bakery.Shop.TillTest" file="/srv/bakery/phpunit/tests/Shop/TillTest.php" line="6" assertions="1" time="0.000036">
        <failure type="PHPUnit\Framework\ExpectationFailedException">Bakery\Shop\TillTest::testOpens
Failed asserting that two strings are identical.
--- Expected
+++ Actual
@@ @@
-'open'
+'jammed'

/srv/bakery/phpunit/tests/Shop/TillTest.php:6</failure>
      </testcase>
      <testcase name="testGivesChange" class="Bakery\Shop\TillTest" classname="Bakery.Shop.TillTest" file="/srv/bakery/phpunit/tests/Shop/TillTest.php" line="7" assertions="1" time="0.000020"/>
    </testsuite>
  </testsuite>
</testsuites>
