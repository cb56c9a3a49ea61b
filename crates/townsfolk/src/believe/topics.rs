//! Which topics an expression may read, known before it is run.
//!
//! Only speed depends on this being complete: a rule that reads anything else is never ruled out.

use townsfolk_pack::program::{Collection, Expr, Function, Program, Rule};

use crate::schedule::topic::{self, *};

/// What a function reads every time.
#[inline]
pub(super) fn of_function(function: Function) -> u64 {
    use Function::*;
    match function {
        Hour | Minute | Day | Abs | Floor | PlaceKind | ItemKind | Archetype | Invented
        | Within | Fatal | Distance => 0,
        Here => PLACE,
        PlaceOfKind => PLACE | GEOGRAPHY,
        Near | PlaceOf => COMPANY,
        InSight | Holder => COMPANY | CARRIED,
        Alive => COMPANY | OPINION,
        Player | Protected => STORY,
        Regard | Tie => OPINION,
        Grievance | Favour | LastSeen | Weight | Settled => MEMORY,
        Remembers | Saw | Source => MEMORY | PERCEPT,
        Unprocessed => PERCEPT,
        Addressed => SPEECH,
        News => MEMORY | STALE | STORY,
        Willing => QUEST | STORY,
        HasRole | InRole | Claimed | TrustIn | PartyLeader | PartyFocus | Ordered | OrderTarget
        | OrderGiver => PARTY,
    }
}

#[inline]
pub(super) fn of_collection(collection: Collection) -> u64 {
    match collection {
        Collection::Nearby | Collection::Bodies | Collection::Items => COMPANY,
        Collection::PeopleIn => COMPANY | PLACE,
        Collection::Party => COMPANY | PARTY,
        Collection::Known => OPINION,
        Collection::Memories => MEMORY,
        Collection::Errands | Collection::Requests => QUEST,
        Collection::CarriedBy => COMPANY | CARRIED,
        Collection::Carried => CARRIED,
        Collection::Places | Collection::Exits => PLACE | GEOGRAPHY,
    }
}

fn of_fact(fact: u16) -> u64 {
    topic::own(fact) | topic::near(fact) | topic::far(fact) | COMPANY | CARRIED
}

/// The topics of a standing rule's conditions.
pub(crate) fn may_read(program: &Program, rule: &Rule) -> u64 {
    let clauses = rule.guard.when.0.iter().chain(&rule.holds.0).map(|clause| &clause.expr);
    let exprs = clauses.chain(rule.guard.with.iter().map(|binding| &binding.expr));
    let period = if rule.every > 0 { PERIOD } else { 0 };
    exprs
        .filter(|_| rule.is_standing())
        .fold(period, |topics, expr| topics | of_expr(program, expr))
}

fn of_expr(program: &Program, expr: &Expr) -> u64 {
    let own = match *expr {
        Expr::Own(fact) => topic::own(fact) | topic::far(fact),
        Expr::Fact(fact, _) => of_fact(fact),
        Expr::Term(..) => QUEST,
        Expr::Feeling(..) => OPINION,
        Expr::Call(Function::Alive, _) => of_function(Function::Alive) | MEMORY,
        Expr::Call(Function::Distance, _) => {
            program.party.position.iter().fold(0, |topics, &fact| topics | of_fact(fact))
        }
        // These run formulas of the pack's own.
        Expr::Call(Function::News | Function::Willing, _) => !(TURN | UNWATCHED | PERIOD),
        Expr::Call(function, _) => of_function(function),
        Expr::Search(ref search) => of_collection(search.among),
        _ => 0,
    };
    expr.parts().fold(own, |topics, part| topics | of_expr(program, part))
}
