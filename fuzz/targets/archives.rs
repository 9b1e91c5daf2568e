#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cilog_fuzz::archives(bytes, |path| cilog::summarize_file(path, &cilog_fuzz::REGISTRY))
});
