//! The systems that are one grammar each, in `grammars/systems`. They have no record types: their entries' fields are strings.
//!
//! To add one, write its grammar, give it a line below, and put a sample log in `examples/logs`.

use cilog_core::{Format, Registry};

macro_rules! systems {
    ($($system:ident: $grammar:tt,)*) => {
        $(
            #[derive(Format)]
            #[cilog(grammar = $grammar)]
            struct $system;
        )*

        pub(crate) fn add_to(registry: Registry) -> Registry {
            registry$(.with::<$system>())*
        }
    };
}

systems! {
    Act: "act.pest",
    CloudBuild: "cloudbuild.pest",
    CodeBuild: "codebuild.pest",
    Netlify: "netlify.pest",
    Obs: "obs.pest",
    Sbuild: "sbuild.pest",
    Vercel: "vercel.pest",
    Zuul: "zuul.pest",
}
