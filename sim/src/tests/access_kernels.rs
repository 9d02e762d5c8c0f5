//! Random kernels that only access memory, with no care for races or for the truth of their claims.

use std::fmt::Write;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The bytes of LDS and of each buffer. No access leaves them.
pub(super) const BYTES: usize = 1 << 15;
/// The most work-items of a group, and the most groups.
pub(super) const GROUP_SIZE: u32 = 128;
pub(super) const GROUPS: u32 = 3;

/// The pointers that accesses start from, with their address spaces.
const BASES: [(&str, u32); 3] = [("%a", 1), ("%b", 1), ("@lds", 3)];
/// Types, with their bytes.
const TYPES: [(&str, u32); 6] =
    [("i8", 1), ("i16", 2), ("i32", 4), ("i32", 4), ("i64", 8), ("i128", 16)];
const CLAIMS: [&str; 4] = [", !alias.scope !2", ", !noalias !2", ", !tbaa !6", ", !tbaa !7"];
const METADATA: &str = r#"
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
!3 = !{!"root"}
!4 = !{!"int", !3, i64 0}
!5 = !{!"float", !3, i64 0}
!6 = !{!4, !4, i64 0}
!7 = !{!5, !5, i64 0}
"#;

/// The kernel `@k(%a, %b, %out)`. Each work-item stores a digest of what it read to `%out`.
pub(super) fn kernel(seed: u64) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let [a, b] = [(); 2].map(|()| *["", "", "noalias", "readonly"].choose(&mut rng).unwrap());
    let mut writer = Writer {
        rng,
        text: format!(
            "@lds = addrspace(3) global [{BYTES} x i8] zeroinitializer, align 16
            define amdgpu_kernel void @k(ptr addrspace(1) {a} %a, ptr addrspace(1) {b} %b, ptr addrspace(1) %out) {{
            s0:
            %id = call i32 @llvm.amdgcn.workitem.id.x()
            %group = call i32 @llvm.amdgcn.workgroup.id.x()
            %first = mul i32 %group, {GROUP_SIZE}
            %global = add i32 %first, %id
            %reversed = xor i32 %id, 63
            %pair = lshr i32 %id, 1
            %digest0 = add i32 0, 0
            "
        ),
        is_read_only: [a == "readonly", b == "readonly", false],
        step: 0,
    };
    for _ in 0..writer.rng.random_range(2..8) {
        writer.statement();
    }
    let Writer { text, step, .. } = writer;
    format!(
        "{text}%slot = getelementptr i32, ptr addrspace(1) %out, i32 %global
        store i32 %digest{step}, ptr addrspace(1) %slot
        ret void
        }}
        declare i32 @llvm.amdgcn.workitem.id.x()
        declare i32 @llvm.amdgcn.workgroup.id.x()
        declare void @llvm.amdgcn.s.barrier()
        {METADATA}"
    )
}

struct Writer {
    rng: Xoshiro256PlusPlus,
    text: String,
    /// For each of [`BASES`].
    is_read_only: [bool; 3],
    /// The number of statements so far. Statement `n` starts in block `sn` with `%digestn`.
    step: usize,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    /// An access by some of the work-items, and perhaps a barrier or a fence after it.
    fn statement(&mut self) {
        let now = self.step;
        let next = now + 1;
        let who = self.pick(&[
            "uge i32 %id, 0",
            "uge i32 %id, 0",
            "ult i32 %id, 20",
            "uge i32 %id, 64",
            "eq i32 %global, 5",
        ]);
        let access = self.access();
        let order = self.pick(&["", "", "call void @llvm.amdgcn.s.barrier()", "fence acq_rel"]);
        write!(
            self.text,
            "%does{now} = icmp {who}
            br i1 %does{now}, label %do{now}, label %s{next}
            do{now}:
            {access}
            br label %s{next}
            s{next}:
            %got{now} = phi i32 [%read{now}, %do{now}], [0, %s{now}]
            %digest{next} = xor i32 %digest{now}, %got{now}
            {order}
            "
        )
        .unwrap();
        self.step = next;
    }

    /// The instructions of one access. They define `%readn`.
    fn access(&mut self) -> String {
        let n = self.step;
        let base = self.rng.random_range(0..BASES.len());
        let (pointer, space) = BASES[base];
        let (ty, size) = self.pick(&TYPES);
        let index = self.pick(&["%global", "%global", "%id", "%reversed", "%pair", "%group", "0"]);
        let stride = self.pick(&[size, size, 16, 32]);
        let offset = size * self.pick(&[0, 0, 1, 3]) + self.pick(&[0, 0, 1 << 14]);
        let claim = if self.rng.random_bool(0.8) { self.pick(&CLAIMS) } else { "" };
        let place = format!("ptr addrspace({space}) %at{n}");
        let value = self.pick(&["%id", "%global", "7"]);
        let convert = |from: u32, to: u32| match from.cmp(&to) {
            std::cmp::Ordering::Less => "zext",
            std::cmp::Ordering::Equal => "bitcast",
            std::cmp::Ordering::Greater => "trunc",
        };
        let kinds = match (self.is_read_only[base], size) {
            (true, _) => 2,
            (false, 4) => 7,
            (false, _) => 4,
        };
        let operation = match self.rng.random_range(0..kinds) {
            0 | 1 => format!("%old{n} = load {ty}, {place}, align {size}{claim}"),
            2 | 3 => {
                format!("store {ty} %new{n}, {place}, align {size}{claim}\n%old{n} = add {ty} 0, 0")
            }
            _ => {
                let ordering = self.pick(&["monotonic", "acq_rel"]);
                format!("%old{n} = atomicrmw add {place}, i32 %new{n} {ordering}")
            }
        };
        format!(
            "%scaled{n} = mul i32 {index}, {stride}
            %offset{n} = add i32 %scaled{n}, {offset}
            %at{n} = getelementptr inbounds i8, ptr addrspace({space}) {pointer}, i32 %offset{n}
            %new{n} = {} i32 {value} to {ty}
            {operation}
            %read{n} = {} {ty} %old{n} to i32",
            convert(4, size),
            convert(size, 4),
        )
    }
}
