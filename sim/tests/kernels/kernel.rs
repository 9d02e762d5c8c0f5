//! Finds the kernels of a file, and runs one as the comment above it says.

use std::error::Error;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use amdsim_gcn::TargetOptions;
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Launch, LaunchFile, Options, Outcome, Program};
use amdsim_testing::text_of;

/// A kernel under test.
pub struct Kernel {
    pub module: Arc<Module>,
    pub id: FuncId,
    /// The comment lines right above it.
    header: Vec<String>,
    outcome: OnceLock<Result<Outcome, String>>,
}

/// The kernels of the file at `path`, each with the name of its test.
pub fn kernels_of(path: &str) -> Vec<(String, Kernel)> {
    let text = text_of(path);
    let module = amdsim_ir::parse(&text).unwrap_or_else(|error| panic!("{path}: {error}"));
    amdsim_ir::verify(&module).unwrap_or_else(|error| panic!("{path}: {error}"));
    let module = Arc::new(module);

    let mut kernels = Vec::new();
    let mut header = Vec::new();
    for line in text.lines() {
        if line.starts_with(';') {
            header.push(line.to_owned());
            continue;
        }
        let header = std::mem::take(&mut header);
        if line.starts_with("define") && line.contains("amdgpu_kernel") {
            let name = line.split(['@', '(']).nth(1).expect("a kernel's name");
            let id = module.function_named(name).expect("a kernel of the module");
            let kernel = Kernel { module: module.clone(), id, header, outcome: OnceLock::new() };
            kernels.push((format!("{path}::{name}"), kernel));
        } else {
            let is_expectation = |line: &String| line.starts_with("; expect ");
            assert!(!header.iter().any(is_expectation), "{path}: no kernel follows {header:?}");
        }
    }
    assert!(!kernels.is_empty(), "{path} has no kernel");
    kernels
}

impl Kernel {
    /// What follows `prefix` in each line of the header that starts with it.
    pub fn directives(&self, prefix: &str) -> impl Iterator<Item = &str> {
        self.header.iter().filter_map(move |line| line.strip_prefix(prefix))
    }

    /// The parameters that are named, as `%name`, right after `prefix` in the header.
    pub fn named(&self, prefix: &str) -> impl Iterator<Item = &str> {
        self.directives(prefix).filter_map(|line| line.strip_prefix('%')?.split([' ', '[']).next())
    }

    /// The names of its parameters, in order. A numbered one has the empty name.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        let params = &self.module.functions[self.id].params;
        params.iter().map(|param| param.name.as_deref().unwrap_or_default())
    }

    /// The outcome of its run, which happens once.
    pub fn outcome(&self) -> Result<&Outcome, &String> {
        self.outcome.get_or_init(|| self.run().map_err(|error| error.to_string())).as_ref()
    }

    fn run(&self) -> Result<Outcome, Box<dyn Error>> {
        let (mut options, target) = self.settings();
        let launch = self.launch()?;
        let program = Program::new(&self.module, self.id, &target)?;
        let outcome = program.run(&launch, &options)?;
        options.portable = true;
        let portable = program.run(&launch, &options)?;
        if portable.ending != outcome.ending || portable.buffers != outcome.buffers {
            return Err("the portable path gives another outcome".into());
        }
        Ok(outcome)
    }

    /// The launch that its header describes.
    pub fn launch(&self) -> Result<Launch, Box<dyn Error>> {
        let toml = self.launch_file();
        let partial = LaunchFile::parse(&toml)?.launch(&self.module, self.id, Path::new(""))?;
        Ok(partial.complete(&self.module, self.id)?)
    }

    /// What its `with` lines ask for.
    pub fn settings(&self) -> (Options, TargetOptions) {
        let mut options = Options::default();
        let mut target = TargetOptions::default();
        options.max_steps = Some(1 << 22);
        options.prints = true;
        for word in self.directives("; with ").flat_map(str::split_whitespace) {
            match word {
                "races" => options.races = true,
                "latitude" => options.latitude = true,
                "events" => options.events = true,
                "lenient" => options.lenient = true,
                "overlap-dynamic-lds" => options.overlap_dynamic_lds = true,
                _ if word.starts_with('+') => target.mattr = Some(word.to_owned()),
                _ => target.mcpu = Some(word.to_owned()),
            }
        }
        (options, target)
    }

    /// The stated lines of the launch file, with the defaults for what they leave out.
    fn launch_file(&self) -> String {
        let mut toml = self.directives(";; ").collect::<Vec<_>>().join("\n");
        if !toml.contains("grid =") {
            toml.insert_str(0, "grid = [4]\nworkgroup = [4]\n");
        }
        if !toml.contains("args =") {
            let buffers: Vec<String> = self.parameters().map(|name| self.buffer(name)).collect();
            toml.insert_str(0, &format!("args = [{}]\n", buffers.join(", ")));
        }
        toml
    }

    /// The entry of the launch file for the parameter `name`.
    fn buffer(&self, name: &str) -> String {
        if let Some(given) = self.directives(&format!("; given %{name} ")).next() {
            let (ty, values) = given.split_once(':').expect("a colon after the type");
            let values: Vec<&str> = values.split_whitespace().collect();
            format!(r#"{{ buffer = "{ty}", count = 2048, values = {values:?} }}"#)
        } else if self.named("; expect ").any(|expected| expected == name) {
            r#"{ buffer = "u32", count = 2048, fill = "0xdeadbeef" }"#.to_owned()
        } else {
            r#"{ buffer = "i32", count = 256, fill = "iota" }"#.to_owned()
        }
    }
}
