//! The values of the running wave: reading them by lane, requiring them to be defined, and making
//! those that nothing specifies.

use super::access::Cells;
use super::code::{Instr, Reg, SiteId};
use super::memory::Provenance;
use super::wave::{Cell, Latitude, Mask, first, lanes};
use super::{Machine, Step};
use crate::number::mix;
use crate::outcome::{Cause, Fault, FaultKind, Uncertainty};

impl Machine<'_> {
    /// One lane of each of `regs`.
    pub(crate) fn cells(&self, regs: &[Reg], lane: usize) -> Cells {
        let mut cells = Cells::new();
        for &reg in regs {
            cells.push(self.wave.regs.cell(reg, lane));
        }
        cells
    }

    /// Changes one lane of each of `regs`.
    pub(crate) fn set_cells(&mut self, regs: &[Reg], lane: usize, cells: &[Cell]) {
        regs.iter().zip(cells).for_each(|(&reg, &cell)| self.wave.regs.set(reg, lane, cell));
    }

    /// Two active lanes in which `reg` is clean and differs.
    #[inline(always)]
    pub(crate) fn divergence(&self, reg: Reg) -> Option<(usize, usize)> {
        let regs = &self.wave.regs;
        let clean = self.wave.exec & !self.wave.regs.shadow(reg).unclean();
        let others = clean & !regs.equal_to(reg, regs.bits(reg, first(clean)));
        (others != 0).then(|| (first(clean), first(others)))
    }

    /// The object with whose address a value moves, if the launch does not fix that.
    pub(crate) fn moves_with(&self, cell: Cell) -> Option<Provenance> {
        match cell.latitude {
            Latitude::Address(provenance) => Some(provenance),
            _ => self
                .object(cell.provenance)
                .filter(|object| !object.fixed)
                .map(|_| cell.provenance.bare()),
        }
    }

    /// `cell` with its undef bits taken as they happen to be.
    pub(crate) fn concretised(&self, cell: Cell) -> Cell {
        match cell.undef {
            0 => cell,
            _ => Cell { poison: cell.poison, ..self.varying(cell.bits, Cause::Unspecified) },
        }
    }

    /// Checks that `reg` can decide a path or an address in the lanes of `mask`.
    /// `role` names it in a message, as in `the branch condition`.
    #[inline(always)]
    pub(crate) fn require(&mut self, instr: &Instr, reg: Reg, mask: Mask, role: &str) -> Step {
        match self.wave.regs.shadow(reg).unclean() & mask {
            0 => Ok(()),
            unclean => self.require_lanes(instr, reg, unclean, role),
        }
    }

    #[inline(never)]
    fn require_lanes(&mut self, instr: &Instr, reg: Reg, mask: Mask, role: &str) -> Step {
        for lane in lanes(mask) {
            self.require_cell(instr.site, lane, self.wave.regs.cell(reg, lane), role)?;
        }
        Ok(())
    }

    /// [`require`](Self::require) for one lane's value.
    pub(crate) fn require_cell(
        &mut self,
        site: SiteId,
        lane: usize,
        cell: Cell,
        role: &str,
    ) -> Step {
        if !cell.is_defined() {
            let kind =
                if cell.poison.is_some() { FaultKind::PoisonUse } else { FaultKind::UndefUse };
            return self.undefined(kind, site, lane, cell, role);
        }
        if let Some(cause) = cell.latitude.cause() {
            self.uncertain(site, cause);
        }
        Ok(())
    }

    /// Reports that `cell`, which `role` names, is poison or undef.
    #[cold]
    pub(crate) fn undefined(
        &mut self,
        kind: FaultKind,
        site: SiteId,
        lane: usize,
        cell: Cell,
        role: &str,
    ) -> Step {
        let detail = match cell.poison {
            Some(_) => format!("{role} is poison"),
            None => format!("{role} is undef in bits {:#x}", cell.undef),
        };
        let maker = cell.poison.filter(|&maker| maker != SiteId::default() && maker != site);
        let related = maker.map(|maker| self.actor(maker, lane));
        self.report(Fault { kind, detail, actor: self.actor(site, lane), related })
    }

    /// Notes that another legal run could take another path here.
    pub(crate) fn uncertain(&mut self, site: SiteId, cause: Cause) {
        if self.tracks_latitude {
            let site = self.code.site(site);
            self.record.doubt(Uncertainty { cause, site });
        }
    }

    /// `bits` as one of many values that the IR allows here.
    pub(crate) fn varying(&self, bits: u64, cause: Cause) -> Cell {
        let latitude = if self.tracks_latitude { Latitude::Any(cause) } else { Latitude::None };
        Cell { latitude, ..Cell::exact(bits) }
    }

    /// A value for `reg` that nothing specifies. It is seeded, and the same everywhere.
    pub(crate) fn unspecified(&self, reg: Reg) -> Cell {
        let bits = mix([self.grid.launch.seed]) & reg.scalar.mask();
        self.varying(bits, Cause::Unspecified)
    }

    /// The next seeded value of a work-item. It does not depend on the code that draws it.
    /// Work-items that have drawn equally often get the same value if it `is_uniform`.
    pub(crate) fn draw(&mut self, lane: usize, is_uniform: bool) -> u64 {
        self.wave.draws.resize(crate::machine::wave::LANES, 0);
        self.wave.draws[lane] += 1;
        self.device.version += 1;
        let item =
            if is_uniform { [0; 3] } else { [self.group.number, self.wave.index, lane as u32] };
        mix(item
            .map(u64::from)
            .into_iter()
            .chain([self.wave.draws[lane].into(), self.grid.launch.seed]))
    }
}
