//! Charts of a launch's occupancy against one resource, while the others stay as they are.

use amdsim_campaign::Cost;
use amdsim_gcn::occupancy::{self, Usage};
use plotters::coord::Shift;
use plotters::prelude::*;

/// The colours of `before` and `after`. They differ in lightness too.
pub(super) const COLORS: [RGBColor; 2] = [RGBColor(230, 159, 0), RGBColor(0, 84, 166)];

const SIZE: (u32, u32) = (380, 240);
const FONT: (&str, u32) = ("sans-serif", 15);
const TICKS: u64 = 4;

/// What a chart varies.
#[derive(Clone, Copy, Debug, strum::VariantArray)]
pub(super) enum Axis {
    Lds,
    Vgprs,
    Workgroup,
}

impl Axis {
    pub fn title(self) -> &'static str {
        match self {
            Self::Lds => "LDS bytes per group",
            Self::Vgprs => "VGPRs",
            Self::Workgroup => "work-items per group",
        }
    }

    /// The end of the axis, and the smallest step at which occupancy can change.
    fn extent(self, cost: &Cost) -> (u64, u64) {
        let processor = cost.target.processor;
        match self {
            Self::Lds => (processor.lds_per_group, processor.lds_granule),
            Self::Vgprs => (processor.vgprs_per_wave.into(), 4),
            Self::Workgroup => {
                let most = u64::from(cost.bounds.max_workgroup);
                let wave = cost.target.wave_size.into();
                (most.max(1).next_multiple_of(wave), wave)
            }
        }
    }

    /// Where the kernel is.
    fn place(self, cost: &Cost) -> u64 {
        let usage = cost.usage();
        match self {
            Self::Lds => usage.lds.saturating_add(usage.dynamic_lds),
            Self::Vgprs => usage.vgprs.into(),
            Self::Workgroup => cost.workgroup.into(),
        }
    }

    /// The waves that the kernel would get at `place`.
    fn waves(self, cost: &Cost, place: u64) -> u32 {
        let usage = cost.usage();
        let narrow = place as u32;
        let (workgroup, usage) = match self {
            Self::Lds => (cost.workgroup, Usage { lds: place, dynamic_lds: 0, ..usage }),
            Self::Vgprs => (cost.workgroup, Usage { vgprs: narrow, ..usage }),
            Self::Workgroup => (narrow, usage),
        };
        occupancy::launch(&cost.target, &cost.bounds, workgroup, &usage).waves
    }

    /// The corners of the staircase.
    fn curve(self, cost: &Cost, end: u64) -> Vec<(u64, u32)> {
        let step = self.extent(cost).1;
        let mut corners: Vec<(u64, u32)> = Vec::new();
        for start in (0..end).step_by(step as usize) {
            let waves = self.waves(cost, start + step);
            match corners.last_mut() {
                Some(last) if last.1 == waves => last.0 = start + step,
                _ => corners.extend([(start, waves), (start + step, waves)]),
            }
        }
        corners
    }

    /// The chart as an `<svg>` element, with a curve and a mark for each side that is given.
    pub fn svg(self, before: &Cost, after: Option<&Cost>) -> String {
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        self.draw(&area, before, after).and_then(|()| area.present()).expect("drawing to a string");
        drop(area);
        svg
    }

    fn draw(
        self,
        area: &DrawingArea<SVGBackend<'_>, Shift>,
        before: &Cost,
        after: Option<&Cost>,
    ) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let end = self.extent(before).0;
        let top = before.launch.max_waves;
        let across = (0..end).with_key_points((0..=TICKS).map(|tick| tick * end / TICKS).collect());
        let up =
            (0..top).with_key_points((0..=top).step_by(if top > 10 { 4 } else { 2 }).collect());
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .margin_right(24)
            .x_label_area_size(40)
            .y_label_area_size(42)
            .build_cartesian_2d(across, up)?;
        (chart.configure_mesh().x_desc(self.title()).y_desc("waves per SIMD"))
            .label_style(FONT)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;
        // `before` is drawn wider, so that it shows where `after` lies on it.
        let sides = [Some((before, COLORS[0], 5, 8)), after.map(|after| (after, COLORS[1], 2, 4))];
        for (cost, color, width, _) in sides.into_iter().flatten() {
            chart.draw_series(LineSeries::new(self.curve(cost, end), color.stroke_width(width)))?;
        }
        for (cost, color, _, radius) in sides.into_iter().flatten() {
            let mark = (self.place(cost).min(end), cost.launch.waves);
            chart.draw_series([Circle::new(mark, radius + 1, color.filled())])?;
        }
        Ok(())
    }
}
