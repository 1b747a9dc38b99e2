package browser

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"
)

const (
	// How long Chromium's word on a certificate holds.
	acceptanceLifetime = time.Hour
	refusalLifetime    = time.Minute
	maxOpinions        = 1000
)

// trust verifies sites' certificates, since Chromium sees only the stand-in. A certificate is good if the system's authorities
// vouch for it, or else if Chromium would accept it: that has its own authorities and flags, and completes a chain with a gap.
type trust struct {
	standIn *standIn
	// authorities is nil for the system's.
	authorities *x509.CertPool
	// askChromium reports whether Chromium would accept a chain from a host and port.
	askChromium func(ctx context.Context, site string, chain []*x509.Certificate) (bool, error)

	// asking makes the questions take turns, since each needs a browser context.
	asking   sync.Mutex
	mu       sync.Mutex
	opinions map[hostChain]opinion
}

// hostChain is a host's name with the hash of its certificates.
type hostChain struct {
	host string
	hash [sha256.Size]byte
}

type opinion struct {
	accepted bool
	until    time.Time
}

// configFor returns the settings for connections to one host and port.
func (t *trust) configFor(site string) *tls.Config {
	return &tls.Config{
		InsecureSkipVerify: true, // VerifyConnection takes over
		VerifyConnection:   func(state tls.ConnectionState) error { return t.verify(site, state.PeerCertificates) },
		ClientSessionCache: tls.NewLRUClientSessionCache(1),
		CipherSuites:       cipherSuites(),
		Renegotiation:      tls.RenegotiateFreelyAsClient,
	}
}

// cipherSuites adds to Go's those that Chromium still offers to old sites.
func cipherSuites() []uint16 {
	suites := []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384, tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	}
	for _, suite := range tls.CipherSuites() {
		suites = append(suites, suite.ID)
	}
	return suites
}

func (t *trust) verify(site string, chain []*x509.Certificate) error {
	host, _, err := net.SplitHostPort(site)
	if err != nil {
		return err
	}
	// Chromium accepts any chain in which that key appears.
	if slices.ContainsFunc(chain, func(c *x509.Certificate) bool { return bytes.Equal(c.RawSubjectPublicKeyInfo, t.standIn.publicKey) }) {
		return errors.New("its certificate names the key of Rote's own proxy")
	}
	options := x509.VerifyOptions{DNSName: host, Roots: t.authorities, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	_, objection := chain[0].Verify(options)
	if objection == nil {
		return nil
	}
	accepted, err := t.chromiumAccepts(site, hostChain{host, sha256.Sum256(bytes.Join(rawChain(chain), nil))}, chain)
	switch {
	case err != nil:
		return fmt.Errorf("its certificate could not be checked: %w", err)
	case !accepted:
		return fmt.Errorf("its certificate is not trusted: %w", objection)
	}
	return nil
}

func (t *trust) chromiumAccepts(site string, key hostChain, chain []*x509.Certificate) (bool, error) {
	if accepted, known := t.recall(key); known {
		return accepted, nil
	}
	t.asking.Lock()
	defer t.asking.Unlock()
	if accepted, known := t.recall(key); known {
		return accepted, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), launchTimeout)
	defer cancel()
	accepted, err := t.askChromium(ctx, site, chain)
	if err == nil {
		t.remember(key, accepted)
	}
	return accepted, err
}

func (t *trust) recall(key hostChain) (accepted, known bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.opinions[key].accepted, time.Now().Before(t.opinions[key].until)
}

func (t *trust) remember(key hostChain, accepted bool) {
	lifetime := refusalLifetime
	if accepted {
		lifetime = acceptanceLifetime
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.opinions) >= maxOpinions {
		clear(t.opinions)
	}
	t.opinions[key] = opinion{accepted, time.Now().Add(lifetime)}
}

func rawChain(chain []*x509.Certificate) (raw [][]byte) {
	for _, certificate := range chain {
		raw = append(raw, certificate.Raw)
	}
	return raw
}
