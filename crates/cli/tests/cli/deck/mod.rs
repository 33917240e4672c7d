//! `cardsharp deck`.
