//! The instructions that are modelled, by their mnemonics. Each family adds its rows.
//!
//! Generations spell one operation differently, and a row lists all its spellings. Whether a
//! processor has an instruction is the assembler's business, and is not checked.

use std::sync::{Arc, LazyLock};

use amdsim_gcn::Target;
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::operation::Operation;
use super::{memory, scalar, vector};
use crate::emit::{Lowered, Unsupported};
use crate::number::mode::Mode;
use crate::options::Approximation;

/// The ends of a mnemonic that only name its encoding. The operands and modifiers tell the same.
const ENCODINGS: [&str; 5] = ["_e64_dpp", "_e32", "_e64", "_dpp", "_sdwa"];

/// What the arithmetic of an instruction may depend on.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub(super) target: &'a Target,
    pub(super) mode: Mode,
    pub(super) approximation: Approximation,
}

type Choose = dyn Fn(Setup) -> Operation + Send + Sync;
type Lower = dyn Fn(&mut Builder) -> Lowered<()> + Send + Sync;

#[derive(Clone)]
enum Row {
    /// Each lane's result depends on that lane's operands, and the usual modifiers apply.
    Lanewise(Arc<Choose>),
    Other(Arc<Lower>),
}

/// Every instruction that is modelled.
#[derive(Default)]
pub(super) struct Table {
    rows: FxHashMap<String, Row>,
    /// The mnemonics in the order in which they were added, each with its family.
    listed: Vec<(&'static str, String)>,
    family: &'static str,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    type Add = fn(&mut Table);
    let families: [(&str, Add); 15] = [
        ("vector integer instructions", vector::integer::add),
        ("vector float instructions", vector::float::add),
        ("vector float instructions", vector::division::add),
        ("vector conversions", vector::convert::add),
        ("vector conversions", vector::scaled_convert::add),
        ("vector comparisons", vector::compare::add),
        ("packed instructions", vector::packed::add),
        ("dot and matrix instructions", vector::matrix::add),
        ("instructions between lanes", vector::cross_lane::add),
        ("scalar instructions", scalar::integer::add),
        ("scalar instructions", scalar::float::add),
        ("control instructions", scalar::control::add),
        ("control instructions", scalar::state::add),
        ("LDS instructions", memory::lds::add),
        ("memory instructions", memory::add),
    ];
    let mut table = Table::default();
    for (family, add) in families {
        table.family = family;
        add(&mut table);
    }
    table
});

/// `mnemonic` as the table has it.
pub(super) fn bare(mnemonic: &str) -> &str {
    ENCODINGS.iter().find_map(|end| mnemonic.strip_suffix(end)).unwrap_or(mnemonic)
}

/// Each mnemonic with its family.
pub(super) fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.listed.iter().map(|(family, name)| (*family, name.as_str()))
}

/// Adds the steps of the instruction `name`.
pub(super) fn lower(b: &mut Builder, name: &str) -> Lowered<()> {
    match TABLE.rows.get(name) {
        Some(Row::Lanewise(_)) => {
            let operation = operation(b, name);
            vector::lower(b, operation)
        }
        Some(Row::Other(lower)) => lower(b),
        None if name == ".long" => {
            Err(Unsupported::new("an instruction that is given as a number"))
        }
        None => Err(Unsupported::new(name)),
    }
}

/// The arithmetic of the vector instruction `name`, for another that is made of it.
pub(super) fn operation(b: &mut Builder, name: &str) -> Operation {
    let Some(Row::Lanewise(choose)) = TABLE.rows.get(name) else {
        unreachable!("{name} is no lanewise instruction");
    };
    choose(Setup {
        mode: b.mode(),
        target: &b.context.target,
        approximation: b.context.approximation,
    })
}

impl Table {
    /// Adds a row for each word of `names`.
    fn insert(&mut self, names: &str, row: Row) {
        for name in names.split_whitespace() {
            let is_new = self.rows.insert(name.to_owned(), row.clone()).is_none();
            debug_assert!(is_new, "{name} has two rows");
            self.listed.push((self.family, name.to_owned()));
        }
    }

    /// Adds a vector instruction that does the same in every mode.
    pub(super) fn vector(&mut self, names: &str, operation: Operation) {
        self.vector_by(names, move |_| operation.clone());
    }

    /// Adds a vector instruction whose arithmetic depends on the mode or the processor.
    pub(super) fn vector_by(
        &mut self,
        names: &str,
        choose: impl Fn(Setup) -> Operation + Send + Sync + 'static,
    ) {
        self.insert(names, Row::Lanewise(Arc::new(choose)));
    }

    /// Adds any other instruction.
    pub(super) fn other(
        &mut self,
        names: &str,
        lower: impl Fn(&mut Builder) -> Lowered<()> + Send + Sync + 'static,
    ) {
        self.insert(names, Row::Other(Arc::new(lower)));
    }
}
