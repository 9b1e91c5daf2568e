<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="t/till.t" errors="0" failures="1" skipped="0" tests="2" time="0.071026086807251">
    <system-out>not ok 1 - opens
ok 2 - gives change
1..2
</system-out>
    <testcase name="opens" classname="t/till.t" time="0.0683929920196533">
      <failure message="not ok 1 - opens" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="gives change" classname="t/till.t" time="8.89301300048828e-05" />
  </testsuite>
  <testsuite name="t/oven.t" errors="0" failures="4" skipped="1" tests="10" time="0.0814471244812012">
    <system-out>ok 1 - opens
not ok 2 - counts loaves
ok 3 # skip steam valve is broken
#   Failed (TODO) test 'bakes sourdough'
#   at t/oven.t line 6.
not ok 6 - torches crème brûlée [large]
ghost FAILED
phantom PASSED
ok 7 - prints noise
ok 8 - bakes rye at 220
not ok 9 - bakes pain d'épices at 90
# Subtest: when cold
    ok 1 - opens
    # Subtest: at night
        not ok 1 - stays off
        1..1
    not ok 2 - at night
    1..2
not ok 10 - when cold
1..10
</system-out>
    <testcase name="opens (2)" classname="t/oven.t" time="0.0738599300384521" />
    <testcase name="counts loaves (2)" classname="t/oven.t" time="0.000158071517944336">
      <failure message="not ok 2 - counts loaves" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="Unnamed test case 2" classname="t/oven.t" time="0.00070500373840332">
      <skipped message="ok 3 # skip steam valve is broken" />
    </testcase>
    <testcase name="torches crème brûlée [large] (2)" classname="t/oven.t" time="0.000180959701538086">
      <failure message="not ok 6 - torches crème brûlée [large]" type="TAP::Parser::Result::Test">  Failed (TODO) test 'bakes sourdough'
  at t/oven.t line 6.
</failure>
    </testcase>
    <testcase name="prints noise (2)" classname="t/oven.t" time="4.88758087158203e-05" />
    <testcase name="bakes rye at 220 (2)" classname="t/oven.t" time="8.91685485839844e-05" />
    <testcase name="bakes pain d'épices at 90 (2)" classname="t/oven.t" time="0.000120878219604492">
      <failure message="not ok 9 - bakes pain d'épices at 90" type="TAP::Parser::Result::Test"></failure>
    </testcase>
    <testcase name="when cold (2)" classname="t/oven.t" time="0.000318050384521484">
      <failure message="not ok 10 - when cold" type="TAP::Parser::Result::Test">Subtest: when cold
    ok 1 - opens
    # Subtest: at night
        not ok 1 - stays off
        1..1
    not ok 2 - at night
    1..2
</failure>
    </testcase>
  </testsuite>
  <testsuite name="t/recipe.t" errors="2" failures="1" skipped="0" tests="3" time="0.0712828636169434">
    <system-out>1..3
ok 1 - finds the recipe
</system-out>
    <testcase name="finds the recipe (2)" classname="t/recipe.t" time="0.0201609134674072" />
    <testcase name="Number of runned tests does not match plan. (2)" classname="t/recipe.t" time="0.0712828636169434">
      <failure message="Some test were not executed, The test died prematurely." type="Plan">Bad plan</failure>
    </testcase>
  </testsuite>
  <testsuite name="t/van.t" errors="0" failures="0" skipped="0" tests="0" time="0.0565640926361084">
    <system-out>1..0 # SKIP no van today
</system-out>
  </testsuite>
  <testsuite name="t/shop.t" errors="0" failures="0" skipped="0" tests="1" time="0.0708510875701904">
    <system-out>ok 1 - opens
1..1
</system-out>
    <testcase name="opens (3)" classname="t/shop.t" time="0.0705759525299072" />
  </testsuite>
</testsuites>
