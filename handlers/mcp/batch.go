package mcp

import (
	"bytes"
	"io"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/platform/fault"
)

// MaxBatch is the most messages in one request. A batch's calls run at the same time.
const MaxBatch = 20

// checkBatch refuses a batch that is too long, before any of its calls has begun. The SDK judges all else.
func checkBatch(request *http.Request) error {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	// This must read whatever the SDK would, or a batch could get past the count.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if opening, _ := decoder.ReadToken(); opening.Kind() != '[' {
		return nil
	}
	for count := 1; decoder.SkipValue() == nil; count++ {
		if count > MaxBatch {
			return fault.New(fault.KindTooLarge, "a batch has at most %d messages, and none of this one was run", MaxBatch)
		}
	}
	return nil
}
