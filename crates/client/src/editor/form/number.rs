//! Numbers as people type and read them.

/// Reads a finite number with a point or a comma before its decimals, and perhaps `unit` after it.
pub(super) fn parse(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim();
    let digits: String = text.strip_suffix(unit).unwrap_or(text).split_whitespace().collect();
    digits.replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite())
}

/// To the thousandth, or the millionth if it is small, with no zeros at the end.
pub(super) fn format(value: f64) -> String {
    let decimals = if value.abs() < 0.1 { 6 } else { 3 };
    let text = format!("{value:.decimals$}");
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        text => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_as_good_as_a_point() {
        for text in ["4.5", "4,5", " +4,50 ", "4,5 m", "4.5m", "45e-1"] {
            assert_eq!(parse(text, "m"), Some(4.5), "{text}");
        }
        assert_eq!(parse("−4 400 000,25", ""), Some(-4_400_000.25));
        for text in ["", "m", "four", "1,234.5", "4,5,6", "4 ft", "4 mm", "nan", "inf", "1e999"] {
            assert_eq!(parse(text, "m"), None, "{text}");
        }
    }

    #[test]
    fn numbers_are_shown_short() {
        let shown = [100.0, 4.5, 0.0037, -1e-9, 4_400_000.123_45].map(format);
        assert_eq!(shown, ["100", "4.5", "0.0037", "0", "4400000.123"]);
    }
}
