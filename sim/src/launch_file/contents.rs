//! Reads the bytes of buffers and variables, and the pointers among them.

use std::io::Read;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::scalar::Scalar;
use super::syntax::{Node, Problem, Result, Table, suggest};
use super::{MAX_MEMORY, npy};
use crate::launch::{Contents, Pointer};

/// The keys that describe a block of memory.
pub(super) const MEMORY_KEYS: &[&str] =
    &["buffer", "count", "fill", "values", "hex", "file", "patches", "pointers"];
/// The keys that say what it should hold in the end.
pub(super) const EXPECT_KEYS: &[&str] = &["expect", "atol", "rtol"];
/// The keys that describe an address.
pub(super) const POINTER_KEYS: &[&str] = &["into", "offset"];

/// What reading memory needs to know of the whole file.
pub(super) struct MemoryReader<'a> {
    folder: &'a Path,
    /// Bytes that may still be allocated.
    budget: u64,
    /// The buffer that each argument declares.
    pub of_argument: Vec<Option<usize>>,
    /// The buffers that have names.
    pub named: FxHashMap<&'a str, usize>,
}

impl<'a> MemoryReader<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, budget: MAX_MEMORY, of_argument: Vec::new(), named: FxHashMap::default() }
    }

    /// Takes `size` bytes from the budget, and blames `node` if they are not there.
    pub fn charge(&mut self, size: u64, node: Node) -> Result<usize> {
        self.budget = self.budget.checked_sub(size).ok_or_else(|| too_much(node))?;
        Ok(size as usize)
    }

    pub fn zeros(&mut self, size: u64, node: Node) -> Result<Vec<u8>> {
        Ok(vec![0; self.charge(size, node)?])
    }

    /// The address that `into` and `offset` give.
    pub fn pointer(&self, table: Table) -> Result<Pointer> {
        let into = table.require("into")?;
        let buffer = match into.value().as_str() {
            Some(name) => self.named.get(name).copied().ok_or_else(|| {
                let mut names: Vec<_> = self.named.keys().copied().collect();
                names.sort_unstable();
                into.problem(format!("no buffer is named `{name}`{}", suggest(name, names)))
            })?,
            None => {
                let index = into.u32()?;
                let declared = self.of_argument.get(index as usize).copied().flatten();
                declared.ok_or_else(|| {
                    into.problem(format!("argument {index}, counted from 0, has no `buffer`"))
                })?
            }
        };
        Ok(Pointer { buffer, offset: table.read("offset", Node::u64)?.unwrap_or(0) })
    }

    /// `bytes`, with the patches and the addresses that the table lists.
    pub fn patched(&self, table: Table, element: Scalar, mut bytes: Vec<u8>) -> Result<Contents> {
        for patch in table.tables("patches", &[&["at", "values"]])? {
            let data = elements(patch.require("values")?, element)?;
            let at = place(patch, data.len(), bytes.len())?;
            bytes[at..][..data.len()].copy_from_slice(&data);
        }
        self.with_pointers(table, bytes)
    }

    /// `bytes`, with the addresses that the table lists under `pointers`.
    pub fn with_pointers(&self, table: Table, bytes: Vec<u8>) -> Result<Contents> {
        let mut pointers = Vec::new();
        for entry in table.tables("pointers", &[&["at"], POINTER_KEYS])? {
            pointers.push((place(entry, 8, bytes.len())? as u64, self.pointer(entry)?));
        }
        Ok(Contents { bytes, pointers })
    }

    /// The bytes before patches. Data that is shorter than `count` repeats. `file` is the data in
    /// the file that the table names, if it names one.
    pub fn first_bytes(&mut self, table: Table, element: Scalar, file: Vec<u8>) -> Result<Vec<u8>> {
        let width = element.bytes();
        let source = table.one_of(&["fill", "values", "hex", "file"])?;
        let data = match source {
            None => return self.counted(table, width),
            Some(("fill", node)) => match node.value().as_str() {
                Some(word) if word.eq_ignore_ascii_case("iota") => {
                    let mut bytes = self.counted(table, width)?;
                    for (index, slot) in bytes.chunks_exact_mut(width).enumerate() {
                        let value = element.iota(index).to_le_bytes();
                        slot.iter_mut().zip(value).for_each(|(slot, byte)| *slot = byte);
                    }
                    return Ok(bytes);
                }
                word => {
                    table.require("count")?;
                    let bits = element.read(node).map_err(|problem| match word {
                        Some(_) => node.expected("\"iota\" or a number"),
                        None => problem,
                    })?;
                    bits.to_le_bytes()[..width].to_vec()
                }
            },
            Some(("values", node)) => elements(node, element)?,
            Some(("hex", node)) => hex(node)?,
            Some(_) => file,
        };
        let node = source.map_or(table.node, |source| source.1);
        if !data.len().is_multiple_of(width) {
            let size = data.len();
            let name = element.name();
            return Err(node.problem(format!("{size} bytes are no whole number of {name} values")));
        }
        if table.get("count").is_none() {
            self.charge(data.len() as u64, node)?;
            return Ok(data);
        }
        let mut bytes = self.counted(table, width)?;
        let is_fill = matches!(source, Some(("fill", _)));
        if !is_fill && (data.len() > bytes.len() || data.is_empty() != bytes.is_empty()) {
            let given = data.len() / width;
            let count = bytes.len() / width;
            return Err(node.problem(format!("`count` is {count}, but there are {given} values")));
        }
        if data.iter().any(|&byte| byte != 0) {
            for chunk in bytes.chunks_mut(data.len()) {
                chunk.copy_from_slice(&data[..chunk.len()]);
            }
        }
        Ok(bytes)
    }

    fn counted(&mut self, table: Table, width: usize) -> Result<Vec<u8>> {
        let count = table.require("count")?;
        self.zeros(count.u64()?.saturating_mul(width as u64), count)
    }

    /// The bytes of the file that `node` names. No more is read than the budget has room for.
    pub fn file(&self, node: Node) -> Result<Vec<u8>> {
        let path = self.folder.join(node.string()?);
        let unreadable = |error| node.problem(format!("cannot read {}: {error}", path.display()));
        let most = self.budget + npy::MAX_HEADER as u64;
        let file = std::fs::File::open(&path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > most {
            return Err(too_much(node));
        }
        // A pipe or a device states no length.
        let mut bytes = Vec::new();
        file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > most { Err(too_much(node)) } else { Ok(bytes) }
    }
}

fn too_much(node: Node) -> Problem {
    node.problem(format!("a launch may have {} MiB of memory in all", MAX_MEMORY >> 20))
}

/// The byte offset `at`, if `size` bytes fit there.
fn place(table: Table, size: usize, total: usize) -> Result<usize> {
    let node = table.require("at")?;
    let at = node.u64()?;
    if at.saturating_add(size as u64) > total as u64 {
        return Err(node.problem(format!("{size} bytes at offset {at} do not fit in {total}")));
    }
    Ok(at as usize)
}

pub(super) fn elements(list: Node, element: Scalar) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for node in list.list()? {
        bytes.extend_from_slice(&element.read(node)?.to_le_bytes()[..element.bytes()]);
    }
    Ok(bytes)
}

/// Bytes in memory order, two digits each. White space means nothing.
pub(super) fn hex(node: Node) -> Result<Vec<u8>> {
    let digits: String = node.string()?.split_whitespace().collect();
    hex::decode(digits).map_err(|error| match error {
        hex::FromHexError::InvalidHexCharacter { index, .. } => {
            node.problem(format!("byte {} has a character that is no hex digit", index / 2))
        }
        _ => node.problem("`hex` needs two digits for each byte"),
    })
}
