//! The figures of a report. A new column is one row of [`FIGURES`].

use std::fmt;

use amdsim_campaign::{Cost, Work};

use crate::words;

/// One figure of one side.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(crate) enum Value {
    Count(u64),
    /// Tenths of a percent.
    Share(u32),
    Words(String),
    /// The kernel has some, and only a launch file can say how much.
    Open,
}

impl Value {
    fn share(share: f64) -> Self {
        Self::Share((share * 1000.0).round() as u32)
    }

    /// Whether a column of nothing else would say nothing.
    pub fn is_nothing(&self) -> bool {
        match self {
            Self::Count(count) => *count == 0,
            Self::Words(words) => words.is_empty(),
            Self::Share(_) | Self::Open => false,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Share(tenths) => write!(f, "{}%", f64::from(*tenths) / 10.0),
            Self::Words(words) if words.is_empty() => f.write_str("none"),
            Self::Words(words) => f.write_str(words),
            Self::Open => f.write_str("?"),
        }
    }
}

/// The tables of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Section {
    Resources,
    Instructions,
    Memory,
}

impl Section {
    pub fn title(self) -> &'static str {
        match self {
            Self::Resources => "Occupancy and resources",
            Self::Instructions => "Wave instructions, on the same launch",
            Self::Memory => "Memory traffic, on the same launch",
        }
    }
}

/// Which way a figure should go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    More,
    Less,
    Either,
}

/// Where a figure comes from.
#[derive(Clone, Copy)]
enum Origin {
    /// The IR, or llc.
    Cost(fn(&Cost) -> Value),
    /// The same, and it rests on register counts, which may be estimates.
    Registers(fn(&Cost) -> Value),
    Instructions(fn(&Work) -> Value),
    Memory(fn(&Work) -> Option<Value>),
}

/// One column of a report.
pub(crate) struct Figure {
    /// Its name in CSV, which is also that in JSON.
    pub key: &'static str,
    pub heading: &'static str,
    pub wanted: Wanted,
    origin: Origin,
}

/// What is known about one side of a function.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub cost: Option<&'a Cost>,
    pub work: Option<&'a Work>,
}

impl Figure {
    pub fn section(&self) -> Section {
        match self.origin {
            Origin::Cost(_) | Origin::Registers(_) => Section::Resources,
            Origin::Instructions(_) => Section::Instructions,
            Origin::Memory(_) => Section::Memory,
        }
    }

    pub fn of(&self, side: Side<'_>) -> Option<Value> {
        match self.origin {
            Origin::Cost(get) | Origin::Registers(get) => side.cost.map(get),
            Origin::Instructions(get) => side.work.map(get),
            Origin::Memory(get) => side.work.and_then(get),
        }
    }

    pub fn is_estimate(&self, side: Side<'_>) -> bool {
        matches!(self.origin, Origin::Registers(_))
            && side.cost.is_some_and(|cost| cost.resources.registers.estimated)
    }
}

const fn figure(
    key: &'static str,
    heading: &'static str,
    wanted: Wanted,
    origin: Origin,
) -> Figure {
    Figure { key, heading, wanted, origin }
}

fn count(number: impl Into<u64>) -> Value {
    Value::Count(number.into())
}

fn dynamic_lds(cost: &Cost) -> Value {
    match cost.dynamic_lds {
        0 if cost.resources.has_dynamic_lds => Value::Open,
        bytes => count(bytes),
    }
}

/// What holds either occupancy down.
fn limits(cost: &Cost) -> Value {
    Value::Words(words::limits(if cost.llc.limits.is_empty() { &cost.launch } else { &cost.llc }))
}

/// Every figure, in the order of the columns.
#[rustfmt::skip]
pub(crate) const FIGURES: &[Figure] = {
    use Origin::{Cost, Instructions, Memory, Registers};
    use Wanted::{Either, Less, More};
    &[
        figure("occupancy", "waves (llc)", More, Registers(|it| count(it.llc.waves))),
        figure("launch_occupancy", "waves (launch)", More, Registers(|it| count(it.launch.waves))),
        figure("limits", "limited by", Either, Cost(limits)),
        figure("lds", "LDS bytes", Less, Cost(|it| count(it.resources.static_lds))),
        figure("dynamic_lds", "dynamic LDS", Less, Cost(dynamic_lds)),
        figure("scratch", "scratch bytes", Less, Cost(|it| count(it.resources.scratch.bytes))),
        figure("vgprs", "VGPRs", Less, Registers(|it| count(it.resources.registers.vgprs))),
        figure("agprs", "AGPRs", Less, Registers(|it| count(it.resources.registers.agprs))),
        figure("sgprs", "SGPRs", Less, Registers(|it| count(it.resources.registers.sgprs))),
        figure("user_sgprs", "user SGPRs", Either, Cost(|it| count(it.resources.user_sgprs))),
        figure("preloaded_arguments", "preloaded arguments", More, Cost(|it| count(it.resources.preloaded_arguments))),

        figure("wave_instructions", "all", Less, Instructions(|it| count(it.instructions.total()))),
        figure("integer", "integer", Less, Instructions(|it| count(it.instructions.integer))),
        figure("float", "float", Less, Instructions(|it| count(it.instructions.float))),
        figure("matrix", "matrix", Less, Instructions(|it| count(it.instructions.matrix))),
        figure("memory", "memory", Less, Instructions(|it| count(it.instructions.memory))),
        figure("cross_lane", "cross-lane", Less, Instructions(|it| count(it.instructions.cross_lane))),
        figure("control", "control", Less, Instructions(|it| count(it.instructions.control))),
        figure("lane_utilisation", "lanes active", More, Instructions(|it| Value::share(it.lane_utilisation))),

        figure("global_transactions", "global transactions", Less, Memory(|it| Some(count(it.counters.global_transactions)))),
        figure("coalescing", "coalescing", More, Memory(|it| it.coalescing().map(Value::share))),
        figure("scalar_loads", "scalar loads", Either, Memory(|it| Some(count(it.counters.scalar_loads)))),
        figure("scratch_bytes", "scratch traffic", Less, Memory(|it| Some(count(it.counters.scratch_bytes)))),
        figure("lds_accesses", "LDS accesses", Less, Memory(|it| Some(count(it.counters.lds_accesses)))),
        figure("lds_bank_conflicts", "bank conflicts", Less, Memory(|it| Some(count(it.counters.lds_bank_conflicts)))),
        figure("barriers", "barriers", Less, Memory(|it| Some(count(it.counters.barriers)))),
    ]
};
