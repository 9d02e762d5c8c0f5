//! Writes a launch so that it reads back equal.

use amdsim_ir::{FuncId, Module, Param};
use toml_writer::ToTomlValue;

use super::scalar::Scalar;
use super::value::{
    explicit_params, passed_type, {self},
};
use super::{LaunchSettings, spell};
use crate::launch::{Arg, Contents, Launch, Pointer, WaveOrder};

impl Launch {
    /// The text of a launch file for `kernel`, which [`LaunchFile`](super::LaunchFile) reads back
    /// to this launch and these settings. It needs no other file.
    pub fn to_toml(&self, module: &Module, kernel: FuncId, settings: &LaunchSettings) -> String {
        let mut lines = vec![format!("version = {}", self.least_version())];
        lines.extend(settings_lines(settings));
        lines.extend(self.shape_lines());

        let writer = Writer::new(self, module);
        let mut params = explicit_params(&module.functions[kernel]);
        lines.push("args = [".to_owned());
        for (index, arg) in self.args.iter().enumerate() {
            let param = params.next();
            let name = param.and_then(|param| param.name.as_ref());
            let comment =
                name.map_or_else(String::new, |name| format!(" # %{}", name.escape_debug()));
            lines.push(format!("  {{ {} }},{comment}", writer.argument(index, arg, param)));
        }
        lines.push("]".to_owned());

        let heading = |key: &str, name: &str| format!("\n[[{key}]]\nname = {}", quote(name));
        for (index, contents) in self.buffers.iter().enumerate().skip(writer.owners.len()) {
            lines.push(heading("buffers", &buffer_name(index)));
            let part = self.far_parts.iter().find(|part| part.buffer == index);
            lines.extend(part.map(|it| format!("part_of = {{ {} }}", writer.address(it.start))));
            lines.extend(writer.memory(contents));
        }
        for (name, contents) in &self.variables {
            lines.push(heading("variables", name));
            lines.extend(writer.memory(contents));
        }
        lines.join("\n") + "\n"
    }

    /// The oldest version of the format that can state this launch.
    fn least_version(&self) -> u64 {
        let aims_at_variable = self.args.iter().any(|arg| matches!(arg, Arg::Variable { .. }));
        if aims_at_variable || !self.groups.is_empty() || !self.far_parts.is_empty() {
            2
        } else {
            1
        }
    }

    fn shape_lines(&self) -> Vec<String> {
        let needed = Self::new(self.grid, self.workgroup).dimensions;
        let listed = self.dimensions.clamp(needed, 3);
        let sizes = |sizes: &[u32; 3]| format!("{:?}", &sizes[..listed.into()]);
        let mut lines = vec![
            format!("grid = {}", sizes(&self.grid)),
            format!("workgroup = {}", sizes(&self.workgroup)),
        ];
        if !self.groups.is_empty() {
            lines.push(format!("groups = {}", spell::list(self.groups.iter().map(sizes))));
        }
        if listed != self.dimensions {
            lines.push(format!("dimensions = {}", self.dimensions));
        }
        // What is left out would be searched, so the defaults are written too.
        lines.push(format!("global_offset = [{}]", self.global_offset.map(unsigned).join(", ")));
        lines.push(format!("dynamic_lds = {}", self.dynamic_lds));
        lines.push(match self.schedule.waves {
            WaveOrder::Forward => "schedule = \"forward\"".to_owned(),
            WaveOrder::Reverse => "schedule = \"reverse\"".to_owned(),
            WaveOrder::Random(seed) => format!("schedule = {{ random = {} }}", unsigned(seed)),
        });
        if self.schedule.reverse_lanes {
            lines.push("reverse_lanes = true".to_owned());
        }
        lines.push(format!("seed = {}", unsigned(self.seed)));
        lines
    }
}

fn settings_lines(settings: &LaunchSettings) -> Vec<String> {
    let LaunchSettings { kernel, mcpu, triple, mattr, allow, lenient, overlap_dynamic_lds } =
        settings;
    let mut lines = Vec::new();
    for (key, text) in [("kernel", kernel), ("mcpu", mcpu), ("triple", triple), ("mattr", mattr)] {
        lines.extend(text.iter().map(|text| format!("{key} = {}", quote(text))));
    }
    if !allow.is_empty() {
        lines.push(format!("allow = {}", spell::list(allow.iter().map(|kind| quote(kind)))));
    }
    for (key, &on) in [("lenient", lenient), ("overlap_dynamic_lds", overlap_dynamic_lds)] {
        lines.extend(on.then(|| format!("{key} = true")));
    }
    lines
}

fn quote(text: &str) -> String {
    toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value()
}

fn unsigned(number: u64) -> String {
    Scalar::Int(128).spell(number.into())
}

fn buffer_name(index: usize) -> String {
    format!("buffer{index}")
}

struct Writer<'a> {
    launch: &'a Launch,
    module: &'a Module,
    /// The argument in which each of the first buffers is written. A reader numbers those in
    /// order and ahead of the named ones, so a buffer that is out of turn gets a name.
    owners: Vec<usize>,
}

impl<'a> Writer<'a> {
    fn new(launch: &'a Launch, module: &'a Module) -> Self {
        let mut owners = Vec::new();
        for (index, arg) in launch.args.iter().enumerate() {
            if matches!(arg, Arg::Pointer(pointer) if pointer.buffer == owners.len())
                && owners.len() < launch.buffers.len()
            {
                owners.push(index);
            }
        }
        Self { launch, module, owners }
    }

    fn argument(&self, index: usize, arg: &Arg, param: Option<&Param>) -> String {
        match arg {
            Arg::Lds(bytes) => format!("lds = {bytes}"),
            Arg::Variable { name, offset: bytes } => {
                format!("variable = {}{}", quote(name), offset(*bytes))
            }
            Arg::Pointer(pointer) if self.owners.get(pointer.buffer) == Some(&index) => {
                self.memory(&self.launch.buffers[pointer.buffer]).join(", ")
                    + &offset(pointer.offset)
            }
            Arg::Pointer(pointer) => self.address(*pointer),
            Arg::Value(contents) => {
                let address = |pointer| self.address(pointer);
                let typed =
                    |param| value::spell(self.module, passed_type(param), contents, &address);
                if let Some(text) = param.and_then(typed) {
                    return format!("value = {text}");
                }
                let mut fields = vec![format!("hex = {}", spell::hex(&contents.bytes))];
                fields.extend(self.pointers(contents));
                fields.join(", ")
            }
        }
    }

    fn memory(&self, contents: &Contents) -> Vec<String> {
        let mut fields = spell::fields(&contents.bytes);
        fields.extend(self.pointers(contents));
        fields
    }

    fn pointers(&self, contents: &Contents) -> Option<String> {
        let entry = |&(at, pointer)| format!("{{ at = {at}, {} }}", self.address(pointer));
        let entries = contents.pointers.iter().map(entry);
        (entries.len() > 0).then(|| format!("pointers = {}", spell::list(entries)))
    }

    fn address(&self, pointer: Pointer) -> String {
        let into = match self.owners.get(pointer.buffer) {
            Some(argument) => argument.to_string(),
            None => quote(&buffer_name(pointer.buffer)),
        };
        format!("into = {into}{}", offset(pointer.offset))
    }
}

fn offset(bytes: u64) -> String {
    match bytes {
        0 => String::new(),
        offset => format!(", offset = {}", unsigned(offset)),
    }
}
