//! Intrinsics and library functions. Each family has a table of [`Row`]s, and adding one is a row
//! and a small function that emits it.
//!
//! A row declares its [`Effects`]. Debug builds check them against what it emits.

mod amdgcn;
mod generic;
mod library;
mod shape;

use std::cell::RefCell;
use std::sync::LazyLock;

pub(super) use amdgcn::load_to_lds::watches_async_loads;
use amdsim_gcn::{Features, Generation, Target};
use amdsim_ir::Function;
use rustc_hash::FxHashMap;

use super::call_site::CallSite;
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Unsupported};
use crate::outcome::FaultKind;

/// Every family, with the name under which it is listed.
const FAMILIES: &[(&str, &[Row])] = &[
    ("launch state", amdgcn::launch::ROWS),
    ("launch state", amdgcn::cluster::ROWS),
    ("barriers", amdgcn::barrier::ROWS),
    ("votes and reductions", amdgcn::vote::ROWS),
    ("moves between lanes", amdgcn::permute::ROWS),
    ("moves between lanes", amdgcn::dpp::ROWS),
    ("hardware floats", amdgcn::float::ROWS),
    ("hardware floats", amdgcn::division::ROWS),
    ("float modes", amdgcn::mode::ROWS),
    ("hardware integers", amdgcn::integer::ROWS),
    ("packing conversions", amdgcn::convert::ROWS),
    ("scaled conversions", amdgcn::scaled_convert::ROWS),
    ("dot products", amdgcn::dot::ROWS),
    ("matrices", amdgcn::mfma::ROWS),
    ("matrices", amdgcn::scaled_mfma::ROWS),
    ("matrices", amdgcn::transpose::ROWS),
    ("matrices", amdgcn::wmma::ROWS),
    ("hardware atomics", amdgcn::atomic::ROWS),
    ("buffers", amdgcn::buffer::ROWS),
    ("buffers", amdgcn::buffer::RAW),
    ("buffers", amdgcn::buffer::RAW_POINTER),
    ("buffers", amdgcn::buffer::STRUCT),
    ("buffers", amdgcn::buffer::STRUCT_POINTER),
    ("buffers", amdgcn::buffer::OLD),
    ("loads into LDS", amdgcn::load_to_lds::ROWS),
    ("waits, messages and clocks", amdgcn::hint::ROWS),
    ("sanitizer runtime", amdgcn::asan::ROWS),
    ("library: printing", library::print::C_ROWS),
    ("markers and hints", generic::marker::ROWS),
    ("memory", generic::memory::ROWS),
    ("masked memory", generic::masked::ROWS),
    ("integers", generic::integer::ROWS),
    ("overflow and saturation", generic::saturating::ROWS),
    ("floats", generic::float::ROWS),
    ("transcendental functions", generic::elementary::ROWS),
    ("vectors", generic::vector::ROWS),
];

/// How the names of older versions start, and what that has become. The first that fits counts.
const RENAMED: &[(&str, &str)] = &[
    ("llvm.experimental.vector.reduce.v2.", "llvm.vector.reduce."),
    ("llvm.experimental.vector.", "llvm.vector."),
    ("llvm.experimental.stepvector", "llvm.stepvector"),
    ("llvm.invariant.group.barrier", "llvm.launder.invariant.group"),
    ("llvm.flt.rounds", "llvm.get.rounding"),
];

/// One function that is modelled. A name can have several rows, with different shapes.
pub(crate) struct Row {
    /// For an intrinsic, the name without the types that it is overloaded on.
    name: &'static str,
    /// The signature, in the language of [`shape`]. `lower` can rely on it.
    shape: &'static str,
    needs: Features,
    since: Generation,
    effects: Effects,
    lower: Lower,
}

type Lower = fn(&mut Emitter, &CallSite) -> Lowered;

const fn row(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    Row {
        name,
        shape,
        needs: Features::empty(),
        since: Generation::Gfx6,
        effects: Effects::empty(),
        lower,
    }
}

impl Row {
    /// A call on a processor without all of `needs` is a fault.
    const fn needs(self, needs: Features) -> Self {
        Self { needs, ..self }
    }

    /// A call on a processor of an older generation is a fault.
    const fn since(self, since: Generation) -> Self {
        Self { since, ..self }
    }

    /// A call also has these `effects`.
    const fn does(self, effects: Effects) -> Self {
        Self { effects: self.effects.union(effects), ..self }
    }

    fn runs_on(&self, target: &Target) -> bool {
        target.has(self.needs) && target.processor.generation >= self.since
    }
}

/// A function that the simulator models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Supported {
    /// Its family.
    pub family: &'static str,
    /// Its name. That of an intrinsic has no overloaded types. That of a library function is bare:
    /// `exp` stands for OpenCL's and for `__ocml_exp_f32`, and `vload` for every length.
    pub name: &'static str,
}

/// Every intrinsic and library function that is modelled, from the tables that are executed.
pub fn supported() -> Vec<Supported> {
    let listed = |&(family, rows): &(&'static str, &'static [Row])| {
        rows.iter().map(move |row| Supported { family, name: row.name })
    };
    let mut seen = rustc_hash::FxHashSet::default();
    FAMILIES
        .iter()
        .chain(library::FAMILIES)
        .flat_map(listed)
        .filter(|each| seen.insert(each.name))
        .collect()
}

type Index = FxHashMap<&'static str, Vec<&'static Row>>;

fn index(families: &[(&str, &'static [Row])]) -> Index {
    let mut index = Index::default();
    for row in families.iter().flat_map(|family| family.1) {
        index.entry(row.name).or_default().push(row);
    }
    index
}

/// The rows for a declaration.
fn rows_of(function: &Function) -> Option<Rows> {
    thread_local! {
        /// A search asks about each call many times, and taking a name apart is slow.
        static SEEN: RefCell<FxHashMap<Box<str>, Rows>> = RefCell::default();
    }
    SEEN.with_borrow_mut(|seen| {
        if let Some(&rows) = seen.get(function.name()) {
            return Some(rows);
        }
        let rows = find_rows(function)?;
        seen.insert(function.name().into(), rows);
        Some(rows)
    })
}

type Rows = &'static [&'static Row];

fn find_rows(function: &Function) -> Option<Rows> {
    static BY_NAME: LazyLock<Index> = LazyLock::new(|| index(FAMILIES));
    static BY_STEM: LazyLock<Index> = LazyLock::new(|| index(library::FAMILIES));
    let name = function.name();
    if let Some(parsed) = library::Name::parse(name) {
        return BY_STEM.get(&*parsed.stem).map(Vec::as_slice);
    }
    // The longest name that is listed wins, since a part of one can read like a type.
    let shortest = function.intrinsic().map_or(name.len(), |base| "llvm.".len() + base.len());
    let names = std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0));
    let renamed = |name: &str| {
        let mut prefixes = RENAMED.iter();
        prefixes.find_map(|(old, new)| Some(format!("{new}{}", name.strip_prefix(old)?)))
    };
    names
        .take_while(|name| name.len() >= shortest)
        .find_map(|name| BY_NAME.get(name).or_else(|| BY_NAME.get(&*renamed(name)?)))
        .map(Vec::as_slice)
}

/// The name of the rows for `symbol`, if it has the form of a library function's.
pub(super) fn library_stem(symbol: &str) -> Option<std::borrow::Cow<'_, str>> {
    Some(library::Name::parse(symbol)?.stem)
}

/// Whether a declaration is an intrinsic, modelled or not, or a library function that is modelled.
pub(crate) fn is_known(function: &Function) -> bool {
    function.intrinsic().is_some() || rows_of(function).is_some()
}

/// What a call of `function` may do, if it is a declaration that is modelled.
pub fn effects_of(function: &Function) -> Option<Effects> {
    if !function.is_declaration() {
        return None;
    }
    Some(rows_of(function)?.iter().map(|row| row.effects).collect())
}

/// Lowers a call of a declaration, unless it is an unknown external function.
pub(crate) fn lower(e: &mut Emitter, callee: &Function, site: &CallSite) -> Option<Lowered> {
    let Some(rows) = rows_of(callee) else {
        return callee.intrinsic().map(|name| Err(Unsupported(format!("llvm.{name}"))));
    };
    let fitting: Vec<_> = rows.iter().filter(|row| shape::fits(row.shape, e, site)).collect();
    Some(match fitting.iter().find(|row| row.runs_on(e.target)) {
        Some(row) => lower_row(e, row, site),
        None if fitting.is_empty() => Err(site.wrong_signature()),
        None => {
            let detail = format!("{} has no @{}", e.target.processor.name, site.name);
            e.fault(FaultKind::MissingFeature, detail);
            Ok(site.results.iter().map(|&scalar| e.poison(scalar)).collect())
        }
    })
}

/// Lowers a call of a definition that only the host could serve, if `callee` is one.
pub(crate) fn lower_for_host(
    e: &mut Emitter,
    callee: &Function,
    site: &CallSite,
) -> Option<Lowered> {
    let rows = library::print::needs_host(callee).then(|| rows_of(callee))??;
    let row = rows.iter().find(|row| shape::fits(row.shape, e, site))?;
    Some(lower_row(e, row, site))
}

fn lower_row(e: &mut Emitter, row: &Row, site: &CallSite) -> Lowered {
    e.effects = Effects::empty();
    let regs = (row.lower)(e, site)?;
    let mut undeclared = e.effects - row.effects;
    // Any access may be given a fat pointer, or be made atomic so that it does not race.
    if row.effects.intersects(Effects::READS | Effects::WRITES) {
        undeclared -= Effects::BUFFER | Effects::ATOMIC;
    }
    debug_assert!(undeclared.is_empty(), "the row of {} lacks {undeclared:?}", row.name);
    if regs.iter().map(|reg| reg.scalar).eq(site.results.iter().copied()) {
        Ok(regs)
    } else {
        Err(site.wrong_signature())
    }
}
