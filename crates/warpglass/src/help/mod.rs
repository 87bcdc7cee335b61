//! A sentence on each instruction, intrinsic and opcode.
//!
//! Each line of a table has names, a colon and their text. A name stands for all longer ones that have no line of their
//! own, and a name that starts with `+` is a part that may occur anywhere after the first.

const IR: &str = include_str!("ir.txt");
const PTX: &str = include_str!("ptx.txt");
const AMDGCN: &str = include_str!("amdgcn.txt");
const SPIRV: &str = include_str!("spirv.txt");

fn entry(table: &'static str, name: &str) -> Option<&'static str> {
    table
        .lines()
        .filter_map(|line| line.split_once(": "))
        .find(|row| row.0.split(' ').any(|it| it == name))
        .map(|row| row.1)
}

/// `language` is `ll`, `ptx`, `amdgcn` or `spirv`.
pub fn help(language: &str, word: &str) -> Option<String> {
    let (table, separator) = match language {
        "ll" => (IR, '.'),
        "ptx" => (PTX, '.'),
        "amdgcn" => (AMDGCN, '_'),
        "spirv" => return entry(SPIRV, word).map(str::to_owned),
        _ => return None,
    };
    if let Some(stem) = word.strip_prefix("@__nv_").or(word.strip_prefix("@__ocml_")) {
        let stem = stem.trim_start_matches("fast_").split('_').next()?;
        let same = |stem: &str| entry(IR, &format!("@llvm.{stem}")).or(entry(IR, &format!("@gpu.{stem}")));
        return Some(format!(
            "From the vendor's library, for which Warpglass has its own. {}",
            same(stem).or_else(|| same(stem.strip_suffix('f')?)).unwrap_or_default()
        ));
    }
    let ends = std::iter::once(word.len()).chain(
        word.rmatch_indices(separator).map(|found| found.0).filter(|_| language != "ll" || word.starts_with('@')),
    );
    let (end, text) = ends.take(16).find_map(|end| Some((end, entry(table, &word[..end])?)))?;
    let parts = word[end..]
        .split(separator)
        .take(16)
        .filter_map(|part| Some(format!("\n{part}: {}", entry(table, &format!("+{part}"))?)));
    Some(std::iter::once(text.to_owned()).chain(parts).collect())
}

/// What an editor may offer, besides the words of the text itself.
pub fn vocabulary(language: crate::Language) -> Vec<String> {
    match language {
        crate::Language::Ll => IR
            .lines()
            .filter_map(|line| line.split_once(": "))
            .flat_map(|row| row.0.split(' '))
            .filter(|it| !it.starts_with('+'))
            .map(str::to_owned)
            .collect(),
        crate::Language::C => warpglass_c::library_names(warpglass_c::Dialect::C).map(str::to_owned).collect(),
        crate::Language::Cuda => warpglass_c::library_names(warpglass_c::Dialect::Cuda).map(str::to_owned).collect(),
        _ => Vec::new(),
    }
}
