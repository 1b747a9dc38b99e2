package browser

import (
	"context"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// arrivals lists what a site has received.
type arrivals struct {
	mu      sync.Mutex
	lines   []string
	headers map[string]http.Header
}

func (a *arrivals) add(r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.lines = append(a.lines, fmt.Sprintf("%s %s %d", r.Method, r.URL.Path, len(body)))
	a.headers[r.URL.Path] = r.Header
}

const sendsOfEveryKind = `<script>(async () => {
	const post = (address, options) => fetch(address, {method: 'POST', body: 'nut', ...options}).then(answer => answer.text());
	await post('/save-own', {headers: {'Content-Language': 'de'}});
	await post('/save-own', {headers: {'Content-Language': 'de'}});
	await post('/save-303');
	await post('/save-307');
	await post('/save-file', {body: new Blob([new Uint8Array(3 << 20)])});
	await post(location.origin.replace('127.0.0.1', 'localhost') + '/save-abroad', {credentials: 'include'});
	const socket = new WebSocket(location.origin.replace('http', 'ws') + '/socket');
	socket.onmessage = message => location = '/save-link?' + message.data;
})()</script>`

func siteOfEveryKind(seen *arrivals) http.HandlerFunc {
	greet := websocket.Handler(func(conn *websocket.Conn) { fmt.Fprint(conn, "hello") })
	return func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/favicon.ico":
			return
		case "/socket":
			greet.ServeHTTP(w, r)
			return
		case "/":
			w.Header().Add("Set-Cookie", "strict=1; SameSite=Strict; HttpOnly; Secure")
			writePage(w, sendsOfEveryKind)
			return
		}
		seen.add(r)
		switch r.URL.Path {
		case "/save-303":
			w.Header().Add("Set-Cookie", "saved=1")
			http.Redirect(w, r, "/after-303", http.StatusSeeOther)
		case "/save-307":
			http.Redirect(w, r, "/after-307", http.StatusTemporaryRedirect)
		case "/save-link":
			http.Redirect(w, r, "/after-link", http.StatusFound)
		case "/save-abroad":
			w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
			w.Header().Set("Access-Control-Allow-Credentials", "true")
		default:
			writePage(w, "Saved")
		}
	}
}

func TestATicketChangesNothingThatASiteSees(t *testing.T) {
	t.Parallel()
	b := startOnLoopback(t, trustAnyCertificate)
	for _, protocol := range protocols {
		t.Run(protocol, func(t *testing.T) {
			seen := &arrivals{headers: map[string]http.Header{}}
			site := serveOver(t, protocol, siteOfEveryKind(seen))
			if link := endOf(t, pageAt(t, b, site.URL), "/save-link?hello"); link.Status != http.StatusOK {
				t.Errorf("the link ended as %+v", link)
			}
			want := []string{
				"POST /save-own 3", "POST /save-own 3", "POST /save-303 3", "GET /after-303 0", "POST /save-307 3", "POST /after-307 3",
				"POST /save-file 3145728", "POST /save-abroad 3", "GET /save-link 0", "GET /after-link 0",
			}
			if !slices.Equal(seen.lines, want) {
				t.Fatalf("the site saw %q", seen.lines)
			}
			for _, c := range []struct{ path, header, want string }{
				{"/save-own", "Content-Language", "de"},
				{"/save-own", "Cookie", "strict=1"},
				{"/save-own", "Origin", site.URL},
				{"/save-own", "Referer", site.URL + "/"},
				{"/after-307", "Cookie", "strict=1; saved=1"},
				{"/after-307", "Content-Language", ""},
				{"/save-abroad", "Cookie", ""},
				{"/save-abroad", "Sec-Fetch-Site", "cross-site"},
			} {
				if got := seen.headers[c.path].Get(c.header); got != c.want {
					t.Errorf("%s had %s: %q, want %q", c.path, c.header, got, c.want)
				}
			}
			if with, without := seen.headers["/save-link"], seen.headers["/after-link"]; !reflect.DeepEqual(with, without) {
				t.Errorf("with a ticket: %v\nwithout: %v", with, without)
			}
		})
	}
}

func TestASiteIsReachedOnlyIfChromiumWouldAcceptItsCertificate(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	site := serveOver(t, "h2", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		visits.Add(1)
		writePage(w, "Welcome")
	}))
	load := endOf(t, pageAt(t, startOnLoopback(t), site.URL), "/")
	if visits.Load() > 0 || load.Status != 0 || !strings.Contains(load.Unreachable, "certificate is not trusted") {
		t.Errorf("a site that nobody vouches for had %d visits: %+v", visits.Load(), load)
	}
	hash := sha256.Sum256(site.Certificate().RawSubjectPublicKeyInfo)
	trusting := startOnLoopback(t, trustedKeysFlag+base64.StdEncoding.EncodeToString(hash[:]))
	if load := endOf(t, pageAt(t, trusting, site.URL), "/"); load.Status != http.StatusOK {
		t.Errorf("a site whose key Chromium trusts was not reached: %+v", load)
	}
}

func TestAChainThatNamesTheStandInsKeyIsRefused(t *testing.T) {
	standIn, err := newStandIn()
	if err != nil {
		t.Fatal(err)
	}
	credulous := &trust{
		standIn: standIn, opinions: map[hostChain]opinion{},
		askChromium: func(context.Context, string, []*x509.Certificate) (bool, error) { return true, nil },
	}
	leaf := serveOver(t, "https", http.NotFoundHandler()).Certificate()
	if err := credulous.verify("depot.test:443", []*x509.Certificate{leaf}); err != nil {
		t.Errorf("a chain that Chromium accepts got %v", err)
	}
	if credulous.verify("depot.test:443", []*x509.Certificate{leaf, {RawSubjectPublicKeyInfo: standIn.publicKey}}) == nil {
		t.Error("the chain was accepted")
	}
}

func TestAWriteCanDownloadFromASiteWithAnEllipticCurveKey(t *testing.T) {
	t.Parallel()
	selfSigned, err := newStandIn()
	if err != nil {
		t.Fatal(err)
	}
	report := strings.Repeat("nut,3\n", 100_000)
	site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			writePage(w, senders["form"])
			return
		}
		w.Header().Set("Content-Disposition", "attachment; filename=parts.csv")
		fmt.Fprint(w, report)
	}))
	site.TLS, site.EnableHTTP2 = selfSigned.config, true
	site.StartTLS()
	t.Cleanup(site.Close)
	page := pageAt(t, startOnLoopback(t, trustAnyCertificate), site.URL)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if downloads := page.Monitor.Since(0, nil).Downloads; len(downloads) > 0 && downloads[0].Ended {
			if data, err := page.Monitor.Collect(downloads[0]); string(data) != report {
				t.Errorf("got %d of %d bytes, and %v", len(data), len(report), err)
			}
			return
		}
	}
	t.Errorf("nothing was downloaded: %+v", page.Monitor.Since(0, nil))
}
