//! The manual's pages, and the blocks of code in them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

pub struct Block {
    pub language: String,
    pub text: String,
}

/// All of today's.
pub fn pages() -> Vec<PathBuf> {
    [pages_under(repository()), vec![repository().join("CHANGELOG.md")]].concat()
}

/// The README, the pages under `docs/`, and each policy's own.
pub fn pages_under(root: &Path) -> Vec<PathBuf> {
    let entries =
        |folder| fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let of_policies = entries("policies").map(|folder| folder.join("README.md"));
    entries("docs").chain(of_policies).chain([root.join("README.md")]).collect()
}

/// The lines outside any block, and the blocks.
pub fn parse(page: &str) -> (Vec<&str>, Vec<Block>) {
    let (mut prose, mut blocks) = (Vec::new(), Vec::new());
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if !line.starts_with("```") {
            prose.push(line);
            continue;
        }
        let language = line.trim_start_matches('`');
        let fence = line.strip_suffix(language).unwrap();
        let text = lines
            .by_ref()
            .take_while(|line| *line != fence)
            .flat_map(|line| [line, "\n"])
            .collect();
        blocks.push(Block { language: language.to_owned(), text });
    }
    (prose, blocks)
}
