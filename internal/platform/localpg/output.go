package localpg

import (
	"bytes"
	"log/slog"
	"strings"
)

const tailLines = 12

// output passes a program's lines to the log, and keeps the last few to explain a failure.
// os/exec calls Write from one goroutine, and tail is called only after that has ended.
type output struct {
	log     *slog.Logger
	partial []byte
	recent  []string
}

func (o *output) Write(p []byte) (int, error) {
	o.partial = append(o.partial, p...)
	for {
		line, rest, found := bytes.Cut(o.partial, []byte("\n"))
		if !found {
			return len(p), nil
		}
		o.partial = rest
		o.record(strings.TrimSpace(string(line)))
	}
}

func (o *output) record(line string) {
	if line == "" {
		return
	}
	if strings.HasPrefix(line, "PANIC:") || strings.Contains(line, "was terminated by signal") {
		o.log.Error("postgres", "line", line)
	} else {
		o.log.Debug("postgres", "line", line)
	}
	o.recent = append(o.recent, line)
	if len(o.recent) > tailLines {
		o.recent = o.recent[1:]
	}
}

func (o *output) tail() string {
	return strings.TrimSpace(strings.Join(o.recent, "\n") + "\n" + string(o.partial))
}
