//! Copr. Each chroot of a build has two logs: the backend's has its timeline, and the builder's its cause.

use std::sync::Arc;

use cilog_core::{Outcome, ServiceJob};
use serde::Deserialize;

use super::{RemoteJob, Run, Service, said};
use crate::client::Client;
use crate::credentials::Credential;
use crate::error::Result;
use crate::fetcher::Fetcher;
use crate::link::{Link, below};

const LOGS: [&str; 2] = ["backend.log", "builder-live.log"];

struct Copr {
    client: Client,
    run: Run,
    site: String,
    /// For a link into a chroot's results: their folder, and the logs that are meant.
    results: Option<(String, Vec<&'static str>)>,
}

#[derive(Deserialize)]
struct Chroots {
    items: Vec<Chroot>,
}

#[derive(Deserialize)]
struct Chroot {
    name: Option<String>,
    state: String,
    result_url: Option<String>,
}

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let parts = link.parts();
    let (id, results) = match parts[..] {
        ["coprs", .., "build", id] => (id, None),
        ["results", .., folder, file] if LOGS.contains(&file) => (
            folder,
            Some((
                link.up_to(parts.len() - 1),
                LOGS.into_iter().filter(|log| *log == file).collect(),
            )),
        ),
        ["results", _, _, _, folder] => (folder, Some((link.up_to(parts.len()), LOGS.into()))),
        _ => return None,
    };
    // A folder of results is called as `00420137-oven`.
    let number: u64 = id.split('-').next()?.parse().ok()?;
    let run = Run { number, ..Run::in_folder(link, &[&number.to_string()]) };
    Some(Arc::new(Copr {
        client: fetcher.client(link, Credential::none()),
        run,
        site: link.up_to(0),
        results,
    }))
}

fn outcome(state: &str) -> Option<Outcome> {
    Some(match state {
        "succeeded" | "forked" => Outcome::Success,
        "failed" => Outcome::Failure,
        "canceled" => Outcome::Cancelled,
        "skipped" => Outcome::Skipped,
        _ => return None,
    })
}

impl Copr {
    /// The logs are packed once the build has ended.
    fn log(&self, folder: &str, chroot: &str, file: &str, said: &ServiceJob) -> Result<RemoteJob> {
        let logs = vec![below(folder, &format!("{file}.gz"))?, below(folder, file)?];
        let source = Link { url: logs[1].clone() }.up_to(usize::MAX);
        let mut run = self.run.clone();
        run.folder.push(chroot.to_owned());
        Ok(RemoteJob::new(
            &self.client,
            &run,
            file.trim_end_matches(".log"),
            source,
            said.clone(),
            logs,
        ))
    }

    fn jobs_of(&self, chroot: Chroot) -> Result<Vec<RemoteJob>> {
        let name = chroot.name.unwrap_or_else(|| "srpm-builds".to_owned());
        let mut said = said("copr", name.clone(), outcome(&chroot.state));
        said.set_fact("build_id", Some(self.run.number));
        said.set_fact("chroot", Some(&name));
        let Some(folder) = chroot.result_url else {
            let source = format!("{}/coprs/build/{}/", self.site, self.run.number);
            return Ok(vec![RemoteJob::new(
                &self.client,
                &self.run,
                name,
                source,
                said,
                Vec::new(),
            )]);
        };
        // One log is enough to list a chroot that has passed.
        let logs = if said.outcome == Outcome::Success { &LOGS[..1] } else { &LOGS };
        logs.iter().map(|file| self.log(&folder, &name, file, &said)).collect()
    }
}

impl Service for Copr {
    fn jobs(&self, _: Option<&str>) -> Result<Vec<RemoteJob>> {
        if let Some((folder, files)) = &self.results {
            let chroot = folder.rsplit('/').nth(1).unwrap_or_default();
            return files
                .iter()
                .map(|file| self.log(folder, chroot, file, &ServiceJob::new("copr")))
                .collect();
        }
        let id = self.run.number;
        let mut chroots = self
            .client
            .json::<Chroots>(&below(
                &self.site,
                &format!("api_3/build-chroot/list?build_id={id}"),
            )?)?
            .items;
        // If no chroot has begun, it is the source package that is being built, or has failed.
        if chroots.iter().all(|chroot| chroot.result_url.is_none()) {
            match self.client.json(&below(&self.site, &format!("api_3/build/source-chroot/{id}"))?)
            {
                Ok(source) => chroots = vec![source],
                Err(error) if chroots.is_empty() => return Err(error),
                // Copr fails to answer for a source build that has not begun.
                Err(_) => {}
            }
        }
        Ok(chroots
            .into_iter()
            .map(|chroot| self.jobs_of(chroot))
            .collect::<Result<Vec<_>>>()?
            .concat())
    }
}
