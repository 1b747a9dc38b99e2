//go:build real

// Package nginx_test puts a real nginx, with the manual's configuration, in front of Rote.
package nginx_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// surroundings stands for Debian's nginx.conf, which includes a site inside its http block.
const surroundings = `daemon off; master_process off; pid nginx.pid; events {}
http {
    gzip on;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    include site.conf;
}`

func freeAddress() string {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// site is the manual's text with only its addresses and paths replaced.
func site(t *testing.T, folder, address, upstream string) string {
	text := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(string(Must(os.ReadFile("../../../docs/operating.md"))))[1]
	for theirs, ours := range map[string]string{
		"listen 443": "listen " + address, "http://127.0.0.1:8080": upstream, "/etc/ssl/rote/": folder + "/", "/var/log/nginx/": folder + "/",
	} {
		if !strings.Contains(text, theirs) {
			t.Fatalf("the manual's configuration no longer has %q", theirs)
		}
		text = strings.ReplaceAll(text, theirs, ours)
	}
	return text
}

// startNginx serves until the test ends, from a folder that it returns. The client trusts its certificate, and keeps cookies.
func startNginx(t *testing.T, address, upstream string) (client *http.Client, folder string) {
	lender := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	lender.Close()
	folder = t.TempDir()
	for name, content := range map[string][]byte{
		"nginx.conf": []byte(surroundings), "site.conf": []byte(site(t, folder, address, upstream)),
		"fullchain.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		"key.pem":       pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: Must(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey))}),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	program, err := exec.LookPath("nginx")
	if err != nil {
		program = "/usr/sbin/nginx" // not on an ordinary user's PATH
	}
	nginx, complaints := exec.Command(program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"), &Buffer{}
	nginx.Stderr = complaints
	if err := nginx.Start(); err != nil {
		t.Fatalf("this test needs nginx (on Debian: apt-get install nginx): %v", err)
	}
	t.Cleanup(func() {
		_ = nginx.Process.Signal(syscall.SIGTERM)
		_ = nginx.Wait()
		if t.Failed() {
			t.Log("nginx said:\n", complaints)
		}
	})
	trusted := x509.NewCertPool()
	trusted.AddCert(lender.Certificate())
	client = &http.Client{
		Jar: Must(cookiejar.New(nil)), Timeout: 3 * time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true,
			// An address of its own tells the client from the proxy.
			DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(clientAddress)}}).DialContext,
		},
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		response, err := client.Get(fmt.Sprintf("https://%s/healthz", address))
		if err == nil {
			response.Body.Close()
			return client, folder
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
