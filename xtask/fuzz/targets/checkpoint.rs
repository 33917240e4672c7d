//! Any bytes are a job or an error, and a job that opens is saved as bytes that open.
#![no_main]

use libfuzzer_sys::fuzz_target;
use slap_search::{Job, Options};

fn open(bytes: &[u8]) {
    let options = Options::default();
    let Ok(mut job) = Job::from_bytes(bytes, &options) else {
        return;
    };
    // The bytes may differ, for a time or a weight can lose its last digit.
    let again = Job::from_bytes(&job.to_bytes(), &options).unwrap();
    assert_eq!(again.is_over(), job.is_over());
    assert!((0.0..=1.0).contains(&job.done()));
    let _ = job.outcome();
    let _ = job.hand_out(0.01);
}

fuzz_target!(|data: &[u8]| {
    open(data);
    // A header that fits takes a changed body past the checksum.
    let body = data.splitn(2, |&byte| byte == b'\n').last().unwrap_or(data);
    let (length, checksum) = (body.len(), crc32fast::hash(body));
    let header = format!("cardsharp-slap-checkpoint 3 {length} {checksum:08x}\n");
    open(&[header.as_bytes(), body].concat());
});
