//! NumPy's `.npy` files. Whatever their order and byte order, arrays come out in C order and
//! little-endian.

use amdsim_ir::FloatKind;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder};

use super::data::{Array, ArrayType, ElementType};

/// How every such file starts.
pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// The most bytes of a header. NumPy itself refuses more than 10,000.
pub(super) const MAX_HEADER: usize = 10_000;

const RECORDS: &str = "it holds records; save their bytes, as with `array.view(numpy.uint8)`";

/// The array in `file`. `stated` is the element type that the launch file gives it, if any.
pub(super) fn read(mut file: Vec<u8>, stated: Option<ElementType>) -> Result<Array, String> {
    check_header(&file)?;
    let mut data = &file[..];
    let header = NpyHeader::from_reader(&mut data)
        .map_err(|error| format!("its header cannot be read: {error}"))?;
    let start = file.len() - data.len();
    let DType::Plain(dtype) = header.dtype() else { return Err(RECORDS.to_owned()) };
    let element = match (dtype.type_char(), dtype.size_field()) {
        (TypeChar::Bool, 1) => ElementType::Bool,
        (TypeChar::Int, bytes @ (1 | 2 | 4 | 8)) => ElementType::Signed(8 * bytes as u32),
        (TypeChar::Uint, bytes @ (1 | 2 | 4 | 8)) => ElementType::Unsigned(8 * bytes as u32),
        (TypeChar::Float, 2) => ElementType::Float(FloatKind::Half),
        (TypeChar::Float, 4) => ElementType::Float(FloatKind::Float),
        (TypeChar::Float, 8) => ElementType::Float(FloatKind::Double),
        // NumPy saves the types that it lacks, such as bfloat16, as raw data.
        (TypeChar::RawData, bytes @ (1 | 2 | 4 | 8)) => {
            stated.filter(|stated| stated.bytes() as u64 == bytes).ok_or_else(|| {
                format!("its {bytes}-byte elements have no type; give one in `buffer`")
            })?
        }
        (TypeChar::Complex, _) => {
            return Err("it holds complex numbers; save them as pairs of floats".to_owned());
        }
        _ => return Err(format!("its elements are `{dtype}`, which no kernel takes")),
    };

    let width = element.bytes();
    let wanted = header.len().saturating_mul(width as u64);
    if wanted != data.len() as u64 {
        let found = data.len();
        return Err(format!("its header promises {wanted} bytes of data, but it has {found}"));
    }
    file.drain(..start);
    if dtype.endianness() == Endianness::Big {
        file.chunks_exact_mut(width).for_each(<[u8]>::reverse);
    }
    if header.order() == Order::Fortran {
        file = in_c_order(&file, width, &header);
    }
    Ok(Array { ty: ArrayType { element, shape: header.shape().to_vec() }, bytes: file })
}

/// Refuses the headers on which the parser would spend much time or memory, or overflow.
fn check_header(file: &[u8]) -> Result<(), String> {
    let Some(rest) = file.strip_prefix(MAGIC) else {
        return Err("it does not start as a .npy file does".to_owned());
    };
    let (length, rest) = match *rest {
        [1, _, a, b, ref rest @ ..] => (u16::from_le_bytes([a, b]).into(), rest),
        [_, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        _ => return Err("it ends within its header".to_owned()),
    };
    if length > MAX_HEADER {
        return Err(format!("its header has more than {MAX_HEADER} bytes"));
    }
    let text = rest.get(..length).ok_or("it ends within its header")?;
    // The header of a plain array has one dictionary and one tuple.
    if text.iter().filter(|byte| b"{[(".contains(byte)).count() > 2 {
        return Err(RECORDS.to_owned());
    }
    let text = String::from_utf8_lossy(text);
    let mut numbers = text.split(|each: char| !each.is_ascii_digit()).filter(|it| !it.is_empty());
    numbers
        .try_fold(1u64, |product, digits| product.checked_mul(digits.parse::<u64>().ok()?.max(1)))
        .map(drop)
        .ok_or_else(|| "its shape has too many elements".to_owned())
}

fn in_c_order(bytes: &[u8], width: usize, header: &NpyHeader) -> Vec<u8> {
    let axes = header.shape().iter().zip(header.strides()).rev();
    let axes: Vec<_> = axes.filter(|(length, _)| **length > 1).collect();
    let mut ordered = Vec::with_capacity(bytes.len());
    for mut rest in 0..header.len() {
        let mut index = 0;
        for &(length, stride) in &axes {
            index += rest % length * stride;
            rest /= length;
        }
        ordered.extend_from_slice(&bytes[index as usize * width..][..width]);
    }
    ordered
}

impl ArrayType {
    /// What stands ahead of the elements in a `.npy` file. NumPy has no `bf16`, so that is written
    /// as its bits.
    pub fn npy_header(&self) -> Vec<u8> {
        let letter = match self.element {
            ElementType::Bool => 'b',
            ElementType::Signed(_) => 'i',
            ElementType::Unsigned(_) | ElementType::Float(FloatKind::Bfloat) => 'u',
            ElementType::Float(_) => 'f',
        };
        let width = self.element.bytes();
        let order = if width == 1 { '|' } else { '<' };
        let dtype = format!("{order}{letter}{width}").parse().expect("a type that NumPy has");
        let options = WriteOptions::new_header_only().dtype(DType::Plain(dtype)).shape(&self.shape);
        options.writer(Vec::new()).write_header_only().expect("a vector takes any bytes")
    }
}
