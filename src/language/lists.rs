//! The lists of `data/languages`, shared with the build script that reads them.

use bitflags::bitflags;

bitflags! {
    /// The lists that a word is on. `data/README.md` describes each.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Lists: u64 {
        const STOP = 1;
        const CONTENT = 1 << 1;
        const REVERSAL = 1 << 2;
        const NUMBER = 1 << 3;
        const TITLE = 1 << 4;
        const ABBREVIATION = 1 << 5;
        const CLOSING = 1 << 6;
        const NUMBERED = 1 << 7;
        const STARTER = 1 << 8;
        const SPEECH = 1 << 9;
        const ELISION = 1 << 10;
        const SUBJECT = 1 << 11;
        const FUNCTION = 1 << 12;
        const DETERMINER = 1 << 13;
        const OBJECT = 1 << 14;
        const MODAL = 1 << 15;
        const AUXILIARY = 1 << 16;
        const PREPOSITION = 1 << 17;
        const CONJUNCTION = 1 << 18;
        const INFINITIVE = 1 << 19;
        const GENITIVE = 1 << 20;
        const VAGUE = 1 << 21;
        const PRONOUN = 1 << 22;
        const CONNECTIVE = 1 << 23;
        const AUTHOR = 1 << 24;
        const WORK = 1 << 25;
        const CLAIM = 1 << 26;
        const FINDING = 1 << 27;
        const POINTER = 1 << 28;
        const DUTY = 1 << 29;
        const BOILERPLATE = 1 << 30;
        const OPENING = 1 << 31;
        const ENDING = 1 << 32;
        const ASIDE = 1 << 33;
        const BONUS = 1 << 34;
        const STIGMA = 1 << 35;
        const UNIT = 1 << 36;
        const FILLER = 1 << 37;
        const ASSENT = 1 << 38;
        const NOTICE = 1 << 39;
        const DECISION = 1 << 40;
        const CHATTER = 1 << 41;
        const PERSON = 1 << 42;
        const GROUP = 1 << 43;
        const THING = 1 << 44;
        const DEMONSTRATIVE = 1 << 45;
        const PRESENT = 1 << 46;
        const REPLY = 1 << 47;
        const BACKWARD = 1 << 48;
        const IMPERSONAL = 1 << 49;
        const HABIT = 1 << 50;
        const SEQUEL = 1 << 51;
        const CROWD = 1 << 52;
        const LOCATIVE = 1 << 53;
        const CONTRAST = 1 << 54;
        const NEGATION = 1 << 55;
        const LABEL = 1 << 56;
        const LETTERED = 1 << 57;
        const NAMING = 1 << 58;
        const INCIDENTAL = 1 << 59;
        const VERDICT = 1 << 60;
        const MATTER = 1 << 61;
        const REFERRAL = 1 << 62;
    }
}
