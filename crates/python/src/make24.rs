//! The solvers of the 24 game and Countdown.

use std::ops::{ControlFlow, RangeInclusive};

use make24::{DealOptions, Deck, Error, Game, Level, Puzzle, Rules, Show, Stop};
use pyo3::prelude::*;
use pyo3::types::PyString;
use report::make24::{odds_chart, worksheet};
use report::text::spaced;
use serde::Serialize;

use crate::arguments::Arguments;
use crate::convert::{self, Object, invalid};
use crate::output::Output;
use crate::work::{self, Work};

/// The most targets in a chart, and puzzles in a worksheet, that a notebook is asked to show.
const SHOWN: usize = 10_000;

pub fn game(value: &Object) -> PyResult<Game> {
    convert::choice(
        value,
        &[("classic", Game::Classic), ("countdown", Game::Countdown)],
    )
}

pub fn rules(arguments: &Arguments) -> PyResult<Rules> {
    let target = arguments.get("target", convert::target)?;
    let rules = target
        .map_or(Ok(Rules::default()), Rules::new)
        .map_err(invalid)?;
    let rules = rules.with_game(arguments.require("rules", game)?);
    Ok(rules.with_whole_steps(arguments.flag("whole_steps")?))
}

fn deck(arguments: &Arguments) -> PyResult<Deck> {
    let name = arguments.require("deck", |deck| match deck.is_instance_of::<PyString>() {
        true => convert::text(deck),
        false => convert::cards(deck).map(spaced),
    })?;
    report::make24::deck(&name, arguments.get("hand_size", convert::whole)?).map_err(invalid)
}

fn targets(arguments: &Arguments, rules: &Rules) -> PyResult<RangeInclusive<i64>> {
    match arguments.get("targets", convert::span)? {
        Some(_) if arguments.get("target", |_| Ok(()))?.is_some() => {
            Err(invalid("give target or targets, not both"))
        }
        Some(targets) => Ok(targets),
        None => rules.whole_target().map(|it| it..=it).map_err(invalid),
    }
}

pub fn solve(arguments: &Arguments) -> PyResult<Output> {
    let (rules, all) = (rules(arguments)?, arguments.flag("all")?);
    let cards = arguments.require("cards", convert::cards)?;
    let work = Work::new(arguments)?.with_most_threads(1);
    work.run(arguments.py(), |control| {
        Output::new(&report::make24::solve(&rules, &cards, all, control).map_err(invalid)?)
    })
}

pub fn hands(arguments: &Arguments) -> PyResult<Output> {
    let (rules, deck) = (rules(arguments)?, deck(arguments)?);
    let show = match (arguments.flag("solvable")?, arguments.flag("unsolvable")?) {
        (true, true) => return Err(invalid("give solvable or unsolvable, not both")),
        (true, false) => Show::Solvable,
        (false, true) => Show::Unsolvable,
        (false, false) => Show::All,
    };
    work::run(arguments, |control| {
        Output::new(&report::make24::hands(&rules, &deck, show, control).map_err(invalid)?)
    })
}

pub fn odds(arguments: &Arguments) -> PyResult<Output> {
    let (rules, deck) = (rules(arguments)?, deck(arguments)?);
    let targets = targets(arguments, &rules)?;
    work::run(arguments, |control| {
        let answer = report::make24::odds(&rules, &deck, targets, control).map_err(invalid)?;
        let odds = answer
            .found
            .as_ref()
            .filter(|odds| odds.targets.len() <= SHOWN);
        let chart = odds.map(|odds| odds_chart(odds, &answer.question));
        Output::drawn(&answer, chart.transpose().map_err(invalid)?)
    })
}

pub fn safe_deck(arguments: &Arguments) -> PyResult<Output> {
    let (rules, deck) = (rules(arguments)?, deck(arguments)?);
    work::run(arguments, |control| {
        Output::new(&report::make24::safe_deck(&rules, &deck, control).map_err(invalid)?)
    })
}

#[derive(Serialize)]
struct Dealt {
    puzzles: Vec<Puzzle>,
    stopped: Option<Stop>,
}

pub fn deal(arguments: &Arguments) -> PyResult<Output> {
    let (rules, deck) = (rules(arguments)?, deck(arguments)?);
    let seed = arguments.require("seed", convert::whole)?;
    let levels = [
        ("easy", Level::Easy),
        ("medium", Level::Medium),
        ("hard", Level::Hard),
    ];
    let level = arguments.get("difficulty", |value| convert::choice(value, &levels))?;
    let excluded = arguments.require("exclude", |puzzles| {
        convert::list(puzzles, |puzzle| {
            let (cards, target) = puzzle.extract::<(Object, Object)>()?;
            Ok((convert::cards(&cards)?, convert::target(&target)?))
        })
    })?;
    let options = DealOptions::new(arguments.require("count", convert::whole)?, seed)
        .with_targets(targets(arguments, &rules)?)
        .with_unique(arguments.flag("unique")?)
        .with_shuffle(arguments.flag("shuffle")?)
        .with_excluded(excluded);
    let options = level.into_iter().fold(options, DealOptions::with_level);
    work::run(arguments, |control| {
        let mut puzzles = Vec::new();
        let dealt = make24::deal_each(&rules, &deck, &options, control, |more| {
            puzzles.extend(more);
            ControlFlow::Continue(())
        });
        let stopped = match dealt {
            Err(Error::Stopped(stop)) => Some(stop),
            dealt => dealt.map(|_| None).map_err(invalid)?,
        };
        let page = (puzzles.len() <= SHOWN).then(|| worksheet(&rules, &puzzles, seed));
        Output::drawn(&Dealt { puzzles, stopped }, page)
    })
}
