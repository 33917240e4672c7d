//! Solves a hand, and reports how often a deal makes 24: `cargo run --example solve -- 3 3 8 8`.

use make24::{Control, Deck, Rules, odds, solve_all};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words = std::env::args().skip(1);
    let mut cards: Vec<i64> = words.map(|word| word.parse()).collect::<Result<_, _>>()?;
    if cards.is_empty() {
        cards = vec![3, 3, 8, 8];
    }
    let (rules, control) = (Rules::default(), Control::new());

    let solved = solve_all(&rules, &cards, &control)?;
    for solution in &solved.solutions {
        println!("{solution} = 24");
    }
    if let Some(closest) = solved.closest {
        println!("{cards:?} has no solution under {rules}; the nearest is {closest}");
    }

    let odds = odds(&rules, &Deck::standard(), 24..=24, &control)?;
    let percent = 100.0 * odds.targets[0].probability();
    println!("{percent:.2}% of the deals from 52 cards make 24");
    Ok(())
}
