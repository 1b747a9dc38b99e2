// Package guard keeps outgoing connections away from private and loopback addresses unless they are allowed.
package guard

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// Setting is the variable that lists the allowed hosts.
const Setting = "ROTE_ALLOW_HOSTS"

// Refusal is the error for an address that is not allowed.
type Refusal struct {
	// Host is the name and port that were asked for.
	Host string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s is a private or loopback address. An admin can allow it in Settings, or add it to %s.", r.Host, Setting)
}

// Guard decides which addresses may be reached. The zero value allows only public ones.
type Guard struct {
	hosts    []allowedHost
	networks []netip.Prefix
	list     atomic.Pointer[List]
}

type allowedHost struct{ name, port string }

// New reads entries such as "localhost", "10.0.0.5:8080", "[::1]" and "10.1.0.0/16". An entry without a port allows every port.
func New(entries []string) (*Guard, error) {
	g := &Guard{}
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		if network, err := netip.ParsePrefix(entry); err == nil {
			g.networks = append(g.networks, network)
			continue
		}
		name, port, err := net.SplitHostPort(entry)
		if err != nil {
			name, port = strings.Trim(entry, "[]"), ""
		}
		_, badPort := strconv.ParseUint(port, 10, 16)
		_, notAddress := netip.ParseAddr(name)
		if name == "" || notAddress != nil && strings.ContainsAny(name, "/*@ :;") || (port != "" || err == nil) && badPort != nil {
			return nil, fmt.Errorf("%s: %q is not a host, a host and port, or a network such as 10.1.0.0/16", Setting, entry)
		}
		g.hosts = append(g.hosts, allowedHost{canonical(name), port})
	}
	return g, nil
}

func canonical(name string) string {
	if address, err := netip.ParseAddr(name); err == nil {
		return address.Unmap().String()
	}
	return strings.TrimSuffix(strings.ToLower(name), ".")
}

// Allows reports whether a host and port that resolved to an address may be reached.
// A host is allowed by the name that was asked for, so another name that points at it is still refused.
func (g *Guard) Allows(name, port string, address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return public(address) ||
		slices.ContainsFunc(g.hosts, func(h allowedHost) bool { return h.name == canonical(name) && (h.port == "" || h.port == port) }) ||
		within(g.networks, address)
}

// DialContext connects, checking each resolved address at the moment of dialling so that DNS cannot change it in between.
func (g *Guard) DialContext(ctx context.Context, network, hostPort string) (net.Conn, error) {
	name, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: 15 * time.Second, ControlContext: func(ctx context.Context, _, resolved string, _ syscall.RawConn) error {
		address, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return &Refusal{Host: hostPort}
		}
		if g.Allows(name, port, address.Addr()) {
			return nil
		}
		if listed, err := g.Lists(ctx, name, port, address.Addr()); listed || err != nil {
			return err
		}
		return &Refusal{Host: hostPort}
	}}
	conn, err := dialer.DialContext(ctx, network, hostPort)
	if tcp, ok := conn.(*net.TCPConn); ok {
		if remote, ok := tcp.RemoteAddr().(*net.TCPAddr); ok && !g.Allows(name, port, remote.AddrPort().Addr()) {
			go g.closeOnceUnlisted(tcp, name, port, remote.AddrPort().Addr())
		}
	}
	return conn, err
}

var (
	// Ranges that are not on the public internet although netip calls them global unicast.
	reserved = prefixes("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24",
		"240.0.0.0/4", "::/96", "64:ff9b:1::/48", "100::/64", "2001::/32", "2001:db8::/32", "2002::/16", "fec0::/10",
		"::ffff:0:0:0/96", "3fff::/20", "168.63.129.16/32") // the last is Azure's service for its own machines
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

func prefixes(texts ...string) []netip.Prefix {
	parsed := make([]netip.Prefix, len(texts))
	for i, text := range texts {
		parsed[i] = netip.MustParsePrefix(text)
	}
	return parsed
}

func public(address netip.Addr) bool {
	if nat64.Contains(address) {
		return public(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && !within(reserved, address)
}

func within(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}
