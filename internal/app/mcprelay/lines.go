package mcprelay

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"rote/handlers/mcp"
)

var errTooLong = fmt.Errorf("the message is larger than %d MB, and was not sent", mcp.MaxMessage>>20)

type line struct {
	text []byte
	err  error
}

// readLines reads on a goroutine of its own, since a read of standard input cannot be cancelled. It leaves out empty lines.
func readLines(ctx context.Context, in io.Reader) <-chan line {
	lines := make(chan line)
	go func() {
		defer close(lines)
		reader := bufio.NewReader(in)
		for {
			text, err := readLine(reader)
			if errors.Is(err, io.EOF) {
				return
			}
			if err == nil && len(text) == 0 {
				continue
			}
			select {
			case lines <- line{text, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// readLine reads past a line that is too long without keeping it, so that the next one is still understood.
func readLine(reader *bufio.Reader) ([]byte, error) {
	var text []byte
	for length := 0; ; {
		part, err := reader.ReadSlice('\n')
		if length += len(part); length <= mcp.MaxMessage {
			text = append(text, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil && (length == 0 || !errors.Is(err, io.EOF)):
			return nil, err
		case length > mcp.MaxMessage:
			return nil, errTooLong
		}
		return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))), nil
	}
}
