//! The recipes that have been useful.

use super::Feedback;
use crate::search::recipe::{Lds, Recipe};
use crate::search::shape::Shape;

/// How many of the latest useful recipes are kept.
const RECENT: usize = 12;

/// The recipes on which the sides agreed about something.
#[derive(Default)]
pub(super) struct Corpus {
    /// Those that reached new code.
    pub(super) covering: Vec<Recipe>,
    pub(super) recent: Vec<Recipe>,
    pub(super) smallest_shape: Option<Shape>,
    /// The least dynamic LDS that one asked for.
    pub(super) least_lds: Option<Lds>,
}

impl Corpus {
    /// Keeps `recipe` if `feedback` says that it was useful.
    pub(super) fn add(&mut self, recipe: &Recipe, feedback: Feedback) {
        match feedback {
            Feedback::NewCode => self.covering.push(recipe.clone()),
            Feedback::Useful => {}
            Feedback::Undefined(_) | Feedback::Endless => return,
        }
        self.smallest_shape =
            self.smallest_shape.into_iter().chain([recipe.shape]).min_by_key(Shape::items);
        self.least_lds = self.least_lds.into_iter().chain([recipe.lds]).min();
        if self.recent.len() == RECENT {
            self.recent.remove(0);
        }
        self.recent.push(recipe.clone());
    }
}
