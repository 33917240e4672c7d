//! `cardsharp make24 play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Result, ensure};
use cardsharp_table::decode;
use console::style;
use make24::{Error, Puzzle, Rules, Verdict, limits};
use report::make24::{DeckFields, PuzzleFields, RuleFields, instructions};

use super::check::point;
use crate::context::{Context, Status};
use crate::output::counted;

/// What a puzzle is worth. Each hint costs one point, down to none.
const POINTS: usize = 3;
const HELP: &str = "Type an answer, or: hint (costs a point), give up, score, help, quit.";

#[derive(clap::Args)]
pub struct Args {
    /// End after this many puzzles [default: play until you quit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    #[command(flatten)]
    puzzles: PuzzleFields,
    #[command(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    deck: DeckFields,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    ensure!(!context.json, "play has no JSON output; deal and check do");
    let rules = args.rules.rules()?;
    let deck = args.deck.deck()?;
    context.remark(args.deck.note(&args.rules));
    let seed = args.puzzles.seed();
    let mut table = Table {
        out: io::stdout().lock(),
        played: 0,
        solved: 0,
        points: 0,
    };
    let mut puzzles = Vec::new();
    let rounds = args.rounds.map_or(usize::MAX, |rounds| rounds as usize);
    let mut options = args.puzzles.options(&args.rules, seed)?;
    while table.played < rounds {
        if table.played == puzzles.len() {
            // A larger count only adds to the end, so these are the puzzles that `deal` gives.
            options.count = 2 * puzzles.len() + 1;
            let deal = |control: &_| make24::deal(&rules, &deck, &options, control);
            puzzles = match context.attend(deal) {
                Err(Error::Stopped(stop)) => return Ok(Status::Stopped(stop)),
                dealt => dealt?,
            };
        }
        if table.played == 0 {
            writeln!(table.out, "{}\n{HELP}", instructions(&rules))?;
        }
        let puzzle = &puzzles[table.played];
        if !table.round(&rules.with_target(puzzle.target)?, puzzle)? {
            break;
        }
    }
    let score = table.score();
    writeln!(table.out, "\n{score} To play these again: --seed {seed}")?;
    Ok(Status::Done)
}

struct Table {
    out: io::StdoutLock<'static>,
    played: usize,
    solved: usize,
    points: usize,
}

impl Table {
    fn score(&self) -> String {
        let (solved, played, points) = (self.solved, self.played, counted(self.points, "point"));
        format!("Score: {points}, with {solved} of {played} solved.")
    }

    /// Plays one puzzle, and says whether the player wants another.
    fn round(&mut self, rules: &Rules, puzzle: &Puzzle) -> Result<bool> {
        let cards = Vec::from_iter(puzzle.cards.iter().map(|card| format!("[{card}]")));
        let (number, target) = (self.played + 1, style(puzzle.target).bold());
        let cards = style(cards.join(" ")).bold();
        writeln!(self.out, "\nPuzzle {number}: make {target} from {cards}")?;
        let steps = puzzle.solution.steps().unwrap_or_default();
        let mut hints = 0;
        loop {
            let Some(line) = self.ask()? else {
                return Ok(false);
            };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(false),
                "help" | "?" => writeln!(self.out, "{}\n{HELP}", instructions(rules))?,
                "score" => writeln!(self.out, "{}", self.score())?,
                "hint" | "h" if hints + 1 >= steps.len() => {
                    writeln!(self.out, "No more hints: at most one step is left.")?;
                }
                "hint" | "h" => {
                    writeln!(self.out, "Step {}: {}", hints + 1, steps[hints])?;
                    hints += 1;
                }
                "give up" | "giveup" | "g" | "skip" | "pass" => {
                    writeln!(self.out, "One way: {} = {}", puzzle.solution, puzzle.target)?;
                    break;
                }
                _ => {
                    let verdict = make24::check(rules, &puzzle.cards, &line)?;
                    if self.answered(&verdict, POINTS.saturating_sub(hints))? {
                        break;
                    }
                }
            }
        }
        self.played += 1;
        Ok(true)
    }

    fn answered(&mut self, verdict: &Verdict, points: usize) -> io::Result<bool> {
        if verdict.correct {
            self.solved += 1;
            self.points += points;
            let (word, points) = (style("Correct!").green(), counted(points, "point"));
            writeln!(self.out, "{word} {points}, {} in all.", self.points)?;
        } else {
            writeln!(self.out, "{} {}.", style("Not yet:").red(), verdict.message)?;
            if verdict.span.is_some() {
                point(&mut self.out, verdict)?;
            }
        }
        Ok(verdict.correct)
    }

    /// The player's next line, or `None` at the end of the input.
    fn ask(&mut self) -> io::Result<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let (mut line, mut stdin) = (Vec::new(), io::stdin().lock());
        let most = limits::RESPONSE_BYTES + 1;
        let length = (&mut stdin)
            .take(most as u64)
            .read_until(b'\n', &mut line)?;
        if length == most && !line.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
        }
        // A terminal has shown the player's own line break.
        if line.is_empty() || !stdin.is_terminal() {
            writeln!(self.out)?;
        }
        Ok((!line.is_empty()).then(|| decode(&line).into_owned()))
    }
}
