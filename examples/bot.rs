//! Follows a log while a job writes it, and reports each step and the first error as they happen.

use std::env;
use std::error::Error;
use std::time::Duration;

use cilog_core::{Summary, Weight};
use tokio::fs::File;
use tokio::io::AsyncReadExt;
use tokio::time::sleep;

/// How often the log is looked at, and after how many looks without news the bot gives up.
const PAUSE: Duration = Duration::from_millis(200);
const MOST_IDLE_LOOKS: u32 = 3_000;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let mut log = File::open(env::args_os().nth(1).ok_or("name a log")?).await?;
    let mut summarizer = cilog_formats::registry().summarizer();
    let (mut bot, mut unread, mut idle_looks) = (Bot::default(), Vec::new(), 0);
    while idle_looks < MOST_IDLE_LOOKS {
        log.read_to_end(&mut unread).await?;
        // A snapshot would take half a line for a whole one.
        let Some(last_end) = unread.iter().rposition(|byte| *byte == b'\n') else {
            idle_looks += 1;
            sleep(PAUSE).await;
            continue;
        };
        summarizer.push(unread.drain(..=last_end).as_slice());
        idle_looks = 0;
        let job = summarizer.snapshot().remove(0);
        bot.report(&job).await;
        if job.complete {
            post(&format!("the job ended: {}", job.outcome)).await;
            return Ok(());
        }
    }
    Err("the log has stopped growing".into())
}

#[derive(Default)]
struct Bot {
    steps_told: usize,
    has_told_error: bool,
}

impl Bot {
    async fn report(&mut self, job: &Summary) {
        for step in job.steps.iter().skip(self.steps_told) {
            post(&format!("step: {}", step.name)).await;
        }
        self.steps_told = self.steps_told.max(job.steps.len());

        // A lesser problem may be one that the job survives.
        let error = job.problems.iter().find(|problem| problem.weight == Some(Weight::Decisive));
        if let Some(error) = error.filter(|_| !self.has_told_error) {
            post(&format!("first error, line {}: {}", error.line, error.text)).await;
            self.has_told_error = true;
        }
    }
}

/// A real bot would call its chat service here.
async fn post(message: &str) {
    println!("{message}");
}
