//! The files that the command reads. They are deleted afterwards.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tempfile::TempDir;

/// A file or a folder, and the bytes of log in it.
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    pub(crate) bytes: usize,
}

/// Raw logs of one format, to be written so many times over.
pub(crate) struct Files {
    folder: TempDir,
    logs: Vec<Vec<u8>>,
}

impl Files {
    /// Keeps all the logs, or the first that reach `bytes`.
    pub(crate) fn new(mut logs: Vec<Vec<u8>>, bytes: usize) -> Self {
        let mut total = 0;
        logs.retain(|log| {
            let is_wanted = total < bytes;
            total += log.len();
            is_wanted
        });
        Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), logs }
    }

    /// The size of all the logs, once.
    pub(crate) fn bytes(&self) -> usize {
        self.logs.iter().map(Vec::len).sum()
    }

    pub(crate) fn file(&self, times: usize) -> Input {
        self.repeat(&format!("{times}.log"), &self.logs.concat(), times)
    }

    pub(crate) fn gzipped(&self, times: usize) -> Input {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&self.logs.concat()).unwrap();
        self.repeat(&format!("{times}.log.gz"), &packer.finish().unwrap(), times)
    }

    pub(crate) fn in_zstd(&self, times: usize) -> Input {
        let packed = compress_to_vec(&self.logs.concat()[..], CompressionLevel::Fastest);
        self.repeat(&format!("{times}.log.zst"), &packed, times)
    }

    pub(crate) fn folder(&self, times: usize) -> Input {
        let path = self.folder.path().join(times.to_string());
        fs::create_dir(&path).unwrap();
        for (index, log) in self.logs.iter().cycle().take(self.logs.len() * times).enumerate() {
            fs::write(path.join(format!("{index:05}.log")), log).unwrap();
        }
        Input { path, bytes: self.bytes() * times }
    }

    fn repeat(&self, name: &str, content: &[u8], times: usize) -> Input {
        let path = self.folder.path().join(name);
        let mut file = File::create(&path).unwrap();
        for _ in 0..times {
            file.write_all(content).unwrap();
        }
        // Or the kernel writes it out during a measurement.
        file.sync_all().unwrap();
        Input { path, bytes: self.bytes() * times }
    }
}
