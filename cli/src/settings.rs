//! What the command line and the launch file say about target, function and launch.

use std::path::{Path, PathBuf};

use amdsim_campaign::{Error, Source};
use amdsim_check::FindingKind;
use amdsim_gcn::{Processor, Target, TargetOptions};
use amdsim_ir::FuncId;
use amdsim_sim::{LaunchData, LaunchFile, LaunchFileError, LaunchSettings, PartialLaunch};
use anyhow::{Context, Result, bail};

use crate::input::Input;
use crate::triton::Metadata;
use crate::{files, words};

/// The target, where a module does not state it.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Target")]
pub struct TargetArgs {
    /// The processor of functions without "target-cpu" [default: the triple's, the RUN line's, or
    /// gfx942]. check and report take a list, and then try every function on each
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = processor)]
    pub mcpu: Vec<String>,
    /// The triple of a module that states none [default: the RUN line's, or amdgcn-amd-amdhsa]
    #[arg(long, alias = "triple", value_name = "TRIPLE")]
    pub mtriple: Option<String>,
    /// Target features, such as +wavefrontsize64,+cumode
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub mattr: Option<String>,
}

fn processor(name: &str) -> Result<String> {
    Ok(Processor::named(name)?.name.to_owned())
}

impl TargetArgs {
    /// The target on each processor that is named, or on none.
    pub fn all(&self) -> Vec<TargetOptions> {
        let on = |mcpu: Option<&String>| TargetOptions {
            mcpu: mcpu.cloned(),
            triple: self.mtriple.clone(),
            mattr: self.mattr.clone(),
            ..TargetOptions::default()
        };
        match &self.mcpu[..] {
            [] => vec![on(None)],
            names => names.iter().map(Some).map(on).collect(),
        }
    }

    /// These options as words.
    pub fn words(&self) -> Vec<String> {
        words::options([
            ("--mcpu", Some(self.mcpu.join(",")).filter(|list| !list.is_empty())),
            ("--mtriple", self.mtriple.clone()),
            ("--mattr", self.mattr.clone()),
        ])
    }

    /// The target, for a command that takes one processor.
    pub fn only(&self) -> Result<TargetOptions> {
        match &self.all()[..] {
            [only] => Ok(only.clone()),
            _ => bail!("this command takes one --mcpu"),
        }
    }
}

/// What to launch and how.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Launch")]
pub struct LaunchArgs {
    /// Only this kernel or function
    #[arg(long, alias = "function", value_name = "NAME")]
    pub kernel: Vec<String>,
    /// A launch file: the grid, the arguments and the memory behind them
    #[arg(long, value_name = "FILE")]
    pub launch: Option<PathBuf>,
    /// Seeds every choice that amdsim makes [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Make findings of this kind warnings, and go on
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub allow: Vec<FindingKind>,
    /// Allow an access through a literal undef, poison or null, and let a branch on undef go a random
    /// way; many of LLVM's tests need it
    #[arg(long)]
    pub lenient: bool,
    /// Put dynamic LDS at address 0, on top of static LDS, as LLVM 10 did
    #[arg(long)]
    pub overlap_dynamic_lds: bool,
    #[command(flatten)]
    pub target: TargetArgs,
}

impl LaunchArgs {
    /// These options as words.
    pub fn words(&self) -> Vec<String> {
        let list = |items: Vec<String>| Some(items.join(",")).filter(|list| !list.is_empty());
        let kernels = self.kernel.iter().map(|name| ("--kernel", Some(name.clone())));
        let mut words = words::options(kernels);
        words.extend(self.target.words());
        words.extend(words::options([
            ("--launch", self.launch.as_ref().map(|path| path.display().to_string())),
            ("--seed", self.seed.map(|seed| seed.to_string())),
            ("--allow", list(self.allow.iter().map(ToString::to_string).collect())),
        ]));
        words.extend(self.lenient.then(|| "--lenient".to_owned()));
        words.extend(self.overlap_dynamic_lds.then(|| "--overlap-dynamic-lds".to_owned()));
        words
    }
}

/// The options, with what they leave open taken from the launch file.
#[derive(Debug)]
pub struct Settings {
    pub args: LaunchArgs,
    file: Option<LaunchText>,
    /// Present if the one file of the command is a kernel of Triton's.
    triton: Option<Metadata>,
}

#[derive(Debug)]
struct LaunchText {
    name: String,
    /// Where its data files are looked for.
    folder: PathBuf,
    text: String,
}

impl LaunchText {
    fn error(&self, error: &LaunchFileError) -> Error {
        Error::input(&self.name, &self.text, Some(error.position), &error.message)
    }

    fn parse(&self) -> Result<LaunchFile<'_>, Error> {
        LaunchFile::parse(&self.text).map_err(|error| self.error(&error))
    }

    /// Keeps the data files that it names from being replaced.
    fn protect_data(&self, parsed: &LaunchFile<'_>) -> Result<()> {
        parsed.data_files().into_iter().try_for_each(|name| files::protect(&self.folder.join(name)))
    }

    /// The launch, typed by the signature of `function`.
    fn launch(
        &self,
        source: &Source,
        function: FuncId,
    ) -> Result<(PartialLaunch, LaunchData), Error> {
        let (module, kernel) = amdsim_check::entry_point(&source.module, function)
            .map_err(|error| Error::input(&source.name, "", None, &error.to_string()))?;
        let launch = self.parse()?.launch_and_data(&module, kernel, &self.folder);
        launch.map_err(|error| self.error(&error))
    }
}

impl Settings {
    /// Reads the launch file, if there is one.
    pub fn read(args: &LaunchArgs) -> Result<Self> {
        let mut args = args.clone();
        let Some(path) = &args.launch else { return Ok(Self { args, file: None, triton: None }) };
        let input = Input::at(path);
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let file = LaunchText { name: input.name(), folder, text: input.text()? };
        let parsed = file.parse()?;
        file.protect_data(&parsed)?;
        let LaunchSettings {
            kernel, mcpu, triple, mattr, allow, lenient, overlap_dynamic_lds, ..
        } = parsed.settings().clone();
        let in_file = || file.name.clone();
        if args.kernel.is_empty() {
            args.kernel.extend(kernel);
        }
        if args.target.mcpu.is_empty() {
            args.target
                .mcpu
                .extend(mcpu.as_deref().map(processor).transpose().with_context(in_file)?);
        }
        args.target.mtriple = args.target.mtriple.or(triple);
        args.target.mattr = args.target.mattr.or(mattr);
        for kind in allow {
            args.allow.push(kind.parse().with_context(in_file)?);
        }
        args.lenient |= lenient;
        args.overlap_dynamic_lds |= overlap_dynamic_lds;
        Ok(Self { args, file: Some(file), triton: None })
    }

    /// These settings, with what they leave open taken from Triton's metadata beside `input`.
    pub fn with_metadata_of(self, input: &Input) -> Result<Self, Error> {
        Ok(Self { triton: Metadata::beside(input)?, ..self })
    }

    /// The target, for a command that takes one processor.
    pub fn target(&self) -> Result<TargetOptions> {
        let mut target = self.args.target.only()?;
        self.triton.inspect(|metadata| metadata.fill_target(&mut target));
        Ok(target)
    }

    /// `launch`, with the shape that Triton's metadata gives where it has none.
    pub fn shaped(&self, mut launch: PartialLaunch) -> PartialLaunch {
        self.triton.inspect(|metadata| metadata.fill_launch(&mut launch));
        launch
    }

    /// Says in `target` if its processor is the one of Triton's metadata.
    pub fn credit_metadata(&self, target: &mut Target) {
        if self.triton.is_some() && self.args.target.mcpu.is_empty() {
            Metadata::take_credit(target);
        }
    }

    /// Takes `text`, which options have given, for the launch file.
    pub fn set_launch(&mut self, text: String) -> Result<()> {
        let file = LaunchText { name: "the options".to_owned(), folder: PathBuf::new(), text };
        file.protect_data(&file.parse()?)?;
        self.file = Some(file);
        Ok(())
    }

    /// What messages call the launch file, if there is one.
    pub fn launch_name(&self) -> Option<&str> {
        Some(&self.file.as_ref()?.name)
    }

    /// The one function to run.
    pub fn function(&self, source: &Source) -> Result<FuncId> {
        match &self.args.kernel[..] {
            [] => Ok(source.only_function()?),
            [name] => Ok(source.function(name)?),
            _ => bail!("this command takes one --kernel"),
        }
    }

    /// The launch file, if there is one.
    pub fn launch_file(&self) -> Result<Option<LaunchFile<'_>>, Error> {
        self.file.as_ref().map(LaunchText::parse).transpose()
    }

    /// What the launch file, if there is one, says about a launch of `function`.
    pub fn launch(
        &self,
        source: &Source,
        function: FuncId,
    ) -> Result<Option<(PartialLaunch, LaunchData)>, Error> {
        let launch = self.file.as_ref().map(|file| file.launch(source, function)).transpose()?;
        Ok(launch.map(|(launch, data)| (self.shaped(launch), data)))
    }

    /// The names of the functions to check, where none means all, and their launch. A launch file
    /// that gives arguments is for one function; one that gives only a shape is for all.
    pub fn functions_and_launch(&self, source: &Source) -> Result<(Vec<String>, PartialLaunch)> {
        let names = self.args.kernel.clone();
        let first = match names.first() {
            Some(name) => Some(source.function(name)?),
            None => amdsim_check::checked_functions(&source.module).first().copied(),
        };
        let Some((file, first)) = self.file.as_ref().zip(first) else {
            return Ok((names, PartialLaunch::default()));
        };
        match file.launch(source, first) {
            Ok((shape, _)) if shape.args.is_empty() => Ok((names, shape)),
            _ => {
                let function = self.function(source)?;
                let name = source.module.functions[function].name().to_owned();
                Ok((vec![name], file.launch(source, function)?.0))
            }
        }
    }
}
