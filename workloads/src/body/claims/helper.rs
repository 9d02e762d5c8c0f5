//! The code of `helper(target, source, count)`, which fills every word of `target`.

use amdsim_ir::{
    BinaryOp, Builder, Flags, Function, IntPredicate, Linkage, MdId, MdKind, TypeId, Value,
};

use super::metadata::{parallel_loop, struct_of, type_tags};
use crate::body::ROW_ALIGN;
use crate::dice::Dice;

/// How a helper fills its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    /// Word by word, with a load after each store.
    Straight,
    /// In a parallel loop.
    Loop,
    /// With one `memcpy`.
    StructCopy,
    /// With a `memset`, to which it then adds.
    Accumulate,
}

pub(super) struct Helper {
    pub words: u64,
    pub work: Work,
    /// Whether it keeps its parameters in allocas, as unoptimised code does.
    pub spills: bool,
    /// Whether it returns `target`, and not a byte of the source.
    pub returns_target: bool,
    /// The major version of LLVM that must read it.
    pub llvm: u32,
}

/// A helper that is being written.
struct Writer<'a> {
    b: Builder<'a>,
    word: TypeId,
    /// The alloca of each pointer parameter, if they are spilt.
    homes: Option<[Value; 2]>,
    /// The types of the target's words, and of the source's.
    tags: [MdId; 2],
}

const TARGET: usize = 0;
const SOURCE: usize = 1;

impl Helper {
    pub fn head(&self, name: String, word: TypeId, [target, source]: [TypeId; 2]) -> Function {
        let ret = if self.returns_target { target } else { word };
        let mut function = Function::new(name, ret, &[target, source, word]);
        function.symbol.linkage = Linkage::Internal;
        function
    }

    pub fn define(&self, mut b: Builder<'_>, dice: &mut Dice<'_>) {
        let homes = self.spills.then(|| {
            [0, 1].map(Value::Param).map(|param| {
                let home = b.alloca(b.type_of(param), 8);
                b.store(param, home, 8);
                home
            })
        });
        let mut tags = type_tags(b.module);
        // A copy gives both sides one type.
        if self.work == Work::StructCopy || dice.one_in(2) {
            tags[SOURCE] = tags[TARGET];
        }
        let mut writer = Writer { word: b.module.types.int(32), b, homes, tags };
        match self.work {
            Work::Straight => writer.each_word(self.words, |writer, index| {
                writer.step(index);
            }),
            Work::Loop => writer.parallel_loop(),
            Work::StructCopy => writer.copy(self.words),
            Work::Accumulate => writer.accumulate(self.words),
        }
        let result = if self.returns_target {
            writer.pointer(TARGET)
        } else {
            let first = writer.b.int(32, 0);
            let word = writer.load(SOURCE, first);
            writer.b.binary_imm(BinaryOp::And, word, 0xff)
        };
        writer.b.ret(Some(result));
    }
}

impl Writer<'_> {
    fn pointer(&mut self, side: usize) -> Value {
        let param = Value::Param(side as u32);
        match self.homes {
            Some(homes) => self.b.load(self.b.type_of(param), homes[side], 8),
            None => param,
        }
    }

    fn element(&mut self, side: usize, index: Value) -> Value {
        let base = self.pointer(side);
        self.b.gep(Flags::INBOUNDS, self.word, base, &[index])
    }

    fn load(&mut self, side: usize, index: Value) -> Value {
        let element = self.element(side, index);
        let value = self.b.load(self.word, element, ROW_ALIGN);
        self.b.attach(value, MdKind::Tbaa, self.tags[side]);
        value
    }

    fn store(&mut self, value: Value, index: Value) -> Value {
        let element = self.element(TARGET, index);
        let store = self.b.store(value, element, ROW_ALIGN).into();
        self.b.attach(store, MdKind::Tbaa, self.tags[TARGET]);
        store
    }

    /// Fills one word of the target, and returns the load and the store.
    fn step(&mut self, index: Value) -> [Value; 2] {
        let word = self.load(SOURCE, index);
        let mixed = self.b.binary(BinaryOp::Xor, word, index);
        [word, self.store(mixed, index)]
    }

    fn each_word(&mut self, words: u64, write: impl Fn(&mut Self, Value)) {
        for index in 0..words {
            let index = self.b.int(32, index as i64);
            write(self, index);
        }
    }

    fn parallel_loop(&mut self) {
        let [group, id] = parallel_loop(self.b.module);
        let entry = self.b.block();
        let [body, exit] = ["loop", "done"].map(|name| self.b.add_block(name));
        let zero = self.b.int(32, 0);
        self.b.br(body);
        self.b.move_to_end(body);
        let index = self.b.phi(self.word, &[(entry, zero)]);
        for access in self.step(index) {
            self.b.attach(access, MdKind::Other("llvm.access.group".to_owned()), group);
        }
        let next = self.b.binary_imm(BinaryOp::Add, index, 1);
        self.b.add_incoming(index, body, next);
        let again = self.b.icmp(IntPredicate::Ult, next, Value::Param(2));
        let branch = self.b.cond_br(again, body, exit);
        self.b.attach(branch.into(), MdKind::Other("llvm.loop".to_owned()), id);
        self.b.move_to_end(exit);
    }

    /// Calls the block intrinsic `name` on the whole target.
    fn block(&mut self, name: &str, from: Value, words: u64) -> Value {
        let args = [self.pointer(TARGET), from, self.b.int(64, 4 * words as i64), self.b.int(1, 0)];
        let overloaded = args[..3].iter().map(|&arg| self.b.type_of(arg));
        let types: Vec<_> =
            overloaded.filter(|&ty| self.b.module.types.int_bits(ty) != Some(8)).collect();
        let void = self.b.module.types.void();
        self.b.intrinsic(name, &types, void, &args)
    }

    fn copy(&mut self, words: u64) {
        let source = self.pointer(SOURCE);
        let copy = self.block("memcpy", source, words);
        let fields = struct_of(self.b.module, (0..words).map(|_| self.tags[TARGET]));
        self.b.attach(copy, MdKind::TbaaStruct, fields);
    }

    fn accumulate(&mut self, words: u64) {
        let zero = self.b.int(8, 0);
        self.block("memset", zero, words);
        self.each_word(words, |writer, index| {
            let first = writer.b.int(32, 0);
            let total = writer.load(TARGET, first);
            let term = writer.load(SOURCE, index);
            let sum = writer.b.binary(BinaryOp::Add, total, term);
            writer.store(sum, first);
        });
    }
}
