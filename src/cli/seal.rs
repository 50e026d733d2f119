//! `keygen`, `seal` and `unseal`.

use std::io::Write;
use std::path::PathBuf;

use super::output::{self, Exit, Outcome, safe_line};
use crate::engine::document::{Limit, Text};
use crate::engine::problem::{Code, Problem};
use crate::engine::save::Save;
use crate::engine::save::seal::{self, Key};
use crate::store::disk;

#[derive(Debug, clap::Args)]
pub struct Keygen {
    /// The file to write, which must not exist
    keyfile: PathBuf,
}

impl Keygen {
    pub fn run(self) -> Outcome {
        Key::create(&self.keyfile)?;
        let file = safe_line(&self.keyfile.to_string_lossy());
        writeln!(std::io::stdout(), "Wrote {file}. Keep it out of git. Without it, sealed saves can't be opened.")?;
        Ok(Exit::Fine)
    }
}

#[derive(Debug, clap::Args)]
pub struct Seal {
    /// The save
    file: PathBuf,
    /// A key file from `keygen`
    #[arg(long, value_name = "KEYFILE")]
    key: PathBuf,
    /// The file to write, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Seal {
    pub fn seal(self) -> Outcome {
        self.convert(|key, bytes| {
            if seal::is_sealed(bytes) {
                return Err(Problem::new(Code::NotJson, "The save is sealed already."));
            }
            Save::parse(&Text::decode(bytes)?.text)?;
            key.seal(bytes)
        })
    }

    pub fn unseal(self) -> Outcome {
        self.convert(Key::unseal)
    }

    fn convert(self, convert: impl Fn(&Key, &[u8]) -> Result<Vec<u8>, Problem>) -> Outcome {
        let key = Key::open(&self.key)?;
        let bytes = disk::read(&self.file, Limit::SAVE)?;
        match convert(&key, &bytes) {
            Ok(converted) => disk::write_new(&self.out, &converted)?,
            Err(problem) => {
                output::print_errors(&mut anstream::stderr(), &[problem.in_file(&self.file)])?;
                return Ok(Exit::Found);
            }
        }
        writeln!(std::io::stdout(), "Wrote {}.", safe_line(&self.out.to_string_lossy()))?;
        Ok(Exit::Fine)
    }
}
