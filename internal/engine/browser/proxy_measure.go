package browser

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
)

// jsonGathering is answerGathering for JSON, which a page can seldom use before its end, and for what is known to end.
const jsonGathering = 2 * time.Second

// measure gives an answer its length if the body is a text that ends soon and unpacks within the limit. Any other packed text
// loses its length. The monitor reads an answer before the page does only if it has one. The body stays as it was.
func measure(answer *http.Response) {
	head := headOf(answer.Header)
	isMeasured := answer.ContentLength == 0 || answer.ContentLength > 0 && head.encoding == ""
	if isMeasured || !head.isReadable() {
		return
	}
	wait := answerGathering
	if isJSON(head.mediaType) || answer.ContentLength > 0 {
		wait = jsonGathering
	}
	body := &gatheredBody{ReadCloser: answer.Body}
	answer.Body = body
	answer.Header.Del("Content-Length")
	if len(answer.Trailer) == 0 && body.gather(wait) && unpacksWithinLimit(head.encoding, body.gathered.Bytes()) {
		answer.Header.Set("Content-Length", strconv.Itoa(body.gathered.Len()))
	}
}

// gatheredBody is a body whose beginning has been read ahead.
type gatheredBody struct {
	io.ReadCloser
	gathered bytes.Buffer
	// coming has the result of a read that is under way, and end is what ended the body.
	coming chan piece
	end    error
}

type piece struct {
	data []byte
	err  error
}

// gather reads ahead, and reports whether it has reached the body's end.
func (b *gatheredBody) gather(wait time.Duration) bool {
	timeout := time.After(wait)
	for b.end == nil && b.gathered.Len() <= maxAnswerBytes {
		coming := make(chan piece, 1)
		b.coming = coming
		go func() {
			data := make([]byte, 32<<10)
			n, err := b.ReadCloser.Read(data)
			coming <- piece{data[:n], err}
		}()
		select {
		case next := <-coming:
			b.take(next)
		case <-timeout:
			return false
		}
	}
	return errors.Is(b.end, io.EOF)
}

func (b *gatheredBody) take(next piece) {
	b.gathered.Write(next.data)
	b.coming, b.end = nil, next.err
}

func (b *gatheredBody) Read(into []byte) (int, error) {
	if b.gathered.Len() == 0 && b.coming != nil {
		b.take(<-b.coming)
	}
	switch {
	case b.gathered.Len() > 0:
		return b.gathered.Read(into)
	case b.end != nil:
		return 0, b.end
	}
	return b.ReadCloser.Read(into)
}
