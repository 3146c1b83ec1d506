//! Numbers as people type and read them.

/// Reads a finite number with a point or a comma before its decimals, and perhaps `unit` after it.
/// The error is for the user.
pub(super) fn parse(text: &str, unit: &str) -> Result<f64, String> {
    let text = text.trim();
    let digits: String = text.strip_suffix(unit).unwrap_or(text).split_whitespace().collect();
    let digits = digits.replace('−', "-");
    let value = digits.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite());
    let value = value.ok_or_else(|| format!("{text:?} is not a number"))?;
    if may_mark_thousands(&digits) {
        return Err(format!("{text:?} could be {value} or {}: type one of those", digits.replace(',', "")));
    }
    Ok(value)
}

/// Whether its comma stands where English has one between thousands, as in `1,000`.
fn may_mark_thousands(number: &str) -> bool {
    let Some((before, after)) = number.trim_start_matches(['+', '-']).split_once(',') else { return false };
    (1..=3).contains(&before.len())
        && !before.starts_with('0')
        && after.len() == 3
        && after.bytes().all(|byte| byte.is_ascii_digit())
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
            assert_eq!(parse(text, "m"), Ok(4.5), "{text}");
        }
        assert_eq!(parse("−4 400 000,25", ""), Ok(-4_400_000.25));
        for text in ["", "m", "four", "1,234.5", "4,5,6", "4 ft", "4 mm", "nan", "inf", "1e999"] {
            assert_eq!(parse(text, "m"), Err(format!("{text:?} is not a number")));
        }
    }

    #[test]
    fn a_comma_that_may_mark_thousands_is_refused() {
        for (text, readings) in
            [("1,000", "1 or 1000"), ("−12,500 m", "-12.5 or -12500"), ("999,999", "999.999 or 999999")]
        {
            assert!(parse(text, "m").unwrap_err().contains(readings), "{text}");
        }
        let plain = ["0,125", ",125", "1,25", "1,2500", "1000,125", "1 000,125", "1.000", "1,5e3"];
        let values = [0.125, 0.125, 1.25, 1.25, 1000.125, 1000.125, 1.0, 1500.0];
        assert_eq!(plain.map(|text| parse(text, "m")), values.map(Ok));
    }

    #[test]
    fn numbers_are_shown_short() {
        let shown = [100.0, 4.5, 0.0037, -1e-9, 4_400_000.123_45].map(format);
        assert_eq!(shown, ["100", "4.5", "0.0037", "0", "4400000.123"]);
    }
}
