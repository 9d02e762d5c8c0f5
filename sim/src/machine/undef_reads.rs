//! Finds the reads by which undef enters a computation, and makes them give defined values.
//!
//! Undef bits carry no record of where they came from, since that would slow every run. So the
//! question is asked by running again: a read that takes its undef bits as they happen to be changes
//! no concrete value, and whatever is then no longer undef depended on it. With all reads doing so,
//! undef never travels, and those that still meet it are where it starts.
//!
//! A correct kernel also moves undef, in the padding of structures. The declared type of the object
//! tells padding from data. Where there is none, short runs of undef count as padding, so a small
//! field that was never set can be missed there.

use std::ops::Range;

use amdsim_ir::AddrSpace;

use super::access::ResolvedLane;
use super::code::SiteId;
use super::memory::{Part, Provenance, Region};
use super::wave::Cell;
use super::{Machine, Step};
use crate::options::Initialise;
use crate::outcome::{UndefRead, UndefSource};

/// What a type says about one of its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Data,
    Padding,
    /// It may be either: front ends spell some padding as arrays of bytes.
    Unknown,
}

/// What is known about the memory that an instruction reads.
pub(crate) struct Reader {
    pub(crate) space: AddrSpace,
    /// The roles of the bytes of one element of the object. It is never empty.
    pub(crate) roles: Vec<Role>,
}

impl Machine<'_> {
    /// Notes that `lane` reads undef at `site`, and tells whether it is to get a defined value.
    pub(crate) fn initialises(
        &mut self,
        site: SiteId,
        lane: usize,
        object: Option<Provenance>,
        is_harmless: bool,
    ) -> Step<bool> {
        self.require_order()?;
        let actor = self.actor(site, lane);
        let is_from_launch = object.is_some_and(|it| it.region() == Some(Region::Global));
        let source = UndefSource { site: actor.site, is_harmless: is_harmless || is_from_launch };
        if let Initialise::Only(chosen) = &self.options.initialise {
            return Ok(chosen.contains(&source));
        }
        if self.record.undef_reads.iter().all(|known| known.source != source) {
            let memory = object.map(|object| match object.region() {
                Some(Region::Lds) => format!("LDS ({})", self.describe(object)),
                Some(Region::Private) => "private memory".to_owned(),
                _ => "memory".to_owned(),
            });
            self.record.undef_reads.push(UndefRead { source, item: actor.item, memory });
        }
        Ok(true)
    }

    /// The role of the byte at `offset` from `at`.
    fn role(&self, reader: &Reader, at: ResolvedLane, offset: usize) -> Role {
        let base = match at.region {
            Region::Global => 0,
            _ => self.object(at.provenance).map_or(0, |object| object.base as usize),
        };
        reader.roles[(at.start - base + offset) % reader.roles.len()]
    }

    /// `cell`, which `lane` has loaded as `part` of what lies at `pointer`, once it is initialised.
    pub(crate) fn initialise_loaded(
        &mut self,
        (site, lane): (SiteId, usize),
        reader: &Reader,
        pointer: Cell,
        part: Part,
        mut cell: Cell,
    ) -> Step<Cell> {
        let Some((at, _)) = self.bytes_around(lane, pointer, reader.space, &(0..1)) else {
            return Ok(cell);
        };
        let is_all_undef = cell.undef == part.scalar.mask();
        for (index, offset) in part.range().enumerate() {
            let bits = 0xff << (8 * index);
            let is_harmless = match self.role(reader, at, offset) {
                Role::Data => false,
                Role::Padding => true,
                Role::Unknown => !is_all_undef,
            };
            if cell.undef & bits != 0
                && self.initialises(site, lane, Some(at.provenance), is_harmless)?
            {
                cell.undef &= !bits;
            }
        }
        Ok(cell)
    }

    /// Initialises the `size` bytes that `lane` has copied to `to`, which is in `space`. No run of
    /// padding is as long as `align`.
    pub(crate) fn initialise_copied(
        &mut self,
        (site, lane): (SiteId, usize),
        (reader, from): (&Reader, Cell),
        (space, to): (AddrSpace, Cell),
        size: u64,
        align: usize,
    ) -> Step {
        let offsets = 0..i64::try_from(size).unwrap_or(i64::MAX);
        let source = self.bytes_around(lane, from, reader.space, &offsets);
        let target = self.bytes_around(lane, to, space, &offsets);
        let Some(((source, _), (target, len))) = source.zip(target) else { return Ok(()) };
        for run in self.undef_runs(target, len) {
            // The optimiser gives the padding behind a small field a copy of its own, of an odd size.
            let is_whole_value = run.len() == len && len.is_power_of_two();
            let may_be_padding = run.len() < align && !is_whole_value;
            for offset in run {
                let is_harmless = match self.role(reader, source, offset) {
                    Role::Data => false,
                    Role::Padding => true,
                    Role::Unknown => may_be_padding,
                };
                if self.initialises(site, lane, Some(source.provenance), is_harmless)? {
                    let byte = ResolvedLane { start: target.start + offset, ..target };
                    self.spoil(byte, 1, |byte| byte.undef = 0);
                }
            }
        }
        Ok(())
    }

    /// The runs of bytes with undef bits among the `len` from `at`.
    fn undef_runs(&mut self, at: ResolvedLane, len: usize) -> Vec<Range<usize>> {
        let storage = self.storage(at.provenance);
        let mut runs: Vec<Range<usize>> = Vec::new();
        for offset in (0..len).filter(|&offset| storage.get(at.index(offset)).undef != 0) {
            match runs.last_mut() {
                Some(run) if run.end == offset => run.end += 1,
                _ => runs.push(offset..offset + 1),
            }
        }
        runs
    }
}
