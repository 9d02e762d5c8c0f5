//! A campaign's folder: one subfolder for each cause, and one progress file for each shard.
//!
//! Everything is written under another name and then renamed, so a kill leaves nothing half
//! written. No two shards write the same file, so folders merge by copying.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::corpus::Corpus;
use super::trigger::Trigger;
use super::{Cause, Tally};
use crate::{Error, KnownCause};

const FINDING_FILE: &str = "finding.json";
const PROGRESS_PREFIX: &str = "progress-";

/// A finding as its folder describes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Saved {
    /// The folder.
    #[serde(skip)]
    pub dir: PathBuf,
    /// What it is grouped by.
    #[serde(flatten)]
    pub cause: Cause,
    /// The pass that is to blame.
    pub pass: String,
    /// What goes wrong, in one line.
    pub message: String,
    /// The seed of the kernel that it was found in.
    pub seed: u64,
    /// The lines of the input that are not blank.
    pub lines: usize,
    /// False if the campaign was stopped while it reduced this one.
    pub reduced: bool,
    /// The fault of LLVM that it probably is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<KnownCause>,
    /// How many kernels, over all shards, probably have this cause.
    #[serde(skip)]
    pub hits: u64,
}

/// How far one shard of one campaign has come.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// How many of its kernels are done, and how they ended.
    pub tally: Tally,
    /// The kernels of each cause, by the name of its folder.
    pub hits: BTreeMap<String, u64>,
    /// The places of the miscompiled kernels that wait to be reduced, the most urgent first.
    pub waiting: VecDeque<u64>,
    /// The kernels that had each thing that is not modelled, for the first few things.
    pub unsupported: BTreeMap<String, u64>,
    /// What it has learnt to leave out.
    pub triggers: Vec<Trigger>,
    pub corpus: Corpus,
}

impl Progress {
    /// The most things in [`unsupported`](Self::unsupported).
    const MOST_UNSUPPORTED: usize = 32;

    pub fn note_unsupported(&mut self, what: String) {
        if self.unsupported.len() < Self::MOST_UNSUPPORTED || self.unsupported.contains_key(&what) {
            *self.unsupported.entry(what).or_default() += 1;
        }
    }
}

pub(super) struct Folder<'a> {
    root: &'a Path,
    /// This shard's progress file.
    own: PathBuf,
    /// Where this shard prepares what it writes.
    staging: PathBuf,
    /// Is locked while this shard may write.
    lock: Option<File>,
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::input(&path.display().to_string(), "", None, &error.to_string())
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Error> {
    match fs::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        bytes => bytes.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)).map_err(at(path)),
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data") + "\n"
}

impl<'a> Folder<'a> {
    /// `shard` names the campaign and the shard.
    pub fn open(root: &'a Path, shard: &str) -> Result<Self, Error> {
        fs::create_dir_all(root).map_err(at(root))?;
        let own = root.join(format!("{PROGRESS_PREFIX}{shard}.json"));
        Ok(Self { root, own, staging: root.join(format!(".staging-{shard}")), lock: None })
    }

    /// Makes sure that no other process writes as this shard. The system frees the lock however we end.
    pub fn lock(&mut self) -> Result<(), Error> {
        let path = self.staging.with_extension("lock");
        let file = File::create(&path).map_err(at(&path))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                let why = "the same campaign is running in this folder; give each its own --shard, --seed or --out";
                return Err(at(self.root)(io::Error::other(why)));
            }
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => self.lock = Some(file),
        }
        self.clear_staging()
    }

    fn clear_staging(&self) -> Result<(), Error> {
        match fs::remove_dir_all(&self.staging) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            result => result.map_err(at(&self.staging)),
        }
    }

    /// Writes `files` into a fresh staging folder.
    fn stage(&self, files: &[(&str, &str)]) -> Result<(), Error> {
        fs::create_dir(&self.staging).map_err(at(&self.staging))?;
        let write = |&(name, text): &(&str, &str)| fs::write(self.staging.join(name), text);
        files.iter().try_for_each(write).map_err(at(&self.staging))
    }

    pub fn progress(&self) -> Result<Progress, Error> {
        Ok(read(&self.own)?.unwrap_or_default())
    }

    pub fn save_progress(&self, progress: &Progress) -> Result<(), Error> {
        self.stage(&[("progress", &json(progress))])?;
        fs::rename(self.staging.join("progress"), &self.own).map_err(at(&self.own))?;
        self.clear_staging()
    }

    /// Saves a finding under `name`, unless there is one. Says whether it did.
    pub fn save(
        &self,
        name: &str,
        saved: &mut Saved,
        files: &[(&str, &str)],
    ) -> Result<bool, Error> {
        saved.dir = self.root.join(name);
        self.stage(&[files, &[(FINDING_FILE, &json(saved))]].concat())?;
        let renamed = fs::rename(&self.staging, &saved.dir);
        self.clear_staging()?;
        match renamed {
            Err(_) if saved.dir.is_dir() => Ok(false),
            result => result.map(|()| true).map_err(at(&saved.dir)),
        }
    }

    pub fn remove(&self, saved: &Saved) -> Result<(), Error> {
        fs::rename(&saved.dir, &self.staging).map_err(at(&saved.dir))?;
        self.clear_staging()
    }

    /// The findings of all campaigns and shards, by name, and the sum of their progress.
    pub fn contents(&self) -> Result<(Vec<Saved>, Progress), Error> {
        let mut findings = BTreeMap::new();
        let mut total = Progress::default();
        for entry in fs::read_dir(self.root).map_err(at(self.root))? {
            let entry = entry.map_err(at(self.root))?;
            let path = entry.path();
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PROGRESS_PREFIX) {
                let progress: Progress = read(&path)?.unwrap_or_default();
                total.tally += progress.tally;
                for (what, kernels) in progress.unsupported {
                    *total.unsupported.entry(what).or_default() += kernels;
                }
                total.waiting.extend(progress.waiting);
                total.triggers.extend(progress.triggers);
                total.corpus.forms.extend(progress.corpus.forms);
                for (cause, hits) in progress.hits {
                    *total.hits.entry(cause).or_default() += hits;
                }
            } else if !name.starts_with('.')
                && let Some(saved) = read::<Saved>(&path.join(FINDING_FILE))?
            {
                findings.insert(name, Saved { dir: path, ..saved });
            }
        }
        let counted = |(name, saved)| Saved { hits: *total.hits.get(&name).unwrap_or(&1), ..saved };
        let findings = findings.into_iter().map(counted).collect();
        Ok((findings, total))
    }
}
