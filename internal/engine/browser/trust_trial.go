package browser

import (
	"context"
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
)

// badSignature is the TLS alert decrypt_error.
const badSignature = tls.AlertError(51)

// certificateTrial shows Chromium a site's certificates, without the site. The handshake must fail, since only the site can sign
// it. But Chromium checks the certificates first, so it objects to the signature only if it has accepted them.
type certificateTrial struct {
	site     string
	chain    []*x509.Certificate
	accepted chan bool
}

// acceptsCertificate reports whether Chromium would accept a chain from a host and port. Nothing is sent there.
func (b *Browser) acceptsCertificate(ctx context.Context, site string, chain []*x509.Certificate) (bool, error) {
	scratch, err := b.open(ctx)
	if err != nil {
		return false, err
	}
	defer scratch.dispose()
	trial := &certificateTrial{site: site, chain: chain, accepted: make(chan bool, 1)}
	scratch.Monitor.proxy.trial.Store(trial)
	if err := scratch.Navigate(ctx, "https://"+site); err != nil {
		return false, err
	}
	select {
	case accepted := <-trial.accepted:
		return accepted, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// present makes the handshake on a connection that Chromium means for a site.
func (t *certificateTrial) present(ctx context.Context, conn net.Conn, site string) {
	if site != t.site {
		return
	}
	err := tls.Server(conn, &tls.Config{
		Certificates: []tls.Certificate{{Certificate: rawChain(t.chain), PrivateKey: wrongSigner{t.chain[0].PublicKey}}},
		MaxVersion:   tls.VersionTLS12, // its alerts are not encrypted
	}).HandshakeContext(ctx)
	alert, objected := errors.AsType[*net.OpError](err)
	select {
	case t.accepted <- objected && alert.Err.Error() == badSignature.Error():
	default:
	}
}

// wrongSigner claims a public key, and makes signatures that do not fit it.
type wrongSigner struct{ key crypto.PublicKey }

func (s wrongSigner) Public() crypto.PublicKey { return s.key }

func (wrongSigner) Sign(io.Reader, []byte, crypto.SignerOpts) ([]byte, error) { return []byte{0}, nil }
