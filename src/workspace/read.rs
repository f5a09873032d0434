//! Reading files safely, and turning their bytes into text.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::formats::HEAD;
use super::notebook;

/// The largest file that tql reads, in bytes.
pub const MAX_FILE_SIZE: u64 = 32 << 20;

/// The text of the file at `path`, relative to `root`. Refuses a path or a link that leads out of the root.
pub fn read_text(root: &Path, path: impl AsRef<Path>) -> io::Result<String> {
    let real = dunce::canonicalize(root.join(&path))?;
    if !real.starts_with(root) && !real.starts_with(dunce::canonicalize(root)?) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "outside the project's root"));
    }
    Ok(decode_file(&path.as_ref().to_string_lossy(), &read_file(&real)?).text)
}

/// The text of a file.
pub struct Decoded {
    pub text: String,
    /// The encoding that it was read in, if that is a guess or some bytes did not fit it.
    pub guess: Option<&'static str>,
}

/// The text of the file at `path`, as the index and every answer see it. A notebook's is its script.
pub fn decode_file(path: &str, bytes: &[u8]) -> Decoded {
    let Decoded { text, guess } = decode(bytes);
    let script = notebook::is_notebook(path).then(|| notebook::script(&text)).flatten();
    Decoded { text: script.unwrap_or(text), guess }
}

/// Reads text in whatever encoding it has. Each line then ends in LF or CRLF.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes).text
}

fn decode(bytes: &[u8]) -> Decoded {
    let is_unicode = Encoding::for_bom(bytes).is_some() || Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let (text, encoding, has_errors) = if is_unicode { UTF_8 } else { older_encoding(bytes) }.decode(bytes);
    let is_lone = |&at: &usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    let text = match memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| is_lone(&at)) {
        true => text.char_indices().map(|(at, it)| if it == '\r' && is_lone(&at) { '\n' } else { it }).collect(),
        false => text.into_owned(),
    };
    Decoded { text, guess: (has_errors || !is_unicode).then(|| encoding.name()) }
}

fn older_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and this much tells it as well as more would.
    const SAMPLE: usize = 64 << 10;
    let end = bytes.len().min(Encoding::utf8_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// The bytes of a regular file of at most [`MAX_FILE_SIZE`], wherever it is.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let size = size_of(path)?;
    check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    File::open(path)?.take(MAX_FILE_SIZE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As much of a regular file's start as tells whether it is binary.
pub fn read_head(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size_of(path)?.min(HEAD as u64) as usize);
    File::open(path)?.take(HEAD as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Asked before opening, which would wait for ever on a pipe.
fn size_of(path: &Path) -> io::Result<u64> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(irregular()) }
}

pub(super) fn check_size(size: u64) -> io::Result<()> {
    let too_large = || io::Error::new(ErrorKind::FileTooLarge, format!("larger than {} MB", MAX_FILE_SIZE >> 20));
    if size > MAX_FILE_SIZE { Err(too_large()) } else { Ok(()) }
}

pub(super) fn irregular() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "not a regular file")
}
