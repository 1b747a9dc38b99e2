package browser

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
)

// state is what keeps a person signed in. Its JSON is stored, so fields may be added and never renamed.
type state struct {
	Cookies []cookie        `json:"cookies"`
	Origins []originStorage `json:"origins"`
}

type cookie struct {
	Name         string          `json:"name"`
	Value        string          `json:"value"`
	Domain       string          `json:"domain"`
	Path         string          `json:"path"`
	Expires      float64         `json:"expires"`
	HTTPOnly     bool            `json:"httpOnly"`
	Secure       bool            `json:"secure"`
	SameSite     string          `json:"sameSite,omitempty"`
	PartitionKey json.RawMessage `json:"partitionKey,omitempty"`
}

type originStorage struct {
	Origin  string            `json:"origin"`
	Local   map[string]string `json:"local"`
	Session map[string]string `json:"session"`
}

// SaveState returns the context's cookies, and the storage of each origin that the tab shows. Other origins keep what earlier has, which may be nil.
func (p *Page) SaveState(ctx context.Context, earlier []byte) ([]byte, error) {
	var saved state
	if earlier != nil {
		if err := json.Unmarshal(earlier, &saved); err != nil {
			return nil, err
		}
	}
	saved.Cookies = nil
	if err := send(p.process.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: p.context}).wait(ctx, &saved); err != nil {
		return nil, err
	}
	slices.SortFunc(saved.Cookies, func(a, b cookie) int { return strings.Compare(a.Domain+a.Path+a.Name, b.Domain+b.Path+b.Name) })
	for _, w := range p.Tabs.allWorlds() {
		stored, err := ask[originStorage](ctx, w, "storage")
		if err != nil {
			continue // a sandboxed frame has no storage
		}
		saved.Origins = slices.DeleteFunc(saved.Origins, func(o originStorage) bool { return o.Origin == stored.Origin })
		if len(stored.Local)+len(stored.Session) > 0 && strings.HasPrefix(stored.Origin, "http") {
			saved.Origins = append(saved.Origins, stored)
		}
	}
	return json.Marshal(saved)
}

// RestoreState gives a fresh page what SaveState returned. It sends nothing to any site.
func (p *Page) RestoreState(ctx context.Context, data []byte) error {
	var saved state
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	type cookies struct {
		Cookies []cookie             `json:"cookies"`
		Context cdp.BrowserContextID `json:"browserContextId"`
	}
	if _, err := call(ctx, p.process.root, cdp.Command[cookies, cdp.Empty]{Method: storage.CommandSetCookies}, cookies{saved.Cookies, p.context}); err != nil {
		return err
	}
	for _, stored := range saved.Origins {
		if err := p.restoreStorage(ctx, stored); err != nil {
			return err
		}
	}
	return nil
}

// restoreStorage needs a document of the origin, so the tab visits an empty one that never leaves the browser.
func (p *Page) restoreStorage(ctx context.Context, stored originStorage) error {
	blank := stored.Origin + "/.rote-restore"
	p.Tabs.mu.Lock()
	p.Monitor.blank = blank
	p.Tabs.mu.Unlock()
	err := p.Navigate(ctx, blank)
	for err == nil {
		if w, ok := p.Tabs.world(""); ok {
			restored, err := ask[bool](ctx, w, "restoreStorage", stored)
			if restored {
				send(w.session, page.ResetNavigationHistory, cdp.Empty{})
				return nil
			}
			if err != nil && !errors.Is(err, ErrStale) {
				return err
			}
		}
		err = p.Pause(ctx, 10*time.Millisecond)
	}
	return err
}
