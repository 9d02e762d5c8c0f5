//! Tells the detectors of each access, and turns what they find into faults and shadows.

use super::resolve::ResolvedLane;
use crate::machine::code::Reg;
use crate::machine::detect::{Detectors, Location, Operation, count_traffic};
use crate::machine::memory::{Access, Byte, Direction, Provenance, Region, Tag};
use crate::machine::print::HOSTCALL_BUFFER;
use crate::machine::wave::lanes;
use crate::machine::{Machine, Step};
use crate::outcome::{Cause, Counters};

impl Machine<'_> {
    /// The first byte of an access to global memory or LDS.
    pub(super) fn location(&self, resolved: ResolvedLane) -> Location {
        let index = resolved.start as u32;
        match resolved.region {
            Region::Global => {
                Location::Global { object: resolved.provenance.index() as u32, offset: index }
            }
            _ => Location::Lds { group: self.group.number, address: index },
        }
    }

    /// Whether other work-items could write to the object.
    #[inline(always)]
    pub(super) fn is_shared(&self, provenance: Provenance) -> bool {
        match provenance.region() {
            Some(Region::Global) => {
                let object = &self.device.objects[provenance.index()];
                object.writable && !object.is_assumed_read_only && object.name != HOSTCALL_BUFFER
            }
            region => region == Some(Region::Lds),
        }
    }

    /// Notes one lane's read, and makes of `bytes` what a race or an open order makes of them.
    pub(super) fn observe_read(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        bytes: &mut [Byte],
    ) -> Step {
        if access.synchronises() {
            self.poll();
        }
        self.observe_claims(resolved, access)?;
        self.observe_contracts(resolved, access, Direction::Read, bytes)?;
        if self.tracks_latitude && access.is_unspecified {
            mark_varying(bytes, Cause::Unspecified);
        }
        if self.is_shared(resolved.provenance) {
            self.check_read_for_races(resolved, access, bytes)?;
            self.observe_order(resolved, access, Operation::Read, bytes);
        }
        Ok(())
    }

    /// Notes one lane's write over `old`, and makes of `bytes` what a race or an open order would.
    /// Writes with the same `key` commute.
    pub(super) fn observe_write(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        bytes: &mut [Byte],
        old: &[Byte],
        key: Option<u64>,
    ) -> Step {
        if access.synchronises() {
            self.interleave();
        }
        if !access.reads {
            self.observe_claims(resolved, access)?;
        }
        self.observe_contracts(resolved, access, Direction::Write, bytes)?;

        if self.is_shared(resolved.provenance) {
            self.check_write_for_races(resolved, access, bytes, old)?;
            self.observe_order(resolved, access, Operation::Write { key }, bytes);
        }
        Ok(())
    }

    fn observe_order(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        operation: Operation,
        bytes: &mut [Byte],
    ) {
        if let Some(concession) = access.concession {
            self.record.concede(concession);
        }
        if !self.tracks_latitude || !access.synchronises() {
            return;
        }
        let item = self.item_id(resolved.lane);
        let place = self.location(resolved);
        let span = resolved.start..resolved.start + access.size as usize;
        let Detectors { order, known, learnt, .. } = &mut self.detectors;
        order.access(item, self.wave.barriers, place, &span, operation, &mut learnt.contention);
        if known.contention.is_open(place, &span, operation) {
            mark_varying(bytes, Cause::Order);
        }
    }

    /// Counts the active lanes' access through `pointer`, if counters are on.
    #[inline(always)]
    pub(crate) fn count(&mut self, pointer: Reg, access: &Access) {
        if self.options.counters {
            let addresses =
                lanes(self.wave.exec).map(|lane| (lane, self.wave.regs.bits(pointer, lane)));
            self.count_addresses(&addresses.collect::<Vec<_>>(), access);
        }
    }

    /// Counts one wave instruction, given each of its lanes with its address.
    #[cold]
    pub(crate) fn count_addresses(&mut self, addresses: &[(usize, u64)], access: &Access) {
        let banks = self.image.target.processor.lds_banks.into();
        let size = access.counted_size.unwrap_or(access.size);
        if size == 0 {
            return;
        }
        let mut counted = Counters::default();
        count_traffic(&mut counted, addresses, &Access { size, ..access.clone() }, banks);
        self.record.counters += counted;
        *self.record.counters_by_site.entry(self.code.site(access.site)).or_default() += counted;
    }
}

/// Lets `bytes` vary for `cause`. An open order does not replace an earlier cause, since no search
/// among orders could explain that one.
fn mark_varying(bytes: &mut [Byte], cause: Cause) {
    for byte in bytes.iter_mut().filter(|byte| byte.undef == 0) {
        byte.tag = match (byte.tag, cause) {
            (Tag::Float(..), Cause::Order) => Tag::Any(Cause::Float),
            (Tag::Any(known), Cause::Order) => Tag::Any(known),
            _ => Tag::Any(cause),
        };
    }
}
