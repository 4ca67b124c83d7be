//! Building Java, and finding the class to run.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::compilers::{CompilerAnswer, Compilers};
use super::job::{BuildJob, Compiled};
use crate::submission::language::Language;
use crate::submission::source::Source;
use crate::submission::toolchain::launch_with;
use crate::terminal::Scratch;
use crate::text::pattern;

const CLASSES_FOLDER: &str = "classes";
/// Without `stringConcat=inline`, the first `+` of two strings has the JVM generate code, in every game.
const FLAGS: [&str; 7] =
    ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-XDstringConcat=inline", "-d", CLASSES_FOLDER];
/// A short game ends before compiling its methods could pay. A long loop is still compiled within milliseconds.
const COMPILE_LATER: &str = "-XX:CompileThresholdScaling=20";

struct Class {
    name: String,
    is_public: bool,
}

pub fn compile(compilers: &Compilers, job: BuildJob) -> Result<Compiled> {
    let javac = compilers.toolchains.tool(Language::Java)?;
    let classes = make_classes_folder(job.folder)?;
    let mut args = FLAGS.map(String::from).to_vec();
    args.extend_from_slice(&job.options.java_flags);
    let mut class_path = classes.into_os_string();
    for jar in job.provided.files.iter().filter(|file| file.name.ends_with(".jar")) {
        class_path.push(":");
        class_path.push(job.folder.put(&format!(".provided/{}", jar.name), &jar.bytes)?);
    }
    if class_path.to_string_lossy().ends_with(".jar") {
        args.extend(["-cp".into(), class_path.to_string_lossy().into_owned()]);
    }
    for source in
        job.sources.iter().filter(|source| source.language.is_some()).chain(&provided_sources(job))
    {
        let name = name_for_javac(source);
        job.folder.put(&name, source.text.as_bytes())?;
        args.push(format!("./{name}"));
    }
    if let CompilerAnswer::Refused(words) = compilers.compile(&[javac], args, &[], job.folder)? {
        return Ok(Compiled::Refused(words));
    }
    let Some(main_class) = main_class(job.main_source()) else {
        return Ok(Compiled::Refused("no class has a `main` method".into()));
    };
    let mut launch = launch_with(&javac.path.with_file_name("java"), &[javac]);
    if let Some((language, country)) = &job.options.locale {
        launch.args.push(format!("-Duser.language={language}").into());
        launch.args.push(format!("-Duser.country={country}").into());
    }
    launch.args.extend([COMPILE_LATER.into(), "-cp".into(), class_path, main_class.into()]);
    Ok(Compiled::Ready(launch))
}

/// The course's sources. One in no package joins the student's, who would have put their copy there.
fn provided_sources(job: BuildJob) -> Vec<Source> {
    let mut sources = job.provided.sources_in(Language::Java);
    for source in &mut sources {
        source.name = format!(".provided/{}", source.name);
        if let (None, Some(package)) = (package_of(source), package_of(job.main_source())) {
            source.text.insert_str(0, &format!("package {package}; "));
        }
    }
    sources
}

pub fn package_of(source: &Source) -> Option<String> {
    Some(pattern!(r"(?m)^\s*package\s+([\w.]+)").captures(&source.code())?[1].to_owned())
}

pub fn outer_class_names(source: &Source) -> Vec<String> {
    outer_classes(&source.code()).into_iter().map(|class| class.name).collect()
}

/// It is open to all, because the compiler may run as a spare user.
fn make_classes_folder(folder: &Scratch) -> Result<PathBuf> {
    let classes = folder.path().join(CLASSES_FOLDER);
    fs::create_dir(&classes)
        .and_then(|()| fs::set_permissions(&classes, fs::Permissions::from_mode(0o777)))
        .with_context(|| format!("cannot make the scratch folder {}", classes.display()))?;
    Ok(classes)
}

/// javac wants a public class in a file of its name, whatever the download called it.
fn name_for_javac(source: &Source) -> String {
    let stem = match outer_classes(&source.code()).into_iter().find(|class| class.is_public) {
        Some(class) => class.name,
        None => source.stem().replace(|character: char| !character.is_alphanumeric(), "_"),
    };
    Path::new(&source.name).with_file_name(stem + ".java").to_string_lossy().into_owned()
}

/// The class that has the `main` method, with its package.
fn main_class(source: &Source) -> Option<String> {
    let code = source.code();
    let main = pattern!(r"(?-u)\bvoid\s+main\s*\(").find(&code)?;
    let class = match outer_classes(&code[..main.start()]).pop() {
        Some(class) => class.name,
        // Newer Java allows a `main` outside any class, and names one after the file.
        None => source.stem().into(),
    };
    match package_of(source) {
        Some(package) => Some(format!("{package}.{class}")),
        None => Some(class),
    }
}

/// The classes that are not inside another.
fn outer_classes(code: &str) -> Vec<Class> {
    let declaration = pattern!(
        r"\b(?<public>public\s+)?(?:(?:final|abstract)\s+)*(?:class|enum|interface|record)\s+(?<name>[\w$]+)"
    );
    let mut classes = Vec::new();
    for found in declaration.captures_iter(code) {
        let before = &code[..found.get_match().start()];
        if before.matches('{').count() == before.matches('}').count() {
            classes.push(Class {
                name: found["name"].into(),
                is_public: found.name("public").is_some(),
            });
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str, text: &str) -> Source {
        Source { name: name.into(), text: text.into(), language: Some(Language::Java) }
    }

    #[test]
    fn a_file_is_named_after_its_public_class() {
        assert_eq!(
            name_for_javac(&source("src/Pig-1.java", "public final class Pig {}")),
            "src/Pig.java"
        );
        assert_eq!(
            name_for_javac(&source("Pig-1.java", "class Pig { public class Die {} }")),
            "Pig_1.java"
        );
    }

    #[test]
    fn the_outer_class_around_main_is_run() {
        let text = "package a.b;\nclass Die {}\nclass Pig { enum Turn {} static void main(String[] a) {} }";
        assert_eq!(main_class(&source("x.java", text)).unwrap(), "a.b.Pig");
        assert_eq!(main_class(&source("x.java", "class Die {} // void main()")), None);
    }
}
