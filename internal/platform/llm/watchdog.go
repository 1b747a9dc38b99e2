package llm

import (
	"io"
	"time"
)

// watchdog calls a function when one wait on the network lasts too long.
// It runs only during waits, so that a slow onText does not pass for a silent server.
type watchdog struct {
	limit time.Duration
	timer *time.Timer
	bark  func()
}

func (w *watchdog) start() { w.timer = time.AfterFunc(w.limit, w.bark) }

func (w *watchdog) stop() { w.timer.Stop() }

// watch times each read of r.
func (w *watchdog) watch(r io.Reader) io.Reader { return watchedReader{r, w} }

type watchedReader struct {
	reader   io.Reader
	watchdog *watchdog
}

func (r watchedReader) Read(p []byte) (int, error) {
	r.watchdog.start()
	defer r.watchdog.stop()
	return r.reader.Read(p)
}
