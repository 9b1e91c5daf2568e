//! Files that can be opened in any order, and the logs that they make.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use cilog_core::{JobFiles, Registry};

pub(crate) trait Members {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>>;

    /// The logs among members of these names.
    fn plan(&mut self, names: &[String], registry: &Registry) -> Vec<JobFiles> {
        let mut logs = registry.plan(names, |index, len| {
            let mut head = Vec::new();
            // A member that cannot be read tells nothing here, and is reported if it is read as a log.
            let _ = self.open(index).and_then(|it| it.take(len as u64).read_to_end(&mut head));
            head
        });
        logs.retain(|log| !log.path.ends_with('/'));
        logs
    }
}

pub(crate) struct Files(pub(crate) Vec<PathBuf>);

impl Files {
    pub(crate) fn size(&self) -> u64 {
        self.0.iter().flat_map(|path| path.metadata()).map(|about| about.len()).sum()
    }
}

impl Members for Files {
    fn open(&mut self, index: usize) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(&self.0[index])?))
    }
}
