//! Saving miscompiles so that they replay with no compiler and no other option.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use amdsim_campaign::{Answer, Error, Stage, Witness};
use amdsim_reports::Batch;
use anyhow::{Context, Result};

use crate::input::Input;
use crate::{files, output};

/// The most characters of a function's name in the name of its folder.
const NAME_LENGTH: usize = 64;
/// The option that a replay must keep, since no launch file has it.
pub const FUSION: [&str; 2] = ["--fp-contract", "fast"];

/// Saves each miscompile in a folder of its own under `root`. One that cannot be saved becomes an
/// error of the batch, and keeps its verdict.
pub fn save_all(batch: &mut Batch, root: &Path) {
    for job in &mut batch.jobs {
        for checked in &mut job.functions {
            let Answer::Miscompile(stage, witness) = &mut checked.answer else { continue };
            if let Err(error) = save(root, &checked.function, stage, witness) {
                let error = Error::input(&job.file, "", None, &output::message(&error));
                batch.errors.push(error.in_file(&job.file));
            }
        }
    }
}

fn save(root: &Path, function: &str, stage: &Stage, witness: &mut Witness) -> Result<()> {
    let folder = new_folder(root, function)?;
    let write = |name: &str, text: &[u8]| {
        let path = folder.join(name);
        files::write(&path, text).map(|()| Input::File(path).words())
    };
    let after = &stage.after;
    let fuses = witness.replay.windows(2).any(|words| words == FUSION);
    witness.replay = [
        vec!["amdsim".to_owned(), "check".to_owned()],
        write("before.ll", stage.before.text.as_bytes())?,
        write(after.saved_name(), after.code_object.as_deref().unwrap_or(after.text.as_bytes()))?,
        vec!["--launch".to_owned()],
        write("launch.toml", witness.launch_file.as_bytes())?,
    ]
    .concat();
    if fuses {
        witness.replay.extend(FUSION.map(str::to_owned));
    }
    witness.saved = Some(folder);
    Ok(())
}

/// A new folder named after `function`. Earlier witnesses are never overwritten.
pub fn new_folder(root: &Path, function: &str) -> Result<PathBuf> {
    let safe = |character: char| if character.is_ascii_alphanumeric() { character } else { '_' };
    let stem: String = function.chars().map(safe).take(NAME_LENGTH).collect();
    let mut folder = root.join(&stem);
    let mut number = 1;
    loop {
        match std::fs::create_dir(&folder) {
            Ok(()) => return Ok(folder),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => {
                return Err(error).with_context(|| format!("cannot create {}", folder.display()));
            }
        }
        folder = root.join(format!("{stem}-{number}"));
    }
}
