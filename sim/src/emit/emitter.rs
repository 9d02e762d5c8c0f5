//! The code that is being built, and the few ways of adding to it.

use amdsim_gcn::{ImplicitInputs, Target};
use rustc_hash::{FxHashMap, FxHashSet};

use super::allocate::allocate;
use super::float::FloatMode;
use super::{Lowered, Regs, Unsupported};
use crate::effects::Effects;
use crate::launch::LaunchError;
use crate::machine::code::{Code, Disjoint, Handler, Instr, Pc, Reg, Simd, SiteId};
use crate::machine::detect::AliasClass;
use crate::machine::memory::Access;
use crate::machine::wave::{Cell, first};
use crate::machine::{Machine, Step};
use crate::number::Scalar;
use crate::outcome::{FaultKind, Site};

/// The most registers before allocation.
const MAX_REGISTERS: usize = 1 << 22;
/// The most slots after it.
const MAX_SLOTS: usize = 1 << 16;

/// Builds wave code. The other files of this folder add a method for each operation.
pub(crate) struct Emitter<'m> {
    pub(crate) target: &'m Target,
    /// The instruction that is being lowered.
    pub(crate) site: SiteId,
    /// How the function that is being lowered treats floats.
    pub(crate) floats: FloatMode,
    /// Whether the code is the reference for machine code. What only llc decides is then left open,
    /// where two modules of IR would agree on it.
    pub(crate) judges_machine_code: bool,
    /// Whether accesses to LDS are checked against asynchronous loads into it.
    pub(crate) watches_async_loads: bool,
    /// What has been emitted since this was last cleared.
    pub(crate) effects: Effects,
    pub(crate) code: Code,
    /// Whether any contract so far rules out some conduct.
    pub(super) has_forbidding_terms: bool,

    /// The inputs that any of the functions has given up.
    denied: ImplicitInputs,
    in_prologue: bool,
    /// The registers that hold one value for ever: by type, bits, undef bits and poison.
    fixed: FxHashMap<(Scalar, u64, u64, bool), Reg>,
    /// For each register, its bits if it is a literal.
    literals: Vec<Option<u64>>,
    /// The other registers that can hold neither undef nor poison.
    defined: FxHashSet<usize>,
    classes: FxHashMap<AliasClass, u32>,
}

impl<'m> Emitter<'m> {
    /// An emitter for code in which the functions have given up at most the inputs `denied`.
    pub(crate) fn new(target: &'m Target, simd: Simd, denied: ImplicitInputs) -> Self {
        let mut emitter = Self {
            target,
            site: SiteId::default(),
            floats: FloatMode::default(),
            judges_machine_code: false,
            watches_async_loads: false,
            effects: Effects::empty(),
            code: Code { simd, ..Code::default() },
            has_forbidding_terms: false,
            denied,
            in_prologue: false,
            fixed: FxHashMap::default(),
            literals: Vec::new(),
            defined: FxHashSet::default(),
            classes: FxHashMap::default(),
        };
        emitter.alias_class(AliasClass::default());
        emitter
    }

    /// The code, with its registers allocated.
    pub(crate) fn finish(mut self) -> Result<Code, LaunchError> {
        self.check_size().map_err(|Unsupported(what)| LaunchError::Unsupported(what))?;
        allocate(&mut self.code, self.literals.len());
        if self.code.slots > MAX_SLOTS {
            return Err(LaunchError::Unsupported(format!(
                "a kernel with more than {MAX_SLOTS} live values and constants"
            )));
        }
        let addresses = self.code.routines.iter().map(|routine| routine.address);
        self.code.routines_by_address = addresses.zip(0..).collect();
        self.code.is_class_contested = AliasClass::find_contested(&self.code.alias_classes);
        Ok(self.code)
    }

    /// Refuses to go on once the code has too many registers to be run.
    pub(crate) fn check_size(&self) -> Lowered<()> {
        if self.literals.len() > MAX_REGISTERS {
            Err(Unsupported(format!("a kernel that computes more than {MAX_REGISTERS} scalars")))
        } else {
            Ok(())
        }
    }

    /// The address of the next instruction.
    pub(crate) fn pc(&self) -> Pc {
        self.code.instrs.len() as Pc
    }

    pub(crate) fn add_site(&mut self, site: Site) -> SiteId {
        self.code.sites.push(site);
        SiteId(self.code.sites.len() as u32 - 1)
    }

    pub(crate) fn alias_class(&mut self, class: AliasClass) -> u32 {
        *self.classes.entry(class).or_insert_with_key(|class| {
            self.code.alias_classes.push(class.clone());
            self.code.alias_classes.len() as u32 - 1
        })
    }

    /// A new register.
    pub(crate) fn reg(&mut self, scalar: Scalar) -> Reg {
        self.literals.push(None);
        Reg::new(self.literals.len() - 1, scalar)
    }

    /// A new register for each of `scalars`.
    pub(crate) fn regs(&mut self, scalars: impl IntoIterator<Item = Scalar>) -> Regs {
        scalars.into_iter().map(|scalar| self.reg(scalar)).collect()
    }

    /// Adds an instruction whose loops over planes are worth vectorising. It finds `outs` and then
    /// `ins` in [`Instr::regs`], and must not capture a register, since allocation renames them.
    /// It must set the shadow of each of `outs`.
    pub(crate) fn emit(
        &mut self,
        outs: &[Reg],
        ins: &[Reg],
        run: impl Fn(&mut Machine, &Instr) -> Step + Send + Sync + 'static,
    ) {
        self.push(outs, ins, self.code.simd.compile(run));
    }

    /// [`emit`](Self::emit) for an instruction that goes lane by lane, or touches no plane.
    pub(crate) fn emit_plain(
        &mut self,
        outs: &[Reg],
        ins: &[Reg],
        run: impl Fn(&mut Machine, &Instr) -> Step + Send + Sync + 'static,
    ) {
        self.push(outs, ins, Box::new(run));
    }

    /// Notes that an instruction makes `access`.
    pub(super) fn note_access(&mut self, access: &Access) {
        if access.reads {
            self.effects |= Effects::READS;
        }
        if access.writes {
            self.effects |= Effects::WRITES;
        }
        if access.ordering.is_some() {
            self.effects |= Effects::ATOMIC;
        }
    }

    /// Changes what the instruction at `pc` does.
    pub(crate) fn replace(
        &mut self,
        pc: Pc,
        run: impl Fn(&mut Machine, &Instr) -> Step + Send + Sync + 'static,
    ) {
        self.code.instrs[pc as usize].run = Box::new(run);
    }

    /// Adds an instruction that is already compiled.
    pub(crate) fn push(&mut self, outs: &[Reg], ins: &[Reg], run: Handler) {
        let stream = if self.in_prologue { &mut self.code.prologue } else { &mut self.code.instrs };
        let regs = [outs, ins].concat().into();
        stream.push(Instr { run, regs, slots: Disjoint::default(), site: self.site });
    }

    /// Runs `build` so that what it emits runs once, ahead of the kernel, and stays in its registers.
    pub(crate) fn in_prologue<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.in_prologue, true);
        let result = build(self);
        self.in_prologue = outer;
        result
    }

    pub(crate) fn simd(&self) -> Simd {
        self.code.simd
    }

    pub(crate) fn is_in_prologue(&self) -> bool {
        self.in_prologue
    }

    /// A register with the value that `make` gives, once for the whole wave.
    pub(crate) fn uniform(
        &mut self,
        scalar: Scalar,
        make: impl Fn(&mut Machine, &Instr) -> Step<Cell> + Send + Sync + 'static,
    ) -> Reg {
        let out = self.reg(scalar);
        self.emit(
            &[out],
            &[],
            #[inline(always)]
            move |m, instr| {
                let cell = make(m, instr)?;
                m.wave.regs.fill(instr.regs[0], cell);
                Ok(())
            },
        );
        out
    }

    fn fixed(&mut self, scalar: Scalar, cell: Cell) -> Reg {
        let key = (scalar, cell.bits, cell.undef, cell.poison.is_some());
        if let Some(&reg) = self.fixed.get(&key) {
            return reg;
        }
        let reg = self.in_prologue(|e| e.uniform(scalar, move |_, _| Ok(cell)));
        self.fixed.insert(key, reg);
        reg
    }

    /// A register that holds the low bits of `bits`.
    pub(crate) fn literal(&mut self, scalar: Scalar, bits: u64) -> Reg {
        let reg = self.fixed(scalar, Cell::exact(bits & scalar.mask()));
        self.literals[reg.index()] = Some(bits & scalar.mask());
        reg
    }

    /// The bits of a register that [`literal`](Self::literal) made.
    pub(crate) fn known(&self, reg: Reg) -> Option<u64> {
        self.literals[reg.index()]
    }

    /// Notes that `reg` never holds undef or poison, and gives it back.
    pub(crate) fn mark_defined(&mut self, reg: Reg) -> Reg {
        self.defined.insert(reg.index());
        reg
    }

    /// Whether `reg` is sure to hold neither undef nor poison.
    pub(crate) fn is_defined(&self, reg: Reg) -> bool {
        self.known(reg).is_some() || self.defined.contains(&reg.index())
    }

    pub(crate) fn undef(&mut self, scalar: Scalar) -> Reg {
        self.fixed(scalar, Cell::undef(scalar.mask()))
    }

    pub(crate) fn poison(&mut self, scalar: Scalar) -> Reg {
        self.fixed(scalar, Cell::poison(SiteId::default()))
    }

    /// Whether `reg` is what [`poison`](Self::poison) gives.
    pub(crate) fn is_poison(&self, reg: Reg) -> bool {
        self.fixed.get(&(reg.scalar, 0, 0, true)) == Some(&reg)
    }

    /// Adds an instruction that is a fault whenever it runs.
    pub(crate) fn fault(&mut self, kind: FaultKind, detail: impl Into<String>) {
        let detail = detail.into();
        if kind == FaultKind::MissingFeature {
            self.code.missing_feature.get_or_insert_with(|| detail.clone());
        }
        self.emit_plain(&[], &[], move |m, instr| {
            m.fault(kind, instr.site, first(m.wave.exec), &*detail)
        });
    }

    /// Adds an instruction that ends the launch, since it is not modelled.
    pub(crate) fn give_up(&mut self, Unsupported(what): Unsupported) {
        self.emit_plain(&[], &[], move |m, instr| Err(m.unsupported(instr.site, &*what)));
    }

    /// Checks that no function on the stack has given up `inputs`.
    pub(crate) fn use_inputs(&mut self, inputs: ImplicitInputs) {
        if self.denied.intersects(inputs) && !self.in_prologue {
            self.emit_plain(&[], &[], move |m, instr| m.use_inputs(instr.site, inputs));
        }
    }
}
