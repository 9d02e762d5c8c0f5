//! Compiles OpenCL C to IR, once for each source and set of flags.

use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

use crate::description::Description;
use crate::{Result, Settings};

const FLAGS: &str =
    "-x cl -target amdgcn-amd-amdhsa -S -emit-llvm -w -Wno-incompatible-pointer-types";

pub fn compile(description: &Description, settings: &Settings) -> Result<String> {
    let config = &description.config;
    let standard = if config.get("clc_version_min") == Some("20") { "2.0" } else { "1.2" };
    let flags = format!(
        "{FLAGS} -cl-std=CL{standard} -mcpu={} -O{} {}",
        settings.mcpu,
        settings.level,
        config.get("build_options").unwrap_or_default()
    );
    let mut flags: Vec<OsString> = flags.split_whitespace().map(OsString::from).collect();
    flags.extend(match &settings.device_libs {
        Some(folder) => link_flags(folder),
        None => vec!["-nogpulib".into()],
    });
    let mut key = DefaultHasher::new();
    (&settings.clang, &flags, fs::read(&description.source)?).hash(&mut key);
    let cached = settings.cache.join(format!("{:016x}.ll", key.finish()));
    if !cached.exists() {
        fs::create_dir_all(&settings.cache)?;
        // clang renames its output into place, so an interrupted run leaves no half of a file.
        let output = Command::new(&settings.clang)
            .args(flags)
            .arg(&description.source)
            .arg("-o")
            .arg(&cached)
            .output()
            .map_err(|error| format!("{}: {error}", settings.clang))?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
    }
    Ok(fs::read_to_string(cached)?)
}

/// Release 5.2 of the libraries has no code object 6, and needs a file that clang no longer adds.
fn link_flags(folder: &Path) -> Vec<OsString> {
    let mut path = OsString::from("--rocm-device-lib-path=");
    path.push(folder);
    let fixed = ["-mcode-object-version=5", "-Xclang", "-mlink-builtin-bitcode", "-Xclang"];
    [vec![path], fixed.map(OsString::from).into(), vec![folder.join("oclc_daz_opt_off.bc").into()]]
        .concat()
}
