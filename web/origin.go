package web

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/platform/fault"
)

// requireOwnOrigin refuses a request that another site's page has sent. A program sends no Origin, and is let through.
func requireOwnOrigin(publicURL string) guard {
	public := originOf(publicURL)
	return func(c echo.Context) error {
		for _, sent := range c.Request().Header.Values("Origin") {
			if !isOwnOrigin(originOf(sent), public, askedOrigin(c.Request())) {
				return fault.New(fault.KindForbidden, "the request's Origin is not Rote's own. Send no Origin, or set ROTE_PUBLIC_URL to the address that clients use")
			}
		}
		return nil
	}
}

// isOwnOrigin does not take it as proof that a request came to the origin that it names. A page whose name
// has been rebound to Rote's address sends that name as both.
func isOwnOrigin(sent, public, asked string) bool {
	if public != "" && sent == public {
		return true
	}
	return sent == asked && cannotBeRebound(sent)
}

// cannotBeRebound holds for an origin that DNS has no say in, or whose name a certificate vouches for.
func cannotBeRebound(origin string) bool {
	address, err := url.Parse(origin)
	if err != nil {
		return false
	}
	name := address.Hostname()
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return address.Scheme == "https" || name == "localhost" || strings.HasSuffix(name, ".localhost")
}
