//! `cardsharp make24 dataset`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use cardsharp_table::Reading;
use make24::Control;
use report::Request;
use report::make24::{Dataset, DatasetRequest, FileFormat, Split, unproved};

use super::deal::excluded;
use crate::OutputFile;
use crate::context::{Context, Status};
use crate::output::counted;

#[derive(clap::Args)]
#[command(mut_group("Reading", |group| group.requires("exclude")))]
pub struct Args {
    /// Deal no hand that is in these files, with any target
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    request: DatasetRequest,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let mut request = args.request.clone();
    context.remark(request.notes());
    request.excluded = excluded(&args.exclude, &args.reading, &request.rules, context)?;
    let dataset = context.attend(|control| -> Result<_> {
        let mut dataset = request.run(control)?;
        save_dataset(&request, &mut dataset, &args.exclude, control)?;
        Ok(dataset)
    })?;
    context.show(&dataset, |out| {
        for split in &dataset.splits {
            let (file, rows) = (split.file.display(), counted(split.rows, "row"));
            writeln!(out, "{file}: {rows}, {} with no solution", split.unsolvable)?;
        }
        match dataset.stopped {
            Some(stop) => writeln!(out, "{} Nothing was written.", unproved(stop)),
            None => writeln!(out, "Seed {}", dataset.seed),
        }
    })?;
    Ok(Status::Done.unless(dataset.stopped))
}

/// Writes every split of a data set or, if that fails or is stopped, none. It spares the `inputs`.
pub fn save_dataset(
    request: &DatasetRequest,
    dataset: &mut Dataset,
    inputs: &[PathBuf],
    control: &Control,
) -> Result<()> {
    if dataset.stopped.is_some() {
        return Ok(());
    }
    let folder = &request.out;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let inputs = Vec::<&Path>::from_iter(inputs.iter().chain(&request.prompt).map(|it| &**it));
    let rows = dataset.splits.iter().map(|it| it.rows as u64);
    control.begin("writing", rows.sum());
    match save(dataset, &dataset.splits, &inputs, control) {
        Err(error) if error.is::<make24::Stop>() => {
            (dataset.splits, dataset.stopped) = (Vec::new(), error.downcast().ok());
            Ok(())
        }
        saved => saved,
    }
}

/// Each file's draft stays a draft until the later ones are whole. An old test split beside a new
/// training split would leak.
fn save(dataset: &Dataset, splits: &[Split], inputs: &[&Path], control: &Control) -> Result<()> {
    let [split, later @ ..] = splits else {
        return Ok(());
    };
    let file = OutputFile::from(split.file.clone().into_os_string());
    file.require_writable(inputs)?;
    file.save(|out| {
        let mut rows = split
            .puzzles
            .iter()
            .enumerate()
            .map_while(|(index, puzzle)| {
                control.proceed().ok()?;
                control.advance(1);
                Some(dataset.trainer.row(puzzle, &split.name, index))
            });
        match dataset.format {
            FileFormat::Jsonl => rows.try_for_each(|row| writeln!(out, "{row}"))?,
            #[cfg(feature = "formats")]
            FileFormat::Parquet => {
                cardsharp_table::write_parquet(out, &dataset.trainer.schema(), rows)?
            }
            #[cfg(not(feature = "formats"))]
            FileFormat::Parquet => anyhow::bail!(
                "this build writes only JSON Lines: Parquet needs the feature `formats`"
            ),
        }
        out.flush()?;
        control.proceed()?;
        save(dataset, later, inputs, control)
    })
}
