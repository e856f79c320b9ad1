//! Sealed packs: a level file, encrypted and signed.
//!
//! | Bytes | Field |
//! | --- | --- |
//! | 10 | `\x89ESTIBA\0\0\0` |
//! | 2 | version, big-endian |
//! | 32 | the author's Ed25519 public key |
//! | 12 | nonce |
//! | 8 | length of the payload, big-endian |
//! | that length | the text, in ChaCha20-Poly1305 |
//! | 64 | the signature of all that comes before |
//!
//! The cipher's key is a hash of the public key, so that anyone can play. The encryption only keeps
//! the text from an editor; it is the signature that shows changes.

#[cfg(feature = "passphrase")]
pub mod passphrase;

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use estiba_rules::{Message, limits, msg};
use sha2::{Digest, Sha256};

use crate::magic::PACK as MAGIC;
use crate::{Problem, decode};

const VERSION: u16 = 1;

/// The public half of an author's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    /// The first 128 bits of the key's SHA-256, in groups that people can compare.
    pub fn fingerprint(&self) -> String {
        let groups: Vec<String> = Sha256::digest(self.0)[..16].chunks(2).map(hexadecimal).collect();
        groups.join("-")
    }

    fn cipher(&self) -> ChaCha20Poly1305 {
        let hash = Sha256::new().chain_update(b"estiba pack cipher 1").chain_update(self.0);
        ChaCha20Poly1305::new(&hash.finalize())
    }
}

/// An author's secret key.
pub struct AuthorKey(SigningKey);

impl AuthorKey {
    const HEADING: &str = "estiba author key";

    /// `secret` must be random.
    pub fn new(secret: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&secret))
    }

    pub fn author(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// The key as its file has it. The fingerprint shows whether a copy is whole.
    pub fn to_text(&self) -> String {
        let (secret, fingerprint) = (hexadecimal(self.0.as_bytes()), self.author().fingerprint());
        format!("{} {VERSION}\n{secret}\n{fingerprint}\n", Self::HEADING)
    }

    /// Whether the text begins as the file of a key does.
    pub fn is_key_file(text: &str) -> bool {
        text.trim_start().starts_with(Self::HEADING)
    }

    pub fn from_text(text: &str) -> Result<Self, Message> {
        let body = text.trim_start().strip_prefix(Self::HEADING).unwrap_or_default();
        let words: Vec<&str> = body.split_whitespace().collect();
        // A later version may have other words.
        let version = words.first().and_then(|word| word.parse::<u32>().ok());
        if let Some(version) = version.filter(|&version| version > VERSION.into()) {
            return Err(msg!("newer.key", version = version));
        }
        let [_, secret, fingerprint] = words[..] else {
            return Err(msg!("author-key.damaged"));
        };
        let byte = |index: usize| {
            secret.get(2 * index..2 * index + 2).and_then(|pair| u8::from_str_radix(pair, 16).ok())
        };
        let key = Self::new(std::array::from_fn(|index| byte(index).unwrap_or(0)));
        (key.author().fingerprint() == fingerprint).then_some(key).ok_or(msg!("author-key.damaged"))
    }

    /// The same text and key always give the same pack.
    pub fn seal(&self, text: &str) -> Vec<u8> {
        let author = self.author();
        // The nonce differs whenever the text does.
        let digest =
            Sha256::new().chain_update(b"estiba pack nonce 1").chain_update(text).finalize();
        let nonce: [u8; 12] = std::array::from_fn(|index| digest[index]);
        let payload = author.cipher().encrypt(&nonce.into(), text.as_bytes());
        let payload = payload.expect("the cipher takes up to 256 GiB");
        let length = (payload.len() as u64).to_be_bytes();
        let signed =
            [&MAGIC[..], &VERSION.to_be_bytes(), &author.0, &nonce, &length, &payload].concat();
        [&signed[..], &self.0.sign(&signed).to_bytes()].concat()
    }
}

/// Even the first bytes of a pack count, so that it can be reported as cut short.
pub fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || !bytes.is_empty() && MAGIC.starts_with(bytes)
}

/// Checks a pack, and returns its author and its text.
pub fn open(bytes: &[u8]) -> Result<(PublicKey, Vec<u8>), Problem> {
    let cut_short = || Problem::error(msg!("cut-short.pack"));
    let changed = || Problem::error(msg!("pack-changed"));
    let (&version, rest) =
        bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(cut_short)?;
    if u16::from_be_bytes(version) > VERSION {
        return Err(Problem::error(msg!("newer.pack", version = u16::from_be_bytes(version))));
    }
    let (&key, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (&nonce, rest) = rest.split_first_chunk::<12>().ok_or_else(cut_short)?;
    let (&length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let length = usize::try_from(u64::from_be_bytes(length)).unwrap_or(usize::MAX);
    let (payload, signature) = rest
        .split_at_checked(length)
        .filter(|(_, rest)| rest.len() >= Signature::BYTE_SIZE)
        .ok_or_else(cut_short)?;
    let signed = &bytes[..bytes.len() - signature.len()];
    Signature::from_slice(signature)
        .and_then(|signature| VerifyingKey::from_bytes(&key)?.verify_strict(signed, &signature))
        .map_err(|_| changed())?;
    let text = PublicKey(key).cipher().decrypt(&nonce.into(), payload).map_err(|_| changed())?;
    Ok((PublicKey(key), text))
}

/// The decoded text of any file, with its author if it is a pack.
pub fn text_of(
    bytes: &[u8],
    encoding: Option<&str>,
) -> Result<(String, Option<PublicKey>), Problem> {
    if bytes.len() > limits::FILE_BYTES || !is_pack(bytes) {
        return Ok((decode(bytes, encoding)?, None));
    }
    let (author, text) = open(bytes)?;
    Ok((decode(&text, None)?, Some(author)))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
