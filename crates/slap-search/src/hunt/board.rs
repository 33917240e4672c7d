//! What a hunt's threads share.

use std::sync::{Mutex, PoisonError};

use card_core::Control;

use crate::check::vouch;
use crate::limits::MAX_LENGTH;
use crate::{Error, Rules};

/// The best sequence that any thread has found.
pub(super) struct Board<'a> {
    pub rules: &'a Rules,
    pub best: Mutex<Vec<u8>>,
    pub on_best: &'a (dyn Fn(&[i64]) + Sync),
    pub control: &'a Control,
}

impl Board<'_> {
    pub fn best(&self) -> Vec<u8> {
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        best.clone()
    }

    /// Checks a sequence that would be a record, and posts it. A very long one is dropped if the hunt
    /// stops first, since checking it could take many seconds.
    pub fn offer(&self, symbols: &[u8]) -> Result<(), Error> {
        if symbols.len() > self.best().len() {
            let control = (symbols.len() > MAX_LENGTH).then(|| self.control.clone());
            match vouch(self.rules, symbols, &control.unwrap_or_default()) {
                Ok(_) => self.post(symbols),
                Err(Error::Stopped(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Keeps and announces a checked sequence, if it is a record.
    pub fn post(&self, symbols: &[u8]) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if symbols.len() > best.len() {
            *best = symbols.to_vec();
            (self.on_best)(&self.rules.cards_of(symbols));
        }
    }
}
