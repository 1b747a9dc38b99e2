package browser

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/http2"
)

// senders are pages that send one write to /save as soon as they have loaded.
var senders = map[string]string{
	"form":   `<form method=post action=/save><input name=part value=nut></form><script>onload = () => document.forms[0].submit()</script>`,
	"script": `<script>fetch(location.origin + '/save', {method: 'POST', body: 'nut'}).then(answer => answer.text())</script>`,
	"link":   `<a href=/save>Delete</a><script>onload = () => document.links[0].click()</script>`,
}

func answerWith(status int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, "Not now.")
	}
}

func breakOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "5000")
	writePage(w, "<p>Saved")
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

func TestAWriteReachesTheSiteOnceWhateverItsAnswer(t *testing.T) {
	t.Parallel()
	b := startOnLoopback(t, trustAnyCertificate)
	faults := map[string]struct {
		meet http.HandlerFunc
		// status is what the page must report. With 0 it must report an error.
		status int
	}{
		"408":        {answerWith(http.StatusRequestTimeout), http.StatusRequestTimeout},
		"421":        {answerWith(http.StatusMisdirectedRequest), http.StatusMisdirectedRequest},
		"challenge":  {answerWith(http.StatusUnauthorized, "WWW-Authenticate", `Basic realm="vault"`), http.StatusUnauthorized},
		"dropped":    {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 0},
		"broken off": {breakOff, 0},
	}
	for _, protocol := range protocols {
		for sender, body := range senders {
			for name, fault := range faults {
				t.Run(protocol+"/"+sender+"/"+name, func(t *testing.T) {
					var saves atomic.Int32
					site := serveOver(t, protocol, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
						switch _, _, signedIn := r.BasicAuth(); {
						case !signedIn:
							answerWith(http.StatusUnauthorized, "WWW-Authenticate", `Basic realm="depot"`)(w, r)
						case r.URL.Path != "/save":
							writePage(w, body)
						default:
							saves.Add(1)
							_, _ = io.Copy(io.Discard, r.Body)
							fault.meet(w, r)
						}
					}))
					// Chromium answers a challenge with the name and password in an address.
					write := endOf(t, pageAt(t, b, strings.Replace(site.URL, "//", "//kim:larch@", 1)), "/save")
					if saves.Load() != 1 || write.Status != fault.status || fault.status == 0 && write.Error == "" {
						t.Errorf("it arrived %d times, and the page reports %d, %q", saves.Load(), write.Status, write.Error)
					}
				})
			}
		}
	}
}

func TestAWriteIsNotRepeatedOnAnHTTP2SitesInvitation(t *testing.T) {
	t.Parallel()
	b := startOnLoopback(t, trustAnyCertificate)
	for name, meet := range map[string]func(*http2.Framer, uint32) error{
		"refused stream": func(f *http2.Framer, stream uint32) error {
			return f.WriteRSTStream(stream, http2.ErrCodeRefusedStream)
		},
		"go away": func(f *http2.Framer, _ uint32) error { return f.WriteGoAway(0, http2.ErrCodeNo, nil) },
	} {
		for sender, body := range senders {
			t.Run(name+"/"+sender, func(t *testing.T) {
				var saves atomic.Int32
				write := endOf(t, pageAt(t, b, serveFrames(t, body, &saves, meet).URL), "/save")
				if saves.Load() != 1 || write.Status != 0 || write.Error == "" {
					t.Errorf("it arrived %d times, and the page reports %d, %q", saves.Load(), write.Status, write.Error)
				}
			})
		}
	}
}
