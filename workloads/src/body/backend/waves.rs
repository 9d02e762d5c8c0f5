//! Whole-wave mode, moves between lanes that the compiler folds into their users, and loads into
//! LDS. All of them need every wave to have all its lanes.

use amdsim_gcn::{Features, Generation};
use amdsim_ir::BinaryOp::*;
use amdsim_ir::{AddrSpace, Flags, Type, Value};

use crate::body::{Body, Flow};

/// Operations of two words, each with the value that leaves the other operand as it is.
const OPERATIONS: [(&str, i64); 12] = [
    ("add", 0),
    ("add", 0),
    ("sub", 0),
    ("and", -1),
    ("or", 0),
    ("xor", 0),
    ("umin", -1),
    ("umax", 0),
    ("smin", i32::MAX as i64),
    ("smax", i32::MIN as i64),
    ("uadd.sat", 0),
    ("usub.sat", 0),
];

impl Body<'_, '_> {
    pub(super) fn all_lanes_run(&self) -> bool {
        self.flow == Flow::Together && self.plan.full_waves()
    }

    fn operate(&mut self, name: &str, lhs: Value, rhs: Value) -> Value {
        let op = match name {
            "add" => Add,
            "sub" => Sub,
            "and" => And,
            "or" => Or,
            "xor" => Xor,
            _ => return self.overloaded(name, &[lhs, rhs]),
        };
        self.b.binary(op, lhs, rhs)
    }

    /// `update.dpp`, with any control of the processor whose result is specified in every lane.
    fn dpp(&mut self, old: Value, value: Value) -> Value {
        let amount = self.dice.between(1, 15) as i64;
        let quads = self.dice.below(256) as i64;
        let controls = [
            (quads, Features::DPP),
            (0x100 + amount, Features::DPP),
            (0x110 + amount, Features::DPP),
            (0x120 + amount, Features::DPP),
            (0x140 + amount % 2, Features::DPP),
            (0x130 + amount % 4 * 4, Features::DPP_WAVE_SHIFTS),
            (0x150 + amount, Features::DPP_ROW_SHARE),
            (0x160 + amount, Features::DPP_ROW_XMASK),
        ];
        let known = controls.iter().filter(|control| self.plan.target.has(control.1));
        let control = self.dice.among(known).map_or(quads, |control| control.0);
        let [rows, banks] = [(); 2].map(|()| self.dice.pick(&[15, 15, 15, 5, 14]));
        let [control, rows, banks] = [control, rows, banks].map(|field| self.b.int(32, field));
        let bounded = self.b.int(1, self.dice.below(2) as i64);
        self.overloaded("amdgcn.update.dpp", &[old, value, control, rows, banks, bounded])
    }

    /// A scan in whole-wave mode, in which inactive lanes take part with a constant.
    pub(in crate::body) fn whole_wave(&mut self) {
        if self.flow == Flow::Tangled
            || !self.plan.full_waves()
            || !self.plan.target.has(Features::DPP)
        {
            return;
        }
        let bits = if self.plan.llvm >= 19 && self.dice.one_in(5) { 64 } else { 32 };
        let ty = self.int(bits);
        let (name, identity) = self.dice.pick(&OPERATIONS);
        let identity = self.b.int(bits, identity);
        let value = self.any_value(ty);
        let inactive = if self.dice.one_in(3) { self.boundary(ty) } else { identity };
        let mut scan = self.overloaded("amdgcn.set.inactive", &[value, inactive]);
        for _ in 0..self.dice.between(1, 3) {
            let moved = self.dpp(identity, scan);
            scan = self.operate(name, scan, moved);
        }
        if self.dice.one_in(3) {
            let lane = self.b.int(32, self.dice.below(self.plan.target.wave_size.into()) as i64);
            scan = self.lane_read("amdgcn.readlane", &[scan, lane]);
        }
        let result = self.overloaded("amdgcn.strict.wwm", &[scan]);
        self.keep(result);
    }

    /// A move between lanes, and an operation that uses it.
    pub(in crate::body) fn lane_move(&mut self) {
        let target = self.plan.target;
        if !self.all_lanes_run() || !target.has(Features::DPP) {
            return self.whole_wave();
        }
        let bits =
            if self.plan.llvm >= 20 { self.dice.pick(&[32, 32, 32, 32, 64, 16]) } else { 32 };
        let ty = self.int(bits);
        let (name, identity) = self.dice.pick(&OPERATIONS);
        let value = if self.dice.one_in(3) { self.small_tree(ty) } else { self.any_value(ty) };
        let old = match self.dice.below(4) {
            0 | 1 => self.b.int(bits, identity),
            2 => self.b.int(bits, 0),
            _ => self.any_value(ty),
        };
        let moved = match self.dice.below(10) {
            0 | 1 if target.has(Features::PERMLANE16) && self.plan.llvm >= 19 => {
                let word = self.int(32);
                let [low, high] = [(); 2].map(|()| self.uniform_value(word));
                let [fetches, bounded] = [(); 2].map(|()| self.b.int(1, self.dice.below(2) as i64));
                let name = self.dice.pick(&["amdgcn.permlane16", "amdgcn.permlanex16"]);
                self.overloaded(name, &[old, value, low, high, fetches, bounded])
            }
            2 if target.has(Features::DPP8) => {
                let selectors = self.b.int(32, self.dice.below(1 << 24) as i64);
                self.overloaded("amdgcn.mov.dpp8", &[value, selectors])
            }
            3 if target.has(Features::PERMLANE64) && target.wave_size == 64 => {
                self.lane_read("amdgcn.permlane64", &[value])
            }
            0..3 if target.has(Features::PERMLANE32_SWAP) && bits == 32 => {
                let pair = self.structure(vec![ty, ty], false);
                let no = self.b.int(1, 0);
                let name = self.dice.pick(&["amdgcn.permlane16.swap", "amdgcn.permlane32.swap"]);
                let both = self.b.intrinsic(name, &[], pair, &[old, value, no, no]);
                self.b.extract_value(both, &[self.dice.below(2) as u32])
            }
            4 => {
                let word = self.int(32);
                let [written, lane] = [self.uniform_value(ty), self.uniform_value(word)];
                let lane = self.below(lane, target.wave_size.into());
                self.lane_read("amdgcn.writelane", &[written, lane, value])
            }
            _ => self.dpp(old, value),
        };
        let mut operands = [moved, self.any_value(ty)];
        operands.rotate_left(self.dice.below(2) as usize);
        let result = match self.dice.below(8) {
            0 => {
                let amount = self.below(operands[1], bits.into());
                self.b.binary(self.dice.pick(&[Shl, LShr, AShr]), operands[0], amount)
            }
            1 => {
                let condition = self.compare(operands[0], operands[1]);
                self.b.select(condition, value, operands[1])
            }
            _ => self.operate(name, operands[0], operands[1]),
        };
        self.keep(result);
    }

    /// Words that go straight from global memory to LDS, where each work-item reads its own.
    pub(in crate::body) fn load_into_lds(&mut self) {
        let generation = self.plan.target.processor.generation;
        let exists = matches!(generation, Generation::Gfx9 | Generation::Gfx10);
        let is_global =
            self.b.module.types.addr_space(self.b.type_of(self.input)) == Some(AddrSpace::GLOBAL);
        if !exists
            || !is_global
            || !self.all_lanes_run()
            || !self.is_kernel()
            || self.plan.llvm < 19
        {
            return;
        }
        let word = self.int(32);
        let void = self.b.module.types.void();
        let array = self.intern(Type::Array(word, self.plan.shape.items.into()));
        let first = self.lane_read("amdgcn.readfirstlane", &[self.item]);
        let mut slots = Vec::new();
        for _ in 0..self.dice.between(1, 3) {
            let all = self.lds_variable(array, 4);
            let wave = self.b.gep(Flags::INBOUNDS, word, all, &[first]);
            slots.push(self.b.gep(Flags::INBOUNDS, word, all, &[self.item]));
            let source = self.input_bytes(4);
            let [size, zero] = [4, 0].map(|field| self.b.int(32, field));
            self.b.intrinsic(
                "amdgcn.global.load.lds",
                &[],
                void,
                &[source, wave, size, zero, zero],
            );
        }
        if self.dice.one_in(2) {
            let everything = self.b.int(32, 0);
            self.b.intrinsic("amdgcn.s.waitcnt", &[], void, &[everything]);
        }
        self.statement();
        for slot in slots {
            let value = self.b.load(word, slot, 4);
            self.keep(value);
        }
    }
}
