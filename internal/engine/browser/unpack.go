package browser

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

// maxZstdWindow is the most that a site may ask a browser to set aside for unpacking.
const maxZstdWindow = 8 << 20

// unpacksWithinLimit reports whether a body is known to be at most maxAnswerBytes once its Content-Encoding is undone.
func unpacksWithinLimit(encoding string, body []byte) bool {
	unpacked, err := unpacking(encoding, bytes.NewReader(body))
	if err != nil {
		return false
	}
	defer unpacked.Close()
	size, err := io.Copy(io.Discard, io.LimitReader(unpacked, maxAnswerBytes+1))
	return err == nil && size <= maxAnswerBytes
}

func unpacking(encoding string, packed io.Reader) (io.ReadCloser, error) {
	switch encoding {
	case "":
		return io.NopCloser(packed), nil
	case "gzip", "x-gzip":
		return gzip.NewReader(packed)
	case "deflate":
		return zlib.NewReader(packed)
	case "br":
		return io.NopCloser(brotli.NewReader(packed)), nil
	case "zstd":
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, errors.New("the encoding is unknown")
}
