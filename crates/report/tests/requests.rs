//! Filling requests from named values, as Python and the page do.

use cardsharp_report::{Control, Request, deck, fields, from_fields, make24, slap};
use serde_json::{Value, json};

fn outcome<R: Request>(fields: Value) -> Result<Value, String> {
    let request = from_fields::<R>(serde_json::from_value(fields).unwrap());
    let found = request
        .map_err(Into::into)
        .and_then(|it| it.run(&Control::new()));
    found.map(|it| json!(it)).map_err(|error| error.to_string())
}

#[test]
fn typed_text_means_what_its_value_does() {
    let typed = json!({"sequence": "1 2 A 2", "blocks": " 2", "equal_length": "yes", "mod": null});
    let values = json!({"sequence": [1, 2, 1, 2], "blocks": 2, "equal_length": true});
    let found = outcome::<slap::CheckRequest>(typed).unwrap();
    assert_eq!(found["at"], 4);
    assert_eq!(Ok(found), outcome::<slap::CheckRequest>(values));
}

#[test]
fn a_problem_names_its_field() {
    for (fields, message) in [
        (
            json!({"n": 3, "blocks": "two"}),
            "`blocks`: `two` is not a whole number",
        ),
        (
            json!({"n": 3, "blocks": "-2"}),
            "`blocks`: `-2` is out of range",
        ),
        (
            json!({"n": 3, "blocks": 1}),
            "`blocks`: a rule compares from 2",
        ),
        (
            json!({"n": 3, "digits": 2}),
            "`digits`: `2` is neither true nor false",
        ),
        (
            json!({"n": 3, "simd": "sse"}),
            "`simd`: unknown choice `sse`",
        ),
        (
            json!({"n": 3, "time_limit": -1}),
            "`time_limit`: give a number of seconds",
        ),
        (json!({"n": 3, "bloks": 3}), "`bloks`: unknown field"),
        (json!({"n": "3..1"}), "`n`: the range is empty"),
        (
            json!({"n": 3, "cards": "1 2"}),
            "give `n` or `cards`, not both",
        ),
        (json!({"n": 3, "like": "a"}), "`like` needs `shard`"),
        (json!({"cards": 3}), "`cards`: `3` is not a list"),
    ] {
        let error = outcome::<slap::SearchRequest>(fields).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

/// serde and clap read the same struct, and this holds them to the same names and defaults.
fn flags_are_fields<R: Request + std::fmt::Debug + clap::FromArgMatches>() {
    for (name, _) in fields::<R>() {
        let filled = from_fields::<R>([(name.clone(), json!({}))].into_iter().collect());
        let error = filled.unwrap_err().to_string();
        assert!(!error.contains("unknown field"), "{}: {error}", R::COMMAND);
    }
    if let Ok(no_flags) = R::augment_args(clap::Command::new("x")).try_get_matches_from(["x"]) {
        let parsed = R::from_arg_matches(&no_flags).unwrap();
        assert_eq!(format!("{parsed:?}"), format!("{:?}", R::default()));
    }
}

#[test]
fn every_flag_is_a_field_with_the_same_default() {
    flags_are_fields::<deck::CheckRequest>();
    flags_are_fields::<deck::CompleteRequest>();
    flags_are_fields::<deck::CountRequest>();
    flags_are_fields::<deck::KruskalRequest>();
    flags_are_fields::<deck::UpstartRequest>();
    flags_are_fields::<make24::CheckRequest>();
    flags_are_fields::<make24::DatasetRequest>();
    flags_are_fields::<make24::DealRequest>();
    flags_are_fields::<make24::HandsRequest>();
    flags_are_fields::<make24::OddsRequest>();
    flags_are_fields::<make24::SafeDeckRequest>();
    flags_are_fields::<make24::SolveRequest>();
    flags_are_fields::<make24::StepsRequest>();
    flags_are_fields::<slap::CheckRequest>();
    flags_are_fields::<slap::CountRequest>();
    flags_are_fields::<slap::EstimateRequest>();
    flags_are_fields::<slap::HuntRequest>();
    flags_are_fields::<slap::MergeRequest>();
    flags_are_fields::<slap::SearchRequest>();
    flags_are_fields::<slap::SpotCheckRequest>();
    flags_are_fields::<slap::StatusRequest>();
}
