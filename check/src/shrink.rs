//! Makes a witness smaller and plainer, as long as it gives the same kind of finding.

use amdsim_sim::{Arg, Contents, Launch, PartialLaunch, Schedule};
use std::ops::Range;

use crate::CheckOptions;
use crate::judge::{Judge, Judgement, Offence};
use crate::side::Side;

/// The most launches that are tried.
const TRIES: u32 = 400;
/// How many budgets of steps they may take.
const BUDGETS: u64 = 4;
/// The most words of a buffer that are made zero one by one.
const WORDS: usize = 32;

/// The smallest witness that was found. What the user fixed stays as it is.
pub(crate) fn shrink(
    judge: &Judge<'_>,
    options: &CheckOptions,
    (offence, launch): (Offence, Launch),
) -> (Offence, Launch) {
    let given = &options.launch;
    let own = judge
        .run(Side::Before, &launch, &judge.options(Side::Before, u64::MAX))
        .map_or(0, |run| run.steps);
    let limit = judge.spent() + BUDGETS * options.budget.steps;
    let mut shrinker =
        Shrinker { judge, offence, launch, steps: 2 * own + 10_000, limit, tries: 0 };
    if given.schedule.is_none() {
        shrinker.try_with(|launch| launch.schedule = Schedule::default());
    }
    if given.global_offset.is_none() {
        shrinker.try_with(|launch| launch.global_offset = [0; 3]);
    }
    if given.grid.is_none() && shrinker.launch.groups.is_empty() {
        shrinker.halve_items(given);
        shrinker.shape(given);
    }
    shrinker.try_with(|launch| launch.variables.truncate(given.variables.len()));
    for index in (0..shrinker.launch.args.len())
        .filter(|&index| given.args.get(index).is_none_or(Option::is_none))
    {
        shrinker.argument(index);
        shrinker.point_at_start(index, given.buffers.len());
    }
    for index in given.buffers.len()..shrinker.launch.buffers.len() {
        shrinker.buffer(index);
    }
    if given.seed.is_none() {
        shrinker.try_with(|launch| launch.seed = 0);
    }
    (shrinker.offence, shrinker.launch)
}

struct Shrinker<'a> {
    judge: &'a Judge<'a>,
    offence: Offence,
    launch: Launch,
    /// The steps that `before` may take.
    steps: u64,
    /// The judge's steps at which shrinking ends.
    limit: u64,
    tries: u32,
}

impl Shrinker<'_> {
    /// Keeps an edit if it changes the launch and the finding stays.
    fn try_with(&mut self, edit: impl FnOnce(&mut Launch)) -> bool {
        if self.tries >= TRIES || self.judge.spent() > self.limit {
            return false;
        }
        let mut launch = self.launch.clone();
        edit(&mut launch);
        if launch == self.launch {
            return false;
        }
        self.tries += 1;
        match self.judge.judge(&launch, self.steps) {
            Judgement::Convicted(offence) if is_alike(&offence, &self.offence) => {
                self.offence = offence;
                self.launch = launch;
                true
            }
            _ => false,
        }
    }

    /// Where each work-item has elements of its own, keeps the half of them that shows the finding, again
    /// and again. Their elements move to the front, and repeat if the grid cannot get smaller.
    fn halve_items(&mut self, given: &PartialLaunch) {
        if given.workgroup.is_none() && given.dimensions.is_none() {
            self.try_with(|launch| {
                let flat = |sizes: [u32; 3]| [sizes.into_iter().fold(1, u32::saturating_mul), 1, 1];
                launch.grid = flat(launch.grid);
                launch.workgroup = flat(launch.workgroup);
                launch.dimensions = 1;
            });
        }
        let Launch { grid: [mut count, 1, 1], .. } = self.launch else { return };
        while count > 1 {
            let half = count.div_ceil(2);
            let items = self.launch.grid[0];
            let group = self.launch.workgroup[0];
            let smaller = if half >= group {
                half.next_multiple_of(group)
            } else if given.workgroup.is_none() {
                half
            } else {
                group
            };
            let tries = [smaller, group.max(smaller)]
                .into_iter()
                .flat_map(|grid| [(grid, 0), (grid, count - half)]);
            let is_halved = tries.into_iter().any(|(grid, first)| {
                self.try_with(|launch| {
                    for buffer in launch
                        .buffers
                        .iter_mut()
                        .skip(given.buffers.len())
                        .filter(|it| it.pointers.is_empty())
                    {
                        keep_elements(&mut buffer.bytes, items, first..first + half, grid);
                    }
                    launch.grid[0] = grid;
                    launch.workgroup[0] = group.min(grid);
                })
            });
            if !is_halved {
                return;
            }
            count = half;
        }
    }

    fn shape(&mut self, given: &PartialLaunch) {
        let is_group_open = given.workgroup.is_none();
        let is_rank_open = given.dimensions.is_none();
        let resize = |grid, workgroup| {
            move |launch: &mut Launch| {
                launch.grid = grid;
                launch.workgroup = workgroup;
                if is_rank_open {
                    launch.dimensions = Launch::new(grid, workgroup).dimensions;
                }
            }
        };
        if is_group_open && self.try_with(resize([1; 3], [1; 3])) {
            return;
        }
        self.try_with(resize(self.launch.workgroup, self.launch.workgroup));
        for axis in (0..3).rev() {
            let with = |mut sizes: [u32; 3], size| {
                sizes[axis] = size;
                sizes
            };
            let grid = self.launch.grid;
            let workgroup = self.launch.workgroup;
            let groups = grid[axis].div_ceil(workgroup[axis]);
            let size = workgroup[axis];
            for fewer in 1..groups.min(3) {
                if self.try_with(resize(with(grid, fewer * size), workgroup)) {
                    break;
                }
            }
            let groups = self.launch.grid[axis].div_ceil(size);
            if !is_group_open {
                continue;
            }
            for smaller in (0..10).map(|power| 1 << power).filter(|&smaller| smaller < size) {
                if self.try_with(resize(with(grid, groups * smaller), with(workgroup, smaller))) {
                    break;
                }
            }
        }
    }

    fn argument(&mut self, index: usize) {
        let set = |low: u8| {
            move |launch: &mut Launch| {
                if let Arg::Value(contents) = &mut launch.args[index] {
                    contents.bytes.fill(0);
                    contents.bytes.iter_mut().take(1).for_each(|byte| *byte = low);
                }
            }
        };
        let Arg::Value(contents) = &self.launch.args[index] else { return };
        let is_plain = contents.bytes.iter().skip(1).all(|&byte| byte == 0);
        let kernel = self.judge.sides.reference;
        let is_int = kernel
            .kernel()
            .params
            .get(index)
            .is_some_and(|param| kernel.module().types.int_bits(param.ty).is_some());
        if !is_plain && contents.pointers.is_empty() && !self.try_with(set(0)) && is_int {
            self.try_with(set(1));
        }
    }

    /// Drops the bytes ahead of a pointer argument, unless its buffer is one of the `given` first.
    fn point_at_start(&mut self, index: usize, given: usize) {
        self.try_with(|launch| {
            if let Arg::Pointer(pointer) = &mut launch.args[index]
                && pointer.buffer >= given
                && let Contents { bytes, pointers } = &mut launch.buffers[pointer.buffer]
                && pointers.is_empty()
            {
                bytes.drain(..bytes.len().min(std::mem::take(&mut pointer.offset) as usize));
            }
        });
    }

    fn buffer(&mut self, index: usize) {
        let contents = &self.launch.buffers[index];
        let needed = contents.pointers.iter().map(|&(at, _)| at as usize + 8).max().unwrap_or(0);
        let len = contents.bytes.len();
        let least = needed.max(16).next_power_of_two();
        let sizes = std::iter::successors(Some(least), |size| Some(4 * size));
        for size in sizes.take_while(|&size| size < len) {
            if self.try_with(|launch| launch.buffers[index].bytes.truncate(size)) {
                break;
            }
        }
        // One word throughout is easier to read than noise.
        self.try_with(|launch| {
            let bytes = &mut launch.buffers[index].bytes;
            (4..bytes.len()).for_each(|at| bytes[at] = bytes[at - 4]);
        });
        // Zeros are easier still: all at once, by halves, and so on.
        let len = self.launch.buffers[index].bytes.len();
        let is_noisy = |bytes: &[u8]| bytes.iter().zip(bytes.iter().skip(4)).any(|(a, b)| a != b);
        let sizes = std::iter::successors(Some(len.next_power_of_two()), |size| Some(size / 2));
        for size in sizes.take_while(|&size| size >= 4 && len.div_ceil(size) <= WORDS) {
            if !is_noisy(&self.launch.buffers[index].bytes) {
                break;
            }
            for start in (0..len).step_by(size) {
                self.try_with(|launch| {
                    launch.buffers[index].bytes[start..len.min(start + size)].fill(0)
                });
            }
        }
    }
}

/// If `bytes` are `count` elements, makes them `wanted` elements that repeat those of `kept`.
fn keep_elements(bytes: &mut Vec<u8>, count: u32, kept: Range<u32>, wanted: u32) {
    let stride = bytes.len().div_ceil(count as usize);
    // The last element may lack its padding, and a buffer has at least a dword.
    if bytes.len() + stride.max(4) <= stride * count as usize || bytes.len() < count as usize {
        return;
    }
    bytes.resize(stride * count as usize, 0);
    let kept = &bytes[kept.start as usize * stride..kept.end as usize * stride];
    *bytes =
        kept.iter().copied().cycle().take((stride * wanted as usize).next_multiple_of(4)).collect();
}

/// Whether two offences are the same kind of finding, at the same line if they have one.
fn is_alike(new: &Offence, old: &Offence) -> bool {
    let site = |offence: &Offence| offence.fault().map(|fault| fault.actor.site);
    new.kind() == old.kind() && site(new) == site(old)
}
