//! Tells the [`Scoreboard`](crate::machine::detect::Scoreboard) what each instruction loads, waits for
//! and touches. To read or write what a load has yet to deliver is a `missing-wait`.

use amdsim_asm::model::{File, Half, Register};
use amdsim_gcn::Generation;
use amdsim_ir::AddrSpace;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::builder::{Context, Staged, VectorFile};
use super::usage::{Unit, Usage};
use crate::machine::code::{Handler, Instr, SiteId};
use crate::machine::detect::{Arrival, Counter, Slots};
use crate::machine::memory::Region;
use crate::machine::wave::hardware::Sgpr;
use crate::machine::wave::{Mask, first, lanes};
use crate::machine::{Machine, Step};
use crate::outcome::{Fault, FaultKind};

/// An SGPR is one slot, and each half of a vector register is one.
fn slots(register: Register, file: VectorFile) -> Slots {
    let first = match register.file {
        File::Scalar => return register.first.into()..register.end().into(),
        File::Vector => register.first,
        File::Accumulator => file.vgprs + register.first,
    };
    let start = usize::from(Register::SCALAR_END + 2 * first);
    match register.half {
        Some(Half::Low) => start..start + 1,
        Some(Half::High) => start + 1..start + 2,
        None => start..start + 2 * usize::from(register.count),
    }
}

/// The half of its data that a narrow load or store moves. Its operand names the whole register.
fn moved_half(usage: &Usage) -> Option<Half> {
    let is_store = usage.writes.is_empty();
    let is_narrow = ["_b8", "_b16", "_byte", "_short"].iter().any(|end| usage.name.ends_with(end));
    match usage.unit {
        Unit::Scalar | Unit::ScalarMemory | Unit::Vector => None,
        _ if usage.name.contains("_d16_hi") => Some(Half::High),
        _ => (usage.name.contains("_d16") || is_store && is_narrow).then_some(Half::Low),
    }
}

/// A register that an instruction reads or writes.
struct Touch {
    register: Register,
    slots: Slots,
    is_write: bool,
    /// The counter of the earlier loads that this one cannot overtake, and so may overwrite.
    exempt: Option<Counter>,
}

/// Adds the checks to the instructions of one program, which it must get in their order.
pub(super) struct Waits {
    generation: Generation,
    file: VectorFile,
    wave_size: u32,
    has_loads_into_lds: bool,
    branch_targets: FxHashSet<u64>,
    /// The slots that any load writes, and those that may be pending at the present instruction.
    loaded: Vec<bool>,
    open: Vec<bool>,
}

impl Waits {
    pub(super) fn new(context: &Context, program: &[Usage]) -> Self {
        let file = context.file;
        let mut loaded = vec![false; usize::from(Register::SCALAR_END + 2 * file.named())];
        for usage in
            program.iter().filter(|usage| !matches!(usage.unit, Unit::Scalar | Unit::Vector))
        {
            usage.writes.iter().for_each(|&register| loaded[slots(register, file)].fill(true));
        }
        Self {
            generation: context.target.processor.generation,
            file,
            wave_size: context.target.wave_size,
            has_loads_into_lds: program.iter().any(Usage::loads_into_lds),
            branch_targets: program.iter().filter_map(Usage::target).collect(),
            open: loaded.clone(),
            loaded,
        }
    }

    /// The next instruction can be reached from elsewhere.
    pub(super) fn join(&mut self) {
        self.open.clone_from(&self.loaded);
    }

    /// `run`, which is the next instruction and makes `accesses`, with its checks.
    pub(super) fn watch(
        &mut self,
        usage: &Usage,
        accesses: &[Staged],
        mut run: Handler,
    ) -> Handler {
        if self.branch_targets.contains(&usage.instruction.address) {
            self.join();
        }
        let mut touches = self.touches(usage);
        let results: Vec<_> =
            touches.iter().filter(|it| it.is_write).map(|it| it.slots.clone()).collect();
        // What an earlier check of this run of instructions has cleared needs no other.
        touches.retain(|touch| self.open[touch.slots.clone()].contains(&true));
        for touch in touches.iter().filter(|touch| touch.exempt.is_none()) {
            self.open[touch.slots.clone()].fill(false);
        }

        if self.has_loads_into_lds && matches!(usage.unit, Unit::Lds | Unit::Flat) {
            run = self.check_lds(accesses.to_vec(), run);
        }
        if !matches!(usage.unit, Unit::Scalar | Unit::Vector) {
            results.iter().for_each(|slots| self.open[slots.clone()].fill(true));
            run = self.count(usage, accesses, results, run);
        }
        if matches!(usage.name, "s_barrier" | "s_barrier_signal") {
            run = self.check_barrier(run);
        }
        let limits = limits(usage, self.generation);
        if !limits.is_empty() {
            run = wait(limits);
        }
        if usage.leaves() {
            self.join();
        }
        if touches.is_empty() { run } else { self.check_registers(touches, run) }
    }

    fn touches(&self, usage: &Usage) -> Vec<Touch> {
        let data = if usage.writes.is_empty() && !usage.is(&["buffer_"]) { 1 } else { 0 };
        let narrowed = moved_half(usage).zip(usage.register(data));
        let exempt = match usage.unit {
            Unit::VectorMemory | Unit::Flat if self.generation < Generation::Gfx12 => {
                Some(Counter::Vector)
            }
            Unit::Lds => Some(Counter::Lds),
            _ => None,
        };
        let touch = |mut register: Register, is_write: bool| {
            if let Some((half, data)) = narrowed
                && register == data
                && (is_write || usage.writes.is_empty())
            {
                register.half = Some(half);
            }
            Touch {
                register,
                slots: slots(register, self.file),
                is_write,
                exempt: exempt.filter(|_| is_write),
            }
        };
        let reads = usage.reads.iter().map(|&register| touch(register, false));
        reads.chain(usage.writes.iter().map(|&register| touch(register, true))).collect()
    }

    fn check_registers(&self, touches: Vec<Touch>, run: Handler) -> Handler {
        let (generation, size) = (self.generation, self.wave_size);
        Box::new(move |m, instr| {
            let board = &m.wave.scoreboard;
            let found = |touch| Some(touch).zip(board.pending(Touch::slots(touch), touch.exempt));
            if board.is_any_pending()
                && let Some((touch, (counter, load))) = touches.iter().find_map(found)
            {
                let verb = if touch.is_write { "written" } else { "read" };
                let (register, counter) = (touch.register, name_of(counter, generation));
                let detail = format!(
                    "{register} is {verb} before a wait on {counter} has ended the load into it"
                );
                let lane = first(m.wave.hardware.mask(Sgpr::EXEC, size));
                let related = Some(m.actor(load, lane));
                m.report(Fault {
                    kind: FaultKind::MissingWait,
                    detail,
                    actor: m.actor(instr.site, lane),
                    related,
                })?;
            }
            run(m, instr)
        })
    }

    fn check_barrier(&self, run: Handler) -> Handler {
        let counter = name_of(Counter::Lds, self.generation);
        Box::new(move |m, instr| {
            if m.options.releases_at_barriers
                && let Some(store) = m.wave.scoreboard.pending_lds_store()
            {
                let detail = format!(
                    "no wait on {counter} has ended a store to LDS, as the fence ahead of this barrier asks"
                );
                m.report(Fault {
                    kind: FaultKind::MissingWait,
                    detail,
                    actor: m.actor(instr.site, 0),
                    related: Some(m.actor(store, 0)),
                })?;
            }
            run(m, instr)
        })
    }

    fn check_lds(&self, accesses: Vec<Staged>, run: Handler) -> Handler {
        let size = self.wave_size;
        Box::new(move |m, instr| {
            run(m, instr)?;
            if m.group.arrivals.is_empty() {
                return Ok(());
            }
            let exec = m.wave.hardware.mask(Sgpr::EXEC, size);
            accesses.iter().try_for_each(|access| check_access(m, instr, access, exec))
        })
    }

    /// Counts the operation, and makes its `results` pending.
    fn count(
        &self,
        usage: &Usage,
        accesses: &[Staged],
        results: Vec<Slots>,
        run: Handler,
    ) -> Handler {
        // From gfx10 on, what returns no value has a counter of its own, which no register waits on.
        let is_load = !results.is_empty() || usage.loads_into_lds() || usage.is(&["global_inv"]);
        let counts_as_vector = is_load || self.generation < Generation::Gfx10;
        let size = self.wave_size;
        let counter = match (usage.unit, accesses.last()) {
            (Unit::Flat, Some(&access)) => {
                return self.count_flat(access, counts_as_vector, results, run);
            }
            (_, Some(&store)) if usage.loads_into_lds() => {
                return Box::new(move |m, instr| {
                    run(m, instr)?;
                    let exec = m.wave.hardware.mask(Sgpr::EXEC, size);
                    expect_in_lds(m, instr, store, exec);
                    Ok(())
                });
            }
            (Unit::ScalarMemory, _) => Counter::Scalar,
            (Unit::Lds, _) => Counter::Lds,
            _ if counts_as_vector => Counter::Vector,
            _ => return run,
        };
        let is_lds_store = counter == Counter::Lds && results.is_empty() && !accesses.is_empty();
        Box::new(move |m, instr| {
            run(m, instr)?;
            load(m, counter, &results, instr.site);
            if is_lds_store {
                m.wave.scoreboard.mark_lds_store(instr.site);
            }
            Ok(())
        })
    }

    /// A flat access is waited for in the counters of the memories that its lanes go to. From gfx10
    /// on, it also keeps its place in the order of the other.
    fn count_flat(
        &self,
        access: Staged,
        counts_as_vector: bool,
        results: Vec<Slots>,
        run: Handler,
    ) -> Handler {
        let keeps_both_places = self.generation >= Generation::Gfx10;
        let size = self.wave_size;
        Box::new(move |m, instr| {
            run(m, instr)?;
            let exec = m.wave.hardware.mask(Sgpr::EXEC, size);
            let in_lds =
                lanes(exec).filter(|&lane| lds_address(m, instr, &access, lane).is_some()).count();
            let is_elsewhere = in_lds < exec.count_ones() as usize;
            for (counter, is_used) in [(Counter::Lds, in_lds > 0), (Counter::Vector, is_elsewhere)]
            {
                let is_counted = counter == Counter::Lds || counts_as_vector;
                if is_counted && is_used {
                    load(m, counter, &results, instr.site);
                } else if is_counted && (keeps_both_places || exec == 0) {
                    m.wave.scoreboard.issue(counter);
                }
            }
            Ok(())
        })
    }
}

impl Touch {
    fn slots(&self) -> Slots {
        self.slots.clone()
    }
}

#[inline]
fn load(m: &mut Machine, counter: Counter, results: &[Slots], site: SiteId) {
    m.wave.scoreboard.issue(counter);
    for slots in results {
        m.wave.scoreboard.mark(counter, slots.clone(), site);
    }
}

/// Where in LDS `lane` has just made `access`, if there.
#[inline]
fn lds_address(m: &Machine, instr: &Instr, access: &Staged, lane: usize) -> Option<u64> {
    let address = m.wave.regs.bits(instr.regs[access.pointer], lane);
    let (region, address) = Region::route(access.space, address);
    (region == Region::Lds).then_some(address)
}

/// Notes a load into LDS, which has just made the access `store` there.
fn expect_in_lds(m: &mut Machine, instr: &Instr, store: Staged, exec: Mask) {
    debug_assert_eq!(store.space, AddrSpace::LOCAL);
    let number = m.wave.scoreboard.issue(Counter::Vector);
    let wave = m.wave.index;
    m.complete_arrivals();
    if exec != 0 {
        let start = m.wave.regs.bits(instr.regs[store.pointer], 0);
        m.group.arrivals.add(Arrival {
            wave,
            number,
            site: instr.site,
            start,
            stride: store.bytes,
            lanes: exec,
        });
    }
}

/// Reports a lane of `exec` whose `access` was to bytes that a load into LDS has yet to write.
fn check_access(m: &mut Machine, instr: &Instr, access: &Staged, exec: Mask) -> Step {
    let bytes = |lane| {
        let address = lds_address(m, instr, access, lane)?;
        Some((lane, address..address + access.bytes))
    };
    match m.early_use_of_lds(instr.site, lanes(exec).filter_map(bytes), "a wait on vmcnt") {
        Some(fault) => m.report(fault),
        None => Ok(()),
    }
}

fn name_of(counter: Counter, generation: Generation) -> &'static str {
    match (counter, generation >= Generation::Gfx12) {
        (Counter::Vector, false) => "vmcnt",
        (Counter::Lds | Counter::Scalar, false) => "lgkmcnt",
        (Counter::Vector, true) => "loadcnt",
        (Counter::Lds, true) => "dscnt",
        (Counter::Scalar, true) => "kmcnt",
    }
}

/// For each counter that an instruction waits on, how many operations may stay outstanding.
type Limits = SmallVec<[(Counter, u64); 3]>;

/// The fields of an `s_waitcnt` that is written as one number: `vmcnt` and `lgkmcnt`.
fn unpack(bits: u64, generation: Generation) -> [u64; 2] {
    let split_count = bits & 15 | (bits >> 14 & 3) << 4;
    match generation {
        Generation::Gfx9 => [split_count, bits >> 8 & 15],
        Generation::Gfx10 => [split_count, bits >> 8 & 63],
        _ => [bits >> 10 & 63, bits >> 4 & 63],
    }
}

fn limits(usage: &Usage, generation: Generation) -> Limits {
    let count = usage.number(0);
    let [vector, lds, scalar] = match usage.name {
        "s_wait_idle" => [Some(0); 3],
        "s_waitcnt" if generation >= Generation::Gfx12 => [Some(0); 3],
        "s_waitcnt" => {
            let [vector, shared] = match count {
                Some(bits) => unpack(bits, generation).map(Some),
                None => ["vmcnt", "lgkmcnt"].map(|name| usage.field(name)),
            };
            [vector, shared, shared]
        }
        "s_waitcnt_vmcnt" => [usage.number(1), None, None],
        "s_waitcnt_lgkmcnt" => [None, usage.number(1), usage.number(1)],
        "s_wait_loadcnt" => [count, None, None],
        "s_wait_dscnt" => [None, count, None],
        "s_wait_kmcnt" => [None, None, count],
        "s_wait_loadcnt_dscnt" => {
            [count.map(|bits| bits >> 8 & 63), count.map(|bits| bits & 63), None]
        }
        "s_wait_storecnt_dscnt" => [None, count.map(|bits| bits & 63), None],
        _ => [None; 3],
    };
    let limits = Counter::ALL.into_iter().zip([vector, lds, scalar]);
    limits.filter_map(|(counter, most)| Some((counter, most?))).collect()
}

fn wait(limits: Limits) -> Handler {
    Box::new(move |m, _| {
        for &(counter, most) in &limits {
            m.wave.scoreboard.wait(counter, most);
        }
        m.complete_arrivals();
        Ok(())
    })
}
