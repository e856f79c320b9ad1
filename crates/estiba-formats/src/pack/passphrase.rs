//! Locking a pack with a passphrase, as a standard age file.

use age::secrecy::SecretString;
use age::{DecryptError, scrypt};
use estiba_rules::{limits, msg};

use super::PublicKey;
use crate::{Problem, magic};

/// The logarithms of scrypt's cost: 64 MiB to write and at most 256 MiB to read, which a browser
/// can afford. The library would otherwise choose by the speed of this machine.
const WORK_FACTOR: u8 = 16;
const MAX_WORK: u8 = 18;

pub fn is_locked(bytes: &[u8]) -> bool {
    bytes.starts_with(magic::AGE_FILE)
}

/// Whether a locked file has the work factor of our packs, which other programs' files exceed.
pub fn may_hold_pack(bytes: &[u8]) -> bool {
    let recipient = bytes.split(|&byte| byte == b'\n').nth(1).unwrap_or_default();
    is_locked(bytes)
        && recipient.starts_with(b"-> scrypt ")
        && recipient.ends_with(format!(" {WORK_FACTOR}").as_bytes())
}

pub fn lock(pack: &[u8], passphrase: &str) -> Result<Vec<u8>, Problem> {
    let mut recipient = scrypt::Recipient::new(SecretString::from(passphrase));
    recipient.set_work_factor(WORK_FACTOR);
    age::encrypt(&recipient, pack)
        .map_err(|error| Problem::error(msg!("passphrase.failed", cause = error)))
}

/// Unlocks and opens a pack in memory. Any other file is only decoded.
pub fn text_of(
    bytes: &[u8],
    encoding: Option<&str>,
    ask: impl FnOnce() -> Result<String, Problem>,
) -> Result<(String, Option<PublicKey>), Problem> {
    let needs_key = bytes.len() <= limits::FILE_BYTES && is_locked(bytes);
    let unlocked = needs_key.then(|| unlock(bytes, ask)).transpose()?;
    super::text_of(unlocked.as_deref().unwrap_or(bytes), encoding)
}

/// `ask` is called for the passphrase only if the file is whole enough to try one on.
pub fn unlock(
    bytes: &[u8],
    ask: impl FnOnce() -> Result<String, Problem>,
) -> Result<Vec<u8>, Problem> {
    let explain = |error| {
        Problem::error(match error {
            DecryptError::DecryptionFailed | DecryptError::KeyDecryptionFailed => {
                msg!("passphrase.wrong")
            }
            DecryptError::ExcessiveWork { required, .. } => {
                msg!("limit.work-factor", found = required, limit = MAX_WORK)
            }
            DecryptError::NoMatchingKeys | DecryptError::UnknownFormat => {
                msg!("passphrase.other-kind")
            }
            _ => msg!("cut-short.locked"),
        })
    };
    if !age::Decryptor::new_buffered(bytes).map_err(explain)?.is_scrypt() {
        return Err(explain(DecryptError::NoMatchingKeys));
    }
    let mut identity = scrypt::Identity::new(SecretString::from(ask()?));
    identity.set_max_work_factor(MAX_WORK);
    age::decrypt(&identity, bytes).map_err(explain)
}
