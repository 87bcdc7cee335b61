//! Guessing what a text is written in.

use crate::Language;

const CUDA_SIGNS: [&str; 6] = ["__global__", "__device__", "<<<", "<cuda", "\"cuda", "<hip/"];

/// IR and assembly show by how some line starts. What shows nothing, such as an empty text, counts as IR.
pub fn language_of(source: &str) -> Language {
    let by_start = |line: &str| {
        let mut words = line.split_whitespace();
        match (words.next()?, words.next().unwrap_or_default()) {
            (".version" | ".target" | ".entry" | ".visible", second) if second != "=" => Some(Language::Ptx),
            (".amdgcn_target" | ".amdhsa_kernel", _) => Some(Language::Amdgcn),
            ("define" | "declare", _) if line.contains('@') => Some(Language::Ll),
            ("target", "triple" | "datalayout") => Some(Language::Ll),
            (first, "=") if first.starts_with(['%', '@']) => Some(Language::Ll),
            _ => None,
        }
    };
    let lines = || source.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let is_like_c = |line: &str| {
        let is_directive =
            line.strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic));
        is_directive
            || !line.starts_with(';') && !line.contains('@') && line.contains(['(', '=']) && line.contains([';', '{'])
            || line.ends_with(");")
    };
    lines().find_map(by_start).unwrap_or_else(|| match CUDA_SIGNS.iter().any(|sign| source.contains(sign)) {
        true => Language::Cuda,
        false if lines().any(is_like_c) || lines().any(|line| line.ends_with(';') && !line.starts_with(';')) => {
            Language::C
        }
        false => Language::Ll,
    })
}
