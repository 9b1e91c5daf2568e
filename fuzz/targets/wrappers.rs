#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cilog_fuzz::wrappers(bytes));
