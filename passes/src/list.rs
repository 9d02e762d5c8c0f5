//! The syntax of a pass list, which is that of `opt -passes=`.

use crate::Error;

/// The top-level elements of `list`. Commas inside `(...)` and `<...>` do not split.
pub(crate) fn elements(list: &str) -> Result<Vec<&str>, Error> {
    let bad = |what: &str| Error::BadPasses(format!("the pass list `{list}` has {what}"));
    let mut elements = Vec::new();
    let mut closers = Vec::new();
    let mut start = 0;
    for (at, character) in list.char_indices() {
        match character {
            '(' => closers.push(')'),
            '<' => closers.push('>'),
            ')' | '>' if closers.pop() != Some(character) => {
                return Err(bad(&format!("a stray `{character}`")));
            }
            ',' if closers.is_empty() => {
                elements.push(list[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    if let Some(closer) = closers.last() {
        return Err(bad(&format!("a missing `{closer}`")));
    }
    elements.push(list[start..].trim());
    if elements.contains(&"") {
        return Err(bad("an empty name"));
    }
    Ok(elements)
}

/// Splits `name<a;b>` into the name and the text of its options.
pub(crate) fn name_and_options(element: &str) -> (&str, &str) {
    match element.strip_suffix('>').and_then(|rest| rest.split_once('<')) {
        Some((name, options)) => (name.trim(), options),
        None => (element, ""),
    }
}

#[cfg(test)]
mod tests {
    use super::elements;

    #[test]
    fn only_top_level_commas_split() {
        assert_eq!(elements("a<x,y>, function(b,c),d").unwrap(), ["a<x,y>", "function(b,c)", "d"]);
    }

    #[test]
    fn malformed_lists_name_their_fault() {
        for (list, fault) in [("a,,b", "empty"), ("", "empty"), ("a<b", "`>`"), ("a(b>", "stray")] {
            assert!(elements(list).unwrap_err().to_string().contains(fault), "{list}");
        }
    }
}
