//! The little that we need of C++'s mangled names.

/// A length and that many bytes, and what follows.
pub(crate) fn component(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at(text.find(|character: char| !character.is_ascii_digit())?);
    rest.split_at_checked(digits.parse().ok()?)
}

/// The name in the source of a function or a static variable, which C++ will have mangled.
pub fn source_name(name: &str) -> &str {
    let Some(mangled) = name.strip_prefix("_Z") else {
        // Our own front end writes `space::name<4, float>`.
        let plain = name.split_once('<').filter(|_| name.ends_with('>')).map_or(name, |it| it.0);
        return plain.rsplit_once("::").map_or(plain, |it| it.1);
    };
    if mangled.starts_with('Z') {
        let ends_name = |(at, _): (usize, &str)| {
            component(&mangled[at + 1..]).filter(|it| it.1.is_empty() || it.1.starts_with('_'))
        };
        return mangled.rmatch_indices('E').find_map(ends_name).map_or(name, |it| it.0);
    }
    let mut last = component(mangled.trim_start_matches(['N', 'L']));
    while let Some(next) =
        last.filter(|_| mangled.starts_with('N')).and_then(|it| component(it.1.trim_start_matches('L')))
    {
        last = Some(next);
    }
    last.map(|it| it.0).filter(|found| !found.is_empty()).unwrap_or(name)
}
