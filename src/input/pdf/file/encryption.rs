//! Opening a file that is encrypted with the empty password, as one is to restrict its use.

use unpdf::parser::raw::PdfObject;
use unpdf::parser::raw::crypt::{self, Cipher, EncryptionParams};

use super::Node;
use crate::support::error::{Error, Result};

/// The version that brought named filters, with keys of 128 bits whatever `/Length` says.
const FILTERS_VERSION: u32 = 4;
const FILTERS_KEY_BITS: i64 = 128;
const DEFAULT_KEY_BITS: i64 = 40;
const AES_256_REVISION: u32 = 5;

pub(super) struct Key {
    bytes: Vec<u8>,
    pub for_streams: Option<Cipher>,
    for_strings: Option<Cipher>,
}

impl Key {
    pub fn new(trailer: Node) -> Result<Self> {
        let settings = trailer.get("Encrypt");
        let integer = |key| settings.get(key).integer();
        let text = |key| settings.get(key).text().to_vec();
        let version = integer("V").unwrap_or(0) as u32;
        let cipher = |key| match settings.get("CF").get(settings.get(key).name()).get("CFM").name()
        {
            _ if version < FILTERS_VERSION => Some(Cipher::Rc4),
            b"V2" => Some(Cipher::Rc4),
            b"AESV2" => Some(Cipher::Aes128),
            b"AESV3" => Some(Cipher::Aes256),
            _ => None,
        };
        let key_bits = match version {
            FILTERS_VERSION.. => FILTERS_KEY_BITS,
            _ => integer("Length").unwrap_or(DEFAULT_KEY_BITS),
        };
        let parameters = EncryptionParams {
            version,
            revision: integer("R").unwrap_or(0) as u32,
            key_length: key_bits as u32,
            owner_hash: text("O"),
            user_hash: text("U"),
            permissions: integer("P").unwrap_or(0) as i32,
            file_id: trailer.get("ID").items().next().map(Node::text).unwrap_or_default().into(),
            cipher: cipher("StmF").unwrap_or(Cipher::Rc4),
            owner_key: text("OE"),
            user_key: text("UE"),
            encrypt_metadata: *settings.get("EncryptMetadata").value != PdfObject::Bool(false),
        };
        let bytes = match parameters.revision {
            AES_256_REVISION.. => crypt::authenticate_aes256(&parameters, b""),
            _ => crypt::authenticate_user_password(&parameters, b""),
        };
        let bytes = bytes.ok_or_else(|| {
            Error::Encrypted("the PDF is encrypted; save a copy without its password".into())
        })?;
        Ok(Self { bytes, for_streams: cipher("StmF"), for_strings: cipher("StrF") })
    }

    pub fn decrypt(&self, cipher: Cipher, id: (u32, u16), data: &[u8]) -> Option<Vec<u8>> {
        let key = crypt::object_key(&self.bytes, id.0, id.1, cipher);
        match cipher {
            Cipher::Rc4 => Some(crypt::decrypt_rc4(&key, data)),
            _ => crypt::decrypt_aes(&key, data),
        }
    }

    pub fn decrypt_strings(&self, id: (u32, u16), value: &mut PdfObject) {
        match value {
            PdfObject::Str(text) => {
                let plain = self.for_strings.and_then(|cipher| self.decrypt(cipher, id, text));
                *text = plain.unwrap_or(std::mem::take(text));
            }
            PdfObject::Array(items) => {
                items.iter_mut().for_each(|item| self.decrypt_strings(id, item));
            }
            PdfObject::Dict(entries) => {
                entries.values_mut().for_each(|entry| self.decrypt_strings(id, entry));
            }
            _ => {}
        }
    }
}
