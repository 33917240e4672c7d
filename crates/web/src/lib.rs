//! What the page's modules of WebAssembly share. Each is a program in `bin/`.
//!
//! A job fills a command's request with the fields that `page/solvers/requests.ts` names. Its progress,
//! and then its result or a problem, go to the page as JSON.

// Nothing outside this package can use it.
#![allow(missing_docs)]

pub mod order;
pub mod reply;
