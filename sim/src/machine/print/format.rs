//! The format strings of C's `printf`, with OpenCL's vectors, and the text that they give.

use amdsim_ir::FloatKind;
use fish_printf::{Arg, printf_c_locale};

use crate::machine::wave::Cell;
use crate::number::{Scalar, float, low_bits, signed};

/// The largest field width and precision. C promises no more of one conversion.
const MAX_WIDTH: i64 = 4095;

/// A field width or a precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Amount {
    #[default]
    Absent,
    Stated(i64),
    /// `*`.
    FromArgument,
}

/// One conversion, such as `%-8.3v4hlf`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conversion {
    flags: String,
    width: Amount,
    precision: Amount,
    /// The number of elements: 1, or the length of a vector.
    pub(crate) elements: usize,
    /// The bits of an integer, by the length modifier.
    bits: u32,
    pub(crate) letter: u8,
}

/// What one conversion prints.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// The elements of a number or a vector, with the bytes that each was passed in.
    Numbers { bytes: usize, cells: Vec<Cell> },
    /// A string without its terminator, and whether another legal run may print another.
    Text { bytes: Vec<u8>, may_vary: bool },
}

/// A part of a format string.
enum Piece<'a> {
    Literal(&'a [u8]),
    /// A conversion, and its text.
    Conversion(Conversion, &'a [u8]),
}

impl Conversion {
    /// The one that `text` starts with after a `%`, and the rest.
    fn parse(text: &[u8]) -> Option<(Self, &[u8])> {
        let (flags, rest) = span(text, |byte| b"-+ #0".contains(&byte));
        let (width, rest) = amount(rest);
        let (precision, rest) = match rest.strip_prefix(b".").map(amount) {
            Some((Amount::Absent, rest)) => (Amount::Stated(0), rest),
            Some(found) => found,
            None => (Amount::Absent, rest),
        };
        let (elements, rest) = match rest.strip_prefix(b"v").map(amount) {
            Some((Amount::Stated(count @ (2 | 3 | 4 | 8 | 16)), rest)) => (count as usize, rest),
            Some(_) => return None,
            None => (1, rest),
        };
        let (length, rest) = span(rest, |byte| b"hljztL".contains(&byte));
        let bits = match length {
            b"hh" => 8,
            b"h" => 16,
            b"" | b"hl" => 32,
            _ => 64,
        };
        let (&letter, rest) = rest.split_first()?;
        let flags = flags.iter().copied().map(char::from).collect();
        let conversion = Self { flags, width, precision, elements, bits, letter };
        b"diouxXcspfFeEgGaA".contains(&letter).then_some((conversion, rest))
    }

    /// `%d`, which a `*` stands for.
    fn integer() -> Self {
        Self { elements: 1, bits: 32, letter: b'd', ..Self::default() }
    }

    pub(crate) fn is_string(&self) -> bool {
        self.letter == b's'
    }

    /// The most bytes that it prints of a string.
    pub(crate) fn longest_string(&self) -> usize {
        if let Amount::Stated(bytes) = self.precision { bytes as usize } else { usize::MAX }
    }

    /// The type of an element that was passed in `bytes` bytes.
    pub(crate) fn scalar(&self, bytes: usize) -> Scalar {
        match (b"fFeEgGaA".contains(&self.letter), bytes) {
            (true, 2) => Scalar::Float(FloatKind::Half),
            (true, 4) => Scalar::Float(FloatKind::Float),
            (true, 8) => Scalar::Float(FloatKind::Double),
            _ => Scalar::int(8 * bytes as u32),
        }
    }

    /// The bits that it prints of an integer that was passed in `bytes` bytes.
    pub(crate) fn integer_bits(&self, bytes: usize) -> u32 {
        let wanted = match self.letter {
            b'c' => 8,
            b'p' => 64,
            _ => self.bits,
        };
        wanted.min(8 * bytes as u32)
    }

    /// Takes the width and the precision that `*` leaves to `arguments`.
    fn resolve<'a>(&mut self, arguments: &mut impl Iterator<Item = &'a Argument>) -> Option<()> {
        let mut next = || match arguments.next()? {
            Argument::Numbers { cells, .. } => Some(signed(cells.first()?.bits, 32)),
            Argument::Text { .. } => None,
        };
        if self.width == Amount::FromArgument {
            let width = next()?;
            self.flags.extend((width < 0).then_some('-'));
            self.width = Amount::Stated(width.abs());
        }
        if self.precision == Amount::FromArgument {
            let precision = next()?;
            self.precision = if precision < 0 { Amount::Absent } else { Amount::Stated(precision) };
        }
        Some(())
    }

    fn write(&self, argument: &Argument, out: &mut Vec<u8>) {
        match argument {
            Argument::Text { bytes, .. } => {
                self.pad(&bytes[..bytes.len().min(self.longest_string())], out);
            }
            Argument::Numbers { bytes, cells } => {
                for (index, &cell) in cells.iter().enumerate() {
                    out.extend((index > 0).then_some(b','));
                    self.write_number(*bytes, cell, out);
                }
            }
        }
    }

    fn write_number(&self, bytes: usize, cell: Cell, out: &mut Vec<u8>) {
        let bits = self.integer_bits(bytes);
        let unsigned = cell.bits & low_bits(bits);
        let format = self.scalar(bytes).format();
        let shown = if format.is_some() { u64::MAX } else { low_bits(bits) };
        let value = match (self.letter, format) {
            _ if cell.poison.is_some() => return self.pad(b"<poison>", out),
            _ if cell.undef & shown != 0 => return self.pad(b"<undef>", out),
            (_, Some(format)) => Arg::Float(float::to_f64(format, cell.bits)),
            (b'c', _) => return self.pad(&[unsigned as u8], out),
            (b'p' | b's', _) => return self.pad(format!("{unsigned:#x}").as_bytes(), out),
            (b'd' | b'i', _) => Arg::SInt(signed(unsigned, bits), 64),
            _ => Arg::UInt(unsigned),
        };
        let digits = |amount, prefix| match amount {
            Amount::Stated(number) if number > 0 || prefix == "." => {
                format!("{prefix}{}", number.min(MAX_WIDTH))
            }
            _ => String::new(),
        };
        let width = digits(self.width, "");
        let precision = digits(self.precision, ".");
        let format = format!("%{}{width}{precision}{}", self.flags, char::from(self.letter));
        let mut text = String::new();
        printf_c_locale(&mut text, format.as_str(), &mut [value])
            .expect("one conversion, with a value of its type");
        out.extend_from_slice(text.as_bytes());
    }

    /// Writes `text`, with spaces up to the field width.
    fn pad(&self, text: &[u8], out: &mut Vec<u8>) {
        let width = if let Amount::Stated(width) = self.width { width.min(MAX_WIDTH) } else { 0 };
        let spaces = std::iter::repeat_n(b' ', (width as usize).saturating_sub(text.len()));
        if self.flags.contains('-') {
            out.extend(text.iter().copied().chain(spaces));
        } else {
            out.extend(spaces.chain(text.iter().copied()));
        }
    }
}

/// The first bytes of `text` that pass `test`, and the rest.
fn span(text: &[u8], test: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&byte| test(byte)).count())
}

fn amount(text: &[u8]) -> (Amount, &[u8]) {
    match span(text, |byte| byte.is_ascii_digit()) {
        ([], [b'*', rest @ ..]) => (Amount::FromArgument, rest),
        ([], rest) => (Amount::Absent, rest),
        (digits, rest) => {
            let append = |number: i64, digit: &u8| {
                number.saturating_mul(10).saturating_add((digit - b'0').into())
            };
            (Amount::Stated(digits.iter().fold(0, append)), rest)
        }
    }
}

/// The parts of `format`. A `%` that starts no conversion stands for itself.
fn pieces(mut format: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, rest) = match format {
            [] => return None,
            [b'%', b'%', rest @ ..] => (Piece::Literal(b"%"), rest),
            [b'%', after @ ..] => match Conversion::parse(after) {
                Some((found, rest)) => {
                    (Piece::Conversion(found, &format[..format.len() - rest.len()]), rest)
                }
                None => (Piece::Literal(b"%"), after),
            },
            _ => {
                let (text, rest) = span(format, |byte| byte != b'%');
                (Piece::Literal(text), rest)
            }
        };
        format = rest;
        Some(piece)
    })
}

/// A conversion for each argument that `format` takes.
pub(crate) fn conversions(format: &[u8]) -> Vec<Conversion> {
    let mut all = Vec::new();
    for piece in pieces(format) {
        if let Piece::Conversion(conversion, _) = piece {
            let amounts = [conversion.width, conversion.precision].into_iter();
            all.extend(
                amounts.filter(|&it| it == Amount::FromArgument).map(|_| Conversion::integer()),
            );
            all.push(conversion);
        }
    }
    all
}

/// The text of `format`, cut soon after `limit` bytes. A conversion that has no argument is printed
/// as it stands.
pub(super) fn render(format: &[u8], arguments: &[Argument], limit: usize) -> Vec<u8> {
    let mut arguments = arguments.iter();
    let mut out = Vec::new();
    for piece in pieces(format) {
        match piece {
            _ if out.len() > limit => break,
            Piece::Literal(text) => out.extend_from_slice(text),
            Piece::Conversion(mut conversion, text) => {
                match conversion.resolve(&mut arguments).and_then(|()| arguments.next()) {
                    Some(argument) => conversion.write(argument, &mut out),
                    None => out.extend_from_slice(text),
                }
            }
        }
    }
    out
}
