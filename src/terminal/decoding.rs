//! Decodes every file and stream: as UTF-8, or as UTF-16 if it starts with a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

const BUFFER_BYTES: usize = 1 << 16;

/// Reads a source as UTF-8. Invalid bytes become U+FFFD.
///
/// It never waits for more bytes than it needs, so a program can send a line and await the answer.
pub(super) struct Decoded {
    source: BufReader<Box<dyn Read>>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    text: String,
    /// How much of `text` has been consumed.
    position: usize,
}

impl Decoded {
    pub fn new(source: impl Read + 'static) -> Self {
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, Box::new(source)),
            decoder: Some(UTF_8.new_decoder()),
            text: String::with_capacity(BUFFER_BYTES),
            position: 0,
        }
    }

    /// The text that can be read without waiting.
    pub fn buffer(&self) -> &[u8] {
        &self.text.as_bytes()[self.position..]
    }
}

impl BufRead for Decoded {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.text.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = self.source.fill_buf()?;
            let is_last = bytes.is_empty();
            self.text.clear();
            self.position = 0;
            let (_, used, _) = decoder.decode_to_string(bytes, &mut self.text, is_last);
            self.source.consume(used);
            self.decoder.take_if(|_| is_last);
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, bytes: usize) {
        self.position += bytes;
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
