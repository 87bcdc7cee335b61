//! What stands between the brackets of `gpu-offload<…>`.

use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The iterations that a block takes along x, y and z. The rest are chosen.
    pub tile: Vec<i64>,
    /// The iterations of an inner loop that one tile in shared memory serves.
    pub depth: Option<i64>,
    pub shared: bool,
    pub registers: bool,
    /// Fewer operations than this stay on the host.
    pub least_work: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options { tile: Vec::new(), depth: None, shared: true, registers: true, least_work: 0 }
    }
}

const MOST_POINTS: i64 = 4096;

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Options, String> {
        let mut options = Options::default();
        let size = |text: &str| match text.parse::<u16>() {
            Ok(size @ 1..=1024) if size.is_power_of_two() => Ok(i64::from(size)),
            _ => Err(format!("a tile's size is a power of two up to 1024, which `{text}` is not")),
        };
        for option in text.split(';').map(str::trim).filter(|it| !it.is_empty()) {
            match option.split_once('=').unwrap_or((option, "")) {
                ("tile", sizes) => options.tile = sizes.split('x').map(size).collect::<Result<_, _>>()?,
                ("depth", depth) => options.depth = Some(size(depth)?),
                ("min-work", work) => options.least_work = work.parse().map_err(|_| format!("`{work}` is no count"))?,
                (name @ ("shared" | "no-shared"), "") => options.shared = name == "shared",
                (name @ ("registers" | "no-registers"), "") => options.registers = name == "registers",
                _ => {
                    let known = "tile=XxYxZ, depth=N, no-shared, no-registers and min-work=N";
                    return Err(format!("`gpu-offload` has no option `{option}`; it has {known}"));
                }
            }
        }
        match options.tile.len() <= 3 && options.tile.iter().product::<i64>() <= MOST_POINTS {
            true => Ok(options),
            false => Err(format!("a tile has up to three sizes, and up to {MOST_POINTS} points")),
        }
    }
}
