//! Reads any number of zstd frames, and all that precedes a break in one.

use std::error::Error;
use std::io::{self, BufRead, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::decompress::skip_padding;
use crate::fault::{self, refusal};

/// An empty last block, and room for a checksum.
const END_OF_FRAME: &[u8] = &[1, 0, 0, 0, 0, 0, 0];

pub(crate) struct Decoder<R> {
    source: R,
    frame: FrameDecoder,
    error: Option<io::Error>,
}

impl<R: BufRead> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, frame: FrameDecoder::new(), error: None }
    }

    fn decode_block(&mut self) {
        let one = || BlockDecodingStrategy::UptoBlocks(1);
        if let Err(error) = self.frame.decode_blocks(&mut self.source, one()) {
            self.error = Some(to_io(&error));
            // The decoder holds back a window of text until its frame ends.
            _ = self.frame.decode_blocks(END_OF_FRAME, one());
        }
    }

    /// False at the end of the data.
    fn next_frame(&mut self) -> io::Result<bool> {
        if self
            .frame
            .get_checksum_from_data()
            .is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum())
        {
            return Err(io::Error::other("wrong checksum"));
        }
        while skip_padding(&mut self.source)? {
            match self.frame.reset(&mut self.source) {
                Ok(()) => return Ok(true),
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink())?;
                }
                Err(FrameDecoderError::WindowSizeTooBig { max, .. }) => {
                    return Err(refusal(format!(
                        "unpacking this needs more memory than the limit of {} MiB; unpack it first",
                        max >> 20
                    )));
                }
                Err(FrameDecoderError::DictNotProvided { .. }) => {
                    return Err(refusal("this is packed with a zstd dictionary; unpack it first"));
                }
                Err(error) => return Err(to_io(&error)),
            }
        }
        Ok(false)
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if let Some(error) = self.error.take() {
                return Err(error);
            } else if !self.frame.is_finished() {
                self.decode_block();
            } else if !self.next_frame()? {
                return Ok(0);
            }
        }
        self.frame.read(out)
    }
}

fn to_io(error: &FrameDecoderError) -> io::Error {
    let mut causes =
        std::iter::successors(Some(error as &(dyn Error + 'static)), |error| (*error).source());
    let outer = causes.find_map(|cause| cause.downcast_ref::<io::Error>());
    outer.map_or_else(|| io::Error::other(error.to_string()), fault::copy)
}
