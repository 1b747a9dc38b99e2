package browser

import (
	"os"
	"path/filepath"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
)

// The limits of one page's downloads.
const (
	MaxDownloadBytes = 25 << 20
	MaxDownloads     = 20
)

// Download is a file that the page saves.
type Download struct {
	Name string
	// Ended is set once it is whole or has failed.
	Ended, Failed, TooLarge bool

	id string
	at Moment
}

type downloadEvent struct {
	ID       string      `json:"guid"`
	Frame    cdp.FrameID `json:"frameId"`
	Name     string      `json:"suggestedFilename"`
	State    string      `json:"state"`
	Total    float64     `json:"totalBytes"`
	Received float64     `json:"receivedBytes"`
}

func (p *Page) downloadProgressed(_ session, event downloadEvent) {
	ours := p.worlds[event.Frame] != nil || slices.ContainsFunc(p.log.requests, func(r *Request) bool { return r.frame == event.Frame })
	if event.State == "" && ours {
		p.log.downloads = append(p.log.downloads, &Download{Name: event.Name, id: event.ID, at: p.log.tick()})
		// The request of a link with a download attribute is paused like a page's, and then never heard of again.
		p.log.abandon(func(r *Request) bool {
			return r.Kind == Document && r.loader == "" && r.frame == event.Frame && r.OnlyReads()
		})
	}
	index := slices.IndexFunc(p.log.downloads, func(d *Download) bool { return d.id == event.ID })
	if index < 0 {
		return
	}
	download := p.log.downloads[index]
	if !download.TooLarge && (max(event.Total, event.Received) > MaxDownloadBytes || index >= MaxDownloads) {
		download.TooLarge = true
		send(p.process.root, cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: event.ID, BrowserContextID: p.context})
	}
	download.Failed = download.TooLarge || event.State == "canceled"
	download.Ended = download.Failed || event.State == "completed"
}

// Collect returns a finished download's content, and removes it from the disk.
func (p *Page) Collect(download Download) ([]byte, error) {
	path := filepath.Join(p.downloadFolder(), filepath.Base(download.id))
	defer os.Remove(path)
	return os.ReadFile(path)
}
