//! The flags that say how a slap result is printed, and the news that a long run gives.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use report::slap::SaveFields;
use report::text::{duration, percent};
use slap_search::{Event, Options};

use crate::context::Context;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// An OEIS b-file, of proved terms only
    Bfile,
}

impl Format {
    pub fn require_no_json(self, context: &Context) -> Result<()> {
        ensure!(
            self == Self::Text || !context.json,
            "--format bfile and --json cannot both be given"
        );
        Ok(())
    }
}

/// Options that make the work tell the user of its events. `asked` is the bound that the user gave.
pub fn news(save: &SaveFields, asked: Option<usize>, context: &Context) -> Options {
    let context = context.clone();
    let advice = match save.checkpoint {
        Some(_) => "",
        None => " With --checkpoint it could be stopped and resumed.",
    };
    Options::new().with_listener(move |event| match event {
        Event::Resumed { done, bound } => {
            context.note(format_args!("Resuming with {} done.", percent(*done)));
            if asked.is_some_and(|asked| asked > *bound) {
                context.warn(format_args!(
                    "the checkpoint's bound, {bound}, is used in place of --bound"
                ));
            }
        }
        Event::LongRun { seconds, at_least } => {
            let time = match at_least {
                true => "it may never end".to_owned(),
                false => format!("roughly {}", duration(*seconds)),
            };
            context.note(format!("This will take more than an hour: {time}.{advice}"));
        }
        Event::Adapter { name, software } => {
            context.note(format_args!("GPU: {name}"));
            if *software {
                context
                    .warn("this adapter is a software driver, and far slower than --backend cpu");
            }
        }
        Event::GpuFailed { cause } => context.warn(format_args!(
            "{cause}. No work is lost, and the search goes on with the CPU"
        )),
    })
}
