//! Chooses a short and readable spelling for the bytes of a buffer.

use amdsim_ir::FloatKind;

use super::scalar::Scalar;
use crate::number::float::to_f64;

/// Longer data is written as `hex`, which is smaller and quicker to read back.
const MAX_LISTED: usize = 16384;
/// The columns that the items of a list may fill.
const LINE: usize = 92;

/// The `key = value` fields that describe `bytes`.
pub(super) fn fields(bytes: &[u8]) -> Vec<String> {
    let element = guess_element(bytes);
    let values: Vec<u64> = words(bytes, element.bytes()).collect();
    let spell = |value: &u64| element.spell((*value).into());
    let count = format!("count = {}", values.len());
    let mut fields = vec![format!("buffer = \"{}\"", element.name())];

    let is_iota = |(index, &value): (usize, &u64)| element.iota(index) == value.into();
    if values.len() > 4 && values.iter().enumerate().all(is_iota) {
        fields.extend([count, "fill = \"iota\"".to_owned()]);
    } else if let Some((fill, patches)) = sparse(&values) {
        fields.extend([count, format!("fill = {}", spell(&fill))]);
        let patch = |&(start, end): &(usize, usize)| {
            let values = list(values[start..end].iter().map(spell));
            format!("{{ at = {}, values = {values} }}", start * element.bytes())
        };
        if !patches.is_empty() {
            fields.push(format!("patches = {}", list(patches.iter().map(patch))));
        }
    } else {
        let len = Some(period(&values)).filter(|len| len * 2 <= values.len() && *len > 0);
        fields.extend(len.map(|_| count));
        let values = &values[..len.unwrap_or(values.len())];
        fields.push(match values.len() {
            0..=MAX_LISTED => format!("values = {}", list(values.iter().map(spell))),
            len => format!("hex = {}", hex(&bytes[..len * element.bytes()])),
        });
    }
    fields
}

/// A TOML list, on several lines if it is long.
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 2 <= LINE => line.extend([", ", &item]),
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [] => "[]".to_owned(),
        [line] if line.len() <= LINE / 2 => format!("[{line}]"),
        _ => format!("[\n    {},\n  ]", lines.join(",\n").replace('\n', "\n    ")),
    }
}

/// A TOML string of hex digits, in groups of four bytes.
pub(super) fn hex(bytes: &[u8]) -> String {
    let line = |line: &[u8]| line.chunks(4).map(hex::encode).collect::<Vec<_>>().join(" ");
    if bytes.len() <= 32 {
        return format!("\"{}\"", line(bytes));
    }
    format!("\"\"\"\n    {}\"\"\"", bytes.chunks(32).map(line).collect::<Vec<_>>().join("\n    "))
}

fn words(bytes: &[u8], width: usize) -> impl Iterator<Item = u64> {
    let word = |chunk: &[u8]| chunk.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    bytes.chunks_exact(width).map(word)
}

/// Memory has no types, so this takes the one in which the first values are shortest to write.
fn guess_element(bytes: &[u8]) -> Scalar {
    const CANDIDATES: [Scalar; 6] = [
        Scalar::Int(32),
        Scalar::Float(FloatKind::Float),
        Scalar::Int(64),
        Scalar::Float(FloatKind::Double),
        Scalar::Int(16),
        Scalar::Int(8),
    ];
    let start = bytes.iter().position(|&byte| byte != 0).unwrap_or(0) / 8 * 8;
    let sample = &bytes[start..bytes.len().min(start + 512)];
    let cost = |element: &Scalar| -> usize {
        let one = |bits: u64| match *element {
            // A small integer is a denormal, and its short spelling as one would mislead.
            Scalar::Float(kind) if bits != 0 && to_f64(kind, bits).abs() < 1e-30 => 24,
            _ => element.spell(bits.into()).len(),
        };
        let narrow = if element.bytes() < 4 { 6 } else { 1 };
        let wide = if *element == Scalar::Int(64) { 3 } else { 0 };
        words(sample, element.bytes()).map(|bits| one(bits) + narrow + wide).sum()
    };
    let whole =
        CANDIDATES.into_iter().filter(|element| bytes.len().is_multiple_of(element.bytes()));
    whole.min_by_key(cost).unwrap_or(Scalar::Int(8))
}

/// The value that most elements have and the ranges of the others, if that is a good deal shorter.
fn sparse(values: &[u64]) -> Option<(u64, Vec<(usize, usize)>)> {
    /// About as many values as take the room of one more patch.
    const OVERHEAD: usize = 8;
    // Boyer and Moore's majority vote.
    let (fill, _) =
        values.iter().fold((*values.first()?, 0), |(leader, lead), &value| match lead {
            0 => (value, 1),
            _ if value == leader => (leader, lead + 1),
            _ => (leader, lead - 1_usize),
        });
    let mut patches: Vec<(usize, usize)> = Vec::new();
    for index in (0..values.len()).filter(|&index| values[index] != fill) {
        match patches.last_mut() {
            Some(last) if index - last.1 < OVERHEAD => last.1 = index + 1,
            _ => patches.push((index, index + 1)),
        }
    }
    let cost: usize = patches.iter().map(|(start, end)| end - start + OVERHEAD).sum();
    (values.len() > 1 && cost * 2 <= values.len() && cost <= MAX_LISTED).then_some((fill, patches))
}

/// The length of the shortest prefix whose repetition gives `values`, by the prefix function.
fn period(values: &[u64]) -> usize {
    let mut borders = vec![0_u32; values.len()];
    for index in 1..values.len() {
        let mut border = borders[index - 1] as usize;
        while border > 0 && values[index] != values[border] {
            border = borders[border - 1] as usize;
        }
        borders[index] = border as u32 + u32::from(values[index] == values[border]);
    }
    values.len() - borders.last().map_or(0, |&border| border as usize)
}
