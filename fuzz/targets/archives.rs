#![no_main]

use cilog_input::{Event, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cilog_fuzz::archives(bytes, |path| {
        let (mut jobs, mut messages) = (Vec::new(), Vec::new());
        // A few packed bytes can hold gigabytes, which take long and show nothing new.
        let read = Reader::new(&cilog_fuzz::REGISTRY).max_ratio(1).summarize([path], |event| {
            match event {
                Event::Item(job) => jobs.push(job),
                Event::Note(message) | Event::Error(message) => messages.push(message.to_string()),
            }
            Ok(())
        });
        read.expect("only the closure can fail");
        (jobs, messages)
    })
});
