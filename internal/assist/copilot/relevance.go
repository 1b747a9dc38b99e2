package copilot

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
)

const (
	maxNames = 80
	// recentEvents is how far back from the end, or from an attached event, a conversation's names count.
	recentEvents = 30
	// directWeight is that of a name in the question or its attachments.
	directWeight = 4
)

var (
	// A name is an identifier such as transfer_money or domain.yml, or anything in quotes.
	namePattern = regexp.MustCompile("[\\pL\\d]+(?:[_./][\\pL\\d]+)+|['\"`]([\\pL_][\\pL\\d_ -]{2,60})['\"`]")
	lineNumber  = regexp.MustCompile(`(?:\bline |\.(?:ya?ml|py|json):)(\d{1,7})\b`)
	// coreFiles decide how a Rasa assistant behaves, whatever the question.
	coreFiles   = regexp.MustCompile(`(?:^|/)(?:domain|config|rules|flows|stories)(?:\.ya?ml$|/.*\.ya?ml$)`)
	commonNames = []string{"action_listen", "action_session_start", "session_started_metadata", "requested_slot"}
)

// focus is what a question is about, as names to look for in files.
type focus struct {
	// names maps each to its weight.
	names map[string]int
	// lines are the line numbers that a log points at.
	lines []int
}

func (f *focus) add(name string, weight int) {
	if len(name) >= 3 && len(name) <= 200 && !slices.Contains(commonNames, name) && (len(f.names) < maxNames || f.names[name] > 0) {
		f.names[name] = max(f.names[name], weight)
	}
}

func (f *focus) read(text string, weight int) {
	for _, match := range namePattern.FindAllStringSubmatch(text, maxNames/2) {
		f.add(cmp.Or(match[1], match[0]), weight)
	}
	for _, match := range lineNumber.FindAllStringSubmatch(text, 10) {
		line, _ := strconv.Atoi(match[1]) // the pattern allows only digits
		f.lines = append(f.lines, line)
	}
}

func (t *turn) focus() focus {
	f := focus{names: map[string]int{}}
	f.read(t.question().Text, directWeight)
	for _, attachment := range t.attachments {
		switch attachment.Type {
		case BlockEvent:
			f.add(tracker.EntryOf(attachment).Name, directWeight)
		case BlockLog:
			f.read(strings.Join(errorLines(attachment.Content, 20), "\n"), directWeight)
		}
	}
	entries := t.subject.log.UpTo(cmp.Or(t.lastTicked(), len(t.subject.log.Entries))).Entries
	for _, entry := range slices.Backward(entries[max(len(entries)-recentEvents, 0):]) {
		f.add(entry.Name, 2)
	}
	for _, earlier := range slices.Backward(t.query[:len(t.query)-1]) {
		f.read(earlier, 1)
	}
	for _, word := range strings.Fields(t.question().Text) {
		if word = strings.ToLower(strings.Trim(word, ".,;:?!")); len(word) >= 6 {
			f.add(word, 1)
		}
	}
	return f
}

// lastTicked is the place of the last event that was attached from the subject, or 0.
func (t *turn) lastTicked() (seq int) {
	for _, attachment := range t.attachments {
		if attachment.Position != nil {
			seq = max(seq, *attachment.Position)
		}
	}
	return seq
}

func (f focus) score(file assistant.File) (score int) {
	for name, weight := range f.names {
		if namesFile(name, file) {
			score += 10 * weight
		} else if strings.Contains(file.Content, name) {
			score += weight
		}
	}
	if coreFiles.MatchString(file.Path) {
		score += 5
	}
	if strings.HasPrefix(file.Path, "test") || path.Ext(file.Path) == ".md" {
		score /= 3 // they repeat every name and decide nothing
	}
	return score
}

func namesFile(name string, file assistant.File) bool {
	return name == file.Path || name == path.Base(file.Path) || strings.HasSuffix(name, "/"+file.Path)
}

// pointsAt returns the longest name by which the question or its attachments point at a line of a file, or "".
func (f focus) pointsAt(file assistant.File, number int, line string) (found string) {
	for name, weight := range f.names {
		if weight >= directWeight && (strings.Contains(line, name) || namesFile(name, file) && slices.Contains(f.lines, number)) &&
			cmp.Or(len(name)-len(found), strings.Compare(name, found)) > 0 {
			found = name
		}
	}
	return found
}

// rank orders files by how much they have to do with the question.
func (f focus) rank(files []assistant.File) []assistant.File {
	scores := map[string]int{}
	for _, file := range files {
		scores[file.Path] = f.score(file)
	}
	return slices.SortedStableFunc(slices.Values(files), func(a, b assistant.File) int { return scores[b.Path] - scores[a.Path] })
}

// excerpt keeps the lines of a file that are pointed at or that hold a name.
func (f focus) excerpt(content string, tokens int) string {
	return excerpt(content, tokens, func(i, _ int, line string) (weight int) {
		if slices.Contains(f.lines, i+1) {
			return 60
		}
		for name, own := range f.names {
			if strings.Contains(line, name) {
				weight = max(weight, 10+8*own)
			}
		}
		if i == 0 {
			weight = max(weight, 12)
		}
		return weight
	})
}
