package practice

import (
	"errors"
	"fmt"
	"io"
	"net/http"
)

const maxUploads = 20

// Upload records a file that was sent to the reports page. Its contents are not kept.
type Upload struct {
	Name string
	Size int64
}

func (s *Site) addUpload(upload Upload) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.uploads = appendBounded(s.uploads, upload, maxUploads)
}

func (h *handler) reportUpload(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes+maxFormBytes)
	upload, err := readUpload(r)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		h.renderReports(w, r, http.StatusRequestEntityTooLarge, fmt.Sprintf("A file can be at most %d MB.", maxUploadBytes>>20))
		return
	}
	if err != nil {
		h.renderReports(w, r, http.StatusUnprocessableEntity, "Choose a file to upload.")
		return
	}
	h.site.addUpload(upload)
	h.redirect(w, r, "/reports", "File "+upload.Name+" was uploaded.")
}

// readUpload measures the first file as it streams past, so that nothing reaches the disk.
func readUpload(r *http.Request) (Upload, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return Upload{}, err
	}
	for {
		part, err := parts.NextPart()
		if err != nil {
			return Upload{}, err
		}
		if name := []rune(part.FileName()); len(name) > 0 {
			size, err := io.Copy(io.Discard, part)
			return Upload{Name: string(name[:min(len(name), maxTextLength)]), Size: size}, err
		}
	}
}
