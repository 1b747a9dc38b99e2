package rasa

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

var terminalCodes = regexp.MustCompile(`\x1b(?:\[[0-9;?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\))`)

// CleanLog returns a log as a terminal would have left it: without colours, and with only the last state of each progress bar.
func CleanLog(text string) string {
	if !strings.Contains(strings.TrimSpace(text), "\n") && !strings.Contains(text, "%|") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	var out strings.Builder
	for line := range strings.Lines(terminalCodes.ReplaceAllString(text, "")) {
		states := strings.Split(strings.TrimRight(line, "\r\n"), "\r")
		for i, state := range states {
			if overwritten := state == "" || strings.Contains(state, "%|") && !strings.Contains(state, "ERROR"); i == len(states)-1 || !overwritten {
				out.WriteString(state + "\n")
			}
		}
	}
	return out.String()
}

// Shorten cuts whole lines from the middle of a long log. Most of what it keeps is the end, where a failure is.
func Shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	head, tail := text[:size/4], text[len(text)-size*3/4:]
	head, tail = head[:strings.LastIndex(head, "\n")+1], tail[strings.Index(strings.TrimSuffix(tail, "\n"), "\n")+1:]
	left := strings.Count(text[len(head):len(text)-len(tail)], "\n")
	return fmt.Sprintf("%s[… %d lines left out …]\n%s", head, left, strings.ToValidUTF8(tail, ""))
}

// problemLines goes from the most telling sort of line to the least.
var problemLines = []*regexp.Regexp{
	regexp.MustCompile(`^(?:E +)?[\w.]*(?:Error|Exception|Invalid\w+|NotFound)\b(?::|$)`),
	regexp.MustCompile(`\b(?:ERROR|CRITICAL|FATAL|FAILED)\b|(?i:\[error\s*\]|"level": ?"error"|^error\b|^fatal:)`),
	regexp.MustCompile(`(?i)^Traceback |\b[1-9]\d* (?:failed|errors?)\b|\b(?:training|validation|tests?) (?:has )?failed|\bfailed to\b|^Killed$`),
}

// Problem returns the line that best says what went wrong, and its number from 1. It returns 0 for a log with no error.
func Problem(log string) (line string, number int) {
	lines := strings.Split(log, "\n")
	for rank, pattern := range problemLines {
		for i, candidate := range lines {
			// The last exception is the one that ended the program. Among logged errors, the first is the cause.
			if (rank == 0 || number == 0) && pattern.MatchString(candidate) {
				line, number = strings.TrimSpace(candidate), i+1
			}
		}
		if number > 0 {
			break
		}
	}
	return line, number
}

var (
	namedFile   = regexp.MustCompile(`[\pL\pN_./\\@+-]+\.\w+`)
	quotedFile  = regexp.MustCompile(`["']([^"'\n]* [^"'\n]*\.\w+)["']`)
	namedModule = regexp.MustCompile(`^\w+(?:\.\w+)+$`)
)

// NamedIn returns the paths of a project that a log names. The log may give them in full, on Windows, by their last
// parts or as Python modules. A library's file of the same name does not count.
func NamedIn(log string, paths []string) map[string]bool {
	exact, byEnd := map[string]bool{}, map[string][]string{}
	for _, name := range paths {
		exact[name] = true
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			byEnd[rest] = append(byEnd[rest], name)
		}
	}
	mentions := namedFile.FindAllString(log, -1)
	for _, quoted := range quotedFile.FindAllStringSubmatch(log, -1) {
		mentions = append(mentions, quoted[1])
	}
	named := map[string]bool{}
	for _, mention := range mentions {
		if module := strings.ReplaceAll(mention, ".", "/") + ".py"; exact[module] && namedModule.MatchString(mention) {
			named[module] = true
		}
		mention = path.Clean(strings.ReplaceAll(mention, `\`, "/"))
		if strings.Contains(mention, "-packages/") || strings.Contains(mention, "/lib/python") {
			continue
		}
		matches := byEnd[mention]
		for rest, more := mention, true; more; _, rest, more = strings.Cut(rest, "/") {
			if exact[rest] && (rest == mention || matches == nil) {
				matches = []string{rest}
				break
			}
		}
		for _, name := range matches {
			named[name] = true
		}
	}
	return named
}
