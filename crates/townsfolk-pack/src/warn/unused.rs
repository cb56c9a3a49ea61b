//! What nothing in the pack brings about: events, goals, speeches, quests and places.
//!
//! A host may report any event, hand out any goal and put anyone anywhere. So these warnings are
//! only for a pack that leaves nothing to its host, and `by_host = true` answers each of them.

use std::collections::BTreeSet;

use super::Survey;
use crate::program::{Effect, Meaning, Op};
use crate::source::{Role, Span};
use crate::tree::Value;

fn help(mend: &str, host_does: &str, section: &str, name: &str) -> String {
    format!("{mend}; if {host_does}, put `by_host = true` in [{section}.{name}]")
}

impl<'p> Survey<'p> {
    /// Whether the pack says who there is and what every verb does.
    pub(super) fn is_whole(&self) -> bool {
        let mut verbs = self.program.verbs.iter().map(|(_, verb)| verb);
        !self.program.cast.is_empty()
            && verbs.all(|v| !v.effects.is_empty() || v.lasts.is_some() || v.walks_to.is_some())
    }

    /// The goals of each archetype, faction and cast member, with those that come along with them.
    pub(super) fn holders(&self) -> impl Iterator<Item = (&'p [u16], &'p [u16])> + use<'p> {
        let program = self.program;
        let kinds = program.archetypes.iter().map(|(_, archetype)| &*archetype.goals);
        let groups = kinds.chain(program.factions.iter().map(|(_, faction)| &*faction.goals));
        let cast = program.cast.iter().map(|(_, member)| {
            (
                &*member.goals,
                member.archetype.map_or(&[][..], |kind| &program.archetypes[kind].goals),
            )
        });
        groups.map(|goals| (goals, &[][..])).chain(cast)
    }

    pub(super) fn unused(&self) {
        if self.is_whole() {
            let raised = self.raised();
            self.awaited_events(&raised);
            self.speeches(&raised);
            self.goals();
            self.unasked_quests(&raised);
            self.places();
        }
    }

    /// The kinds of event and speech that something brings about.
    fn raised(&self) -> BTreeSet<u16> {
        let (program, party) = (self.program, &self.program.party);
        let by_steps = program.nodes.iter().filter_map(|node| match node.op {
            Op::Speak(kind, _) | Op::Observe(kind, _) | Op::Invent(kind, ..) => Some(kind),
            _ => None,
        });
        let effects = program.verbs.iter().flat_map(|(_, verb)| &verb.effects);
        let by_verbs = effects.filter_map(|effect| match effect {
            Effect::Report(kind, ..) => Some(*kind),
            _ => None,
        });
        let (leader, trust) = (&party.leader, &party.trust);
        let by_parties = [
            party.announces,
            leader.orders,
            leader.takes_command,
            trust.pulled_weight,
            trust.held_back,
        ];
        let by_host = program.events.iter().map(|(kind, _)| kind).filter(|&kind| {
            ["event", "speech"]
                .iter()
                .any(|section| self.is_by_host(section, program.events.name(kind)))
        });
        (by_steps.chain(by_verbs).chain(by_host))
            .chain(program.occasions.into_iter().chain(by_parties).flatten())
            .chain(program.events.iter().filter_map(|(_, event)| event.grows_into))
            .chain(program.backstory.iter().map(|story| story.kind))
            .collect()
    }

    fn awaited_events(&self, raised: &BTreeSet<u16>) {
        let (program, events) = (self.program, &self.program.events);
        let check = |kinds: &[u16], span: Span, outcome: &dyn Fn() -> String| {
            // A player can say any speech.
            let may_come = |kind: &u16| raised.contains(kind) || events[*kind].speech.is_some();
            if let Some(&first) = kinds.first().filter(|_| !kinds.iter().any(may_come)) {
                let name = events.name(first);
                let mend = format!("add `report('{name}')` to a verb's `effects`");
                let message = format!("{}: nothing makes `{name}` happen", outcome());
                self.warn(span, message, help(&mend, "your game reports it", "event", name));
            }
        };
        let at_on = |written: &Value| written.get("on").unwrap_or(written).span;
        for rule in &program.rules {
            let kinds = [&*rule.on, &*rule.on_learning].concat();
            check(&kinds, rule.span, &|| format!("`{}` can never start", rule.name));
        }
        for (position, quest) in program.quests.iter() {
            let name = program.quests.name(position);
            for (step, written) in quest.steps.iter().zip(self.listed("quest", name, "step")) {
                check(&step.on, at_on(written), &|| {
                    format!("the quest `{name}` can never be completed")
                });
            }
            for (ending, written) in quest.endings.iter().zip(self.listed("quest", name, "ending"))
            {
                check(&ending.on, at_on(written), &|| "this ending never comes".into());
            }
        }
        for written in program.tree.get("appraisal").map_or(&[][..], Value::as_list) {
            let on = written.get("on").map_or(&[][..], Value::as_list);
            let kinds: Vec<_> = on.iter().filter_map(|name| events.find(name.as_text()?)).collect();
            check(&kinds, at_on(written), &|| "this appraisal never applies".into());
        }
    }

    fn speeches(&self, raised: &BTreeSet<u16>) {
        let events = &self.program.events;
        // One that somebody waits to hear is plainly meant for players.
        let answered: BTreeSet<_> = self.program.rules.iter().flat_map(|rule| &rule.on).collect();
        for (kind, event) in events.iter() {
            if event.speech.as_ref().is_some_and(|speech| speech.means.is_none())
                && !(raised.contains(&kind) || answered.contains(&kind) || event.awaited)
            {
                let name = events.name(kind);
                let mend = format!("add `{name}(...)` to a goal's `do`");
                let help = help(&mend, "it is for players or your game", "speech", name);
                self.warn(event.span, format!("no character ever says `{name}`"), help);
            }
        }
    }

    fn goals(&self) {
        let had: BTreeSet<_> = self.holders().flat_map(|(goals, _)| goals).collect();
        for (goal, _) in self.program.goals.iter().filter(|(goal, _)| !had.contains(goal)) {
            let name = self.program.goals.name(goal);
            if let Some(entry) =
                self.declaration("goal", name).filter(|_| !self.is_by_host("goal", name))
            {
                let mend = "list it in the `goals` of a cast member, an archetype or a faction";
                let help = help(mend, "your game hands it out", "goal", name);
                self.warn(entry.span, format!("nobody has the goal `{name}`"), help);
            }
        }
    }

    fn unasked_quests(&self, raised: &BTreeSet<u16>) {
        let program = self.program;
        let means = |&kind: &u16| program.events[kind].speech.as_ref()?.means;
        let anyone_asks = raised.iter().filter_map(means).any(|meaning| meaning == Meaning::Offer);
        for (position, quest) in program.quests.iter() {
            let name = program.quests.name(position);
            let mend = match (quest.motives.is_empty(), anyone_asks) {
                _ if self.is_by_host("quest", name) => continue,
                (true, _) => format!("give it a [[quest.{name}.motive]]"),
                (false, false) => "have a goal say a speech that means `offer`".into(),
                (false, true) => continue,
            };
            let help = help(&mend, "your game offers it", "quest", name);
            self.warn(quest.span, format!("nobody ever asks for the quest `{name}`"), help);
        }
    }

    fn places(&self) {
        let places = &self.program.places;
        let mut exits = vec![Vec::new(); places.len()];
        for (from, to) in
            places.iter().flat_map(|(n, place)| place.exits.iter().map(move |&to| (n, to)))
        {
            exits[usize::from(from)].push(to);
            exits[usize::from(to)].push(from);
        }
        // With a map, or with no exits at all, it is not exits that join places.
        if exits.iter().all(Vec::is_empty)
            || self.program.sources.files().any(|(_, f)| f.role == Role::Map)
        {
            return;
        }
        // Each place gets the first of those that it is joined to.
        let (mut firsts, mut sizes) = (vec![None; places.len()], vec![0_u32; places.len()]);
        for (first, _) in places.iter() {
            let mut ahead = vec![first];
            while let Some(place) = ahead.pop().map(usize::from) {
                if firsts[place].is_none() {
                    firsts[place] = Some(first);
                    sizes[usize::from(first)] += 1;
                    ahead.extend(&exits[place]);
                }
            }
        }
        let size = |place: u16| sizes[usize::from(place)];
        let main =
            places.iter().map(|(n, _)| n).min_by_key(|&n| std::cmp::Reverse(size(n))).unwrap_or(0);
        for (place, _) in places.iter().filter(|&(place, _)| place != main && size(place) > 0) {
            let name = places.name(place);
            if let Some(entry) =
                self.declaration("place", name).filter(|_| !self.is_by_host("place", name))
            {
                let message = format!("no exits lead from `{}` to `{name}`", places.name(main));
                let help =
                    help("give it `exits`", "people only get there some other way", "place", name);
                self.warn(entry.span, message, help);
            }
        }
    }
}
