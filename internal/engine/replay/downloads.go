package replay

import (
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

func (s *Session) collect(a *attempt, downloads []observed.Download) {
	for _, download := range downloads {
		if data, err := s.page.Monitor.Collect(download); err == nil && download.Ended && !download.Failed {
			s.downloads = append(s.downloads, run.File{Kind: run.Download, Name: s.options.Masker.Mask(download.Name), Size: len(data), Data: data})
			a.report = append(a.report, "downloaded "+download.Name)
			a.traffic = append(a.traffic, a.event(run.EventDownload, "", "Kept “%s” (%d bytes).", download.Name, len(data)))
		}
	}
}

func judgeDownloads(downloads []observed.Download) error {
	for _, download := range downloads {
		switch {
		case download.TooLarge:
			return run.Fail(run.TooLarge, "“%s” is over the limit of %d downloads of %d MB each.", download.Name, observed.MaxDownloads, observed.MaxDownloadBytes>>20)
		case download.Failed:
			return run.Fail(run.SiteUnreachable, "The download of “%s” broke off.", download.Name)
		case !download.Ended:
			return waitForSite(say.Textf("the download to finish"), run.SiteUnreachable, "The download of “%s” did not finish in time.", download.Name)
		}
	}
	return nil
}
