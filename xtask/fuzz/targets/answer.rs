//! Any text gets a verdict, and where its answer is found depends on nothing but the text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use make24::{Game, Rules, Source, check, check_strict};

fuzz_target!(|text: &str| {
    let classic = Rules::default();
    let countdown = Rules::new(10).unwrap().with_game(Game::Countdown);
    for judge in [check, check_strict] {
        let impossible = judge(&classic, &[1, 1, 2, 3], text).unwrap();
        // Only a claim that there is no solution may pass, and it has no value.
        assert!(!impossible.correct || impossible.value.is_none());
        for (rules, cards) in [(classic, &[1, 2, 3, 4][..]), (countdown, &[2, 3, 4])] {
            let verdict = judge(&rules, cards, text).unwrap();
            assert_eq!(verdict.extracted, impossible.extracted);
            assert_eq!(verdict.source, impossible.source);
            let length = verdict.extracted.chars().count();
            assert!(verdict.span.is_none_or(|span| span.end <= length));
            assert!(!verdict.correct || verdict.value == Some(rules.target().into()));
        }
    }
    let strict = check_strict(&classic, &[1, 2, 3, 4], text).unwrap();
    assert!(matches!(strict.source, None | Some(Source::AnswerTag)));
    if text.len() < 2000 && !text.contains('\r') {
        let reason = |text: &str| check(&classic, &[1, 2, 3, 4], text).unwrap().reason;
        assert_eq!(reason(text), reason(&text.replace('\n', "\r\n")));
    }
});
