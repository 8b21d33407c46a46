//! Telling a credential written into a tool's settings from ordinary text.

use std::ops::Range;

use crate::order::Order;

/// The last word of a header, parameter or variable whose value is a credential.
const SECRET_WORDS: [&str; 15] = [
    "apikey",
    "apitoken",
    "auth",
    "authorization",
    "cookie",
    "credential",
    "credentials",
    "key",
    "passwd",
    "password",
    "pwd",
    "secret",
    "sig",
    "signature",
    "token",
];

/// Words before it that make it something else, as in `Idempotency-Key`.
const HARMLESS_WORDS: [&str; 12] = [
    "cache",
    "continuation",
    "idempotency",
    "issue",
    "next",
    "no",
    "page",
    "partition",
    "project",
    "public",
    "routing",
    "sort",
];

const SCHEMES: [&str; 5] = ["apikey", "basic", "bearer", "bot", "token"];

/// How well-known services start their tokens.
const TOKEN_PREFIXES: [&str; 13] = [
    "AIza",
    "AKIA",
    "eyJ",
    "gho_",
    "ghp_",
    "ghs_",
    "github_pat_",
    "glpat-",
    "hf_",
    "sk-",
    "sk_live_",
    "xoxb-",
    "xoxp-",
];
const SHORTEST_TOKEN: usize = 20;
/// Beside a `${NAME}`, a shorter word is taken for a prefix or an option, as in `prod_${KEY}`.
const SHORTEST_FRAGMENT: usize = 6;

/// How webhook addresses start, and how many ids come before the secret in the path.
const WEBHOOKS: [(&str, usize); 2] =
    [("hooks.slack.com/services/", 2), ("discord.com/api/webhooks/", 1)];
/// What may follow the secret.
const WEBHOOK_FORMATS: [&str; 2] = ["github", "slack"];

/// A credential's bytes in a text, and a word for what it is.
pub type Found<'a> = (Range<usize>, &'a str);

/// In the value of a header or an environment variable.
pub fn in_value<'a>(name: &'a str, value: &'a str) -> Vec<Found<'a>> {
    let secret = match value.trim().split_once(' ') {
        Some((scheme, rest)) if is_among(scheme, &SCHEMES) => Some(rest),
        // Any service may have a scheme of its own: `SSWS ${TOKEN}`.
        Some((scheme, rest))
            if is_filled_in(rest)
                && scheme.len() < SHORTEST_TOKEN
                && (is_among(name, &["authorization", "proxy-authorization"])
                    || (is_secret_name(name) && names_a_key(scheme))) =>
        {
            Some(rest)
        }
        _ => Some(value).filter(|value| is_secret_name(name) && !is_among(value.trim(), &SCHEMES)),
    };
    let parts = literal_parts(secret.unwrap_or_default().trim());
    if parts.is_empty() {
        return in_address(value);
    }
    parts.into_iter().map(|part| (span(value, part), name)).collect()
}

/// In one of a command's arguments, which may be the value of the flag before it.
pub fn in_argument<'a>(before: Option<&'a str>, argument: &'a str) -> Vec<Found<'a>> {
    let flag = before.filter(|flag| flag.starts_with('-') && !flag.contains('='));
    let named = argument.split_once(['=', ':']).filter(|(name, _)| is_secret_name(name));
    let (name, value) = match (named, flag) {
        (Some(pair), _) if !argument.contains("://") => pair,
        (_, Some(flag)) if !argument.starts_with('-') => (flag, argument),
        _ => return in_address(argument),
    };
    let offset = span(argument, value).start;
    let shifted = |(at, name): Found<'a>| (at.start + offset..at.end + offset, name);
    in_value(name, value).into_iter().map(shifted).collect()
}

/// In an address's password, its query, or anywhere in the shape of a well-known token. Sorted.
pub fn in_address(url: &str) -> Vec<Found<'_>> {
    let authority = url.split_once("://").and_then(|(_, rest)| rest.split(['/', '?', '#']).next());
    let login = authority.and_then(|authority| authority.rsplit_once('@')).map(|(login, _)| login);
    let password = login.map(|login| match login.split_once(':') {
        Some((user, "")) => ("token", user),
        Some((_, password)) => ("password", password),
        None => ("token", if login.len() >= SHORTEST_TOKEN { login } else { "" }),
    });
    let query = url.split_once('?').into_iter().flat_map(|(_, query)| query.split(['&', '#']));
    let parameters = query.filter_map(|pair| pair.split_once('=')).filter(|(name, value)| {
        is_secret_name(name) || (is_among(name, &["appid", "app_id"]) && looks_random(value))
    });
    let bot = url
        .split_once("api.telegram.org/")
        .and_then(|(_, path)| path.trim_prefix("file/").strip_prefix("bot")?.split('/').next());
    let webhook = WEBHOOKS.iter().find_map(|&(host, ids)| {
        let path = url.split_once(host)?.1.split('?').next()?;
        let secret = if is_filled_in(path) { path.split('/').take(ids + 1).last()? } else { path };
        (!is_among(secret, &WEBHOOK_FORMATS)).then_some(("webhook", secret))
    });
    let tokens = bot.into_iter().chain(tokens_in(url)).map(|word| ("token", word));

    let candidates = password.into_iter().chain(parameters).chain(webhook).chain(tokens);
    let mut found = Vec::new();
    for (name, value) in candidates {
        found.extend(literal_parts(value).into_iter().map(|part| (span(url, part), name)));
    }
    found.order_by_key(|(at, _)| at.start);
    found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    found
}

/// The first credential in free text: a well-known token, or one in an address.
pub fn credential_in(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || "()<>\"'`".contains(c));
    let addresses = words.filter(|word| word.contains("://"));
    let addresses = addresses.map(|url| url.trim_end_matches(['.', ',', ';', ':', '!', '?', ']']));
    let mut found = addresses.filter_map(|url| Some(&url[in_address(url).first()?.0.clone()]));
    tokens_in(text).next().or_else(|| found.next())
}

fn tokens_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c));
    words.filter(|word| is_token(word))
}

/// Whether a comment, or a line of a file that could not be read, might hold a credential.
pub fn may_hold_credential(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c));
    !in_address(line).is_empty() || words.any(|it| is_secret_name(it) || is_among(it, &SCHEMES))
}

/// As the schemes `Api-Key` and `ApiToken` do.
fn names_a_key(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.ends_with("key") || word.ends_with("token")
}

/// As the cookies `sid`, `JSESSIONID` and `csrftoken` do.
fn names_a_session(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let endings = ["csrf", "sess", "sessid", "session", "sessionid", "sid", "token", "xsrf"];
    endings.iter().any(|ending| word.trim_suffix("_id").ends_with(ending))
}

/// Whether a run of letters and digits is too long for any name.
fn looks_random(run: &str) -> bool {
    run.len() >= SHORTEST_TOKEN
        && run.contains(|c: char| c.is_ascii_digit())
        && run.contains(|c: char| c.is_ascii_alphabetic())
}

fn random_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| looks_random(run))
}

fn has_token_prefix(word: &str) -> bool {
    TOKEN_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}

fn is_token(word: &str) -> bool {
    word.len() >= SHORTEST_TOKEN
        && has_token_prefix(word)
        && word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
}

/// Whether the environment or an argument gives some of the value.
fn is_filled_in(value: &str) -> bool {
    value.contains("${") || (value.starts_with('{') && value.ends_with('}') && !value.contains('"'))
}

/// What the file itself gives of a value that stands where a credential belongs.
fn literal_parts(value: &str) -> Vec<&str> {
    if !is_filled_in(value) {
        let is_nothing = value.is_empty() || is_among(value, &["true", "false", "none"]);
        return if is_nothing { Vec::new() } else { vec![value] };
    }
    // `${HOME}/key.json` says where a credential is kept.
    let is_path = value.split_once('}').is_some_and(|(_, rest)| rest.starts_with(['/', '\\']));
    if value.contains("://") {
        return Vec::new();
    } else if is_path && value.starts_with("${") {
        return random_runs(value.split_once('}').map_or("", |(_, rest)| rest)).collect();
    }
    let words = value.split(|c: char| c.is_whitespace() || "${}:;,&=\"'".contains(c));
    words.filter(|word| is_fragment(value, word)).collect()
}

/// Whether a word of a partly filled-in value is some of the credential.
fn is_fragment(value: &str, word: &str) -> bool {
    let at = span(value, word);
    let (before, after) = (&value[..at.start], value[at.end..].trim_start_matches(['"', '\'']));
    // Base64 ends in `=` too, but then no value follows.
    let names_a_value = after.starts_with(':')
        || after.strip_prefix('=').is_some_and(|rest| rest.starts_with(|c| !"=;,& ".contains(c)));
    let is_known_prefix = word.ends_with(['-', '_']) && has_token_prefix(word);
    let label = before.strip_suffix('=').and_then(|it| it.rsplit([' ', ';', ',', '&']).next());
    let is_option = label.is_some_and(|label| !is_secret_name(label) && !names_a_session(label))
        && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && word.len() < SHORTEST_TOKEN
        && !after.starts_with('=');
    let is_harmless =
        word.len() < SHORTEST_FRAGMENT || names_a_value || is_known_prefix || is_option;
    let is_certain = is_token(word) || random_runs(word).next().is_some();
    !before.ends_with('{') && (is_certain || !is_harmless)
}

fn is_secret_name(name: &str) -> bool {
    let mut spaced = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_ascii_uppercase() && spaced.ends_with(|last: char| last.is_ascii_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let mut words = spaced.rsplit(|c: char| !c.is_ascii_alphanumeric());
    words.next().is_some_and(|last| is_among(last, &SECRET_WORDS))
        && !words.next().is_some_and(|before| is_among(before, &HARMLESS_WORDS))
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| other.eq_ignore_ascii_case(word))
}

/// Where a slice of a text lies in it.
fn span(text: &str, part: &str) -> Range<usize> {
    text.substr_range(part).expect("the part was cut from this text").into()
}
