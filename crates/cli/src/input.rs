//! Opening what the user asks to have read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context as _, Result};

/// Opens a file, or stdin for `-`. Gives its name for messages, its size if known, and its bytes.
pub fn open(path: &Path) -> Result<(String, Option<u64>, Box<dyn Read + Send>)> {
    if path == Path::new("-") {
        return Ok(("stdin".to_owned(), None, Box::new(io::stdin())));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    let metadata = file.metadata().ok().filter(|metadata| metadata.is_file());
    Ok((
        name,
        metadata.map(|metadata| metadata.len()),
        Box::new(file),
    ))
}
