//! How a function treats floats, from its attributes.

use amdsim_gcn::{Denormal, DenormalMode, DenormalModes};
use amdsim_ir::{Flags, Function};

use crate::emit::FloatMode;

/// The attributes that give every operation of a function latitude. They make no poison.
const RELAXING: [(&str, Flags); 5] = [
    ("unsafe-fp-math", Flags::FAST.difference(Flags::NNAN).difference(Flags::NINF)),
    ("approx-func-fp-math", Flags::AFN),
    ("no-nans-fp-math", Flags::NNAN),
    ("no-infs-fp-math", Flags::NINF),
    ("no-signed-zeros-fp-math", Flags::NSZ),
];

/// The mode of `function` when `kernel` runs it.
pub(super) fn float_mode(function: &Function, kernel: &Function) -> FloatMode {
    let own = DenormalModes::of(function);
    let outer = DenormalModes::of(kernel);
    let pick = |own, outer| if own == Denormal::Dynamic { outer } else { own };
    let both = |own: DenormalMode, outer: DenormalMode| DenormalMode {
        output: pick(own.output, outer.output),
        input: pick(own.input, outer.input),
    };
    let stated =
        RELAXING.iter().filter(|(name, _)| function.attributes.string(name) == Some("true"));
    FloatMode {
        denormals: DenormalModes {
            float: both(own.float, outer.float),
            other: both(own.other, outer.other),
        },
        flags: stated.map(|&(_, flags)| flags).collect(),
    }
}
