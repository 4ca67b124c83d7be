//! What the solution's source says about how it should be recorded.

use crate::submission::Project;
use crate::text::pattern;

const RANDOM_NUMBERS: &str =
    r"(?i-u)random|\b[sdlm]?rand(48|_r|int|range)?\b|shuffle|\bsecrets\b|\buuid";

pub fn draws_random_numbers(solution: &Project) -> bool {
    pattern!(RANDOM_NUMBERS).is_match(&all_text(solution))
}

/// Whether its games may differ, through random numbers or the clock.
pub fn may_be_random(solution: &Project) -> bool {
    draws_random_numbers(solution)
        || pattern!(r"(?i-u)\btime *\(|\bchrono\b").is_match(&all_text(solution))
}

/// With its driver, and the provided files that it names.
fn all_text(solution: &Project) -> String {
    let mut text = solution.text();
    text.extend(solution.driver.iter().map(|driver| &*driver.text));
    for file in &solution.provided.files {
        if text.contains(file.base_name().split('.').next().unwrap_or_default()) {
            text += &String::from_utf8_lossy(&file.bytes);
        }
    }
    text
}

/// Whether a driver's `transcript` has words that the solution's functions print, and the driver does not.
pub fn prints_own_words(solution: &Project, transcript: &str) -> bool {
    let Some(driver) = &solution.driver else { return false };
    let printed_text = pattern!(r#"(?:print\w*|puts|cout)[^"'\n;]*["']([^"\n]*)"#);
    let source = solution.text();
    let texts = printed_text.captures_iter(&source).map(|found| found.extract::<1>().1[0]);
    let mut words =
        texts.flat_map(|text| pattern!(r"\p{L}{3,}").find_iter(text)).map(|word| word.as_str());
    words.any(|word| transcript.contains(word) && !driver.text.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::{Language, Source};

    fn solution(text: &str) -> Project {
        let driver = Some(Source::named("driver.py", "print('Result', f())"));
        Project {
            driver,
            ..Project::of_sources(Language::Python, vec![Source::named("a.py", text)])
        }
    }

    #[test]
    fn a_word_that_only_holds_rand_is_no_mention_of_randomness() {
        assert!(!may_be_random(&solution("printf(\"Grand total\"); int operand, brand;")));
        for code in ["rand()", "srand(1)", "import random", "new SecureRandom()", "\0rand\0"] {
            assert!(may_be_random(&solution(code)), "{code}");
        }
    }

    #[test]
    fn a_printed_word_is_the_students_own_and_a_returned_one_is_not() {
        assert!(prints_own_words(&solution("def f(): print('Hello')"), "Hello\nResult None"));
        assert!(!prints_own_words(
            &solution("def f(): return 'Hello'\nprint('Result')"),
            "Result Hello"
        ));
    }
}
