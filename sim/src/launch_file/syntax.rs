//! Typed access to TOML values, with errors that know their place.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// An error at a byte offset of the text.
#[derive(Debug)]
pub(super) struct Problem {
    pub offset: usize,
    pub message: String,
}

pub(super) type Result<T, E = Problem> = std::result::Result<T, E>;

/// `; did you mean ...?` if one of `known` is close to `word`, else the whole list.
pub(super) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let word = word.to_lowercase();
    let scored = known.iter().map(|name| (strsim::jaro(&word, &name.to_lowercase()), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, name)) if score > 0.75 => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= 20 => format!("; expected one of `{}`", known.join("`, `")),
        _ => String::new(),
    }
}

/// A value of the file.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a Spanned<DeValue<'a>>);

impl<'a> Node<'a> {
    pub fn value(self) -> &'a DeValue<'a> {
        self.0.get_ref()
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        Problem { offset: self.0.span().start, message: message.into() }
    }

    pub fn expected(self, what: &str) -> Problem {
        let found = match self.value() {
            DeValue::String(text) if text.len() <= 40 => format!("{text:?}"),
            DeValue::String(_) => "a long string".to_owned(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            other => format!("a {}", other.type_str()),
        };
        self.problem(format!("expected {what}, found {found}"))
    }

    pub fn string(self) -> Result<&'a str> {
        self.value().as_str().ok_or_else(|| self.expected("a string"))
    }

    pub fn boolean(self) -> Result<bool> {
        self.value().as_bool().ok_or_else(|| self.expected("`true` or `false`"))
    }

    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Node<'a>>> {
        let items = self.value().as_array().ok_or_else(|| self.expected("a list in `[ ]`"))?;
        Ok(items.iter().map(Node))
    }

    /// Whether an integer is negative, and its magnitude. TOML's integers end at 2^63, so a
    /// string of digits counts too.
    pub fn integer(self) -> Option<(bool, u128)> {
        let (digits, radix) = match self.value() {
            DeValue::Integer(number) => (number.as_str(), number.radix()),
            DeValue::String(text) => text.strip_prefix("0x").map_or((&**text, 10), |hex| (hex, 16)),
            _ => return None,
        };
        let magnitude = digits.strip_prefix('-');
        Some((magnitude.is_some(), u128::from_str_radix(magnitude.unwrap_or(digits), radix).ok()?))
    }

    /// A whole number from `least` to `most`.
    pub fn between(self, least: u64, most: u64) -> Result<u64> {
        match self.integer() {
            Some((false, number)) if (least.into()..=most.into()).contains(&number) => {
                Ok(number as u64)
            }
            _ if most == u64::MAX => Err(self.expected(&format!("a whole number from {least} up"))),
            _ => Err(self.expected(&format!("a whole number from {least} to {most}"))),
        }
    }

    pub fn u64(self) -> Result<u64> {
        self.between(0, u64::MAX)
    }

    pub fn u32(self) -> Result<u32> {
        self.between(0, u32::MAX.into()).map(|number| number as u32)
    }

    /// A table that has no keys but those of `groups`.
    pub fn table(self, groups: &[&[&str]]) -> Result<Table<'a>> {
        let entries = self.value().as_table().ok_or_else(|| self.expected("a table in `{ }`"))?;
        let known = || groups.iter().flat_map(|group| group.iter().copied());
        let unknown = entries.keys().filter(|key| !known().any(|name| name == key.get_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(Problem {
                offset: key.span().start,
                message: format!("unknown key `{key}`{}", suggest(key.get_ref(), known())),
            }),
            None => Ok(Table { node: self, entries }),
        }
    }
}

/// A table whose keys have been checked.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub node: Node<'a>,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entries.get(key).map(Node)
    }

    pub fn require(self, key: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| self.node.problem(format!("`{key}` is missing")))
    }

    /// The value of `key`, if it is there, as `read` takes it.
    pub fn read<T>(self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The items of the list `key`; none if it is not there.
    pub fn items(self, key: &str) -> Result<Vec<Node<'a>>> {
        Ok(self.read(key, Node::list)?.into_iter().flatten().collect())
    }

    /// The tables in the list `key`, which have no keys but those of `groups`.
    pub fn tables(self, key: &str, groups: &[&[&str]]) -> Result<Vec<Self>> {
        self.items(key)?.into_iter().map(|node| node.table(groups)).collect()
    }

    /// The one of `keys` that is there, if any.
    pub fn one_of(self, keys: &[&'static str]) -> Result<Option<(&'static str, Node<'a>)>> {
        let mut found = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, node))) => {
                Err(node.problem(format!("`{second}` does not go with `{first}`")))
            }
            (first, _) => Ok(first),
        }
    }

    /// Refuses every key but `key` and its `companions`.
    pub fn only(self, key: &str, companions: &[&str]) -> Result<()> {
        let fits = |name: &str| name == key || companions.contains(&name);
        match self.entries.keys().find(|name| !fits(name.get_ref())) {
            Some(name) => Err(Problem {
                offset: name.span().start,
                message: format!("`{name}` does not go with `{key}`"),
            }),
            None => Ok(()),
        }
    }

    pub fn is_empty(self) -> bool {
        self.entries.is_empty()
    }
}
