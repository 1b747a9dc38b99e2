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

// DiffLine is one step in a diff, or one rule of a step's requests, in plain words.
type DiffLine struct {
	Change Change `json:"change"`
	Text   string `json:"text"`
}

// Diff compares two scripts step by step. Either may be nil. A step that reads the same is followed by what has changed in its requests.
func Diff(before, after *skill.Script) []DiffLine {
	old, current := scriptLines(before), scriptLines(after)
	var lines []DiffLine
	from, to := 0, 0
	keepUpTo := func(end int) {
		for ; from < end; from, to = from+1, to+1 {
			lines = append(lines, DiffLine{Unchanged, old[from].text})
			lines = append(lines, requestLines(old[from].step, current[to].step)...)
		}
	}
	for _, edit := range lcs.DiffLines(textsOf(old), textsOf(current)) {
		keepUpTo(edit.Start)
		for ; from < edit.End; from++ {
			lines = append(lines, DiffLine{Removed, old[from].text})
		}
		for ; to < edit.ReplEnd; to++ {
			lines = append(lines, DiffLine{Added, current[to].text})
		}
	}
	keepUpTo(len(old))
	return lines
}

func requestLines(before, after skill.Step) (lines []DiffLine) {
	for _, change := range skill.RequestChanges(before, after) {
		if change.Before != "" {
			lines = append(lines, DiffLine{Removed, change.Before})
		}
		if change.After != "" {
			lines = append(lines, DiffLine{Added, change.After})
		}
	}
	return lines
}

// scriptLine is a step in plain words. The line of the start address has no step.
type scriptLine struct {
	text string
	step skill.Step
}

func scriptLines(script *skill.Script) []scriptLine {
	if script == nil {
		return nil
	}
	var lines []scriptLine
	if script.Start != "" {
		lines = append(lines, scriptLine{text: "Start at " + skill.Readable(script.Start)})
	}
	for _, step := range script.Steps {
		lines = append(lines, scriptLine{strings.Join(strings.Fields(step.String()), " "), step})
	}
	return lines
}

func textsOf(lines []scriptLine) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return texts
}
