//! Parsers for the values of options.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use summarize::Method;

pub fn ratio(value: &str) -> Result<f64, String> {
    let (number, scale) = value.strip_suffix('%').map_or((value, 1.0), |percent| (percent, 100.0));
    match number.trim().parse::<f64>().map(|number| number / scale) {
        Ok(ratio) if ratio > 0.0 && ratio <= 1.0 => Ok(ratio),
        Ok(number) if scale == 1.0 && number > 1.0 && number <= 100.0 => {
            Err(format!("a ratio is at most 1; for a percentage, write --ratio {number}%"))
        }
        _ => Err("expected a share above 0 and at most 1, such as 0.25 or 25%".into()),
    }
}

pub fn count(value: &str) -> Result<usize, &'static str> {
    value.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number of at least 1")
}

pub fn method() -> impl TypedValueParser<Value = Method> {
    let named = |method: &Method| PossibleValue::new(method.name()).help(method.purpose());
    PossibleValuesParser::new(Method::ALL.iter().map(named)).try_map(|name| name.parse::<Method>())
}
