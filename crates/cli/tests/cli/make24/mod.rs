//! `cardsharp make24`.
