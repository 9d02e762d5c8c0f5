//! Reads modules, lists those that are refused, and prints the parser's speed in CPU time.
//!
//! ```sh
//! cargo run --release -p amdsim-ir --example read_speed -- FILE.ll...
//! ```

use std::time::Duration;

use cpu_time::ThreadTime;

const ROUNDS: usize = 5;

/// The least CPU time that `work` takes.
fn best_time<T>(work: impl Fn() -> T) -> Duration {
    let round = |_| {
        let start = ThreadTime::now();
        let _kept = work();
        start.elapsed()
    };
    (0..ROUNDS).map(round).min().unwrap_or_default()
}

fn main() -> std::io::Result<()> {
    let mut files = 0;
    let mut bytes = 0;
    let mut parsing = Duration::ZERO;
    let mut verifying = Duration::ZERO;
    let mut printing = Duration::ZERO;
    for path in std::env::args().skip(1) {
        let text = std::fs::read(&path)?;
        match amdsim_ir::parse_bytes(&text).map(|module| (amdsim_ir::verify(&module), module)) {
            Err(error) => println!("{path}:{error}"),
            Ok((Err(error), _)) => println!("{path}: {error}"),
            Ok((Ok(()), module)) => {
                parsing += best_time(|| amdsim_ir::parse_bytes(&text));
                verifying += best_time(|| amdsim_ir::verify(&module));
                printing += best_time(|| module.to_string());
                files += 1;
                bytes += text.len();
            }
        }
    }
    let megabytes = bytes as f64 / 1e6;
    let speed = megabytes / parsing.as_secs_f64();
    println!(
        "{files} files, {megabytes:.1} MB: parsed in {parsing:.1?} ({speed:.0} MB/s), \
         verified in {verifying:.1?}, printed in {printing:.1?}"
    );
    Ok(())
}
