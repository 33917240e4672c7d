//! Grading a file of answers.

use cardsharp_table::{Options, grade_file};
use make24::Rules;
use serde_json::json;

use crate::order::Order;
use crate::reply::Outcome;

pub fn grade(order: Order, file: Vec<u8>) -> Outcome {
    let options: Options = report::from_fields(order.fields)?;
    let graded = grade_file("the file", file, &options, &Rules::default())?;
    Ok(json!(graded))
}
