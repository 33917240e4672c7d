//! The jobs of the 24 game and Countdown.

use std::ops::RangeInclusive;

use make24::{Control, DealOptions, Deck, Error, Game, Level, Rules, limits};
use report::make24::{PLOTTED_TARGETS, instructions};
use report::play;
use report::text::{counted, spaced};
use serde_json::{Value, json};

use crate::form::Form;
use crate::reply::{Blame, Outcome, Problem, watch, with};

const COUNTDOWN_TARGETS: RangeInclusive<i64> = 101..=999;
/// The puzzles that are dealt ahead of play.
const DEALT_AHEAD: usize = 30;
/// The most targets in a plot, and puzzles on a worksheet.
const MOST_TARGETS: u64 = 2001;
const MOST_PUZZLES: usize = 240;

pub fn game(form: &Form) -> Result<Rules, Problem> {
    let classic = Rules::default();
    let games = [
        ("classic", classic),
        ("whole", classic.with_whole_steps(true)),
        ("countdown", classic.with_game(Game::Countdown)),
    ];
    form.choice("game", &games)
}

pub fn rules(form: &Form) -> Result<Rules, Problem> {
    let rules = game(form)?;
    match form.text("target") {
        "" => Ok(rules),
        text => (text
            .parse::<make24::Target>()
            .and_then(|it| rules.with_target(it)))
        .blame("target"),
    }
}

/// The flags that choose this game on the command line, each after a space.
fn flags(rules: &Rules) -> &'static str {
    match (rules.game(), rules.whole_steps()) {
        (Game::Countdown, _) => " --rules countdown",
        (_, true) => " --whole-steps",
        _ => "",
    }
}

/// The deck, and its name on the command line.
fn deck(form: &Form, rules: &Rules) -> Result<(Deck, &'static str), Problem> {
    let names = ["pips", "standard", "tens"].map(|name| (name, name));
    let name = match rules.game() {
        Game::Countdown => "countdown",
        _ => form.choice("deck", &names)?,
    };
    Ok((report::make24::deck(name, None)?, name))
}

fn level(form: &Form) -> Result<Option<(Level, &'static str)>, Problem> {
    let levels = [
        ("any", None),
        ("easy", Some((Level::Easy, "easy"))),
        ("medium", Some((Level::Medium, "medium"))),
        ("hard", Some((Level::Hard, "hard"))),
    ];
    form.choice("level", &levels)
}

/// The options for dealing different puzzles, and the command that deals the same.
fn dealing(form: &Form, count: usize, seed: u64) -> Result<(DealOptions, String), Problem> {
    let rules = game(form)?;
    let (flags, (_, deck)) = (flags(&rules), deck(form, &rules)?);
    let mut options = DealOptions::new(count, seed).with_unique(true);
    let mut command = format!(
        "cardsharp make24 deal --count {count} --seed {seed} --unique --deck {deck}{flags}"
    );
    if rules.game() == Game::Countdown {
        options = options.with_targets(COUNTDOWN_TARGETS);
        command += &format!(" --targets {}", range(&COUNTDOWN_TARGETS));
    }
    if let Some((level, name)) = level(form)? {
        options = options.with_level(level);
        command += &format!(" --difficulty {name}");
    }
    Ok((options, command))
}

fn range(targets: &RangeInclusive<i64>) -> String {
    format!("{}..{}", targets.start(), targets.end())
}

pub fn deal(form: &Form) -> Outcome {
    let rules = game(form)?;
    let (options, _) = dealing(form, DEALT_AHEAD, form.number("seed")?.unwrap_or(0))?;
    let puzzles = make24::deal(&rules, &deck(form, &rules)?.0, &options, &Control::new())?;
    Ok(json!(puzzles))
}

pub fn worksheet(form: &Form) -> Outcome {
    let rules = game(form)?;
    let count = form.number("count")?.unwrap_or(0);
    let seed = form.number("seed")?;
    let seed = seed.ok_or("give any number").blame("seed")?;
    let (options, command) = dealing(form, count, seed)?;
    let command = command + " --format html";
    match count {
        0 => return Err("a sheet needs at least one puzzle").blame("count"),
        1..=MOST_PUZZLES => {}
        _ if count > limits::PUZZLES => return Err(Error::TooManyPuzzles(count)).blame("count"),
        _ => {
            let why = format!("that is over {MOST_PUZZLES} puzzles");
            return Err(Problem::too_big(why, command).at("count"));
        }
    }
    let dealt = make24::deal(&rules, &deck(form, &rules)?.0, &options, &watch(&command));
    let html = report::make24::worksheet(&rules, &dealt.blame("count")?, seed);
    Ok(json!({ "html": html }))
}

pub fn round(form: &Form) -> Outcome {
    let (rules, cards) = (rules(form)?, form.cards("cards")?);
    // The next deal will need these, so a link that has them wrong is told so now.
    deck(form, &rules)?;
    level(form)?;
    let round = play::round(&rules, &cards, form.text("moves")).blame("cards")?;
    let (target, instructions) = (rules.target(), instructions(&rules));
    let more = json!({ "cards": cards, "target": target, "instructions": instructions });
    with(round, more)
}

pub fn hint(form: &Form) -> Outcome {
    let (rules, cards) = (rules(form)?, form.cards("cards")?);
    let moves = play::round(&rules, &cards, form.text("moves"))?.moves;
    Ok(json!(play::hint(&rules, &cards, &moves, &Control::new())?))
}

pub fn check(form: &Form) -> Outcome {
    let verdict = make24::check(&rules(form)?, &form.cards("cards")?, form.text("answer"));
    Ok(json!(verdict.blame("cards")?))
}

pub fn solve(form: &Form) -> Outcome {
    let (rules, cards) = (rules(form)?, form.cards("cards")?);
    let (hand, target, flags) = (spaced(&cards), rules.target(), flags(&rules));
    let command = format!("cardsharp make24 solve {hand} --target={target}{flags}");
    if (limits::LISTED_HAND + 1..=limits::HAND).contains(&cards.len()) {
        let why = format!("that is a hand of {}", counted(cards.len(), "card"));
        return Err(Problem::too_big(why, command).at("cards"));
    }
    let command = command + " --all";
    let solved = report::make24::solve(&rules, &cards, true, &watch(&command)).blame("cards")?;
    match solved.proved {
        true => Ok(json!(solved)),
        false => Err(Problem::given_up(command)),
    }
}

pub fn odds(form: &Form) -> Outcome {
    let rules = game(form)?;
    let (deck, name) = deck(form, &rules)?;
    let usual = match rules.game() {
        Game::Countdown => COUNTDOWN_TARGETS,
        _ => PLOTTED_TARGETS,
    };
    let end = |field, usual: &i64| {
        let end = form.number(field)?.unwrap_or(*usual);
        rules.with_target(end).map(|_| end).blame(field)
    };
    let (from, to) = (end("from", usual.start())?, end("to", usual.end())?);
    let (targets, flags) = (range(&(from..=to)), flags(&rules));
    let command =
        format!("cardsharp make24 odds --deck {name}{flags} --targets={targets} --plot odds.svg");
    let count = from.abs_diff(to) + 1;
    if from > to {
        return Err(format!("the last target, {to}, is below the first, {from}")).blame("to");
    } else if (MOST_TARGETS + 1..=limits::TARGETS).contains(&count) {
        let why = format!("that is {}", counted(count, "target"));
        return Err(Problem::too_big(why, command).at("to"));
    }
    let answer = report::make24::odds(&rules, &deck, from..=to, &watch(&command)).blame("to")?;
    let Some(odds) = &answer.found else {
        return Err(Problem::given_up(command));
    };
    let picture = form.screen()?.odds_chart(odds, &answer.question)?;
    let chances = odds.targets.iter().map(|row| row.probability());
    let more = json!({ "chances": Value::from_iter(chances), "picture": picture });
    with(&answer, more)
}
