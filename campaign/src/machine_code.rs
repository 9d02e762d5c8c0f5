//! Reads assembly and code objects as a [`Source`].

use amdsim_asm::{Assembly, is_code_object};
use amdsim_check::{CheckOptions, FunctionResult};
use amdsim_ir::Module;
use amdsim_sim::Signatures;

use crate::{Error, Source};

/// The extensions of files of machine code.
const EXTENSIONS: [&str; 6] = ["s", "asm", "amdgcn", "hsaco", "co", "o"];

impl Source {
    /// Whether the file `name`, which holds `bytes`, is machine code and no IR.
    #[doc(hidden)]
    pub fn is_machine_code(name: &str, bytes: &[u8]) -> bool {
        let extension = name.rsplit_once('.').map_or("", |(_, end)| end);
        let is_directive = |line: &[u8]| {
            let line = line.trim_ascii_start();
            line.starts_with(b".amdgcn_target") || line.starts_with(b".amdhsa_kernel")
        };
        let lines = || bytes.split(|byte| b"\r\n".contains(byte));
        // A log of llc's may end in its assembly.
        let has_ir = || lines().any(|line| line.starts_with(b"define "));
        !amdsim_passes::is_bitcode(bytes)
            && (is_code_object(bytes)
                || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
                || lines().any(is_directive) && !has_ir())
    }

    /// The results of `before` against this module or machine code.
    pub(crate) fn check_against(
        &self,
        before: &Module,
        options: &CheckOptions,
    ) -> Vec<FunctionResult> {
        match &self.assembly {
            Some(assembly) => amdsim_check::check_machine_code(before, assembly, options),
            None => amdsim_check::check(before, &self.module, options),
        }
    }

    /// The name under which it is saved as the second side of a check.
    #[doc(hidden)]
    pub fn saved_name(&self) -> &'static str {
        match &self.code_object {
            Some(_) => "after.hsaco",
            None if self.assembly.is_some() => "after.s",
            None => "after.ll",
        }
    }

    /// Reads assembly, or a code object. The text of that is its disassembly.
    #[doc(hidden)]
    pub fn machine_code(name: &str, bytes: Vec<u8>) -> Result<Self, Error> {
        let whole = |message: String| Error::input(name, "", None, &message);
        let code_object = is_code_object(&bytes).then(|| bytes.clone());
        let (text, assembly) = if code_object.is_some() {
            let is_wave64 = Assembly::is_wave64(&bytes).map_err(|error| whole(error.message))?;
            let text = amdsim_passes::disassemble_code_object(&bytes, is_wave64)
                .map_err(|error| whole(error.to_string()))?;
            let assembly = Assembly::of_code_object(&bytes, &text);
            (text, assembly)
        } else {
            let text = Self::decode(name, bytes, None)?;
            let assembly = Assembly::parse(&text);
            (text, assembly)
        };
        let assembly =
            assembly.map_err(|error| Error::input(name, &text, error.position, &error.message))?;
        let module = Signatures::of(&assembly, None).map_err(whole)?.module;
        Ok(Self {
            assembly: Some(assembly),
            code_object,
            ..Self::new(name.to_owned(), text, module)
        })
    }
}
