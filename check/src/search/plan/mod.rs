//! Chooses the next launch.
//!
//! A short search takes the [`Opening`] and then the [`Walk`]. A thorough one also has strategies
//! that work through a list and then end. All share the budget: the turn goes to the one that has
//! spent least. A recipe that failed is first given to [`Retry`].

mod climb;
mod corpus;
mod dice;
mod fit;
mod flood;
mod large;
mod opening;
mod retry;
mod solve;
mod vary;
mod walk;

use amdsim_sim::{FaultKind, Outcome};
use corpus::Corpus;
use dice::Dice;
use fit::Fit;
use flood::Flood;
use large::Large;
use opening::Opening;
use retry::Retry;
use solve::Solve;
use vary::Vary;
use walk::Walk;

use super::build::Factory;
use super::lab::Lab;
use super::recipe::Recipe;
use crate::judge::{Clarity, Discard};
use crate::side::Side;

/// How a launch ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grade {
    /// The sides agreed.
    Agreed(Clarity),
    /// They differed, with an excuse.
    Excused,
    /// `before` had this fault.
    Undefined(FaultKind),
    /// `before` did not end.
    Endless,
    /// It showed nothing for another reason.
    Void,
}

impl Grade {
    pub(super) fn of(discard: &Discard) -> Self {
        match discard {
            Discard::Illegal(fault) => Self::Undefined(fault.kind),
            Discard::OutOfSteps(Side::Before) => Self::Endless,
            _ => Self::Void,
        }
    }
}

/// How a launch went.
pub(super) struct Feedback<'a> {
    pub(super) grade: Grade,
    /// Whether it reached code that had not run before.
    pub(super) is_new: bool,
    /// The runs of the sides, if they agreed.
    pub(super) outcomes: &'a [Outcome],
}

impl Feedback<'_> {
    /// That of a launch on which the sides did not agree.
    pub(super) fn bare(grade: Grade) -> Self {
        Self { grade, is_new: false, outcomes: &[] }
    }
}

/// One way to think of launches.
trait Strategy {
    /// The next recipe, or nothing if it has none for now.
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe>;

    /// Hears how a recipe went, and whether it was its own.
    fn hear(&mut self, _: &Recipe, _: &Feedback<'_>, _is_own: bool) {}
}

/// A strategy, and what it has had of the budget.
struct Account<'a> {
    name: &'static str,
    strategy: Box<dyn Strategy + 'a>,
    /// Its share.
    weight: u64,
    spent: u64,
    /// Whether it had nothing to propose, and nothing new has been found since.
    is_idle: bool,
}

impl<'a> Account<'a> {
    fn new(name: &'static str, weight: u64, strategy: impl Strategy + 'a) -> Self {
        Self { name, strategy: Box::new(strategy), weight, spent: 0, is_idle: false }
    }
}

/// The opening, and after it the walk. It never ends.
struct Wander {
    walk: Walk,
}

impl Strategy for Wander {
    fn propose(&mut self, dice: &mut Dice<'_>, corpus: &Corpus) -> Option<Recipe> {
        dice.round += 1;
        let proposal = Opening.propose(dice, corpus).or_else(|| self.walk.propose(dice, corpus));
        Some(proposal.unwrap_or_else(|| dice.tame(corpus)))
    }
}

/// Chooses the launches of one function.
pub(super) struct Planner<'a> {
    /// The first is the [`Wander`].
    accounts: Vec<Account<'a>>,
    /// The index of the one whose recipe is being tried.
    turn: usize,
    retry: Retry,
    counted: u32,
    /// Present in a thorough search.
    lab: Option<Lab<'a>>,
    /// What the accounts have been charged in all.
    charged: u64,
    dice: Dice<'a>,
    corpus: Corpus,
}

impl<'a> Planner<'a> {
    pub(super) fn new(factory: &'a Factory<'a>, seed: u64) -> Self {
        let wander = Wander { walk: Walk::new(&factory.signature) };
        Self {
            accounts: vec![Account::new("walk", 4, wander)],
            turn: 0,
            retry: Retry::default(),
            counted: 0,
            lab: None,
            charged: 0,
            dice: Dice::new(factory, seed),
            corpus: Corpus::default(),
        }
    }

    /// Adds the strategies of a thorough search.
    pub(super) fn deepen(&mut self, lab: Lab<'a>) {
        self.lab = Some(lab);
        self.accounts.extend([
            Account::new("fit", 24, Fit::new(lab, &self.dice)),
            Account::new("vary", 6, Vary::default()),
            Account::new("solve", 3, Solve::new(lab)),
            Account::new("large", 2, Large::new(lab)),
            Account::new("flood", 2, Flood::new(lab)),
        ]);
    }

    /// The next recipe. Unless it `may_walk`, that only comes from the walk if no other has one.
    pub(super) fn next(&mut self, may_walk: bool) -> Recipe {
        let recipe = self.retry.take().unwrap_or_else(|| self.propose(may_walk));
        self.counted += u32::from(self.turn == 0);
        recipe
    }

    fn propose(&mut self, may_walk: bool) -> Recipe {
        loop {
            let ready = self
                .accounts
                .iter()
                .enumerate()
                .skip(usize::from(!may_walk))
                .filter(|(_, each)| !each.is_idle);
            self.turn =
                ready.min_by_key(|(_, each)| each.spent / each.weight).map_or(0, |least| least.0);
            let proposal = self.accounts[self.turn].strategy.propose(&mut self.dice, &self.corpus);
            self.charge();
            match proposal {
                Some(recipe) => return recipe,
                None => self.accounts[self.turn].is_idle = true,
            }
        }
    }

    /// Charges what has been spent since the last time to the strategy whose turn it is.
    fn charge(&mut self) {
        let spent = self.lab.map_or(0, |lab| lab.judge.spent());
        self.accounts[self.turn].spent += spent - std::mem::replace(&mut self.charged, spent);
    }

    /// A new recipe of the sort that keeps most kernels defined.
    pub(super) fn tame(&mut self) -> Recipe {
        self.dice.tame(&self.corpus)
    }

    /// How many launches the opening and the walk have had.
    pub(super) fn counted(&self) -> u32 {
        self.counted
    }

    /// Whether a strategy that ends may have more to propose.
    pub(super) fn has_plans(&self) -> bool {
        self.accounts[1..].iter().any(|account| !account.is_idle)
    }

    /// Tells the corpus and every strategy how `recipe` went.
    pub(super) fn hear(&mut self, recipe: &Recipe, feedback: &Feedback<'_>) {
        self.charge();
        log::trace!(
            "{}: {:?} on {:?}, after {} steps",
            self.accounts[self.turn].name,
            feedback.grade,
            recipe.shape,
            self.charged
        );
        let has_news = self.corpus.add(recipe, feedback) || feedback.is_new;
        for (index, account) in self.accounts.iter_mut().enumerate() {
            account.strategy.hear(recipe, feedback, index == self.turn);
            account.is_idle &= !has_news;
        }
        if self.turn == 0 {
            self.retry.hear(&mut self.dice, &self.corpus, recipe, feedback.grade);
        }
    }
}
