//! A launch from options alone. They are written out as a launch file, so both mean the same.

use amdsim_ir::{FuncId, Module};
use amdsim_sim::parameter_names;
use anyhow::{Context, Result, bail, ensure};
use toml_writer::ToTomlValue;

/// The options of `run` that stand in for a launch file.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Launch without a file")]
pub struct LaunchFlags {
    /// Work-items (not groups) in 1 to 3 dimensions, such as 1024 or 64,64
    #[arg(long, value_name = "SIZES", value_delimiter = ',', conflicts_with = "launch")]
    grid: Vec<u32>,
    /// Work-items per group
    #[arg(long, value_name = "SIZES", value_delimiter = ',', requires = "grid")]
    workgroup: Vec<u32>,
    /// An argument, by its name or its number: a .npy file, a number, or an entry of a launch file
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, requires = "grid")]
    arg: Vec<(String, String)>,
    /// The .npy file that an argument's buffer should equal in the end. With no --arg it starts as
    /// zeros
    #[arg(long, value_name = "NAME=FILE", value_parser = assignment, requires = "grid")]
    expect: Vec<(String, String)>,
    /// The absolute tolerance of --expect [default: 0]
    #[arg(long, value_name = "NUMBER", requires = "expect")]
    atol: Option<f64>,
    /// Its relative tolerance [default: 0]
    #[arg(long, value_name = "NUMBER", requires = "expect")]
    rtol: Option<f64>,
    /// Bytes behind the unsized extern LDS arrays [default: 0]
    #[arg(long, value_name = "BYTES", requires = "grid")]
    dynamic_lds: Option<u32>,
}

fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("write a name and a value, as in a=a.npy")?;
    Ok((name.trim().trim_start_matches('%').to_owned(), value.trim().to_owned()))
}

impl LaunchFlags {
    /// The launch file for `function` that says the same, if these options give a launch.
    pub fn text(&self, module: &Module, function: FuncId) -> Result<Option<String>> {
        if self.grid.is_empty() {
            return Ok(None);
        }
        let mut text = format!("grid = {:?}\n", self.grid);
        if !self.workgroup.is_empty() {
            text += &format!("workgroup = {:?}\n", self.workgroup);
        }
        let numbers = [
            ("atol", self.atol),
            ("rtol", self.rtol),
            ("dynamic_lds", self.dynamic_lds.map(f64::from)),
        ];
        for (key, number) in numbers {
            text.extend(number.map(|number| format!("{key} = \"{number}\"\n")));
        }

        let names = parameter_names(module, &module.functions[function]);
        let values = by_parameter(&names, "--arg", &self.arg)?;
        let expected = by_parameter(&names, "--expect", &self.expect)?;
        text += "args = [\n";
        for (index, (value, expected)) in values.into_iter().zip(expected).enumerate() {
            let name = label(&names, index);
            ensure!(
                value.or(expected).is_some(),
                "argument {name} is missing; give it with --arg {name}=VALUE"
            );
            let expected = expected.map(|file| format!("expect = {}", file.to_toml_value()));
            let keys: Vec<_> = value.map(keys_of).into_iter().chain(expected).collect();
            text += &format!("  {{ {} }},\n", keys.join(", "));
        }
        Ok(Some(text + "]\n"))
    }
}

/// What stands between the braces of the entry for `value`.
fn keys_of(value: &str) -> String {
    match value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some(keys) => keys.trim().to_owned(),
        None if value.starts_with('[') || ["true", "false"].contains(&value) => {
            format!("value = {value}")
        }
        None if value == "null" || value.starts_with("0x") || value.parse::<f64>().is_ok() => {
            format!("value = {}", value.to_toml_value())
        }
        None => format!("file = {}", value.to_toml_value()),
    }
}

/// What a user calls the parameter at `index`.
fn label(names: &[Option<String>], index: usize) -> String {
    names[index].clone().unwrap_or_else(|| index.to_string())
}

/// The value that `given`, which came with `option`, has for each parameter.
fn by_parameter<'a>(
    names: &[Option<String>],
    option: &str,
    given: &'a [(String, String)],
) -> Result<Vec<Option<&'a str>>> {
    let mut values = vec![None; names.len()];
    for (name, value) in given {
        let named = names.iter().position(|known| known.as_ref() == Some(name));
        let Some(slot) = named.or(name.parse().ok()).and_then(|index| values.get_mut(index)) else {
            let known: Vec<_> = (0..names.len()).map(|index| label(names, index)).collect();
            bail!("{option} names `{name}`, but the kernel takes ({})", known.join(", "));
        };
        ensure!(slot.replace(value.as_str()).is_none(), "{option} names `{name}` twice");
    }
    Ok(values)
}
