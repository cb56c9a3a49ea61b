//! Recognises the yaPOSH dialect, so that its plans get one clear message.
//!
//! This runs only on a file that failed to parse, so it cannot refuse a good plan.

use super::Mistake;
use super::read::Form;

/// Finds the first `vars`, `$variable` or call with arguments.
pub(super) fn find(forms: &[Form]) -> Option<Mistake> {
    forms.iter().enumerate().find_map(|(index, form)| {
        let next = forms.get(index + 1);
        let defined_here = index == 1 && forms[0].is("AP");
        let feature = match form.atom() {
            None => return find(form.list()?),
            Some(_) if form.is("vars") && (index == 0 || next?.list().is_some()) => "`vars`",
            Some(atom) if atom.starts_with('$') => "variables",
            Some(_) if !defined_here && is_call(form, next?) => "call arguments",
            Some(_) => return None,
        };
        let message =
            format!("this plan uses {feature} from the yaPOSH dialect, which is not supported");
        Some(Mistake::new(&form.span, message).help(
            "write a separate action, sense or competence for each set of arguments, \
             or write the plan as a pack",
        ))
    })
}

/// A name that touches a list is not enough: editors write a rate as `flee(seconds 1)`.
fn is_call(name: &Form, list: &Form) -> bool {
    let is_argument = |form: &Form| {
        form.text().is_some()
            || form.is("true")
            || form.is("false")
            || form.atom().is_some_and(|atom| !atom.starts_with(char::is_alphabetic))
    };
    name.span.end == list.span.start
        && !["goal", "trigger", "drives", "elements"].iter().any(|keyword| name.is(keyword))
        && list.list().is_some_and(|items| items.first().is_none_or(is_argument))
}
