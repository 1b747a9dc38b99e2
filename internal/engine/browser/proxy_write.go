package browser

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"
)

// answerGathering is how long the beginning of a write's answer is kept back for the rest. If a short answer breaks off, the page
// then never sees its status, and cannot take that for success.
const answerGathering = 200 * time.Millisecond

// forwardOnce sends the first request that has a ticket to the site, and answers its copies in the site's place.
func (p *proxy) forwardOnce(w http.ResponseWriter, r *http.Request, through *sender, t ticket) {
	authorized := r.Header.Get("Authorization") != ""
	if earlier, first := p.deliveries.spend(t, authorized); !first {
		answerCopy(w, earlier)
		return
	}
	failed := func(problem error) {
		if r.Context().Err() == nil { // otherwise it is the page that has hung up
			p.deliveries.record(t, delivery{problem: problem})
		}
	}
	forward := newForwarder(roundTripper(through.sendOnce))
	forward.FlushInterval = answerGathering
	forward.ErrorHandler = func(_ http.ResponseWriter, _ *http.Request, err error) {
		failed(err)
		hangUp()
	}
	forward.ModifyResponse = func(answer *http.Response) error {
		if answer.StatusCode >= http.StatusBadRequest {
			challenged := answer.StatusCode == http.StatusUnauthorized && !authorized
			p.deliveries.record(t, delivery{status: answer.StatusCode, header: crossOriginHeaders(answer.Header), challenged: challenged})
		}
		measure(answer)
		answer.ContentLength = max(answer.ContentLength, 0) // the forwarder would gather nothing of an answer of unknown length
		answer.Body = watchedBody{answer.Body, func(err error) {
			failed(fmt.Errorf("an answer with status %d broke off: %w", answer.StatusCode, err))
		}}
		return nil
	}
	forward.ServeHTTP(w, r)
	if w.Header().Get("Content-Length") == "" {
		_ = http.NewResponseController(w).Flush() // or the server would give a short body the length that measure has withheld
	}
}

// answerCopy gives Chromium the error status that made it try again, which it then passes on to the page. If there was none, it hangs up.
func answerCopy(w http.ResponseWriter, earlier delivery) {
	if earlier.status == 0 {
		hangUp()
	}
	maps.Copy(w.Header(), earlier.header)
	w.Header().Set("Connection", "close") // after a 408, Chromium tries until it has used a new connection
	http.Error(w, http.StatusText(earlier.status), earlier.status)
}

// crossOriginHeaders returns those of an answer's headers that let a page of another origin see it.
func crossOriginHeaders(header http.Header) http.Header {
	kept := header.Clone()
	maps.DeleteFunc(kept, func(name string, _ []string) bool { return !strings.HasPrefix(name, "Access-Control-") })
	return kept
}

// watchedBody tells of a body that breaks off.
type watchedBody struct {
	io.ReadCloser
	broke func(error)
}

func (b watchedBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		b.broke(err)
	}
	return n, err
}
