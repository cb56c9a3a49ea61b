//! Follows a rule's nodes until one takes time, and then gives that rule control.

use smallvec::SmallVec;
use townsfolk_pack::limit::VERB_ARGUMENTS;
use townsfolk_pack::program::{DONE, FAILED, Gap, Node, Op, Subject, Type};

use super::{Intention, Opening, Pause, Stage};
use crate::believe::Thought;
use crate::id::from_seconds;
use crate::schedule::topic;
use crate::world::{Events, Message, Sim, View, flag};
use crate::{Ticket, limit};

#[derive(Clone, Copy)]
pub(super) enum Ran {
    Acts,
    Waits(u64),
    Done,
    Failed,
}

/// One go of a rule.
pub(super) struct Run {
    node: u32,
    arguments: [u32; VERB_ARGUMENTS],
    /// Whether the node that it stops at is the one that was interrupted.
    pub resumes: bool,
    /// Whether a step changed anything. A go that changed nothing leaves no trace.
    pub had_effect: bool,
    /// Whether another go could change as much again. Reflecting and listening use up their cause.
    pub could_recur: bool,
    /// The last node that failed; `DONE` for none.
    pub failed_at: u32,
    /// The loop heads and counted attempts that it has come through.
    passed: SmallVec<[u32; 4]>,
}

impl Run {
    #[inline]
    pub fn at(node: u32) -> Self {
        Self {
            node,
            arguments: [0; VERB_ARGUMENTS],
            resumes: false,
            had_effect: false,
            could_recur: false,
            failed_at: DONE,
            passed: SmallVec::new(),
        }
    }

    /// Notes the present node. False if it has been here before.
    fn pass(&mut self) -> bool {
        let first = !self.passed.contains(&self.node);
        self.passed.extend(first.then_some(self.node));
        first
    }
}

impl View<'_> {
    /// Where to go on from, if a `while` or `until` around a node has ended its stretch. The
    /// outermost one wins.
    pub fn scope_exit(&self, thought: &mut Thought, mut scope: u32) -> Option<u32> {
        let mut exit = None;
        while scope != 0 {
            let around = &self.program.scopes[scope as usize];
            if self.holds(thought, &around.condition) == around.ends_on {
                exit = Some(around.exit);
            }
            scope = around.outer;
        }
        exit
    }

    /// Whether the story's safeguards rule an action out. A script's own order overrides them.
    #[inline]
    pub fn forbidden(&self, thought: &mut Thought, rule: u32, node: &Node) -> bool {
        let Op::Act { verb, arguments, .. } = &node.op else { return false };
        let verb = &self.program.verbs[*verb];
        if (verb.harms.is_none() && !verb.leaves)
            || self.program.rules[rule as usize].goal.is_none()
        {
            return false;
        }
        thought.reads |= topic::STORY;
        let harms = verb.harms.filter(|_| self.state.protected > 0);
        let victim = harms.map_or(0, |n| self.eval(thought, &arguments[usize::from(n)]));
        self.state.character(victim).flags & flag::NEVER_A_TARGET != 0
            || (verb.leaves && self.state.character(thought.me).flags & flag::NEVER_LEAVES != 0)
    }

    /// Works out an action's arguments. False if one that must be something is nothing.
    #[inline]
    pub fn arguments(
        &self,
        thought: &mut Thought,
        node: &Node,
        out: &mut [u32; VERB_ARGUMENTS],
    ) -> bool {
        let Op::Act { verb, arguments, .. } = &node.op else { return false };
        let parameters = &self.program.verbs[*verb].parameters;
        arguments.iter().zip(parameters).zip(out).all(|((expr, (_, ty)), out)| {
            *out = self.eval(thought, expr);
            *out != 0 || matches!(ty, Type::Flag | Type::Number | Type::Word)
        })
    }
}

impl Sim<'_> {
    /// Asks the host for an action, under a new ticket.
    #[inline(always)]
    pub fn ask(&mut self, who: u32, verb: u16, values: &[u32], resumed: bool) {
        let (mut present, mut arguments) = (0, [0; VERB_ARGUMENTS]);
        if !values.is_empty() {
            for (n, (&value, (_, ty))) in
                values.iter().zip(&self.program.verbs[verb].parameters).enumerate()
            {
                let exported = self.view().export(value, *ty).0;
                present |= u8::from(exported.is_some()) << n;
                arguments[n] = exported.unwrap_or(0);
            }
        }
        let person = self.state.character_mut(who);
        person.mind.serial = person.mind.serial.wrapping_add(1);
        let (ticket, who) = (Ticket::new(who, person.mind.serial), self.state.id_of(who));
        self.state.outputs.start(&self.derived.pack, |intent| {
            (intent.ticket, intent.who, intent.resumed) = (ticket, who, resumed);
            (intent.verb, intent.present, intent.arguments) = (verb, present, arguments);
        });
    }

    /// Starts a rule in an idle mind as its opening says, unless some pause could bear on it.
    #[inline(always)]
    pub(super) fn open(&mut self, thought: &mut Thought, opening: &Opening, read: u64) -> bool {
        let deadline = self.state.now + opening.timeout;
        let mind = &mut self.state.character_mut(thought.me).mind;
        if !mind.rests.is_empty() {
            return false;
        }
        mind.intentions.push(opening.intention);
        mind.deadline = deadline;
        thought.reads = read;
        thought.changes_at(deadline);
        self.state.schedule.ruled_out.forget(thought.me);
        self.ask(thought.me, opening.verb, &[], false);
        true
    }

    #[inline]
    pub(super) fn run(&mut self, thought: &mut Thought, rule: u32, run: &mut Run) -> Ran {
        for _ in 0..limit::INSTANT_STEPS {
            match run.node {
                DONE => return Ran::Done,
                FAILED => break,
                _ => {}
            }
            let (node, view) = (&self.program.nodes[run.node as usize], self.view());
            let takes_time = matches!(node.op, Op::Act { .. } | Op::Wait(_));
            let exit = if takes_time && node.scope != 0 {
                view.scope_exit(thought, node.scope)
            } else {
                None
            };
            let succeeded = match &node.op {
                _ if exit.is_some() => false,
                Op::Act { .. } => {
                    if !view.rests(thought, Pause::Node, run.node)
                        && view.arguments(thought, node, &mut run.arguments)
                        && !view.forbidden(thought, rule, node)
                    {
                        return Ran::Acts;
                    }
                    false
                }
                Op::Wait(seconds) => {
                    return Ran::Waits(from_seconds(view.eval(thought, seconds)).max(1));
                }
                Op::Test(guard) => view.passes(thought, guard),
                op => self.instant(thought, op, run),
            };
            if !succeeded {
                run.failed_at = run.node;
            }
            run.resumes = false;
            run.node = exit.unwrap_or(if succeeded { node.next } else { node.fail });
        }
        Ran::Failed
    }

    /// Carries out any other step, and says whether it succeeded.
    #[inline(never)]
    fn instant(&mut self, thought: &mut Thought, op: &Op, run: &mut Run) -> bool {
        let (who, view) = (thought.me, self.view());
        match op {
            Op::Pass | Op::Test(_) | Op::Act { .. } | Op::Wait(_) => return true,
            Op::Repeat => return run.pass(),
            Op::Attempt(most) => {
                let made = view
                    .state
                    .character(who)
                    .mind
                    .rest(Pause::Attempts, run.node)
                    .map_or(0, |rest| rest.count);
                if made < *most {
                    run.pass();
                }
                return made < *most;
            }
            Op::Reset(nodes) => {
                let rests = &mut self.state.character_mut(who).mind.rests;
                rests.retain(|rest| rest.pause() != Pause::Attempts || !nodes.contains(&rest.id()));
                return true;
            }
            Op::Set(fact, value) => {
                let value = view.eval(thought, value);
                if self.program.facts[*fact]
                    .write(self.state.words_mut(Subject::Character, who), value)
                {
                    self.state.touch(who, topic::own(*fact));
                }
            }
            Op::Feel(emotion, parts) => {
                let (toward, amount) =
                    (view.eval(thought, &parts[0]), view.number(thought, &parts[1]));
                self.feel(who, toward, *emotion, amount, 100.0);
            }
            Op::Speak(kind, given) => {
                let details = view.details(thought, given);
                let Ok(draft) = view.prepare_speech(thought, *kind, &details) else { return false };
                self.state.outbox.push(Message::Speak(*kind, details, draft));
            }
            Op::Observe(kind, given) => {
                let details = view.details(thought, given);
                self.show(*kind, details, &[who]);
            }
            Op::Invent(kind, given, register) => {
                let details = view.details(thought, given);
                *thought.register(*register) = self.invent(who, *kind, details);
            }
            Op::Settle(event) => {
                let event = view.eval(thought, event);
                self.settle(who, event);
            }
            Op::Reflect => {
                thought.reads |= topic::PERCEPT;
                run.had_effect |= !self.state.affairs(who).percepts.is_empty();
                self.reflect(who);
                return true;
            }
            Op::Listen => {
                thought.reads |= topic::SPEECH;
                run.had_effect |= !self.state.affairs(who).speeches.is_empty();
                self.listen(who);
                return true;
            }
        }
        (run.had_effect, run.could_recur) = (true, true);
        true
    }

    #[inline]
    pub(super) fn count_attempts(&mut self, who: u32, run: &Run) {
        for &node in &run.passed {
            if let Op::Attempt(_) = self.program.nodes[node as usize].op {
                self.state.character_mut(who).mind.rest_mut(Pause::Attempts, node).count += 1;
            }
        }
    }

    /// Makes an intention the one that runs. `from` is where it stands, unless it is new.
    #[inline]
    pub(super) fn take_control(
        &mut self,
        thought: &mut Thought,
        mut intention: Intention,
        from: Option<usize>,
        ran: Ran,
        run: &Run,
    ) {
        let (who, now) = (thought.me, self.state.now);
        let rule = &self.program.rules[intention.rule as usize];
        intention.each_event(rule, &mut self.state.events, Events::hold);
        if let Some(position) = from {
            let earlier = self.state.character_mut(who).mind.intentions.remove(position);
            earlier.each_event(rule, &mut self.state.events, Events::release);
        }
        // Cancel first: the host may reuse the character's animation slot.
        self.interrupt_all(who);
        self.count_attempts(who, run);

        let mind = &mut self.state.character_mut(who).mind;
        match rule.pace {
            Some(Gap::Time(gap)) => mind.rest_mut(Pause::Pace, intention.rule).until = now + gap,
            Some(Gap::Decisions(_)) => mind.rest_mut(Pause::Pace, intention.rule).count = mind.turn,
            None => {}
        }
        let op = &self.program.nodes[run.node as usize].op;
        (intention.stage, mind.deadline) = match (ran, op) {
            (Ran::Waits(_), _) if run.resumes => {
                (Stage::Waiting, now + u64::from(intention.left).max(1))
            }
            (Ran::Waits(length), _) => (Stage::Waiting, now + length),
            (_, Op::Act { verb, .. }) => (Stage::Acting, now + self.program.verbs[*verb].timeout),
            _ => return,
        };
        (intention.node, intention.incumbent, intention.left) = (run.node, true, 0);
        thought.changes_at(mind.deadline);
        let above = mind.intentions.iter().take_while(|other| other.priority > intention.priority);
        let position = above.count();
        self.state.insert_intention(who, position, intention);
        if let Op::Act { verb, .. } = op {
            self.ask(who, *verb, &run.arguments, run.resumes);
        }
    }
}
