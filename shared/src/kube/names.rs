//! Kubernetes' name rules. Lengths are in bytes.

/// A kind of name: the test for it, and the words that tell a user what it must be.
#[derive(Clone, Copy)]
pub struct NameRule {
    test: fn(&str) -> bool,
    /// Such as "must be at most 63 letters".
    pub requirement: &'static str,
}

impl NameRule {
    /// Whether `name` keeps to the rule.
    pub fn allows(self, name: &str) -> bool {
        (self.test)(name)
    }

    /// `Err` is the requirement.
    pub fn check(self, name: &str) -> Result<(), &'static str> {
        if self.allows(name) { Ok(()) } else { Err(self.requirement) }
    }
}

/// Of a DNS label, of a label's value, and of a label key's name.
pub const MAX_LABEL_LENGTH: usize = 63;

/// For a Namespace, a container or a host name.
pub const DNS_LABEL: NameRule = NameRule {
    test: |name| name.len() <= MAX_LABEL_LENGTH && is_dns_part(name),
    requirement: "must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at each end",
};

/// For the names of most objects.
pub const DNS_SUBDOMAIN: NameRule = NameRule {
    test: |name| name.len() <= 253 && name.split('.').all(is_dns_part),
    requirement: "must be 1 to 253 lower-case letters, digits, '-' or '.', \
                  with a letter or digit at each end and on both sides of each '.'",
};

/// For the key of a label or an annotation, and for a resource's name.
pub const LABEL_KEY: NameRule = NameRule {
    test: |key| match key.split_once('/') {
        Some((prefix, name)) => DNS_SUBDOMAIN.allows(prefix) && is_label_name(name),
        None => is_label_name(key),
    },
    requirement: "must be 1 to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end, \
                  after an optional DNS subdomain and '/'",
};

/// For a label's value, which may be empty.
pub const LABEL_VALUE: NameRule = NameRule {
    test: |value| value.is_empty() || is_label_name(value),
    requirement: "must be at most 63 letters, digits, '-', '_' or '.', with a letter or digit at each end",
};

fn is_dns_part(part: &str) -> bool {
    has_alphanumeric_ends(part) && part.bytes().all(is_dns_byte)
}

/// Whether a DNS label may hold this byte.
pub fn is_dns_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')
}

fn is_label_name(name: &str) -> bool {
    name.len() <= MAX_LABEL_LENGTH
        && has_alphanumeric_ends(name)
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'))
}

fn has_alphanumeric_ends(name: &str) -> bool {
    let bytes = name.as_bytes();
    [bytes.first(), bytes.last()].iter().all(|end| end.is_some_and(u8::is_ascii_alphanumeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_rule(rule: NameRule, allowed: &[&str], refused: &[&str]) {
        for name in allowed {
            assert!(rule.allows(name), "{name:?} should pass");
        }
        for name in refused {
            assert!(!rule.allows(name), "{name:?} should fail");
        }
    }

    #[test]
    fn dns_labels() {
        let refused = ["", "-a", "a-", "A", "a.b", "a_b", "a\n", "é", &"a".repeat(64)];
        assert_rule(DNS_LABEL, &["a", "0", "gpu-0", &"a".repeat(63)], &refused);
    }

    #[test]
    fn dns_subdomains_limit_the_whole_and_not_each_part() {
        let refused = ["", ".", "a.", ".a", "a..b", "a.-b", "a.B", &"a".repeat(254)];
        assert_rule(DNS_SUBDOMAIN, &["a", "a.b-c.0", &"a".repeat(253)], &refused);
    }

    #[test]
    fn label_keys() {
        let longest = format!("{}/{}", "a".repeat(253), "B".repeat(63));
        let refused = ["", "/a", "a/", "a/b/c", "A/b", "_a", "a b", &"a".repeat(64)];
        assert_rule(LABEL_KEY, &["a", "A_b.c-D", "nvidia.com/gpu", &longest], &refused);
    }

    #[test]
    fn label_values() {
        assert_rule(
            LABEL_VALUE,
            &["", "A_b.c-D", &"a".repeat(63)],
            &["a/b", "a.", &"a".repeat(64)],
        );
    }
}
