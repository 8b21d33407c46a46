//! A ZIP archive with no compression and no timestamps, so equal files give equal bytes.

use super::File;

const VERSION: u16 = 20;
const MADE_ON_UNIX: u16 = 3 << 8;
const UTF8_NAMES: u16 = 1 << 11;
const FIRST_OF_JANUARY_1980: u16 = 1 << 5 | 1;
const REGULAR_FILE: u32 = 0o100_644 << 16;

pub fn zip(files: &[File]) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for File { path, text, .. } in files {
        let size = text.len() as u32;
        let description = [
            shorts(&[VERSION, UTF8_NAMES, 0, 0, FIRST_OF_JANUARY_1980]),
            longs(&[rawzip::crc32(text.as_bytes()), size, size]),
            shorts(&[path.len() as u16, 0]),
        ]
        .concat();
        directory.extend(
            [
                b"PK\x01\x02".as_slice(),
                &shorts(&[MADE_ON_UNIX | VERSION]),
                &description,
                &shorts(&[0; 3]),
                &longs(&[REGULAR_FILE, archive.len() as u32]),
                path.as_bytes(),
            ]
            .concat(),
        );
        archive.extend(
            [b"PK\x03\x04".as_slice(), &description, path.as_bytes(), text.as_bytes()].concat(),
        );
    }
    let count = files.len() as u16;
    let extent = longs(&[directory.len() as u32, archive.len() as u32]);
    [archive, directory, b"PK\x05\x06".into(), shorts(&[0, 0, count, count]), extent, shorts(&[0])]
        .concat()
}

fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
