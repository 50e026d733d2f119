pub mod export;
pub mod journal;
pub mod on_disk;
pub mod slots;
pub mod undo;
pub mod way_here;
