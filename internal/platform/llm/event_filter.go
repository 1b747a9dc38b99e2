package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
)

const (
	// maxStreamBytes is far above maxReplyBytes because every token comes in an envelope of some 300 bytes.
	maxStreamBytes = 64 << 20
	maxLineBytes   = 4 << 20
)

// eventFilter rewrites a response as bare "data:" lines, the only input that go-openai reads reliably.
// The library counts keep-alives towards aborting, loses a last line that has no newline, and buffers without limit.
type eventFilter struct {
	io.Closer
	source  *io.LimitedReader
	lines   *bufio.Scanner
	pending bytes.Buffer
	sawData bool
	// stray is the text outside any event: a web page, or the JSON of a server that does not stream.
	stray []byte
}

func newEventFilter(body io.Reader, closer io.Closer) *eventFilter {
	source := &io.LimitedReader{R: body, N: maxStreamBytes}
	lines := bufio.NewScanner(source)
	lines.Buffer(nil, maxLineBytes)
	return &eventFilter{Closer: closer, source: source, lines: lines}
}

func (f *eventFilter) Read(p []byte) (int, error) {
	for f.pending.Len() == 0 {
		if err := f.advance(); err != nil {
			return 0, err
		}
	}
	return f.pending.Read(p)
}

func (f *eventFilter) advance() error {
	more := f.lines.Scan()
	if f.source.N == 0 || errors.Is(f.lines.Err(), bufio.ErrTooLong) {
		return &failure{kind: KindTooLarge}
	}
	if !more {
		return f.end()
	}
	line := bytes.TrimSpace(bytes.TrimPrefix(f.lines.Bytes(), []byte("\uFEFF")))
	switch field, value, _ := bytes.Cut(line, []byte(":")); string(field) {
	case "data":
		f.emit(bytes.TrimSpace(value))
	case "", "event", "id", "retry":
	default:
		if len(f.stray) < maxLineBytes {
			f.stray = append(f.stray, line...)
		}
	}
	return nil
}

func (f *eventFilter) emit(data []byte) {
	if len(data) == 0 {
		return
	}
	f.sawData = true
	f.pending.WriteString("data: ")
	// go-openai keeps for itself any chunk that begins {"error": and loses it if the value is null or a string.
	// A space after the brace lets every chunk through to decodeChunk.
	if rest, ok := bytes.CutPrefix(data, []byte("{")); ok {
		f.pending.WriteString("{ ")
		data = rest
	}
	f.pending.Write(data)
	f.pending.WriteByte('\n')
}

// end passes on stray JSON as a last chunk, and otherwise says why nothing more will come.
func (f *eventFilter) end() error {
	stray := f.stray
	f.stray = nil
	switch {
	case json.Valid(stray):
		f.emit(stray)
		return nil
	case f.lines.Err() != nil:
		return f.lines.Err()
	case !f.sawData && len(stray) > 0:
		return &failure{kind: KindNotOpenAI, detail: "the reply was neither events nor JSON"}
	default:
		return io.EOF
	}
}

func isEventStream(header http.Header) bool {
	return strings.HasPrefix(header.Get("Content-Type"), "text/event-stream")
}
