package library

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"rote/internal/model/skill"
)

// Change says whether a line of a diff was kept, removed or added.
type Change string

// The changes in a diff.
const (
	Unchanged Change = "unchanged"
	Removed   Change = "removed"
	Added     Change = "added"
)

// DiffLine is one step in a diff, in plain words.
type DiffLine struct {
	Change Change `json:"change"`
	Text   string `json:"text"`
}

// Diff compares two scripts step by step. Either may be nil.
func Diff(before, after *skill.Script) []DiffLine {
	old, current := scriptLines(before), scriptLines(after)
	var lines []DiffLine
	add := func(change Change, texts []string) {
		for _, text := range texts {
			lines = append(lines, DiffLine{change, text})
		}
	}
	from := 0
	for _, edit := range lcs.DiffLines(old, current) {
		add(Unchanged, old[from:edit.Start])
		add(Removed, old[edit.Start:edit.End])
		add(Added, current[edit.ReplStart:edit.ReplEnd])
		from = edit.End
	}
	add(Unchanged, old[from:])
	return lines
}

func scriptLines(script *skill.Script) []string {
	if script == nil {
		return nil
	}
	var lines []string
	if script.Start != "" {
		lines = append(lines, "Start at "+skill.Readable(script.Start))
	}
	for _, step := range script.Steps {
		lines = append(lines, strings.Join(strings.Fields(step.String()), " "))
	}
	return lines
}
