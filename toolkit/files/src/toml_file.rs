//! TOML, with the slips that people make in it named in plain words.

use crate::InputError;

const BACKSLASHES: &str = "between double quotes, a backslash starts an escape such as \\n; \
                           write / in its place, or use 'single quotes'";

/// Parses TOML, naming the line of any fault. The caller adds the file.
pub fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, InputError> {
    if let Some(index) = text.lines().position(has_mangled_path) {
        return Err(InputError::new(BACKSLASHES).at_line(index + 1));
    }
    let text = &with_bare_version(text);
    toml::from_str(text).map_err(|cause| {
        let own_words = cause.message().trim_end();
        let Some(span) = cause.span() else { return InputError::new(own_words) };
        let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let is_syntax = text.parse::<toml::Table>().is_err() && !own_words.contains("duplicate");
        let slip = text.lines().nth(line).filter(|_| is_syntax).and_then(slip_in);
        let is_quoted = own_words.starts_with("invalid type: string")
            && own_words.rsplit(' ').next().is_some_and(|wanted| {
                ["boolean", "f64", "i16", "i64", "u8", "u16", "u32", "u64"].contains(&wanted)
            });
        let remedy = if is_quoted { "; write the value without quotes" } else { "" };
        InputError::new(format!("{}{remedy}", slip.unwrap_or(own_words))).at_line(line + 1)
    })
}

/// `text` with spaces for the quotes in `version = "1"`, which leaves all else where it was.
fn with_bare_version(text: &str) -> String {
    let unquoted = |line: &str| {
        let (key, value) = line.split_once('=')?;
        let number = value.split('#').next()?.trim().trim_matches(['"', '\'']);
        let is_version =
            key.trim().eq_ignore_ascii_case("version") && number.parse::<u32>().is_ok();
        is_version.then(|| line.replace(['"', '\''], " "))
    };
    text.split_inclusive('\n').map(|line| unquoted(line).unwrap_or_else(|| line.into())).collect()
}

/// Whether a line has a Windows path that is good TOML by accident, such as `"art\new.png"`.
fn has_mangled_path(line: &str) -> bool {
    let is_mangled = |value: &toml::Value| {
        let ending =
            |name: &str| name.to_lowercase().rsplit_once('.').map(|(_, end)| end.to_owned());
        value.as_str().is_some_and(|name| {
            name.contains(char::is_control)
                && ending(name).is_some_and(|ending| ["png", "toml"].contains(&ending.as_str()))
        })
    };
    line.contains('\\')
        && line.parse::<toml::Table>().is_ok_and(|keys| keys.values().any(is_mangled))
}

fn slip_in(line: &str) -> Option<&'static str> {
    let code = line.split(" #").next().unwrap_or(line);
    if code.starts_with("```") {
        return Some(
            "this is the fence round a block of code on a web page; delete both such lines",
        );
    }
    let Some((_, value)) = code.split_once('=') else {
        let is_setting = code.trim_start().starts_with(char::is_alphabetic);
        return is_setting
            .then_some("this line has no =; write `key = value`, or start a comment with #");
    };
    let value = value.trim();
    let is_number = |others: &str| {
        value.contains(|c: char| c.is_ascii_digit())
            && value.chars().all(|c| c.is_ascii_digit() || others.contains(c))
    };
    Some(if code.contains(['“', '”', '„', '‘', '’', '«', '»']) {
        "these are curly quotes, as a word processor makes; type straight ones (\")"
    } else if code.contains(|c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200b}') {
        "this line has a no-break or other special space; delete each space, and type it again"
    } else if value.contains('\\') {
        BACKSLASHES
    } else if value.contains(',') && is_number("+-,.") {
        "a number cannot have a comma; write a decimal point, as in 0.5, and nothing between thousands"
    } else if is_number("+-.")
        && (value.ends_with('.') || value.trim_start_matches(['+', '-']).starts_with('.'))
    {
        "a decimal point needs a digit on each side; write 0.5 or 5.0"
    } else if ["true", "false"]
        .iter()
        .any(|truth| value != *truth && value.eq_ignore_ascii_case(truth))
    {
        "write true and false in small letters"
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_is_named_with_its_line() {
        for (line, cause) in [
            (r#"sprites = "C:\Users\me\sheet.png""#, "backslash"),
            (r#"sprites = "art\new.png""#, "backslash"),
            ("gravity = 0,5", "comma"),
            ("gravity = .5 # light", "a digit on each side"),
            ("outfit = “cap”", "curly quotes"),
            ("lives\u{a0}= 3", "no-break"),
            ("```toml", "fence"),
            ("lives: 3", "has no ="),
            ("xray_block = True", "small letters"),
        ] {
            let error =
                parse_toml::<toml::Table>(&format!("a = 1\n{line}\n")).unwrap_err().to_string();
            assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
        }
        let good = "a = 'art\\new.png'\nb = \"art\\\\new.png\"\nc = \"\\t\" # “fine”\n";
        assert_eq!(parse_toml::<toml::Table>(good).unwrap().len(), 3);
    }
}
