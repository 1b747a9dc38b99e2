package guard_test

import (
	"errors"
	"net"
	"net/netip"
	"strings"
	"testing"

	"rote/internal/engine/guard"
)

func allowing(t *testing.T, entries ...string) *guard.Guard {
	t.Helper()
	g, err := guard.New(entries)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOnlyPublicAddressesByDefault(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: "93.184.216.34 172.32.0.1 100.128.0.1 2606:2800:220:1::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822",
		false: "127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 168.63.129.16 100.64.0.1 " +
			"192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 " +
			"::ffff:0:7f00:1 64:ff9b::a00:1 2002:7f00:1:: 2001::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := new(guard.Guard).Allows("shop.test", "443", netip.MustParseAddr(address)); got != want {
				t.Errorf("%s: allowed is %v", address, got)
			}
		}
	}
}

func TestAllowedHosts(t *testing.T) {
	g := allowing(t, " Wiki.Test ", "", "10.0.0.5:8080", "[::1]", "10.1.0.0/16")
	for _, c := range []struct {
		name, port, address string
		want                bool
	}{
		{"wiki.test", "81", "10.9.9.9", true},
		{"WIKI.test.", "443", "10.9.9.9", true},
		{"other.wiki.test", "443", "10.9.9.9", false},
		{"10.0.0.5", "8080", "10.0.0.5", true},
		{"10.0.0.5", "8081", "10.0.0.5", false},
		{"alias.test", "8080", "10.0.0.5", false},
		{"0:0::1", "9", "::1", true},
		{"any.test", "80", "::ffff:10.1.2.3", true},
		{"any.test", "80", "10.2.0.1", false},
	} {
		if got := g.Allows(c.name, c.port, netip.MustParseAddr(c.address)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestBadEntriesNameTheSetting(t *testing.T) {
	for _, entry := range []string{"http://wiki.test", "*.test", "wiki.test:http", "wiki.test:70000", "wiki.test:", "wiki.test:80:90", ":80", "10.0.0.0/40", "a b", "a;b"} {
		if _, err := guard.New([]string{entry}); err == nil || !strings.Contains(err.Error(), guard.Setting) {
			t.Errorf("%q: %v", entry, err)
		}
	}
}

func TestDialling(t *testing.T) {
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	address := server.Addr().String()
	for entry, want := range map[string]bool{"": false, "localhost": false, "127.0.0.1:1": false, "127.0.0.1": true, address: true, "127.0.0.0/8": true} {
		conn, err := allowing(t, entry).DialContext(t.Context(), "tcp", address)
		if err == nil {
			conn.Close()
		}
		refusal, refused := errors.AsType[*guard.Refusal](err)
		if want != (err == nil) || !want && (!refused || !strings.Contains(refusal.Error(), guard.Setting)) {
			t.Errorf("allowing %q: %v", entry, err)
		}
	}
}
