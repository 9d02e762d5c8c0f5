//! The forms of node that each family has. A form that is named twice is twice as likely.

use amdsim_ir::{TypeId, Value};

use super::Family;
use crate::body::Body;

/// Writes a node of the given type.
type Form = fn(&mut Body<'_, '_>, TypeId) -> Value;

macro_rules! forms {
    ($($name:ident)*) => { &[$(|body, ty| body.$name(ty)),*] };
}

const BITS: &[Form] = forms!(
    logic logic logic logic_of_three masked masked constant_shift constant_shift variable_shift
    bit_field bit_insert funnel_shift bit_count sum resized choice word_intrinsic promised
    indexed joined_tests
);

const BYTES: &[Form] = forms!(
    joined_bytes joined_bytes dot_product narrow_value narrow_value product product high_product
    sum logic masked constant_shift resized word_intrinsic reinterpreted extremum
    constant_division
);

const CARRIES: &[Form] = forms!(
    sum sum with_carry with_carry extended_test overflowing saturating choice choice resized
    high_product product extremum clamped difference joined_halves constant_shift promised
    three_way
);

const PACKED: &[Form] = forms!(
    rearranged rearranged rearranged reinterpreted reinterpreted joined_halves resized resized sum
    product saturating extremum clamped constant_shift variable_shift logic masked choice
    float_bits indexed packed_words
);

pub(super) const INTEGERS: [&[Form]; 4] = [BITS, BYTES, CARRIES, PACKED];

pub(super) const FLOATS: &[Form] = forms!(
    signed signed signed float_arithmetic float_arithmetic scaled multiply_add multiply_add
    float_extremum float_extremum float_clamped float_choice float_choice rounded converted
    converted integer_as_float float_intrinsic rearranged bits_as_float
    quotient
);

/// The forms of a family's integers.
pub(super) fn of(family: Family) -> &'static [Form] {
    match family {
        Family::Bits => BITS,
        Family::Bytes | Family::Floats => BYTES,
        Family::Carries => CARRIES,
        Family::Packed => PACKED,
    }
}

/// The width and the number of the integers at the root of a tree.
pub(super) fn root_types(family: Family) -> &'static [(u32, u32)] {
    match family {
        Family::Bits => &[(32, 1), (32, 1), (32, 1), (64, 1), (64, 1), (16, 1), (32, 2), (8, 1)],
        Family::Bytes | Family::Floats => &[(32, 1), (32, 1), (32, 1), (64, 1), (16, 1), (8, 4)],
        Family::Carries => &[(32, 1), (32, 1), (32, 1), (64, 1), (64, 1), (16, 1), (128, 1)],
        Family::Packed => &[(16, 2), (16, 2), (16, 2), (16, 1), (32, 1), (16, 4), (16, 3), (8, 2)],
    }
}
