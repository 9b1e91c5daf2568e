//! The record that the project's README shows.

use std::time::Duration;

use cilog_core::Record;

#[derive(Debug, Record)]
#[cilog(grammar = "toy.pest")]
enum Message<'a> {
    Started { name: &'a str },
    Finished { name: &'a str, took: Duration, code: Option<i32> },
    Text(&'a str),
}

#[test]
fn it_reads_the_grammars_example() {
    let Ok(Message::Finished { name, took, code }) =
        Message::parse("Finished build in 1m3s (exit 2)")
    else {
        panic!("it is not `Finished`");
    };
    assert_eq!((name, took, code), ("build", Duration::from_secs(63), Some(2)));
}
