//! Damaged modules give an error within the text, or a module that prints and reads back.

use amdsim_testing::{ir_files_in, text_of};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::reprint;

fn mutate(text: &str, rng: &mut impl Rng) -> String {
    let mut pieces: Vec<_> = text.split_inclusive(|c: char| " \n,([{<".contains(c)).collect();
    let [a, b] = [(); 2].map(|()| rng.random_range(0..pieces.len()));
    match rng.random_range(0..5) {
        0 => return text[..text.floor_char_boundary(rng.random_range(0..text.len()))].to_owned(),
        1 => pieces.swap(a, b),
        2 => pieces[a] = pieces[b],
        3 => pieces.insert(a, pieces[b]),
        _ => pieces[a] = "",
    }
    pieces.concat()
}

#[test]
fn damaged_modules_never_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut accepted = 0;
    let mut rejected = 0;
    for path in ir_files_in(&["ir/tests/files/current", "ir/tests/files/other-releases"]) {
        let text = text_of(&path);
        for _ in 0..1000 {
            let mutant = mutate(&text, &mut rng);
            match amdsim_ir::parse(&mutant).map(|module| amdsim_ir::verify(&module)) {
                Err(error) => assert!(mutant.get(error.span).is_some(), "{mutant}"),
                Ok(Err(_)) => rejected += 1,
                Ok(Ok(())) => {
                    reprint(&mutant, &mutant);
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 100 && rejected > 10, "too few mutants get past the parser");
}
