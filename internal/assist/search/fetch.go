package search

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"rote/internal/engine/guard"
	"rote/internal/format/document"
	"rote/internal/format/filein"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const (
	fetchTime  = time.Minute
	maxAddress = 1000
)

// Fetch reads the document or the zip at an address, through the address guard. It follows redirects, and no links.
func (i *Index) Fetch(ctx context.Context, address string) (Upload, error) {
	target, err := url.Parse(strings.TrimSpace(address))
	if err != nil || target.Host == "" || (target.Scheme != "http" && target.Scheme != "https") {
		return Upload{}, fault.Invalid("url", "must begin with http:// or https://")
	}
	target.Fragment = ""
	if len(target.String()) > maxAddress {
		return Upload{}, fault.Invalid("url", "is longer than %d characters", maxAddress)
	}
	data, contentType, err := i.download(ctx, target.String())
	if err != nil {
		return Upload{}, err
	}
	// An address may carry what lets it in. That is used once, and not kept.
	if target.User = nil; secret.Scrub(target.String()) != target.String() {
		target.RawQuery = ""
	}
	upload := Upload{source: secret.Scrub(target.String()), paths: map[string]bool{}}
	if isArchive(target.Path, data) {
		err = upload.readZip(ctx, data)
	} else {
		format, text := asServed(target.Path, contentType, data)
		err = upload.readOnly(document.PathOf(upload.source), format, text, target.String())
	}
	return upload, err
}

func (i *Index) download(ctx context.Context, address string) (data []byte, contentType string, err error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTime)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, "", fault.Invalid("url", "is not an address")
	}
	request.Header.Set("User-Agent", "Rote")
	response, err := i.options.HTTP.Do(request)
	if err != nil {
		return nil, "", unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, "", fault.Invalid("url", "answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if data, err = io.ReadAll(io.LimitReader(response.Body, MaxUpload+1)); err != nil {
		return nil, "", unreachable(err)
	}
	if len(data) > MaxUpload {
		return nil, "", fault.Invalid("url", "leads to more than %d MB", MaxUpload>>20)
	}
	return data, response.Header.Get("Content-Type"), nil
}

// unreachable says why, without the address, which Go's own error would quote in full.
func unreachable(err error) error {
	if refusal, ok := errors.AsType[*guard.Refusal](err); ok {
		return fault.Invalid("url", "is not allowed: %s", refusal)
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fault.Invalid("url", "has a host that could not be found, %s", lookup.Name)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fault.Invalid("url", "did not arrive within %.0f seconds", fetchTime.Seconds())
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Invalid("url", "broke off before the end of the file")
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fault.Invalid("url", "could not be fetched: %s", secret.Scrub(err.Error()))
}

// asServed believes the server over the name for HTML, since guide.md on a code host is a page that shows that file.
// It decodes text that is not Unicode by the charset that the server names.
func asServed(name, contentType string, data []byte) (document.Format, []byte) {
	mediaType, parameters, _ := mime.ParseMediaType(contentType) // a bad header is as good as none
	if text, _, err := filein.Decode(data, parameters["charset"]); err == nil {
		data = text
	}
	switch mediaType {
	case "text/html", "application/xhtml+xml":
		return document.HTML, data
	case "text/markdown":
		return cmp.Or(document.FormatOf(name), document.Markdown), data
	}
	return formatOf(name, data), data
}
