//! `!tbaa.struct`: the types of the fields that a `memcpy` moves, and the padding between them.

use amdsim_ir::{Flags, InstId, MdKind};

use super::alias::struct_fields;
use super::call_site::CallSite;
use super::function::Body;
use crate::machine::memory::{Access, Direction};
use crate::number::Scalar;

impl Body<'_, '_> {
    /// Checks the claims of `inst`, a call that has just copied or set a block.
    pub(super) fn claim_fields(&mut self, inst: InstId, site: &CallSite) {
        let Some(node) = site.inst.metadata.get(&MdKind::TbaaStruct) else { return };
        let Some(size) = site.args.get(2).and_then(|size| self.e.known(*size.regs.first()?)) else {
            return self.e.trust("!tbaa.struct on a block of no fixed size".to_owned());
        };
        let mut fields = struct_fields(self.module, node);
        fields.retain(|field| field.size > 0 && field.offset.saturating_add(field.size) <= size);
        fields.sort_by_key(|field| field.offset);
        for (index, direction) in [(1, Direction::Read), (0, Direction::Write)] {
            let Ok((address, whole)) = site.access(index, size, direction) else { continue };
            let Ok(pointer) = address.pointer() else { continue };
            let mut end = 0;
            for field in &fields {
                let mut class = self.alias_class(inst, Some(field.tag));
                class.invariant &= direction == Direction::Read;
                let offset = self.e.literal(Scalar::int(pointer.bits()), field.offset);
                let start = self.e.advance(pointer, offset, 1, Flags::empty());
                let align = 1 << (whole.align | field.offset).trailing_zeros();
                let class = self.e.alias_class(class);
                self.e
                    .claim_field(start, Access { size: field.size, align, class, ..whole.clone() });
                if direction == Direction::Write && end < field.offset {
                    self.e.drop_padding(pointer, end as i64..field.offset as i64);
                }
                end = end.max(field.offset + field.size);
            }
        }
    }
}
