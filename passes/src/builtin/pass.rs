//! Describing, naming and configuring a built-in pass.

use std::fmt;

use amdsim_gcn::TargetOptions;
use amdsim_ir::Module;

use super::{Context, Outcome, PASSES};
use crate::{Error, list};

/// The description of a built-in pass.
#[derive(Debug)]
#[non_exhaustive]
pub struct PassInfo {
    /// Its name in a pass list.
    pub name: &'static str,
    /// The pass of LLVM that does the same job, if there is one.
    pub llvm_name: Option<&'static str>,
    /// What it does, in one line.
    pub description: &'static str,
    /// What may follow its name, as `name<first;second>`.
    pub options: &'static [PassOption],
    /// The options that it has in the built-in pipeline.
    pub(super) in_codegen: &'static str,
    pub(super) run: fn(&mut Module, &mut Context<'_>),
}

/// An option of a built-in pass.
#[derive(Debug)]
#[non_exhaustive]
pub struct PassOption {
    /// Its name. A switch is written `name`, `no-name`, `name=true` or `name=false`, and a number
    /// `name=N`.
    pub name: &'static str,
    /// What writing its [`usage`](Self::usage) does, in one line.
    pub description: &'static str,
    pub(super) kind: OptionKind,
}

#[derive(Debug)]
pub(super) enum OptionKind {
    Switch {
        default: bool,
        /// The flag that moves LLVM's pass away from our default.
        llvm_flag: Option<&'static str>,
    },
    Number {
        default: u32,
        /// LLVM's option for the same number.
        llvm_option: &'static str,
    },
}

impl PassOption {
    /// How to write it so that it differs from its default: `no-lds`, `count=N`.
    pub fn usage(&self) -> String {
        match self.kind {
            OptionKind::Switch { default: true, .. } => format!("no-{}", self.name),
            OptionKind::Switch { default: false, .. } => self.name.to_owned(),
            OptionKind::Number { .. } => format!("{}=N", self.name),
        }
    }

    fn default_value(&self) -> u32 {
        match self.kind {
            OptionKind::Switch { default, .. } => default.into(),
            OptionKind::Number { default, .. } => default,
        }
    }

    /// The value that `word` gives this option, if it is a valid setting of it.
    fn read(&self, word: &str) -> Option<u32> {
        let setting = word.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        match (&self.kind, setting) {
            (_, Some((name, _))) if name != self.name => None,
            (OptionKind::Number { .. }, setting) => setting?.1.parse().ok(),
            (OptionKind::Switch { .. }, Some((_, "true" | "1" | "on"))) => Some(1),
            (OptionKind::Switch { .. }, Some((_, "false" | "0" | "off"))) => Some(0),
            _ if word == self.name => Some(1),
            _ => (word.strip_prefix("no-") == Some(self.name)).then_some(0),
        }
    }
}

impl PassInfo {
    /// Every built-in pass, in the order of the backend.
    pub fn all() -> &'static [Self] {
        PASSES
    }

    /// The pass of this name, or of this name in LLVM.
    pub fn named(name: &str) -> Option<&'static Self> {
        PASSES.iter().find(|info| info.name == name || info.llvm_name == Some(name))
    }
}

/// A built-in pass with its options. It prints as it is written in a list.
#[derive(Clone, Debug)]
pub struct Pass {
    info: &'static PassInfo,
    /// One value for each option.
    values: Vec<u32>,
}

impl Pass {
    /// The passes of a list such as `attributor,promote-alloca<no-vector>`.
    pub fn parse_list(list: &str) -> Result<Vec<Self>, Error> {
        let parse = |element| {
            let (name, options) = list::name_and_options(element);
            let name = name.to_ascii_lowercase();
            Self::configured(PassInfo::named(&name).ok_or_else(|| unknown_pass(&name))?, options)
        };
        list::elements(list)?.into_iter().map(parse).collect()
    }

    fn configured(info: &'static PassInfo, options: &str) -> Result<Self, Error> {
        let mut values: Vec<_> = info.options.iter().map(PassOption::default_value).collect();
        for word in options.split([';', ',']).map(str::trim).filter(|word| !word.is_empty()) {
            let mut settings = info.options.iter().enumerate();
            let setting = settings.find_map(|(index, option)| Some((index, option.read(word)?)));
            let (index, value) = setting.ok_or_else(|| unknown_option(info, word))?;
            values[index] = value;
        }
        Ok(Self { info, values })
    }

    /// Which pass it is.
    pub fn info(&self) -> &'static PassInfo {
        self.info
    }

    /// Changes a valid module in place. Unlike a [`Transform`](crate::Transform), this neither
    /// prints nor verifies the result, and the positions in it still refer to the old text.
    pub fn run(&self, module: &mut Module, target: &TargetOptions) -> Result<Outcome, Error> {
        let mut context = Context::new(self, module, target)?;
        (self.info.run)(module, &mut context);
        Ok(context.finish())
    }

    fn settings(&self) -> impl Iterator<Item = (&'static PassOption, u32)> {
        self.info.options.iter().zip(self.values.iter().copied())
    }

    pub(super) fn value(&self, option: &PassOption) -> u32 {
        let setting = self.settings().find(|(own, _)| own.name == option.name);
        setting.expect("an option that the pass lists").1
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let set = self.settings().filter(|(option, value)| *value != option.default_value());
        let word = |(option, value): (&PassOption, u32)| match option.kind {
            OptionKind::Switch { .. } => option.usage(),
            OptionKind::Number { .. } => format!("{}={value}", option.name),
        };
        match set.map(word).collect::<Vec<_>>().join(";").as_str() {
            "" => f.write_str(self.info.name),
            options => write!(f, "{}<{options}>", self.info.name),
        }
    }
}

fn unknown_pass(name: &str) -> Error {
    let names = || PASSES.iter().map(|info| info.name);
    let bare = name.trim_start_matches("amdgpu-");
    let hint = match names().find(|known| strsim::damerau_levenshtein(known, bare) <= 3) {
        Some(close) => format!("did you mean `{close}`?"),
        None => format!("they are {}.", names().collect::<Vec<_>>().join(", ")),
    };
    Error::BadPasses(format!("no built-in pass is named `{name}`; {hint} LLVM's passes need --opt"))
}

fn unknown_option(info: &PassInfo, word: &str) -> Error {
    let known = match info.options {
        [] => "none".to_owned(),
        options => options.iter().map(PassOption::usage).collect::<Vec<_>>().join(", "),
    };
    Error::BadPasses(format!("`{word}` is not an option of {}, which takes {known}", info.name))
}

/// All passes, each as the backend uses it.
pub(crate) fn codegen_pipeline() -> Vec<Pass> {
    let pass = |info: &'static PassInfo| Pass::configured(info, info.in_codegen);
    PASSES.iter().map(pass).collect::<Result<_, _>>().expect("options that each pass lists")
}

/// LLVM's name for a built-in pass; any other name as it is.
pub(crate) fn llvm_name(name: &str) -> &str {
    PassInfo::named(name).and_then(|info| info.llvm_name).unwrap_or(name)
}

/// LLVM's counterpart of a built-in pass with its options.
pub(crate) struct InLlvm {
    pub(crate) name: &'static str,
    /// The flags for the options that the user set.
    pub(crate) flags: Vec<String>,
    /// The flags that give LLVM our defaults.
    pub(crate) defaults: Vec<String>,
}

/// `None` unless `element` uses a built-in pass's own name.
pub(crate) fn in_llvm(element: &str) -> Result<Option<InLlvm>, Error> {
    let (name, options) = list::name_and_options(element);
    let Some(info) = PASSES.iter().find(|info| info.name.eq_ignore_ascii_case(name)) else {
        return Ok(None);
    };
    let name = info.llvm_name.ok_or_else(|| {
        Error::BadPasses(format!("LLVM has no pass like {name}; it runs only without --opt"))
    })?;
    let mut found = InLlvm { name, flags: Vec::new(), defaults: Vec::new() };
    for (option, value) in Pass::configured(info, options)?.settings() {
        let is_default = value == option.default_value();
        let flag = match option.kind {
            OptionKind::Number { llvm_option, .. } => Some(format!("{llvm_option}={value}")),
            OptionKind::Switch { .. } if is_default => None,
            OptionKind::Switch { llvm_flag, .. } => llvm_flag.map(str::to_owned),
        };
        if is_default {
            found.defaults.extend(flag);
        } else {
            found.flags.extend(flag);
        }
    }
    Ok(Some(found))
}
