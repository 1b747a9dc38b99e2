package guard_test

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"rote/internal/engine/guard"
)

func TestAListNeverOpensAMachinesOwnServices(t *testing.T) {
	g := allowing(t, "")
	g.Consult(func(context.Context) ([]string, error) { return []string{"0.0.0.0/0", "::/0", "wiki.test"}, nil })
	for address, want := range map[string]bool{
		"10.1.2.3": true, "127.0.0.1": true, "fd12::1": true,
		"169.254.169.254": false, "::ffff:169.254.169.254": false, "fe80::1": false, "fd00:ec2::254": false, "168.63.129.16": false, "0.0.0.0": false,
	} {
		if got, err := g.Lists(t.Context(), "wiki.test", "80", netip.MustParseAddr(address)); got != want || err != nil {
			t.Errorf("%s: %v, %v", address, got, err)
		}
	}
}

func TestAConnectionEndsWithItsEntry(t *testing.T) {
	t.Parallel()
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	g, address := allowing(t, ""), server.Addr().String()
	var entry atomic.Pointer[string]
	entry.Store(&address)
	g.Consult(func(context.Context) ([]string, error) { return []string{*entry.Load()}, nil })
	conn, err := g.DialContext(t.Context(), "tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	entry.Store(new(""))
	_, err = g.DialContext(t.Context(), "tcp", address)
	if _, refused := errors.AsType[*guard.Refusal](err); !refused {
		t.Errorf("a new connection: %v", err)
	}
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, net.ErrClosed) {
		t.Errorf("the open connection: %v", err)
	}
}
