/// Declares each code beside its sentence, so that none can be added without one.
macro_rules! codes {
    ($($name:ident => $message:literal,)*) => {
        /// What kind of problem it is. The names are stable: users script against them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum Code {
            $(#[doc = $message] $name,)*
        }

        impl Code {
            /// The general sentence. A [`Problem`](super::Problem) often has a more exact one.
            pub fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                }
            }
        }
    };
}

codes! {
    FileMissing => "The file doesn't exist.",
    FolderMissing => "The folder doesn't exist.",
    AccessDenied => "The system denies access to the file.",
    ReadOnly => "The file is read-only, as it is under a Perforce or Git LFS lock. Check it out or make it writable first.",
    NotAFile => "This is a folder or a device, not a regular file.",
    TooLarge => "The file is over the size limit.",
    FileExists => "A file of that name exists already, and is never overwritten.",
    FileChanged => "The file changed after it was read, so it is left alone.",
    BadZip => "The zip file is damaged, or of a kind that can't be opened.",
    ReadFailed => "The file can't be read.",
    WriteFailed => "The file can't be written.",
    Bug => "That is a bug in Sceneproof, not in your game. Please report it.",

    NotUtf8 => "The file isn't UTF-8 text. Save it again with the encoding UTF-8.",
    ByteOrderMark => "The file starts with a byte-order mark, so the game would refuse it. Save it as UTF-8 without BOM.",
    Utf16 => "The file is UTF-16, so the game would refuse it. Save it as UTF-8 without BOM.",

    Empty => "The file is empty.",
    ZeroFilled => "The file holds only zero bytes, as a crash or a power cut can leave it.",
    CutShort => "The file stops in the middle: it was cut short, or a closing bracket or quote is missing.",
    NotJson => "The file isn't valid JSON.",
    UnknownVersion => "The file has a format version that this Sceneproof doesn't know.",
    WrongShape => "A key is missing, unknown or repeated, or has the wrong kind of value.",

    BadId => "An id may only have lowercase letters a to z, digits and underscores.",
    DuplicateId => "The same id is declared twice.",
    BlankText => "A text is blank.",
    UnknownId => "An id names something that the scene doesn't have.",
    NoRooms => "A scene needs at least one room.",
    NoEndings => "A scene needs at least one ending.",
    BadRect => "A hotspot's rect doesn't fit in its room.",
    NoExit => "A node has no choice that always ends the conversation.",
    SaveNotScene => "This is a save, not a scene.",

    SceneNotSave => "This is a scene, not a save.",
    NotASave => "This is an image, an archive or a document, not a save.",
    InMessage => "The save is inside a mail or chat message, so the game would refuse the file.",
    SeveralSaves => "There are several saves in it, where one is wanted.",
    MayBeNewer => "The save may be from a newer version, so nothing in it is dropped unless that is asked for.",
    OtherGame => "The save belongs to another game.",
    OtherRevision => "The save was made with another revision of the scene, so the game refuses it.",
    NotOneShot => "A hotspot is listed as used, but isn't a one-shot.",
    NotVisited => "The save relies on a node that it doesn't list as visited.",
    DialogueAfterEnding => "The game has ended, yet a conversation is still open.",
    NotInRoom => "No hotspot of the current room leads to the conversation or ending that the save is in.",

    Finished => "The game has ended.",
    DialogueActive => "A conversation is open: pick one of its choices first.",
    NoDialogue => "There is no conversation to choose in.",
    UnknownHotspot => "This room has no such hotspot.",
    UnknownChoice => "This node has no such choice.",
    Used => "This one-shot hotspot has been used.",
    Blocked => "The hotspot is blocked.",
    ChoiceUnavailable => "This choice isn't available.",
    UnknownNumber => "Nothing on offer has that number.",
    UnknownCommand => "The commands are: click ID, choose ID, a number, look, save, load, new, undo, expect [not] KIND ID and quit.",
    NothingToUndo => "There is no step to undo.",
    Unexpected => "The game isn't as the script expects.",
    NoRoute => "No route leads there.",

    FlagNeverRead => "No condition reads this flag.",
    ItemNeverNeeded => "No condition needs this item.",
    PlaceholderText => "A player can see a text that the editor filled in.",
    HotspotCovered => "Permanent hotspots wholly cover this one, so no click can reach it.",

    UnknownRevision => "No file, release or git ref has that name.",
    DamagedRevision => "The kept copy of a revision is missing or was changed.",
    SearchCutShort => "The search of the git history was cut short, so the revision may yet be in it. Allow more time.",
    GitFailed => "Git couldn't show all of the scene's history.",
    NameTaken => "Something else has that name already.",
    RenameUnclear => "It is unclear what an id became, so someone has to say.",
    GoalsUnknown => "The project's winning endings don't fit the scene, so someone has to say which win.",
    EndingFollowed => "A winning ending has another id now, and is still taken to win.",
    RenamesUnchecked => "The save's own revision can't be found, so renames went unchecked.",
    Gone => "Something that the save has was removed from the scene.",
    HistoryDropped => "A record of something that no longer matters is dropped.",
    BadRule => "An upgrade rule is malformed, names something that isn't there, or breaks the save rules.",
    RuleNeverMatches => "No player of the release has a save that this upgrade rule matches.",
    RuleNotNeeded => "The patch is just as safe without this upgrade rule.",
    RuleApplied => "An upgrade rule changes the save.",
    EndingLost => "An ending that the player could reach before can't be reached after the patch.",
    Stuck => "The game can no longer be won from this save.",
    Undecided => "The limits ran out before it was known whether the save can be won.",
    NoRepair => "No repair was found.",
    NoFix => "No fix was found for the point of no return, or the step isn't one.",

    BadDictionary => "This isn't a Hunspell dictionary, which is an .aff and a .dic file of one name.",
    NotAWord => "That isn't a word that the word list has, or can have.",

    NotAnExport => "The file isn't an export that can be imported. A table needs its header row, with kind, id, field and text, and a dialogue file its @conversation lines.",
    BadLine => "A line of a dialogue file can't be used as it is.",
    BadRow => "A row of the table can't be used as it is.",
    ChangedHere => "A line has changed both in the scene and in the file since the export.",
    BadTranslation => "The file isn't a well-formed PO file.",
    BadLanguage => "That isn't a language code, such as de or pt_BR.",

    Sealed => "The save is sealed, and no key was given.",
    SealBroken => "The key doesn't fit, or the sealed file was changed.",
    NotSealed => "The file isn't a sealed save.",
    NotAKey => "The file isn't a Sceneproof key.",
}

impl Code {
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// Whether the file couldn't be reached at all, as opposed to holding something wrong.
    pub fn is_access(self) -> bool {
        use Code::*;
        matches!(self, FileMissing | FolderMissing | AccessDenied | NotAFile | TooLarge | ReadFailed | WriteFailed)
            || matches!(self, ReadOnly | GitFailed | BadDictionary | NotAWord)
            || matches!(self, FileExists | BadZip | UnknownRevision | DamagedRevision | Sealed | SealBroken | NotAKey)
    }
}
