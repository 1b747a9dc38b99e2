package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"rote/internal/model/skill"
)

// ErrNoHistory means that there is no earlier page to go back to.
var ErrNoHistory = errors.New("there is no earlier page")

// Navigate opens an http or https address and returns once it has been answered. How it was answered is in the page's activity.
func (p *Page) Navigate(ctx context.Context, address string) error {
	if err := skill.CheckURL("url", address); err != nil {
		return err
	}
	_, err := call(ctx, p.Tabs.tab().session, page.Navigate, page.NavigateParams{URL: address})
	return staleIfRefused(err)
}

// Back starts going to the tab's previous page.
func (p *Page) Back(ctx context.Context) error {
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
	if history.Current < 1 || skill.HostOf(history.Entries[history.Current-1].URL) == "" {
		return ErrNoHistory
	}
	_, err := call(ctx, s, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.Current-1].ID})
	return staleIfRefused(err)
}
