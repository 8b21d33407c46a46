//! Whether types go together, judged before there is any value.

use serde_json::Value;

use super::{
    Kinds,
    field::{alternatives, choices, items, member, properties, required},
    validate,
};
use crate::model::Object;

/// Whether values of `source` can fit `target`. Those that only may are validated in the run.
pub fn can_fit(source: &Object, target: &Object) -> bool {
    if let Some(choices) = choices(source) {
        return choices.iter().any(|choice| validate(target, choice).is_ok());
    }
    let shared = Kinds::of(source) & Kinds::of(target);
    // Two types that share only null go together no better than they would without it.
    let is_only_null = shared == Kinds::NULL && Kinds::of(source) != Kinds::NULL;
    if shared == Kinds::NONE || is_only_null {
        return false;
    }
    if let Some(mut all) = alternatives(source) {
        return all.any(|each| can_fit(each, target));
    }
    if let Some(mut all) = alternatives(target) {
        return all.any(|each| can_fit(source, each));
    }
    match shared {
        Kinds::LIST => can_fit(items(source), items(target)),
        Kinds::RECORD => {
            required(target).all(|name| member(source, name).is_some())
                && required(source).all(|name| member(target, name).is_some())
                && properties(source).all(|(name, field)| {
                    member(target, name).is_none_or(|wanted| can_fit(field, wanted))
                })
        }
        _ => true,
    }
}

/// One of the options of `source`, or of its fields or items, that all the `targets` would refuse.
pub fn lost_choice<'a>(source: &'a Object, targets: &[&Object]) -> Option<&'a Value> {
    targets.first()?;
    if let Some(choices) = choices(source) {
        let is_refused = |choice| targets.iter().all(|target| validate(target, choice).is_err());
        return choices.iter().find(|choice| !choice.is_null() && is_refused(choice));
    }
    if let Some(mut all) = alternatives(source) {
        return all.find_map(|each| lost_choice(each, targets));
    }
    let mut places = Vec::new();
    for &target in targets {
        match alternatives(target) {
            Some(all) => places.extend(all),
            None => places.push(target),
        }
    }
    places.retain(|place| Kinds::of(place).overlaps(Kinds::of(source)));
    if source.contains_key("items") {
        return lost_choice(items(source), &Vec::from_iter(places.into_iter().map(items)));
    }
    properties(source).find_map(|(name, field)| {
        lost_choice(field, &Vec::from_iter(places.iter().filter_map(|it| member(it, name))))
    })
}
