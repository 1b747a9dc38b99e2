package practice

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"time"
)

const storeTimeout = 10 * time.Second

// Store keeps one state for the sites of several processes. A nil state is the sample data.
type Store interface {
	Practice(context.Context) ([]byte, error)
	ChangePractice(ctx context.Context, change func(state []byte) ([]byte, error)) error
}

// Share moves the site's state to a store. It must be called before the site is used.
func (s *Site) Share(store Store, log *slog.Logger) { s.store, s.log = store, log }

type storedState struct {
	Redesigned bool
	Orders     []Order
	Customers  []Customer
	Uploads    []Upload
	SignIns    []string
}

// copyOf returns a site of its own with a stored state.
func copyOf(state []byte) (*Site, error) {
	if state == nil {
		return New(), nil
	}
	var stored storedState
	err := json.Unmarshal(state, &stored)
	return &Site{redesigned: stored.Redesigned, orders: stored.Orders, customers: stored.Customers, uploads: stored.Uploads, signIns: stored.SignIns}, err
}

func (s *Site) load(ctx context.Context) (*Site, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	state, err := s.store.Practice(ctx)
	if err != nil {
		return nil, err
	}
	return copyOf(state)
}

func (s *Site) update(ctx context.Context, change func(*Site)) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return s.store.ChangePractice(ctx, func(state []byte) ([]byte, error) {
		c, err := copyOf(state)
		if err != nil {
			return nil, err
		}
		change(c)
		return json.Marshal(storedState{c.redesigned, c.orders, c.customers, c.uploads, c.signIns})
	})
}

// current returns the site as it is now. Without its store, a shared site reads as the sample data.
func (s *Site) current() *Site {
	if s.store == nil {
		return s
	}
	loaded, err := s.load(context.Background())
	if err != nil {
		s.log.Warn("cannot read the practice site", "error", err)
		return s
	}
	return loaded
}

// change alters the state, wherever it is kept.
func (s *Site) change(alter func(*Site)) {
	if s.store == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		alter(s)
	} else if err := s.update(context.Background(), alter); err != nil {
		s.log.Warn("cannot change the practice site", "error", err)
	}
}

// serveShared answers from a copy of the stored state. A post is answered only once its change is stored.
func (s *Site) serveShared(w http.ResponseWriter, r *http.Request, routes func(*Site) http.Handler) error {
	if r.Method != http.MethodPost {
		loaded, err := s.load(r.Context())
		if err == nil {
			routes(loaded).ServeHTTP(w, r)
		}
		return err
	}
	// The body is read first, so that a slow sender holds up nobody. One byte over the limit is enough to be refused.
	body, err := io.ReadAll(io.LimitReader(r.Body, maxUploadBytes+maxFormBytes+1))
	if err != nil {
		return err
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	answer := httptest.NewRecorder()
	maps.Copy(answer.Header(), w.Header())
	if err := s.update(r.Context(), func(c *Site) { routes(c).ServeHTTP(answer, r) }); err != nil {
		return err
	}
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w) // the visitor may have left
	return nil
}
