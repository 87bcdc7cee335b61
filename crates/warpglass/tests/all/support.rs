//! What several tests need.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use warpglass::Request;

pub fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// Every `.ll` file of every kernel that the back ends take.
pub fn kernel_files() -> Vec<PathBuf> {
    ll_files("kernels")
}

pub fn ll_files(kernels: &str) -> Vec<PathBuf> {
    let files = entries(&data(kernels)).into_iter().filter(|path| path.is_dir()).flat_map(|folder| entries(&folder));
    files.filter(|file| file.extension().is_some_and(|extension| extension == "ll")).collect()
}

pub fn request(source: &str, launch: Option<&str>, passes: &[&str]) -> Request {
    let mut request = Request::new(source);
    request.launch = launch.map(str::to_owned);
    request.passes = Some(passes.iter().map(|&name| name.to_owned()).collect());
    request
}

/// Runs our command in `folder`.
pub fn warpglass(folder: &Path, arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warpglass"));
    command.args(arguments).current_dir(folder).env("NO_COLOR", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), input).unwrap();
    child.wait_with_output().unwrap()
}

/// The seeds of a property test: a quick few, or as many as `WARPGLASS_SEEDS` says.
pub fn seeds(quick: u64) -> std::ops::Range<u64> {
    0..std::env::var("WARPGLASS_SEEDS").map_or(quick, |count| count.parse().unwrap())
}

/// For a file of C or CUDA.
pub fn source_request(file: &Path, launch: Option<&str>, passes: &[&str]) -> Request {
    let mut request = request(&read(file), launch, passes);
    request.language = file.extension().unwrap().to_str().unwrap().parse().unwrap();
    request
}
