//! Lines up two versions of a function whose unnamed values are numbered differently.
//!
//! One new instruction renumbers all that follow, and a plain diff would show them all. So lines
//! are matched without their numbers, and a match stands only if each of its operands was defined
//! by matching lines.

use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag};

use super::DiffLine;

/// Past this limit the diff is still right, only longer.
const PATIENCE: Duration = Duration::from_secs(2);

/// The most lines of a function in which every line helps to place the changes.
const LONG: usize = 200;

/// A line with its numbered names taken out.
struct Line<'a> {
    text: &'a str,
    shape: String,
    /// The numbers of its values and blocks.
    numbers: Vec<&'a str>,
    /// How many of them, from the first, it defines.
    defines: usize,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Self {
        let mut shape = String::new();
        let mut numbers = Vec::new();
        let mut rest = text;
        while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
            let (head, tail) = rest.split_at(start);
            let (digits, tail) = tail.split_at(tail.bytes().take_while(u8::is_ascii_digit).count());
            shape += head;
            match shape.chars().next_back() {
                None | Some('%') => numbers.push(digits),
                Some('!' | '#') => {}
                Some(_) => shape += digits,
            }
            rest = tail;
        }
        shape += rest;
        let defines = match shape.trim_start() {
            head if head.starts_with("define ") => numbers.len(),
            head => usize::from(head.starts_with("% = ") || head.starts_with(':')),
        };
        Self { text, shape, defines: defines.min(numbers.len()), numbers }
    }
}

/// The indices of the lines that match by their shapes, in order.
fn matches(old: &[Line<'_>], new: &[Line<'_>]) -> Vec<(usize, usize)> {
    // A diff takes time for each pair of a line and a change. A line that the other side lacks can
    // match nothing, so in a long function it is left out.
    let is_long = old.len().max(new.len()) > LONG;
    let [(old_indices, old_shapes), (new_indices, new_shapes)] =
        [(old, new), (new, old)].map(|(own, other)| -> (Vec<_>, Vec<_>) {
            let other: FxHashSet<_> = other.iter().map(|line| &line.shape).collect();
            let shapes = own.iter().map(|line| &line.shape).enumerate();
            shapes.filter(|(_, shape)| !is_long || other.contains(shape)).unzip()
        });
    let deadline = Some(Instant::now() + PATIENCE);
    let ops = similar::capture_diff_slices_deadline(
        Algorithm::Patience,
        &old_shapes,
        &new_shapes,
        deadline,
    );
    let equal = ops.iter().filter(|op| op.tag() == DiffTag::Equal);
    let pairs = equal.flat_map(|op| op.old_range().zip(op.new_range()));
    pairs.map(|(left, right)| (old_indices[left], new_indices[right])).collect()
}

/// Every line of both sides. One that both have is spelled as in `after`.
pub(super) fn align(before: &[String], after: &[String]) -> Vec<DiffLine> {
    let [old, new] =
        [before, after].map(|side| side.iter().map(|text| Line::new(text)).collect::<Vec<_>>());
    let pairs = matches(&old, &new);

    let numbers = |(left, right): (usize, usize)| old[left].numbers.iter().zip(&new[right].numbers);
    let renamed: FxHashMap<_, _> =
        pairs.iter().flat_map(|&pair| numbers(pair).take(old[pair.0].defines)).collect();
    // What a changed line defines may keep its number, unless that now names another old value.
    let taken: FxHashMap<_, _> = renamed.iter().map(|(&was, &is)| (is, was)).collect();
    let holds = |&pair: &(usize, usize)| {
        numbers(pair).all(|(was, is)| match renamed.get(was) {
            Some(&expected) => expected == is,
            None => was == is && !taken.contains_key(is),
        })
    };

    let mut lines = Vec::new();
    let mut next = (0, 0);
    for (left, right) in pairs.iter().copied().filter(holds).chain([(old.len(), new.len())]) {
        lines.extend(old[next.0..left].iter().map(|line| DiffLine::Removed(line.text.to_owned())));
        lines.extend(new[next.1..right].iter().map(|line| DiffLine::Added(line.text.to_owned())));
        lines.extend(new.get(right).map(|line| DiffLine::Same(line.text.to_owned())));
        next = (left + 1, right + 1);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::align;

    fn aligned(before: &[&str], after: &[&str]) -> Vec<String> {
        let [before, after] =
            [before, after].map(|side| side.iter().map(ToString::to_string).collect::<Vec<_>>());
        align(&before, &after).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn new_numbers_are_no_change() {
        let before = ["define @f(i8 %0)", "%1 = add %0, 1", "br %2", "2:", "ret %1, !tag !4"];
        let after =
            ["define @f(i8 %0)", "%1 = load", "%2 = add %0, 1", "br %3", "3:", "ret %2, !tag !5"];
        let lines = aligned(&before, &after);
        assert_eq!(
            lines.iter().filter(|line| !line.starts_with(' ')).collect::<Vec<_>>(),
            ["+%1 = load"]
        );
    }

    #[test]
    fn another_operand_or_constant_is_a_change() {
        let before = ["%1 = a", "%2 = b", "store %1", "ret 7"];
        let after = ["%1 = a", "%2 = b", "store %2", "ret 8"];
        assert_eq!(aligned(&before, &after)[2..], ["-store %1", "-ret 7", "+store %2", "+ret 8"]);
    }

    #[test]
    fn a_long_function_keeps_its_equal_lines() {
        let side = |verb| -> Vec<_> {
            (0..super::LONG).flat_map(|i| [format!("{verb} {i}"), format!("keep {i}")]).collect()
        };
        let lines = align(&side("add"), &side("sub"));
        let expected = (0..super::LONG)
            .flat_map(|i| [format!("-add {i}"), format!("+sub {i}"), format!(" keep {i}")]);
        assert!(lines.iter().map(ToString::to_string).eq(expected));
    }

    #[test]
    fn the_same_number_for_another_value_is_a_change() {
        let lines = aligned(&["%1 = a", "store %1"], &["%1 = b", "%2 = a", "store %1"]);
        assert_eq!(lines, ["+%1 = b", " %2 = a", "-store %1", "+store %1"]);
    }
}
