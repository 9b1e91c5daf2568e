<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="5" skipped="2" tests="14" time="0.380" timestamp="2026-12-25T20:25:59.391595+00:00"><testcase classname="tests.test_oven" name="test_preheats" time="0.000"><error message="failed on teardown with &quot;RuntimeError: oven door stuck - cannot cool down&quot;">@pytest.fixture
    def oven():
        yield 220
&gt;       raise RuntimeError("oven door stuck - cannot cool down")
E       RuntimeError: oven door stuck - cannot cool down

tests/test_oven.py:10: RuntimeError</error></testcase><testcase classname="tests.test_oven" name="test_total" time="0.000" /><testcase classname="tests.test_oven" name="test_reads_recipe" time="0.000"><failure message="json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)">def test_reads_recipe():
&gt;       json.loads("{flour: 500}")

tests/test_oven.py:18: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 
/usr/lib/python3.11/json/__init__.py:346: in loads
    return _default_decoder.decode(s)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
/usr/lib/python3.11/json/decoder.py:337: in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

self = &lt;json.decoder.JSONDecoder object at 0x7fb948c74a90&gt;, s = '{flour: 500}'
idx = 0

    def raw_decode(self, s, idx=0):
        """Decode a JSON document from ``s`` (a ``str`` beginning with
        a JSON document) and return a 2-tuple of the Python
        representation and the index in ``s`` where the document ended.
    
        This can be used to decode a JSON document from a string that may
        have extraneous data at the end.
    
        """
        try:
&gt;           obj, end = self.scan_once(s, idx)
                       ^^^^^^^^^^^^^^^^^^^^^^
E           json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)

/usr/lib/python3.11/json/decoder.py:353: JSONDecodeError</failure></testcase><testcase classname="tests.test_oven" name="test_noisy_log" time="0.000" /><testcase classname="tests.test_oven" name="test_rye" time="0.000"><skipped type="pytest.skip" message="no rye - supplier late">/srv/bakery/pytest/tests/test_oven.py:37: no rye - supplier late</skipped></testcase><testcase classname="tests.test_oven" name="test_souffle" time="0.000"><skipped type="pytest.xfail" message="soufflé always sinks" /></testcase><testcase classname="tests.test_oven" name="test_timer" time="0.000" /><testcase classname="tests.test_till" name="test_total" time="0.001"><failure message="AssertionError: assert {'bun': 2, 'loaf': 3} == {'bun': 2, 'loaf': 4}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'loaf': 3} != {'loaf': 4}&#10;  &#10;  Full diff: (-: missing in left side, +: extra in left side)&#10;    {&#10;        'bun': 2,&#10;  -     'loaf': 4,&#10;  ?             ^&#10;  +     'loaf': 3,&#10;  ?             ^&#10;    }">def test_total():
&gt;       assert {"bun": 2, "loaf": 3} == {"bun": 2, "loaf": 4}
E       AssertionError: assert {'bun': 2, 'loaf': 3} == {'bun': 2, 'loaf': 4}
E         
E         Omitting 1 identical items, use -vv to show
E         Differing items:
E         {'loaf': 3} != {'loaf': 4}
E         
E         Full diff: (-: missing in left side, +: extra in left side)
E           {
E               'bun': 2,
E         -     'loaf': 4,
E         ?             ^
E         +     'loaf': 3,
E         ?             ^
E           }

tests/test_till.py:5: AssertionError</failure></testcase><testcase classname="tests.test_till" name="test_price[plain bun-1]" time="0.000" /><testcase classname="tests.test_till" name="test_price[rye - sliced [large]-0]" time="0.001"><failure message="AssertionError: rye - sliced [large] - has no price&#10;assert 0 &gt; 0">item = 'rye - sliced [large]', price = 0

    @pytest.mark.parametrize("item, price", [("plain bun", 1), ("rye - sliced [large]", 0), ("crème brûlée", 4)])
    def test_price(item, price):
&gt;       assert price &gt; 0, f"{item} - has no price"
E       AssertionError: rye - sliced [large] - has no price
E       assert 0 &gt; 0

tests/test_till.py:10: AssertionError</failure></testcase><testcase classname="tests.test_oven" name="test_flaky_yeast" time="0.001"><failure message="AssertionError: dough did not rise&#10;assert False">def test_flaky_yeast():
        mark = pathlib.Path(".flaky")
        seen = mark.exists()
        mark.touch()
&gt;       assert seen, "dough did not rise"
E       AssertionError: dough did not rise
E       assert False

tests/test_oven.py:34: AssertionError</failure></testcase><testcase classname="tests.test_till" name="test_price[cr\xe8me br\xfbl\xe9e-4]" time="0.000" /><testcase classname="tests.test_till.TestTill.TestDrawer" name="test_closes" time="0.001" /><testcase classname="tests.test_till.TestTill.TestDrawer" name="test_öffnet" time="0.001"><failure message="AssertionError: assert 'open' == 'shut'&#10;  &#10;  - shut&#10;  + open">self = &lt;test_till.TestTill.TestDrawer object at 0x7fb948342bd0&gt;

    def test_öffnet(self):
&gt;       assert "open" == "shut"
E       AssertionError: assert 'open' == 'shut'
E         
E         - shut
E         + open

tests/test_till.py:16: AssertionError</failure></testcase></testsuite></testsuites>