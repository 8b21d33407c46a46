//! Telling a credential written into a tool's settings from ordinary text.

use crate::order::Order;
use std::ops::Range;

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

/// A credential's bytes in a text, and a word for what it is.
pub type Found<'a> = (Range<usize>, &'a str);

/// In the value of a header or an environment variable.
pub fn in_value<'a>(name: &'a str, value: &'a str) -> Vec<Found<'a>> {
    let secret = match value.trim().split_once(' ') {
        Some((scheme, rest)) if is_among(scheme, &SCHEMES) => Some(rest),
        _ => Some(value).filter(|value| is_secret_name(name) && !is_among(value.trim(), &SCHEMES)),
    };
    match secret.map(str::trim).filter(|secret| is_literal(secret)) {
        Some(secret) => vec![(span(value, secret), name)],
        None => in_address(value),
    }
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
    let parameters =
        query.filter_map(|pair| pair.split_once('=')).filter(|it| is_secret_name(it.0));
    let webhook = ["hooks.slack.com/services/", "discord.com/api/webhooks/"]
        .iter()
        .find_map(|host| Some(("webhook", url.split_once(host)?.1.split('?').next()?)));
    let words = url.split(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c));
    let tokens = words.filter(|word| is_token(word)).map(|word| ("token", word));

    let candidates = password.into_iter().chain(parameters).chain(webhook).chain(tokens);
    let literals = candidates.filter(|(_, value)| is_literal(value));
    let mut found: Vec<_> = literals.map(|(name, value)| (span(url, value), name)).collect();
    found.order_by_key(|(at, _)| at.start);
    found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    found
}

fn is_token(word: &str) -> bool {
    word.len() >= SHORTEST_TOKEN
        && TOKEN_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        && word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
}

/// Whether the file itself gives the value, not the environment or an argument.
fn is_literal(value: &str) -> bool {
    let is_argument = value.starts_with('{') && value.ends_with('}') && !value.contains('"');
    !value.is_empty()
        && !value.contains("${")
        && !is_argument
        && !is_among(value, &["true", "false", "none"])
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
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
