//! The format of the logs that `cilog fetch` stores. `docs/fetching.md` states it.
//!
//! Each is a gzip file whose comment is the service's word on the job. So a log and that word are stored whole or not
//! at all, stay together in any archive, and `zcat` still gives the log.

use std::io::{self, Read, Write};

use cilog_core::ServiceJob;
use flate2::{Compression, GzBuilder};
use serde::{Deserialize, Serialize};

use crate::peeked::Peeked;

/// Files whose names begin so are a fetch's own: what it is still writing, and its marks of runs that are done.
pub const BOOKKEEPING: &str = ".cilog-";

const VERSION: u32 = 1;
const OPENING: &[u8] = br#"{"cilog_fetch":"#;
/// The most that a gzip library takes.
const COMMENT_BYTES: usize = 65_000;
/// In the header's fourth byte.
const HAS_COMMENT: u8 = 0x10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Comment {
    cilog_fetch: u32,
    #[serde(default)]
    pub(crate) job: ServiceJob,
}

/// Writes a job, and its log if it has one.
pub fn write(job: &ServiceJob, log: Option<&mut dyn Read>, to: impl Write) -> io::Result<()> {
    let mut comment = Comment { cilog_fetch: VERSION, job: job.clone() };
    let mut json = serde_json::to_vec(&comment)?;
    if json.len() > COMMENT_BYTES {
        // The log still has the steps.
        comment.job.steps.clear();
        json = serde_json::to_vec(&comment)?;
    }
    if json.len() > COMMENT_BYTES {
        return Err(io::Error::other("the service's description of the job is too long to store"));
    }
    let mut packed = GzBuilder::new().comment(json).write(to, Compression::default());
    io::copy(log.unwrap_or(&mut io::empty()), &mut packed)?;
    packed.finish()?.flush()
}

/// `None` for any other gzip file.
pub(crate) fn comment(gzip: &mut Peeked<'_>) -> Result<Option<Comment>, String> {
    if gzip.head().get(3).is_none_or(|flags| flags & HAS_COMMENT == 0) {
        return Ok(None);
    }
    gzip.peek(COMMENT_BYTES + 100, |_| false);
    let decoder = flate2::bufread::GzDecoder::new(gzip.head());
    let json = decoder.header().and_then(|header| header.comment());
    let Some(json) = json.filter(|json| json.starts_with(OPENING)) else { return Ok(None) };
    match serde_json::from_slice::<Comment>(json) {
        Ok(comment) if comment.cilog_fetch == VERSION => Ok(Some(comment)),
        _ => {
            Err("a later cilog has fetched this log, or it is damaged; upgrade, or fetch it again"
                .to_owned())
        }
    }
}
