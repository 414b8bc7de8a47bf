//! Our YAML reader and writer against kubectl's reader. No cluster is involved.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use batchwarden_e2e::objects::with;
use batchwarden_e2e::run;
use harness::yaml::{self, Dialect, Documents};
use serde_json::{Value, json};

const HEAD: &str = "apiVersion: zoo.test/v1\nkind: Sample\nmetadata: {name: a}\n";

const SCALARS: &str = "yes y N oN ON off True ~ Null 1.0 1.10 010 08 019 0o17 0x1F -0x1F 0b11 1_000 _1 1_ 1e3 1.e3 .5 \
    +.5 5. +1 -0 1:30 2001-01-01 0x 0x_1 ._5 .5_0 1e400 +inf -nan 9223372036854775807 0.1e-7 00 +010 --1 . = << 500m";

const STRUCTURES: &str = r#"
keys: {yes: 1, 1.0: 2, 010: 3, 1.5: 4, "<<": {a: 5}}
tags: [!!str 1, !!int "1", !!bool yes, !!null "", !own 1, !!timestamp 2001-01-01]
first: &first {a: 1, b: 1}
second: &second {a: 2, c: 2}
merges:
- {a: 3, <<: *first}
- {<<: *first, a: 3}
- {<<: [*first, *second]}
- {<<: *first, <<: *second}
literal: |
  a
   b

folded: >-
  a
  b

   c
kept: |+
  a

indented: |2
    a
empty: |
loose:
  list: [
  1,
]
  text: "a
b"
escapes: "\x41\e\N\_\u00e9"
tab:	1
flow: [a:b, {a:b}, "a":1, -f, -]
tight: ["a"]# a comment
binary: {!!binary a2V5: !!binary dmFsdWU=}
last: |
  no line break at the end"#;

fn read_by_kubectl(text: &str) -> Result<Value> {
    read_all_by_kubectl(text)?.pop().context("no object")
}

fn read_all_by_kubectl(text: &str) -> Result<Vec<Value>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("a.yaml"), text)?;
    let mut kubectl = Command::new("kubectl");
    kubectl.current_dir(folder.path()).env("KUBECONFIG", "/dev/null").env("HOME", folder.path());
    kubectl.args(["label", "--local", "-f", "a.yaml", "-o", "json", "a=b"]);
    let output = run(&mut kubectl)?;
    let objects = serde_json::Deserializer::from_str(&output).into_iter::<Value>();
    objects.map(|object| Ok(with(&object?, json!({"metadata": {"labels": null}})))).collect()
}

#[test]
fn we_read_what_kubectl_reads() -> Result<()> {
    let scalars: String = SCALARS.split(' ').map(|scalar| format!("- {scalar}\n")).collect();
    let text = format!("{HEAD}scalars:\n{scalars}{STRUCTURES}");
    for text in [text.replace('\n', "\r\n"), text] {
        assert_eq!(yaml::from_str::<Value>(&text, Dialect::Kubectl)?, read_by_kubectl(&text)?);
    }
    Ok(())
}

#[test]
fn we_split_a_stream_where_kubectl_does() -> Result<()> {
    for separator in ["---\n", "---# a\n", "--- \t# a\r\n", "---\n\u{feff}", "...\n---\n---\n"] {
        let text = format!("{HEAD}first: |\n  a\n{separator}{HEAD}second: 2\n");
        let ours = Documents::new(&text, Dialect::Kubectl).map(|document| Ok(document?.value));
        assert_eq!(ours.collect::<Result<Vec<_>>>()?, read_all_by_kubectl(&text)?, "{separator:?}");
    }
    Ok(())
}

#[test]
fn kubectl_reads_what_we_write() -> Result<()> {
    let others = [
        "",
        " a",
        "a\n",
        "\n a\n\n",
        "a\n---\nb",
        "a: b #c",
        "\t",
        "\u{1b}\u{85}\u{2028}😀",
        STRUCTURES,
    ];
    let texts: Value = SCALARS.split(' ').chain(others).map(|text| (text, json!([text]))).collect();
    let mut object: Value = yaml::from_str(HEAD, Dialect::Kubectl)?;
    object["texts"] = texts;
    assert_eq!(read_by_kubectl(&yaml::to_string(&object)?)?, object);
    Ok(())
}
