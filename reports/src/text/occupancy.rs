//! The occupancy calculator's answer.

use amdsim_gcn::occupancy::Occupancy;

use super::{BOLD, Terminal};
use crate::Calculation;
use crate::words::{self, count};

/// Both occupancies, what limits each, and what must go to gain a wave.
pub fn occupancy(kernel: &Calculation, terminal: Terminal) -> String {
    let waves = kernel.workgroup.div_ceil(kernel.target.wave_size);
    let mut text = format!(
        "{}, work-groups of {} ({} of {})\n",
        terminal.paint(BOLD, kernel.target.processor.name),
        kernel.workgroup,
        count(waves, "wave"),
        kernel.target.wave_size,
    );
    for (name, figure) in [("llc", kernel.llc()), ("launch", kernel.launch())] {
        let waves = terminal.paint(BOLD, &figure.waves.to_string());
        text += &format!(
            "  {name:8}{waves} of {} waves per SIMD{}\n",
            figure.max_waves,
            cause(&figure)
        );
        text.extend(
            figure
                .to_gain_a_wave
                .map(words::savings)
                .map(|savings| terminal.indented(&savings, 10)),
        );
    }
    text
}

fn cause(figure: &Occupancy) -> String {
    match (figure.waves, words::limits(figure)) {
        (_, limits) if limits.is_empty() => String::new(),
        (0, limits) => format!(": no work-group fits, for its {limits}"),
        (_, limits) => format!(", limited by {limits}"),
    }
}
