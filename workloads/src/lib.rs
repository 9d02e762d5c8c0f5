//! Random GPU kernels that are valid, terminate, and have no undefined behaviour or race.
//!
//! Each work-item reads its own row of one buffer and writes its own row of another, and every
//! value that nothing else uses is stored there. A kernel's attributes say which launches it
//! allows; it also needs buffers and dynamic LDS that are large enough.
//!
//! ```
//! use amdsim_workloads::Generator;
//!
//! let module = Generator::new("private".parse()?).module([7]);
//! amdsim_ir::verify(&module)?;
//! assert!(module.to_string().contains("define amdgpu_kernel void @k7("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod dice;
mod kernel;
mod plan;
mod profile;
mod tidy;

use amdsim_gcn::Processor;
use amdsim_ir::Module;
use arbitrary::Unstructured;
use rand::{Rng, RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::dice::Dice;
use crate::plan::Plan;
pub use crate::profile::{Profile, UnknownProfile};

/// More random bytes than the largest kernel takes.
const BYTES_PER_KERNEL: usize = 2048;

/// The bytes that decide the first statements of a kernel. Those ahead of them decide what it is about.
const STATEMENT_BYTES: std::ops::Range<usize> = 48..200;

/// How many of them a variant changes.
const CHANGES: std::ops::Range<u32> = 3..12;

/// Makes kernels of one [`Profile`]. Within a release, the same settings and seed give the same
/// kernel on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Generator {
    profile: Profile,
    processor: Option<&'static Processor>,
    llvm: Option<u32>,
    is_for_machine_code: bool,
}

impl Generator {
    /// Kernels for LLVM 22, each for a processor of its own.
    pub fn new(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }

    /// Makes every kernel for this processor.
    pub fn with_processor(self, processor: &'static Processor) -> Self {
        Self { processor: Some(processor), ..self }
    }

    /// Keeps to the syntax, intrinsics and processors of this major version of LLVM, from 15 on.
    pub fn with_llvm(self, version: u32) -> Self {
        Self { llvm: Some(version), ..self }
    }

    /// Leaves out the sanitizer, whose runtime machine code does not have. In a module of many
    /// kernels, llc would instrument the others too.
    #[doc(hidden)]
    pub fn for_machine_code(self) -> Self {
        Self { is_for_machine_code: true, ..self }
    }

    /// The profile.
    pub fn profile(&self) -> Profile {
        self.profile
    }

    /// A module with the kernel `@kN` for each of the distinct seeds N. The names of its callees,
    /// variables and sibling kernel start with `kN.`, and it is the same in any company.
    pub fn module(&self, seeds: impl IntoIterator<Item = u64>) -> Module {
        self.module_of_lineages(seeds.into_iter().map(|seed| [seed]))
    }

    /// The same for variants of kernels. The first seed of a lineage gives a kernel, each further one
    /// changes a few of its choices, and the last names it.
    #[doc(hidden)]
    pub fn module_of_lineages(
        &self,
        lineages: impl IntoIterator<Item = impl AsRef<[u64]>>,
    ) -> Module {
        let mut module = empty_module();
        let mut bytes = [0; BYTES_PER_KERNEL];
        for lineage in lineages {
            let [first, changes @ ..] = lineage.as_ref() else { continue };
            Xoshiro256PlusPlus::seed_from_u64(*first).fill_bytes(&mut bytes);
            for &seed in changes {
                let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
                for _ in 0..random.random_range(CHANGES) {
                    bytes[random.random_range(STATEMENT_BYTES)] = random.random();
                }
            }
            self.add(
                &mut module,
                format!("k{}", changes.last().unwrap_or(first)),
                Unstructured::new(&bytes),
            );
        }
        module
    }

    /// A module with the kernel `@k` that a fuzzer's bytes describe. Any bytes will do.
    pub fn module_from(&self, bytes: Unstructured<'_>) -> Module {
        let mut module = empty_module();
        self.add(&mut module, "k".to_owned(), bytes);
        module
    }

    /// The seed that [`module`](Self::module) made the symbol of this name from.
    pub fn seed_of(symbol: &str) -> Option<u64> {
        symbol.strip_prefix('k')?.split('.').next()?.parse().ok()
    }

    fn add(&self, module: &mut Module, name: String, bytes: Unstructured<'_>) {
        let mut dice = Dice::new(bytes);
        let mut plan = Plan::new(self, name, &mut dice);
        kernel::generate(module, &mut plan, &mut dice);
    }
}

fn empty_module() -> Module {
    Module { triple: Some("amdgcn-amd-amdhsa".to_owned()), ..Module::default() }
}
