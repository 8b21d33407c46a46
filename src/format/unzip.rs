//! Taking files out of a ZIP, within the size limit.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use rawzip::{CompressionMethod, ZipArchive};

use super::{MAX_FILE_BYTES, ReadError, limits::Excess};

pub struct Member {
    pub path: String,
    pub bytes: Vec<u8>,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The members whose paths are wanted. Only they are inflated, and declared sizes are not trusted.
pub fn unzip(bytes: &[u8], is_wanted: fn(&str) -> bool) -> Result<Vec<Member>, ReadError> {
    let damaged = || ReadError::new("the ZIP file is damaged or cut short");
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let (mut members, mut room) = (Vec::new(), MAX_FILE_BYTES);
    for header in archive.entries() {
        let header = header.map_err(|_| damaged())?;
        let path = String::from_utf8_lossy(header.file_path().as_ref()).replace('\\', "/");
        if !is_wanted(&path) {
            continue;
        }
        let data = archive.get_entry(header.wayfinder()).map_err(|_| damaged())?.data();
        // Members may share their data, so reading it counts even if it inflates to nothing.
        let left = room.checked_sub(data.len()).ok_or(Excess::Expansion)?;
        let bytes = match header.compression_method() {
            _ if header.flags().is_encrypted() => {
                return Err(ReadError::new("the ZIP file has a password; zip it again without"));
            }
            CompressionMethod::STORE => data.to_vec(),
            CompressionMethod::DEFLATE => {
                decompress_to_vec_with_limit(data, room).map_err(|error| match error.status {
                    TINFLStatus::HasMoreOutput => Excess::Expansion.into(),
                    _ => damaged(),
                })?
            }
            _ => {
                return Err(ReadError::new("the ZIP file must use ordinary (Deflate) compression"));
            }
        };
        if rawzip::crc32(&bytes) != header.crc32() {
            return Err(damaged());
        }
        room = left.min(room - bytes.len());
        members.push(Member { path, bytes });
    }
    Ok(members)
}
