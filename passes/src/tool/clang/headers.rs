//! The headers of a HIP file: ROCm's where clang finds them, and else our own from `hip/`.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{Clang, Language};
use crate::Error;

const FILES: [(&str, &str); 5] = [
    ("hip_runtime.h", include_str!("hip/hip_runtime.h")),
    ("hip_runtime_api.h", include_str!("hip/hip_runtime_api.h")),
    ("hip_vector_types.h", include_str!("hip/hip_vector_types.h")),
    ("hip_fp16.h", include_str!("hip/hip_fp16.h")),
    ("device_functions.h", include_str!("hip/device_functions.h")),
];

/// Where `<hip/hip_runtime.h>` comes from.
#[derive(Debug)]
pub(super) enum Headers {
    Rocm,
    /// Our own, written to this folder. They build on those in clang's `resources`.
    Own {
        folder: TempDir,
        resources: String,
    },
}

impl Clang {
    /// The flags for each way to give a file its headers, in the order in which to try them.
    pub(super) fn header_choices(
        &self,
        language: Language,
        processor: &str,
    ) -> Result<Vec<Vec<OsString>>, Error> {
        if language == Language::OpenCl {
            return Ok(vec![Vec::new()]);
        }
        if self.headers.get().is_none() {
            let found = self.find_headers(processor)?;
            self.headers.get_or_init(|| found);
        }
        let usual = match self.headers.get() {
            Some(Headers::Own { folder, resources }) => {
                self.own_header_args(folder.path(), resources)
            }
            _ => Vec::new(),
        };
        // A file for hipRTC includes nothing, and one for a bare clang defines all that it needs.
        let implied = [&usual[..], &["-include".into(), "hip/hip_runtime.h".into()]].concat();
        Ok(vec![usual, vec!["-nogpuinc".into()], implied])
    }

    /// `error`, with the cause added if it is about a header of ROCm's that our own lack.
    pub(super) fn with_note_on_headers(&self, mut error: Error) -> Error {
        let lacks_header = |line: &str| line.contains("'hip/") && line.ends_with("file not found");
        if let Error::Rejected { message, .. } = &mut error
            && matches!(self.headers.get(), Some(Headers::Own { .. }))
            && message.lines().any(lacks_header)
        {
            message.push_str(
                "\nnote: amdsim's own headers stand in for ROCm's, and they lack this one; \
                 to use ROCm's, add: -- --rocm-path=DIR",
            );
        }
        error
    }

    fn find_headers(&self, processor: &str) -> Result<Headers, Error> {
        let mut probe = self.target_args(Language::Hip, processor);
        probe.extend(self.flags.iter().map(OsString::from));
        probe.extend(["-nogpulib", "-###", "-S", "-"].map(OsString::from));
        let refuses_rocm = self.has_flag(&["-nogpuinc", "--no-offload-inc"]);
        if !refuses_rocm && !self.run(probe)?.message()?.contains("cannot find HIP runtime") {
            return Ok(Headers::Rocm);
        }
        let folder = TempDir::new()?;
        fs::create_dir(folder.path().join("hip"))?;
        for (name, text) in FILES {
            fs::write(folder.path().join("hip").join(name), text)?;
        }
        let resources = self.run(["-print-resource-dir".into()])?.output()?.trim_end().to_owned();
        Ok(Headers::Own { folder, resources })
    }

    fn own_header_args(&self, folder: &Path, resources: &str) -> Vec<OsString> {
        // The folder's name differs from run to run, and must not show in any output.
        let mut rename = OsString::from("-ffile-prefix-map=");
        rename.push(folder);
        rename.push("=<amdsim>");
        let mut args = vec![
            "-nogpuinc".into(),
            "-D__HIP_PLATFORM_AMD__".into(),
            "-isystem".into(),
            format!("{resources}/include/cuda_wrappers").into(),
            "-isystem".into(),
            folder.into(),
            rename,
            "-include".into(),
            "__clang_hip_runtime_wrapper.h".into(),
        ];
        if self.has_flag(&["-mwavefrontsize64"]) {
            args.push("-D__AMDSIM_WAVE64".into());
        }
        args
    }
}
