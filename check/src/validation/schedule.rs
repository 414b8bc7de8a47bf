//! A CronJob's schedule. What is doubtful passes.

const DESCRIPTORS: [&str; 7] =
    ["@annually", "@daily", "@hourly", "@midnight", "@monthly", "@weekly", "@yearly"];

/// The least and the greatest value of each field, and the names of its values.
const FIELDS: [(u32, u32, &str); 5] = [
    (0, 59, ""),
    (0, 23, ""),
    (1, 31, ""),
    (1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    (0, 6, "sun mon tue wed thu fri sat"),
];

pub fn is_valid(schedule: &str) -> bool {
    if schedule.starts_with('@') {
        return DESCRIPTORS.contains(&schedule) || schedule.starts_with("@every ");
    }
    // A CronJob that was stored with a time zone here may keep it.
    if schedule.contains("TZ=") {
        return true;
    }
    let fields: Vec<_> = schedule.split_whitespace().collect();
    let is_sound = |(field, bounds): (&&str, _)| {
        field.split(',').filter(|range| !range.is_empty()).all(|range| is_range(range, bounds))
    };
    fields.len() == FIELDS.len() && fields.iter().zip(FIELDS).all(is_sound)
}

/// Such as `5`, `1-5`, `*/10` or `mon-fri`.
fn is_range(range: &str, (least, greatest, names): (u32, u32, &str)) -> bool {
    let (span, step) = range.split_once('/').unwrap_or((range, "1"));
    let value = |text: &str| {
        let mut named = (least..).zip(names.split_whitespace());
        let number =
            named.find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(number, _)| number);
        number.or(text.parse().ok()).filter(|number| (least..=greatest).contains(number))
    };
    let (first, last) = span.split_once('-').unwrap_or((span, span));
    let is_span = matches!(first, "*" | "?")
        || value(first).zip(value(last)).is_some_and(|(first, last)| first <= last);
    is_span && step.parse::<u32>().is_ok_and(|step| step > 0)
}
