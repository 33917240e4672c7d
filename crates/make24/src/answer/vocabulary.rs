//! The few words that layout cannot stand in for: those that say "no solution" or "that is wrong".
//!
//! A clause is read as a bag of meanings, so one rule serves every language in the table. A word
//! that is not there does nothing, and the answer stands or falls by its `evidence`.

use std::sync::LazyLock;

use card_core::hash::Map;

use self::Meaning::*;
use super::symbols::{is_cross, is_letter, is_unspaced, plain};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Not,
    Answer,
    Solution,
    Possible,
    Impossible,
    /// With `Not`, the writer speaks of failing and not of the puzzle.
    Find,
    /// It leads from arithmetic to its result.
    Gives,
    Right,
    Wrong,
    /// A second thought.
    Wait,
    /// What the sentence says is left open.
    Maybe,
    /// The sentence is about something else than this answer.
    Elsewhere,
    /// It does something to the value after it.
    Alters,
    Number,
    Other,
}

/// `_` joins two words.
const WORDS: [(Meaning, &str); 14] = [
    (
        Not,
        "no not cannot none nothing non pas aucune não nenhuma nessuna nicht nein kein keine geen \
        nee nej nei hayır όχι לא niet \
        nie inte ikke nem değil brak yok tidak không ไม่ не нет немає لا ليس नहीं 不 没 沒 无 無 ない \
        なし ません 없 않 아니",
    ),
    (
        Answer,
        "answer respuesta resposta réponse risposta antwort ответ الإجابة उत्तर 答案 答え 정답",
    ),
    (
        Solution,
        "solution solutions expression equation combination way solución soluciones solução \
        soluzione soluzioni lösung oplossing rozwiązania çözüm solusi nghiệm lời_giải решение \
        решения решений حل हल समाधान 解 해가 해답",
    ),
    (
        Possible,
        "possible solvable be_done be_made be_solved be_reached be_formed be_obtained posible \
        se_puede possível possibile möglich lösbar",
    ),
    (
        Impossible,
        "impossible unsolvable you_cannot imposible impossível impossibile unmöglich unlösbar \
        sin_solución sem_solução sans_solution невозможно مستحيل असंभव 不可能 无法 無法 불가능",
    ),
    (
        Find,
        "find found know idea sure think encontré encuentro encontrar encontrado encontrei sé \
        trouvé trouve trovato trovo finde finden gefunden нашёл нашел найти 找 知道 見つ 찾",
    ),
    (
        Gives,
        "is equals equal gives get got makes evaluates comes yields results es da igual é dá \
        donne fait égal fa uguale ist ergibt gleich равно даёт дает",
    ),
    (
        Right,
        "right correct work works valid yes make funciona correcto correto marche fonctionne \
        funziona stimmt richtig funktioniert верно работает подходит 对 正确 正しく 맞",
    ),
    (
        Wrong,
        "wrong incorrect invalid mistake mistaken fails failed withdraw retract disregard nope \
        scratch_that ignore_that it_back that_back kidding give_up gave_up idk unable too_high \
        too_low double_it incorrecto está_mal errado faux sbagliato falsch неверно неправильно \
        خطأ गलत 错 不行 間違 틀렸",
    ),
    (
        Wait,
        "wait hmm oops actually correction me_try s_try espera attends warte стоп 等等",
    ),
    (
        Maybe,
        "or maybe perhaps probably if whether yet so_far looks seems ou oder oppure или quizá \
        quizás vielleicht si wenn falls если 或 也许 如果",
    ),
    (
        Elsewhere,
        "only without other another simpler before earlier previous first sin sem sans senza \
        ohne без solo só nur только otra outra autre altra andere других única seule einzige 只 \
        其他 唯一 他 다른",
    ),
    (
        Alters,
        "half twice double triple negative root square than times",
    ),
    (Other, "理解 解释 why_not"),
];

static MEANINGS: LazyLock<Map<String, Meaning>> = LazyLock::new(|| {
    let rows = WORDS.iter().map(|&(meaning, words)| {
        let words = words.split(' ');
        words.map(move |word| (word.replace('_', " "), meaning))
    });
    rows.flatten().collect()
});

/// A clause that takes an answer back has at most this many bytes of other words. A longer one
/// is a remark, such as "this is not possible with whole numbers".
const TERSE: usize = 20;
/// The same for one that says "no solution", which a word more can make "no easier solution".
const TERSE_CLAIM: usize = 12;

/// The meanings of a clause's words, in order.
#[derive(Default)]
pub(super) struct Clause {
    pub words: Vec<Meaning>,
    other_bytes: usize,
}

impl Clause {
    pub fn new(text: &str) -> Self {
        let mut text = text.to_lowercase();
        if text.contains(['\'', '’']) {
            text = text.replace('’', "'").replace("n't", " not");
        }
        let (mut clause, mut at, mut previous) = (Self::default(), 0, 0);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let run = |like: fn(char) -> bool| rest.find(|c| !like(c)).unwrap_or(rest.len());
            let meaning = |word: &str| MEANINGS.get(word).copied();
            let (meaning, length) = if is_unspaced(first) {
                let ends = [4, 3, 2, 1].map(|count| count * first.len_utf8());
                let known = |end| Some((meaning(rest.get(..end)?)?, end));
                ends.into_iter().find_map(known).unwrap_or((Other, ends[3]))
            } else if is_letter(first) {
                let length = run(|c| is_letter(c) && !is_unspaced(c));
                let known =
                    meaning(&text[previous..at + length]).or_else(|| meaning(&rest[..length]));
                (known.unwrap_or(Other), length)
            } else if first.is_numeric() {
                (Number, run(char::is_numeric))
            } else if is_cross(first) {
                (Wrong, first.len_utf8())
            } else {
                at += first.len_utf8();
                continue;
            };
            clause.words.push(meaning);
            clause.other_bytes += if meaning == Other { length } else { 0 };
            (previous, at) = (at, at + length);
        }
        clause
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.words.contains(&meaning)
    }

    /// Whether one of the first three words has one of these meanings.
    pub fn starts_with(&self, meanings: &[Meaning]) -> bool {
        self.words.iter().take(3).any(|it| meanings.contains(it))
    }

    /// Whether one of the last `count` words has this meaning.
    pub fn ends_with(&self, meaning: Meaning, count: usize) -> bool {
        self.words.iter().rev().take(count).any(|&it| it == meaning)
    }

    pub fn stance(&self) -> Option<Stance> {
        let (is_denied, is_impossible) = (self.has(Not), self.has(Impossible));
        let is_about_puzzle = self.has(Solution) || self.has(Possible);
        let is_about_answer = self.has(Right) || self.has(Answer);
        Some(match self.words[..] {
            _ if self.has(Find) && (is_denied || is_impossible) => Stance::GivesUp,
            _ if is_denied && (is_impossible || self.has(Wrong)) => Stance::Approves,
            _ if is_impossible || is_denied && is_about_puzzle => Stance::NoSolution,
            _ if self.has(Wrong) || is_denied && is_about_answer => Stance::TakesBack,
            [Not] | [.., Not, Number] | [.., Not, Gives, Number] => Stance::TakesBack,
            _ if self.starts_with(&[Wait]) => Stance::Doubts,
            _ if self.has(Right) => Stance::Approves,
            _ => return None,
        })
    }
}

/// What a clause says of an answer, from the mildest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stance {
    Approves,
    Doubts,
    TakesBack,
    GivesUp,
    NoSolution,
}

/// The clauses of each sentence that is no question.
fn statements(text: &str) -> impl Iterator<Item = Vec<Clause>> {
    let sentences = text.split_inclusive(|c| ".!?\n".contains(plain(c)));
    let stated = sentences.filter(|it| {
        !it.ends_with(|c| plain(c) == '?') && it.contains(|c| is_letter(c) || is_cross(c))
    });
    let is_pause = |c| ",;()|".contains(plain(c));
    stated.map(move |it| it.split(is_pause).map(Clause::new).collect())
}

/// The most that the words after an answer have against it. An approval lifts a doubt.
pub(super) fn objection(text: &str) -> Option<Stance> {
    let mut worst = None;
    for clauses in statements(text) {
        let is_direct =
            |it: &&Clause| (!it.has(Maybe) || it.other_bytes == 0) && !it.has(Elsewhere);
        let direct = clauses.iter().take_while(is_direct);
        for clause in direct.filter(|it| it.other_bytes <= TERSE) {
            match clause.stance() {
                Some(Stance::Approves) => worst = worst.filter(|&it| it > Stance::Doubts),
                // "I am not sure" leaves the answer standing.
                Some(Stance::GivesUp) if !clause.has(Solution) => {}
                Some(Stance::NoSolution) if clause.other_bytes > TERSE_CLAIM => {}
                stance => worst = worst.max(stance),
            }
        }
    }
    worst
}

/// What a text with no arithmetic says last about the puzzle, and whether it ends with that.
pub(super) fn conclusion(text: &str) -> Option<(Stance, bool)> {
    let mut last = None;
    for clauses in statements(text) {
        let is_open = |it: &Clause| it.has(Maybe) || it.stance() == Some(Stance::GivesUp);
        let is_open = clauses.iter().any(is_open);
        last = match clauses.iter().filter_map(Clause::stance).max() {
            Some(Stance::NoSolution) if is_open => Some((Stance::GivesUp, true)),
            None | Some(Stance::Approves) => last.map(|(stance, _)| (stance, false)),
            Some(stance) => Some((stance, true)),
        };
    }
    last
}
