//! C++ names as their authors wrote them.

use cpp_demangle::{DemangleOptions, Symbol};

/// Longer names are left mangled, as a few bytes of one can stand for a great many.
const LONGEST: usize = 4096;

/// Text that refuses to grow past [`LONGEST`].
struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST { Err(std::fmt::Error) } else { Ok(()) }
    }
}

fn demangle(name: &str, options: DemangleOptions) -> Option<String> {
    if !name.starts_with("_Z") || name.len() > LONGEST {
        return None;
    }
    let mut text = Bounded(String::new());
    Symbol::new(name).ok()?.structured_demangle(&mut text, &options.no_return_type()).ok()?;
    Some(text.0)
}

/// `demo::total<int>` for `_ZN4demo5totalIiEEvPT_`, and nothing for a name that is not mangled.
pub fn demangled(name: &str) -> Option<String> {
    let text = demangle(name, DemangleOptions::new().no_params())?;
    // A static variable stands behind the whole signature of its function.
    match text.rsplit_once(")::").filter(|_| name.starts_with("_ZZ")) {
        Some((_, local)) => Some(local.to_owned()),
        None => Some(text),
    }
}

/// `name` with its parameters, which tell overloads apart.
pub(crate) fn signature(name: &str) -> String {
    demangle(name, DemangleOptions::new()).unwrap_or_else(|| name.to_owned())
}

/// `text` with each mangled `@name` [`demangled`].
pub fn demangled_in(text: &str) -> String {
    let mut pieces = text.split('@');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let (name, rest) = piece.split_at(end.unwrap_or(piece.len()));
        result += &demangled(name).unwrap_or_else(|| format!("@{name}"));
        result += rest;
    }
    result
}

/// Whether a user who writes `wanted` may mean the mangled `name`. Namespaces, the arguments of a
/// template and parameters may be left out, and spaces do not count.
pub(crate) fn is_called(name: &str, wanted: &str) -> bool {
    let Some(short) = demangled(name) else { return false };
    let squeezed = |text: &str| text.replace(' ', "");
    let plain = short.split('<').next().unwrap_or_default();
    let ending = format!("::{}", squeezed(wanted));
    [plain, &short, &signature(name)]
        .iter()
        .any(|form| format!("::{}", squeezed(form)).ends_with(&ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOTAL: &str = "_ZN4demo5totalIiEEvPT_";

    #[test]
    fn a_function_goes_by_each_of_its_spellings() {
        for wanted in ["total", "demo::total", "total<int>", "demo::total<int>(int *)"] {
            assert!(is_called(TOTAL, wanted), "{wanted}");
        }
        for wanted in ["otal", "demo", "total<float>", "int"] {
            assert!(!is_called(TOTAL, wanted), "{wanted}");
        }
    }

    #[test]
    fn only_mangled_names_change_in_a_message() {
        let message = format!("@{TOTAL} reads @_ZZ7productPfE4tile, not @row or @_Z9");
        assert_eq!(demangled_in(&message), "demo::total<int> reads tile, not @row or @_Z9");
    }
}
