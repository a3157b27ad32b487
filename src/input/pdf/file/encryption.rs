//! Opening a file that is encrypted with the empty password, as one is to restrict its use.
//! The algorithms' numbers are those of ISO 32000-2, section 7.6.

use aes::{Aes128, Aes256};
use cbc::cipher::block_padding::NoPadding;
use cbc::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyIvInit};
use md5::{Digest, Md5};
use rc4::{KeyInit, Rc4, StreamCipher};
use sha2::{Sha256, Sha384, Sha512};

use super::Node;
use super::value::Value;
use crate::support::error::{Error, Result};

/// The version that brought named filters, with keys of 128 bits whatever `/Length` says.
const FILTERS_VERSION: usize = 4;
const AES_256_REVISION: usize = 5;
const SHORTEST_KEY_BYTES: usize = 5;
/// The length of a block of AES, and of a hash by MD5.
const BLOCK_BYTES: usize = 16;
/// What the empty password is padded to.
const PADDING: &[u8; 32] = b"\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08\
    \x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cipher {
    Rc4,
    Aes128,
    Aes256,
}

pub(super) struct Key {
    bytes: Vec<u8>,
    pub for_streams: Option<Cipher>,
    for_strings: Option<Cipher>,
}

impl Key {
    pub fn new(trailer: Node) -> Result<Self> {
        let settings = trailer.get("Encrypt");
        let [version, revision] = ["V", "R"].map(|key| settings.get(key).count().unwrap_or(0));
        let cipher = |key| match settings.get("CF").get(settings.get(key).name()).get("CFM").name()
        {
            _ if version < FILTERS_VERSION => Some(Cipher::Rc4),
            b"V2" => Some(Cipher::Rc4),
            b"AESV2" => Some(Cipher::Aes128),
            b"AESV3" => Some(Cipher::Aes256),
            _ => None,
        };
        let length = match version {
            FILTERS_VERSION.. => BLOCK_BYTES,
            _ => settings.get("Length").count().unwrap_or(0) / u8::BITS as usize,
        };
        let bytes = match revision {
            AES_256_REVISION.. => key_by_sha(settings, revision),
            _ => key_by_md5(trailer, revision, length.clamp(SHORTEST_KEY_BYTES, BLOCK_BYTES)),
        };
        let bytes = bytes.ok_or_else(|| {
            Error::Encrypted("the PDF is encrypted; save a copy without its password".into())
        })?;
        Ok(Self { bytes, for_streams: cipher("StmF"), for_strings: cipher("StrF") })
    }

    /// Algorithms 1 and 1.A.
    pub fn decrypt(&self, cipher: Cipher, id: (u32, u16), data: &[u8]) -> Option<Vec<u8>> {
        let salt = if cipher == Cipher::Aes128 { "sAlT" } else { "" };
        let id = [&id.0.to_le_bytes()[..3], &id.1.to_le_bytes()].concat();
        let hash = Md5::digest([&self.bytes, &id, salt.as_bytes()].concat());
        let key = &hash[..BLOCK_BYTES.min(self.bytes.len() + id.len())];
        if cipher == Cipher::Rc4 {
            return rc4(key, data.into());
        }
        let (vector, data) = data.split_at_checked(BLOCK_BYTES)?;
        let mut plain = match cipher {
            Cipher::Aes128 => aes::<cbc::Decryptor<Aes128>>(key, vector, data)?,
            _ => aes::<cbc::Decryptor<Aes256>>(&self.bytes, vector, data)?,
        };
        let padding = plain.last().map(|&count| count.into()).filter(|&count| count <= BLOCK_BYTES);
        plain.truncate(plain.len() - padding.unwrap_or(0));
        Some(plain)
    }

    pub fn decrypt_strings(&self, id: (u32, u16), value: &mut Value) {
        match value {
            Value::Text(text) => {
                let plain = self.for_strings.and_then(|cipher| self.decrypt(cipher, id, text));
                *text = plain.unwrap_or(std::mem::take(text));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.decrypt_strings(id, item)),
            Value::Dictionary(entries) => {
                entries.iter_mut().for_each(|(_, entry)| self.decrypt_strings(id, entry));
            }
            _ => {}
        }
    }
}

fn rc4(key: &[u8], mut data: Vec<u8>) -> Option<Vec<u8>> {
    Rc4::new_from_slice(key).ok()?.apply_keystream(&mut data);
    Some(data)
}

fn aes<D: KeyIvInit + BlockModeDecrypt>(key: &[u8], vector: &[u8], data: &[u8]) -> Option<Vec<u8>> {
    let mut blocks = data[..data.len() - data.len() % BLOCK_BYTES].to_vec();
    D::new_from_slices(key, vector).ok()?.decrypt_padded::<NoPadding>(&mut blocks).ok()?;
    Some(blocks)
}

/// Algorithm 2, checked by algorithms 4 and 5.
fn key_by_md5(trailer: Node, revision: usize, length: usize) -> Option<Vec<u8>> {
    let (settings, id) = (trailer.get("Encrypt"), trailer.get("ID").item(0).text());
    let permissions = (settings.get("P").integer()? as u32).to_le_bytes();
    let has_plain_metadata = revision >= 4 && settings.get("EncryptMetadata").flag() == Some(false);
    let mark: &[u8] = if has_plain_metadata { &[0xFF; 4] } else { &[] };
    let owner = settings.get("O").text().get(..PADDING.len())?;
    let mut key = [PADDING, owner, &permissions, id, mark].concat();
    let (hashes, passes, mut check) = match revision {
        ..3 => (1, 1, PADDING.to_vec()),
        _ => (51, 20, Md5::digest([PADDING, id].concat()).to_vec()),
    };
    for _ in 0..hashes {
        key = Md5::digest(&key)[..length].to_vec();
    }
    for pass in 0..passes {
        check = rc4(&key.iter().map(|byte| byte ^ pass).collect::<Vec<_>>(), check)?;
    }
    settings.get("U").text().starts_with(&check).then_some(key)
}

/// Algorithm 2.A.
fn key_by_sha(settings: Node, revision: usize) -> Option<Vec<u8>> {
    let (check, salts) = settings.get("U").text().get(..48)?.split_at(32);
    let (check_salt, key_salt) = salts.split_at(8);
    hash(check_salt, revision).filter(|hash| hash == check)?;
    let wrapped = settings.get("UE").text().get(..32)?;
    aes::<cbc::Decryptor<Aes256>>(&hash(key_salt, revision)?, &[0; BLOCK_BYTES], wrapped)
}

/// Algorithm 2.B.
fn hash(salt: &[u8], revision: usize) -> Option<Vec<u8>> {
    let mut hash = Sha256::digest(salt).to_vec();
    let (mut rounds, mut last_byte) = (0, 0);
    while revision > AES_256_REVISION && (rounds < 64 || last_byte + 32 > rounds) {
        let (mut data, length) = (hash.repeat(64), 64 * hash.len());
        let cipher = cbc::Encryptor::<Aes128>::new_from_slices(&hash[..16], &hash[16..32]).ok()?;
        cipher.encrypt_padded::<NoPadding>(&mut data, length).ok()?;
        hash = match data[..BLOCK_BYTES].iter().map(|&byte| u32::from(byte)).sum::<u32>() % 3 {
            0 => Sha256::digest(&data).to_vec(),
            1 => Sha384::digest(&data).to_vec(),
            _ => Sha512::digest(&data).to_vec(),
        };
        (rounds, last_byte) = (rounds + 1, usize::from(data[length - 1]));
    }
    hash.truncate(32);
    Some(hash)
}
