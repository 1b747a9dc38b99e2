package browser

import (
	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/target"
)

// route gives an event to the page that it concerns.
func (p *process) route(message *cdproto.Message) {
	p.mu.Lock()
	page := p.sessions[message.SessionID]
	p.mu.Unlock()
	switch message.Method {
	case cdproto.EventTargetAttachedToTarget:
		p.attached(page, message)
	case cdproto.EventTargetDetachedFromTarget:
		var event struct {
			SessionID target.SessionID `json:"sessionId"`
		}
		if decode(message.Params, &event) == nil {
			p.detached(event.SessionID)
		}
	case cdproto.EventBrowserDownloadWillBegin, cdproto.EventBrowserDownloadProgress:
		for _, page := range p.pages() { // these name no context
			page.handle(message)
		}
	default:
		if page != nil {
			page.handle(message)
		}
	}
}

func (p *process) pages() []*Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	pages := make([]*Page, 0, len(p.contexts))
	for _, page := range p.contexts {
		pages = append(pages, page)
		if page.aside != nil {
			pages = append(pages, page.aside)
		}
	}
	return pages
}

func (p *process) attached(page *Page, message *cdproto.Message) {
	var event attachment
	if decode(message.Params, &event) != nil {
		return
	}
	p.mu.Lock()
	if inContext := p.contexts[event.Target.Context]; page == nil && inContext != nil {
		page = inContext.ownerOf(event)
	}
	if page != nil {
		p.sessions[event.SessionID] = page
	}
	p.mu.Unlock()
	if page == nil {
		send(p.root, target.CloseTarget, target.CloseTargetParams{TargetID: event.Target.ID})
		return
	}
	page.adopt(message.SessionID, event)
}

func (p *process) detached(id target.SessionID) {
	p.mu.Lock()
	page := p.sessions[id]
	delete(p.sessions, id)
	p.mu.Unlock()
	if page != nil {
		page.release(id)
	}
	p.root.conn.abandon(id)
}
