//! Parses an access log in nginx's combined format, and lists the requests that the server failed.

use std::error::Error;
use std::net::IpAddr;
use std::{env, fs};

use cilog_core::{Record, Timestamp};

#[derive(Debug, PartialEq, Record)]
#[cilog(grammar_inline = r#"
    // include: <common>

    /// example: 192.0.2.7 - - [02/Jan/2025:03:04:05 +0100] "GET /loaves HTTP/1.1" 200 512 "-" "curl/8.5.0"
    access = {
        client ~ " - " ~ user ~ " [" ~ time ~ "] \"" ~ request ~ "\" " ~ status ~ " " ~ bytes
      ~ " \"" ~ referrer ~ "\" \"" ~ agent ~ "\"" ~ rest_of_line
    }
    client   = { non_blank }
    user     = { non_blank }
    time     = { access_log_timestamp }
    request  = { quoted_text }
    status   = { ASCII_DIGIT{3} }
    bytes    = { unsigned }
    referrer = { quoted_text }
    agent    = { quoted_text }
"#)]
pub(crate) struct Access<'a> {
    pub(crate) client: IpAddr,
    pub(crate) user: &'a str,
    pub(crate) time: Timestamp,
    pub(crate) request: &'a str,
    pub(crate) status: u16,
    pub(crate) bytes: u64,
    pub(crate) referrer: &'a str,
    pub(crate) agent: &'a str,
}

fn main() -> Result<(), Box<dyn Error>> {
    let log = fs::read_to_string(env::args_os().nth(1).ok_or("name a log")?)?;
    for (number, line) in (1..).zip(log.lines()) {
        match Access::parse(line) {
            Ok(access) if access.status >= 500 => {
                println!("{} {} {}: {}", access.time, access.client, access.request, access.status);
            }
            Ok(_) => {}
            Err(error) => eprintln!("line {number}, {error}"),
        }
    }
    Ok(())
}
