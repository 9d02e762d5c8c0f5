//! Compares JSON of the release with today's, which may have more fields and more list items.

use std::collections::BTreeSet;

use serde_json::Value;

/// Says, by a field's name, whether its value must stay the same as well as its type.
pub type IsPinned = fn(&str) -> bool;

/// Asserts that `today` has each field of `release`, with the same type and any pinned value.
#[track_caller]
pub fn assert_kept(release: &Value, today: &Value, is_pinned: IsPinned) {
    let promised = Facts::of(release, is_pinned);
    let found = Facts::of(today, is_pinned);
    assert!(!promised.sentences.is_empty(), "the release's JSON has no field");
    let lost: Vec<_> = promised.sentences.difference(&found.sentences).collect();
    assert!(lost.is_empty(), "no longer true: {lost:#?}\nof {today:#}");
}

/// What a reader of some JSON may rely on, such as `.results[].launches is a number`.
struct Facts {
    sentences: BTreeSet<String>,
    is_pinned: IsPinned,
}

impl Facts {
    fn of(value: &Value, is_pinned: IsPinned) -> Self {
        let mut facts = Self { sentences: BTreeSet::new(), is_pinned };
        facts.add("", "", value);
        facts
    }

    /// Adds the facts of `value`, which lies at `path`, in the field `name` or in its list.
    fn add(&mut self, path: &str, name: &str, value: &Value) {
        let json_type = match value {
            // A field that did not apply may apply today.
            Value::Null => return,
            Value::Object(fields) => {
                for (name, field) in fields {
                    let path = format!("{path}.{name}");
                    self.add(&path, name, field);
                    self.sentences.insert(format!("{path} is present"));
                }
                return;
            }
            Value::Array(items) => {
                for item in items {
                    self.add(&format!("{path}[]"), name, item);
                }
                self.sentences.insert(format!("{path} is a list"));
                return;
            }
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
        };
        self.sentences.insert(format!("{path} is a {json_type}"));
        if (self.is_pinned)(name) {
            self.sentences.insert(format!("{path} is {value}"));
        }
    }
}
