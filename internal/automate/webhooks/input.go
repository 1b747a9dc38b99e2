package webhooks

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

const (
	maxNameLength = 80
	maxURLLength  = 2000
)

// Input is what an admin says of a webhook. A field that is left out keeps its value.
type Input struct {
	// Name is the address's host by default.
	Name    string               `json:"name,omitempty"`
	URL     string               `json:"url,omitempty"`
	Events  []webhook.NoticeKind `json:"events,omitempty"`
	Enabled *bool                `json:"enabled,omitempty"`
}

func (in Input) applyTo(w *webhook.Webhook) error {
	address, err := parseAddress(cmp.Or(strings.TrimSpace(in.URL), w.Endpoint.URL))
	if err != nil {
		return err
	}
	w.Endpoint.URL = address.String()
	w.Name = cmp.Or(strings.Join(strings.Fields(in.Name), " "), w.Name, address.Host)
	if utf8.RuneCountInString(w.Name) > maxNameLength {
		return fault.Invalid("name", "is longer than %d characters", maxNameLength)
	}
	if in.Events != nil {
		if len(in.Events) == 0 {
			return fault.Invalid("events", "must have at least one event")
		}
		if slices.ContainsFunc(in.Events, func(kind webhook.NoticeKind) bool { return !slices.Contains(webhook.NoticeKinds(), kind) }) {
			return fault.Invalid("events", "must be among run.waiting, run.failed, skill.quarantined and batch.finished")
		}
		w.Events = slices.DeleteFunc(webhook.NoticeKinds(), func(kind webhook.NoticeKind) bool { return !slices.Contains(in.Events, kind) })
	}
	if in.Enabled != nil {
		w.Enabled = *in.Enabled
	}
	return nil
}

// parseAddress checks only the form. The guard judges the address at each connection, when its name has been looked up.
func parseAddress(text string) (*url.URL, error) {
	if len(text) > maxURLLength {
		return nil, fault.Invalid("url", "is longer than %d characters", maxURLLength)
	}
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" || strings.ContainsFunc(text, unicode.IsSpace) {
		return nil, fault.Invalid("url", "must be an http or https address, such as https://example.com/hooks/rote")
	}
	if port, err := strconv.ParseUint(cmp.Or(address.Port(), "80"), 10, 16); err != nil || port == 0 {
		return nil, fault.Invalid("url", "must have a port from 1 to 65535")
	}
	return address, nil
}
