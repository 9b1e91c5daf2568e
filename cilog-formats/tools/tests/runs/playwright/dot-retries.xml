<testsuites id="" name="" tests="14" failures="3" skipped="2" errors="1" time="10.345331">
<testsuite name="oven.spec.js" timestamp="2026-12-25T20:27:01.391Z" tests="8" failures="0" skipped="2" time="0.077" errors="1">
<testcase name="Oven › adds up the total" classname="oven.spec.js" time="0.01">
</testcase>
<testcase name="Oven › reads a recipe" classname="oven.spec.js" time="0.029">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/oven-Oven-reads-a-recipe-shop/error-context.md]]

[[ATTACHMENT|test-results/oven-Oven-reads-a-recipe-shop-retry1/error-context.md]]

[[ATTACHMENT|test-results/oven-Oven-reads-a-recipe-shop-retry2/error-context.md]]
]]>
</system-out>
<error message="The &quot;path&quot; argument must be of type string. Received type number (42)" type="TypeError">
<![CDATA[  [shop] › oven.spec.js:8:3 › Oven › reads a recipe ────────────────────────────────────────────────

    TypeError: The "path" argument must be of type string. Received type number (42)

       7 |
       8 |   test('reads a recipe', () => {
    >  9 |     require('node:path').join('recipes', 42);
         |                          ^
      10 |   });
      11 |
      12 |   test('prints a noisy log', () => {
        at /srv/bakery/playwright/test/oven.spec.js:9:26

    Error Context: ../test-results/oven-Oven-reads-a-recipe-shop/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    TypeError: The "path" argument must be of type string. Received type number (42)

       7 |
       8 |   test('reads a recipe', () => {
    >  9 |     require('node:path').join('recipes', 42);
         |                          ^
      10 |   });
      11 |
      12 |   test('prints a noisy log', () => {
        at /srv/bakery/playwright/test/oven.spec.js:9:26

    Error Context: ../test-results/oven-Oven-reads-a-recipe-shop-retry1/error-context.md

    Retry #2 ───────────────────────────────────────────────────────────────────────────────────────

    TypeError: The "path" argument must be of type string. Received type number (42)

       7 |
       8 |   test('reads a recipe', () => {
    >  9 |     require('node:path').join('recipes', 42);
         |                          ^
      10 |   });
      11 |
      12 |   test('prints a noisy log', () => {
        at /srv/bakery/playwright/test/oven.spec.js:9:26

    Error Context: ../test-results/oven-Oven-reads-a-recipe-shop-retry2/error-context.md
]]>
</error>
</testcase>
<testcase name="Oven › prints a noisy log" classname="oven.spec.js" time="0.004">
<system-out>
<![CDATA[FAILED batch 7 - burnt
PASSED batch 8
]]>
</system-out>
</testcase>
<testcase name="Oven › bakes rye - supplier late" classname="oven.spec.js">
<skipped>
</skipped>
</testcase>
<testcase name="Oven › glazes the buns" classname="oven.spec.js">
<skipped>
</skipped>
</testcase>
<testcase name="Oven › soufflé stays up" classname="oven.spec.js" time="0.006">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/oven-Oven-soufflé-stays-up-shop/error-context.md]]
]]>
</system-out>
<system-err>
<![CDATA[(node:1352) Warning: The 'NO_COLOR' env is ignored due to the 'FORCE_COLOR' env being set.
(Use `node --trace-warnings ...` to show where the warning was created)
]]>
</system-err>
</testcase>
<testcase name="Oven › flaky yeast rises" classname="oven.spec.js" time="0.021">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/oven-Oven-flaky-yeast-rises-shop/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="counts the loaves" classname="oven.spec.js" time="0.007">
</testcase>
</testsuite>
<testsuite name="till.spec.js" timestamp="2026-12-25T20:27:01.391Z" tests="6" failures="3" skipped="0" time="0.134" errors="0">
<testcase name="Till › prices plain bun" classname="till.spec.js" time="0.002">
</testcase>
<testcase name="Till › prices rye - sliced [large]" classname="till.spec.js" time="0.035">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/till-Till-prices-rye---sliced-large--shop/error-context.md]]

[[ATTACHMENT|test-results/till-Till-prices-rye---sliced-large--shop-retry1/error-context.md]]

[[ATTACHMENT|test-results/till-Till-prices-rye---sliced-large--shop-retry2/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toEqual(expected) // deep equality" type="expect.toEqual">
<![CDATA[  [shop] › till.spec.js:5:5 › Till › prices rye - sliced [large] ───────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    Expected: true
    Received: false

      4 |   for (const [item, price] of [['plain bun', 1], ['rye - sliced [large]', 0], ['crème brûlée', 4]]) {
      5 |     test(`prices ${item}`, () => {
    > 6 |       expect(price > 0).toEqual(true);
        |                         ^
      7 |     });
      8 |   }
      9 |
        at /srv/bakery/playwright/test/till.spec.js:6:25

    Error Context: ../test-results/till-Till-prices-rye---sliced-large--shop/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    Expected: true
    Received: false

      4 |   for (const [item, price] of [['plain bun', 1], ['rye - sliced [large]', 0], ['crème brûlée', 4]]) {
      5 |     test(`prices ${item}`, () => {
    > 6 |       expect(price > 0).toEqual(true);
        |                         ^
      7 |     });
      8 |   }
      9 |
        at /srv/bakery/playwright/test/till.spec.js:6:25

    Error Context: ../test-results/till-Till-prices-rye---sliced-large--shop-retry1/error-context.md

    Retry #2 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    Expected: true
    Received: false

      4 |   for (const [item, price] of [['plain bun', 1], ['rye - sliced [large]', 0], ['crème brûlée', 4]]) {
      5 |     test(`prices ${item}`, () => {
    > 6 |       expect(price > 0).toEqual(true);
        |                         ^
      7 |     });
      8 |   }
      9 |
        at /srv/bakery/playwright/test/till.spec.js:6:25

    Error Context: ../test-results/till-Till-prices-rye---sliced-large--shop-retry2/error-context.md
]]>
</failure>
</testcase>
<testcase name="Till › prices crème brûlée" classname="till.spec.js" time="0.009">
</testcase>
<testcase name="Till › drawer (when full) › öffnet - schnell [2 s]" classname="till.spec.js" time="0.048">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/till-Till-drawer-when-full-öffnet---schnell-2-s--shop/error-context.md]]

[[ATTACHMENT|test-results/till-Till-drawer-when-full-öffnet---schnell-2-s--shop-retry1/error-context.md]]

[[ATTACHMENT|test-results/till-Till-drawer-when-full-öffnet---schnell-2-s--shop-retry2/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toEqual(expected) // deep equality" type="expect.toEqual">
<![CDATA[  [shop] › till.spec.js:11:5 › Till › drawer (when full) › öffnet - schnell [2 s] ──────────────────

    Error: expect(received).toEqual(expected) // deep equality

    Expected: "open"
    Received: "shut"

      10 |   test.describe('drawer (when full)', () => {
      11 |     test('öffnet - schnell [2 s]', () => {
    > 12 |       expect('shut').toEqual('open');
         |                      ^
      13 |     });
      14 |
      15 |     test('closes', () => {});
        at /srv/bakery/playwright/test/till.spec.js:12:22

    Error Context: ../test-results/till-Till-drawer-when-full-öffnet---schnell-2-s--shop/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    Expected: "open"
    Received: "shut"

      10 |   test.describe('drawer (when full)', () => {
      11 |     test('öffnet - schnell [2 s]', () => {
    > 12 |       expect('shut').toEqual('open');
         |                      ^
      13 |     });
      14 |
      15 |     test('closes', () => {});
        at /srv/bakery/playwright/test/till.spec.js:12:22

    Error Context: ../test-results/till-Till-drawer-when-full-öffnet---schnell-2-s--shop-retry1/error-context.md

    Retry #2 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    Expected: "open"
    Received: "shut"

      10 |   test.describe('drawer (when full)', () => {
      11 |     test('öffnet - schnell [2 s]', () => {
    > 12 |       expect('shut').toEqual('open');
         |                      ^
      13 |     });
      14 |
      15 |     test('closes', () => {});
        at /srv/bakery/playwright/test/till.spec.js:12:22

    Error Context: ../test-results/till-Till-drawer-when-full-öffnet---schnell-2-s--shop-retry2/error-context.md
]]>
</failure>
</testcase>
<testcase name="Till › drawer (when full) › closes" classname="till.spec.js" time="0.003">
</testcase>
<testcase name="counts the loaves" classname="till.spec.js" time="0.037">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/till-counts-the-loaves-shop/error-context.md]]

[[ATTACHMENT|test-results/till-counts-the-loaves-shop-retry1/error-context.md]]

[[ATTACHMENT|test-results/till-counts-the-loaves-shop-retry2/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toEqual(expected) // deep equality" type="expect.toEqual">
<![CDATA[  [shop] › till.spec.js:19:1 › counts the loaves ───────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    - Expected  - 1
    + Received  + 1

      Object {
    -   "loaves": 13,
    +   "loaves": 12,
      }

      18 |
      19 | test('counts the loaves', () => {
    > 20 |   expect({ loaves: 12 }).toEqual({ loaves: 13 });
         |                          ^
      21 | });
      22 |
        at /srv/bakery/playwright/test/till.spec.js:20:26

    Error Context: ../test-results/till-counts-the-loaves-shop/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    - Expected  - 1
    + Received  + 1

      Object {
    -   "loaves": 13,
    +   "loaves": 12,
      }

      18 |
      19 | test('counts the loaves', () => {
    > 20 |   expect({ loaves: 12 }).toEqual({ loaves: 13 });
         |                          ^
      21 | });
      22 |
        at /srv/bakery/playwright/test/till.spec.js:20:26

    Error Context: ../test-results/till-counts-the-loaves-shop-retry1/error-context.md

    Retry #2 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    - Expected  - 1
    + Received  + 1

      Object {
    -   "loaves": 13,
    +   "loaves": 12,
      }

      18 |
      19 | test('counts the loaves', () => {
    > 20 |   expect({ loaves: 12 }).toEqual({ loaves: 13 });
         |                          ^
      21 | });
      22 |
        at /srv/bakery/playwright/test/till.spec.js:20:26

    Error Context: ../test-results/till-counts-the-loaves-shop-retry2/error-context.md
]]>
</failure>
</testcase>
</testsuite>
</testsuites>