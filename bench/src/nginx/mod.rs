//! An access log in nginx's combined format: the example's derived parser, and its peers.

mod by_hand;
#[allow(dead_code)]
#[path = "../../../examples/nginx.rs"]
mod example;
mod with_regex;
mod with_winnow;

use std::hint::black_box;

use cilog_core::Value;
use fastrand::Rng;

use self::example::Access;
use crate::frames;

/// Reads all of a text, and discards the records.
pub type Pass = fn(&str);

/// The derive, `regex`, winnow and the parser by hand.
pub const PASSES: [Pass; 4] = [
    |text| pass(text, derived),
    |text| pass(text, with_regex::access),
    |text| pass(text, with_winnow::access),
    |text| pass(text, by_hand::access),
];

fn derived(line: &str) -> Option<Access<'_>> {
    Access::from_text(line)
}

#[inline(always)]
fn pass(text: &str, parse: impl Fn(&str) -> Option<Access<'_>>) {
    frames::lines(text, |_, _, line| _ = black_box(&parse(line)));
}

/// Panics unless all four give equal records, and gives the number of those.
pub fn check(text: &str) -> usize {
    for line in text.lines() {
        for peer in [with_regex::access, with_winnow::access, by_hand::access] {
            assert_eq!(peer(line), derived(line), "{line}");
        }
    }
    text.lines().filter_map(derived).count()
}

/// The texts of the eight fields, which every peer converts as the derive does.
#[inline(always)]
fn converted(
    [client, user, time, request, status, bytes, referrer, agent]: [&str; 8],
) -> Option<Access<'_>> {
    Some(Access {
        client: Value::from_text(client)?,
        user,
        time: Value::from_text(time)?,
        request,
        status: Value::from_text(status)?,
        bytes: Value::from_text(bytes)?,
        referrer,
        agent,
    })
}

/// At least so many bytes of requests that all differ.
pub fn generated(bytes: usize) -> String {
    const AGENTS: [&str; 4] = [
        "curl/8.5.0",
        "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
        "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36",
        r#"a \"quoted\" crawler (+https://example.com/bot)"#,
    ];
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    let path = |rng: &mut Rng| -> String {
        (0..rng.usize(1..60))
            .map(|_| if rng.u8(..8) == 0 { '/' } else { rng.lowercase() })
            .collect()
    };
    while text.len() < bytes {
        let client = std::net::Ipv4Addr::from(rng.u32(..));
        let time = format!(
            "{:02}/Jan/2025:{:02}:{:02}:{:02} +0100",
            rng.u8(1..29),
            rng.u8(..24),
            rng.u8(..60),
            rng.u8(..60)
        );
        let request =
            format!("{} /{} HTTP/1.1", ["GET", "GET", "POST"][rng.usize(..3)], path(&mut rng));
        let (status, size) =
            ([200, 200, 304, 404, 502][rng.usize(..5)], rng.u32(..) >> rng.u32(12..30));
        let referrer = if rng.bool() {
            "-".to_owned()
        } else {
            format!("https://example.com/{}", path(&mut rng))
        };
        let agent = AGENTS[rng.usize(..AGENTS.len())];
        text += &format!(
            "{client} - - [{time}] \"{request}\" {status} {size} \"{referrer}\" \"{agent}\"\n"
        );
    }
    text
}
