//! Regrouping the bits of a value into other registers.

use super::emitter::Emitter;
use super::shadows::Dependence;
use crate::emit::Regs;
use crate::machine::code::{Reg, SiteId, by_word};
use crate::number::{Scalar, Word};

impl Emitter<'_> {
    /// The bits of `reg` from `low` upwards, cut off or filled with zeros to make a `scalar`.
    pub(crate) fn extract(&mut self, reg: Reg, low: u32, scalar: Scalar) -> Reg {
        let is_same_word = reg.is_wide() == (scalar.bits() > 32);
        let is_plain = !reg.scalar.is_pointer() && !scalar.is_pointer();
        if low == 0
            && (reg.scalar == scalar || is_plain && is_same_word && reg.bits() <= scalar.bits())
        {
            return reg.retyped(scalar);
        }
        let is_half = reg.bits() == 32 && scalar.bits() == 16 && low.is_multiple_of(16);
        let dependence =
            if is_half { Dependence::TakesHalf(low / 16) } else { Dependence::Bits(1) };
        by_word!(
            reg,
            I => by_word!(
                scalar,
                O => {
                    let low = I::of(low.into());
                    let mask = O::of(scalar.mask());
                    self.map(scalar, [reg], dependence, move |[a]: [I; 1]| {
                        O::of(a.right(low).get()) & mask
                    })
                }
            )
        )
    }

    /// The bits of `regs`, lowest first, as `scalars`. Bits past their end are zero.
    pub(crate) fn repack(&mut self, regs: &[Reg], scalars: &[Scalar]) -> Regs {
        let mut rest = regs;
        let mut used = 0;
        let mut next = |e: &mut Self, scalar: Scalar| {
            let mut result = None;
            let mut filled = 0;
            while filled < scalar.bits()
                && let Some(&source) = rest.first()
            {
                let piece = e.extract(source, used, scalar);
                result = Some(result.map_or(piece, |lower| e.deposit(lower, piece, filled)));
                let taken = (source.bits() - used).min(scalar.bits() - filled);
                filled += taken;
                used += taken;
                if used == source.bits() {
                    rest = &rest[1..];
                    used = 0;
                }
            }
            result.unwrap_or_else(|| e.literal(scalar, 0))
        };
        scalars.iter().map(|&scalar| next(self, scalar)).collect()
    }

    fn deposit(&mut self, lower: Reg, piece: Reg, at: u32) -> Reg {
        let is_half = lower.bits() == 32 && at == 16;
        let dependence = if is_half { Dependence::JoinsHalves } else { Dependence::Bits(2) };
        by_word!(
            lower,
            W => {
                let at = W::of(at.into());
                let mask = W::of(lower.scalar.mask());
                self.map(lower.scalar, [lower, piece], dependence, move |[a, b]: [W; 2]| {
                    a | b.left(at) & mask
                })
            }
        )
    }

    /// [`repack`](Self::repack) into elements of `stride` registers, each poison as a whole.
    pub(crate) fn bitcast(&mut self, regs: &[Reg], scalars: &[Scalar], stride: usize) -> Regs {
        let packed = self.repack(regs, scalars);
        packed.chunks(stride).flat_map(|element| self.share_poison(element)).collect()
    }

    /// The limbs of an element, all poison in each lane in which one is.
    pub(crate) fn share_poison(&mut self, limbs: &[Reg]) -> Regs {
        if limbs.len() == 1 || limbs.iter().all(|&limb| self.known(limb).is_some()) {
            return limbs.into();
        }
        let outs = self.regs(limbs.iter().map(|limb| limb.scalar));
        self.emit(
            &outs,
            limbs,
            #[inline(always)]
            |m, instr| {
                let regs = &mut m.wave.regs;
                let (outs, ins) = instr.regs.split_at(instr.regs.len() / 2);
                let poisoned = ins
                    .iter()
                    .map(|&reg| *regs.shadow(reg))
                    .filter(|shadow| shadow.poison & m.wave.exec != 0);
                let (poison, cause) = poisoned.fold((0, SiteId::default()), |all, shadow| {
                    (all.0 | shadow.poison, shadow.cause)
                });
                for (&out, &reg) in outs.iter().zip(ins) {
                    regs.copy(out, reg, m.wave.exec & !poison);
                    let shadow = regs.shadow_mut(out);
                    shadow.poison = poison;
                    shadow.cause = cause;
                }
                Ok(())
            },
        );
        outs
    }

    /// A copy of `regs`.
    pub(crate) fn duplicate(&mut self, regs: &[Reg]) -> Regs {
        let outs = self.regs(regs.iter().map(|reg| reg.scalar));
        for (&out, &reg) in outs.iter().zip(regs) {
            self.emit(
                &[out],
                &[reg],
                #[inline(always)]
                |m, instr| {
                    m.wave.regs.copy(instr.regs[0], instr.regs[1], m.wave.exec);
                    Ok(())
                },
            );
        }
        outs
    }
}
