package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

const (
	outlineTimeout = 30 * time.Second
	// MaxOutline bounds the text of one page in a prompt, in bytes.
	MaxOutline = 14_000
	// highlightShare is the part of that which is kept for lines further down that matter to the task.
	highlightShare = 3_000
	maxLineText    = 240
	// maxFoundText is how much is shown of a text that look has found.
	maxFoundText = 2_000
	// closingBytes is kept free for the remarks after the last line.
	closingBytes = 200
	// A line that is found is shown with this many around it, or with its whole row or item.
	contextLines = 3
	maxRowLines  = 25
)

// view is what the model is shown, and the refs that it has been given.
type view struct {
	refs browser.Refs
	// names are those of the lines last shown.
	names map[string]bool
	// from and find are what the last look asked for. They hold for one turn.
	from int
	find string
}

// observe returns the page as the model sees it.
func (a *agent) observe(ctx context.Context) (string, error) {
	page := a.Session.Page()
	ctx, cancel := context.WithTimeout(ctx, outlineTimeout)
	defer cancel()
	outline, err := page.Finder.Outline(ctx)
	for errors.Is(err, browser.ErrStale) {
		if err = page.Pause(ctx, 50*time.Millisecond); err == nil {
			outline, err = page.Finder.Outline(ctx)
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "", run.Fail(run.SiteUnreachable, "The page stopped responding.").Advise("Check that the site is up.")
	}
	if err != nil {
		return "", err
	}
	var b strings.Builder
	a.view.names = map[string]bool{}
	fmt.Fprintf(&b, "<page>\nAddress: %s\nTitle: %s\n", a.safeText(skill.CleanURL(outline.URL)), a.safeText(outline.Title))
	a.writeLines(&b, outline.Lines)
	b.WriteString("</page>" + a.hints(outline.Lines))
	a.view.from, a.view.find = 0, ""
	return b.String(), nil
}

var closingTag = strings.NewReplacer("<page", "‹page", "</page", "‹/page", "\n", " ")

// safeText makes a page's text safe to show: without secrets, short, on one line, and unable to close the <page> around it.
func (a *agent) safeText(text string) string { return a.safeTextUpTo(text, maxLineText) }

func (a *agent) safeTextUpTo(text string, most int) string {
	return closingTag.Replace(clip.Runes(a.Masker.Mask(text), most))
}

// writeLine writes a line with at most so many characters of its name, unless that would pass the outline's bound.
func (a *agent) writeLine(b *strings.Builder, l browser.Line, most int) (fits bool) {
	text := fmt.Sprintf("%s[%s] %s", strings.Repeat(" ", min(l.Depth, 8)), a.view.refs.Of(l.Element), clip.Runes(strings.Join(strings.Fields(a.safeText(l.Role)), ""), 30))
	if l.Name != "" {
		text += " " + strconv.Quote(a.safeTextUpTo(l.Name, most))
	}
	for _, note := range l.Notes {
		text += " " + a.safeTextUpTo(note, 3*maxLineText)
	}
	if b.Len()+len(text) > MaxOutline-closingBytes {
		return false
	}
	a.view.names[l.Name] = true
	b.WriteString(text + "\n")
	return true
}

// writeLines writes a window of the page, and then what lies outside it and matters: notices, and the task's values.
func (a *agent) writeLines(b *strings.Builder, lines []browser.Line) {
	shown := make([]bool, len(lines))
	if a.view.find != "" {
		find := strings.ToLower(a.view.find)
		fmt.Fprintf(b, "The lines around %q:\n", clip.Runes(a.view.find, 80))
		// The masked text is searched, so that a secret cannot be guessed piece by piece.
		found := func(l browser.Line) bool {
			return strings.Contains(strings.ToLower(a.Masker.Mask(l.Name+" "+strings.Join(l.Notes, " "))), find)
		}
		if !a.writeMatches(b, lines, shown, maxFoundText, found) {
			b.WriteString("(none; look without find shows the page)\n")
		}
		return
	}
	next := min(max(a.view.from-1, 0), len(lines))
	if next > 0 {
		fmt.Fprintf(b, "(%d lines above)\n", next)
	}
	for ; next < len(lines) && b.Len() < MaxOutline-highlightShare && a.writeLine(b, lines[next], maxLineText); next++ {
		shown[next] = true
	}
	if next == len(lines) {
		return
	}
	fmt.Fprintf(b, "(%d more lines; look with from=%d shows them)\n", len(lines)-next, next+1)
	a.writeMatches(b, lines, shown, maxLineText, func(l browser.Line) bool {
		return l.Role == "status" || l.Role == "alert" || slices.ContainsFunc(a.Values, func(value string) bool { return skill.ContainsWhole(l.Name, value) })
	})
}

// writeMatches writes each line that matches and is not shown yet, with its surroundings. It reports whether any matched.
func (a *agent) writeMatches(b *strings.Builder, lines []browser.Line, shown []bool, most int, matches func(browser.Line) bool) (matched bool) {
	for i, l := range lines {
		if shown[i] || !matches(l) {
			continue
		}
		first, end := surroundings(lines, i)
		for first < i && shown[first] {
			first++
		}
		fmt.Fprintf(b, "(line %d)\n", first+1)
		for matched = true; first < end; first++ {
			length := maxLineText
			if matches(lines[first]) {
				length = most
			}
			if !a.writeLine(b, lines[first], length) {
				b.WriteString("(more matches are not shown)\n")
				return true
			}
			shown[first] = true
		}
	}
	return matched
}

func surroundings(lines []browser.Line, i int) (first, end int) {
	for row := i; row >= 0 && row > i-maxRowLines; row-- {
		if lines[row].IsRecord() && (row == i || lines[row].Depth < lines[i].Depth) {
			for end = row + 1; end < len(lines) && end < row+maxRowLines && lines[end].Depth > lines[row].Depth; {
				end++
			}
			if end > i {
				return row, end
			}
		}
	}
	return max(i-contextLines, 0), min(i+contextLines+1, len(lines))
}
