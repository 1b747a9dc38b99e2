// Package doctor checks whether Rote could work with some settings, and says what to do if not. It stores nothing.
package doctor

import (
	"context"
	"fmt"
	"iter"
	"net"
	"strings"
	"time"

	"rote/internal/app"
)

// checkTimeout bounds each part, so that an address which never answers is a finding and not a hang.
const checkTimeout = time.Minute

// Level is how much a finding matters.
type Level int

// Rote works in spite of a warning.
const (
	OK Level = iota
	Warning
	Problem
)

func (l Level) String() string { return [...]string{"ok", "warning", "PROBLEM"}[l] }

// Finding is one thing that a check saw.
type Finding struct {
	Part  string
	Level Level
	Text  string
	// Advice says what to do, unless the text does.
	Advice string
}

func found(level Level, format string, args ...any) Finding {
	return Finding{Level: level, Text: fmt.Sprintf(format, args...)}
}

func (f Finding) advising(format string, args ...any) Finding {
	f.Advice = fmt.Sprintf(format, args...)
	return f
}

// examination holds what one check learns for the next.
type examination struct {
	config   app.Config
	unfit    error
	keyProof []byte
	// databaseRead is false if the database could not say whether it has a key.
	databaseRead bool
}

// Examine checks each part in turn, whatever became of those before. unfit is what is wrong with the settings, if anything.
func Examine(ctx context.Context, config app.Config, unfit error) iter.Seq[Finding] {
	e := &examination{config: config, unfit: unfit}
	return func(yield func(Finding) bool) {
		for _, part := range []struct {
			name  string
			check func(context.Context) []Finding
		}{
			{"Settings", e.settings}, {"Data folder", e.folder}, {"Disk", e.disk}, {"Database", e.database},
			{"Sealing key", e.key}, {"Chromium", e.chromium}, {"Model", e.model},
		} {
			limited, cancel := context.WithTimeout(ctx, checkTimeout)
			findings := part.check(limited)
			cancel()
			for _, finding := range findings {
				if finding.Part = part.name; ctx.Err() != nil || !yield(finding) {
					return
				}
			}
		}
	}
}

func (e *examination) settings(context.Context) (findings []Finding) {
	if e.unfit != nil {
		return []Finding{found(Problem, "%v", e.unfit)}
	}
	address, err := net.ResolveTCPAddr("tcp", e.config.Listen)
	if err != nil {
		return []Finding{found(Problem, "ROTE_LISTEN: %v", err).advising("Give an address with a port, such as 127.0.0.1:8080.")}
	}
	if !address.IP.IsLoopback() && !strings.HasPrefix(e.config.PublicURL, "https://") {
		findings = append(findings, found(Warning, "Other machines can reach %s, and passwords would come to it in clear.", e.config.Listen).
			advising("Put a proxy with TLS in front, and set ROTE_PUBLIC_URL to its https address."))
	}
	if e.config.PublicURL != "" && strings.TrimSpace(strings.Join(e.config.TrustedProxies, "")) == "" {
		findings = append(findings, found(Warning, "ROTE_PUBLIC_URL is set and no proxy is trusted, so everybody would seem to come from the proxy's address.").
			advising("Set ROTE_TRUSTED_PROXIES to that address."))
	}
	if findings == nil {
		return []Finding{found(OK, "All are valid.")}
	}
	return findings
}
