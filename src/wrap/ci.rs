//! What a CI system's environment says of the job that cilog runs in.

use std::env;
use std::path::PathBuf;

use cilog_core::ServiceJob;

/// The variables of one system.
struct Variables {
    system: &'static str,
    /// All are set in every job of the system.
    markers: &'static [&'static str],
    name: &'static str,
    workspace: &'static str,
    facts: &'static [(&'static str, &'static str)],
}

const SYSTEMS: [Variables; 6] = [
    Variables {
        system: "gha",
        markers: &["GITHUB_ACTIONS"],
        name: "GITHUB_JOB",
        workspace: "GITHUB_WORKSPACE",
        facts: &[
            ("workflow", "GITHUB_WORKFLOW"),
            ("repository", "GITHUB_REPOSITORY"),
            ("commit", "GITHUB_SHA"),
            ("ref", "GITHUB_REF_NAME"),
            ("attempts", "GITHUB_RUN_ATTEMPT"),
        ],
    },
    Variables {
        system: "gitlab",
        markers: &["GITLAB_CI"],
        name: "CI_JOB_NAME",
        workspace: "CI_PROJECT_DIR",
        facts: &[
            ("workflow", "CI_PIPELINE_NAME"),
            ("repository", "CI_PROJECT_PATH"),
            ("commit", "CI_COMMIT_SHA"),
            ("ref", "CI_COMMIT_REF_NAME"),
            ("url", "CI_JOB_URL"),
        ],
    },
    Variables {
        system: "buildkite",
        markers: &["BUILDKITE"],
        name: "BUILDKITE_LABEL",
        workspace: "BUILDKITE_BUILD_CHECKOUT_PATH",
        facts: &[
            ("workflow", "BUILDKITE_PIPELINE_SLUG"),
            ("commit", "BUILDKITE_COMMIT"),
            ("ref", "BUILDKITE_BRANCH"),
            ("url", "BUILDKITE_BUILD_URL"),
        ],
    },
    Variables {
        system: "azure",
        markers: &["TF_BUILD"],
        name: "SYSTEM_JOBDISPLAYNAME",
        workspace: "BUILD_SOURCESDIRECTORY",
        facts: &[
            ("workflow", "BUILD_DEFINITIONNAME"),
            ("repository", "BUILD_REPOSITORY_NAME"),
            ("commit", "BUILD_SOURCEVERSION"),
            ("ref", "BUILD_SOURCEBRANCHNAME"),
        ],
    },
    Variables {
        system: "travis",
        markers: &["TRAVIS"],
        name: "TRAVIS_JOB_NAME",
        workspace: "TRAVIS_BUILD_DIR",
        facts: &[
            ("repository", "TRAVIS_REPO_SLUG"),
            ("commit", "TRAVIS_COMMIT"),
            ("ref", "TRAVIS_BRANCH"),
            ("url", "TRAVIS_JOB_WEB_URL"),
        ],
    },
    // People also set `JENKINS_URL` on their own machines, to read its logs.
    Variables {
        system: "jenkins",
        markers: &["JENKINS_URL", "JOB_NAME"],
        name: "JOB_NAME",
        workspace: "WORKSPACE",
        facts: &[("commit", "GIT_COMMIT"), ("ref", "GIT_BRANCH"), ("url", "BUILD_URL")],
    },
];

#[derive(Default)]
pub(super) struct CiJob {
    pub(super) service: ServiceJob,
    pub(super) workspace: Option<PathBuf>,
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

impl CiJob {
    /// Outside a CI job, nothing is known.
    pub(super) fn of_environment() -> Self {
        let is_set = |variables: &&Variables| {
            variables.markers.iter().all(|marker| variable(marker).is_some())
        };
        let Some(variables) = SYSTEMS.iter().find(is_set) else { return Self::default() };
        let mut service = ServiceJob::new(variables.system);
        service.name = variable(variables.name);
        for (key, name) in variables.facts {
            service.set_fact(key, variable(name));
        }
        if let [Some(server), Some(repository), Some(run)] =
            ["GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_RUN_ID"].map(variable)
        {
            service.set_fact("url", Some(format!("{server}/{repository}/actions/runs/{run}")));
        }
        Self { service, workspace: variable(variables.workspace).map(PathBuf::from) }
    }
}
