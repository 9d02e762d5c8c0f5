//! Operations that read other lanes. Those for which an inactive lane has no defined value are
//! only written where all lanes are active.

use amdsim_gcn::Features;
use amdsim_ir::{CastOp, IntPredicate, Value};

use super::{Body, Flow};

const REDUCTIONS: [&str; 9] = ["umin", "umax", "add", "sub", "min", "max", "and", "or", "xor"];

impl Body<'_, '_> {
    pub(super) fn cross_lane(&mut self) {
        if self.flow == Flow::Tangled {
            return;
        }
        let word = self.int(32);
        let target = self.plan.target;
        let all_active = self.flow == Flow::Together && self.plan.full_waves();
        let value = self.any_value(word);
        let result = match self.dice.below(10) {
            0 | 1 => self.vote(),
            2 => self.lane_number(),
            3 | 4 if self.plan.llvm >= 22 => {
                let name = format!("amdgcn.wave.reduce.{}", self.dice.pick(&REDUCTIONS));
                let strategy = self.b.int(32, 0);
                self.overloaded(&name, &[value, strategy])
            }
            5 | 6 if target.has(Features::DS_PERMUTE) => {
                let lane = self.any_value(word);
                let address = self.b.binary_imm(amdsim_ir::BinaryOp::Shl, lane, 2);
                let name = self.dice.pick(&["amdgcn.ds.bpermute", "amdgcn.ds.permute"]);
                self.b.intrinsic(name, &[], word, &[address, value])
            }
            7 if all_active && target.has(Features::DPP) => self.row_operation(value),
            7 => {
                let pattern = self.b.int(32, self.dice.pick(&[0x041f, 0x801b, 0x101f, 0x0018]));
                self.b.intrinsic("amdgcn.ds.swizzle", &[], word, &[value, pattern])
            }
            8 if all_active => {
                let lane = self.uniform_value(word);
                let lane = self.below(lane, target.wave_size.into());
                self.lane_read("amdgcn.readlane", &[value, lane])
            }
            _ => self.lane_read("amdgcn.readfirstlane", &[value]),
        };
        self.keep_as(result, true);
        // What one lane knows about its own operand says nothing about the result.
        if self.b.type_of(result) == word && self.dice.one_in(5) {
            let known = self.b.icmp_imm(IntPredicate::Eq, value, self.dice.below(2) as i64);
            let chosen = self.b.select(known, result, value);
            self.keep(chosen);
        }
    }

    pub(super) fn lane_read(&mut self, name: &str, args: &[Value]) -> Value {
        if self.plan.llvm >= 19 {
            return self.overloaded(name, args);
        }
        self.b.intrinsic(name, &[], self.b.type_of(args[0]), args)
    }

    fn vote(&mut self) -> Value {
        let uniform = self.dice.one_in(4);
        let condition = self.condition(uniform);
        let mask = self.int(self.plan.target.wave_size);
        let ballot = self.b.intrinsic("amdgcn.ballot", &[mask], mask, &[condition]);
        if !self.dice.one_in(3) {
            return ballot;
        }
        let predicate = self.dice.pick(&[IntPredicate::Eq, IntPredicate::Ne]);
        let any = self.b.icmp_imm(predicate, ballot, 0);
        self.b.resize(CastOp::ZExt, any, 32)
    }

    fn lane_number(&mut self) -> Value {
        let word = self.int(32);
        let all = self.b.int(32, -1);
        let zero = self.b.int(32, 0);
        let mask = if self.dice.one_in(4) { self.calm_value(word) } else { all };
        let low = self.b.intrinsic("amdgcn.mbcnt.lo", &[], word, &[mask, zero]);
        if self.dice.one_in(4) {
            return low;
        }
        self.b.intrinsic("amdgcn.mbcnt.hi", &[], word, &[mask, low])
    }

    /// `update.dpp`, with a control that every processor with DPP has.
    fn row_operation(&mut self, value: Value) -> Value {
        let old = self.operand(self.b.type_of(value));
        let amount = self.dice.between(1, 15) as i64;
        let control =
            self.dice.pick(&[0x1b, 0x100 + amount, 0x110 + amount, 0x120 + amount, 0x140]);
        let [rows, banks] = [(); 2].map(|()| self.dice.pick(&[15, 15, 5, 10]));
        let [control, rows, banks] = [control, rows, banks].map(|field| self.b.int(32, field));
        let bounded = self.b.int(1, self.dice.below(2) as i64);
        self.overloaded("amdgcn.update.dpp", &[old, value, control, rows, banks, bounded])
    }
}
