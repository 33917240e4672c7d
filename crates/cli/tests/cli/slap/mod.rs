//! `cardsharp slap`.
