//! Reading inputs and writing outputs.

use crate::Stop;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

/// Well beyond the limit on sources, so that the library is the one to refuse those; this stops an endless stream.
const FILE_BYTES: u64 = 512 << 20;

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub fn read_text(path: &Path) -> Result<String, Stop> {
    let (mut bytes, name) = (Vec::new(), display_name(path));
    let outcome = match is_standard_stream(path) {
        true => io::stdin().take(FILE_BYTES).read_to_end(&mut bytes),
        false => fs::File::open(path).and_then(|file| {
            bytes.reserve(file.metadata()?.len().min(FILE_BYTES) as usize);
            file.take(FILE_BYTES).read_to_end(&mut bytes)
        }),
    };
    outcome.map_err(|error| Stop::Failed(format!("cannot read {name}: {error}")))?;
    if bytes.starts_with(b"BC\xc0\xde") {
        return Err(Stop::Failed(format!("{name}:1:1: this is LLVM bitcode; `llvm-dis` turns it into text")));
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return Ok(text),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    match text.find('\u{fffd}').filter(|_| is_damaged) {
        Some(at) => {
            let (line, before) =
                (text[..at].matches('\n').count() + 1, text[..at].rsplit('\n').next().unwrap_or_default());
            Err(Stop::Failed(format!("{name}:{line}:{}: this is not UTF-8 text", before.chars().count() + 1)))
        }
        None => Ok(text.into_owned()),
    }
}

/// A file is replaced only once all of its new contents have been written.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<(), Stop> {
    let Some(path) = path.filter(|path| !is_standard_stream(path)) else {
        return match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Stop::Failed(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        };
    };
    let outcome = match fs::metadata(path) {
        Ok(existing) if existing.is_file() => {
            fs::canonicalize(path).and_then(|file| replace(&file, existing.permissions(), bytes))
        }
        _ => fs::write(path, bytes),
    };
    outcome.map_err(|error| Stop::Failed(format!("cannot write {}: {error}", path.display())))
}

fn replace(file: &Path, permissions: fs::Permissions, bytes: &[u8]) -> io::Result<()> {
    let draft = file.with_added_extension(format!("{}.tmp", std::process::id()));
    let outcome = fs::write(&draft, bytes)
        .and_then(|()| fs::set_permissions(&draft, permissions))
        .and_then(|()| fs::rename(&draft, file));
    outcome.inspect_err(|_| _ = fs::remove_file(&draft))
}
