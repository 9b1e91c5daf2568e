//! A summary for a person: the verdict, the failed step, and the steps with their times.

use cilog_core::{Outcome, Summary};

pub(crate) fn job(job: &Summary) -> String {
    let mut lines = vec![verdict(job)];
    lines.extend(job.failed_step.iter().map(|step| format!("failed step: {step}")));
    lines.extend(job.causes.iter().map(|cause| format!("line {}: {}", cause.line, cause.text)));
    lines.extend(job.see.iter().map(|place| format!("see {place}")));
    lines.push(String::new());
    for step in &job.steps {
        let took = step.seconds.map(duration).unwrap_or_default();
        let outcome = if step.outcome == Outcome::Success {
            String::new()
        } else {
            format!(" ({})", step.outcome)
        };
        lines.push(format!("{took:>9}  {}{}{outcome}", "  ".repeat(step.depth.min(8)), step.name));
    }
    lines.join("\n") + "\n"
}

fn verdict(job: &Summary) -> String {
    let inferred =
        if job.outcome_stated || job.outcome == Outcome::Unknown { "" } else { " (inferred)" };
    let details = [
        Some(job.format.clone()),
        job.exit_code.map(|code| format!("exit code {code}")),
        job.seconds.map(duration),
        (!job.complete).then(|| "the log is incomplete".to_owned()),
    ];
    let details: Vec<String> = details.into_iter().flatten().collect();
    format!(
        "{}{inferred}: {} ({})",
        job.outcome,
        job.job.as_ref().unwrap_or(&job.source),
        details.join(", ")
    )
}

fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        ..60 => format!("{seconds:.1}s"),
        whole @ ..3600 => format!("{}m{:02}s", whole / 60, whole % 60),
        whole => format!("{}h{:02}m", whole / 3600, whole / 60 % 60),
    }
}
