//! A module with the text that its positions refer to.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use amdsim_asm::Assembly;
use amdsim_gcn::{Target, TargetOptions};
use amdsim_ir::{FuncId, LineIndex, Module, Position};
use amdsim_passes::{Input, Language, RunLine, Step};
use amdsim_sim::Site;

use crate::Error;
use crate::demangle::{is_called, signature};
use crate::reduce::keep_reached;

/// A module of at most so many functions with a verdict is dumped whole.
const SMALL: usize = 8;

/// A module with the text that its positions refer to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Source {
    /// What messages call it: a path, or a phrase such as `<after instcombine>`.
    pub name: String,
    /// The text.
    pub text: String,
    /// The module.
    pub module: Module,
    /// Present if the text is machine code. The module then has only its kernels' signatures.
    #[doc(hidden)]
    pub assembly: Option<Assembly>,
    /// Present if the text is the disassembly of these bytes.
    #[doc(hidden)]
    pub code_object: Option<Vec<u8>>,
    pub(crate) lines: LineIndex,
}

impl Source {
    /// IR that is already parsed.
    pub(crate) fn new(name: String, text: String, module: Module) -> Self {
        Self { name, text, module, assembly: None, code_object: None, lines: LineIndex::default() }
    }

    /// Parses and verifies `text`.
    pub fn read(name: impl Into<String>, text: String) -> Result<Self, Error> {
        let source = Self::parse(name, text)?;
        match amdsim_ir::verify(&source.module) {
            Ok(()) => Ok(source),
            Err(error) => {
                Err(Error::input(&source.name, &source.text, error.position, &error.message))
            }
        }
    }

    /// Only parses `text`. This is enough for [`Change::Given`](crate::Change::Given), where
    /// invalid IR is the compiler's failure.
    pub fn parse(name: impl Into<String>, text: String) -> Result<Self, Error> {
        let name = name.into();
        match amdsim_ir::parse(&text) {
            Ok(module) => Ok(Self::new(name, text, module)),
            Err(error) => {
                let position = Position { line: error.line, column: error.column };
                Err(Error::input(&name, &text, Some(position), &error.message))
            }
        }
    }

    /// A module that is only checked, and never shown.
    pub(crate) fn without_text(module: Module) -> Self {
        Self::new(String::new(), String::new(), module)
    }

    pub(crate) fn after(step: Step) -> Self {
        Self::new(format!("<after {}>", step.pass), step.text, step.module)
    }

    /// This module with no function tied to a processor, so that `--mcpu` decides.
    pub fn without_processor(self: Arc<Self>) -> Result<Arc<Self>, Error> {
        let mut module = self.module.clone();
        let mut tied = false;
        for id in self.module.functions.keys() {
            let function = &mut module.functions[id];
            if function.attributes.remove_string("target-cpu") {
                function.attributes.remove_string("target-features");
                tied = true;
            }
        }
        if !tied {
            return Ok(self);
        }
        Self::parse(format!("<{} retargeted>", self.name), module.to_string()).map(Arc::new)
    }

    /// This module if it is small, and else what the functions `names` reach of it.
    pub(crate) fn part(self: &Arc<Self>, names: &[String]) -> Arc<Self> {
        (!self.is_small()).then(|| self.cut(names)).flatten().unwrap_or_else(|| self.clone())
    }

    pub(crate) fn is_small(&self) -> bool {
        amdsim_check::checked_functions(&self.module).len() <= SMALL
    }

    /// What the functions `names` reach of this module, if that is a valid one.
    pub(crate) fn cut(&self, names: &[String]) -> Option<Arc<Self>> {
        let roots: Vec<_> =
            names.iter().filter_map(|name| self.module.function_named(name)).collect();
        let mut module = self.module.clone();
        keep_reached(&mut module, &roots);
        Self::read(format!("<a part of {}>", self.name), format!("{module:#}")).ok().map(Arc::new)
    }

    /// This module with a module flag for its code object, unless it has one. Its lines stay as they are.
    pub(crate) fn with_code_object(
        self: &Arc<Self>,
        (name, version): (&str, u32),
    ) -> Result<Arc<Self>, Error> {
        if ["amdhsa_code_object_version", "amdgpu_code_object_version"]
            .iter()
            .any(|name| self.module.flag(name).is_some())
        {
            return Ok(self.clone());
        }
        let numbers = self
            .text
            .split('!')
            .filter_map(|rest| rest.split_once([' ', '='])?.0.parse::<u64>().ok());
        let node = numbers.max().map_or(0, |last| last.saturating_add(1));
        let text = format!(
            "{}\n!llvm.module.flags = !{{!{node}}}\n!{node} = !{{i32 1, !\"{name}\", i32 {version}}}\n",
            self.text
        );
        Self::parse(self.name.clone(), text).map(Arc::new)
    }

    /// The IR or the assembly that `bytes` hold, without a Markdown fence or the rest of an offload
    /// bundle. Bytes that are not UTF-8 become U+FFFD. Bitcode goes through the `llvm-dis` that belongs
    /// to `tool`, an `opt` or `llc`, or else through the newest on the `PATH`.
    pub fn decode(name: &str, bytes: Vec<u8>, tool: Option<&Path>) -> Result<String, Error> {
        if amdsim_passes::is_bitcode(&bytes) {
            return amdsim_passes::disassemble(&bytes, tool)
                .map_err(|error| Error::input(name, "", None, &error.to_string()));
        }
        crate::saved::code(name, &bytes)
    }

    /// Whether its name is that of a source file, of which clang made the text.
    #[doc(hidden)]
    pub fn is_compiled(&self) -> bool {
        Language::of(Path::new(&self.name)).is_some()
    }

    /// What to call the text where its lines are shown.
    #[doc(hidden)]
    pub fn text_name(&self) -> Cow<'_, str> {
        if self.is_compiled() {
            format!("<IR of {}>", self.name).into()
        } else {
            (&self.name).into()
        }
    }

    /// The line of this number, from 1, without its end.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.lines.line(self.text.trim_start_matches('\u{feff}'), number)
    }

    /// The number of the line of an instruction that has run. The kernel that is added to call a
    /// function has none.
    #[doc(hidden)]
    pub fn line_of_site(&self, Site { function, inst }: Site) -> Option<u32> {
        Some(match &self.assembly {
            Some(assembly) => assembly.instruction(function, inst)?.1.position.line,
            None => self.module.functions.get(function)?[inst].position?.line,
        })
    }

    /// The defined function of this name, which may be spelled as in the IR: with `@`, quotes
    /// and escapes. A mangled name may be spelled as in the source.
    pub fn function(&self, name: &str) -> Result<FuncId, Error> {
        let defined = || self.module.functions.iter().filter(|(_, body)| !body.is_declaration());
        let bare = name.strip_prefix('@').unwrap_or(name).trim_matches('"');
        let is_defined = |&id: &FuncId| !self.module.functions[id].is_declaration();
        let exact = self.module.function_named(name).filter(is_defined);
        let spelled = || defined().find(|(_, function)| display_name(function.name()) == bare);
        if let Some(id) = exact.or_else(|| spelled().map(|(id, _)| id)) {
            return Ok(id);
        }
        let named: Vec<_> = defined()
            .filter(|(_, function)| is_called(function.name(), bare))
            .map(|(id, _)| id)
            .collect();
        match named[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let list = self.list("candidates", named.into_iter());
                return Err(
                    self.no_function(format!("several functions are named `{name}`; {list}"))
                );
            }
        }
        // A mangled name holds the one that its author wrote.
        let wanted = bare.to_lowercase();
        let likeness = |known: &str| match known.to_lowercase() {
            known if known.contains(&wanted) => 1.0 + wanted.len() as f64 / known.len() as f64,
            known => strsim::jaro(&known, &wanted),
        };
        let scored = defined().map(|(_, function)| (likeness(function.name()), function.name()));
        let hint = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((score, known)) if score > 0.75 => format!("did you mean `{}`?", signature(known)),
            _ => self.list("functions", defined().map(|(id, _)| id)),
        };
        Err(self.no_function(format!("no function `{name}` is defined; {hint}")))
    }

    /// The module's only kernel, or else its only function that gets a verdict.
    pub fn only_function(&self) -> Result<FuncId, Error> {
        let mut candidates = amdsim_check::checked_functions(&self.module);
        if candidates.iter().any(|&id| self.module.functions[id].is_kernel()) {
            candidates.retain(|&id| self.module.functions[id].is_kernel());
        }
        match candidates[..] {
            [only] => Ok(only),
            [] => Err(self.no_function("it defines no function".to_owned())),
            _ => {
                let list = self.list("candidates", candidates.into_iter());
                Err(self.no_function(format!("name a function with --kernel; {list}")))
            }
        }
    }

    /// `options`, with what it leaves open taken from the first RUN line for an AMD GPU. If all
    /// RUN lines are for other targets, the first counts, and the target will be refused.
    pub fn target_options(&self, options: &TargetOptions) -> TargetOptions {
        let lines = RunLine::read_all(&self.text);
        match lines.iter().find(|line| line.is_amdgcn()).or(lines.first()) {
            Some(line) => with_run_line(options, line),
            None => options.clone(),
        }
    }

    /// What `function` is compiled for.
    pub fn target(&self, function: FuncId, options: &TargetOptions) -> Result<Target, Error> {
        Target::of(&self.module, function, options)
            .map_err(|error| Error::Target { file: self.name.clone(), error })
    }

    /// This module as the input of a pass.
    pub fn input<'a>(&'a self, target: &'a TargetOptions) -> Input<'a> {
        Input::new(&self.text, &self.module, target)
    }

    pub(crate) fn no_function(&self, message: String) -> Error {
        Error::NoFunction { file: self.name.clone(), message }
    }

    fn list(&self, what: &str, functions: impl Iterator<Item = FuncId>) -> String {
        const SHOWN: usize = 8;
        let names: Vec<_> =
            functions.map(|id| signature(self.module.functions[id].name())).collect();
        match names.len() {
            0 => format!("it has no {what}"),
            1..=SHOWN => format!("its {what} are `{}`", names.join("`, `")),
            all => {
                format!("its {what} are `{}` and {} more", names[..SHOWN].join("`, `"), all - SHOWN)
            }
        }
    }
}

pub(crate) fn with_run_line(options: &TargetOptions, line: &RunLine) -> TargetOptions {
    TargetOptions {
        mcpu: options.mcpu.clone(),
        run_line_mcpu: line.mcpu.clone(),
        triple: options.triple.clone().or(line.triple.clone()),
        mattr: options.mattr.clone().or(line.mattr.clone()),
    }
}

pub(crate) fn line_of(text: &str, number: u32) -> Option<&str> {
    text.trim_start_matches('\u{feff}').lines().nth(number.checked_sub(1)? as usize)
}

/// `name` with its control characters escaped as the IR does, so that it is safe on a terminal
/// and stays on one line.
pub fn display_name(name: &str) -> Cow<'_, str> {
    if !name.contains(char::is_control) {
        return name.into();
    }
    let escape = |character: char| match character.to_string() {
        text if character.is_control() => {
            text.bytes().map(|byte| format!("\\{byte:02X}")).collect()
        }
        text => text,
    };
    name.chars().map(escape).collect()
}

/// `words` as a command that a shell reads back as those words.
#[doc(hidden)]
pub fn command_line(words: &[String]) -> String {
    let quote = |(index, word): (usize, &String)| {
        let word = display_name(word);
        let is_plain = |byte: u8| {
            byte.is_ascii_alphanumeric() || b"+-./:@_,".contains(&byte) || byte == b'=' && index > 0
        };
        if !word.is_empty() && word.bytes().all(is_plain) {
            return word.into_owned();
        }
        shlex::try_quote(&word).map(Cow::into_owned).expect("control characters are escaped")
    };
    words.iter().enumerate().map(quote).collect::<Vec<_>>().join(" ")
}
