//! Reads one block of memory as an array: its type, its first contents and its expected ones.

use amdsim_ir::FloatKind;

use super::contents::{MemoryReader, elements};
use super::data::{Array, ArrayType, ElementType, Tolerance};
use super::npy;
use super::scalar::Scalar;
use super::syntax::{Node, Result, Table};
use crate::launch::Contents;

/// The keys that say what a block holds at the start, or how large it is.
pub(super) const CONTENT_KEYS: [&str; 5] = ["count", "fill", "values", "hex", "file"];

/// A block of memory as the file declares it.
pub(super) struct Declared {
    pub contents: Contents,
    pub ty: ArrayType,
    pub expected: Option<Array>,
}

/// The contents of a data file.
enum Data {
    Raw(Vec<u8>),
    Npy(Array),
}

impl Data {
    fn npy_type(&self) -> Option<&ArrayType> {
        match self {
            Self::Raw(_) => None,
            Self::Npy(array) => Some(&array.ty),
        }
    }
}

impl MemoryReader<'_> {
    /// The block that `table` describes. `pointee` is what the kernel takes it for, if that is known.
    pub fn declared(&mut self, table: Table, pointee: Option<ElementType>) -> Result<Declared> {
        let stated = table.read("buffer", ElementType::named)?;
        let input = table.read("file", |node| self.data(node, stated))?;
        let expected_file = table.get("expect").filter(|node| node.value().is_str());
        let expected = expected_file.map(|node| self.data(node, stated)).transpose()?;
        let input_type = input.as_ref().and_then(Data::npy_type).cloned();
        let expected_type = expected.as_ref().and_then(Data::npy_type).cloned();

        let element = match (stated, &input_type, &expected_type) {
            (_, Some(ty), _) => input_element(table, ty, stated, pointee)?,
            (Some(stated), ..) => stated,
            // A reference result is often computed in a wider type.
            (.., Some(ty)) => pointee.filter(|&it| !suits(ty.element, it)).unwrap_or(ty.element),
            _ => return Err(table.node.problem("`buffer` is missing")),
        };
        let expected = table.read("expect", |node| self.expected(node, expected, element))?;
        let bytes = match (input, &expected) {
            (Some(Data::Raw(bytes) | Data::Npy(Array { bytes, .. })), _) => {
                self.first_bytes(table, element.scalar(), bytes)?
            }
            (None, Some(array)) if CONTENT_KEYS.iter().all(|key| table.get(key).is_none()) => {
                self.zeros((array.count() * element.bytes()) as u64, table.node)?
            }
            (None, _) => self.first_bytes(table, element.scalar(), Vec::new())?,
        };

        let mut ty = ArrayType::flat(element, bytes.len());
        if let Some(array) = expected.as_ref().filter(|it| it.count() as u64 != ty.shape[0]) {
            let message = format!("{} values are expected of {}", array.count(), ty.shape[0]);
            return Err(table.require("expect")?.problem(message + " elements"));
        }
        if let Some(shaped) = input_type.or(expected_type) {
            ty.shape = shaped.shape;
        }
        Ok(Declared { contents: self.patched(table, element.scalar(), bytes)?, ty, expected })
    }

    fn data(&self, node: Node, stated: Option<ElementType>) -> Result<Data> {
        let name = node.string()?;
        let has_suffix = |suffix| name.to_ascii_lowercase().ends_with(suffix);
        if has_suffix(".npz") {
            let message = format!("{name} is an archive; save each array with `numpy.save`");
            return Err(node.problem(message));
        }
        let bytes = self.file(node)?;
        if !bytes.starts_with(npy::MAGIC) && !has_suffix(".npy") {
            return Ok(Data::Raw(bytes));
        }
        let array = npy::read(bytes, stated);
        array.map(Data::Npy).map_err(|why| node.problem(format!("cannot use {name}: {why}")))
    }

    /// The values of `expect`, which are listed at `node` unless they are in a `file`.
    fn expected(&mut self, node: Node, file: Option<Data>, element: ElementType) -> Result<Array> {
        let flat = |bytes: Vec<u8>| Array { ty: ArrayType::flat(element, bytes.len()), bytes };
        let mut array = match file {
            Some(Data::Npy(array)) => array,
            Some(Data::Raw(bytes)) => flat(bytes),
            None => flat(elements(node, element.scalar())?),
        };
        if is_stored_as(element, array.ty.element) {
            array.ty.element = element;
        }
        self.charge(array.bytes.len() as u64, node)?;
        Ok(array)
    }
}

/// The element type of a block whose `file` holds an array of type `ty`.
fn input_element(
    table: Table,
    ty: &ArrayType,
    stated: Option<ElementType>,
    pointee: Option<ElementType>,
) -> Result<ElementType> {
    let node = table.require("file")?;
    let file = node.string()?;
    let found = ty.element.name();
    let count: u64 = ty.shape.iter().product();
    if let Some(given) = table.read("count", Node::u64)?.filter(|&given| given != count) {
        return Err(node.problem(format!("`count` is {given}, but {file} has {count} elements")));
    }
    match (stated, pointee) {
        (Some(stated), _) if is_stored_as(stated, ty.element) => Ok(stated),
        (Some(stated), _) => {
            Err(node.problem(format!("`buffer` is {}, but {file} holds {found}", stated.name())))
        }
        (None, Some(pointee)) if !suits(ty.element, pointee) => Err(node.problem(format!(
            "{file} holds {found}, but the kernel takes {}; convert the array, or pass its bytes with `buffer = \"{found}\"`",
            pointee.name()
        ))),
        (None, _) => Ok(ty.element),
    }
}

/// Whether a file's elements of type `saved` are the bits of `element`s.
fn is_stored_as(element: ElementType, saved: ElementType) -> bool {
    let is_bfloat = element == ElementType::Float(FloatKind::Bfloat);
    element.scalar() == saved.scalar() || is_bfloat && saved.scalar() == Scalar::Int(16)
}

/// Whether a kernel that points at `pointee`s can mean `element`s. Kernels often hold 16-bit floats
/// in integers.
fn suits(element: ElementType, pointee: ElementType) -> bool {
    let holds_half = pointee.scalar() == Scalar::Int(16) && element.bytes() == 2;
    is_stored_as(pointee, element) || holds_half
}

/// The tolerance that `table` states, with `outer` for the parts that it leaves out.
pub(super) fn tolerance(table: Table, outer: Tolerance) -> Result<Tolerance> {
    let bound = |node: Node| {
        let value = f64::from_bits(Scalar::Float(FloatKind::Double).read(node)? as u64);
        let is_usable = value >= 0.0 && value.is_finite();
        if is_usable { Ok(value) } else { Err(node.expected("a number from 0 up")) }
    };
    Ok(Tolerance {
        absolute: table.read("atol", bound)?.unwrap_or(outer.absolute),
        relative: table.read("rtol", bound)?.unwrap_or(outer.relative),
    })
}
