//! Jenkins. A build is a run of one job, and each branch of a multibranch project is a job of its own.

use std::sync::Arc;
use std::time::Duration;

use cilog_core::{Outcome, Timestamp};
use serde::Deserialize;
use url::Url;

use super::{History, RemoteJob, Run, Runs, Service, Tries, Wanted, said};
use crate::client::Client;
use crate::error::{Error, Kind, Result, unless};
use crate::fetcher::Fetcher;
use crate::link::{Link, below, decoded, encoded};

const PAGE_BUILDS: usize = 100;
const BUILD_FIELDS: &str = "number,building,result,timestamp,duration";
const GIT_FIELDS: &str = "actions[remoteUrls,lastBuiltRevision[SHA1,branch[name]]]";

struct Jenkins {
    client: Client,
    host: String,
    /// What stands before the first `job` of a link.
    root: String,
    /// The names of the job's folders and of the job, as its link has them.
    names: Vec<String>,
    /// A number, or a word such as `lastFailedBuild`.
    build: Option<String>,
}

#[derive(Deserialize)]
struct Build {
    number: u64,
    #[serde(default)]
    building: bool,
    result: Option<String>,
    /// In milliseconds, as is the duration.
    timestamp: Option<i64>,
    duration: Option<u64>,
    #[serde(default)]
    actions: Vec<Option<Action>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Action {
    #[serde(rename = "_class")]
    class: Option<String>,
    #[serde(default)]
    remote_urls: Vec<String>,
    last_built_revision: Option<Revision>,
}

#[derive(Deserialize)]
struct Revision {
    #[serde(rename = "SHA1")]
    commit: String,
    #[serde(default)]
    branch: Vec<Item>,
}

/// A job, a folder or a branch.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Item {
    name: String,
    jobs: Vec<Item>,
    actions: Vec<Option<Action>>,
    #[serde(alias = "builds")]
    all_builds: Vec<Build>,
}

pub(super) fn of(link: &Link, fetcher: &Fetcher) -> Option<Arc<dyn Service>> {
    let parts = link.parts();
    let (root_length, names, build) = classic(&parts).or_else(|| blue_ocean(&parts))?;
    Some(Arc::new(Jenkins {
        client: fetcher.client(link, fetcher.settings.jenkins(&link.url)),
        host: link.url.host_str()?.to_owned(),
        root: link.up_to(root_length),
        names,
        build: build.map(str::to_owned),
    }))
}

type Place<'p> = (usize, Vec<String>, Option<&'p str>);

fn classic<'p>(parts: &[&'p str]) -> Option<Place<'p>> {
    let root_length = parts.iter().position(|part| *part == "job")?;
    let (mut names, mut rest) = (Vec::new(), &parts[root_length..]);
    while let [kind @ ("job" | "view"), name, later @ ..] = rest {
        names.extend((*kind == "job").then(|| (*name).to_owned()));
        rest = later;
    }
    let is_build = |word: &str| {
        word.parse::<u64>().is_ok() || (word.starts_with("last") && word.ends_with("Build"))
    };
    let is_file = |page: &[&str]| {
        matches!(page, ["artifact" | "ws", ..])
            || page.last().is_some_and(|last| last.contains('.'))
    };
    match rest {
        [] if !names.is_empty() => Some((root_length, names, None)),
        [build, page @ ..] if is_build(build) && !is_file(page) => {
            Some((root_length, names, Some(build)))
        }
        _ => None,
    }
}

/// Its links name the job's folders in one part. A job without branches stands in for its own branch.
fn blue_ocean<'p>(parts: &[&'p str]) -> Option<Place<'p>> {
    let root_length = parts.iter().position(|part| *part == "blue")?;
    let ["organizations", _, job, "detail", branch, build, ..] = &parts[root_length + 1..] else {
        return None;
    };
    let mut names: Vec<_> = decoded(job).split('/').map(encoded).collect();
    if names.last().map(|name| decoded(name)) != Some(decoded(branch)) {
        names.push(part_of_branch(&decoded(branch)));
    }
    Some((root_length, names, Some(build)))
}

/// A branch's job has `%2F` in its name for a slash, and a link encodes that again.
fn part_of_branch(branch: &str) -> String {
    encoded(&branch.replace('/', "%2F"))
}

/// The link to the job or multibranch project that is called as a repository is, on the Jenkins at `site`.
pub(crate) fn project_of(
    repository: &str,
    site: &Url,
    fetcher: &Fetcher,
) -> Result<Option<String>> {
    let client = fetcher.client(&Link { url: site.clone() }, fetcher.settings.jenkins(site));
    let top: Item =
        client.json(&below(site.as_str(), "api/json?tree=jobs[name,jobs[name,jobs[name]]]")?)?;
    let mut level = vec![(site.as_str().trim_end_matches('/').to_owned(), top)];
    while !level.is_empty() {
        let inside = |(link, item): (String, Item)| {
            item.jobs
                .into_iter()
                .map(move |job| (format!("{link}/job/{}", encoded(&job.name)), job))
        };
        level = level.into_iter().flat_map(inside).collect();
        if let Some((link, _)) =
            level.iter().find(|(_, job)| job.name.eq_ignore_ascii_case(repository))
        {
            return Ok(Some(link.clone()));
        }
    }
    Ok(None)
}

fn outcome(build: &Build) -> Option<Outcome> {
    Some(match build.result.as_deref().filter(|_| !build.building)? {
        "SUCCESS" => Outcome::Success,
        "FAILURE" | "UNSTABLE" => Outcome::Failure,
        "ABORTED" => Outcome::Cancelled,
        "NOT_BUILT" => Outcome::Skipped,
        _ => Outcome::Unknown,
    })
}

fn started(build: &Build) -> Option<Timestamp> {
    Timestamp::from_unix_nanos(i128::from(build.timestamp?) * 1_000_000)
}

impl Jenkins {
    fn page(&self, names: &[String]) -> String {
        names.iter().fold(self.root.clone(), |link, name| format!("{link}/job/{name}"))
    }

    /// The jobs in a folder. There are none in a job.
    fn inside(&self, names: &[String]) -> Result<Vec<Item>> {
        let url = below(&self.page(names), "api/json?tree=jobs[name,actions[_class]]")?;
        Ok(unless(&[Kind::NotFound], self.client.json::<Item>(&url))?.unwrap_or_default().jobs)
    }

    /// The link's own job, or those of the link's multibranch project, or that of the one `branch` there.
    fn job_names(&self, branch: Option<&str>) -> Result<Vec<Vec<String>>> {
        let inside = if self.build.is_none() { self.inside(&self.names)? } else { Vec::new() };
        if inside.is_empty() {
            return Ok(vec![self.names.clone()]);
        }
        let is_wanted = |job: &&Item| branch.is_none_or(|branch| decoded(&job.name) == branch);
        Ok(inside
            .iter()
            .filter(is_wanted)
            .map(|job| [&self.names[..], &[encoded(&job.name)]].concat())
            .collect())
    }

    fn run(&self, names: &[String], build: &Build) -> Run {
        let full_name: Vec<_> = names.iter().map(|name| decoded(&decoded(name))).collect();
        let revision =
            build.actions.iter().flatten().find_map(|action| action.last_built_revision.as_ref());
        Run {
            number: build.number,
            folder: vec![self.host.clone(), full_name.join("/"), build.number.to_string()],
            workflow: Some(names.join("/")),
            name: None,
            branch: revision.and_then(|revision| Some(revision.branch.first()?.name.clone())),
            commit: revision.map(|revision| revision.commit.clone()),
            created: started(build),
            ending: outcome(build).map(|_| "1".to_owned()),
            may_have_passes: outcome(build) == Some(Outcome::Success),
        }
    }

    fn job(&self, names: &[String], build: &str) -> Result<RemoteJob> {
        let url = below(
            &self.page(names),
            &format!("{build}/api/json?tree={BUILD_FIELDS},{GIT_FIELDS}"),
        )?;
        let build: Build = self.client.json(&url)?;
        let run = self.run(names, &build);
        let mut said = said("jenkins", run.folder[1].clone(), outcome(&build));
        said.started = started(&build);
        let took = build.duration.filter(|_| !build.building).map(Duration::from_millis);
        said.ended = said.started.zip(took).and_then(|(started, took)| started.checked_add(took));
        let remote = build.actions.iter().flatten().find_map(|action| action.remote_urls.first());
        said.set_fact("repository", remote.map(|remote| without_login(remote)));
        let source = format!("{}/{}/", self.page(names), build.number);
        let log = below(&source, "consoleText")?;
        Ok(RemoteJob::new(&self.client, &run, build.number, source, said, vec![log]))
    }

    /// A job's plain list of builds ends at 100, and `allBuilds` does not.
    fn builds(&self, names: Vec<String>) -> impl Iterator<Item = Result<Run>> {
        let (mut first, mut oldest) = (Some(0), u64::MAX);
        let pages = std::iter::from_fn(move || {
            let start = first.take()?;
            let tree = format!(
                "api/json?tree=allBuilds[{BUILD_FIELDS}]%7B{start},{}%7D",
                start + PAGE_BUILDS
            );
            let mut builds = match below(&self.page(&names), &tree)
                .and_then(|url| self.client.json::<Item>(&url))
            {
                Ok(job) => job.all_builds,
                Err(error) => return Some(vec![Err(error)]),
            };
            let is_full = builds.len() == PAGE_BUILDS;
            // A build that starts between two pages moves the others down.
            builds.retain(|build| build.number < oldest);
            oldest = builds.last()?.number;
            first = is_full.then_some(start + PAGE_BUILDS);
            Some(builds.iter().map(|build| Ok(self.run(&names, build))).collect())
        });
        pages.flatten()
    }
}

/// A job's remote can hold its password.
fn without_login(remote: &str) -> String {
    Link::parse(remote).map_or_else(|_| remote.to_owned(), |link| link.up_to(usize::MAX))
}

fn names_of(run: &Run) -> Vec<String> {
    run.workflow.iter().flat_map(|names| names.split('/')).map(str::to_owned).collect()
}

fn default_among(jobs: &[Item]) -> Option<String> {
    let is_mark = |action: &Action| {
        action.class.as_ref().is_some_and(|class| class.ends_with("PrimaryInstanceMetadataAction"))
    };
    let marked = jobs.iter().find(|job| job.actions.iter().flatten().any(is_mark));
    let usual = || jobs.iter().find(|job| ["main", "master"].contains(&&*job.name));
    marked.or_else(usual).map(|job| decoded(&job.name))
}

impl Service for Jenkins {
    fn jobs(&self, branch: Option<&str>) -> Result<Vec<RemoteJob>> {
        if let Some(build) = &self.build {
            return Ok(vec![self.job(&self.names, build)?]);
        }
        let inside = self.inside(&self.names)?;
        if inside.is_empty() {
            return Ok(vec![self.job(&self.names, "lastBuild")?]);
        }
        let branch = branch.map(str::to_owned).or_else(|| default_among(&inside));
        let branch = branch.ok_or_else(|| {
            Error::other("this is a folder of Jenkins; give the link of a job in it")
        })?;
        let job = inside.iter().find(|job| decoded(&job.name) == branch);
        job.map(|job| self.job(&[&self.names[..], &[encoded(&job.name)]].concat(), "lastBuild"))
            .into_iter()
            .collect()
    }

    fn history(&self) -> Option<&dyn History> {
        Some(self)
    }
}

impl History for Jenkins {
    fn is_linked(&self) -> bool {
        self.build.is_none()
    }

    fn runs(&self, wanted: &Wanted<'_>) -> Result<Runs<'_>> {
        let jobs = match (wanted.like, wanted.branch) {
            // Another branch than the run's own is a job beside it.
            (Some(run), Some(branch)) if run.branch.as_deref() != Some(branch) => {
                let mut names = names_of(run);
                names.pop();
                vec![[names, vec![part_of_branch(branch)]].concat()]
            }
            (Some(run), _) => vec![names_of(run)],
            (None, branch) => self.job_names(branch)?,
        };
        let only_passed = wanted.only_passed;
        let is_wanted = move |run: &Result<Run>| {
            !only_passed || run.as_ref().map_or(true, |run| run.may_have_passes)
        };
        if let [names] = &jobs[..] {
            return Ok(Box::new(self.builds(names.clone()).filter(is_wanted)));
        }
        let mut builds: Vec<Run> =
            jobs.into_iter().flat_map(|names| self.builds(names)).collect::<Result<_>>()?;
        builds.sort_by_key(|run| std::cmp::Reverse(run.created));
        Ok(Box::new(builds.into_iter().map(Ok).filter(is_wanted)))
    }

    fn jobs_of(&self, run: &Run, _: Tries) -> Result<Vec<RemoteJob>> {
        Ok(vec![self.job(&names_of(run), &run.number.to_string())?])
    }

    fn default_branch(&self) -> Result<Option<String>> {
        let inside = if self.is_linked() { self.inside(&self.names)? } else { Vec::new() };
        match self.names.split_last() {
            Some((_, folder @ [_, ..])) if inside.is_empty() => {
                Ok(default_among(&self.inside(folder)?))
            }
            _ => Ok(default_among(&inside)),
        }
    }

    fn has_one_job_a_run(&self) -> bool {
        true
    }
}
