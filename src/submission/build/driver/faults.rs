//! Saying in plain words that a function which a driver calls is missing, or is declared otherwise.

use regex::Regex;

use crate::submission::definitions::{defined_in, names_in};
use crate::submission::source::Source;
use crate::text::pattern;

/// What a compiler's complaint or a traceback comes to, if it is about a name that `driver` uses.
pub fn plain_words_for(complaint: &str, driver: &Source, sources: &[Source]) -> Option<String> {
    let complaint = complaint.replace(['‘', '’', '`'], "'");
    let failed_test = pattern!(r"(?m)^(?:FAIL|ERROR): (\w+) \(")
        .captures(&complaint)
        .map(|found| format!("the test `{}` failed", &found[1]));
    // A definition that conflicts with a provided header is reported in the student's file.
    if is_about_the_students_code(&complaint, sources) && conflicting_name(&complaint).is_none() {
        return failed_test;
    }
    let used = &names_in(driver) - &defined_in(driver);
    let name_in = |sign: &Regex| {
        let mut names =
            sign.captures_iter(&complaint).map(|found| found.extract::<1>().1[0].to_owned());
        names.find(|name| used.contains(name))
    };
    if let Some(name) = name_in(pattern!(r"(\w+)\([^\n]*(?:is private within|has private access)"))
    {
        return Some(format!("`{name}` is private, and must be public"));
    }
    let Some(name) = name_in(misdeclared()).or_else(|| name_in(missing())) else {
        return failed_test;
    };
    let defined: Vec<String> = sources.iter().flat_map(defined_in).collect();
    Some(if defined.contains(&name) || name_in(misdeclared()).is_some() {
        format!(
            "`{name}` is not declared as the assignment asks; look at its parameters and at what it returns"
        )
    } else if let Some(near) = defined.iter().find(|other| is_nearly(other, &name)) {
        format!("`{name}` is missing (there is a `{near}`; the name must match)")
    } else {
        format!("`{name}` is missing")
    })
}

/// The name that a C or C++ compiler's first error says is defined or declared in two ways.
pub fn conflicting_name(complaint: &str) -> Option<String> {
    let first_error = complaint.lines().find(|line| line.contains("error"))?;
    let conflict = pattern!(
        r"(?:conflicting types for|conflicting declaration|redefinition of) ['‘](?:[^'’(]* )?(\w+)['’]"
    );
    Some(conflict.captures(first_error)?[1].into())
}

/// The same but for underscores, letter case and at most one letter.
pub fn is_nearly(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.replace('_', "").to_lowercase());
    strsim::levenshtein(&a, &b) <= 1
}

/// Whether a compiler's first error, or the last line of a traceback, is in a file of the student's.
fn is_about_the_students_code(complaint: &str, sources: &[Source]) -> bool {
    let error =
        pattern!(r"(?m)^(\S[^:\n]*):[0-9]+:(?:[0-9]+:)? (?:fatal )?error").captures(complaint);
    let frame = pattern!(r#"File "([^"\n]+)", line"#).captures_iter(complaint).last();
    error.or(frame).is_some_and(|place| sources.iter().any(|source| source.name == place[1]))
}

/// How GCC, Clang, the linker, javac and Python say that a name is unknown.
fn missing() -> &'static Regex {
    pattern!(
        r"(?x)
        undefined\ reference\ to\ '(?:\w+::)*(\w+)
        | (?:implicit\ declaration\ of\ function | undeclared\ (?:identifier|function) | unknown\ type\ name | no\ member\ named)\ '(\w+)'
        | '(\w+)'\ (?:was\ not\ declared | has\ not\ been\ declared | does\ not\ name\ a\ type | undeclared | is\ not\ a\ member)
        | symbol:\ +(?:method|class|variable)\ (\w+)
        | (?:cannot\ import\ name | has\ no\ attribute | NameError:\ name)\ '(\w+)'"
    )
}

/// How they say that a name is there, but does not fit its call.
fn misdeclared() -> &'static Regex {
    pattern!(
        r"(?x)
        (?:conflicting\ types\ for | too\ (?:few|many)\ arguments\ to\ function | no\ matching\ function\ for\ call\ to
            | ambiguating\ new\ declaration\ of | call\ of\ overloaded)\ '(?:[^'(\n]*[\ :*&])?(\w+)['(]
        | (\w+)\([^\n]*cannot\ be\ referenced\ from\ a\ static
        | (?:method|constructor)\ (\w+)\ in\ class\ \w+\ cannot\ be\ applied
        | no\ suitable\ (?:method|constructor)\ found\ for\ (\w+)
        | TypeError:\ (?:\w+\.)?(\w+)(?:\.__init__)?\(\)\ (?:takes|missing|got)"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(complaint: &str) -> Option<String> {
        let driver = Source::named("driver.c", "int main() { is_leap(1); mean(2); }");
        plain_words_for(
            complaint,
            &driver,
            &[Source::named("hw.c", "int isLeap(int y) {} int mean() {}")],
        )
    }

    #[test]
    fn a_name_is_missing_or_misdeclared_in_any_compilers_words() {
        for complaint in
            ["ld: undefined reference to `is_leap'", "NameError: name 'is_leap' is not defined"]
        {
            assert_eq!(
                plain(complaint).unwrap(),
                "`is_leap` is missing (there is a `isLeap`; the name must match)"
            );
        }
        for complaint in [
            "driver.c:1:8: error: conflicting types for ‘mean’; have",
            "undefined reference to `mean(int)'",
        ] {
            assert!(plain(complaint).unwrap().starts_with("`mean` is not declared as"));
        }
    }

    #[test]
    fn an_error_inside_the_students_code_is_left_in_the_compilers_words() {
        assert_eq!(plain("hw.c:3:1: error: ‘mean’ undeclared"), None);
    }
}
