//! What must always be true between two calls.

use townsfolk_pack::program::{Detail, Subject, Term};

use crate::decide::Stage;
use crate::id::NEVER;
use crate::world::{Held, Pending, Status, Stored, View};
use crate::{limit, memory};

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

pub(crate) fn check(view: View<'_>) -> Result<(), String> {
    let state = view.state;
    let mut counts = rustc_hash::FxHashMap::<u32, u32>::default();
    let mut count = |event: u32| *counts.entry(event).or_default() += 1;
    for (who, person) in (1..).zip(&state.characters[1..]) {
        check_mind(view, who)?;
        for intention in &person.mind.intentions {
            let held =
                view.program.rules[intention.rule as usize].event_registers.count_ones() as usize;
            intention.variables.iter().rev().take(held).for_each(|&event| count(event));
        }
        let (affairs, memories) = (state.affairs(who), person.lore.memories());
        let known =
            affairs.percepts.iter().map(|p| p.event).chain(memories.iter().map(|m| m.event));
        let mut stories: Vec<_> = known.clone().map(|event| state.events[event].story).collect();
        stories.sort_unstable();
        ensure!(
            stories.windows(2).all(|pair| pair[0] != pair[1]),
            "character {who} holds a story twice"
        );
        known.chain(affairs.speeches.iter().copied()).for_each(&mut count);

        let place = &state.places[person.place as usize];
        let seated = match person.status {
            Status::Active if person.place != 0 => {
                place.living.get(person.seat as usize) == Some(&who)
            }
            Status::Dead if person.place != 0 => {
                place.bodies.get(person.seat as usize) == Some(&who)
            }
            _ => true,
        };
        ensure!(seated, "character {who} is not where its place says");
        ensure!(
            affairs.carried.iter().all(|&item| state.items[item as usize].held == Held::By(who)),
            "character {who} carries another's item"
        );
    }
    check_ground(view)?;
    for (id, errand) in
        state.quests.ids().into_iter().filter_map(|id| Some((id, state.quests.get(id)?)))
    {
        errand.events().into_iter().for_each(&mut count);
        let removed = [Term::Giver, Term::Taker]
            .iter()
            .any(|&term| state.character(errand[term]).status == Status::Removed);
        ensure!(!(errand.is_live() && removed), "quest {id} is live, but a party to it is gone");
        ensure!(
            !errand.is_live() || errand.due <= errand.deadline,
            "quest {id} could outlast its deadline"
        );
    }
    state.pending.iter().for_each(|pending| {
        if let Pending::Event(event, _) = pending {
            count(*event)
        }
    });
    state.events.iter().for_each(|(_, stored)| count(stored[Detail::About]));
    for (event, stored) in state.events.iter() {
        let counted = counts.remove(&event).unwrap_or(0);
        ensure!(
            stored.references == counted,
            "event {} counts {} references but has {counted}",
            stored.serial,
            stored.references
        );
    }
    ensure!(counts.keys().all(|&event| event == 0), "something refers to a freed event");
    ensure!(state.outbox.is_empty(), "a message was left uncommitted");
    Ok(())
}

/// Places, items and the lists that hold them agree.
fn check_ground(view: View<'_>) -> Result<(), String> {
    let (state, roster) = (view.state, &view.state.rosters[Subject::Item as usize]);
    for (n, place) in (0..).zip(&state.places) {
        for (seats, status) in [(&place.living, Status::Active), (&place.bodies, Status::Dead)] {
            let sits = |(seat, &who): (u32, &u32)| {
                let person = state.character(who);
                (person.place, person.seat, person.status) == (n, seat, status)
            };
            ensure!((0..).zip(seats).all(sits), "place {n} lists somebody who is not there");
        }
        let lies_here = |&item: &u32| state.items[item as usize].held == Held::In(n);
        ensure!(place.items.iter().all(lies_here), "place {n} lists an item that is not there");
    }
    for (n, item) in (1..).zip(&state.items[1..]) {
        let listed = match item.held {
            Held::By(who) => state.affairs(who).carried.get(item.seat as usize),
            Held::In(place) => state.places[place as usize].items.get(item.seat as usize),
            Held::Nowhere | Held::Destroyed => Some(&n),
        };
        ensure!(listed == Some(&n), "item {n} is not where its holder says");
        let known = roster.find(item.id) == Some(n);
        ensure!(known != roster.vacant.contains(&n), "item {n} cannot be found by its id");
    }
    let lost = |stored: &&Stored| roster.vacant.contains(&stored[Detail::Item]);
    let lost = state.events.iter().map(|(_, stored)| stored).find(lost).map(|stored| stored.serial);
    lost.map_or(Ok(()), |serial| Err(format!("event {serial} names a forgotten item")))
}

fn check_mind(view: View<'_>, who: u32) -> Result<(), String> {
    let (state, person, archetype) = (view.state, view.state.character(who), view.archetype(who));
    let (intentions, lore, affairs) = (&person.mind.intentions, &person.lore, state.affairs(who));
    let running: Vec<_> =
        intentions.iter().filter(|i| matches!(i.stage, Stage::Acting | Stage::Waiting)).collect();
    ensure!(
        intentions.iter().filter(|i| i.incumbent).count() <= 1,
        "character {who} has two incumbents"
    );
    ensure!(running.iter().all(|i| i.incumbent), "character {who} acts without control");
    ensure!(
        running.is_empty() == (person.mind.deadline == NEVER),
        "character {who} has a deadline without an action, or the reverse"
    );
    ensure!(
        intentions.is_sorted_by_key(|i| std::cmp::Reverse(i.priority)),
        "character {who} has intentions out of order"
    );
    ensure!(
        intentions.len() <= 2 * limit::TRIGGERED + view.plan(who).standing.len(),
        "character {who} has too many intentions"
    );
    ensure!(
        person.status == Status::Active || running.is_empty(),
        "character {who} acts while {}",
        person.status
    );
    if matches!(person.status, Status::Dead | Status::Removed) {
        ensure!(
            intentions.is_empty() && state.schedule.wheel.due(who) == NEVER,
            "character {who} is {} but not cleaned up",
            person.status
        );
    }
    let tied = lore.known().iter().zip(lore.held()).filter(|(_, held)| held.is(memory::Held::TIED));
    let ties = affairs.ties.len();
    ensure!(
        tied.clone().count() == ties && tied.into_iter().all(|(&of, _)| affairs.tie_with(of) != 0),
        "character {who} has ties and opinions that disagree"
    );
    let bounded = affairs.percepts.len() <= archetype.short_term.into()
        && lore.memories().len() <= archetype.memories.into()
        && lore.known().len() <= usize::from(archetype.opinions) + ties
        && affairs.speeches.len() <= limit::SPEECHES;
    ensure!(bounded, "character {who} is over a capacity");
    Ok(())
}
