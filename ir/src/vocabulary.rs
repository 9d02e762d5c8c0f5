//! The names of all that the parser knows a module can claim.

use strum::VariantNames;

use crate::{Attribute, Flags, Keyword, MdKind, TypeAttribute};

/// The attributes that are kept as text. Only a group can hold unknown ones, since elsewhere nothing
/// else tells where a list ends.
#[rustfmt::skip]
pub(crate) const TEXT_ATTRIBUTES: &[&str] = &[
    "allocalign", "allockind", "allocptr", "allocsize", "builtin", "captures", "cold",
    "coro_elide_safe", "coro_only_destroy_when_complete", "dead_on_return", "dead_on_unwind",
    "disable_sanitizer_instrumentation", "flatten", "fn_ret_thunk_extern", "hot",
    "hybrid_patchable", "inaccessiblemem_or_argmemonly", "initializes", "inlinehint",
    "jumptable", "minsize", "naked", "nest", "nocf_check", "nocreateundeforpoison",
    "nodivergencesource", "noduplicate", "noext", "nofree", "nofreeobj", "noimplicitfloat",
    "noipa", "nomerge", "nonlazybind", "nooutline", "noprofile", "noredzone",
    "nosanitize_bounds", "nosanitize_coverage", "optdebug", "optforfuzzing", "optsize",
    "presplitcoroutine", "returns_twice", "safestack", "sanitize_alloc_token",
    "sanitize_hwaddress", "sanitize_memory", "sanitize_memtag", "sanitize_numerical_stability",
    "sanitize_realtime", "sanitize_realtime_blocking", "sanitize_thread", "sanitize_type",
    "shadowcallstack", "skipprofile", "speculative_load_hardening", "ssp", "sspreq",
    "sspstrong", "swiftasync", "swifterror", "swiftself", "uwtable", "vscale_range", "writable",
];

/// The attributes whose arguments the parser reads itself.
const PARSED_ATTRIBUTES: &[&str] = &[
    "align",
    "alignstack",
    "denormal_fpenv",
    "dereferenceable",
    "dereferenceable_or_null",
    "memory",
    "nofpclass",
    "range",
];

/// Every attribute, kind of metadata (with its `!`) and flag that has a name here.
pub fn names() -> Vec<String> {
    let attributes =
        [Keyword::VARIANTS, TypeAttribute::VARIANTS, TEXT_ATTRIBUTES, PARSED_ATTRIBUTES].concat();
    let metadata =
        MdKind::VARIANTS.iter().filter(|&&name| name != "Other").map(|name| format!("!{name}"));
    let flags = Flags::all().iter_names().map(|(name, _)| name.to_lowercase());
    attributes.into_iter().map(str::to_owned).chain(metadata).chain(flags).collect()
}

/// The keyword of an attribute that is a bare word, names a type or is kept as text, and the text
/// between its brackets.
pub fn spelling(attribute: &Attribute) -> Option<(&str, &str)> {
    match attribute {
        Attribute::Keyword(keyword) => Some((keyword.into(), "")),
        Attribute::Typed(kind, _) => Some((kind.into(), "")),
        Attribute::Other(text) => Some(match text.split_once('(') {
            Some((name, rest)) => (name.trim(), rest.strip_suffix(')').unwrap_or(rest)),
            None => (text, ""),
        }),
        _ => None,
    }
}

/// Whether `attribute` is a keyword of a later LLVM.
pub fn is_unknown(attribute: &Attribute) -> bool {
    let is_known = |name| TEXT_ATTRIBUTES.contains(&name) || PARSED_ATTRIBUTES.contains(&name);
    matches!(attribute, Attribute::Other(_))
        && spelling(attribute).is_some_and(|(name, _)| !is_known(name))
}
