//! Division of many integers by one, as a multiplication. The method is that of Granlund and
//! Montgomery, "Division by invariant integers using multiplication" (1994), section 4.

use super::Word;

/// A divisor, made ready.
#[derive(Clone, Copy)]
pub(crate) struct Reciprocal<W> {
    /// The fraction of 2^`log` ÷ divisor, rounded up, where 2^`log` is the next power of two.
    multiplier: W,
    /// Together they are `log`. The first is 1, unless `log` is 0.
    shifts: [W; 2],
}

impl<W: Word> Reciprocal<W> {
    /// Zero counts as 1.
    #[inline(always)]
    pub(crate) fn of(divisor: W) -> Self {
        let divisor = divisor.get().max(1);
        let log = u64::BITS - (divisor - 1).leading_zeros();
        let excess = 1u64.unbounded_shl(log).wrapping_sub(divisor);
        let fraction = match W::BITS {
            32 => (excess << 32) / divisor,
            _ => ((u128::from(excess) << 64) / u128::from(divisor)) as u64,
        };
        let shifts = [log.min(1), log.saturating_sub(1)].map(|shift| W::of(shift.into()));
        Self { multiplier: W::of(fraction + 1), shifts }
    }

    /// The unsigned quotient.
    #[inline(always)]
    pub(crate) fn divide(self, dividend: W) -> W {
        self.finish(dividend, dividend.times_high(self.multiplier))
    }

    /// [`divide`](Self::divide) as a function that vectorises. A vector cannot give the upper half of
    /// a product of 64-bit numbers, so that is put together from the products of their halves.
    #[inline(always)]
    pub(crate) fn for_planes(self) -> impl Fn(W) -> W {
        let halves = |word: W| [word.get() as u32, (word.get() >> 32) as u32];
        // Otherwise the compiler would see the whole product again.
        let [low, high] = std::hint::black_box(halves(self.multiplier)).map(u64::from);
        move |dividend| {
            if W::BITS == 32 {
                return self.divide(dividend);
            }
            let [below, above] = halves(dividend);
            let first = u64::from(above) * low + ((u64::from(below) * low) >> 32);
            let second = u64::from(below) * high + (first & u64::from(u32::MAX));
            self.finish(dividend, W::of(u64::from(above) * high + (first >> 32) + (second >> 32)))
        }
    }

    /// The quotient, given the upper word of the product with the multiplier.
    #[inline(always)]
    fn finish(self, dividend: W, part: W) -> W {
        part.plus(dividend.minus(part).right(self.shifts[0])).right(self.shifts[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::mix;

    fn assert_divides<W: Word + std::fmt::Debug>() {
        let near_powers =
            (0..64).flat_map(|log| [-1, 0, 1].map(|off| (1u64 << log).wrapping_add_signed(off)));
        let seeded = (0..128).map(|seed| mix([seed]) >> (seed % 64));
        let numbers: Vec<_> = near_powers.chain(seeded).chain([u64::MAX]).map(W::of).collect();
        for &divisor in numbers.iter().filter(|&&divisor| divisor != W::ZERO) {
            for &number in &numbers {
                let multiple = number.minus(number % divisor);
                for dividend in [number, multiple, multiple.minus(W::ONE)] {
                    let reciprocal = Reciprocal::of(divisor);
                    let found = [reciprocal.divide(dividend), reciprocal.for_planes()(dividend)];
                    assert_eq!(found, [dividend / divisor; 2], "{dividend:?} by {divisor:?}");
                }
            }
        }
    }

    #[test]
    fn quotients_are_those_of_the_host() {
        assert_divides::<u32>();
        assert_divides::<u64>();
    }
}
