<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="1" failures="0" errors="0" time="0.024438004">
    <testsuite name="extra/delivery.test.js" timestamp="2026-12-25T20:26:18.701Z" tests="1" failures="0" errors="0" skipped="0" time="0.024438004">
        <testcase classname="extra/delivery.test.js" name="sends the van" time="0.022590841">
        </testcase>
    </testsuite>
</testsuites>
