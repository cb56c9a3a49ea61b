//! Goes over a plan as a decision would, noting what each condition comes to.

use townsfolk_pack::program::{
    Binding, Clause, Condition, DONE, Expr, FAILED, Guard, Op, Rule, Subject, Type,
};
use townsfolk_pack::source::Span;

use super::{Intention, Obstacle, PassedOver, Source, Stage, Tested, Why};
use crate::believe::Thought;
use crate::decide::{self, Pause};
use crate::world::{View, flag};
use crate::{Time, limit};

/// How many candidates, or barred ways through a body, an explanation lists.
const LISTED: usize = 6;

impl View<'_> {
    pub(super) fn why(self, who: u32) -> Why {
        let (person, rules) = (self.state.character(who), &self.program.rules);
        let intentions = &person.mind.intentions;
        let running = intentions.iter().find(|intention| self.runs(who, intention));
        let taken_over = person.flags & flag::DIRECTED != 0;
        let all =
            self.plan(who).all_goals.iter().flat_map(|&goal| &self.program.goals[goal]).copied();
        let mut idle: Vec<u32> = all
            .filter(|&id| self.state.is_active(who) && intentions.iter().all(|i| i.rule != id))
            .collect();
        idle.sort_by_key(|&id| (std::cmp::Reverse(rules[id as usize].priority), id));
        let passed_over = idle.into_iter().map(|id| {
            let rule = &rules[id as usize];
            let outranked = taken_over || running.is_some_and(|i| i.priority >= rule.priority);
            let obstacle = self.obstacle(who, id, outranked);
            PassedOver {
                strategy: rule.name.to_string(),
                priority: rule.priority,
                source: self.source(rule.span),
                obstacle,
            }
        });
        Why {
            who: self.state.id_of(who),
            name: self.name(Subject::Character, who).into_owned(),
            time: Time(self.state.now),
            status: person.status,
            taken_over,
            intentions: intentions.iter().map(|intention| self.intention(who, intention)).collect(),
            passed_over: passed_over.collect(),
        }
    }

    /// Whether an intention has an action or a wait under way, or is about to go on to its next.
    fn runs(self, who: u32, intention: &decide::Intention) -> bool {
        let (thought, rule) =
            (&mut Thought::new(who, 0), &self.program.rules[intention.rule as usize]);
        thought.load(&intention.variables);
        match intention.stage {
            decide::Stage::Acting | decide::Stage::Waiting => true,
            decide::Stage::Suspended => false,
            decide::Stage::Ready | decide::Stage::Failed => {
                intention.incumbent
                    && self.holds(thought, &rule.holds)
                    && !self.paced(thought, intention.rule)
            }
        }
    }

    fn source(self, span: Span) -> Source {
        let (file, line) = self.program.sources.locate(span);
        Source { file: file.to_owned(), line }
    }

    fn intention(self, who: u32, intention: &decide::Intention) -> Intention {
        let (rule, origin) = (
            &self.program.rules[intention.rule as usize],
            &self.program.origins[intention.node as usize],
        );
        let thought = &mut Thought::new(who, self.salt(who, rule));
        thought.load(&intention.variables);
        let named = origin.variables.iter().map(|variable| {
            (
                variable.name.to_string(),
                self.show(intention.variables[usize::from(variable.register)], variable.ty),
            )
        });
        let mut because = Vec::new();
        for wanted in rule.guard.with.iter().filter_map(|binding| binding.wanted.as_ref()) {
            because.extend(&wanted.0);
        }
        because.extend(&rule.guard.when.0);
        because.extend(rule.holds.0.iter().filter(|_| rule.holds_differ));
        // The dice have moved on, but they must have fallen right.
        let because = because.into_iter().map(|clause| match clause.random {
            true => Tested { holds: true, values: Vec::new(), ..self.tested(thought, clause) },
            false => self.tested(thought, clause),
        });
        let text = if origin.text.is_empty() { "its next choice" } else { &origin.text };
        Intention {
            strategy: rule.name.to_string(),
            priority: intention.priority,
            source: self.source(rule.span),
            stage: match intention.stage {
                _ if self.runs(who, intention) => Stage::Running,
                decide::Stage::Ready if intention.node == rule.entry && !intention.incumbent => {
                    Stage::Queued
                }
                _ => Stage::Suspended,
            },
            step: if origin.path.is_empty() {
                text.to_owned()
            } else {
                format!("{} > {text}", origin.path)
            },
            step_source: self.source(if intention.node > FAILED { origin.span } else { rule.span }),
            bindings: named.collect(),
            because: because.collect(),
        }
    }

    fn obstacle(self, who: u32, id: u32, outranked: bool) -> Obstacle {
        let (rule, mind) = (&self.program.rules[id as usize], &self.state.character(who).mind);
        let thought = &mut Thought::new(who, self.salt(who, rule));
        if !rule.is_standing() && !self.held_back(thought, id) {
            return self.awaited(who, rule);
        }
        if rule.is_standing()
            && let Some(tested) = self.unmet_by_rule(thought, rule)
        {
            return Obstacle::Condition(tested);
        }
        // A rule that failed may rest for longer than it backs off, and the failure is still the news.
        let rests_until = mind.rest(Pause::Every, id).map_or(0, |rest| rest.until);
        if let Some(rest) = mind.rest(Pause::Rule, id)
            && let until = rest.until.max(rests_until)
            && until > self.state.now
        {
            let failures = mind
                .rests
                .iter()
                .filter(|rest| rest.pause() == Pause::Node && rule.nodes.contains(&rest.id()));
            // An action that failed at the same moment is the cause of whatever failed after it.
            let action = failures.filter(|failure| {
                failure.until > self.state.now || self.reason_for(who, rest).is_none()
            });
            let reason = self.reason_for(who, action.max_by_key(|rest| rest.until).unwrap_or(rest));
            return Obstacle::BackingOff(Time(until), reason.map(Into::into));
        }
        if self.held_back(thought, id) {
            let until = [Pause::Every, Pause::Pace]
                .iter()
                .filter_map(|&pause| mind.rest(pause, id))
                .map(|r| r.until)
                .max();
            return Obstacle::Resting(until.filter(|&until| until > self.state.now).map(Time));
        }
        match self.dead_ends(thought, id) {
            Some(barred) => Obstacle::NothingToDo(barred),
            None if let Some(rival) = self.outscored(who, rule) => Obstacle::Outscored(rival),
            None if outranked => Obstacle::Outranked,
            None => Obstacle::Ready,
        }
    }

    /// The running strategy of the same goal and priority, if it scores higher.
    fn outscored(self, who: u32, rule: &Rule) -> Option<String> {
        let running = self.state.character(who).mind.intentions.iter().find(|i| i.incumbent)?;
        let rival = &self.program.rules[running.rule as usize];
        let [own, theirs] = [rule, rival].map(|rule| {
            let thought = &mut Thought::new(who, self.salt(who, rule));
            let score = rule.score.as_ref().filter(|_| self.eligible(thought, rule))?;
            Some(self.number(thought, score))
        });
        let rivals =
            rival.is_standing() && (rival.goal, rival.priority) == (rule.goal, rule.priority);
        (rivals && theirs? > own?).then(|| rival.name.to_string())
    }

    fn unmet_by_rule(self, thought: &mut Thought, rule: &Rule) -> Option<Tested> {
        self.unmet_guard(thought, &rule.guard).or_else(|| self.unmet(thought, &rule.holds))
    }

    /// For a triggered rule: what it makes of the latest such event that the character has in mind.
    fn awaited(self, who: u32, rule: &Rule) -> Obstacle {
        let (affairs, kinds) =
            (self.state.affairs(who), || rule.on.iter().chain(&rule.on_learning));
        let remembered =
            self.state.lore(who).memories().iter().filter(|memory| memory.is_believed(self.hour()));
        let known = remembered
            .map(|m| (m.event, m.source))
            .chain(affairs.percepts.iter().map(|p| (p.event, p.source)));
        let relevant = known.filter(|&(event, source)| {
            let kind = &self.state.events[event].kind;
            rule.on_learning.contains(kind) || (source == 0 && rule.on.contains(kind))
        });
        let latest =
            relevant.map(|(event, _)| event).max_by_key(|&event| self.state.events[event].serial);
        match latest.and_then(|event| {
            Some((event, self.unmet_by_rule(&mut Thought::about(self, who, event, 0), rule)?))
        }) {
            Some((event, tested)) => Obstacle::IgnoredEvent(self.show(event, Type::Event), tested),
            None => Obstacle::AwaitsEvent(
                kinds().map(|&kind| self.program.events.name(kind).to_owned()).collect(),
            ),
        }
    }

    /// Follows a body without doing anything. `None` if it reaches a step that would be carried out.
    fn dead_ends(self, thought: &mut Thought, rule: u32) -> Option<Vec<Tested>> {
        let (mut at, mut barred) = (self.program.rules[rule as usize].entry, Vec::new());
        let mind = &self.state.character(thought.me).mind;
        let (mut met, mut loops) = (None, Vec::new());
        for _ in 0..limit::INSTANT_STEPS {
            let (node, origin) =
                (&self.program.nodes[at as usize], &self.program.origins[at as usize]);
            let remark = |remark: String| {
                Some(Tested {
                    text: origin.text.to_string(),
                    source: self.source(origin.span),
                    holds: false,
                    values: Vec::new(),
                    remark: Some(remark),
                })
            };
            let bar = match &node.op {
                _ if at == FAILED => break,
                _ if at == DONE => {
                    barred.extend(met);
                    break;
                }
                Op::Test(guard) => self.unmet_guard(thought, guard).or_else(|| {
                    let tested = self.tested(thought, guard.when.0.last()?);
                    met = Some(Tested { remark: Some("holds already".into()), ..tested });
                    None
                }),
                Op::Attempt(most)
                    if mind.rest(Pause::Attempts, at).is_some_and(|rest| rest.count >= *most) =>
                {
                    remark(format!("allows {most}, and all are used up"))
                }
                Op::Pass | Op::Attempt(_) => None,
                Op::Reset(_) => met.take(),
                Op::Repeat if loops.contains(&at) => remark("would take no time".into()),
                Op::Repeat => {
                    loops.push(at);
                    None
                }
                Op::Act { .. }
                    if let Some(rest) =
                        mind.rest(Pause::Node, at).filter(|rest| rest.until > self.state.now) =>
                {
                    remark(format!(
                        "failed ({}), and backs off until {}",
                        self.reason_for(thought.me, rest).unwrap_or_default(),
                        Time(rest.until)
                    ))
                }
                Op::Act { .. } if !self.arguments(thought, node, &mut Default::default()) => {
                    remark("has an argument that is nothing".into())
                }
                Op::Act { .. } if self.forbidden(thought, rule, node) => {
                    remark("is forbidden by the story's safeguards".into())
                }
                Op::Speak(kind, given) => {
                    let details = self.details(thought, given);
                    remark(format!(
                        "cannot be said: {}",
                        self.prepare_speech(thought, *kind, &details).err()?
                    ))
                }
                _ => return None,
            };
            at = if bar.is_some() { node.fail } else { node.next };
            barred.extend(bar);
        }
        // The last are the most telling: the first are mostly other branches, rightly passed by.
        barred.drain(..barred.len().saturating_sub(LISTED));
        Some(barred)
    }

    fn unmet_guard(self, thought: &mut Thought, guard: &Guard) -> Option<Tested> {
        match guard.with.iter().find(|binding| !self.bind(thought, binding)) {
            Some(binding) => Some(self.no_candidate(thought, binding)),
            None => self.unmet(thought, &guard.when),
        }
    }

    fn unmet(self, thought: &mut Thought, condition: &Condition) -> Option<Tested> {
        let clause = condition.0.iter().find(|clause| self.eval(thought, &clause.expr) == 0)?;
        Some(self.tested(thought, clause))
    }

    /// Says, for the first few members of a collection, what each lacks.
    fn no_candidate(self, thought: &mut Thought, binding: &Binding) -> Tested {
        let mut values = Vec::new();
        if let (Expr::Search(search), Some(wanted)) = (&binding.expr, &binding.wanted) {
            let members = self.members(thought, search, &mut Default::default()).concat();
            for &member in members.iter().take(LISTED / 2) {
                *thought.register(binding.register) = member;
                let name = self.show(member, search.among.ty());
                let lack =
                    self.unmet(thought, wanted).map_or("not this time".into(), |mut tested| {
                        tested
                            .values
                            .retain(|(text, _)| binding.text.split(' ').next() != Some(text));
                        format!("fails {}", tested.summary())
                    });
                values.push((name, lack));
            }
            match members.len().saturating_sub(values.len()) {
                0 if values.is_empty() => values.push((search.among.word().into(), "empty".into())),
                0 => {}
                more => values.push(("others".into(), format!("{more}, none fitting"))),
            }
        }
        Tested {
            text: binding.text.to_string(),
            source: self.source(binding.span),
            holds: false,
            values,
            remark: None,
        }
    }

    fn tested(self, thought: &mut Thought, clause: &Clause) -> Tested {
        // A condition that is only a name needs no second mention of its value.
        let probes = clause
            .probes
            .iter()
            .filter(|probe| probe.text != clause.text || probe.ty != Type::Flag);
        Tested {
            values: probes
                .map(|probe| {
                    (probe.text.to_string(), self.show(self.eval(thought, &probe.expr), probe.ty))
                })
                .collect(),
            text: clause.text.to_string(),
            source: self.source(clause.span),
            holds: self.eval(thought, &clause.expr) != 0,
            remark: None,
        }
    }

    /// A value in plain words.
    pub(super) fn show(self, bits: u32, ty: Type) -> String {
        match ty {
            Type::Flag => (bits != 0).to_string(),
            Type::Number => {
                (libm::round(f64::from(f32::from_bits(bits)) * 100.0) / 100.0).to_string()
            }
            Type::Character => self.name(Subject::Character, bits).into_owned(),
            Type::Place => self.name(Subject::Place, bits).into_owned(),
            Type::Item => self.name(Subject::Item, bits).into_owned(),
            _ if bits == 0 => "nothing".into(),
            Type::Word => format!("'{}'", self.program.words.name(bits as u16)),
            Type::Quest => {
                let kind = self
                    .state
                    .quests
                    .get(bits)
                    .map_or("long over", |errand| self.program.quests.name(errand.kind));
                format!("quest {bits} ({kind})")
            }
            Type::Event => {
                use townsfolk_pack::program::Detail::{Actor, Item, Target};
                let event = &self.state.events[bits];
                let parts = [("by", Actor), ("to", Target), ("with", Item)]
                    .into_iter()
                    .filter(|(_, d)| event[*d] != 0);
                let parts: String = parts
                    .map(|(word, d)| format!(" {word} {}", self.show(event[d], d.ty())))
                    .collect();
                format!("{}{parts}", self.program.events.name(event.kind))
            }
        }
    }
}
