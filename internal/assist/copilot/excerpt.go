package copilot

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/clip"
)

const (
	maxLineLength = 1000
	// gapTokens is the cost of a mark that says which lines were left out.
	gapTokens = 12
)

// excerpt fits a text into some tokens by whole lines. weigh marks the lines that matter, and their neighbours follow by nearness.
func excerpt(text string, tokens int, weigh func(index, total int, line string) int) string {
	if tokensIn(text) <= tokens {
		return text
	}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	weights, order := make([]int, len(lines)), make([]int, len(lines))
	for i, line := range lines {
		lines[i], order[i] = clip.Runes(line, min(maxLineLength, tokens/2)), i
		if weights[i] = weigh(i, len(lines), lines[i]); weights[i] == 0 {
			weights[i] = -len(lines)
		}
		if i > 0 {
			weights[i] = max(weights[i], weights[i-1]-1)
		}
	}
	for i := len(lines) - 2; i >= 0; i-- {
		weights[i] = max(weights[i], weights[i+1]-1)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(weights[b]-weights[a], b-a) })
	kept := make([]bool, len(lines))
	tokens -= gapTokens
	for _, i := range order {
		if tokens -= tokensIn(lines[i]) + 1; (i == 0 || !kept[i-1]) && (i+1 == len(lines) || !kept[i+1]) {
			tokens -= gapTokens
		}
		if tokens < 0 {
			break
		}
		kept[i] = true
	}
	return withGaps(lines, kept)
}

func withGaps(lines []string, kept []bool) string {
	var out strings.Builder
	for i := 0; i < len(lines); i++ {
		if kept[i] {
			out.WriteString(lines[i] + "\n")
			continue
		}
		first := i
		for i+1 < len(lines) && !kept[i+1] {
			i++
		}
		fmt.Fprintf(&out, "[… lines %d to %d left out …]\n", first+1, i+1)
	}
	return out.String()
}

var (
	errorWords   = []string{"error", "exception", "traceback", "failed", "fatal", "critical", "invalid", "contradict", "killed", "not found"}
	warningWords = []string{"warning", "could not", "couldn't", "cannot", "unable to"}
	// A line's time and level say nothing of its cause.
	logPrefix = regexp.MustCompile(`^[\d:.,TZ+ \[\]-]{10,}(?:[A-Z]{4,8} +(?:[\w.]+ +- )?)?`)
)

func severity(line string) int {
	lower := strings.ToLower(line)
	holds := func(word string) bool { return strings.Contains(lower, word) }
	switch {
	case strings.HasPrefix(line, `  File "`), strings.Contains(line, " DEBUG "):
		return 0
	case slices.ContainsFunc(errorWords, holds) && !holds("warning"), strings.HasPrefix(line, "miss "):
		return 2
	case slices.ContainsFunc(warningWords, holds):
		return 1
	}
	return 0
}

// logExcerpt keeps a log's end, then its errors, its warnings and its beginning.
func logExcerpt(log string, tokens int) string {
	return excerpt(log, tokens, func(i, total int, line string) int {
		switch level := severity(line); {
		case i == total-1:
			return 40
		case level > 0:
			return 15 * level
		case i == 0:
			return 20
		}
		return 0
	})
}

// errorLines returns a log's last errors with the lines that go on from them, or else its last warnings, or else its last lines.
func errorLines(log string, most int) []string {
	lines := strings.Split(log, "\n")
	var bySeverity [3][]string
	level, following := 0, 0
	for _, line := range lines {
		text := clip.Runes(strings.TrimRight(logPrefix.ReplaceAllString(line[:min(len(line), 4*maxLineLength)], ""), " \t"), 400)
		if strings.TrimSpace(text) == "" || strings.HasPrefix(text, "Traceback (") {
			level = 0
			continue
		}
		switch own := severity(clip.Runes(line, maxLineLength)); {
		case own > 0 && (own >= level || logPrefix.MatchString(line)):
			level, following = own, 0
		case logPrefix.MatchString(line) || strings.HasPrefix(line, `  File "`) || following >= 3:
			level = 0
		default:
			following++
		}
		if n := len(bySeverity[level]); n == 0 || bySeverity[level][n-1] != text {
			bySeverity[level] = append(bySeverity[level], text)
		}
	}
	for _, found := range slices.Backward(bySeverity[:]) {
		if len(found) > 0 {
			return found[max(len(found)-most, 0):]
		}
	}
	return nil
}

// ends keeps the beginning and the end of a text that has no useful lines.
func ends(text string, tokens int) string {
	total := tokensIn(text)
	if total <= tokens {
		return text
	}
	const gap = " [… the middle is left out …] "
	for half := len(text) * (tokens - gapTokens) / total / 2; half > 0; half = half * 3 / 4 {
		if cut := strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], ""); tokensIn(cut) <= tokens {
			return cut
		}
	}
	return gap
}
