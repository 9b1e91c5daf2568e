#![no_main]

libfuzzer_sys::fuzz_target!(|log: &[u8]| cilog_fuzz::summarizer(log));
