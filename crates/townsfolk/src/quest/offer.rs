//! Choosing a quest to ask for, and weighing one that is asked.

use townsfolk_pack::program::{Detail, Meaning, StockReason, Term};

use super::{Errand, QuestState, Terms};
use crate::believe::Thought;
use crate::schedule::topic;
use crate::talk::{PATIENCE, Refusal};
use crate::world::{Details, Sim, View, flag};

/// Quests that one character keeps in mind, ended ones included, beyond twice its capacity.
const KEPT: usize = 12;
/// The longest chain of delegation.
const CHAIN: usize = 8;

/// What a speaker settled on when it decided to speak.
#[derive(Debug, Clone)]
pub(crate) enum Draft {
    Offer(Proposal),
    /// The line that says why.
    Refusal(u16),
}

/// A quest that is about to be offered.
#[derive(Debug, Clone)]
pub(crate) struct Proposal {
    pub(super) kind: u16,
    pub(super) motive: Option<u16>,
    pub(super) line: u16,
    pub(super) terms: Terms,
    pub(super) passed_on: bool,
}

/// Whether two quests ask for the same thing.
pub(super) fn same_task(kind: u16, terms: &Terms, other: &Errand) -> bool {
    kind == other.kind
        && [Term::Target, Term::Other, Term::Item, Term::Place, Term::Word]
            .iter()
            .all(|&t| terms[t as usize] == other[t])
}

impl View<'_> {
    fn has_room(self, who: u32) -> bool {
        self.state.affairs(who).quests.len() < KEPT + 2 * usize::from(self.archetype(who).quests)
    }

    /// The quest that the thinker most wants a listener to take.
    pub fn choose_quest(self, thought: &mut Thought, listener: u32) -> Option<Proposal> {
        let me = thought.me;
        thought.reads |= topic::QUEST | topic::STORY;
        let asked = self.errands(me).filter(|(_, e)| e[Term::Giver] == me && e.is_live()).count();
        if listener == 0 || asked >= usize::from(self.archetype(me).quests) || !self.has_room(me) {
            return None;
        }
        let (mut best, mut strongest) = (None, 0.0);
        for (kind, declared) in self.program.quests.iter() {
            for (n, motive) in declared.motives.iter().enumerate() {
                thought.aside(listener, |thought| {
                    if !self.passes(thought, &motive.guard) {
                        return;
                    }
                    let (urge, mut terms) = (self.number(thought, &motive.urge), Terms::default());
                    for (term, expr) in terms.iter_mut().zip(&motive.terms) {
                        *term = self.eval(thought, expr);
                    }
                    (terms[Term::Giver as usize], terms[Term::Taker as usize]) = (me, listener);
                    terms[Term::Reward as usize] = self.eval(thought, &motive.reward);
                    if let Some(parent) = self.state.quests.get(terms[Term::Parent as usize])
                        && terms[Term::Cause as usize] == 0
                    {
                        terms[Term::Cause as usize] = parent[Term::Cause];
                    }
                    let proposal = Proposal {
                        kind,
                        motive: Some(n as u16),
                        line: motive.line,
                        terms,
                        passed_on: false,
                    };
                    if urge > strongest && self.worth_asking(thought, &proposal) {
                        (best, strongest) = (Some(proposal), urge);
                    }
                });
            }
        }
        best.or_else(|| self.quest_to_pass_on(thought, listener))
    }

    fn quest_to_pass_on(self, thought: &mut Thought, listener: u32) -> Option<Proposal> {
        let me = thought.me;
        self.open_quests(me, true).find_map(|id| {
            let errand = self.state.quests.get(id).filter(|errand| errand.step == 0)?;
            let when = self.program.quests[errand.kind].delegate.as_ref()?;
            let mut terms = errand.terms;
            for (term, value) in [(Term::Giver, me), (Term::Taker, listener), (Term::Parent, id)] {
                terms[term as usize] = value;
            }
            let line = self.stock(StockReason::PassedOn);
            let proposal =
                Proposal { kind: errand.kind, motive: None, line, terms, passed_on: true };
            let wants_to = thought.aside(id, |thought| {
                thought.registers[1] = listener;
                self.holds(thought, when)
            });
            (wants_to && self.worth_asking(thought, &proposal)).then_some(proposal)
        })
    }

    /// False if it has been asked, refused or settled already, or if the story forbids it.
    fn worth_asking(self, thought: &mut Thought, proposal: &Proposal) -> bool {
        let term = |term: Term| proposal.terms[term as usize];
        let (cause, parent, declared) =
            (term(Term::Cause), term(Term::Parent), &self.program.quests[proposal.kind]);
        if (declared.hostile
            && self.state.character(term(Term::Target)).flags & flag::NEVER_A_TARGET != 0)
            || self.state.events[cause].is_secret()
            || (parent == 0
                && self.recall(thought).any(|memory| memory.event == cause && memory.settled()))
            || self.ancestors(parent).count() >= CHAIN
        {
            return false;
        }
        let mut holders = 0;
        for (_, other) in
            self.errands(thought.me).filter(|(_, other)| other[Term::Giver] == thought.me)
        {
            let same = same_task(proposal.kind, &proposal.terms, other);
            let same_cause =
                cause != 0 && other[Term::Cause] == cause && other[Term::Parent] == parent;
            let blocked = match other.state {
                _ if !same && !same_cause => false,
                _ if other[Term::Taker] == term(Term::Taker) => same || other.is_live(),
                QuestState::Completed => same,
                QuestState::Offered | QuestState::Accepted => {
                    holders += 1;
                    !same || holders >= declared.takers
                }
                QuestState::Refused | QuestState::Failed => false,
            };
            if blocked {
                return false;
            }
        }
        true
    }

    /// Whether an NPC's offer comes while its listener, who answers one at a time, has another.
    pub(super) fn is_crowded_out(self, proposal: &Proposal) -> bool {
        let taker = proposal.terms[Term::Taker as usize];
        // A player may leave an offer unanswered for days, so only one of this very instant counts.
        let is_fresh = |errand: &Errand| {
            !self.is_player(taker)
                || errand.deadline == self.state.now + self.program.quests[errand.kind].deadline
        };
        (proposal.motive.is_some() || proposal.line == self.stock(StockReason::PassedOn))
            && self.errands(taker).any(|(_, e)| {
                e.state == QuestState::Offered && e[Term::Taker] == taker && is_fresh(e)
            })
    }

    /// A quest, its parent, and so on up.
    fn ancestors(&self, id: u32) -> impl Iterator<Item = &Errand> {
        let quests = &self.state.quests;
        std::iter::successors(quests.get(id), |errand| quests.get(errand[Term::Parent])).take(CHAIN)
    }

    /// The line that says why the thinker would refuse a quest, if it would.
    pub fn objection(self, thought: &mut Thought, id: u32) -> Option<u16> {
        thought.reads |= topic::QUEST | topic::STORY;
        let me = thought.me;
        let Some(errand) = self.state.quests.get(id) else {
            return Some(self.stock(StockReason::Unwilling));
        };
        let declared = &self.program.quests[errand.kind];
        let stock = if declared.hostile && errand[Term::Target] == me {
            StockReason::OwnVictim
        } else if self
            .ancestors(id)
            .any(|above| above[Term::Giver] == me && same_task(errand.kind, &errand.terms, above))
        {
            StockReason::Circular
        } else if self.state.character(me).flags & flag::NEVER_LEAVES != 0 {
            StockReason::CannotLeave
        } else if let Some(line) = thought.aside(id, |thought| {
            // Keyed by the quest, so that the reason given is the one that decided it.
            thought.salt = id.into();
            declared
                .objections
                .iter()
                .find(|objection| self.holds(thought, &objection.when))
                .map(|o| o.line)
        }) {
            return Some(line);
        } else if self.open_quests(me, true).filter(|&other| other != id).count()
            >= self.archetype(me).quests.into()
        {
            StockReason::Busy
        } else {
            return None;
        };
        Some(self.stock(stock))
    }

    pub fn check_quest_speech(
        self,
        means: Meaning,
        details: &Details,
    ) -> std::result::Result<(), Refusal> {
        let errand = self
            .state
            .quests
            .get(details[Detail::Quest as usize])
            .ok_or("there is no such quest")?;
        let parties = (details[Detail::Actor as usize], details[Detail::Target as usize]);
        let (giver, taker) = (errand[Term::Giver], errand[Term::Taker]);
        let (by_taker, by_giver) = (parties == (taker, giver), parties == (giver, taker));
        match (means, errand.state) {
            _ if !by_taker && !by_giver => Err("that quest is not between these two"),
            (Meaning::Accept | Meaning::Refuse, QuestState::Offered) if by_taker => Ok(()),
            (Meaning::Claim, QuestState::Accepted) if by_taker => Ok(()),
            (Meaning::Settle, QuestState::Accepted) if by_giver => Ok(()),
            (Meaning::Abandon, QuestState::Accepted) => Ok(()),
            (_, QuestState::Offered) => Err("that quest has not been answered yet"),
            (_, QuestState::Accepted) => {
                Err("that is not for this speaker to say of an accepted quest")
            }
            _ => Err("that quest has ended"),
        }
    }
}

impl Sim<'_> {
    pub(super) fn create_quest(&mut self, proposal: Proposal) -> u32 {
        let Proposal { kind, motive, line, terms, passed_on } = proposal;
        let (now, [giver, taker]) =
            (self.state.now, [Term::Giver, Term::Taker].map(|t| terms[t as usize]));
        let mut deadline = now + self.program.quests[kind].deadline;
        if let Some(parent) =
            self.state.quests.get(terms[Term::Parent as usize]).filter(|parent| parent.is_live())
        {
            deadline = deadline.min(parent.deadline);
        }
        // A player may think it over for as long as the quest lasts.
        let due =
            if self.view().is_player(taker) { deadline } else { deadline.min(now + 2 * PATIENCE) };
        let (state, ending) = (QuestState::Offered, None);
        let errand = Errand {
            kind,
            motive,
            line,
            terms,
            state,
            step: 0,
            count: 0,
            proof: 0,
            claimed: false,
            passed_on,
            deadline,
            due,
            ending,
        };
        self.state.events.hold(errand[Term::Cause]);
        self.state.quests.last = self.state.quests.last.wrapping_add(1).max(1);
        let id = self.state.quests.last;
        self.state.quests.insert(id, errand);
        for who in [giver, taker] {
            self.make_room_for_quest(who);
            self.state.affairs_mut(who).quests.push(id);
            self.state.touch(who, topic::QUEST);
        }
        self.announce(id);
        id
    }

    /// A taker has no say in being asked, so its list is kept short by dropping what has ended.
    fn make_room_for_quest(&mut self, who: u32) {
        let view = self.view();
        let ended = view.errands(who).find(|(_, errand)| !errand.is_live());
        if let Some((oldest, _)) = ended.filter(|_| !view.has_room(who)) {
            self.state.affairs_mut(who).quests.retain(|&id| id != oldest);
        }
    }
}
