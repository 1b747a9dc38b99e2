package browser

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"rote/internal/engine/observed"
)

type downloadEvent struct {
	ID       string      `json:"guid"`
	Frame    cdp.FrameID `json:"frameId"`
	Name     string      `json:"suggestedFilename"`
	State    string      `json:"state"`
	Total    float64     `json:"totalBytes"`
	Received float64     `json:"receivedBytes"`
}

func (m *Monitor) downloadProgressed(_ session, event downloadEvent) {
	ours := m.tabs.worlds[event.Frame] != nil || slices.ContainsFunc(m.requests, func(r *loggedRequest) bool { return r.frame == event.Frame })
	if event.State == "" && ours {
		m.downloads = append(m.downloads, &observed.Download{Name: event.Name, ID: event.ID, At: m.tick()})
		// The request of a link with a download attribute is paused like a page's, and then never heard of again.
		m.abandon(func(r *loggedRequest) bool {
			return r.Kind == observed.Document && r.loader == "" && r.frame == event.Frame && r.OnlyReads()
		})
	}
	index := slices.IndexFunc(m.downloads, func(d *observed.Download) bool { return d.ID == event.ID })
	if index < 0 {
		return
	}
	download := m.downloads[index]
	if m.dropsDownloads {
		send(m.root, cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: event.ID, BrowserContextID: m.context})
		_ = os.Remove(filepath.Join(m.folder, filepath.Base(event.ID))) // a small one may be whole already
		return
	}
	if !download.TooLarge && (max(event.Total, event.Received) > observed.MaxDownloadBytes || index >= observed.MaxDownloads) {
		download.TooLarge = true
		send(m.root, cdpbrowser.CancelDownload, cdpbrowser.CancelDownloadParams{GUID: event.ID, BrowserContextID: m.context})
	}
	download.Failed = download.TooLarge || event.State == "canceled"
	download.Ended = download.Failed || event.State == "completed"
}

// Collect returns a finished download's content, and removes it from the disk.
func (m *Monitor) Collect(download observed.Download) ([]byte, error) {
	path := filepath.Join(m.folder, filepath.Base(download.ID))
	defer os.Remove(path)
	return os.ReadFile(path)
}

// Head returns the beginning of a finished download, which is enough to tell its kind.
func (m *Monitor) Head(download observed.Download) ([]byte, error) {
	const headBytes = 8 << 10
	file, err := os.Open(filepath.Join(m.folder, filepath.Base(download.ID)))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, headBytes))
}
