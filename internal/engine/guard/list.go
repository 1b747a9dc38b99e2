package guard

import (
	"context"
	"net"
	"net/netip"
	"time"
)

// recheckEvery bounds how long a connection outlasts the entry that allowed it.
const recheckEvery = 2 * time.Second

// A List gives further entries, which can change while Rote runs.
type List func(context.Context) ([]string, error)

// Consult has the guard ask a list before it refuses an address. It keeps no copy, so a change reaches every process at once.
func (g *Guard) Consult(list List) { g.list.Store(&list) }

// Lists is Allows for the consulted list, which cannot open the addresses where clouds keep a machine's credentials.
func (g *Guard) Lists(ctx context.Context, name, port string, address netip.Addr) (bool, error) {
	list, plain := g.list.Load(), address.Unmap().WithZone("")
	if list == nil || plain.IsLinkLocalUnicast() || plain.IsUnspecified() || within(machineServices, plain) {
		return false, nil
	}
	entries, err := (*list)(ctx)
	if err != nil {
		return false, err
	}
	listed, err := New(entries)
	return err == nil && listed.Allows(name, port, address), err
}

// machineServices are Azure's, Alibaba's and AWS's over IPv6. The others are link-local.
var machineServices = prefixes("168.63.129.16/32", "100.100.100.200/32", "fd00:ec2::/32", "64:ff9b::a9fe:0/112")

// closeOnceUnlisted watches a connection until it is closed, since a busy one would otherwise be reused for ever.
func (g *Guard) closeOnceUnlisted(conn *net.TCPConn, name, port string, address netip.Addr) {
	raw, err := conn.SyscallConn()
	for err == nil {
		time.Sleep(recheckEvery)
		if err = raw.Control(func(uintptr) {}); err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		if listed, failed := g.Lists(ctx, name, port, address); !listed && failed == nil {
			_ = conn.Close()
		}
		cancel()
	}
}
