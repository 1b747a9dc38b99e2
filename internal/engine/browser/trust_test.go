package browser

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"strings"
	"testing"
	"time"
)

// issuer is a certificate with its key.
type issuer struct {
	*x509.Certificate
	key *ecdsa.PrivateKey
}

// issue makes a certificate for a name, or an authority if the name is empty. Without a parent, it signs itself.
func issue(t *testing.T, parent *issuer, name string, until time.Time) *issuer {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: until.AddDate(0, -1, 0), NotAfter: until, BasicConstraintsValid: true}
	if template.IsCA = name == ""; !template.IsCA {
		template.DNSNames = []string{name}
	}
	if parent == nil {
		parent = &issuer{template, key}
	}
	raw, err := x509.CreateCertificate(rand.Reader, template, parent.Certificate, key.Public(), parent.key)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(raw)
	if err != nil {
		t.Fatal(err)
	}
	return &issuer{certificate, key}
}

func TestTheTrialAcceptsNoBadCertificate(t *testing.T) {
	t.Parallel()
	tomorrow, yesterday := time.Now().AddDate(0, 0, 1), time.Now().AddDate(0, 0, -1)
	authority, pinned := issue(t, nil, "", tomorrow), issue(t, nil, "depot.test", tomorrow)
	hash := sha256.Sum256(pinned.RawSubjectPublicKeyInfo)
	trust := startOnLoopback(t, trustedKeysFlag+base64.StdEncoding.EncodeToString(hash[:])).upstream.trust
	if err := trust.verify("depot.test:443", []*x509.Certificate{pinned.Certificate}); err != nil {
		t.Errorf("a key that Chromium was told to accept got %v", err)
	}
	known := issue(t, nil, "", tomorrow)
	trust.authorities = x509.NewCertPool()
	trust.authorities.AddCert(known.Certificate)
	if err := trust.verify("depot.test:443", []*x509.Certificate{issue(t, known, "depot.test", tomorrow).Certificate}); err != nil {
		t.Errorf("a good certificate got %v", err)
	}
	for name, chain := range map[string][]*x509.Certificate{
		"self-signed":          {issue(t, nil, "depot.test", tomorrow).Certificate},
		"an unknown authority": {issue(t, authority, "depot.test", tomorrow).Certificate, authority.Certificate},
		"expired":              {issue(t, known, "depot.test", yesterday).Certificate},
		"another name":         {issue(t, known, "other.test", tomorrow).Certificate},
	} {
		if err := trust.verify("depot.test:443", chain); err == nil || !strings.Contains(err.Error(), "is not trusted") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestChromiumsWordOnACertificateHoldsForOneName(t *testing.T) {
	trust := &trust{
		standIn: &standIn{}, opinions: map[hostChain]opinion{},
		askChromium: func(_ context.Context, site string, _ []*x509.Certificate) (bool, error) {
			return site == "depot.test:443", nil
		},
	}
	chain := []*x509.Certificate{issue(t, nil, "depot.test", time.Now().AddDate(0, 0, 1)).Certificate}
	if own, other := trust.verify("depot.test:443", chain), trust.verify("other.test:443", chain); own != nil || other == nil {
		t.Errorf("its own name got %v, and another got %v", own, other)
	}
}
