package browser

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"

	"rote/internal/engine/guard"
	"rote/internal/engine/observed"
)

const trustAnyCertificate = "--ignore-certificate-errors"

var protocols = []string{"http", "https", "h2"}

func startOnLoopback(t *testing.T, flags ...string) *Browser {
	t.Helper()
	loopback, err := guard.New([]string{"127.0.0.1", "localhost"})
	if err != nil {
		t.Fatal(err)
	}
	return startGuarded(t, loopback, flags...)
}

func startGuarded(t *testing.T, allowed *guard.Guard, flags ...string) *Browser {
	t.Helper()
	b, err := Start(t.Context(), Options{Executable: os.Getenv("ROTE_CHROMIUM"), Flags: flags, Guard: allowed, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

func serveOver(t *testing.T, protocol string, handler http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.EnableHTTP2 = protocol == "h2"
	if protocol == "http" {
		server.Start()
	} else {
		server.StartTLS()
	}
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

// pageAt opens an address in a new page, whose gate takes each request under /save for a write.
func pageAt(t *testing.T, b *Browser, address string) *Page {
	t.Helper()
	page, err := b.NewPage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	page.Monitor.SetHooks(Hooks{Allow: func(r observed.Request) observed.Permit {
		if strings.Contains(r.URL, "/save") {
			return observed.Write
		}
		return observed.Pass
	}})
	if err := page.Navigate(t.Context(), address); err != nil {
		t.Fatal(err)
	}
	return page
}

// endOf waits for the page's request to a path to end.
func endOf(t *testing.T, page *Page, path string) observed.Request {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		requests := page.Monitor.Since(0, nil).Requests
		if i := slices.IndexFunc(requests, func(r observed.Request) bool { return r.Ended && strings.HasSuffix(r.URL, path) }); i >= 0 {
			return requests[i]
		}
		if err := page.Pause(t.Context(), 50*time.Millisecond); err != nil {
			t.Fatal(err)
		}
	}
	t.Fatalf("no request to %s ended: %+v", path, page.Monitor.Since(0, nil).Requests)
	return observed.Request{}
}

func writePage(w http.ResponseWriter, body string) {
	w.Header().Set("Content-Type", "text/html")
	fmt.Fprint(w, "<!doctype html>", body)
}

// serveFrames is an HTTP/2 site that has one page, and meets each request to /save with some frames.
func serveFrames(t *testing.T, page string, saves *atomic.Int32, meet func(*http2.Framer, uint32) error) *httptest.Server {
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2, server.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		framer := http2.NewFramer(conn, conn)
		framer.ReadMetaHeaders = hpack.NewDecoder(4096, nil)
		_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
		_ = framer.WriteSettings()
		for frame, err := framer.ReadFrame(); err == nil; frame, err = framer.ReadFrame() {
			request, isRequest := frame.(*http2.MetaHeadersFrame)
			switch {
			case isRequest && request.PseudoValue("path") == "/save":
				saves.Add(1)
				_ = meet(framer, request.StreamID)
			case isRequest:
				writePageFrames(framer, request.StreamID, page)
			}
		}
	}}
	server.StartTLS()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

func writePageFrames(framer *http2.Framer, stream uint32, page string) {
	var head bytes.Buffer
	encoder := hpack.NewEncoder(&head)
	_ = encoder.WriteField(hpack.HeaderField{Name: ":status", Value: "200"})
	_ = encoder.WriteField(hpack.HeaderField{Name: "content-type", Value: "text/html"})
	_ = framer.WriteHeaders(http2.HeadersFrameParam{StreamID: stream, BlockFragment: head.Bytes(), EndHeaders: true})
	_ = framer.WriteData(stream, true, []byte(page))
}
