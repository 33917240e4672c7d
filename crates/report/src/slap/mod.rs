//! Slap sequences. The JSON of most of these commands is the solver's own result.

mod check;
mod count;
mod estimate;
mod fields;
mod hunt;
mod notation;
mod saved;
mod search;
mod spot;
mod work;

pub use check::{CheckRequest, Checked, check};
pub use count::{CountRequest, count_title};
pub use estimate::EstimateRequest;
pub use fields::{RuleFields, SaveFields, WorkFields};
pub use hunt::HuntRequest;
pub use notation::Notation;
pub use saved::{Checkpoint, Checkpoints, MergeRequest, StatusRequest};
pub use search::{Row, SearchRequest, Searches, headline, search_sentence};
pub use spot::{SpotCheckRequest, spot_check_lines};
pub use work::{cost, nodes_and_time, standing};
