//! The Artifact Hub repository: one package for each module.

use std::path::Path;

use anyhow::Result;
use harness::builtin::{OLDEST_KUBEWARDEN, VERSION};
use harness::metadata::annotation;
use harness::yaml::{self, Dialect};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::source::{Files, GENERATED, Module};
use super::{manifest, readme};
use crate::repository::root;

pub const FOLDER: &str = "artifacthub";
pub const PACKAGE_FILE: &str = "artifacthub-pkg.yml";

/// `release.yml`
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Release {
    registry: String,
    date: String,
}

pub fn render(modules: &[Module]) -> Result<Files> {
    let release: Release = yaml::from_file(&root().join("release.yml"), Dialect::Core)?;
    let mut files = Files::new();
    for module in modules {
        let questions = yaml::to_string(&json!({"questions": questions("", &module.schema)}))?;
        let package = yaml::to_string(&package(module, &release, &questions)?)?;
        let folder = Path::new(FOLDER).join(module.builtin.id);
        files.insert(folder.join(PACKAGE_FILE), format!("{GENERATED}{package}"));
        files.insert(folder.join("questions-ui.yml"), format!("{GENERATED}{questions}"));
        files.insert(folder.join("README.md"), readme::render(module)?);
    }
    Ok(files)
}

fn package(module: &Module, release: &Release, questions: &str) -> Result<Value> {
    let (id, metadata) = (module.builtin.id, &module.metadata);
    let image = format!("{}/{id}:v{VERSION}", release.registry);
    let needed =
        metadata.annotation(annotation::RELIES_ON).map(|other| format!(" Install `{other}` too."));
    let install = format!(
        "batchwarden's Helm chart installs this policy, and fits it to your cluster:\n\n\
         ```sh\nhelm install batchwarden ./chart --set registry={} --set policies.{id}.enabled=true\n```\n\n\
         Without the chart, apply this manifest. It needs Kubewarden {OLDEST_KUBEWARDEN} or later, and expects Kubewarden in the namespace \
         `kubewarden` and Kueue in `kueue-system`.{} Its conditions repeat the settings, so change both or use the chart. \
         `kwctl scaffold manifest` leaves out the conditions, the selector and the grants, so do not start from that.\n\n\
         ```yaml\n{}```\n",
        release.registry,
        needed.unwrap_or_default(),
        manifest::render(module, &image)?
    );
    let lookups = Some(&metadata.context_aware_resources).filter(|kinds| !kinds.is_empty());
    let mut package = json!({
        "version": VERSION,
        "name": id,
        "displayName": module.annotation("io.artifacthub.displayName")?,
        "createdAt": release.date,
        "description": module.annotation(annotation::DESCRIPTION)?,
        "license": module.annotation(annotation::LICENSE)?,
        "containersImages": [{"name": "policy", "image": image}],
        "keywords": metadata.list("io.artifacthub.keywords"),
        "provider": {"name": "batchwarden"},
        "install": install,
    });
    let annotations = json!({
        "kubewarden/mutation": metadata.mutating.to_string(),
        "kubewarden/resources": module.annotation("io.artifacthub.resources")?,
        "kubewarden/rules": yaml::to_string(&metadata.rules)?,
        "kubewarden/contextAwareResources": lookups.map(yaml::to_string).transpose()?,
        "kubewarden/questions-ui": questions,
    });
    json_patch::merge(&mut package, &json!({"annotations": annotations}));
    Ok(package)
}

/// The form that Rancher's UI shows. The open bracket in a type's name is part of its syntax.
fn questions(prefix: &str, schema: &Value) -> Vec<Value> {
    let ask = |(key, setting): (&String, &Value)| {
        let variable = format!("{prefix}{key}");
        let entry = setting.get("items").filter(|entry| entry.get("properties").is_some());
        let kind = match text(setting, "type") {
            "object" if setting.get("properties").is_some() => {
                return questions(&format!("{variable}."), setting);
            }
            "object" => "map[",
            "array" if entry.is_some() => "sequence[",
            "array" => "array[",
            "boolean" => "boolean",
            "integer" => "int",
            _ if setting.get("enum").is_some() => "enum",
            _ => "string",
        };
        let mut question = json!({"variable": variable, "label": variable, "type": kind, "group": "Settings",
                                  "required": setting.get("default").is_none()});
        let optional = json!({
            "description": text(setting, "description").replace('\n', " "),
            "default": setting.get("default"),
            "options": setting.get("enum"),
            "sequence_questions": entry.map(|entry| questions("", entry)),
        });
        json_patch::merge(&mut question, &optional);
        vec![question]
    };
    properties(schema).flat_map(ask).collect()
}

/// The members of an object's schema.
fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Map::iter)
}

fn text<'a>(schema: &'a Value, key: &str) -> &'a str {
    schema.get(key).and_then(Value::as_str).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use harness::builtin;
    use harness::metadata::{Metadata, ResourceType, Rule};

    use super::*;

    /// Reads the committed packages as Artifact Hub would, and the metadata from the wasm itself.
    #[test]
    fn each_package_has_the_required_fields_and_its_modules_metadata() {
        assert_eq!(fs::read_dir(root().join(FOLDER)).unwrap().count(), builtin::ALL.len() + 1);
        for builtin in builtin::ALL {
            let folder = root().join(FOLDER).join(builtin.id);
            let package: Value =
                yaml::from_file(&folder.join("artifacthub-pkg.yml"), Dialect::Kubectl).unwrap();
            let metadata = Metadata::read(&builtin.wasm().unwrap()).unwrap().unwrap();
            for (field, key) in [
                ("name", annotation::TITLE),
                ("version", annotation::VERSION),
                ("description", annotation::DESCRIPTION),
                ("displayName", "io.artifacthub.displayName"),
            ] {
                assert_eq!(
                    Some(text(&package, field)),
                    metadata.annotation(key),
                    "{}: {field}",
                    builtin.id
                );
            }
            let date_shape =
                text(&package, "createdAt").replace(|letter: char| letter.is_ascii_digit(), "0");
            assert_eq!(date_shape, "0000-00-00T00:00:00Z");
            let [image] = package["containersImages"].as_array().unwrap().as_slice() else {
                panic!("one image")
            };
            assert_eq!(image["name"], "policy");
            assert!(text(image, "image").ends_with(&format!(
                "/{}:v{}",
                builtin.id,
                text(&package, "version")
            )));

            let annotations = &package["annotations"];
            let rules: Vec<Rule> =
                yaml::from_str(text(annotations, "kubewarden/rules"), Dialect::Kubectl).unwrap();
            let lookups = annotations["kubewarden/contextAwareResources"].as_str().unwrap_or("[]");
            let lookups: Vec<ResourceType> = yaml::from_str(lookups, Dialect::Kubectl).unwrap();
            assert_eq!((&rules, &lookups), (&metadata.rules, &metadata.context_aware_resources));
            assert_eq!(annotations["kubewarden/mutation"], metadata.mutating.to_string());
            let page =
                crate::repository::root().join("policies").join(builtin.id).join("README.md");
            assert_eq!(fs::read(folder.join("README.md")).unwrap(), fs::read(page).unwrap());
        }
    }
}
