//! Hiding the parts of a source file that are not code.

use crate::text::pattern;

/// Code in a language like C, with its comments and literals blanked. Offsets stay the same.
pub fn without_comments(code: &str) -> String {
    // A block comment, a line comment, a string or a character.
    let hidden = pattern!(r#"(?s)/\*.*?\*/|//[^\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'"#);
    hidden.replace_all(code, |found: &regex::Captures| " ".repeat(found[0].len())).into_owned()
}

/// The same for Python. The expressions in an f-string's braces are code, and stay.
pub fn without_python_comments(code: &str) -> String {
    let hidden = pattern!(
        r#"(?s)#[^\n]*|(?<f>\b[fF])?(""".*?"""|'''.*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*')"#
    );
    let blanked = |found: &regex::Captures| {
        let mut blanks = " ".repeat(found[0].len());
        if found.name("f").is_some() {
            for hole in pattern!(r#"\{([^{}:!'"]*)"#)
                .captures_iter(&found[0])
                .filter_map(|hole| hole.get(1))
            {
                blanks.replace_range(hole.range(), hole.as_str());
            }
        }
        blanks
    };
    hidden.replace_all(code, blanked).into_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn comments_and_literals_become_spaces() {
        assert_eq!(without_comments(r#"a/*b*/("//",'"');//c"#), "a     (    ,   );   ");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn every_byte_is_kept_in_its_place_or_blanked(code in r#"[/*"'\\\n aé語]{0,40}"#) {
            let blanked = without_comments(&code);
            prop_assert_eq!(blanked.len(), code.len());
            prop_assert!(blanked.bytes().zip(code.bytes()).all(|(new, old)| new == old || new == b' '));
        }
    }
}
