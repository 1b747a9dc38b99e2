package browser

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"rote/internal/engine/guard"
)

var packers = map[string]func(io.Writer) io.WriteCloser{
	"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
	"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, 1) },
	"zstd": func(w io.Writer) io.WriteCloser {
		packer, _ := zstd.NewWriter(w) // only an option can fail
		return packer
	},
}

func pack(encoding, text string) []byte {
	var packed bytes.Buffer
	packer := packers[encoding](&packed)
	_, _ = io.WriteString(packer, text)
	_ = packer.Close()
	return packed.Bytes()
}

func TestAPackedAnswerHasALengthOnlyIfItUnpacksWithinTheLimit(t *testing.T) {
	for encoding := range packers {
		for size, fits := range map[int]bool{maxAnswerBytes: true, maxAnswerBytes + 1: false} {
			packed := pack(encoding, strings.Repeat(" ", size))
			for _, length := range []int{-1, len(packed)} {
				answer := &http.Response{
					ContentLength: int64(length), Body: io.NopCloser(bytes.NewReader(packed)),
					Header: http.Header{"Content-Type": {"application/json"}, "Content-Encoding": {encoding}},
				}
				if length >= 0 {
					answer.Header.Set("Content-Length", strconv.Itoa(length))
				}
				measure(answer)
				if got := headOf(answer.Header).length; (got >= 0) != fits {
					t.Errorf("%d bytes as %s, of length %d, now have the length %d", size, encoding, length, got)
				}
				if body, err := io.ReadAll(answer.Body); err != nil || !bytes.Equal(body, packed) {
					t.Errorf("%s: the body has changed (%v)", encoding, err)
				}
			}
		}
	}
}

func TestAnAnswerThatUnpacksPastTheLimitReachesThePageUnread(t *testing.T) {
	packed := pack("gzip", strings.Repeat(" ", 2*maxAnswerBytes))
	overBoth(t, func(t *testing.T, open func(routes) *visit) {
		v := open(routes{"/save": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Set("Content-Length", strconv.Itoa(len(packed)))
			serve("application/json", string(packed))(w, r)
		}})
		got := v.run(`return (await (await fetch('/save', {method: 'POST'})).text()).length`)
		if answer := answerWords(v.logged("/save", isEnded).Answer); got != strconv.Itoa(2*maxAnswerBytes) || answer != "application/json unread" {
			t.Errorf("the page got %s bytes, and the answer is %.40q", got, answer)
		}
	})
}

// Chromium volunteers a password only below the path that has asked for it.
func TestAWriteThatIsAskedForAPasswordGivesIt(t *testing.T) {
	t.Parallel()
	b := startOnLoopback(t, trustAnyCertificate)
	for _, protocol := range protocols {
		t.Run(protocol, func(t *testing.T) {
			var saves atomic.Int32
			site := serveOver(t, protocol, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch _, password, _ := r.BasicAuth(); {
				case password != "larch":
					answerWith(http.StatusUnauthorized, "WWW-Authenticate", `Basic realm="depot"`)(w, r)
				case r.URL.Path == "/save":
					saves.Add(1)
					writePage(w, "Saved")
				default:
					writePage(w, senders["script"])
				}
			}))
			write := endOf(t, pageAt(t, b, strings.Replace(site.URL, "//", "//kim:larch@", 1)+"/parts/new"), "/save")
			if saves.Load() != 1 || write.Status != http.StatusOK {
				t.Errorf("it was saved %d times, and the page reports %d, %q", saves.Load(), write.Status, write.Error)
			}
		})
	}
}

// Whoever has the port can show Chromium a chain with the stand-in's public key, and read what a page sends.
func TestAProxysPortIsNotFreeWhileItsContextLives(t *testing.T) {
	t.Parallel()
	b := startOnLoopback(t)
	page, err := b.NewPage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	address, closed := page.Monitor.proxy.address, make(chan struct{})
	if err := syscall.Kill(b.PID(), syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(closed)
		page.Close()
	}()
	for answersOn(address) {
		time.Sleep(5 * time.Millisecond)
	}
	if taken, err := net.Listen("tcp", address); err == nil {
		t.Error("the port was free before Chromium had dropped the context")
		_ = taken.Close()
	}
	if err := syscall.Kill(b.PID(), syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	<-closed
}

// answersOn reports whether a proxy still answers, if only to refuse a request that names no site.
func answersOn(address string) bool {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return false
	}
	defer conn.Close()
	fmt.Fprint(conn, "GET / HTTP/1.0\r\n\r\n")
	answer, _ := io.ReadAll(conn)
	return len(answer) > 0
}

func TestTheGuardCoversWhatGoesThroughATunnel(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	private := serveOver(t, "h2", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	public := serveOver(t, "https", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		writePage(w, `<script>
			const address = '`+private.URL+`';
			new WebSocket(address.replace('https', 'wss')).onerror = () => fetch(address + '/save', {method: 'POST'}).catch(() => location = address + '/read');
		</script>`)
	}))
	onlyPublic, err := guard.New([]string{public.Listener.Addr().String()})
	if err != nil {
		t.Fatal(err)
	}
	page := pageAt(t, startGuarded(t, onlyPublic, trustAnyCertificate), public.URL)
	for _, path := range []string{"/save", "/read"} {
		if r := endOf(t, page, path); r.RefusedHost == "" || visits.Load() > 0 {
			t.Errorf("the site had %d visits, and %s ended as %+v", visits.Load(), path, r)
		}
	}
}
