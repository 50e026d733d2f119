//! What was exported, at the end of the file. It says what the tags stand for, and which side has changed a line.
//!
//! It is packed, since "Replace all" in an editor would change a plain copy along with the text.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::engine::document::{self, Document, Limit};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::draft::{Dialogue, Draft, Item};

pub(super) const CONVERSATION: &str = "@conversation";
pub(super) const RECORD: &str = "@record";
const DIGITS_IN_A_LINE: usize = 4000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub game_id: SmolStr,
    pub items: Arc<Vec<Item>>,
    pub flags: Arc<Vec<SmolStr>>,
    pub dialogues: Arc<Vec<Arc<Dialogue>>>,
}

document::versioned!(Record);

impl Record {
    pub(super) fn of(draft: &Draft) -> Self {
        let Draft { game_id, items, flags, dialogues, .. } = draft.clone();
        Self { version: Self::VERSION, game_id, items, flags, dialogues }
    }

    pub(super) fn to_lines(&self) -> String {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        // Nothing can go wrong in memory.
        packer.write_all(&serde_json::to_vec(self).unwrap_or_default()).ok();
        let packed = packer.finish().unwrap_or_default();
        packed.chunks(DIGITS_IN_A_LINE / 2).map(|bytes| format!("{RECORD} {}\n", hex::encode(bytes))).collect()
    }

    pub(super) fn from_digits(digits: &str) -> Result<Self, Problem> {
        let damaged = || {
            let message = "The record at the end of the file is damaged. Copy it from the export as it was, or delete \
                           it to compare the text with the scene as it is now.";
            Problem::new(Code::BadLine, message)
        };
        let packed = hex::decode(digits).map_err(|_| damaged())?;
        let mut json = String::new();
        ZlibDecoder::new(&packed[..]).take(Limit::SCENE.bytes()).read_to_string(&mut json).map_err(|_| damaged())?;
        document::parse(&json).map_err(|problem| if problem.code == Code::UnknownVersion { problem } else { damaged() })
    }
}
