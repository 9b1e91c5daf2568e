<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="15" skipped="2" failures="7" errors="0" time="0.033723" timestamp="2026-12-25T20:27:07+00:00">
<testcase classname="spec.oven_spec" name="Oven opens" file="./spec/oven_spec.rb" time="0.000578"></testcase>
<testcase classname="spec.oven_spec" name="Oven counts loaves" file="./spec/oven_spec.rb" time="0.022675"><failure message="
expected: 13
     got: 12

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&apos;counts loaves&apos;) { expect(12).to eq 13 }

  expected: 13
       got: 12

  (compared using ==)
./spec/oven_spec.rb:7:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.oven_spec" name="Oven reads the recipe" file="./spec/oven_spec.rb" time="0.000163"><failure message="859: unexpected token at &apos;{flour&apos;" type="JSON::ParserError">Failure/Error: it(&apos;reads the recipe&apos;) { JSON.parse(&apos;{flour&apos;) }

JSON::ParserError:
  859: unexpected token at &apos;{flour&apos;
./spec/oven_spec.rb:8:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.oven_spec" name="Oven steams" file="./spec/oven_spec.rb" time="0.000039"><skipped/></testcase>
<testcase classname="spec.oven_spec" name="Oven bakes sourdough" file="./spec/oven_spec.rb" time="0.000938"><skipped/></testcase>
<testcase classname="spec.oven_spec" name="Oven was fixed already" file="./spec/oven_spec.rb" time="0.000112"><failure message="Expected example to fail since it is pending, but it passed." type="RSpec::Core::Pending::PendingExampleFixedError">Expected pending &apos;door hinge&apos; to fail. No error was raised.
./spec/oven_spec.rb:14</failure></testcase>
<testcase classname="spec.oven_spec" name="Oven proofs the dough" file="./spec/oven_spec.rb" time="0.000331"></testcase>
<testcase classname="spec.oven_spec" name="Oven torches crème brûlée [large] (2 pots)" file="./spec/oven_spec.rb" time="0.000394"><failure message="
expected: &quot;golden\ncrisp&quot;
     got: &quot;burnt\ncrisp&quot;

(compared using ==)

Diff:
@@ -1 +1 @@
-golden
+burnt
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&apos;torches crème brûlée [large] (2 pots)&apos;) { expect(&quot;burnt\ncrisp&quot;).to eq &quot;golden\ncrisp&quot; }

  expected: &quot;golden\ncrisp&quot;
       got: &quot;burnt\ncrisp&quot;

  (compared using ==)

  Diff:
  @@ -1 +1 @@
  -golden
  +burnt
./spec/oven_spec.rb:19:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.oven_spec" name="Oven prints noise" file="./spec/oven_spec.rb" time="0.000117"></testcase>
<testcase classname="spec.oven_spec" name="Oven bakes rye at 220" file="./spec/oven_spec.rb" time="0.000415"></testcase>
<testcase classname="spec.oven_spec" name="Oven bakes pain d&apos;épices at 90" file="./spec/oven_spec.rb" time="0.000175"><failure message="expected: &gt; 150
     got:   90" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&quot;bakes #{bread} at #{heat}&quot;) { expect(heat).to be &gt; 150 }

  expected: &gt; 150
       got:   90
./spec/oven_spec.rb:22:in `block (3 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.oven_spec" name="Oven when cold opens" file="./spec/oven_spec.rb" time="0.000070"></testcase>
<testcase classname="spec.oven_spec" name="Oven when cold #light is expected to be empty" file="./spec/oven_spec.rb" time="0.001148"><failure message="expected `[:on].empty?` to be truthy, got false" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: describe(&apos;#light&apos;) { it { expect([:on]).to be_empty } }
  expected `[:on].empty?` to be truthy, got false
./spec/oven_spec.rb:26:in `block (4 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.till_spec" name="Till opens" file="./spec/till_spec.rb" time="0.000143"><failure message="
expected: &quot;open&quot;
     got: &quot;jammed&quot;

(compared using ==)
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&apos;opens&apos;) { expect(&apos;jammed&apos;).to eq &apos;open&apos; }

  expected: &quot;open&quot;
       got: &quot;jammed&quot;

  (compared using ==)
./spec/till_spec.rb:2:in `block (2 levels) in &lt;top (required)&gt;&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:124:in `block in run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `loop&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:110:in `run&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec_ext/rspec_ext.rb:12:in `run_with_retry&apos;
/usr/share/rubygems-integration/all/gems/rspec-retry-0.6.2/lib/rspec/retry.rb:37:in `block (2 levels) in setup&apos;</failure></testcase>
<testcase classname="spec.till_spec" name="Till gives change" file="./spec/till_spec.rb" time="0.000084"></testcase>
</testsuite>
