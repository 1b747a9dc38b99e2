// Package practice is a small shop back office on which a newcomer can teach, replay, break and correct a task.
// Its state is sample data, held in memory or in a store that several processes share.
package practice

import (
	"log/slog"
	"slices"
	"sync"
)

const (
	// Host is the name under which Rote's browser reaches the site.
	Host = "practice.rote.test"
	// URL is the site's front page.
	URL = "http://" + Host + "/"

	// User signs in to the reports.
	User = "demo"
	// Password goes with User. It is printed on the sign-in page and guards nothing real.
	Password = "practice-makes-perfect"
)

// Site holds the shop's state. It is safe for concurrent use.
type Site struct {
	store Store
	log   *slog.Logger

	mu         sync.Mutex
	redesigned bool
	orders     []Order
	customers  []Customer
	uploads    []Upload
	signIns    []string
}

// New returns a site with its sample data, in the classic design.
func New() *Site {
	s := &Site{}
	s.Reset()
	return s
}

// Reset restores the sample data and the classic design, and signs everyone out.
func (s *Site) Reset() {
	s.change(func(s *Site) {
		s.redesigned = false
		s.customers = sampleCustomers()
		s.orders = sampleOrders(s.customers)
		s.uploads, s.signIns = nil, nil
	})
}

// SetRedesigned chooses the design for every visitor.
func (s *Site) SetRedesigned(on bool) { s.change(func(s *Site) { s.redesigned = on }) }

// Redesigned reports whether the redesign is showing.
func (s *Site) Redesigned() bool {
	s = s.current()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.redesigned
}

// ExpireSignIns signs everyone out, as a real site does after a while.
func (s *Site) ExpireSignIns() { s.change(func(s *Site) { s.signIns = nil }) }

// Orders returns a copy of the orders, by id.
func (s *Site) Orders() []Order {
	s = s.current()
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.orders)
}

// Customers returns a copy of the customers, oldest first.
func (s *Site) Customers() []Customer {
	s = s.current()
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.customers)
}

// Uploads returns a copy of the uploads, oldest first.
func (s *Site) Uploads() []Upload {
	s = s.current()
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.uploads)
}

// appendBounded drops the oldest items to stay within limit, so that the site never fills up or grows for ever.
func appendBounded[T any](items []T, item T, limit int) []T {
	items = append(items, item)
	return slices.Delete(items, 0, max(0, len(items)-limit))
}
