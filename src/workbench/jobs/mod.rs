pub mod export;
pub mod journal;
pub mod on_disk;
pub mod recording;
pub mod slots;
pub mod undo;
