//! Prints generated kernels, each as a line of JSON with its `seed`, `source` and `launch`: `generate FIRST COUNT`.

#[path = "../tests/all/generator/mod.rs"]
mod generator;

fn main() {
    let numbers: Vec<u64> = std::env::args().skip(1).filter_map(|argument| argument.parse().ok()).collect();
    let [first, count] = numbers[..] else { return eprintln!("usage: generate FIRST COUNT") };
    for seed in first..first + count {
        let generator::Generated { source, launch } = generator::generate(seed);
        println!("{}", serde_json::json!({"seed": seed, "source": source, "launch": launch}));
    }
}
