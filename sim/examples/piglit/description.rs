//! The `[config]` and `[test]` sections of a piglit file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::values::{Tolerance, Type};

/// The `key: value` lines of a section.
#[derive(Clone, Debug, Default)]
pub struct Section(Vec<(String, String)>);

impl Section {
    /// The last value of `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).last()
    }

    fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The three numbers of `key`, with `unused` past the test's dimensions.
    pub fn sizes(&self, key: &str, unused: u32) -> Result<Option<[u32; 3]>> {
        let Some(text) = self.get(key) else { return Ok(None) };
        let mut sizes = [unused; 3];
        for (size, word) in sizes.iter_mut().zip(text.split_whitespace().take(self.dimensions()?)) {
            *size = word.parse()?;
        }
        Ok(Some(sizes))
    }

    pub fn dimensions(&self) -> Result<usize> {
        Ok(self.get("dimensions").unwrap_or("1").parse()?)
    }

    /// The arguments under `arg_in` or `arg_out`, by index.
    pub fn arguments(&self, key: &str) -> Result<BTreeMap<usize, Argument>> {
        self.all(key).map(argument).collect()
    }
}

/// What a test passes or expects in one argument.
pub enum Argument {
    Value(Vec<u8>),
    Buffer(Buffer),
    /// A buffer of this many bytes with no contents.
    Null(usize),
    /// An image or a sampler.
    Image,
}

pub struct Buffer {
    pub ty: Type,
    pub count: usize,
    pub bytes: Vec<u8>,
    pub tolerance: Tolerance,
}

fn argument(text: &str) -> Result<(usize, Argument)> {
    let (text, tolerance) = text.split_once("tolerance").unwrap_or((text, "0"));
    let tolerance = match tolerance.strip_suffix("ulp") {
        Some(ulps) => Tolerance::Ulps(ulps.trim().parse()?),
        None => Tolerance::Absolute(tolerance.trim().parse()?),
    };
    let words: Vec<_> = text.split([' ', '\t', '[', ']']).filter(|word| !word.is_empty()).collect();
    let argument = match words.get(1..).unwrap_or_default() {
        ["image" | "sampler", ..] => Argument::Image,
        ["buffer", ty, count, values @ ..] => {
            let (ty, count): (Type, usize) = (ty.parse()?, count.parse()?);
            match values {
                ["NULL" | "null"] => Argument::Null(count * ty.size()),
                ["repeat", values @ ..] | values => {
                    let bytes = ty.encode(count, values)?;
                    Argument::Buffer(Buffer { ty, count, bytes, tolerance })
                }
            }
        }
        [ty, values @ ..] => Argument::Value(ty.parse::<Type>()?.encode(1, values)?),
        [] => return Err("an argument with no type".into()),
    };
    Ok((words[0].parse()?, argument))
}

/// One piglit file.
pub struct Description {
    /// The OpenCL C source.
    pub source: PathBuf,
    pub config: Section,
    /// Each starts with the lines of `config`.
    pub tests: Vec<Section>,
}

impl Description {
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path)?;
        let header = text.split_once("/*!").and_then(|(_, rest)| rest.split_once("!*/"));
        let mut sections: Vec<Section> = Vec::new();
        for line in logical_lines(header.map_or(&text, |(header, _)| header)) {
            if line.starts_with('[') {
                sections.push(sections.first().cloned().unwrap_or_default());
            } else {
                let (key, value) = line.split_once(':').ok_or("a line with no key")?;
                let section = sections.last_mut().ok_or("a key outside a section")?;
                section.0.push((key.trim().to_owned(), value.trim().to_owned()));
            }
        }
        let mut sections = sections.into_iter();
        let config = sections.next().ok_or("no [config] section")?;
        let source = config.get("program_source_file").map(|name| path.with_file_name(name));
        Ok(Self { source: source.unwrap_or(path.to_owned()), config, tests: sections.collect() })
    }
}

/// The lines without comments, joined where they end in a backslash.
fn logical_lines(text: &str) -> Vec<String> {
    let code = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let joined = code.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
    joined.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect()
}
