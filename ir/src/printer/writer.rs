//! The output buffer, and the text of numbers, strings, names and lists.

use std::fmt::{Display, Write};

use super::Printer;
use super::attribute::Groups;
use super::names::LocalNames;
use crate::{Module, Value};

/// Appends each item to a [`Writer`].
macro_rules! put {
    ($writer:expr, $($item:expr),+ $(,)?) => {{
        $($crate::printer::writer::Emit::emit($item, $writer);)+
    }};
}
pub(super) use put;

pub(super) struct Writer<'a> {
    pub module: &'a Module,
    pub printer: &'a Printer<'a>,
    /// Present inside a function.
    pub locals: Option<&'a LocalNames<'a>>,
    /// Present if function attributes are gathered into groups.
    pub groups: &'a mut Option<Groups>,
    pub out: &'a mut String,
}

/// Something that has a text.
pub(super) trait Emit {
    fn emit(self, w: &mut Writer);
}

impl<'a> Writer<'a> {
    pub fn new(
        printer: &'a Printer<'a>,
        locals: Option<&'a LocalNames<'a>>,
        groups: &'a mut Option<Groups>,
        out: &'a mut String,
    ) -> Self {
        Self { module: printer.module, printer, locals, groups, out }
    }

    pub fn display(&mut self, item: impl Display) {
        write!(self.out, "{item}").expect("a string takes any text");
    }

    /// Writes each item, with commas between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.push_str(", ");
            }
            each(self, item);
        }
    }

    /// Writes `bytes`, with `\XX` for those that are not `plain`.
    pub fn escaped(&mut self, bytes: &[u8], plain: impl Fn(u8) -> bool) {
        for &byte in bytes {
            if plain(byte) {
                self.out.push(byte.into());
            } else {
                self.display(format_args!("\\{byte:02X}"));
            }
        }
    }
}

impl Emit for &str {
    fn emit(self, w: &mut Writer) {
        w.out.push_str(self);
    }
}

impl Emit for u64 {
    fn emit(self, w: &mut Writer) {
        w.display(self);
    }
}

impl Emit for u32 {
    fn emit(self, w: &mut Writer) {
        w.display(self);
    }
}

impl<T: Emit> Emit for Option<T> {
    fn emit(self, w: &mut Writer) {
        if let Some(item) = self {
            item.emit(w);
        }
    }
}

impl<A: Emit, B: Emit> Emit for (A, B) {
    fn emit(self, w: &mut Writer) {
        put!(w, self.0, self.1);
    }
}

/// The spelling of an opcode or other keyword.
pub(super) fn keyword(keyword: impl Into<&'static str>) -> &'static str {
    keyword.into()
}

/// Items with commas between them.
pub(super) struct List<I>(pub I);

impl<I: IntoIterator<Item: Emit>> Emit for List<I> {
    fn emit(self, w: &mut Writer) {
        w.list(self.0, |w, item| item.emit(w));
    }
}

/// A value with its type in front.
pub(super) struct Typed(pub Value);

/// A string in quotes.
pub(super) struct Quoted<'a>(pub &'a [u8]);

impl Emit for Quoted<'_> {
    fn emit(self, w: &mut Writer) {
        put!(w, "\"");
        w.escaped(self.0, |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\');
        put!(w, "\"");
    }
}

/// A name without its sigil, in quotes if it needs them.
pub(super) struct Name<'a>(pub &'a str);

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_')
}

impl Emit for Name<'_> {
    fn emit(self, w: &mut Writer) {
        let starts_well = self.0.bytes().next().is_some_and(|first| !first.is_ascii_digit());
        if starts_well && self.0.bytes().all(is_name_byte) {
            put!(w, self.0);
        } else {
            put!(w, Quoted(self.0.as_bytes()));
        }
    }
}

/// The number that the name of a numbered symbol or type holds.
pub(super) fn number_in(name: &str) -> Option<u32> {
    name.parse().ok().filter(|number: &u32| number.to_string() == name)
}
