// Package browser drives Chromium: it finds, waits, acts and observes, behind a guarded proxy. It knows nothing of runs.
package browser

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"

	"github.com/chromedp/cdproto/target"

	"rote/internal/engine/guard"
)

// warmPages is how many unused contexts are kept ready. The second serves a run that follows another at once.
const warmPages = 2

// lifespan is how many contexts one Chromium serves. It keeps a few kilobytes of each, so it is then replaced.
const lifespan = 1000

// Options configures a Browser.
type Options struct {
	// Executable is Chromium's path. Empty means the first that is installed.
	Executable string
	// Flags are added to Chromium's command line.
	Flags []string
	Guard *guard.Guard
	// Sites are hosts that a handler in this process serves, whatever the guard says.
	Sites map[string]http.Handler
	Log   *slog.Logger
}

// Browser is one long-lived Chromium that gives each run an isolated context. It starts Chromium again if it dies.
type Browser struct {
	options  Options
	upstream *upstream
	work     sync.WaitGroup

	launching sync.Mutex
	mu        sync.Mutex
	process   *process
	warm      []*Page
	warming   bool
	closed    bool
	// lent counts the pages that are in use, and served those that this Chromium has given out.
	lent, served int
}

// Start launches Chromium and warms a context.
func Start(ctx context.Context, options Options) (*Browser, error) {
	b := &Browser{options: options}
	upstream, err := newUpstream(b)
	if err != nil {
		return nil, err
	}
	b.upstream, b.options.Flags = upstream, upstream.standIn.addTo(options.Flags)
	if _, err := b.running(ctx); err != nil {
		return nil, err
	}
	b.refill()
	return b, nil
}

// Close stops Chromium. Pages that are still open fail with ErrCrashed.
func (b *Browser) Close() {
	b.launching.Lock()
	b.mu.Lock()
	b.closed = true
	process := b.process
	b.mu.Unlock()
	b.launching.Unlock()
	process.stop()
	b.work.Wait()
	for _, page := range b.warm {
		page.dispose()
	}
	b.upstream.plain.close()
}

// Ready starts Chromium again if it has died, and reports whether it runs.
func (b *Browser) Ready(ctx context.Context) error {
	_, err := b.running(ctx)
	return err
}

// PID returns the id of Chromium's process, which leads a group that holds all of its helpers.
func (b *Browser) PID() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.process.pid
}

// Contexts asks Chromium how many contexts it has, warm ones included.
func (b *Browser) Contexts(ctx context.Context) (int, error) {
	process, err := b.running(ctx)
	if err != nil {
		return 0, err
	}
	all, err := call(ctx, process.root, target.GetBrowserContexts, struct{}{})
	return len(all.BrowserContextIDs), err
}

// NewPage returns a blank tab in a context that nothing has used. The caller closes it.
func (b *Browser) NewPage(ctx context.Context) (*Page, error) {
	b.mu.Lock()
	b.lent++
	b.served++
	b.mu.Unlock()
	page, err := b.warmOrNew(ctx)
	if err != nil {
		b.giveBack()
	}
	return page, err
}

func (b *Browser) giveBack() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lent--
}

// retire stops a Chromium that has served its time, if no page is in use. The next page starts another.
func (b *Browser) retire() {
	b.launching.Lock()
	defer b.launching.Unlock()
	b.mu.Lock()
	if b.closed || b.lent > 0 || b.served < lifespan {
		b.mu.Unlock()
		return
	}
	warm := b.warm
	b.warm, b.served = nil, 0
	b.mu.Unlock()
	for _, page := range warm {
		page.dispose()
	}
	b.process.stop()
	<-b.process.root.conn.lost
}

func (b *Browser) warmOrNew(ctx context.Context) (*Page, error) {
	for page := b.takeWarm(); page != nil; page = b.takeWarm() {
		if page.Err() == nil {
			return page, nil
		}
		page.dispose()
	}
	return b.open(ctx)
}

func (b *Browser) takeWarm() *Page {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.warm) == 0 || b.closed {
		return nil
	}
	page := b.warm[0]
	b.warm = b.warm[1:]
	return page
}

// refill warms contexts in the background. It is called when a page closes and not when one is taken, to keep the work off a run's clock.
func (b *Browser) refill() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if due := b.lent == 0 && b.served >= lifespan; b.warming || b.closed || len(b.warm) >= warmPages && !due {
		return
	}
	b.warming = true
	b.work.Go(func() {
		b.retire()
		ctx, cancel := context.WithTimeout(context.Background(), launchTimeout)
		defer cancel()
		page, err := b.open(ctx)
		b.mu.Lock()
		b.warming = false
		closed := b.closed
		if err == nil {
			b.warm = append(b.warm, page)
		}
		b.mu.Unlock()
		if err == nil {
			b.refill()
		} else if !closed {
			b.options.Log.Warn("cannot warm a browser context", "error", err)
		}
	})
}

func (b *Browser) running(ctx context.Context) (*process, error) {
	b.launching.Lock()
	defer b.launching.Unlock()
	switch {
	case b.closed:
		return nil, ErrCrashed
	case b.process != nil && b.process.alive():
		return b.process, nil
	case b.process != nil:
		b.options.Log.Info("starting Chromium again")
		b.process.stop()
	}
	process, err := launch(ctx, b.options)
	if err != nil {
		if b.process != nil {
			err = errors.Join(ErrCrashed, err)
		}
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.process = process
	return process, nil
}
