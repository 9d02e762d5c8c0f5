//! The attributes that are true of every helper.

use amdsim_ir::Keyword::{
    ArgMemOnly, MustProgress, NoAlias, NoCapture, NoInline, NoRecurse, NoSync, NoUndef, NoUnwind,
    ReadOnly, Returned, WillReturn, WriteOnly,
};
use amdsim_ir::{Attribute, Attributes, Bits, Effect, Function, MemoryEffects};

use super::helper::Helper;
use crate::body::ROW_ALIGN;
use crate::dice::Dice;

impl Helper {
    /// Gives `function` about half of the attributes that hold.
    pub fn promise(&self, function: &mut Function, dice: &mut Dice<'_>) {
        let mut some_of = |attributes: &mut Attributes, all: Vec<Attribute>| {
            attributes.0.extend(all.into_iter().filter(|_| dice.one_in(2)));
        };
        some_of(&mut function.attributes, self.of_function());
        some_of(&mut function.params[0].attributes, self.of_target());
        let mut of_source = self.of_any_pointer();
        of_source.extend([Attribute::Keyword(ReadOnly), self.uncaptured()]);
        some_of(&mut function.params[1].attributes, of_source);
        if !self.returns_target && self.llvm >= 19 {
            let byte = Attribute::Range(function.ret, Bits::default(), Bits::from(256));
            some_of(&mut function.ret_attributes, vec![byte, Attribute::Keyword(NoUndef)]);
        }
    }

    fn of_function(&self) -> Vec<Attribute> {
        let keywords = [NoInline, NoRecurse, NoSync, NoUnwind, WillReturn, MustProgress];
        let locations = vec![("argmem".to_owned(), Effect { reads: true, writes: true })];
        let memory = if self.llvm >= 16 {
            Attribute::Memory(MemoryEffects { default: Effect::default(), locations })
        } else {
            Attribute::Keyword(ArgMemOnly)
        };
        keywords.into_iter().map(Attribute::Keyword).chain([memory]).collect()
    }

    fn of_any_pointer(&self) -> Vec<Attribute> {
        vec![
            Attribute::Keyword(NoAlias),
            Attribute::Keyword(NoUndef),
            Attribute::Align(ROW_ALIGN),
            Attribute::Dereferenceable(4 * self.words),
        ]
    }

    fn of_target(&self) -> Vec<Attribute> {
        let mut all = self.of_any_pointer();
        // It may read back what it has written.
        all.push(Attribute::Keyword(WriteOnly));
        if self.llvm >= 19 {
            all.push(Attribute::Other(format!("initializes((0, {}))", 4 * self.words)));
        }
        if !self.returns_target {
            all.push(self.uncaptured());
        } else if self.llvm >= 21 {
            all.extend([
                Attribute::Keyword(Returned),
                Attribute::Other("captures(ret: address, provenance)".to_owned()),
            ]);
        }
        all
    }

    fn uncaptured(&self) -> Attribute {
        if self.llvm >= 21 {
            Attribute::Other("captures(none)".to_owned())
        } else {
            Attribute::Keyword(NoCapture)
        }
    }
}
