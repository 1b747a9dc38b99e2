package browser

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"slices"
	"strings"
	"time"
)

// trustedKeysFlag lists public keys whose certificates Chromium accepts for any site.
const trustedKeysFlag = "--ignore-certificate-errors-spki-list="

// standIn is the certificate that the proxy shows Chromium in place of every site's. Its key never leaves this process's memory.
type standIn struct {
	config *tls.Config
	// publicKey is in the form that certificates have it.
	publicKey []byte
}

func newStandIn() (*standIn, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "Rote's proxy"}, NotBefore: time.Now(), NotAfter: time.Now().AddDate(10, 0, 0)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	publicKey, err := x509.MarshalPKIXPublicKey(key.Public())
	return &standIn{publicKey: publicKey, config: &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
		NextProtos:   []string{"h2", "http/1.1"},
		// The connection stays on this machine, so the quickest key exchange will do.
		CurvePreferences: []tls.CurveID{tls.X25519},
	}}, err
}

// addTo returns Chromium's flags with one that makes it accept the stand-in. Chromium reads only the last such flag, so that
// repeats the keys of an earlier one.
func (s *standIn) addTo(flags []string) []string {
	hash := sha256.Sum256(s.publicKey)
	keys := []string{base64.StdEncoding.EncodeToString(hash[:])}
	for _, flag := range flags {
		if given, found := strings.CutPrefix(flag, trustedKeysFlag); found {
			keys = append(keys, given)
		}
	}
	return append(slices.Clone(flags), trustedKeysFlag+strings.Join(keys, ","))
}
