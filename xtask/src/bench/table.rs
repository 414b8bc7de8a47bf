//! The figures in the tables' rows.

use std::time::Duration;

/// `figures` are ours and, if there is one, the peer's.
pub fn print_row(measure: &str, figures: impl IntoIterator<Item = String>) {
    let mut figures = figures.into_iter();
    let [ours, peer] = [(); 2].map(|()| figures.next().unwrap_or_default());
    println!("| {measure} | {ours} | {peer} |");
}

pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

pub fn median(mut samples: Vec<Duration>) -> Duration {
    samples.sort();
    samples.get(samples.len() / 2).copied().unwrap_or_default()
}
