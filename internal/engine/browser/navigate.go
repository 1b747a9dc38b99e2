package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"rote/internal/model/skill"
)

// ErrNoHistory means that there is no page to go back or forward to.
var ErrNoHistory = errors.New("the tab has no such page")

// Navigate opens an http or https address and returns once it has been answered. How it was answered is in the page's activity.
func (p *Page) Navigate(ctx context.Context, address string) error {
	if err := skill.CheckURL("url", address); err != nil {
		return err
	}
	_, err := call(ctx, p.Tabs.tab().session, page.Navigate, page.NavigateParams{URL: address})
	return staleIfRefused(err)
}

// Back starts going to the tab's previous page.
func (p *Page) Back(ctx context.Context) error { return p.travel(ctx, -1) }

// Forward starts going to the page that the tab went back from.
func (p *Page) Forward(ctx context.Context) error { return p.travel(ctx, 1) }

func (p *Page) travel(ctx context.Context, pages int) error {
	s := p.Tabs.tab().session
	var history struct {
		Current int `json:"currentIndex"`
		Entries []struct {
			ID  int64  `json:"id"`
			URL string `json:"url"`
		} `json:"entries"`
	}
	if err := send(s, page.GetNavigationHistory, cdp.Empty{}).wait(ctx, &history); err != nil {
		return staleIfRefused(err)
	}
	to := history.Current + pages
	if to < 0 || to >= len(history.Entries) || skill.HostOf(history.Entries[to].URL) == "" {
		return ErrNoHistory
	}
	_, err := call(ctx, s, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[to].ID})
	return staleIfRefused(err)
}
