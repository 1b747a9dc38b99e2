package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
)

const requestIDHeader = "X-Request-Id"

var (
	forwardedHeaders = []string{
		"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Forwarded-Protocol", "X-Forwarded-Ssl",
		"X-Url-Scheme", "X-Real-Ip", requestIDHeader,
	}
	// A proxy's own id is taken if it is hexadecimal or a UUID, since a proxy may also pass on whatever a client sent.
	proxyRequestID = regexp.MustCompile(`^[0-9a-fA-F-]{16,64}$`)
	forwardedHost  = regexp.MustCompile(`^[\w.:\[\]-]{1,260}$`)
)

// ParseProxies reads the entries of ROTE_TRUSTED_PROXIES, each an address or a network.
func ParseProxies(entries []string) ([]netip.Prefix, error) {
	var networks []netip.Prefix
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		network, err := netip.ParsePrefix(entry)
		if address, ok := parseAddress(entry); ok {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("ROTE_TRUSTED_PROXIES: %q is not an address or a network, such as 127.0.0.1 or 10.0.0.0/8", entry)
		}
		networks = append(networks, network.Masked())
	}
	return networks, nil
}

type proxies []netip.Prefix

func (p proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// client walks X-Forwarded-For from its end for as long as the sender is trusted. What lies further left, anybody could have written.
func (p proxies) client(peer netip.Addr, header http.Header) netip.Addr {
	for _, hop := range slices.Backward(strings.Split(strings.Join(header.Values("X-Forwarded-For"), ","), ",")) {
		address, ok := parseAddress(strings.TrimSpace(hop))
		if !ok || !p.trust(peer) {
			break
		}
		peer = address
	}
	return peer
}

func parseAddress(text string) (netip.Addr, bool) {
	address, err := netip.ParseAddr(text)
	if withPort, portErr := netip.ParseAddrPort(text); portErr == nil {
		address, err = withPort.Addr(), nil
	}
	return address.Unmap().WithZone(""), err == nil
}

// describeVisit gives a request its id, its client's address and Rote's origin. It drops the forwarded headers of
// a peer that is not trusted, so that nothing further in can believe them.
func describeVisit(publicURL string, trusted proxies) guard {
	public := originOf(publicURL)
	return func(c echo.Context) error {
		request := c.Request()
		peer, _ := parseAddress(request.RemoteAddr)
		if !trusted.trust(peer) {
			for _, name := range forwardedHeaders {
				request.Header.Del(name)
			}
		}
		visit := auth.Visit{
			ID: request.Header.Get(requestIDHeader), Origin: cmp.Or(public, askedOrigin(request)),
			Address: trusted.client(peer, request.Header).String(), UserAgent: request.UserAgent(),
		}
		if !proxyRequestID.MatchString(visit.ID) {
			visit.ID = db.NewID()
		}
		c.Response().Header().Set(requestIDHeader, visit.ID)
		c.SetRequest(request.WithContext(auth.WithVisit(request.Context(), visit)))
		return nil
	}
}

func askedOrigin(request *http.Request) string {
	first := func(name string) string {
		value, _, _ := strings.Cut(request.Header.Get(name), ",")
		return strings.ToLower(strings.TrimSpace(value))
	}
	scheme, host := "http", request.Host
	if request.TLS != nil || first("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	if forwarded := first("X-Forwarded-Host"); forwardedHost.MatchString(forwarded) {
		host = forwarded
	}
	return originOf(scheme + "://" + host)
}

// originOf writes an address as a browser's Origin header does. It is empty if there is no host.
func originOf(address string) string {
	parsed, err := url.Parse(strings.ToLower(address))
	if err != nil || parsed.Host == "" {
		return ""
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(parsed.Host, usualPort)
}
