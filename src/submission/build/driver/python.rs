//! A driver in Python. `run_driver.py` does the work, and this tells it where everything is.

use serde_json::json;

use crate::submission::language::Language;
use crate::submission::project::Project;
use crate::submission::source::Source;

pub fn joined(
    project: &Project,
    sources: &[Source],
    driver: &Source,
    end_mark: &str,
) -> Vec<Source> {
    // All lie beside the student's chief file, which makes that folder the place to import from.
    let folder = sources[0].name.trim_end_matches(sources[0].base_name());
    let beside = |name: &str, text: String, language| Source {
        name: format!("{folder}{name}"),
        text,
        language,
    };
    let settings = json!({
        "driver": format!(".driver/{}", driver.base_name()),
        "chief_file": sources[0].base_name(),
        "student_files": Vec::from_iter(sources.iter().filter_map(|source| source.name.strip_prefix(folder))),
        "handouts_name": project.handouts_name,
        "end_mark": end_mark,
    });
    let mut joined = vec![
        beside(".run_driver.py", include_str!("run_driver.py").into(), Some(Language::Python)),
        beside(".run_driver.json", settings.to_string(), None),
        beside(&format!(".driver/{}", driver.base_name()), driver.text.clone(), None),
    ];
    joined.extend_from_slice(sources);
    joined
}
